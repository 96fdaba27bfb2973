"""Which names stand for one topic."""

from collections import Counter, defaultdict

from digest.store import articles, index
from digest.store.database import Transaction
from digest.text.query import Phrase, words_of

_LATEST = 40


def phrases_for(tx: Transaction, name: str) -> list[Phrase]:
    """What marks an article as one on this topic: the name, or a surname that mostly stands for it."""
    words = words_of(name)
    found = [Phrase(words, part="topics")] if words else []
    if len(words) == 2 and len(name.split()) == 2:
        lists = articles.topics(tx, index.latest(tx, Phrase(words[1:], part="topics"), _LATEST))
        surname = name.split()[1].casefold()
        usual = usual_names(Counter(each for names in lists for each in names if surname in each.casefold()))
        if any(short.casefold() == surname and words_of(full) == words for short, full in usual.items()):
            found.append(Phrase((index.SEAM, words[1], index.SEAM), part="topics"))
    return found


def usual_names(spellings: Counter[str]) -> dict[str, str]:
    """Give each spelling the commonest of its kind, and a surname the full name that it mostly stands in."""
    commonest = {name.casefold(): name for name, _ in reversed(spellings.most_common())}
    full_names: dict[str, Counter[str]] = defaultdict(Counter)
    for name, count in spellings.items():
        if name.count(" ") == 1 and name.istitle():
            full_names[name.split()[1]][commonest[name.casefold()]] += count

    def usual(name: str) -> str:
        for full, count in full_names[name].most_common(1) if name in full_names else ():
            if 4 * count >= 3 * full_names[name].total() and 2 * count >= spellings[name]:
                return full
        return commonest[name.casefold()]

    return {name: usual(name) for name in spellings}

"""Finding the text that a site repeats across its pages: plugs, disclaimers and walls."""

from collections import defaultdict
from collections.abc import Sequence, Set

from digest.model.article import Reading
from digest.text.sentences import fragments, sentences
from digest.text.words import resemble, terms

LONGEST_PLUG = 10
"""Two articles that share more sentences than this are versions of one report."""
_AROUND = 600


def repeated(readings: Sequence[Reading]) -> set[str]:
    """The fragments that stand in different articles of one site."""
    texts = [fragments(reading.text) for reading in readings]
    seen, again = set[str](), set[str]()
    for text in texts:
        again |= seen & text
        seen |= text
    shared = defaultdict(list)
    for fragment in again:
        shared[tuple(number for number, text in enumerate(texts) if fragment in text)].append(fragment)

    return {
        fragment
        for group, passage in shared.items()
        if not _is_one_report(passage, holders := [readings[number] for number in group])
        for fragment in passage
        if sum(_stands_alone(fragment, holder, again) for holder in holders[:3]) >= 2
    }


def is_boilerplate(text: str, repeats: Set[str]) -> bool:
    """Whether a page holds next to nothing of its own."""
    pieces = fragments(text) if repeats else set()
    return sum(map(len, pieces & repeats)) > 0.9 * sum(map(len, pieces))


def spoiled(reading: Reading, repeats: Set[str]) -> bool:
    return bool(repeats) and any(fragments(sentence) & repeats for sentence in reading.summary)


def _stands_alone(fragment: str, holder: Reading, repeats: Set[str]) -> bool:
    """Whether its whole sentence is repeated, and not just a beginning such as "OSLO (Agency) - U.S."."""
    text, found = holder.text, holder.text.find(fragment)
    line = text[text.rfind("\n", 0, found) + 1 : found + len(fragment) + _AROUND].partition("\n")[0]
    around = (fragments(each) for each in sentences(line[-len(fragment) - 2 * _AROUND :], holder.language))
    return all(pieces <= repeats for pieces in around if fragment in pieces)


def _is_one_report(passage: Sequence[str], holders: Sequence[Reading]) -> bool:
    """Whether articles share a passage because they are copies or versions of one report."""
    if len(holders) == 2 and len(passage) > LONGEST_PLUG:
        return True
    text, first = " ".join(passage), holders[0]
    if 2 * len(text) < min(len(each.text) for each in holders):
        return False
    said = set(terms(text, first.language))
    titles = [set(terms(each.title, first.language)) for each in holders]
    announced = all(3 * len(title & said) > len(title) for title in titles)
    return announced or all(resemble(first.title, each.title) for each in holders)

"""Finding the text that a site repeats across its pages: plugs, disclaimers and walls."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set

from digest.states import Reading
from digest.text.likeness import resemble
from digest.text.sentences import fragments

LONGEST_PLUG = 10
"""Two articles that share more sentences than this are versions of one report."""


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

    found = set()
    for group, passage in shared.items():
        articles = _different(readings[number].title for number in group)
        if articles > 2 or (articles == 2 and len(passage) <= LONGEST_PLUG):
            found.update(passage)
    return found


def is_boilerplate(text: str, repeats: Set[str]) -> bool:
    """Whether a page holds next to nothing of its own."""
    pieces = fragments(text) if repeats else set()
    return sum(map(len, pieces & repeats)) > 0.9 * sum(map(len, pieces))


def spoiled(reading: Reading, repeats: Set[str]) -> bool:
    return bool(repeats) and any(fragments(sentence) & repeats for sentence in reading.summary)


def _different(titles: Iterable[str]) -> int:
    """Count articles, taking two with like titles for one that was published twice."""
    first, *others = titles
    return 1 if len(others) == 1 and resemble(first, others[0]) else 1 + len(others)

"""Reading whatever a person types as a search."""

import re
from dataclasses import dataclass

from digest.text.folding import tokens

MOST_TERMS = 50
MOST_WORDS = 200
_QUOTES = '"“”„«»'
_PIECE = re.compile(rf"(-?)(?:[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]?|([^\s{_QUOTES}]+))(\*?)")


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words that must follow one another. With `prefix`, the last may go on."""

    words: tuple[str, ...]
    prefix: bool = False


@dataclass(frozen=True, slots=True)
class Query:
    """An article matches if it has one phrase of each of `wanted`, and none of `unwanted`."""

    wanted: tuple[tuple[Phrase, ...], ...] = ()
    unwanted: tuple[Phrase, ...] = ()


def phrase(text: str, *, prefix: bool = False) -> Phrase:
    return Phrase(tuple(word[:200] for word in tokens(text)[:MOST_WORDS]), prefix)


def parse(typed: str) -> Query:
    """Understand "a phrase", OR, -word and prefix*. All other punctuation only separates words."""
    wanted: list[tuple[Phrase, ...]] = []
    unwanted = []
    pieces, either = _PIECE.findall(typed)[:MOST_TERMS], False
    for position, (minus, quoted, bare, star) in enumerate(pieces):
        if bare in ("OR", "AND") and not minus and wanted and position < len(pieces) - 1:
            either = bare == "OR"
        elif (found := phrase(quoted or bare, prefix=bool(star) or bare.endswith("*"))).words:
            if minus:
                unwanted.append(found)
            else:
                wanted.append((*wanted.pop(), found) if either else (found,))
            either = False
    return Query(tuple(wanted), tuple(unwanted))

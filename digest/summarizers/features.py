"""What the `news` method knows about each sentence. None of it depends on the language."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import chain
from math import log, log1p, sqrt
from typing import NamedTuple

_CAPITAL = re.compile(r" [A-ZÀ-ÞА-ЯĐ]")
_DIGIT = re.compile(r"[0-9]")
_QUOTE = re.compile(r"[\"“„«「]")


class Features(NamedTuple):
    first: float
    second: float
    third: float
    position: float
    first_without_title: float
    position_without_title: float
    length: float
    length_squared: float
    first_by_length: float
    short: float
    content_share: float
    mean_frequency: float
    summed_frequency: float
    frequency_introduced: float
    share_introduced: float
    share_unrepeated: float
    title_covered: float
    title_introduced: float
    share_in_title: float
    share_in_first: float
    share_in_previous: float
    share_in_next: float
    names: float
    has_number: float
    commas: float
    opens_with_quote: float
    has_quote: float
    asks_or_exclaims: float
    has_colon: float
    has_parenthesis: float


def describe(sentences: Sequence[str], terms: Sequence[Set[str]], title: Set[str]) -> Iterator[Features]:
    """The features of each sentence, given the set of its terms and that of the title's."""
    frequency = {term: log(count) for term, count in Counter(chain.from_iterable(terms)).items() if count > 1}
    total = sqrt(sum(frequency.values())) or 1
    usual = sum(map(len, sentences)) / len(sentences)
    seen: set[str] = set()
    for position, (sentence, own) in enumerate(zip(sentences, terms, strict=True)):
        size = len(own) or 1
        repeated = frequency.keys() & own
        introduced = repeated - seen
        summed = sum(map(frequency.__getitem__, repeated))
        in_title = own & title
        length = log(len(sentence) / usual)
        spaces = max(sentence.count(" "), size)
        yield Features(
            position == 0,
            position == 1,
            position == 2,
            log1p(position),
            position == 0 and not title,
            0 if title else log1p(position),
            length,
            length * length,
            length if position == 0 else 0,
            size < 5,
            size / spaces,
            summed / size,
            summed / total,
            sum(map(frequency.__getitem__, introduced)) / total,
            len(introduced) / size,
            1 - len(repeated) / size,
            len(in_title) / (len(title) or 1),
            len(in_title - seen) / (len(title) or 1),
            len(in_title) / size,
            len(repeated & terms[0]) / size if position else 0,
            len(repeated & terms[position - 1]) / size if position else 0,
            len(repeated & terms[position + 1]) / size if position + 1 < len(terms) else 0,
            min(len(_CAPITAL.findall(sentence)) / spaces, 0.5),
            _DIGIT.search(sentence) is not None,
            min(sentence.count(","), 4),
            sentence[0] in "\"“„«「'‘-–—",
            _QUOTE.search(sentence) is not None,
            "?" in sentence or "!" in sentence,
            ":" in sentence,
            "(" in sentence,
        )
        seen |= own

"""What the `news` method knows about each sentence."""

from collections.abc import Iterator, Sequence
from math import log, log1p, sqrt
from typing import NamedTuple

from digest.summarizers.phrases import PERSONAL
from digest.summarizers.text import OPENING, Text

_USUAL_CHARACTERS = 150
_USUAL_SENTENCES = 20
# Keeps a sentence of three frequent words from winning.
_EXTRA_WORDS = 12
_QUOTES = "\"'“”„«»‘’「」"


class Features(NamedTuple):
    """A term's frequency is the logarithm of the number of sentences that hold it."""

    position: float
    position_in_long_text: float
    length: float
    length_squared: float
    length_by_position: float
    frequency_per_term: float
    frequency_per_word: float
    frequency_introduced: float
    title_covered: float
    title_introduced: float
    share_in_title: float
    personal: float
    opens_with_quote: float
    ends_with_quote: float
    has_parenthesis: float


def describe(text: Text, indexes: Sequence[int]) -> Iterator[Features]:
    """The features of the sentences at `indexes`, as if no others stood between them."""
    frequency = {term: log(count) for term, count in text.opening_counts.items() if count > 1}
    total = sqrt(sum(frequency.values())) or 1
    text_length = log(min(len(text.sentences), OPENING) / _USUAL_SENTENCES)
    title, title_size = text.title_terms, len(text.title_terms) or 1
    personal = PERSONAL.get(text.language, frozenset())
    seen: set[str] = set()
    for number, index in enumerate(indexes):
        sentence, own = text.sentences[index], text.term_set(index)
        words, size = sentence.split(), len(own) or 1
        repeated, in_title = own & frequency.keys(), own & title
        summed = sum(map(frequency.__getitem__, repeated))
        position = log1p(number)
        length = log(max(len(sentence), 5 * size) / _USUAL_CHARACTERS)
        yield Features(
            position=position,
            position_in_long_text=text_length * position,
            length=length,
            length_squared=length * length,
            length_by_position=length * position,
            frequency_per_term=summed / size,
            frequency_per_word=summed / (max(len(words), size) + _EXTRA_WORDS),
            frequency_introduced=sum(map(frequency.__getitem__, repeated - seen)) / total,
            title_covered=len(in_title) / title_size,
            title_introduced=len(in_title - seen) / title_size,
            share_in_title=len(in_title) / size,
            personal=not personal.isdisjoint(words),
            opens_with_quote=sentence[0] in _QUOTES,
            ends_with_quote=sentence[-1] in _QUOTES,
            has_parenthesis="(" in sentence,
        )
        seen |= own

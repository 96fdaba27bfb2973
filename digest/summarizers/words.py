"""The words of a text, split and counted by NLTK. It is slow to load, so import this module late."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from unicodedata import normalize

from nltk import FreqDist, RegexpTokenizer

from digest.text.stop_words import stop_words
from digest.text.words import has_unspaced, stems, words

_TOKENIZER = RegexpTokenizer(r"\w+|\S")


class Words:
    """`tokens` has each passage's words and punctuation marks, and `counts` how often each is written."""

    def __init__(self, passages: Sequence[str], language: str) -> None:
        self.language = language
        self.tokens = list(map(_tokenize, passages))
        self.counts = FreqDist(chain.from_iterable(self.tokens))

    @cached_property
    def term_of(self) -> dict[str, str]:
        """Each spelling's stem. That of a stop word or a punctuation mark is empty."""
        lower, stop = [token.lower() for token in self.counts], stop_words(self.language)
        return {
            token: stem if word[0].isalnum() and word not in stop else ""
            for token, word, stem in zip(self.counts, lower, stems(lower, self.language), strict=True)
        }

    @cached_property
    def terms(self) -> list[list[str]]:
        """The stems of each passage's content words."""
        return [list(filter(None, map(self.term_of.__getitem__, own))) for own in self.tokens]

    @cached_property
    def frequencies(self) -> dict[str, int]:
        """How often the text uses each of those stems."""
        counts: dict[str, int] = FreqDist(chain.from_iterable(self.terms))
        return counts


def _tokenize(passage: str) -> list[str]:
    tokens: list[str] = _TOKENIZER.tokenize(normalize("NFC", passage))
    if has_unspaced(passage):
        return [part for token in tokens for part in words(token) or [token]]
    return tokens

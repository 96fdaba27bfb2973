"""The words of a text, split and counted by NLTK. It is slow to load, so import this module late."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from unicodedata import normalize

import numpy as np
from nltk import FreqDist, RegexpTokenizer
from numpy.typing import NDArray
from scipy.sparse import csr_array

from digest.text.stop_words import stop_words
from digest.text.words import has_unspaced, stems, words

_TOKENIZER = RegexpTokenizer(r"\w+|\S")


class Words:
    """`tokens` has each passage's words and punctuation marks, and `counts` how often each is written."""

    def __init__(self, passages: Sequence[str], language: str) -> None:
        self.language = language
        # So that even an empty passage has a token.
        self.tokens = [_tokenize(passage) or ["."] for passage in passages]
        self.counts = Counter(chain.from_iterable(self.tokens))

    @cached_property
    def term_of(self) -> dict[str, str]:
        """Each spelling's stem. That of a stop word or a punctuation mark is empty."""
        stop = stop_words(self.language)
        lower = [
            word if word[0].isalnum() and word not in stop else "" for word in map(str.lower, self.counts)
        ]
        return dict(zip(self.counts, stems(lower, self.language), strict=True))

    @cached_property
    def terms(self) -> list[list[str]]:
        """The stems of each passage's content words."""
        return [list(filter(None, map(self.term_of.__getitem__, own))) for own in self.tokens]

    @cached_property
    def frequencies(self) -> dict[str, int]:
        """How often the text uses each of those stems."""
        return dict(FreqDist(chain.from_iterable(self.terms)).items())


def count_matrix(terms: Sequence[list[str]]) -> csr_array:
    """How often each passage, a row, has each term, a column."""
    columns = numbered(chain.from_iterable(terms))
    rows = np.arange(len(terms)).repeat(list(map(len, terms)))
    return csr_array((np.ones(len(rows)), (rows, columns)), (len(terms), columns.max(initial=-1) + 1))


def numbered(values: Iterable[Hashable]) -> NDArray[np.intp]:
    """Equal values get the same number, counted from 0 as they first come."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, values), np.intp)


def _tokenize(passage: str) -> list[str]:
    tokens: list[str] = _TOKENIZER.tokenize(normalize("NFC", passage))
    if has_unspaced(passage):
        return [part for token in tokens for part in words(token) or [token]]
    return tokens

"""Every word of a text as a number, with each distinct spelling stemmed once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from operator import eq
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from digest.text.stop_words import stop_words
from digest.text.words import stems, words

Vector = NDArray[np.floating]
Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class WordTable:
    """`stems` numbers the stems, those of stop words too, and `is_content` tells the two sorts apart.

    `stem`, `sentence` and `is_lower` have an item for each word of the text, and `sizes` for each sentence.
    """

    language: str
    stems: dict[str, int]
    is_content: Mask
    stem: Indexes
    sentence: Indexes
    is_lower: Mask
    sizes: Indexes

    def per_stem(self, values: Vector | Mask) -> Vector:
        """Sum a value of each word over each stem."""
        return np.bincount(self.stem, values, len(self.stems)).astype(float, copy=False)

    def per_sentence(self, values: Vector | Mask) -> Vector:
        """Sum a value of each word over each sentence."""
        return np.bincount(self.sentence, values, len(self.sizes)).astype(float, copy=False)

    def stems_in(self, passage: str) -> list[int]:
        """The numbers of the stems in some other passage, as far as the text has them."""
        found = stems(words(normalize("NFC", passage).lower()), self.language)
        return [self.stems[stem] for stem in found if stem in self.stems]

    def marked(self, numbers: Iterable[int]) -> Mask:
        """For each stem, whether it is one of these."""
        mask = np.zeros(len(self.stems), bool)
        mask[list(numbers)] = True
        return mask

    def span(self, index: int) -> slice:
        """Where a sentence's words are."""
        return slice(self.starts[index], self.starts[index] + self.sizes[index])

    def of_sentence(self, index: int) -> Indexes:
        return self.stem[self.span(index)]

    @cached_property
    def starts(self) -> Indexes:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def uses(self) -> Indexes:
        return np.bincount(self.stem, minlength=len(self.stems))

    @cached_property
    def first_use(self) -> Indexes:
        """For each stem, the place of its first word. Stems are numbered in that order."""
        return np.maximum.accumulate(self.stem).searchsorted(np.arange(len(self.stems)))

    @cached_property
    def is_new(self) -> Mask:
        """For each word, whether it is its stem's first in its sentence."""
        order = self.stem.astype(np.min_scalar_type(len(self.stems))).argsort(kind="stable")
        cells = (self.stem * len(self.sizes) + self.sentence)[order]
        mask = np.ones(len(order), bool)
        mask[order[1:]] = cells[1:] != cells[:-1]
        return mask


def tabulate(sentences: Sequence[list[str]], language: str) -> WordTable:
    written = [[token for token in sentence if token[0].isalnum()] for sentence in sentences]
    spellings: dict[str, int] = defaultdict(count().__next__)
    spelling = np.fromiter(map(spellings.__getitem__, chain.from_iterable(written)), np.intp)
    lower = list(map(str.lower, spellings))
    numbers: dict[str, int] = defaultdict(count().__next__)
    stem = np.fromiter(map(numbers.__getitem__, stems(lower, language)), np.intp)
    is_content = np.zeros(len(numbers), bool)
    is_content[stem[~np.fromiter(map(stop_words(language).__contains__, lower), bool)]] = True
    if "" in numbers:
        is_content[numbers[""]] = False
    is_lower = np.fromiter(map(eq, spellings, lower), bool)
    sizes = np.fromiter(map(len, written), np.intp)
    sentence = np.repeat(np.arange(len(sizes)), sizes)
    return WordTable(language, dict(numbers), is_content, stem[spelling], sentence, is_lower[spelling], sizes)

"""The words that the judge knows, in any language."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from digest.summarizers.word_classes import word_class


@dataclass(frozen=True)
class Vocabulary:
    """For each entry, its meaning as a vector, and its rarity: from 0, if every text has it, to 1."""

    numbers: dict[str, int]
    vectors: NDArray[np.float32]
    rarity: NDArray[np.float32]

    def entries(self, tokens: Iterable[str], language: str) -> NDArray[np.intp]:
        known = self.numbers.get
        return np.array([known(each.lower()) or known(stand_in(each, language), 0) for each in tokens], int)


@lru_cache(maxsize=16_384)
def stand_in(token: str, language: str) -> str:
    """The entry for a word that has none of its own."""
    if not token[0].isalpha():
        return "<number>" if token[0].isdigit() else "<mark>"
    if token >= "ぁ":  # a pair of characters, of which the first may be a word
        return token[0]
    return f"<{'P' if token[0].isupper() else word_class(token) if language == 'en' else 'X'}>"

"""Which sentence holds which term, as a sparse matrix that costs little to build."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.floating]


@dataclass(frozen=True, slots=True)
class Incidence:
    """An item for each distinct term of each sentence."""

    height: int
    sentence: NDArray[np.intp]
    term: NDArray[np.intp]
    count: Vector

    def per_sentence(self, values: Vector) -> Vector:
        """Sum the items' values over each sentence."""
        return np.bincount(self.sentence, values, self.height).astype(float, copy=False)

    def elsewhere(self, values: Vector) -> Vector:
        """For each item, the sum of its term's values in the other sentences."""
        return np.bincount(self.term, values)[self.term] - values


def incidence(sentences: Sequence[list[str]]) -> Incidence:
    terms = list(chain.from_iterable(sentences))
    numbers = {term: number for number, term in enumerate(dict.fromkeys(terms))}
    width = len(numbers) or 1
    rows = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
    columns = np.fromiter(map(numbers.__getitem__, terms), np.intp)
    cells, counts = np.unique(rows * width + columns, return_counts=True)
    return Incidence(len(sentences), cells // width, cells % width, counts.astype(float))

"""The words that a sentence shares with each other one, over the mean size of the two."""

import numpy as np

from digest.model.document import Recipe
from digest.summarizers.split_text import SplitText
from digest.summarizers.words import count_matrix


def score(text: SplitText, recipe: Recipe) -> list[float]:
    holds = count_matrix(text.terms).sign()
    sizes = holds.sum(1)
    scores = np.zeros(len(sizes))
    # Sentences of one size share a divisor, so there is no need to visit every pair.
    for size in set(sizes) - {0}:
        alike = sizes == size
        scores += (holds @ (alike @ holds) - alike * size) * 2 / (sizes + size)
    return list(scores)

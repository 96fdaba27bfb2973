"""PageRank over the cosine similarity of the sentences' TF-IDF vectors."""

import numpy as np

from digest.model.document import Recipe
from digest.summarizers.split_text import SplitText
from digest.summarizers.words import count_matrix

_DAMPING = 0.85
_ROUNDS = 50


def score(text: SplitText, recipe: Recipe) -> list[float]:
    counts = count_matrix(text.terms)
    weights = counts * np.log1p(len(text.terms) / counts.sign().sum(0))
    vectors = (weights / np.sqrt((weights**2).sum(1, dtype=float)).clip(1e-9)[:, None]).tocsr()
    # The similarity matrix, too large to build, is a product less each sentence's likeness to itself.
    transposed, own = vectors.T, (vectors**2).sum(1)
    ranks = np.ones(len(own))
    degrees = vectors @ (transposed @ ranks) - own
    degrees[degrees < 1e-9] = np.inf
    for _ in range(_ROUNDS):
        given = ranks / degrees
        ranks = 1 - _DAMPING + _DAMPING * (vectors @ (transposed @ given) - own * given)
    return list(ranks)

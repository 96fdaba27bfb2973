"""Which stories continue one that the reader has had."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from digest.stories.pairs import WEIGHTS, chances
from digest.stories.sparse import Indices, nearest
from digest.stories.vectors import Vectors

_NEAREST = 4
_CONTINUES = 0.5
# A follow-up is often by the same outlet, and about a later day.
_WEIGHTS = {name: weight for name, weight in WEIGHTS.items() if name not in ("same_site", "other_weekday")}


def continued(vectors: Vectors, story: Indices, told: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """The earlier stories that each new one continues.

    The vectors hold the new articles, labelled by `story`, and then the earlier ones, labelled by `told`.
    """
    if not told:
        return {}
    count = len(story)
    near = nearest(vectors.whole[:count], vectors.whole[count:], _NEAREST).tocoo()
    chance = chances(vectors, near.row, near.col + count, _WEIGHTS)
    best: dict[tuple[int, int], float] = {}
    for strength, article, other in sorted(zip(chance, near.row, near.col, strict=True)):
        best[article, told[other]] = strength
    totals: dict[tuple[int, int], float] = defaultdict(float)
    for (article, earlier), strength in best.items():
        totals[int(story[article]), earlier] += strength
    found, sizes = defaultdict[int, tuple[int, ...]](tuple), np.bincount(story)
    for (label, earlier), total in sorted(totals.items()):
        if total >= _CONTINUES * sizes[label]:
            found[label] += (earlier,)
    return found

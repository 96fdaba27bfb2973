"""Average-link clustering on a sparse graph."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush

import numpy as np

from digest.stories.sparse import Indices

# Only an item's nearest few are linked to it, so beyond this many a missing link says nothing.
_EXPECTED_LINKS = 6


def link(count: int, links: Iterable[tuple[int, int, float]], threshold: float) -> list[int]:
    """Label each item with the first of its group, joining groups while their mean link reaches `threshold`.

    A link names the lower item first.
    """
    between: list[dict[int, tuple[float, int]]] = [{} for _ in range(count)]
    sizes, labels = [1] * count, list(range(count))

    def mean(one: int, other: int) -> float:
        total, seen = between[one][other]
        smaller, larger = sorted((sizes[one], sizes[other]))
        return total / max(seen, smaller * min(larger, _EXPECTED_LINKS))

    queue = []
    for one, other, strength in links:
        between[one][other] = between[other][one] = (strength, 1)
        if strength >= threshold:
            queue.append((-strength, one, other))
    heapify(queue)
    while queue:
        priority, kept, joined = heappop(queue)
        if joined not in between[kept] or (strength := mean(kept, joined)) < threshold:
            continue
        if strength < -priority:
            heappush(queue, (-strength, kept, joined))
            continue
        del between[kept][joined], between[joined][kept]
        sizes[kept] += sizes[joined]
        labels[joined] = kept
        while between[joined]:
            other, (total, seen) = between[joined].popitem()
            del between[other][joined]
            more, more_seen = between[kept].get(other, (0.0, 0))
            between[kept][other] = between[other][kept] = (total + more, seen + more_seen)
            if (strength := mean(kept, other)) >= threshold:
                heappush(queue, (-strength, min(kept, other), max(kept, other)))
    for item in range(count):
        labels[item] = labels[labels[item]]
    return labels


def components(count: int, first: Indices, second: Indices) -> Indices:
    """Label each item with the first of those that pairs connect it to."""
    # scipy.sparse.csgraph does this too, but takes longer to import than most digests take to lay out.
    labels = np.arange(count)
    while (labels[first] != labels[second]).any():
        np.minimum.at(labels, first, labels[second])
        np.minimum.at(labels, second, labels[first])
        labels = labels[labels]
    return labels

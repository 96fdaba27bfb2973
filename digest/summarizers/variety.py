"""Picking good sentences that do not say the same thing twice."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from math import inf

_NEAR_REPEAT = 0.75


def varied(
    alone: Sequence[float], following: Sequence[float], terms: Sequence[list[str]], given: Iterable[int] = ()
) -> Iterator[tuple[int, float]]:
    """Yield indexes and their worth, best first, to add to the `given` ones.

    A sentence has one worth `alone`, and another `following` the one before it. The more of its terms the
    earlier picks hold, the more of that it loses, and a near-repeat loses all.
    """
    queue = sorted(
        [(-worth, index, worth) for index, worth in enumerate(alone)]
        + [(-inf, index, inf) for index in given]
    )
    picked: set[int] = set()
    said: set[str] = set()
    while queue:
        promised, index, full = heapq.heappop(queue)
        repeated = sum(map(said.__contains__, terms[index])) / (len(terms[index]) or 1)
        worth = full if full == inf else full * max(0, 1 - (repeated / _NEAR_REPEAT) ** 3)
        if worth < -promised:
            heapq.heappush(queue, (-worth, index, full))
        elif index not in picked:
            if full < inf:
                yield index, worth
            picked.add(index)
            said.update(terms[index])
            for then in following[index + 1 : index + 2]:
                heapq.heappush(queue, (-then, index + 1, then))

"""Picking good sentences that do not say the same thing twice."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence, Set
from itertools import chain

# Remembering only a term's latest uses keeps the time linear.
_MEMORY = 20


def varied(
    scores: Sequence[float],
    terms: Sequence[Set[str]],
    *,
    penalty: float,
    limit: float,
    usable: Callable[[int], bool],
    leans: Callable[[int], bool],
) -> Iterator[tuple[int, float]]:
    """Yield indexes and scores, best first.

    A sentence loses `penalty` times the share of its terms that one earlier pick holds, and is dropped when
    that share reaches `limit`. One that `leans` waits until the sentence before it has been picked.
    """
    queue = [(-score, index) for index, score in enumerate(scores)]
    heapq.heapify(queue)
    holders: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_MEMORY))
    picked: set[int] = set()
    waiting: set[int] = set()
    while queue:
        promised, index = heapq.heappop(queue)
        shared = [holders[term] for term in holders.keys() & terms[index]]
        repeated = max(Counter(chain.from_iterable(shared)).values()) / len(terms[index]) if shared else 0
        score = scores[index] - penalty * repeated
        if repeated >= limit:
            continue
        if score < -promised:
            heapq.heappush(queue, (-score, index))
        elif index - 1 not in picked and leans(index):
            waiting.add(index)
        elif usable(index):
            yield index, score
            picked.add(index)
            for term in terms[index]:
                holders[term].append(index)
            if index + 1 in waiting:
                heapq.heappush(queue, (-scores[index + 1], index + 1))

"""The top and the rising topics of a period."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import islice
from math import ceil, sqrt

from digest.archive.results import Topic, Trends

LEADING = 5
"""How many of an article's topics count."""
MOST_STEPS = 60
FEWEST_TO_RISE = 3
_BEFORE = -1


def trends(
    dated: Iterable[tuple[datetime, list[str]]], since: datetime, until: datetime, limit: int
) -> Trends:
    """`dated` covers the period and one as long before it. `since` is in the reader's time zone."""
    steps = _steps(since, until)
    edges = [step.timestamp() for step in steps]
    articles = [
        (bisect_right(edges, date.timestamp()) - 1 if date >= since else _BEFORE, names[:LEADING])
        for date, names in dated
    ]
    usual = _usual_names(Counter(name for _, names in articles for name in names))
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for step, names in articles:
        for name in {usual[name] for name in names}:
            counts[name][step] += 1
    earlier = sum(step == _BEFORE for step, _ in articles)
    current = len(articles) - earlier
    now = {name: count for name, by_step in counts.items() if (count := by_step.total() - by_step[_BEFORE])}

    def rise(name: str) -> float:
        """By how many standard deviations the count exceeds what the earlier period's share would give."""
        expected = (counts[name][_BEFORE] + 0.5) * current / earlier
        return (now[name] - expected) / sqrt(expected)

    def topics(names: Iterable[str]) -> tuple[Topic, ...]:
        return tuple(
            Topic(
                name,
                now[name],
                counts[name][_BEFORE],
                tuple(counts[name][step] for step in range(len(steps))),
            )
            for name in islice(names, limit)
        )

    # A lone common noun, such as "police", would lead every week. It is news only when it rises.
    top = sorted(now, key=lambda name: (name.islower() and " " not in name, -now[name], name))
    rising = [name for name in top if earlier and now[name] >= FEWEST_TO_RISE and rise(name) >= 2]
    leading = sorted(top[:limit], key=now.__getitem__, reverse=True)
    return Trends(
        since, until, current, steps, topics(leading), topics(sorted(rising, key=rise, reverse=True))
    )


def _usual_names(spellings: Counter[str]) -> dict[str, str]:
    """Give each spelling the commonest of its kind, and a surname the full name that it mostly stands in."""
    commonest = {name.casefold(): name for name, _ in reversed(spellings.most_common())}
    full_names: dict[str, Counter[str]] = defaultdict(Counter)
    for name, count in spellings.items():
        if name.count(" ") == 1 and name.istitle():
            full_names[name.split()[1]][commonest[name.casefold()]] += count

    def usual(name: str) -> str:
        for full, count in full_names[name].most_common(1) if name in full_names else ():
            if 4 * count >= 3 * full_names[name].total() and 2 * count >= spellings[name]:
                return full
        return commonest[name.casefold()]

    return {name: usual(name) for name in spellings}


def _steps(since: datetime, until: datetime) -> tuple[datetime, ...]:
    days = (until - since) / timedelta(days=1)
    start = since.replace(minute=0, second=0, microsecond=0)
    if days <= 2:
        step = timedelta(hours=1)
    else:
        start, step = (
            start.replace(hour=0),
            timedelta(days=1 if days <= MOST_STEPS else 7 * ceil(days / 7 / MOST_STEPS)),
        )
    return tuple(start + step * number for number in range(max(1, ceil((until - start) / step))))

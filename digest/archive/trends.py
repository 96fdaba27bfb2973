"""The top and the rising topics of a period."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from math import ceil, sqrt

from digest.archive.results import Topic, Trends

MOST_STEPS = 60
FEWEST_TO_RISE = 3


def trends(
    dated: Iterable[tuple[datetime, list[str]]], since: datetime, until: datetime, limit: int
) -> Trends:
    """`dated` covers the period and one as long before it. `since` is in the reader's time zone."""
    steps = _steps(since, until)
    edges = [step.timestamp() for step in steps]
    spellings, mentions, before = Counter[str](), defaultdict[str, list[int]](list), Counter[str]()
    articles = earlier_articles = 0
    for date, names in dated:
        if date < since:
            earlier_articles += 1
            before.update(map(str.casefold, names))
            continue
        articles += 1
        step = bisect_right(edges, date.timestamp()) - 1
        spellings.update(names)
        for name in names:
            mentions[name.casefold()].append(step)
    usual_spelling = {name.casefold(): name for name, _ in reversed(spellings.most_common())}

    def topic(key: str) -> Topic:
        series = Counter(mentions[key])
        return Topic(
            usual_spelling[key], series.total(), before[key], tuple(series[n] for n in range(len(steps)))
        )

    def rise(key: str) -> float:
        """By how many standard deviations the count exceeds what the earlier period's share would give."""
        expected = (before[key] + 0.5) * articles / earlier_articles
        return (len(mentions[key]) - expected) / sqrt(expected)

    top = sorted(mentions, key=lambda key: (-len(mentions[key]), key))
    frequent = [key for key in top if len(mentions[key]) >= FEWEST_TO_RISE] if earlier_articles else []
    rising = sorted((key for key in frequent if rise(key) >= 2), key=rise, reverse=True)
    return Trends(
        since, until, articles, steps, tuple(map(topic, top[:limit])), tuple(map(topic, rising[:limit]))
    )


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

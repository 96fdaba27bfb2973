"""The top and the rising topics of a period."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import pairwise, starmap
from math import ceil, sqrt

from digest.archive.results import Topic, Trends
from digest.archive.topic_names import phrases_for, usual_names
from digest.model.errors import UsageError
from digest.store import articles, index
from digest.store.database import Transaction
from digest.store.matches import Matches
from digest.store.selection import Selection

LEADING = 5
"""How many of an article's topics can be nominated."""
SAMPLE = 1000
"""About how many articles of a period nominate topics."""
MOST_STEPS = 60
FEWEST_TO_RISE = 3
_LONG_AGO = datetime(1990, 1, 1, tzinfo=UTC)


def trends(tx: Transaction, selection: Selection, now: datetime, limit: int) -> Trends:
    """A topic counts the articles that it finds as a filter. `now` is in the reader's time zone."""
    until = max(min(selection.until or now, now), _LONG_AGO).astimezone(now.tzinfo)
    since = max(selection.since or until - timedelta(weeks=1), _LONG_AGO).astimezone(now.tzinfo)
    if since >= until:
        raise UsageError("The period is empty. Give a `since` that lies before `until`, and in the past.")
    steps = _steps(since, until)
    edges = [since - (until - since), since, *steps[1:], selection.until or now + timedelta(days=1)]
    matches = Matches(tx, replace(selection, since=None, until=None))
    earlier, *by_step = starmap(matches.between, pairwise(edges))
    current = set[int]().union(*by_step)
    first, last = min(current | earlier, default=0), max(current | earlier, default=0)

    @cache
    def counted(name: str) -> Topic:
        ids = set(index.having(tx, list(map(index.Spelling, phrases_for(tx, name))), first, last))
        series = tuple(len(ids & step) for step in by_step)
        return Topic(name, sum(series), len(ids & earlier), series)

    def rise(topic: Topic) -> float:
        return _rise(topic.count, topic.before, len(current), len(earlier))

    top, rising = _nominated(*(articles.topics(tx, _sample(ids)) for ids in (current, earlier)))
    return Trends(
        since,
        until,
        len(current),
        steps,
        tuple(sorted(filter(lambda t: t.count, map(counted, top[:limit])), key=lambda t: -t.count)),
        tuple(sorted(filter(rise, map(counted, rising[:limit])), key=rise, reverse=True)),
        tuple(map(len, by_step)),
    )


def _nominated(current: list[list[str]], earlier: list[list[str]]) -> tuple[list[str], list[str]]:
    """The names that lead and those that rise, from each article's topics in two periods."""
    usual = usual_names(Counter(name for names in current + earlier for name in names[:LEADING]))
    now, before = (
        Counter(name for names in period for name in {usual[each] for each in names[:LEADING]})
        for period in (current, earlier)
    )
    # A lone common noun, such as "police", would lead every week. It is news only when it rises.
    top = sorted(now, key=lambda name: (name.islower() and " " not in name, -now[name], name))
    rises = {name: _rise(now[name], before[name], len(current), len(earlier)) for name in top}
    return top, sorted(filter(rises.get, top), key=rises.__getitem__, reverse=True)


def _rise(count: int, before: int, total: int, total_before: int) -> float:
    """By how many standard deviations a count exceeds what its earlier share would give; 0 below two."""
    if count < FEWEST_TO_RISE or not total_before:
        return 0
    expected = (before + 0.5) * total / total_before
    return deviations if (deviations := (count - expected) / sqrt(expected)) >= 2 else 0


def _sample(ids: Collection[int]) -> list[int]:
    return sorted(ids)[:: max(1, round(len(ids) / SAMPLE))]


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

"""A feed's state after a poll, and when the next one is due."""

from dataclasses import replace
from datetime import datetime, timedelta

from digest.model.feed_state import FeedState

LONGEST_WAIT = timedelta(hours=6)
LONGEST_MAX_AGE = timedelta(days=1)
OFFLINE_WAIT = timedelta(minutes=5)
TRUST_VALIDATORS = timedelta(days=1)
MOVE_FAILURES = 3
SLOWDOWN = ((timedelta(days=14), 6), (timedelta(days=2), 2))


def validators(feed: FeedState, now: datetime) -> dict[str, str]:
    """The headers of a conditional request. Once a day there are none, as some servers' never change."""
    if not feed.downloaded_at or abs(now - feed.downloaded_at) >= TRUST_VALIDATORS:
        return {}
    headers = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
    return {name: value for name, value in headers.items() if value}


def unvalidated(feed: FeedState) -> FeedState:
    """So that the feed is next downloaded and read, whether it has changed or not."""
    return replace(feed, etag=None, last_modified=None, body_hash=None)


def interval(feed: FeedState, every: timedelta, now: datetime) -> timedelta:
    """The time between polls, which grows while a feed is quiet."""
    quiet = now - (feed.news_at or now)
    factor = next((factor for after, factor in SLOWDOWN if quiet >= after), 1)
    return _capped(every, factor)


def succeeded(feed: FeedState, wait: timedelta, now: datetime) -> FeedState:
    well = replace(feed, error=None, failures=0, failing_since=None, answered_at=now, succeeded_at=now)
    return replace(well, polled_at=now, next_poll=max(now + wait, feed.rest_until or now))


def fresh_for(feed: FeedState, max_age: timedelta, now: datetime) -> FeedState:
    return replace(feed, rest_until=now + min(max_age, LONGEST_MAX_AGE))


def resting(feed: FeedState, until: datetime) -> FeedState:
    """Keep to a Retry-After."""
    return replace(
        feed, rest_until=max(feed.rest_until or until, until), next_poll=max(feed.next_poll or until, until)
    )


def failed(feed: FeedState, cause: str, every: timedelta, now: datetime, *, gone: bool = False) -> FeedState:
    """Back off. A moved feed that goes on failing is asked at its configured address again."""
    again = now + _capped(every, 2 ** min(feed.failures, 16))
    failing = replace(feed, error=cause, failures=feed.failures + 1, failing_since=feed.failing_since or now)
    moved_to = None if gone or failing.failures >= MOVE_FAILURES else feed.moved_to
    gone = gone and not feed.moved_to
    return replace(failing, polled_at=now, next_poll=again, rest_until=again, moved_to=moved_to, gone=gone)


def offline(feed: FeedState, cause: str, every: timedelta, now: datetime) -> FeedState:
    """Try again soon, and hold nothing against the feed."""
    return replace(feed, error=cause, polled_at=now, next_poll=now + min(every, OFFLINE_WAIT))


def network_works(unreachable: FeedState, last_answer: datetime | None, now: datetime) -> bool:
    """Whether any feed has answered in this poll, or since this one last failed."""
    if last_answer is None:
        return False
    failed_at = unreachable.polled_at if unreachable.error else None
    return last_answer >= now or (failed_at is not None and last_answer > failed_at)


def _capped(every: timedelta, factor: int) -> timedelta:
    return every if every >= LONGEST_WAIT else min(every * factor, LONGEST_WAIT)

"""The frozen values by which the pipeline keeps track of its own work."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from typing import Literal

from digest.records import Entry, TextSource

Clock = Callable[[], datetime]
PollOutcome = Literal["changed", "unchanged", "failed", "paused"]
Channel = Literal["folder", "mail", "chat"]
DeliveryState = Literal["pending", "sent", "refused", "expired", "cancelled"]

FRESH = timedelta(days=2)
"""How far back a new feed or a new edition starts."""
ABSENCE = timedelta(days=8)
"""How long a feed may be out of the config, or of an edition, before it comes back as a new one."""


def system_clock() -> datetime:
    return datetime.now(UTC)


def fingerprint(value: str | bytes) -> int:
    """A stable hash that fits a database's 64-bit integer."""
    data = value.encode(errors="replace") if isinstance(value, str) else value
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


@dataclass(frozen=True, slots=True)
class FeedState:
    """What we remember of a feed between polls.

    `error` is the cause of the last poll's failure. It counts towards `failures` only when the feed
    is to blame. The daemon polls at `next_poll`, or earlier for a digest, but never before `rest_until`.
    """

    id: int
    title: str | None = None
    moved_to: str | None = None
    etag: str | None = None
    last_modified: str | None = None
    body_hash: int | None = None
    polled_at: datetime | None = None
    answered_at: datetime | None = None
    succeeded_at: datetime | None = None
    downloaded_at: datetime | None = None
    news_at: datetime | None = None
    next_poll: datetime | None = None
    rest_until: datetime | None = None
    error: str | None = None
    failures: int = 0
    failing_since: datetime | None = None
    gone: bool = False


@dataclass(frozen=True, slots=True)
class Marks:
    """The fingerprints by which an entry is recognized. `date` is in seconds since 1970."""

    link: int | None
    guid: int | None
    title: int
    date: int | None
    body: int | None


@dataclass(frozen=True, slots=True)
class Listing:
    """That a feed lists an article, and the marks under which it last did."""

    id: int
    feed: int
    article: int
    title: str
    marks: Marks
    first_link: int | None = None


@dataclass(frozen=True, slots=True)
class Sighting:
    """An entry of a poll, with the listing that it matches. `own_page` is false if others share its link."""

    entry: Entry
    marks: Marks
    known: Listing | None
    own_page: bool
    backlog: bool


@dataclass(frozen=True, slots=True)
class Unread:
    """An article that waits to be read, or for its page to be tried again."""

    article: int
    feed: int
    entry: Entry
    fetch: bool
    first_seen: datetime
    attempts: int


@dataclass(frozen=True, slots=True)
class Reading:
    """An article's text and summary. `note` says why its page was not used."""

    article: int
    feed: int
    title: str
    text: str = ""
    teaser: str = ""
    text_source: TextSource = "none"
    language: str = "und"
    summary: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Delivery:
    """One digest on its way to one recipient or folder."""

    id: int
    digest: int
    edition: str
    made: datetime
    channel: Channel
    target: str
    state: DeliveryState
    attempts: int
    due: datetime | None
    error: str | None

    def is_due(self, now: datetime) -> bool:
        """Also when the clock has gone back so far that the wait would be longer than any that we set."""
        return self.due is None or not now < self.due < now + timedelta(days=1)

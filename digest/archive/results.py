"""What the archive answers with."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from digest.model.article import Article
from digest.model.delivery import Delivery
from digest.model.digest import Story
from digest.model.document import Document

Health = Literal["ok", "new", "failing", "offline", "paused", "gone", "unused"]
Neglect = Literal["failing", "silent", "unmailed"]


@dataclass(frozen=True, slots=True)
class Hit(Article):
    """An article that a search found. `excerpt` shows the words if title and summary lack them.

    `others` are the matching reports of its story, where those are folded under it. A `partial` hit lacks
    some of the words.
    """

    excerpt: str | None = None
    others: tuple[Article, ...] = ()
    partial: bool = False


@dataclass(frozen=True, slots=True)
class Findings:
    """A page of hits. `total` articles have every word; if none has, there may be a better query."""

    hits: tuple[Hit, ...]
    more: bool
    total: int
    suggestion: str | None


@dataclass(frozen=True, slots=True)
class Installment:
    """A story as one digest told it."""

    edition: str
    number: int
    made: datetime
    story: Story


@dataclass(frozen=True, slots=True)
class ArticleInContext:
    """An article, the other reports of its story, and articles on its subject."""

    article: Article
    story: tuple[Article, ...]
    related: tuple[Article, ...]
    document: Document


@dataclass(frozen=True, slots=True)
class FollowedStory:
    """The article at which following began, the story's latest report, and the number of its reports."""

    first: Article
    latest: Article
    reports: int


@dataclass(frozen=True, slots=True)
class Catch:
    """The articles that meet a rule, among the newest so many."""

    articles: tuple[Article, ...]
    among: int


@dataclass(frozen=True, slots=True)
class Verdict:
    """What one edition did with an article, or will do. `number` is that of the digest that dealt with it."""

    edition: str
    number: int | None
    reason: str


@dataclass(frozen=True, slots=True)
class Explanation:
    article: Article
    text: str
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True, slots=True)
class Topic:
    """The number of articles on a topic: in the period, in the one before it, and in each of its steps."""

    name: str
    count: int
    before: int
    series: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Trends:
    """`steps` holds the start of each hour, day, week or longer span that a `series` counts."""

    since: datetime
    until: datetime
    articles: int
    steps: tuple[datetime, ...]
    top: tuple[Topic, ...]
    rising: tuple[Topic, ...]
    series: tuple[int, ...]

    @property
    def last(self) -> datetime:
        """The period's last moment. `until` is the first after it."""
        return self.until - timedelta.resolution


@dataclass(frozen=True, slots=True)
class FeedStatus:
    """`activity` counts the feed's articles on each of the last days, today last. A cause has a `remedy`."""

    url: str
    outlet: str
    section: str | None
    health: Health
    cause: str | None
    failing_since: datetime | None
    last_poll: datetime | None
    next_poll: datetime | None
    moved_to: str | None
    activity: tuple[int, ...]
    remedy: str | None
    neglect: Neglect | None
    """That it is dead, in one of two ways, or never reaches the mail."""

    def is_like(self, typed: str) -> bool:
        return typed.casefold() in f"{self.url} {self.outlet} {self.section or ''}".casefold()


@dataclass(frozen=True, slots=True)
class EditionStatus:
    """`cause` says why its last digest could not be made, until one can.

    A language model has `reworded` so many stories of that digest. `not_reworded` counts the others by cause.
    """

    name: str
    feeds: int
    last_digest: datetime | None
    next_digest: datetime | None
    cause: str | None
    remedy: str | None
    reworded: int
    not_reworded: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class DeliveryStatus(Delivery):
    remedy: str


@dataclass(frozen=True, slots=True)
class Status:
    """`deliveries` are those that are pending, or were given up lately and have not been mended since.

    Unless `daemon_running`, nothing happens at the next times. `config_error` says why a running server has
    not taken up the last edit to the config.
    """

    articles: int
    unread: int
    next_poll: datetime | None
    feeds: tuple[FeedStatus, ...]
    editions: tuple[EditionStatus, ...]
    deliveries: tuple[DeliveryStatus, ...]
    stalled: str | None
    daemon_running: bool
    config_error: str | None


@dataclass(frozen=True, slots=True)
class Counters:
    """Figures for monitoring: polls by outcome, deliveries by state, and the last digests by edition."""

    polls: Mapping[str, int]
    articles: int
    unread: int
    due_hosts: int
    deliveries: Mapping[str, int]
    last_digests: Mapping[str, datetime]

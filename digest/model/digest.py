"""A digest, its stories, and what it did with each article."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from digest.model.article import TextSource
from digest.model.entry import Kind

Place = Literal["top", "section", "brief", "headline"]


@dataclass(frozen=True, slots=True)
class Thread:
    """Where an outlet's readers discuss an article, and how they have voted."""

    outlet: str
    url: str | None = None
    points: int | None = None
    comments: int | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """An article as a digest cites it."""

    id: int
    url: str | None
    title: str
    feed: str
    outlet: str
    language: str
    text_source: TextSource
    minutes: int
    image: str | None = None
    kind: Kind = "article"
    media: str | None = None
    duration: int | None = None
    discussions: tuple[str, ...] = ()
    threads: tuple[Thread, ...] = ()
    original: tuple[str, str] | None = None
    """Its own title and language, where a language model has translated the title."""


@dataclass(frozen=True, slots=True)
class Rewording:
    """What a language model wrote, to be shown in place of a story's summary."""

    text: str
    language: str
    model: str


@dataclass(frozen=True, slots=True)
class Story:
    """Articles about one event, the leading one first.

    `sources` holds, for each sentence of `summary`, the id of the article that it comes from.
    If the summary is a list, `more_items` counts the items that it lacks.
    `moments` holds, for each sentence from a transcript, the second of the recording at which to hear it.
    `links` holds the addresses of those items that are linked headlines.
    `mailed` is how many of its articles the mail has room for, or None for all.
    """

    place: Place
    section: str | None
    articles: tuple[Report, ...]
    summary: tuple[str, ...] = ()
    sources: tuple[int, ...] = ()
    topics: tuple[str, ...] = ()
    update: bool = False
    more_items: int | None = None
    mailed: int | None = None
    rewording: Rewording | None = None
    unwritten: str | None = None
    """Why it has no rewording, if it was to get one."""
    moments: tuple[int | None, ...] = ()
    links: Mapping[str, str] = field(default_factory=dict, hash=False)
    followed: bool = False
    under: int | None = None
    """The id of the article that leads the subject under which it is shown."""
    continues: tuple[int, ...] = ()
    """The ids of the articles that led the stories of which it is an update."""

    @property
    def is_told(self) -> bool:
        return self.place in ("top", "section")

    @property
    def in_mail(self) -> bool:
        return self.mailed != 0

    @property
    def lead(self) -> Report:
        return self.articles[0]

    @property
    def title(self) -> str:
        return self.lead.title


@dataclass(frozen=True, slots=True)
class FailingFeed:
    outlet: str
    feed: str
    since: datetime
    cause: str


@dataclass(frozen=True, slots=True)
class Digest:
    """One dated copy of an edition. Without stories it is the notice that every feed is failing.

    `made` is in the reader's time zone, and `uid` is unique in the world. `stories` are in rank
    order. `words` is the length of its mail.
    """

    edition: str
    number: int
    uid: str
    made: datetime
    stories: tuple[Story, ...]
    muted: int = 0
    failing: tuple[FailingFeed, ...] = ()
    sections: tuple[str, ...] = ()
    words: int = 0

    @property
    def is_machine_written(self) -> bool:
        return any(
            each.rewording or any(report.original for report in each.articles) for each in self.stories
        )

    def as_issue(self, subject: str) -> "BackIssue":
        return BackIssue(self.edition, self.number, self.uid, self.made, subject)


@dataclass(frozen=True, slots=True)
class History:
    """An edition's latest digests, the newest first. `first_uid` tells it from any other edition."""

    first_uid: str
    latest: tuple[Digest, ...]


@dataclass(frozen=True, slots=True)
class BackIssue:
    """A digest as a list of digests names it. `first_name` is its edition's, if that has been renamed."""

    edition: str
    number: int
    uid: str
    made: datetime
    subject: str
    first_name: str | None = None

    @property
    def stem(self) -> str:
        """The name of its files, without the format."""
        return f"{self.first_name or self.edition}-{self.made:%Y-%m-%d}-{self.number:04}"

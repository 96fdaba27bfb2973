"""An article: waiting to be read, just read, and as the archive holds it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from digest.model.document import Document, LineRole
from digest.model.entry import Entry, Kind

TextSource = Literal["page", "feed", "transcript", "teaser", "none"]


@dataclass(frozen=True, slots=True)
class Unread:
    """An article that waits to be read, or for its page to be tried again."""

    article: int
    feed: int
    entry: Entry
    fetch: bool
    first_seen: datetime
    attempts: int
    backlog: bool = False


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
    line: str = ""
    more_items: int | None = None
    sureness: float | None = None
    line_sureness: float | None = None
    structure: tuple[LineRole, ...] = ()
    page: int | None = None
    """A fingerprint that is the same for all links that lead to its page."""
    syndicated: tuple[str, ...] = ()
    """Where its page names another site's as canonical: that site's host, and its own."""

    @property
    def document(self) -> Document:
        return Document(self.text, self.title, self.structure)


@dataclass(frozen=True, slots=True)
class ReadingOutcome:
    """What came of reading an article and, if its text stands in only for now, when to try again."""

    unread: Unread
    reading: Reading
    retry: datetime | None = None


@dataclass(frozen=True, slots=True)
class Article:
    """One distinct piece, however many entries point to it."""

    id: int
    url: str | None
    title: str
    feed: str
    outlet: str
    section: str | None
    author: str | None
    categories: tuple[str, ...]
    image: str | None
    published: datetime | None
    first_seen: datetime
    language: str
    text: str
    text_source: TextSource
    summary: tuple[str, ...]
    topics: tuple[str, ...]
    line: str = ""
    """Its best single line. Empty only if the summary is."""
    more_items: int | None = None
    """None if the summary is prose. If it is a list, how many more items the article has."""
    sureness: float | None = None
    """The chance that its summary is sound. None if a method without the judge made it."""
    line_sureness: float | None = None
    """The same for its `line`."""
    kind: Kind = "article"
    media: str | None = None
    duration: int | None = None
    discussions: tuple[str, ...] = ()
    tapped: datetime | None = None
    """In a list of what a reader has saved, liked or disliked: when they did."""

    @property
    def date(self) -> datetime:
        """When it came out, as far as we can tell: feeds omit dates, and post-date."""
        return min(self.published or self.first_seen, self.first_seen)

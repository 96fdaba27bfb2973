"""What a source lists, and how an entry is recognized as an article that we have."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

Kind = Literal["article", "post", "episode", "video", "comic", "release", "newsletter"]


@dataclass(frozen=True, slots=True)
class Enclosure:
    """A file that comes with an entry. `type` is its media type, or empty; `duration` is in seconds."""

    url: str
    type: str = ""
    duration: int | None = None


@dataclass(frozen=True, slots=True)
class Discussion:
    """What one source says of an article's reception: where it is discussed, its points and comments."""

    url: str | None = None
    points: int | None = None
    comments: int | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """One item as a source lists it. `teaser` and `content` are untrusted HTML; all else is clean text.

    `linked` is set where the item is a link blog's or aggregator's post about an article elsewhere.
    `headline` is set where the article needs another title than the feed gives it.
    `outlet` is who published it, where its source only passes it on.
    `media` is the address that plays an episode or video, and `duration` its length in seconds.
    """

    title: str
    url: str | None = None
    guid: str | None = None
    published: datetime | None = None
    author: str | None = None
    categories: tuple[str, ...] = ()
    image: str | None = None
    teaser: str = ""
    content: str = ""
    linked: str | None = None
    headline: str | None = None
    kind: Kind = "article"
    media: str | None = None
    duration: int | None = None
    enclosures: tuple[Enclosure, ...] = ()
    transcripts: tuple[Enclosure, ...] = ()
    outlet: str | None = None
    discussion: Discussion = Discussion()


@dataclass(frozen=True, slots=True)
class ParsedFeed:
    """`whole` is false if the feed broke off after these entries. `moved_to` is its new address."""

    title: str | None
    entries: tuple[Entry, ...]
    whole: bool = True
    moved_to: str | None = None


@dataclass(frozen=True, slots=True)
class Fingerprints:
    """The hashes by which an entry is recognized.

    `date` is in seconds since 1970. `wording` tells an edit of the text from another text.
    """

    link: int | None
    guid: int | None
    title: int
    date: int | None
    body: int | None
    wording: int | None = field(default=None, compare=False)


class Fingerprinted(NamedTuple):
    entry: Entry
    fingerprints: Fingerprints


@dataclass(frozen=True, slots=True)
class Listing:
    """That a feed lists an article, and the fingerprints under which it last did."""

    id: int
    feed: int
    article: int
    title: str
    fingerprints: Fingerprints
    first_link: int | None = None
    discussion: Discussion = Discussion()


@dataclass(frozen=True, slots=True)
class Sighting:
    """An entry of a poll, with the listing that it matches. `own_page`: its link is worth reading."""

    entry: Entry
    fingerprints: Fingerprints
    known: Listing | None
    own_page: bool
    backlog: bool

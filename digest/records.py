"""The frozen values that pass between the steps."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal, Self

from digest.errors import UsageError

TextSource = Literal["page", "feed", "teaser", "none"]


@dataclass(frozen=True, slots=True)
class Entry:
    """One item as a feed lists it. `teaser` and `content` are untrusted HTML; all else is clean text.

    `linked` is set where the item is a link blog's or aggregator's post about an article elsewhere.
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


@dataclass(frozen=True, slots=True)
class ParsedFeed:
    title: str | None
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Document:
    """A text to summarize, with a paragraph on each line."""

    text: str
    title: str = ""


@dataclass(frozen=True, slots=True)
class Recipe:
    """How to summarize: the method, the length (`ratio` wins over `sentences`) and the method's options."""

    method: str = "news"
    sentences: int = 3
    ratio: float | None = None
    min_cut: float = 0.1
    max_cut: float = 0.9
    spacy_model: str | None = None

    def __post_init__(self) -> None:
        if self.sentences < 1:
            raise UsageError(f"sentences must be 1 or more, not {self.sentences}")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise UsageError(f"ratio must be above 0 and at most 1, such as 0.2, not {self.ratio}")
        if not 0 <= self.min_cut < self.max_cut:
            raise UsageError("min_cut must be 0 or more, and below max_cut")

    def but(self, method: str | None, sentences: int | None, ratio: float | None) -> Self:
        """This recipe with another method or length, where one is given."""
        if sentences is not None and ratio is not None:
            raise UsageError("Give the length as sentences or as a ratio, not both.")
        changed = replace(self, method=method or self.method, ratio=self.ratio if ratio is None else ratio)
        return changed if sentences is None else replace(changed, sentences=sentences, ratio=None)


@dataclass(frozen=True, slots=True)
class Summary:
    """Whole sentences of a text in their order, with the method's score for each."""

    sentences: tuple[str, ...]
    scores: tuple[float, ...]
    topics: tuple[str, ...]
    language: str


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

    @property
    def date(self) -> datetime:
        """When it came out, as far as we can tell: feeds omit dates, and post-date."""
        return min(self.published or self.first_seen, self.first_seen)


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


@dataclass(frozen=True, slots=True)
class Story:
    """Articles about one event, the leading one first.

    `sources` holds, for each sentence of `summary`, the id of the article that it comes from.
    """

    place: Literal["top", "section", "headline"]
    section: str | None
    articles: tuple[Report, ...]
    summary: tuple[str, ...] = ()
    sources: tuple[int, ...] = ()
    topics: tuple[str, ...] = ()
    update: bool = False

    @property
    def title(self) -> str:
        return self.articles[0].title


@dataclass(frozen=True, slots=True)
class FailingFeed:
    outlet: str
    feed: str
    since: datetime
    cause: str


@dataclass(frozen=True, slots=True)
class Digest:
    """One dated copy of an edition. Without stories it is the notice that every feed is failing.

    `made` is in the reader's time zone, `stories` are in rank order, and `uid` is unique in the world.
    """

    edition: str
    number: int
    uid: str
    made: datetime
    stories: tuple[Story, ...]
    muted: int = 0
    failing: tuple[FailingFeed, ...] = ()


@dataclass(frozen=True, slots=True)
class BackIssue:
    """A digest as a list of digests names it."""

    edition: str
    number: int
    uid: str
    made: datetime
    subject: str

    @property
    def stem(self) -> str:
        """The name of its files, without the format."""
        return f"{self.edition}-{self.made:%Y-%m-%d}-{self.number:04}"


@dataclass(frozen=True, slots=True)
class Placement:
    """What a digest did with an article, and why. `story` is an index into its stories, or None if muted."""

    article: int
    story: int | None
    reason: str

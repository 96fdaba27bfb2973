"""The parameters that the pages and the API share, and the part of the archive that each asks for."""

from collections.abc import Sequence
from typing import Annotated, Generic, Literal, NamedTuple, TypeVar, cast

from fastapi import Depends, Path, Request
from pydantic import AfterValidator, BaseModel, Field

from digest.archive.archive import Archive, Order
from digest.archive.filters import Filters
from digest.archive.results import FeedStatus, Findings, Health, Trends
from digest.model.digest import BackIssue
from digest.text.clean import one_line

T = TypeVar("T")


async def _archive(request: Request) -> Archive:
    return cast(Archive, request.state.archive)


TheArchive = Annotated[Archive, Depends(_archive)]
Number = Annotated[int, Path(ge=1)]
Line = Annotated[str, Field(max_length=1000), AfterValidator(one_line)]
Short = Annotated[bool, Field(description="Only ids, links and a line or summary, as `digest mcp` answers.")]
Who = Annotated[Line, Field(description="An edition's reader. By default, that of the commands.")]
Limit = Annotated[int, Field(ge=1, le=100, description="The most to list.")]


class Shape(BaseModel, use_attribute_docstrings=True):
    """The API's description quotes what stands under each field."""


class ListPage(NamedTuple, Generic[T]):
    """One page of a list, and whether another follows."""

    items: Sequence[T]
    more: bool


class Paged(Shape):
    page: int = Field(default=1, ge=1, le=1_000_000)
    limit: Limit = 20

    @property
    def offset(self) -> int:
        return (self.page - 1) * self.limit

    def batch(self, from_offset: Sequence[T]) -> ListPage[T]:
        return ListPage(from_offset[: self.limit], len(from_offset) > self.limit)


class Filtered(Shape):
    feed: Line = ""
    """A feed's address or outlet, or part of one."""
    section: Line = ""
    topic: Line = ""
    language: Line = ""
    """Such as en or de."""
    since: Line = ""
    """Such as 2027-01-05, december, yesterday or 2w."""
    until: Line = ""
    """Like since. Both include the day that they name."""
    mailed: bool = False
    """Only what a digest showed in its mail."""
    muted: bool = False
    """Only what the rules left out of a digest."""
    saved: bool = False
    """Only what the reader has saved."""
    reader: Who = ""

    @property
    def filters(self) -> Filters:
        return cast(Filters, self.model_dump(include=set(Filtered.model_fields), exclude_defaults=True))


class Search(Filtered, Paged):
    q: Line = ""
    """Words, "a phrase", OR, -word, prefix*, title:, author:, site:, kind:."""
    order: Order = "relevance"

    def findings(self, archive: Archive, *, fold: bool) -> Findings:
        return archive.find(
            self.q, order=self.order, limit=self.limit, offset=self.offset, fold=fold, **self.filters
        )


class ApiSearch(Search):
    fold: bool = False
    """One hit for each story, with the ids of its `others`."""
    short: Short = False


class Period(Filtered):
    limit: Limit = 12

    def trends(self, archive: Archive) -> Trends:
        return archive.topics(limit=self.limit, **self.filters)


class Issues(Paged):
    limit: Limit = 50
    edition: Line = ""
    """By default, all editions."""

    def issues(self, archive: Archive) -> ListPage[BackIssue]:
        return self.batch(archive.digests(self.edition or None, limit=self.limit + 1, offset=self.offset))


class Feeds(Paged):
    limit: Limit = 50
    feed: Line = ""
    """Part of a feed's address, outlet or section."""
    health: Health | Literal[""] = ""

    def among(self, feeds: Sequence[FeedStatus]) -> ListPage[FeedStatus]:
        """Those in trouble come first."""
        found = [feed for feed in feeds if self.health in ("", feed.health) and feed.is_like(self.feed)]
        return self.batch(sorted(found, key=lambda feed: feed.cause is None)[self.offset :])

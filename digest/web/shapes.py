"""The API's JSON, as its OpenAPI description gives it."""

from typing import TYPE_CHECKING, Annotated, Any, get_type_hints

from fastapi import UploadFile
from pydantic import AfterValidator, Field, create_model

from digest.archive.export import FIELDS
from digest.archive.results import Status, Verdict
from digest.model.article import Article
from digest.model.digest import BackIssue
from digest.model.taste import Reaction, TraitKind
from digest.text.clean import one_line
from digest.web.queries import Line, Shape, Who

if TYPE_CHECKING:
    ArticleFields = Shape
else:
    _TYPES = get_type_hints(Article)
    ArticleFields = create_model("Article", __base__=Shape, **{name: (_TYPES[name], ...) for name in FIELDS})

ShortJson = dict[str, Any]


class HitJson(ArticleFields):
    excerpt: str | None
    """The matching words in context, if title and summary lack them."""
    partial: bool
    """It lacks some of the words. Such hits come last."""
    others: list[int]
    """With `fold`, the matching reports of its story."""


class HitsJson(Shape):
    hits: list[HitJson]
    more: bool
    total: int
    """The articles with every word."""
    suggestion: str | None
    """A query that finds something, if this one does not."""


class ArticleJson(ArticleFields):
    story: list[int]
    """The other reports of its story."""
    related: list[int]
    """Articles on its subject."""


class ExplanationJson(Shape):
    id: int
    title: str
    text: str
    """Where its text came from."""
    editions: tuple[Verdict, ...]


class BackIssues(Shape):
    digests: list[BackIssue]
    more: bool


class PagedStatus(Shape):
    status: Status
    feed_count: int
    """All feeds; the status lists one page of them."""
    more: bool


class Method(Shape):
    """What is not given comes from the config."""

    method: Line | None = None
    sentences: int | None = Field(default=None, ge=1)
    ratio: float | None = Field(default=None, gt=0, le=1, description="A share, in place of sentences.")


class TextJson(Method):
    text: str
    title: Annotated[str, AfterValidator(one_line)] = ""
    language: Line | None = None
    """By default it is detected."""


class Failure(Shape):
    error: str
    """What went wrong, and what to do."""


class Upload(Method):
    file: UploadFile


class ReactionsJson(Shape):
    id: int
    reader: str
    reactions: list[Reaction]


class FollowedJson(Shape):
    id: int
    title: str
    latest: int
    reports: int


class Forgetting(Shape, extra="forbid"):
    """A mistaken parameter is refused, since without it the request would forget everything."""

    name: Line | None = None
    """Without one, everything is forgotten."""
    kind: TraitKind | None = None
    reader: Who = ""


class ForgottenJson(Shape):
    taught_by: int

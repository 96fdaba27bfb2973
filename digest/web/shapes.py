"""The API's JSON, as its OpenAPI description gives it."""

from typing import TYPE_CHECKING, Annotated, Any, get_type_hints

from fastapi import UploadFile
from pydantic import AfterValidator, BaseModel, Field, create_model

from digest.archive.export import FIELDS
from digest.archive.results import Status, Verdict
from digest.model.article import Article
from digest.model.digest import BackIssue
from digest.text.clean import one_line

if TYPE_CHECKING:
    ArticleFields = BaseModel
else:
    _TYPES = get_type_hints(Article)
    ArticleFields = create_model("Article", **{name: (_TYPES[name], ...) for name in FIELDS})

ShortJson = dict[str, Any]


class HitJson(ArticleFields):
    excerpt: str | None = Field(description="The matching words in context, if title and summary lack them.")
    partial: bool = Field(description="It lacks some of the words. Such hits come last.")
    others: list[int] = Field(description="With `fold`, the matching reports of its story.")


class HitsJson(BaseModel):
    hits: list[HitJson]
    more: bool
    total: int = Field(description="The articles with every word.")
    suggestion: str | None = Field(description="A query that finds something, if this one does not.")


class ArticleJson(ArticleFields):
    story: list[int] = Field(description="The other reports of its story.")
    related: list[int] = Field(description="Articles on its subject.")


class ExplanationJson(BaseModel):
    id: int
    title: str
    text: str = Field(description="Where its text came from.")
    editions: tuple[Verdict, ...]


class BackIssues(BaseModel):
    digests: list[BackIssue]
    more: bool


class PagedStatus(BaseModel):
    status: Status
    feed_count: int = Field(description="All feeds; the status lists one page of them.")
    more: bool


class Method(BaseModel):
    """What is not given comes from the config."""

    method: str | None = Field(default=None, max_length=100, examples=["news"])
    sentences: int | None = Field(default=None, ge=1)
    ratio: float | None = Field(default=None, gt=0, le=1, description="A share, in place of sentences.")


class TextJson(Method):
    text: str
    title: Annotated[str, AfterValidator(one_line)] = ""
    language: str | None = Field(default=None, max_length=35, description="By default it is detected.")


class Failure(BaseModel):
    error: str = Field(description="What went wrong, and what to do.")


class Upload(Method):
    file: UploadFile

"""The part of the JSON API that belongs to a reader."""

from typing import Annotated

from fastapi import APIRouter, Query

from digest.archive.archive import Archive
from digest.manage.reader import Reader
from digest.model.taste import Reaction, Taste, TraitKind
from digest.web.queries import Line, Number, Shape, TheArchive

router = APIRouter()

Who = Annotated[Line, Query(description="An edition's reader. By default, the same as in the commands.")]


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


@router.get("/articles/{id}/reactions")
def reactions(archive: TheArchive, id: Number, reader: Who = "") -> ReactionsJson:
    """Whether the reader has liked, disliked or saved an article, or follows its story."""
    return _state(archive, archive.article(id).id, reader)


@router.post("/articles/{id}/{reaction}")
def react(archive: TheArchive, id: Number, reaction: Reaction, reader: Who = "") -> ReactionsJson:
    """Like, dislike or save an article, or follow its story."""
    Reader(archive, reader).react(reaction, [id])
    return _state(archive, id, reader)


@router.delete("/articles/{id}/{reaction}")
def undo(archive: TheArchive, id: Number, reaction: Reaction, reader: Who = "") -> ReactionsJson:
    """Take that back."""
    Reader(archive, reader).react(reaction, [id], undo=True)
    return _state(archive, id, reader)


@router.get("/following")
def following(archive: TheArchive, reader: Who = "") -> list[FollowedJson]:
    """The followed stories, with the ids of the article that was followed and of the latest report."""
    return [
        FollowedJson(id=each.first.id, title=each.first.title, latest=each.latest.id, reports=each.reports)
        for each in archive.followed(reader)
    ]


@router.get("/taste")
def taste(archive: TheArchive, reader: Who = "") -> Taste:
    """What has been learned from the reader's likes, dislikes and saves."""
    return archive.taste(reader)


@router.delete("/taste")
def forget(archive: TheArchive, query: Annotated[Forgetting, Query()]) -> ForgottenJson:
    """Unlearn one subject, category, outlet, author or word, or everything. What is saved stays."""
    return ForgottenJson(taught_by=Reader(archive, query.reader).forget(query.name, query.kind))


def _state(archive: Archive, id_: int, reader: str) -> ReactionsJson:
    done = sorted(archive.reactions([id_], reader)[id_])
    return ReactionsJson(id=id_, reader=archive.settings.reader(reader), reactions=done)

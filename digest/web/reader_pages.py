"""The buttons under a story, and the pages of what a reader has saved, followed and taught."""

from io import StringIO
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from pydantic import AwareDatetime, BaseModel, Field

from digest.archive import export
from digest.manage.reader import Reader
from digest.model.errors import Unreadable, UsageError
from digest.model.taste import Reaction
from digest.web import upload_jobs
from digest.web.queries import Line, Number, Paged
from digest.web.visit import TheVisit, Visit

router = APIRouter()

_SHELVES: dict[str, Reaction] = {
    "/saved": "save",
    "/liked": "like",
    "/disliked": "dislike",
    "/following": "follow",
}
_MEDIA_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv", "md": "text/markdown"}


class _Tap(BaseModel):
    """`back` is the page to return to, from the front page on. `at` gives a removed one its old place."""

    reader: Line = ""
    undo: bool = False
    back: str = ""
    at: AwareDatetime | None = None


class _Forgetting(BaseModel):
    reader: Line = ""
    name: Line = ""
    ids: str = Field(default="", pattern=r"^([0-9]{1,9} )*$")
    everything: bool = False


class _Shelf(Paged):
    """`removed` is the article whose button was tapped last, and `at` its place in the list."""

    removed: int = Field(default=0, ge=0, lt=2**31)
    at: Line = ""


@router.post("/articles/{id}/{reaction}")
def react(visit: TheVisit, id: Number, reaction: Reaction, tap: Annotated[_Tap, Form()]) -> Response:
    Reader(visit.archive, tap.reader).react(reaction, [id], undo=tap.undo, at=tap.at)
    return visit.redirect(f"{(tap.back or f'articles/{id}').removeprefix('./')}#taps-{id}")


@router.get("/saved")
@router.get("/liked")
@router.get("/disliked")
@router.get("/following")
def shelf(visit: TheVisit, query: Annotated[_Shelf, Query()]) -> Response:
    return _shelf(visit, query)


@router.post("/saved")
def save(visit: TheVisit, address: Annotated[Line, Form()]) -> Response:
    try:
        visit.worker.wait_for(upload_jobs.save, visit.settings.file, visit.reader, address)
    except (UsageError, Unreadable) as error:
        return _shelf(visit, _Shelf(), address=address, problem=str(error))
    return visit.redirect(f"saved{visit.with_query()}")


@router.get("/saved.{form}")
def saved_file(visit: TheVisit, form: export.Format) -> Response:
    export.write(visit.archive.export(saved=True, reader=visit.reader), form, out := StringIO(newline=""))
    return Response(
        out.getvalue().encode("utf-8-sig" if form == "csv" else "utf-8"),
        media_type=_MEDIA_TYPES[form],
        headers={"Content-Disposition": f'attachment; filename="saved.{form}"'},
    )


@router.get("/articles/{id}/timeline")
def timeline(visit: TheVisit, id: Number) -> Response:
    return visit.page(
        "timeline.html", id=id, reports=visit.archive.reports(id, visit.reader), taps=visit.buttons([id])
    )


@router.get("/taste")
def taste(visit: TheVisit, forgot: Line = "") -> Response:
    return visit.page("taste.html", taste=visit.archive.taste(visit.reader), forgot=forgot)


@router.post("/taste/forget")
def forget(visit: TheVisit, form: Annotated[_Forgetting, Form()]) -> Response:
    """The form names articles, so a second tap forgets nothing more, though the subjects have changed."""
    reader = Reader(visit.archive, form.reader)
    if form.everything:
        reader.forget()
    else:
        reader.unlearn(*map(int, form.ids.split()))
    return visit.redirect(f"taste{visit.with_query(reader=reader.name, forgot=form.name)}")


def _shelf(visit: Visit, query: _Shelf, **outcome: str) -> Response:
    archive, reaction = visit.archive, _SHELVES[visit.request.scope["path"]]
    tapped = archive.reactions([query.removed], visit.reader)[query.removed]
    removed = query.removed and reaction not in tapped and archive.article(query.removed)
    values = {"query": query, "reaction": reaction, "removed": removed, **outcome}
    if reaction == "follow":
        stories = archive.followed(visit.reader)
        return visit.page(
            "following.html", stories=stories, taps=visit.buttons(each.first.id for each in stories), **values
        )
    found = query.batch(archive.marked(reaction, visit.reader, limit=query.limit + 1, offset=query.offset))
    return visit.page(
        "shelf.html", found=found, taps=visit.buttons(each.id for each in found.items), **values
    )

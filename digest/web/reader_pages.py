"""The buttons under a story, and the pages of what a reader has saved, followed and taught."""

from collections.abc import Callable, Iterable
from io import StringIO
from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from pydantic import BaseModel, Field

from digest.archive import export
from digest.archive.archive import Archive
from digest.manage.reader import Reader
from digest.model.taste import Reaction
from digest.web.queries import Line, Number, Paged, TheArchive
from digest.web.rendering import fragment, page, root

router = APIRouter(include_in_schema=False)

_MEDIA_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv", "md": "text/markdown"}


class _Tap(BaseModel):
    """`back` is the page to return to, from the front page on."""

    reader: Line = ""
    undo: bool = False
    back: str | None = None


class _Forgetting(BaseModel):
    reader: Line = ""
    name: Line = ""
    ids: str = Field(default="", pattern=r"^([0-9]{1,9} )*$")
    everything: bool = False


class _Shelf(Paged):
    reader: Line = ""


def buttons(
    request: Request, archive: Archive, reader: str | None, ids: Iterable[int]
) -> Callable[[int], Markup]:
    """What makes the form for each of these articles on the page that is asked for."""
    reader = archive.settings.reader(reader)
    states = archive.reactions(list(ids), reader)
    back = f"{request.scope['raw_path'].decode('latin-1')[1:]}?{request.url.query}".removesuffix("?")
    return lambda id_: fragment(request, "buttons.html", id=id_, reader=reader, done=states[id_], back=back)


@router.post("/articles/{id}/{reaction}")
def react(
    request: Request, archive: TheArchive, id: Number, reaction: Reaction, tap: Annotated[_Tap, Form()]
) -> Response:
    Reader(archive, tap.reader).react(reaction, [id], undo=tap.undo)
    # Behind `root`, nothing that the form says can lead to another site.
    back = f"articles/{id}" if tap.back is None else tap.back.removeprefix("./")
    return RedirectResponse(f"{root(request)}{back}#taps-{id}", 303)


@router.get("/saved")
def saved(request: Request, archive: TheArchive, query: Annotated[_Shelf, Query()]) -> Response:
    return _shelf(request, archive, "save", query)


@router.get("/liked")
def liked(request: Request, archive: TheArchive, query: Annotated[_Shelf, Query()]) -> Response:
    return _shelf(request, archive, "like", query)


@router.get("/disliked")
def disliked(request: Request, archive: TheArchive, query: Annotated[_Shelf, Query()]) -> Response:
    return _shelf(request, archive, "dislike", query)


@router.get("/saved.{form}")
def saved_file(archive: TheArchive, form: Literal["jsonl", "csv", "md"], reader: Line = "") -> Response:
    export.write(archive.export(saved=True, reader=reader), form, out := StringIO(newline=""))
    return Response(
        out.getvalue().encode("utf-8-sig" if form == "csv" else "utf-8"),
        media_type=_MEDIA_TYPES[form],
        headers={"Content-Disposition": f'attachment; filename="saved.{form}"'},
    )


@router.get("/following")
def following(request: Request, archive: TheArchive, reader: Line = "") -> Response:
    stories = archive.followed(reader)
    taps = buttons(request, archive, reader, (story.first.id for story in stories))
    return page(request, "following.html", stories=stories, taps=taps)


@router.get("/articles/{id}/timeline")
def timeline(request: Request, archive: TheArchive, id: Number, reader: Line = "") -> Response:
    reports = archive.reports(id, reader)
    return page(
        request, "timeline.html", id=id, reports=reports, taps=buttons(request, archive, reader, [id])
    )


@router.get("/taste")
def taste(request: Request, archive: TheArchive, reader: Line = "", forgot: Line = "") -> Response:
    return page(request, "taste.html", taste=archive.taste(reader), forgot=forgot)


@router.post("/taste/forget")
def forget(request: Request, archive: TheArchive, form: Annotated[_Forgetting, Form()]) -> Response:
    """The form names articles, so a second tap forgets nothing more, though the subjects have changed."""
    reader = Reader(archive, form.reader)
    if form.everything:
        reader.forget()
    else:
        reader.unlearn(*map(int, form.ids.split()))
    return RedirectResponse(
        f"{root(request)}taste?{urlencode({'reader': reader.name, 'forgot': form.name})}", 303
    )


def _shelf(request: Request, archive: Archive, reaction: Reaction, query: _Shelf) -> Response:
    found = query.batch(archive.marked(reaction, query.reader, limit=query.limit + 1, offset=query.offset))
    taps = buttons(request, archive, query.reader, (article.id for article in found.items))
    return page(request, "shelf.html", reaction=reaction, query=query, found=found, taps=taps)

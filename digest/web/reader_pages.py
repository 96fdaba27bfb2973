"""The buttons under a story, and the pages of what a reader has saved, followed and taught."""

from collections.abc import Callable, Iterable
from io import StringIO
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from markupsafe import Markup
from pydantic import AwareDatetime, BaseModel, Field

from digest.archive import export
from digest.archive.archive import Archive
from digest.manage.reader import Reader
from digest.model.errors import Unreadable, UsageError
from digest.model.taste import Reaction
from digest.web import upload_jobs
from digest.web.queries import Line, Number, Paged, TheArchive
from digest.web.rendering import fragment, page, root

router = APIRouter()

_SHELVES: dict[str, Reaction] = {"/saved": "save", "/liked": "like", "/disliked": "dislike"}
_MEDIA_TYPES = {"jsonl": "application/jsonl", "csv": "text/csv", "md": "text/markdown"}


class _Tap(BaseModel):
    """`back` is the page to return to, from the front page on. `at` gives a removed one its old place."""

    reader: Line = ""
    undo: bool = False
    back: str | None = None
    at: AwareDatetime | None = None


class _Forgetting(BaseModel):
    reader: Line = ""
    name: Line = ""
    ids: str = Field(default="", pattern=r"^([0-9]{1,9} )*$")
    everything: bool = False


class _Shelf(Paged):
    """`removed` is the article whose button was tapped last, and `at` its place in the list."""

    reader: Line = ""
    removed: int = 0
    at: Line = ""


def buttons(request: Request, reader: str | None, ids: Iterable[int]) -> Callable[..., Markup]:
    """What makes each article's form. Its keywords go into the address to which the form returns."""
    reader = request.state.archive.settings.reader(reader)
    states = request.state.archive.reactions(list(ids), reader)
    return lambda id_, **more: fragment(
        request, "buttons.html", id=id_, reader=reader, done=states[id_], more=more
    )


@router.post("/articles/{id}/{reaction}")
def react(
    request: Request, archive: TheArchive, id: Number, reaction: Reaction, tap: Annotated[_Tap, Form()]
) -> Response:
    Reader(archive, tap.reader).react(reaction, [id], undo=tap.undo, at=tap.at)
    # Behind `root`, nothing that the form says can lead to another site.
    back = f"articles/{id}" if tap.back is None else tap.back.removeprefix("./")
    return RedirectResponse(f"{root(request)}{back}#taps-{id}", 303)


@router.get("/saved")
@router.get("/liked")
@router.get("/disliked")
def shelf(request: Request, archive: TheArchive, query: Annotated[_Shelf, Query()]) -> Response:
    return _shelf(request, archive, query)


@router.post("/saved")
async def save(
    request: Request, archive: TheArchive, address: Annotated[Line, Form()], query: Annotated[_Shelf, Query()]
) -> Response:
    try:
        await request.state.worker.run(upload_jobs.save, archive.settings.file, query.reader, address)
    except (UsageError, Unreadable) as error:
        return await run_in_threadpool(
            _shelf, request, archive, query, status=400, address=address, problem=str(error)
        )
    return RedirectResponse(f"saved?{request.url.query}", 303)


@router.get("/saved.{form}")
def saved_file(archive: TheArchive, form: Literal["jsonl", "csv", "md"], reader: Line = "") -> Response:
    export.write(archive.export(saved=True, reader=reader), form, out := StringIO(newline=""))
    return Response(
        out.getvalue().encode("utf-8-sig" if form == "csv" else "utf-8"),
        media_type=_MEDIA_TYPES[form],
        headers={"Content-Disposition": f'attachment; filename="saved.{form}"'},
    )


@router.get("/following")
def following(request: Request, archive: TheArchive, query: Annotated[_Shelf, Query()]) -> Response:
    stories = archive.followed(query.reader)
    taps = buttons(request, query.reader, (story.first.id for story in stories))
    return page(request, "following.html", stories=stories, taps=taps, **_removal(archive, query, "follow"))


@router.get("/articles/{id}/timeline")
def timeline(request: Request, archive: TheArchive, id: Number, reader: Line = "") -> Response:
    return page(
        request,
        "timeline.html",
        id=id,
        reports=archive.reports(id, reader),
        taps=buttons(request, reader, [id]),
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


def _shelf(request: Request, archive: Archive, query: _Shelf, **outcome: Any) -> Response:
    reaction = _SHELVES[request.scope["path"]]
    found = query.batch(archive.marked(reaction, query.reader, limit=query.limit + 1, offset=query.offset))
    taps = buttons(request, query.reader, (article.id for article in found.items))
    return page(
        request, "shelf.html", found=found, taps=taps, **_removal(archive, query, reaction), **outcome
    )


def _removal(archive: Archive, query: _Shelf, reaction: Reaction) -> dict[str, Any]:
    article = query.removed and archive.article(query.removed)
    is_gone = article and reaction not in archive.reactions([article.id], query.reader)[article.id]
    return {"query": query, "reaction": reaction, "removed": is_gone and article}

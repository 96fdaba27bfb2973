"""The summarizer's page."""

from collections.abc import AsyncGenerator
from contextlib import suppress
from io import BytesIO
from typing import Annotated, Literal

from fastapi import APIRouter, File, Response, UploadFile
from pydantic import BaseModel, ValidationError
from starlette.formparsers import MultiPartException, MultiPartParser

from digest import summarizers
from digest.documents.detection import is_recording
from digest.model.document import Recipe
from digest.model.errors import MissingExtra, Unreadable, UsageError
from digest.pipeline.listen import can_listen
from digest.web import recordings, uploads
from digest.web.queries import Line
from digest.web.visit import TheVisit, Visit

_START_BYTES = 1_000_000


router = APIRouter()


class _Form(BaseModel):
    text: str = ""
    file: UploadFile | None = None
    ticket: str = ""
    """For the file that was summarized last."""
    method: Line = ""
    length: int | None = None
    unit: Literal["sentences", "percent"] = "sentences"


@router.get("/summarize")
def summarizer(visit: TheVisit) -> Response:
    return _summarizer_page(visit, _preset(visit.settings.summary))


@router.post("/summarize")
async def summarize(visit: TheVisit, form: Annotated[_Form, File()]) -> Response:
    """A new file goes before a text, and that before the last file."""
    try:
        recipe, upload = uploads.recipe(visit.settings, form.method, *_length(form)), form.file
        if upload and upload.filename:
            if is_recording(await upload.read(16), upload.filename):
                return recordings.begin(visit, upload, recipe)
            results = await uploads.summaries(visit.worker, upload, recipe)
            form.text, form.ticket = "", visit.state.kept.keep(upload)
        else:
            form.ticket = "" if form.text.strip() else form.ticket
            upload = visit.state.kept.get(form.ticket) if form.ticket else _as_file(form.text)
            results = await uploads.summaries(visit.worker, upload, recipe)
    except (UsageError, Unreadable) as error:
        return _summarizer_page(visit, form, problem=str(error))
    return _summarizer_page(visit, form, results=results)


async def refuse(visit: Visit, problem: str) -> Response:
    """Give the form back as it was filled in, reading only its start. The file stands last in it."""

    async def start() -> AsyncGenerator[bytes, None]:
        size = 0
        async for chunk in visit.request.stream():
            yield chunk
            if (size := size + len(chunk)) > _START_BYTES:
                return

    form = _preset(visit.settings.summary)
    with suppress(MultiPartException, ValidationError, KeyError):
        sent = await MultiPartParser(
            visit.request.headers, start(), max_files=1, max_part_size=2 * _START_BYTES
        ).parse()
        await sent.close()
        form = _Form.model_validate({name: value for name, value in sent.items() if value and name != "file"})
    return _summarizer_page(visit, form, status=413, problem=problem)


def _as_file(text: str) -> UploadFile:
    """People also paste chats, mails and Markdown."""
    if not (words := text.split(maxsplit=1)):
        raise UsageError("Paste a text or choose a file.")
    if words[0].startswith(("http://", "https://")) and not words[1:]:
        raise UsageError("This page fetches no addresses. Paste the text, or run `digest summarize ADDRESS`.")
    return UploadFile(BytesIO(text.encode("utf-8-sig", "replace")), filename="The text")


def _installed(method: str) -> bool:
    try:
        summarizers.check(Recipe(method))
    except MissingExtra:
        return False
    return True


def _length(form: _Form) -> tuple[int | None, float | None]:
    """As sentences, or as a ratio."""
    if form.unit == "sentences" or form.length is None:
        return form.length, None
    if not 0 < form.length <= 100:
        raise UsageError("Give a length from 1 to 100 per cent.")
    return None, form.length / 100


def _preset(recipe: Recipe) -> _Form:
    if recipe.ratio:
        return _Form(method=recipe.method, length=max(1, round(recipe.ratio * 100)), unit="percent")
    return _Form(method=recipe.method, length=recipe.sentences)


def _summarizer_page(visit: Visit, form: _Form, **outcome: object) -> Response:
    return visit.page(
        "summarize.html",
        form=form,
        methods=list(filter(_installed, summarizers.method_names())),
        kept=visit.state.kept.get(form.ticket),
        can_listen=can_listen(),
        minutes=uploads.KEPT_MINUTES,
        megabytes=uploads.MEGABYTES,
        **outcome,
    )

"""The summarizer's page for sound and video, which renews itself while they are transcribed."""

import logging
import time
from dataclasses import dataclass
from secrets import token_urlsafe
from threading import Thread
from typing import IO, Annotated

from fastapi import APIRouter, File, Response, UploadFile

from digest.model.document import Document, Recipe
from digest.model.errors import DigestError, NotFound, UsageError, cause_of
from digest.model.limits import RECORDING_HOURS, RECORDING_MEGABYTES
from digest.pipeline.listen import listen, model_folder, require_speech
from digest.settings import Settings
from digest.text.clean import one_line
from digest.web import upload_jobs
from digest.web.uploads import outlasting
from digest.web.visit import TheVisit, Visit

PATH = "/recordings"
MOST_BYTES = RECORDING_MEGABYTES * 1_000_000 + 100_000
KEPT_SECONDS = 3600


router = APIRouter()


@dataclass(slots=True)
class Hearing:
    """One upload on its way to a transcript. `seconds` are those heard, and those of the whole."""

    name: str
    recipe: Recipe
    seconds: tuple[int, int] | None = None
    transcript: Document | None = None
    problem: str | None = None

    def run(self, recording: IO[bytes], settings: Settings) -> None:
        def report(done: int, total: int) -> None:
            self.seconds = done, total

        try:
            with recording:
                model = model_folder(settings.speech_model)
                report(0, 0)
                self.transcript = listen(recording, model, report)
        except Exception as error:
            if not isinstance(error, DigestError):
                logging.getLogger(__name__).exception("Transcribing failed in an unforeseen way.")
            self.problem = f"{self.name}: {cause_of(error)}"


@router.get(PATH)
def recordings(visit: TheVisit) -> Response:
    require_speech()
    return _page(visit)


@router.post(PATH, max_body_size=MOST_BYTES)
async def upload(visit: TheVisit, file: Annotated[UploadFile, File()]) -> Response:
    try:
        return begin(visit, file, visit.settings.summary)
    except UsageError as error:
        return _page(visit, problem=str(error))


@router.get(PATH + "/{ticket}")
async def hearing(visit: TheVisit, ticket: str) -> Response:
    if not (found := visit.state.hearings.get(ticket)):
        raise NotFound("This recording is no longer kept. Choose it again.")
    if found.problem:
        return _page(visit, problem=found.problem)
    if not found.transcript:
        waiting = _page(visit, hearing=found)
        waiting.headers["Refresh"] = "2"
        return waiting
    summary = await visit.worker.run(upload_jobs.of_document, found.transcript, found.recipe)
    return _page(visit, hearing=found, summary=summary)


def begin(visit: Visit, file: UploadFile, recipe: Recipe) -> Response:
    """Start on a recording, and send the browser to its progress."""
    require_speech()
    hearings: dict[str, Hearing] = visit.state.hearings
    if not all(each.transcript or each.problem for each in list(hearings.values())):
        raise UsageError("Another recording is being transcribed. Try again when it is done.")
    hearings[ticket := token_urlsafe()] = started = Hearing(one_line(file.filename or "The file"), recipe)
    recording, settings = outlasting(file).file, visit.settings

    def work() -> None:
        started.run(recording, settings)
        time.sleep(KEPT_SECONDS)
        del hearings[ticket]

    Thread(target=work, daemon=True).start()
    return visit.redirect(f"recordings/{ticket}")


def _page(visit: Visit, **outcome: object) -> Response:
    return visit.page("recording.html", megabytes=RECORDING_MEGABYTES, hours=RECORDING_HOURS, **outcome)

"""Handing what a visitor sends to the worker, and keeping it for a while: a browser forgets its file."""

import asyncio
import os
from secrets import token_urlsafe

from fastapi import UploadFile

from digest import summarizers
from digest.documents import MAX_BYTES
from digest.model.document import Recipe
from digest.model.errors import UsageError
from digest.settings import Settings
from digest.text.clean import one_line
from digest.web.upload_jobs import Summarized, of_file
from digest.web.worker import Worker

MOST_REQUEST_BYTES = MAX_BYTES + 100_000
MEGABYTES = MAX_BYTES // 1_000_000
KEPT_MINUTES, _MOST_KEPT = 15, 4


class KeptFiles(dict[str, UploadFile]):
    """By ticket. They have no name on disk, so not even a kill leaves one behind."""

    def keep(self, upload: UploadFile) -> str:
        self[ticket := token_urlsafe()] = outlasting(upload)
        self.drop(*list(self)[:-_MOST_KEPT])
        asyncio.get_running_loop().call_later(60 * KEPT_MINUTES, self.drop, ticket)
        return ticket

    def drop(self, *tickets: str) -> None:
        for ticket in self.keys() & tickets:
            self.pop(ticket).file.close()


def outlasting(upload: UploadFile) -> UploadFile:
    """The same file, which stays open when its request ends."""
    descriptor = os.dup(upload.file.fileno())
    upload.file.flush()
    return UploadFile(os.fdopen(descriptor, "rb"), filename=upload.filename)


def recipe(settings: Settings, method: str | None, sentences: int | None, ratio: float | None) -> Recipe:
    """What is not given comes from the config."""
    chosen = settings.summary.with_overrides(method, sentences, ratio)
    summarizers.check(chosen)
    return chosen


async def summaries(worker: Worker, upload: UploadFile | None, recipe: Recipe) -> list[Summarized]:
    # Until its turn an upload waits on disk, so only one at a time is in memory.
    async with worker.loading:
        if not upload or upload.file.closed:
            raise UsageError("The file is no longer kept. Choose it again.")
        upload.file.seek(0)
        return await worker.run(of_file, upload.file.read(), one_line(upload.filename or "The file"), recipe)

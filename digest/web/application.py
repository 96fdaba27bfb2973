"""Putting the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from digest.archive.archive import Archive
from digest.model.errors import DigestError
from digest.version import VERSION
from digest.web import api, editing, failures, form, mail_links, monitoring, pages, reader_pages, recordings
from digest.web.uploads import MOST_REQUEST_BYTES, KeptFiles
from digest.web.worker import Worker


def create_app(archive: Archive) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        worker, kept = Worker(), KeptFiles()
        yield {
            "archive": archive,
            "worker": worker,
            "kept": kept,
            "hearings": {},
            "removals": editing.Removals(),
        }
        kept.drop(*kept)
        worker.stop()

    app = FastAPI(
        title="Digest",
        summary="The archive's articles, digests, topics and status, and the summarizer.",
        version=VERSION,
        lifespan=lifespan,
        openapi_url=None,  # ours follows the config, and the usual pages for it load scripts from elsewhere
        redirect_slashes=False,
        max_body_size=MOST_REQUEST_BYTES,
        form_limits={"max_part_size": MOST_REQUEST_BYTES, "max_files": 1, "max_fields": 10},
        exception_handlers=dict.fromkeys(
            (DigestError, RequestValidationError, HTTPException, Exception), failures.handle
        ),
    )
    app.include_router(api.router)
    for module in (pages, reader_pages, mail_links, form, editing, recordings, monitoring):
        app.include_router(module.router, include_in_schema=False)
    return app

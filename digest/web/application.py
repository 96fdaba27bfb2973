"""Putting the routes together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from digest.archive.archive import Archive
from digest.model.errors import DigestError
from digest.version import VERSION
from digest.web import (
    api,
    editing,
    failures,
    form,
    mail_links,
    monitoring,
    pages,
    reader_pages,
    recordings,
    uploads,
)
from digest.web.kept_files import KeptFiles
from digest.web.worker import Worker


def create_app(archive: Archive) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        worker = Worker()
        with closing(KeptFiles()) as kept:
            yield {
                "archive": archive,
                "worker": worker,
                "kept": kept,
                "hearings": {},
                "removals": editing.Removals(),
            }
        worker.stop()

    app = FastAPI(
        title="Digest",
        summary="The archive's articles, digests, topics and status, and the summarizer.",
        version=VERSION,
        lifespan=lifespan,
        # These two pages load their scripts from elsewhere.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=uploads.MOST_REQUEST_BYTES,
        form_limits={"max_part_size": uploads.MOST_REQUEST_BYTES, "max_files": 1, "max_fields": 10},
        exception_handlers=dict.fromkeys(
            (DigestError, RequestValidationError, HTTPException, Exception), failures.handle
        ),
    )
    for router in (
        pages.router,
        reader_pages.router,
        mail_links.router,
        form.router,
        editing.router,
        recordings.router,
        api.router,
        monitoring.router,
    ):
        app.include_router(router)
    return app

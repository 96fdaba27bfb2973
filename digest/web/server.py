"""Putting the routes together, and listening for requests, alone or beside the daemon."""

import logging
import signal
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from threading import Event, Lock, Thread

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from digest.archive.archive import Archive
from digest.model.errors import DigestError
from digest.settings.loading import Watched
from digest.version import VERSION
from digest.web import (
    api,
    archive_pages,
    editing,
    failures,
    mail_links,
    monitoring,
    reader_pages,
    recordings,
    summarizer_page,
)
from digest.web.access import Access
from digest.web.middleware import guarded
from digest.web.uploads import MOST_REQUEST_BYTES, KeptFiles
from digest.web.worker import Worker

log = logging.getLogger(__name__)

GRACE_SECONDS = 3


def serve(config: Watched, host: str | None, port: int | None) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    stopping = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    with in_background(config, host, port):
        stopping.wait()


@contextmanager
def in_background(config: Watched, host: str | None, port: int | None) -> Iterator[str]:
    """Serve from a thread, and yield the address."""
    settings = config.current()
    host = (host or settings.web.host).strip("[]")
    access, refreshing = Access(host, settings.web), Lock()
    with _listen(host, settings.web.port if port is None else port) as listener, Archive(settings) as archive:

        def refresh() -> Access:
            with refreshing:  # or a request could pass under the old password while another reads the new
                archive.follow(config)
                access.follow(archive.settings.web)
            return access

        options = uvicorn.Config(
            guarded(create_app(archive), refresh),
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        server = uvicorn.Server(options)
        address = f"http://{_with_port(host, listener.getsockname()[1])}"
        thread = Thread(target=server.run, args=([listener],), name="web", daemon=True)
        thread.start()
        log.info("Serving the web pages at %s", address)
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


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
    for module in (archive_pages, reader_pages, mail_links, summarizer_page, editing, recordings, monitoring):
        app.include_router(module.router, include_in_schema=False)
    return app


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise DigestError(
            f"Cannot listen on {_with_port(host, port)}: {cause}. Choose another --port or --host."
        ) from None
    # asyncio sets this only on sockets of its own making. Without it, each answer's body waits for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

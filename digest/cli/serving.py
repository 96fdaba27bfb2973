"""`daemon`, `worker`, `serve` and `mcp`: the commands that keep running."""

from contextlib import ExitStack
from typing import Annotated

import typer

from digest.cli.session import session
from digest.model.errors import UsageError

Host = Annotated[str | None, typer.Option(help="The address to listen on. Default: 127.0.0.1")]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="The port to listen on. Default: 8080")]


def daemon(
    web: Annotated[bool, typer.Option("--web", help="Serve the web pages too.")] = False,
    host: Host = None,
    port: Port = None,
) -> None:
    """Poll and publish on schedule, until stopped."""
    from digest.daemon import service

    config = session.watched()
    with ExitStack() as stack:
        if web:
            from digest.web.server import in_background

            stack.enter_context(in_background(config, host, port))
        service.run(config, session.log_options)


def worker() -> None:
    """Poll and read for a daemon on another machine."""
    config = session.watched()
    if config.current().engine != "procrastinate":
        raise UsageError(f'{config.path}: workers need engine = "procrastinate" and a PostgreSQL database.')
    from digest.daemon.workers import work

    work(config)


def serve(host: Host = None, port: Port = None) -> None:
    """Serve the web pages and the JSON API."""
    from digest.web.server import serve

    serve(session.watched(), host, port)


def mcp() -> None:
    """Let an assistant read the archive, over the Model Context Protocol."""
    from digest.mcp.tools import serve

    serve(session.watched())

"""The commands that do the work once, such as `run`, and those that keep running, such as `daemon`."""

import json
from contextlib import ExitStack
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING, Annotated

import typer

from digest.cli import output
from digest.cli.options import Json
from digest.cli.session import session
from digest.model.errors import EditionFailed, UsageError
from digest.runtime.processes import warm_up

if TYPE_CHECKING:
    from digest.runtime.context import Context

EditionName = Annotated[str | None, typer.Argument(metavar="[EDITION]")]

Host = Annotated[str | None, typer.Option(help="The address to listen on. Default: 127.0.0.1")]
Port = Annotated[int | None, typer.Option(min=0, max=65535, help="The port to listen on. Default: 8080")]


def run() -> None:
    """Poll, then publish: for cron, and for trying things."""
    warm_up()
    with session.pipeline() as pipeline:
        polled = poll_step(pipeline)
        published = publish_step(pipeline, None)
        _transcribe_step(pipeline)
        _finish(published and polled)


def poll() -> None:
    """Poll every feed now, and read the new articles."""
    warm_up()
    with session.pipeline() as pipeline:
        _finish(poll_step(pipeline))


def publish(edition: EditionName = None) -> None:
    """Make and send a digest of what is new."""
    with session.pipeline() as pipeline:
        _finish(publish_step(pipeline, edition))


def transcribe() -> None:
    """Transcribe the new episodes of the feeds that ask for it."""
    with session.pipeline() as pipeline:
        if not _transcribe_step(pipeline):
            session.say("No episode waits. Set `transcribe = true` on a podcast's feed, and poll it.")


def preview(
    edition: EditionName = None,
    browser: Annotated[bool, typer.Option("--browser", help="Open it in a browser.")] = False,
    as_json: Json = False,
) -> None:
    """Show the next digest, and change nothing."""
    from digest.render import formats, terminal
    from digest.render.render_options import RenderOptions

    with session.archive() as archive:
        digest, options = archive.preview(edition), RenderOptions.of(archive.settings, edition)
        if options.templates and archive.settings.editions:
            chosen = archive.settings.edition(edition or archive.settings.editions[0].name)
            if digest or archive.digests(chosen.name, limit=1):
                formats.try_templates(digest or archive.digest(chosen.name), chosen, options)
    if not digest or not digest.stories:
        why = (
            f"All that is new is muted ({digest.muted:,})."
            if digest
            else "Nothing is new. `digest poll` looks for more."
        )
        typer.echo(why, err=True)
    elif as_json:
        output.json_lines([json.loads(formats.json(digest, options.say))])
    elif browser:
        with NamedTemporaryFile(
            "w", encoding="utf-8", prefix="digest-", suffix=".html", delete=False
        ) as page:
            page.write(formats.html(digest, options))
        print(page.name)
        typer.launch(Path(page.name).as_uri())
    else:
        output.show(terminal.Printed(digest))


def poll_step(pipeline: "Context") -> bool:
    """Return whether any feed worked."""
    from digest.model.poll_totals import PollTotals
    from digest.pipeline import steps
    from digest.render import run_report

    totals = PollTotals()
    with output.progress(
        ("Polling", lambda: (totals.polled, totals.feeds)),
        ("Reading", lambda: (totals.read, totals.to_read)),
    ):
        steps.poll_and_read(pipeline, totals)
    steps.prune(pipeline)
    session.say(run_report.of_poll(totals))
    if not pipeline.feeds:
        session.say("The config has no feeds yet. Add one with `digest feeds add ADDRESS`.")
    return not totals.all_failed


def publish_step(pipeline: "Context", name: str | None) -> bool:
    """Return whether every digest was made, and every delivery arrived."""
    from digest.pipeline import steps
    from digest.render import run_report

    made_all, patience = True, pipeline.patience
    gauges = [("Writing", lambda: (len(patience.asked), patience.wanted))] * pipeline.settings.has_model
    for edition in [pipeline.settings.edition(name)] if name else pipeline.settings.editions:
        try:
            with output.progress(*gauges):
                digest = steps.compose(pipeline, edition)
            session.say(run_report.of_digest(edition.name, digest))
        except EditionFailed:
            made_all = False
    tried = steps.deliver(pipeline)
    for line in run_report.of_deliveries(tried):
        session.say(line)
    return made_all and all(delivery.state in ("sent", "cancelled") for delivery in tried)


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


def _transcribe_step(pipeline: "Context") -> int:
    from digest.pipeline.transcribe import transcribe_next

    return sum(iter(lambda: transcribe_next(pipeline, output.listening), False))


def _finish(well: bool) -> None:
    raise typer.Exit(0 if well else 1)

"""The daemon's work. Each task runs in a process of its own, so the daemon stays small for years."""

import logging
from collections.abc import Callable, Mapping
from concurrent.futures import wait
from contextlib import nullcontext
from datetime import datetime
from pathlib import Path
from threading import Event

from digest import logs
from digest.model.clock import system_clock
from digest.model.errors import DigestError, EditionFailed, cause_of
from digest.model.poll_totals import PollTotals
from digest.pipeline import steps
from digest.render import run_report
from digest.runtime.context import Context, prepare
from digest.runtime.pool import WorkerPool
from digest.settings.loading import Watched, parse
from digest.store.database import Database

log = logging.getLogger(__name__)

Task = Callable[[Context], None]
MODEL_SECONDS = 45
"""What a language model gets once digests are due, for the stories that it has not written ahead."""
SLOWEST_ANSWER = 300
GRACE_SECONDS = 2
"""How long a task goes on after a stop, before its pool begins to end it."""


def migrate(_: Context) -> None:
    """Opening the archive has done it. The daemon would keep the 20 MB that the migrations load."""


def poll(context: Context) -> None:
    steps.poll_and_read(context, totals := PollTotals(), only_due=True)
    log.info("%s", run_report.of_poll(totals))


def compose(times: Mapping[str, datetime | None], context: Context) -> None:
    """Make the digests of these editions' set times. An alert has none."""
    context.patience.in_all = MODEL_SECONDS
    failed = []
    for name, time in times.items():
        try:
            digest = steps.compose(context, context.settings.edition(name), serving=time)
            log.info("%s", run_report.of_digest(name, digest))
        except EditionFailed:
            failed.append(name)
    if failed:
        raise DigestError(f"No digest could be made for: {', '.join(failed)}.")
    steps.prune(context)


def write_ahead(times: Mapping[str, datetime], context: Context) -> None:
    """For these editions' next times, the soonest first. It stops then, to leave the model to the digest."""
    from digest.pipeline.compose import worded_draft

    patience = context.patience
    patience.for_an_answer = SLOWEST_ANSWER
    patience.in_all = (min(times.values()) - context.clock()).total_seconds()
    for name in sorted(times, key=times.__getitem__):
        worded_draft(context, context.settings.edition(name))
    if patience.given_up and patience.in_all > 0:
        raise DigestError("The language model could not work ahead.")


def deliver(context: Context) -> None:
    for line in run_report.of_deliveries(steps.deliver(context, only_due=True)):
        log.info("%s", line)


def transcribe(context: Context) -> None:
    from digest.pipeline.transcribe import transcribe_next

    transcribe_next(context, lambda: nullcontext(lambda *_: None))


def in_child(config: Watched, log_options: logs.LogOptions, stopping: Event, task: Task) -> None:
    """Run a task with the last good config. On a stop it gets a moment to finish; a kill loses nothing."""
    if stopping.is_set():
        return
    with WorkerPool() as child:
        done = child.submit(None, _main, task, config.text, config.path, log_options)
        while not (done.done() or stopping.is_set()):
            wait([done], 0.2)
        wait([done], GRACE_SECONDS)
    if not stopping.is_set() and (failure := "A step's process died." if done.exception() else done.result()):
        raise DigestError(failure)


def _main(task: Task, text: str, path: Path, log_options: logs.LogOptions) -> str | None:
    """Return what went wrong, if anything. The errors of libraries may not survive the way back."""
    logs.configure(log_options)
    try:
        settings = parse(text, path)
        with Database(settings.database) as database:
            task(prepare(settings, database, system_clock))
    except (DigestError, OSError) as error:
        return str(error)
    except Exception as error:
        log.exception("A step failed in an unforeseen way.")
        return f"{cause_of(error)}."
    return None

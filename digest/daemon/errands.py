"""The daemon's work. Each errand runs in a process of its own, so the daemon stays small for years."""

import logging
import multiprocessing
import signal
import sys
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from threading import Event

from digest import logs
from digest.errors import DigestError
from digest.pipeline import report, steps
from digest.pipeline.account import Account
from digest.pipeline.context import Context, prepare
from digest.pipeline.processes import end_with_parent
from digest.settings.loading import Watched, parse
from digest.states import system_clock
from digest.store.database import Database

log = logging.getLogger(__name__)

Errand = Callable[[Context], None]
GRACE_SECONDS = 5


def poll(context: Context) -> None:
    steps.poll(context, account := Account(), only_due=True)
    log.info("%s", report.of_poll(account))


def publish(times: Mapping[str, datetime], context: Context) -> None:
    """Make the digests of these editions' set times, and try the deliveries that are due."""
    for name, time in times.items():
        digest = steps.compose(context, context.settings.edition(name), serving=time)
        log.info("%s", report.of_digest(name, digest))
    for line in report.of_deliveries(steps.deliver(context, only_due=True)):
        log.info("%s", line)
    steps.prune(context)


def in_child(config: Watched, style: logs.Style, stopping: Event, errand: Errand) -> None:
    """Run an errand with the last good config. On a stop it gets a moment to finish; a kill loses nothing."""
    if stopping.is_set():
        return
    child = multiprocessing.get_context("spawn").Process(
        target=_main, args=(errand, config.text, config.path, style)
    )
    child.start()
    while child.is_alive() and not stopping.is_set():
        child.join(0.2)
    child.join(GRACE_SECONDS)
    child.kill()
    child.join()
    if child.exitcode and not stopping.is_set():
        raise DigestError(f"A step ended with status {child.exitcode}.")


def _main(errand: Errand, text: str, path: Path, style: logs.Style) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the daemon decides when this ends
    end_with_parent()
    logs.configure(style)
    try:
        settings = parse(text, path)
        with Database(settings.database) as database:
            errand(prepare(settings, database, system_clock))
    except (DigestError, OSError) as error:
        log.error("%s", error)
        sys.exit(1)

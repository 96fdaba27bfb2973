"""Running the daemon's duties as APScheduler's jobs, until the process is told to stop."""

import logging
import signal
from contextlib import ExitStack, suppress
from datetime import UTC, timedelta
from functools import partial
from threading import Event

from apscheduler.schedulers.background import BackgroundScheduler

from digest import logs
from digest.daemon.duties import Duties
from digest.daemon.tasks import in_child, migrate
from digest.model.clock import system_clock
from digest.model.errors import DigestError
from digest.settings.loading import Watched
from digest.store.database import Database

log = logging.getLogger(__name__)

TICK = timedelta(seconds=2)


def run(config: Watched, log_options: logs.LogOptions) -> None:
    stopping = Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    settings, run_task = config.current(), partial(in_child, config, log_options, stopping)
    with Database(settings.database, upgrade=False) as found:
        if found.was_outdated:
            with suppress(DigestError):  # it comes again below, with its exit status
                run_task(migrate)
    if stopping.is_set():
        return
    with ExitStack() as stack:
        database, dispatch = stack.enter_context(Database(settings.database)), None
        if settings.engine == "procrastinate":
            from digest.daemon.workers import dispatcher

            dispatch = stack.enter_context(dispatcher(settings, database))
        duties = Duties(config.current, database, system_clock, run_task, dispatch)
        duties.keep_up()  # a config that the archive refuses ends the daemon at once
        stay_present = stack.enter_context(database.as_daemon())
        scheduler = BackgroundScheduler(
            timezone=UTC, job_defaults={"coalesce": True, "misfire_grace_time": None}
        )
        jobs = [
            scheduler.add_job(duty, "interval", seconds=TICK.seconds, next_run_time=system_clock())
            for duty in duties.all()
        ]
        scheduler.start()
        stack.callback(scheduler.shutdown)
        while not stopping.wait(10):
            stay_present()
            # After the clock is set back, APScheduler would wait until it has caught up.
            for job in jobs:
                if job.next_run_time > system_clock() + 2 * TICK:
                    job.modify(next_run_time=system_clock())
        log.info("Stopping")

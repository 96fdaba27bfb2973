"""Polling and reading on several machines, through Procrastinate's queue.

A job is one host's due work, under that host's lock. What is due stands in our own tables, so a job
may be lost, repeated or taken over without harm, and none is ever retried by the queue.
"""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from digest.model.clock import system_clock
from digest.model.errors import DigestError, MissingExtra
from digest.model.poll_totals import PollTotals
from digest.pipeline import steps
from digest.render import run_report
from digest.runtime.context import Context
from digest.settings import Settings
from digest.settings.loading import Watched
from digest.store import feeds
from digest.store.database import Database

try:
    import procrastinate
    import psycopg
    from procrastinate.exceptions import ConnectorException
    from procrastinate.jobs import Status
except ImportError:
    raise MissingExtra('engine = "procrastinate"', "workers") from None

log = logging.getLogger(__name__)

TASK = "visit"
MOST_QUEUED = 1000
JOBS_AT_ONCE = 12
HEARTBEAT_SECONDS = 3
STALLED_SECONDS = 15
_QUEUE_ERRORS = (ConnectorException, psycopg.Error)


@contextmanager
def dispatcher(settings: Settings, database: Database) -> Iterator[Callable[[Sequence[str]], None]]:
    """Yield a function that queues a job for each host that has none."""

    def dispatch(hosts: Sequence[str]) -> None:
        try:
            queued = {
                job.lock for status in ("todo", "doing") for job in app.job_manager.list_jobs(status=status)
            }
            wanted = [host for host in hosts if host not in queued][: max(0, MOST_QUEUED - len(queued))]
            jobs = [app.configure_task(TASK, lock=host).make_new_job(host=host) for host in wanted]
            app.job_manager.batch_defer_jobs(jobs)
        except _QUEUE_ERRORS as error:
            raise DigestError(f"The queue cannot be reached: {error.__cause__ or error}.") from error

    connector = procrastinate.SyncPsycopgConnector(conninfo=settings.database, min_size=1, timeout=5)
    with procrastinate.App(connector=connector).open() as app:
        with database.lock("schema"):
            if not app.check_connection():
                app.schema_manager.apply_schema()
        yield dispatch


def work(config: Watched) -> None:
    """Take jobs until SIGTERM or SIGINT, riding out restarts of the database."""
    settings = config.current()
    with Database(settings.database) as database:
        with dispatcher(settings, database):  # whoever starts first sets up the queue
            pass
        with suppress(asyncio.CancelledError):
            asyncio.run(_work(config, database))


async def _work(config: Watched, database: Database) -> None:
    from digest.runtime.resources import equipped, new_round

    if task := asyncio.current_task():
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    context: Context | None = None

    async def visit(host: str) -> None:
        nonlocal context
        try:
            context = _refreshed(context, config.current(), database)
            async with new_round(context, pool, writer, totals := PollTotals(), host) as round_:
                await steps.side_by_side(round_, only_due=True)
        except DigestError as error:
            log.error("%s: %s", host, error)
        else:
            log.info("%s: %s", host, run_report.of_poll(totals))

    with equipped(database) as (pool, writer):
        log.info("Waiting for jobs")
        while True:
            with suppress(*_QUEUE_ERRORS):
                await _serve(config.current(), visit)
            log.error("Lost the queue. Trying again in %d s.", HEARTBEAT_SECONDS)
            await asyncio.sleep(HEARTBEAT_SECONDS)


async def _serve(settings: Settings, visit: Callable[[str], Awaitable[None]]) -> None:
    """Run one of Procrastinate's workers until it loses the database."""
    app = procrastinate.App(
        connector=procrastinate.PsycopgConnector(
            conninfo=settings.database, min_size=1, max_size=4, timeout=5
        )
    )
    finished: set[int | None] = set()

    @app.task(name=TASK, pass_context=True)
    async def _(context: procrastinate.JobContext, host: str) -> None:
        try:
            await visit(host)
        finally:
            finished.add(context.job.id)

    async with app.open_async():
        takeover = asyncio.create_task(_take_over(app, finished))
        try:
            await app.run_worker_async(
                concurrency=JOBS_AT_ONCE,
                delete_jobs="always",
                fetch_job_polling_interval=1,
                update_heartbeat_interval=HEARTBEAT_SECONDS,
                stalled_worker_timeout=STALLED_SECONDS,
                shutdown_graceful_timeout=5,
                install_signal_handlers=False,
            )
        finally:
            takeover.cancel()


async def _take_over(app: procrastinate.App, finished: set[int | None]) -> None:
    """Drop the jobs of dead workers, and our own whose end the database missed.

    That frees their hosts' locks, and a daemon queues what is still due.
    """
    jobs = app.job_manager
    while True:
        ended = set(finished)
        await asyncio.sleep(HEARTBEAT_SECONDS)
        with suppress(*_QUEUE_ERRORS):
            stuck = [job for job in await jobs.list_jobs_async(status="doing") if job.id in ended]
            for job in [*stuck, *await jobs.get_stalled_jobs(seconds_since_heartbeat=STALLED_SECONDS)]:
                log.warning("Taking over the job for %s", job.lock)
                await jobs.finish_job(job, Status.FAILED, delete_job=True)
            finished -= ended


def _refreshed(context: Context | None, settings: Settings, database: Database) -> Context:
    """Workers only look feeds up. Registering them is for the daemon, whose config may be the newer."""
    if context and context.settings is settings and len(context.feeds) == len(settings.polled):
        return context
    with database.reading() as tx:
        return Context(settings, database, system_clock, feeds.ids(tx, settings.polled))

"""The shared, bounded resources with which feeds are polled and articles read."""

import asyncio
import os
import resource
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from digest.fetch.client import PER_HOST, Client
from digest.model.poll_totals import PollTotals
from digest.runtime.context import Context
from digest.runtime.pool import WorkerPool
from digest.runtime.writer import BatchWriter
from digest.store import readings, sites
from digest.store.database import Database

IN_FLIGHT = 64
"""How many feeds, and how many pages, may be in memory at once."""


@dataclass(frozen=True, slots=True)
class Round:
    """One round of polling and reading. With `host`, it is only that host's share of both."""

    context: Context
    client: Client
    pool: WorkerPool
    writer: BatchWriter
    totals: PollTotals
    host: str | None
    began: datetime
    to_read: asyncio.Queue[str] = field(default_factory=asyncio.Queue)
    """The hosts that have unread articles. Polling adds to them, and reading works them off."""

    async def is_read_within(self, seconds: float) -> bool:
        try:
            await asyncio.wait_for(self.to_read.join(), seconds)
        except TimeoutError:
            return False
        return True


@asynccontextmanager
async def new_round(
    context: Context, pool: WorkerPool, writer: BatchWriter, totals: PollTotals, host: str | None = None
) -> AsyncIterator[Round]:
    """It takes over the unread articles of earlier rounds, and the pauses that sites have asked for."""
    settings, now = context.settings, context.clock()
    with context.database.reading() as tx:
        left_over, pauses = readings.due_by_host(tx, now, host), sites.pauses_in_force(tx, now)

    def on_pause(scope: int, until: datetime) -> Awaitable[None]:
        return writer.write(partial(sites.add_pause, scope=scope, until=until, now=now))

    async with Client(settings.fetch, settings.origins, context.clock, pauses, on_pause) as client:
        round_ = Round(context, client, pool, writer, totals, host, now)
        for site, count in left_over.items():
            round_.to_read.put_nowait(site)
            totals.to_read += count
        yield round_


@contextmanager
def equipped(database: Database) -> Iterator[tuple[WorkerPool, BatchWriter]]:
    """Fit the running loop out for many requests at once, and yield what all its rounds share."""
    # Each request under way needs a thread to look up its host, and a descriptor.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * IN_FLIGHT))
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 < soft < 1024:
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(1024, hard) if hard > 0 else 1024, hard))
    # As a batch job, the loop no longer interrupts a worker for every packet.
    with suppress(AttributeError, OSError):
        if os.sched_getscheduler(0) == os.SCHED_OTHER:
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    with WorkerPool(forked=True) as pool, closing(BatchWriter(database)) as writer:
        yield pool, writer


class HostSlots:
    """Admits a few tasks for each host, and a bounded number in all, so that a slow host starves no other."""

    def __init__(self) -> None:
        self._all = asyncio.Semaphore(IN_FLIGHT)
        self._hosts: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(PER_HOST))

    @asynccontextmanager
    async def at(self, host: str) -> AsyncIterator[None]:
        async with self._hosts[host], self._all:
            yield

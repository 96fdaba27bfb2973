"""A process for what visitors send, so that the server stays small and a parser that hangs can be stopped."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from digest.model.errors import Unreadable
from digest.runtime.pool import TooSlow, WorkerLost, WorkerPool

Ts = TypeVarTuple("Ts")
T = TypeVar("T")

JOB_SECONDS = 60
IDLE_SECONDS = 60


class Worker:
    """Starts when it is needed, takes one job at a time, and ends when idle."""

    def __init__(self) -> None:
        self._pool, self._busy, self.loading = WorkerPool(), asyncio.Lock(), asyncio.Lock()
        self._retirement: asyncio.TimerHandle | None = None
        self._loop, self.stop = asyncio.get_running_loop(), self._pool.stop

    def wait_for(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        """For a route that runs in a thread."""
        return asyncio.run_coroutine_threadsafe(self.run(job, *args), self._loop).result()

    async def run(self, job: Callable[[*Ts], T], *args: *Ts) -> T:
        async with self._busy:
            if self._retirement:
                self._retirement.cancel()
            try:
                return await self._pool.run(JOB_SECONDS, job, *args)
            except (TooSlow, WorkerLost) as error:
                raise Unreadable(
                    f"That is too much for this page: {error}. Try the `digest` command."
                ) from None
            finally:
                self._retirement = self._loop.call_later(IDLE_SECONDS, self.stop)

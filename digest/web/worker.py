"""A process for summaries, so that the server stays small and a file that hangs a parser can be stopped."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import ParamSpec, TypeVar

from digest.model.errors import Unreadable
from digest.runtime.pool import TooSlow, WorkerLost, WorkerPool

P = ParamSpec("P")
T = TypeVar("T")

JOB_SECONDS = 60
IDLE_SECONDS = 60


class Worker:
    """Starts when it is needed, and ends when idle."""

    def __init__(self) -> None:
        self._pool, self._busy = WorkerPool(), asyncio.Lock()
        self._retirement: asyncio.TimerHandle | None = None
        self.stop = self._pool.stop

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Wait until no other request is using the process."""
        async with self._busy:
            if self._retirement:
                self._retirement.cancel()
            try:
                yield
            finally:
                self._retirement = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.stop)

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job, during one's turn."""
        try:
            return await self._pool.run(JOB_SECONDS, job, *args, **kwargs)
        except (TooSlow, WorkerLost) as error:
            raise Unreadable(
                f"This cannot be summarized: {error}. Try a shorter text, or `digest summarize`."
            ) from None

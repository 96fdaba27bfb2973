"""Worker processes on all cores, each of which can be killed when a page hangs it."""

import asyncio
import fcntl
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.context import ForkServerContext
from typing import Any, ParamSpec, Self, TypeVar

import pebble

from digest.errors import DigestError, Unreadable
from digest.pipeline.processes import cores, end_with_parent, warm_up

P = ParamSpec("P")
T = TypeVar("T")

PAGE_SECONDS = 20.0
FEED_SECONDS = 120.0


class WorkerLost(Unreadable):
    """A worker died, which the page may or may not have caused."""


class Pool:
    """Starts its workers when it is first given work, so a poll that finds nothing new has none."""

    def __init__(self) -> None:
        self._pool: pebble.ProcessPool | None = None
        self._starting = asyncio.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()

    async def run(self, seconds: float, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job in a worker. Whatever goes wrong with it is `Unreadable`, and costs only that job."""
        pool = self._pool or await self._start()
        try:
            return await asyncio.wrap_future(pool.schedule(job, args, kwargs, seconds))
        except DigestError:
            raise
        except TimeoutError:
            raise Unreadable(f"reading it took longer than the limit of {seconds:g} s") from None
        except pebble.ProcessExpired:
            raise WorkerLost("the process that read it died") from None
        except Exception as error:
            if isinstance(error, BrokenProcessPool) or not pool.active:
                self.__exit__()
                raise DigestError(
                    "The worker processes were killed. Is the machine short of memory?"
                ) from error
            raise Unreadable(f"reading it failed with {type(error).__name__}") from error

    async def _start(self) -> pebble.ProcessPool:
        async with self._starting:
            if not self._pool:
                self._pool = await asyncio.to_thread(_start)
            return self._pool


class _RoomyPipes(ForkServerContext):
    """A page is larger than a pipe's usual buffer, and a worker would idle while it trickles through."""

    def Pipe(self, duplex: bool = True) -> Any:
        ends = super().Pipe(duplex)
        with suppress(AttributeError, OSError):  # only Linux can
            fcntl.fcntl(ends[1], fcntl.F_SETPIPE_SZ, 1 << 20)
        return ends


def _start() -> pebble.ProcessPool:
    warm_up()
    pebble.CONSTS.sleep_unit = 0.02  # stopping the pool takes two of these
    pool = pebble.ProcessPool(cores(), initializer=end_with_parent, context=_RoomyPipes())
    _ = pool.active  # starts it, which waits for the libraries to load
    return pool

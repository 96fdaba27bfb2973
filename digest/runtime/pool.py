"""Running jobs in child processes, which can be killed when a job hangs or swells them."""

import asyncio
import fcntl
import multiprocessing
import os
import resource
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from multiprocessing.context import ForkServerContext
from threading import Thread
from typing import Any, Self, TypeVar, TypeVarTuple

import pebble

from digest.model.errors import DigestError, Outage, Unreadable, blame
from digest.model.limits import WORKER_MEGABYTES
from digest.runtime.processes import cores, warm_up

Ts = TypeVarTuple("Ts")
T = TypeVar("T")

_OUT_OF_MEMORY = 77
"""The exit status of a worker that a job has taken to its cap."""


class WorkerLost(Unreadable):
    """A worker died, which its job may or may not have caused."""


class TooSlow(Unreadable):
    """A job was killed at its time limit."""


class WorkerPool:
    """One fresh process, which leaves nothing behind, or a `forked` worker for each core, capped in memory.

    They start with the first job, so a poll that finds nothing new has none.
    """

    def __init__(self, *, forked: bool = False) -> None:
        self._forked, self._starting = forked, asyncio.Lock()
        self._pool: pebble.ProcessPool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    async def run(self, seconds: float, job: Callable[[*Ts], T], *args: *Ts) -> T:
        async with self._starting:
            if not self._pool:
                await asyncio.to_thread(self._start)
        future = self.submit(seconds, job, *args)
        with suppress(Exception):
            await asyncio.wrap_future(future)
        return outcome(future)

    def submit(self, seconds: float | None, job: Callable[[*Ts], T], *args: *Ts) -> Future[T]:
        pool = self._pool if self._pool and self._pool.active else self._start()
        work = partial(job, *args)
        return pool.submit(partial(_within_cap, work) if self._forked else work, seconds)

    def stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()

    def _start(self) -> pebble.ProcessPool:
        self.stop()
        try:
            if self._forked:
                warm_up()
                pool = pebble.ProcessPool(cores(), initializer=_begin_forked, context=_RoomyPipes())
            else:
                pool = pebble.ProcessPool(
                    1, initializer=_begin_fresh, context=multiprocessing.get_context("spawn")
                )
            _ = pool.active  # starts it, which waits for the fork server's libraries to load
        except (OSError, BrokenExecutor) as error:
            raise Outage(f"The worker processes could not be started: {error.__cause__ or error}.") from error
        self._pool = pool
        return pool


def outcome(future: Future[T]) -> T:
    """Wait for a job's result. If it fails in an unforeseen way, hangs or kills its worker: `Unreadable`."""
    try:
        return future.result()
    except TimeoutError as late:
        raise TooSlow(f"reading it took longer than the limit of {late.args[-1]:g} s") from None
    except pebble.ProcessExpired as death:
        if death.exitcode == _OUT_OF_MEMORY:
            raise Unreadable(f"reading it took more memory than the limit of {WORKER_MEGABYTES} MB") from None
        raise WorkerLost("the process that read it died, perhaps for lack of memory") from None
    except BrokenExecutor as error:
        raise Outage("The worker processes were killed. Is the machine short of memory?") from error
    except DigestError:
        raise
    except Exception as error:
        raise blame(error) from None


class _RoomyPipes(ForkServerContext):
    """A page is larger than a pipe's usual buffer, and a worker would idle while it trickles through."""

    def Pipe(self, duplex: bool = True) -> Any:
        ends = super().Pipe(duplex)
        with suppress(AttributeError, OSError):  # only Linux can
            fcntl.fcntl(ends[1], fcntl.F_SETPIPE_SZ, 1 << 20)
        return ends


def _begin_fresh() -> None:
    _end_with_parent()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # When idle it leaves by itself, and a signal would cut its tidying short. When busy it is killed in 3 s.
    signal.signal(signal.SIGTERM, lambda *_: None)


def _begin_forked() -> None:
    _end_with_parent()
    _, hard = resource.getrlimit(resource.RLIMIT_DATA)
    with suppress(ValueError, OSError):  # a lower limit is set already. macOS takes no notice of any.
        resource.setrlimit(resource.RLIMIT_DATA, (WORKER_MEGABYTES * 1_000_000, hard))


def _end_with_parent() -> None:
    """Make this process exit when its parent does, even if that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


def _within_cap(job: Callable[[], T]) -> T:
    """A parser that ran out of memory may give half a page, and leave too little for the next one."""
    try:
        return job()
    except MemoryError:
        os._exit(_OUT_OF_MEMORY)
    finally:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        if peak > 0.85 * WORKER_MEGABYTES * 1_000_000:
            os._exit(_OUT_OF_MEMORY)

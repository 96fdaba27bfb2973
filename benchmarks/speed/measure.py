"""Clocks and scales."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import psutil

from tests.postgres import free_port
from tests.world import World, kill, wait_until

Rows = Iterator[tuple[str, ...]]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@dataclass(frozen=True)
class Cost:
    """`busy` is the share of all cores that was in use, by anything on the machine."""

    seconds: float
    megabytes: float
    busy: float


def megabytes(pid: int) -> float:
    """The memory of a process and all below it. Pages that they share count once (PSS)."""
    total = 0
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in (parent, *parent.children(recursive=True)):
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total / 1e6


def cost(process: subprocess.Popen) -> Cost:
    """Wait for a process that has just been started."""
    began, peak = time.monotonic(), 0.0
    psutil.cpu_percent()
    with ThreadPoolExecutor(1) as waiter:
        ended = waiter.submit(lambda: (process.wait(), time.monotonic()))
        while wait([ended], 0.4).not_done:
            peak = max(peak, megabytes(process.pid))
    status, end = ended.result()
    if status:
        raise SystemExit(f"{process.args} ended with status {status}")
    return Cost(end - began, peak, psutil.cpu_percent() / 100)


def command(world: World, *arguments: object) -> Cost:
    return cost(world.start(*arguments, **QUIET))


def python(*arguments: object) -> Cost:
    return cost(subprocess.Popen([sys.executable, *map(str, arguments)], **QUIET))


def milliseconds(work: Callable[[], object], times: int = 9) -> float:
    """The median, after one call to warm up."""
    work()
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        spans.append(time.perf_counter() - began)
    return 1000 * median(spans)


def fresh(world: World) -> Path:
    """Start again with no archive, and return where the next one will be."""
    for path in world.folder.glob("*.db*"):
        path.unlink()
    return world.folder / "digest.db"


@contextmanager
def web(world: World) -> Iterator[Callable[..., bytes]]:
    """Run `digest serve`, and yield a function that GETs a path, or POSTs JSON to it."""

    def ask(path: str, body: str | None = None) -> bytes:
        with closing(HTTPConnection("127.0.0.1", port)) as connection:
            connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
            answer = connection.getresponse()
            if answer.status != 200:
                raise SystemExit(f"{path} gave {answer.status}")
            return answer.read()

    def is_up() -> bool:
        with suppress(OSError):
            return bool(ask("/healthz"))
        return False

    server = world.start("serve", "--port", port := free_port(), **QUIET)
    wait_until(is_up)
    yield ask
    kill(server)

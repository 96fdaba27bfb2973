"""Workers that have one core each, and what their work costs PostgreSQL."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil
import psycopg

from benchmarks.speed.corpus import PAGES_A_SITE, Corpus, own_host
from benchmarks.speed.measure import QUIET, Rows
from tests.postgres import Cluster
from tests.world import World, kill, wait_until


def rows(world: World, corpus: Corpus, scale: float) -> Rows:
    yield "Work", "Workers", "Time", "Database CPU each", "Database size each"
    articles, quiet = int(4000 * scale), int(2000 * scale)
    busy = corpus.newsstand(world, articles)
    empty = [own_host(world, 0.05).feed([]) for _ in range(quiet)]
    read = f"SELECT count(*) >= {len(busy) * PAGES_A_SITE} FROM texts"
    polled = f"SELECT count(polled_at) >= {quiet} FROM feeds"
    with Cluster(durable=True) as cluster:
        for workers in (1, 2):
            yield f"{articles:,} new articles", *_run(world, cluster, busy, workers, read, articles)
        yield f"{quiet:,} feeds with nothing new", *_run(world, cluster, empty, 2, polled, quiet)
    # On two cores, one worker has the other core for the database and the sites, and two workers have not.
    with _on_one_core(), Cluster(durable=True) as cluster:
        yield (
            "The articles, with everything on the worker's core",
            *_run(world, cluster, busy, 1, read, articles),
        )


@contextmanager
def _on_one_core() -> Iterator[None]:
    cores, threads = os.sched_getaffinity(0), [thread.native_id for thread in threading.enumerate()]
    for thread in threads:
        os.sched_setaffinity(thread, [min(cores)])
    yield
    for thread in threads:
        os.sched_setaffinity(thread, cores)


def _run(
    world: World, cluster: Cluster, feeds: list[str], workers: int, done: str, units: int
) -> tuple[str, ...]:
    world.configure(*feeds, engine="procrastinate", database=(url := cluster.new_database()))
    cores = sorted(os.sched_getaffinity(0))[:workers]
    processes = [
        world.start("worker", preexec_fn=partial(os.sched_setaffinity, 0, [core]), **QUIET) for core in cores
    ]
    time.sleep(6)
    with psycopg.connect(url, autocommit=True) as connection:

        def ask(query: str):
            time.sleep(0.1)
            return connection.execute(query).fetchone()[0]

        size = partial(ask, "SELECT pg_database_size(current_database())")
        size_before, cpu_before = size(), _cpu(cluster)
        processes.append(world.start("daemon", **QUIET))
        wait_until(partial(ask, "SELECT count(*) FROM procrastinate_jobs"))
        began = time.monotonic()
        wait_until(partial(ask, done), 900)
        seconds, cpu, grown = time.monotonic() - began, _cpu(cluster) - cpu_before, size() - size_before
    for process in processes:
        kill(process)
    return str(workers), f"{seconds:.1f} s", f"{1000 * cpu / units:.1f} ms", f"{grown / units / 1000:.1f} KB"


def _cpu(cluster: Cluster) -> float:
    server = psutil.Process(int(Path(cluster.folder, "postmaster.pid").read_text().split()[0]))
    return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children()))

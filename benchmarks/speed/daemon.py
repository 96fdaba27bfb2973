"""The daemon's memory while it idles, before and after many polls."""

import time

import psutil

from benchmarks.speed.corpus import Corpus
from benchmarks.speed.measure import QUIET, Rows, megabytes
from tests.postgres import free_port
from tests.world import World, kill, wait_until


def rows(world: World, corpus: Corpus, scale: float) -> Rows:
    yield "Idle", "After polls", "Memory, all processes", "Processes"
    site = world.site()
    feed = site.feed(world.news(site, 20))
    for words, counts in (("daemon --web", [1]), ("daemon", [10, int(1000 * scale)])):
        world.configure({"url": feed, "every": "1s"}, web={"port": free_port()})
        site.requests.clear()
        daemon = world.start(*words.split(), **QUIET)
        for polls in counts:
            world.configure({"url": feed, "every": "1s"})
            wait_until(lambda wanted=polls: len(site.hits("/feed")) >= wanted, 60 + 5 * polls)
            world.configure({"url": feed, "paused": True})
            time.sleep(6)
            processes = 1 + len(psutil.Process(daemon.pid).children(recursive=True))
            yield (
                f"`{words}`",
                f"{len(site.hits('/feed')):,}",
                f"{megabytes(daemon.pid):.1f} MB",
                str(processes),
            )
        kill(daemon)

"""The usual poll: 2% of the feeds have changed, and half of all send no validators. The peer is `reader`."""

import shutil
from datetime import timedelta
from itertools import cycle

from reader import make_reader

from benchmarks.speed.corpus import LATENCY, Corpus, own_host
from benchmarks.speed.measure import Rows, command, fresh, python
from tests.sites import Item
from tests.world import World

ENTRIES = 20
HOSTS = 500
WORKERS = (8, 16, 32, 64)
UPDATE = """
import reader, sys
reader.make_reader(sys.argv[1]).update_feeds(workers=int(sys.argv[2]), scheduled=False)
"""


def rows(world: World, corpus: Corpus, scale: float) -> Rows:
    yield "Feeds", "`reader`, at its best number of workers", "`poll`", "Memory"
    sites, articles = [own_host(world, LATENCY) for _ in range(HOSTS)], cycle(corpus.articles)

    def serve(number: int, items: list[Item]) -> str:
        validators = {"ETag": f'"{len(items)}"'} if number // 50 % 2 else {}
        return sites[number % HOSTS].feed(items, f"/{number}", **validators)

    def item(number: int, position: int) -> Item:
        (title, text), age = next(articles), timedelta(days=3 * position)
        link = f"{sites[number % HOSTS].base}/{number}/{position}"
        return Item(title, link, text, text[:300], link, world.now - age, inline=position == 0)

    for count in (int(1000 * scale), int(10_000 * scale)):
        fresh(world)
        listed = [[item(number, position + 1) for position in range(ENTRIES)] for number in range(count)]
        world.configure(*(feeds := [serve(number, items) for number, items in enumerate(listed)]))
        command(world, "poll")
        before, peer = world.folder / "before.db", world.folder / "peer.db"
        compared = count == int(1000 * scale)
        if compared:
            with make_reader(str(before)) as reader:
                for feed in feeds:
                    reader.add_feed(feed)
                reader.update_feeds(workers=32)
        for number in range(0, count, 50):
            serve(number, [item(number, 0), *listed[number]])
        theirs = {}
        for workers in WORKERS if compared else ():
            shutil.copy(before, peer)
            theirs[python("-c", UPDATE, peer, workers).seconds] = workers
        ours = command(world, "poll")
        best = f"{min(theirs):.2f} s ({theirs[min(theirs)]})" if theirs else ""
        yield f"{count:,}", best, f"{ours.seconds:.2f} s", f"{ours.megabytes:.0f} MB"

"""Thirty days of 200 feeds in a few minutes, with the daemon's own tick on a clock that is passed in.

    python -m benchmarks.month DATA OUT

DATA holds stories/*.dev.jsonl.gz: an article a line, with `story`, `title`, `text` and `lang`. OUT is a new
folder for the archive and the digests. The clocks change on day 13; feeds die, move and renumber; mail is
down for three days; and the daemon restarts. It fails if any article is lost or repeated.
"""

import gzip
import json
import random
import sys
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

import psutil

from tests.sites import Item, Site, page
from tests.world import READER, World

DAYS, FEEDS, WINDOW, HOURS = 30, 200, 15, 3
MAIL_DOWN = range(16, 19)
SECTIONS = ("Politics", "World", "Local", "Culture")


@dataclass
class Outlet:
    site: Site
    path: str = "/feed"
    items: list[Item] = field(default_factory=list)
    alive: bool = True

    def serve(self) -> None:
        self.site.feed(self.items[: -WINDOW - 1 : -1], self.path, ETag=f'"{len(self.items)}"')

    def forget(self) -> None:
        """The sites share the measured process, so they keep no log and no page that has been read."""
        for path in self.site.routes.keys() & {
            seen.path for seen in self.site.requests if seen.path[1:].isdigit()
        }:
            del self.site.routes[path]
        self.site.requests.clear()


def plan(folder: Path, chance: random.Random) -> dict[int, list[dict]]:
    """The articles of each step. A story's reports come within a day and a half."""
    stories, steps = defaultdict(dict), defaultdict(list)
    for path in sorted(folder.glob("stories/*.dev.jsonl.gz")):
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                if row["title"] and len(row["text"]) > 600:
                    stories[row["story"]][row["title"]] = row
    for reports in stories.values():
        start = chance.randrange(DAYS * 24 // HOURS)
        for row in reports.values():
            steps[start + chance.choice([0, 0, 1, 1, 2, 3, 12])].append(row)
    return steps


def mishap(outlet: Outlet, kind: str) -> None:
    if kind == "dies":
        outlet.alive = False
        outlet.site.serve(outlet.path, status=404)
    elif kind == "moves":
        outlet.site.serve(outlet.path, status=301, Location=f"{outlet.path}-new")
        outlet.path += "-new"
    else:
        outlet.items = [
            replace(item, guid=f"{item.guid}-new", link=f"{item.link}/v2") for item in outlet.items
        ]
    if outlet.alive:
        outlet.serve()


def live(world: World, outlets: list[Outlet], data: Path) -> None:
    chance, process = random.Random(1), psutil.Process()
    steps, weights = plan(data, chance), [1 / (10 + number) for number in range(FEEDS)]
    print("| Day | Articles | Seconds | Memory, MB |\n| --- | --- | --- | --- |")
    for first in range(0, DAYS, 5):
        with world.daemon() as tick:
            for day in range(first, first + 5):
                world.mail.refuse = {READER: "451 Down"} if day in MAIL_DOWN else {}
                began, today = time.monotonic(), range(day * 24 // HOURS, (day + 1) * 24 // HOURS)
                # Only a feed whose articles have all been seen may change, or it would lose them itself.
                settled = [o for o in outlets if o.alive and o.items and (world.now - o.items[-1].date).days]
                for outlet, kind in zip(
                    chance.sample(settled, min(3, len(settled))), ("moves", "renumbers", "dies"), strict=False
                ):
                    if kind != "dies" or day % 6 == 0:
                        mishap(outlet, kind)
                for step in today:
                    for row in steps[step]:
                        (outlet,) = chance.choices(
                            outlets, [w * o.alive for w, o in zip(weights, outlets, strict=True)]
                        )
                        link = outlet.site.serve(f"/{len(outlet.items)}", page(row["title"], row["text"]))
                        outlet.items.append(
                            Item(row["title"], link, teaser=row["text"][:150], guid=link, date=world.now)
                        )
                        outlet.serve()
                    tick()
                    world.later(hours=HOURS)
                for outlet in outlets:
                    outlet.forget()
                articles, memory = sum(len(steps[step]) for step in today), process.memory_info().rss / 1e6
                print(
                    f"| {day + 1} | {articles} | {time.monotonic() - began:.1f} | {memory:.0f} |", flush=True
                )


def main(data: Path, out: Path) -> None:
    out.mkdir(parents=True)
    with World(out.absolute()) as world:
        world.now = datetime(2027, 3, 16, tzinfo=UTC)
        outlets = [Outlet(world.site()) for _ in range(FEEDS)]
        feeds = [
            {"url": o.site.feed([]), "section": SECTIONS[n % len(SECTIONS)]} for n, o in enumerate(outlets)
        ]
        editions = [
            {"name": "daily", "to": READER},
            {"name": "weekly", "days": "sat", "at": "09:00", "to": READER},
        ]
        world.configure(*feeds, timezone="Europe/Berlin", editions=editions, fetch={"every": f"{HOURS}h"})
        live(world, outlets, data)
        world.run()

        wanted = Counter(item.link.replace("/v2", "") for outlet in outlets for item in outlet.items)
        for folder in ("out", "out/weekly"):
            if Counter(world.published(folder)) != wanted:
                sys.exit(f"Articles were lost or repeated in {folder}.")
        digests, mails = len(world.digests()) + len(world.digests("out/weekly")), len(world.mail.to())
        print(f"\n{wanted.total():,} articles, each once in each edition; {digests} digests, {mails} mails.")
        sys.exit(digests != mails)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

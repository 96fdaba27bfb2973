"""Thirty days of a hundred mixed sources in a few minutes, with the daemon's duties on a clock that is set.

    python -m benchmarks.month OUT [RELEASE]

OUT is a new folder for the installation. To try an upgrade too, give the checkout of a RELEASE with its
.venv, which then runs the first nine days. `Month.happen` has what goes wrong when. It fails if an article is
lost or repeated, a mail breaks its minutes, memory grows, or likes change nothing.
"""

import random
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
from aiohttp.web import HTTPServiceUnavailable
from selectolax.lexbor import LexborHTMLParser

from benchmarks.month_sources import NEW_TYPES, TYPES, Source
from digest import Reader
from tests.checkout import Checkout
from tests.world import READER, World, kill

START = datetime(2027, 3, 16, 6, tzinfo=UTC)  # the clocks change on day 13
DAYS, TICKS_A_DAY, MINUTES, WORDS_A_MINUTE = 30, 3, 8, 230
UPGRADE, KILL, FIRST_LIKE, LAST_RESTART = 10, 12, 16, 17
LIKED, DISLIKED = "sailing", "chess"
HERE = Path(__file__).parents[1]


class Month:
    def __init__(self, world: World) -> None:
        self.world, self.chance, self.edition = world, random.Random(1), "daily"
        self.sources: list[Source] = []
        self.memory: dict[int, float] = {}
        self.add([name for name in TYPES if name not in NEW_TYPES])

    def add(self, types: list[str]) -> None:
        for name in types:
            for _ in range(TYPES[name][0]):
                self.sources.append(source := Source(name, self.world, self.world.site()))
                for _ in range(4 if name == "scraped" else 1):
                    source.publish(self.chance, self.sources)
        self.configure()

    def configure(self) -> None:
        tables, edition = [each.table() for each in self.sources], {"name": self.edition}
        self.world.configure(*tables, edition=edition, timezone="Europe/Berlin", fetch={"every": "6h"})

    def happen(self, day: int) -> None:
        self.world.mail.refuse = {READER: "451 Down"} if day in (8, 9, 10, 23, 24) else {}
        feeds = [each for each in self.sources if each.type in ("wire", "blog", "atom")]
        self.chance.choice(feeds).renumber()
        if day % 3 == 0:
            self.chance.choice(feeds).move()
        if day == UPGRADE:
            self.add([*NEW_TYPES])
        if day == 14:
            next(each for each in self.sources if each.type == "private").renew_token()
        if day == 15:  # a day late
            self.configure()
        if day == 19:
            self.edition = "morning"
            self.configure()
        every = {6: 4, 21: 3, 22: 3, 26: 1}.get(day)
        for number, source in enumerate(self.sources):
            source.site.watch = _fail if every and number % every == 0 else None

    def live(self, day: int, daemon: Checkout) -> None:
        self.happen(day)
        for _ in range(TICKS_A_DAY):
            for source in self.sources:
                if self.chance.random() < TYPES[source.type][1] / TICKS_A_DAY:
                    source.publish(self.chance, self.sources)
            if not daemon.do("tick"):
                sys.exit(f"The daemon died on day {day}.")
            self.world.later(hours=24 / TICKS_A_DAY)
        if day >= FIRST_LIKE:
            self.react()
        self.memory[day] = psutil.Process(daemon.process.pid).memory_info().rss / 1e6
        print(f"Day {day}: {len(self.subjects()):,} articles, {self.memory[day]:.0f} MB", file=sys.stderr)

    def kill_while_reading(self, daemon: Checkout) -> None:
        for source in self.sources[:5]:
            source.publish(self.chance, self.sources)
            source.site.watch = lambda path: path.startswith("/articles") and kill(daemon.process)
        if daemon.do("tick"):
            sys.exit("The daemon read no page.")

    def react(self) -> None:
        """Like two stories of the last digest, and dislike two."""
        subjects, leads = self.subjects(), [s["articles"][0] for s in self.world.digests()[-1]["stories"]]
        with self.world.archive() as archive:
            for subject, react in ((LIKED, Reader(archive).like), (DISLIKED, Reader(archive).dislike)):
                react(*[lead["id"] for lead in leads if subjects.get(lead["url"]) == subject][:2])

    def subjects(self) -> dict[str, str | None]:
        return {key: subject for source in self.sources for key, subject in source.subjects.items()}

    def shares(self, first: int, last: int) -> dict[str, float]:
        """Of the stories with a summary on these days, the share of the liked and the disliked subject."""
        subjects = self.subjects()
        told = Counter(
            subjects.get(story["articles"][0]["url"])
            for digest in self.world.digests()
            if first <= _day(datetime.fromisoformat(digest["made"])) <= last
            for story in digest["stories"]
            if story["place"] in ("top", "section")
        )
        return {subject: told[subject] / told.total() for subject in (LIKED, DISLIKED)}


def _fail(path: str) -> None:
    raise HTTPServiceUnavailable


def _day(time: datetime) -> int:
    return (time - START + timedelta(hours=6)).days + 1


def _minutes(html: str) -> float:
    return len(LexborHTMLParser(html).body.text().split()) / WORDS_A_MINUTE


def findings(month: Month) -> dict[str, bool]:
    """What came of it, and whether that is as it should be."""
    world, wanted = month.world, Counter(month.subjects().keys())
    digests, mails = world.digests(), [mail for mail in world.mail.to() if "failing" not in mail["Subject"]]
    arrived = Counter(a["url"] or a["title"] for d in digests for s in d["stories"] for a in s["articles"])
    lost, repeated = wanted - arrived, arrived - wanted
    minutes = [
        _minutes(mail.get_body(["html"]).get_content())
        for mail in mails
        if _day(mail["Date"].datetime) >= UPGRADE
    ]
    before, after = month.shares(UPGRADE, FIRST_LIKE), month.shares(DAYS - 6, DAYS)
    settled, last = month.memory[LAST_RESTART + 3], month.memory[DAYS]
    stored = Counter(f"{article.kind} from {article.text_source}" for article in world.stored())
    return {
        f"{wanted.total():,} articles; lost: {[*lost]}; repeated: {[*repeated]}": not lost and not repeated,
        f"{len(digests)} digests, {len(mails)} mails": (
            len(digests) == len(mails) == len({mail["Message-ID"] for mail in mails})
        ),
        f"Mails of {min(minutes):.1f} to {max(minutes):.1f} minutes": max(minutes) <= MINUTES,
        f"{settled:.0f} MB on day {LAST_RESTART + 3}, {last:.0f} MB on day {DAYS}": last < 1.1 * settled,
        f"The liked subject: {before[LIKED]:.0%}, then {after[LIKED]:.0%}": after[LIKED] > before[LIKED],
        f"The disliked: {before[DISLIKED]:.0%}, then {after[DISLIKED]:.0%}": after[DISLIKED]
        < before[DISLIKED],
        f"Stored: {dict(stored)}": stored["episode from transcript"] > 0,
    }


def main(out: Path, release: Path = HERE) -> None:
    out.mkdir(parents=True)
    with World(out.absolute()) as world:
        world.now = START
        month = Month(world)
        for checkout, days in (
            (release, range(1, UPGRADE)),
            (HERE, range(UPGRADE, KILL)),
            (HERE, range(KILL, LAST_RESTART)),
            (HERE, range(LAST_RESTART, DAYS + 1)),
        ):
            with Checkout(checkout, world) as daemon:
                for day in days:
                    month.live(day, daemon)
                if days.stop == KILL:
                    month.kill_while_reading(daemon)
        world.run()
        found = findings(month)
    for finding, holds in found.items():
        print("ok    " if holds else "FAULT ", finding)
    sys.exit(not all(found.values()))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

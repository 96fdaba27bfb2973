"""Reading new articles and publishing them: time, memory and disk."""

import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.speed.corpus import Corpus
from benchmarks.speed.measure import Rows, command, fresh, python
from tests.world import World


def rows(world: World, corpus: Corpus, scale: float) -> Rows:
    yield (
        "Articles",
        "Plain libraries",
        "`poll`",
        "Cores busy",
        "Memory",
        "`publish`",
        "Memory",
        "Disk / text",
    )
    most = int(20_000 * scale)
    feeds = corpus.newsstand(world, most)
    for articles in (most // 10, most):
        database, some = fresh(world), feeds[: len(feeds) * articles // most]
        plain = (
            python(Path(__file__).with_name("plain.py"), world.folder / "plain.db", *some)
            if articles < most
            else None
        )
        world.configure(*some)
        poll, publish = command(world, "poll"), command(world, "publish")
        with closing(sqlite3.connect(database)) as connection:
            stored, text = connection.execute(
                "SELECT count(*), sum(length(CAST(text AS BLOB))) FROM archive"
            ).fetchone()
        yield (
            f"{stored:,}",
            f"{plain.seconds:.1f} s" if plain else "",
            f"{poll.seconds:.1f} s",
            f"{poll.busy:.0%}",
            f"{poll.megabytes:.0f} MB",
            f"{publish.seconds:.2f} s",
            f"{publish.megabytes:.0f} MB",
            f"{database.stat().st_size / text:.2f}",
        )

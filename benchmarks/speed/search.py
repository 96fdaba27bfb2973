"""Searches on 200 days of 1,000 articles, on both databases."""

from collections import defaultdict
from functools import partial

import psycopg

from benchmarks.speed.archive import FEEDS, fill
from benchmarks.speed.corpus import Corpus
from benchmarks.speed.measure import Rows, milliseconds
from tests.postgres import Cluster
from tests.world import World

QUERIES = (
    "said",
    "what did I read about Iran",
    "senate vote on health care repeal fails",
    "man shot outside a bar in Chicago after an argument",
    "obamma budget veto",
    "title:police shooting chicago bar",
    '"on monday"',
    "new people time year state government president house",
)


def rows(world: World, corpus: Corpus, scale: float) -> Rows:
    feeds = [f"https://feed{n}.example/" for n in range(FEEDS)]
    world.configure(*feeds)
    fill(world, corpus, round(200 * scale))
    table = defaultdict(list)
    with Cluster() as cluster:
        with world.archive() as archive:
            archive.backup(copy := cluster.new_database())
        with psycopg.connect(copy, autocommit=True) as connection:
            connection.execute("VACUUM ANALYZE")  # as the server would have done along the way
        for database in (world.database, copy):
            world.configure(*feeds, database=database)
            with world.archive() as archive:
                for query in QUERIES:
                    table[f"`{query}`"].append(milliseconds(partial(archive.find, query)))
                table["An article with its related ones"].append(milliseconds(partial(archive.show, 1)))
    yield "ms", "SQLite", "PostgreSQL"
    yield from ((name, *(f"{each:,.0f}" for each in figures)) for name, figures in table.items())

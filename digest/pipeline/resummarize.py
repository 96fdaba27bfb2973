"""Giving stored articles new summaries."""

from collections.abc import Callable, Sequence

from digest import summarizers
from digest.model.document import Recipe
from digest.pipeline.reading_job import summarized
from digest.settings import Settings
from digest.store import feeds, readings, sites
from digest.store.database import Database

BATCH = 200


def resummarize(
    settings: Settings,
    database: Database,
    ids: Sequence[int],
    adjust: Callable[[Recipe], Recipe],
    on_progress: Callable[[int, int], object] | None,
) -> int:
    """`adjust` turns a feed's recipe into the one to use. Articles without text keep their summaries."""
    summarizers.check(adjust(settings.summary))
    done = 0
    with database.reading() as tx:
        by_id = feeds.ids(tx, settings.feeds)
    for start in range(0, len(ids), BATCH):
        with database.reading() as tx:
            batch = [
                (r, sites.repeats_around(tx, r.article))
                for r in readings.by_ids(tx, ids[start : start + BATCH])
            ]
        renewed = [
            (old, summarized(old, adjust(settings.recipe(by_id.get(old.feed))), set(repeats)))
            for old, repeats in batch
        ]
        with database.writing() as tx:
            readings.revise(tx, renewed)
        done += len(renewed)
        if on_progress:
            on_progress(min(start + BATCH, len(ids)), len(ids))
    return done

"""A step apart: the episodes of feeds with `transcribe` get their words in place of their show notes.

No poll or digest waits for it. An episode that is sent before its turn is sent with its notes.
"""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from digest.model.errors import blame
from digest.pipeline.listen import Progress, downloaded, listen, model_folder
from digest.pipeline.reading_job import TEASER_LENGTH, summarized
from digest.runtime.context import Context
from digest.store import readings, sites, transcriptions
from digest.text.clean import shorten

log = logging.getLogger(__name__)


def transcribe_next(context: Context, watch: Callable[[], AbstractContextManager[Progress]]) -> bool:
    """Take on the newest episode that waits, and tell whether there was one. `watch` shows progress."""
    feeds = [id_ for id_, feed in context.feeds.items() if feed.transcribe]
    with context.database.reading() as tx:
        if not transcriptions.is_any_due(tx, feeds, context.clock()):
            return False
    model = model_folder(context.settings.speech_model)
    with context.database.writing() as tx:
        if not (taken := transcriptions.take(tx, feeds, context.clock())):
            return False
        (notes,), repeats = readings.by_ids(tx, [taken.article]), set(sites.repeats_around(tx, taken.article))
    feed = context.feeds[taken.feed]
    try:
        with downloaded(taken.media, feed, context.settings) as file, watch() as progress:
            heard = listen(file, model, progress)
        teaser = shorten(notes.teaser or notes.text, TEASER_LENGTH)
        spoken = replace(
            notes,
            text=heard.text,
            structure=heard.structure,
            teaser=teaser,
            text_source="transcript",
            note=None,
        )
        spoken = summarized(spoken, context.settings.recipe(feed), repeats)
        with context.database.writing() as tx:
            readings.revise(tx, [(notes, spoken)])
        log.info("Transcribed: %s", notes.title)
    except Exception as raised:
        log.warning("%s was not transcribed: %s", notes.title, error := blame(raised))
        with context.database.writing() as tx:
            transcriptions.fail(
                tx, notes.article, f"it was not transcribed, as {error}", final=not error.may_pass
            )
    return True

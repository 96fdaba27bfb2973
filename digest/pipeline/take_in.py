"""Taking articles that no feed has listed into the archive: a file's stars, or an address to be saved."""

import asyncio
import logging
from collections.abc import Sequence, Set
from dataclasses import replace
from functools import reduce

from digest.feeds.address_list import with_scheme
from digest.feeds.field_text import opening
from digest.feeds.fingerprints import fingerprinted
from digest.feeds.links import clean_link
from digest.fetch.client import Client
from digest.model.article import Reading, Unread
from digest.model.clock import Clock
from digest.model.entry import Entry, Fingerprinted
from digest.model.errors import Unavailable, Unreadable, UsageError
from digest.pipeline.read import ArticleReader
from digest.pipeline.reading_job import ReadingJob
from digest.runtime.pool import WorkerPool
from digest.settings import Settings
from digest.store import imports
from digest.store.database import Database
from digest.text.addresses import host, redacted, without_tokens
from digest.text.clean import shorten

log = logging.getLogger(__name__)

BATCH = 200
_LONGEST_ADDRESS_AS_TITLE = 120


def typed_entry(address: str) -> Entry:
    if not (url := clean_link(with_scheme(address.strip()), "")):
        raise UsageError(
            f'"{redacted(address)}" is no web address. Give one like https://example.org/a-page.'
        )
    return Entry("", url)


def take_in(
    entries: Sequence[Entry],
    settings: Settings,
    database: Database,
    clock: Clock,
    trusted: Set[tuple[str, int]] = frozenset(),
    *,
    strict: bool = False,
) -> list[int]:
    """The ids of the entries' articles. Those that the archive lacks are read as a feed's are, and stored.

    Only `trusted` hosts may be private, since anyone may have written a file. A page that cannot be had is
    logged, or with `strict` an error.
    """
    now, private_feeds = clock(), [feed.url for feed in settings.feeds if feed.tokens]
    # Of very many stars only the last stored ones teach, and those should be the newest.
    listed = fingerprinted(sorted(entries, key=lambda entry: entry.published or now))

    async def read(entry: Entry, reader: ArticleReader) -> tuple[Fingerprinted, Reading] | None:
        url, unread = redacted(entry.url or ""), Unread(0, 0, entry, not entry.content, now, 0)
        try:
            reading = await reader.read(ReadingJob(unread, settings.summary, private_feeds=private_feeds))
        except Unavailable as error:
            if strict:
                raise Unreadable(f"{url} was not saved: {error}. Check the address, and try again.") from None
            if error.may_pass:
                log.warning("%s: %s. It is left out; try again later.", url, error)
                return None
            log.warning("%s: %s. It is saved without its text.", url, error)
            reading = Reading(0, 0, entry.title, note=str(error))
        title = reading.title or opening(entry.content) or shorten(url, _LONGEST_ADDRESS_AS_TITLE)
        outlet = entry.outlet or host(entry.url or "").removeprefix("www.")
        ((entry, prints),) = fingerprinted([replace(entry, title=title, outlet=outlet)])
        # The links of a private feed's entries may repeat its token.
        shown = replace(entry, url=reduce(without_tokens, private_feeds, entry.url or ""))
        return Fingerprinted(shown, prints), replace(reading, title=title)

    async def take(batch: Sequence[Fingerprinted], reader: ArticleReader) -> list[int]:
        links = {prints.link: entry for entry, prints in batch}
        with database.reading() as tx:
            known = imports.by_link(tx, links)
        new = await asyncio.gather(
            *(read(entry, reader) for link, entry in links.items() if link not in known)
        )
        with database.writing() as tx:
            imports.add(tx, list(filter(None, new)), now)
            stored = imports.by_link(tx, links)
        for link, (_, is_read) in stored.items():
            if not is_read:
                log.warning("%s is still being read. Try again later.", redacted(links[link].url or ""))
        return [stored[link][0] for link in links if link in stored and stored[link][1]]

    async def take_all(pool: WorkerPool) -> list[int]:
        async with Client(settings.fetch, trusted, clock) as client:
            reader, ids = ArticleReader(client, pool), []
            for start in range(0, len(listed), BATCH):
                ids += await take(listed[start : start + BATCH], reader)
            return ids

    with WorkerPool(forked=True) as pool:
        if ids := asyncio.run(take_all(pool)):
            return ids
    raise Unreadable("None of the articles could be had. Check the connection, and try again.")

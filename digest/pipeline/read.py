"""Step two: give each new article its text and summary, site by site."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from digest.fetch import requests
from digest.fetch.client import Client
from digest.fetch.robots import Robots
from digest.model.article import Reading, ReadingOutcome, Unread
from digest.model.entry import Enclosure
from digest.model.errors import FetchFailed, Unavailable, Unreadable, blame
from digest.model.feed_state import FRESH
from digest.model.limits import PAGE_SECONDS
from digest.pages.repeats import repeated, spoiled
from digest.pipeline.reading_job import Download, PagesRead, ReadingJob, summarized
from digest.runtime.pool import WorkerLost, WorkerPool
from digest.runtime.resources import HostSlots, Round
from digest.settings import Feed
from digest.store import readings, sites
from digest.text import addresses

log = logging.getLogger(__name__)

BATCH = 25
COMPARED = 25
"""How many of a site's earlier articles a batch is compared with, to find what the site repeats."""
HOSTS_AT_ONCE = 32
SAVED_WITHIN = 5.0
"""The seconds that a finished reading waits for the rest of its batch."""
MOST_PAGES = 10
"""How many addresses are asked for one article, wrappers included."""
MOST_TRANSCRIPTS = 3
SHORTEST_FULL_TEXT = 400
# The formats that name speakers and times come first.
_FORMATS = ("vtt", "json", "srt", "subrip", "html", "")


async def read(round_: Round) -> None:
    """Work off the hosts that have unread articles as they come, until cancelled."""
    reader, at_once = ArticleReader(round_.client, round_.pool), asyncio.Semaphore(HOSTS_AT_ONCE)
    busy: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def work_off(host: str) -> None:
        async with busy[host], at_once:
            while await _SiteBatch(round_, reader, host).read() == BATCH:
                pass
        round_.to_read.task_done()

    async with asyncio.TaskGroup() as group:
        while True:
            group.create_task(work_off(await round_.to_read.get()))


class _SiteBatch:
    """A site's articles are read in batches, because plugs and walls show when its pages are side by side."""

    def __init__(self, round_: Round, reader: "ArticleReader", host: str) -> None:
        self._round, self._context, self._reader, self._host = round_, round_.context, reader, host
        with self._context.database.reading() as tx:
            self._unread = readings.due(tx, host, round_.began, BATCH)
            self._repeats = frozenset(sites.repeats(tx, host))

    async def read(self) -> int:
        async with asyncio.TaskGroup() as group:
            waiting = {group.create_task(self._read(unread)) for unread in self._unread}
            while waiting:
                done, waiting = await asyncio.wait(waiting, timeout=SAVED_WITHIN)
                if outcomes := sorted((task.result() for task in done), key=lambda each: each.unread.article):
                    await self._save(await self._without_repeats(outcomes))
        return len(self._unread)

    async def _read(self, unread: Unread) -> ReadingOutcome:
        job, feed = self._job(unread), self._context.feeds.get(unread.feed)
        try:
            if feed and feed.full_text and not unread.backlog:
                return ReadingOutcome(unread, await self._reader.read(job, feed))
            return ReadingOutcome(unread, await self._round.pool.run(PAGE_SECONDS, job.from_feed))
        except Exception as raised:
            return await self._stand_in(unread, blame(raised))
        finally:
            self._round.totals.read += 1

    async def _stand_in(self, unread: Unread, error: Unavailable) -> ReadingOutcome:
        """The feed's own text: for good, or until the page is tried again."""
        log.info("%s: %s; the teaser stands in", unread.entry.url or unread.entry.title, error)
        self._round.totals.stand_ins += 1
        may_pass = error.may_pass or isinstance(error, WorkerLost)
        try:
            reading = await self._round.pool.run(PAGE_SECONDS, self._job(unread).from_feed, str(error))
        except Unreadable:
            reading = _bare(unread, error)
        return ReadingOutcome(unread, reading, next_try(unread, self._round.began) if may_pass else None)

    async def _without_repeats(self, new: Sequence[ReadingOutcome]) -> Sequence[ReadingOutcome]:
        """Learn what the site repeats, and mend the summaries, new or earlier, that this has spoiled."""
        ids, host, write = {each.unread.article for each in new}, self._host, self._round.writer.write
        try:
            with self._context.database.reading() as tx:
                earlier = [each for each in readings.latest(tx, host, COMPARED) if each.article not in ids]
            compared = [*earlier, *(each.reading for each in new)]
            if not (found := repeated(compared) - self._repeats):
                return new
            mended = await asyncio.gather(*(self._mended(each, found) for each in compared))
            changed = [(old, fresh) for old, fresh in zip(earlier, mended, strict=False) if fresh is not old]
            await write(partial(readings.revise, changes=changed))
            await write(partial(sites.add_repeats, host=host, found=found))
        except Exception as error:
            log.warning("%s: its articles were not compared: %s", host, blame(error))
            return new
        return [replace(each, reading=fresh) for each, fresh in zip(new, mended[len(earlier) :], strict=True)]

    async def _mended(self, reading: Reading, found: Set[str]) -> Reading:
        if not spoiled(reading, found):
            return reading
        recipe = self._context.settings.recipe(self._context.feeds.get(reading.feed))
        try:
            return await self._round.pool.run(
                PAGE_SECONDS, summarized, reading, recipe, self._repeats | found
            )
        except Unreadable:
            return replace(reading, summary=(), line="", more_items=None)

    async def _save(self, outcomes: Sequence[ReadingOutcome]) -> None:
        """A text that the database refuses gives way to its teaser, or to nothing. It costs no other."""
        try:
            await self._round.writer.write(partial(readings.settle, outcomes=outcomes))
        except Exception as raised:
            error, unread, reading = blame(raised), outcomes[0].unread, outcomes[0].reading
            if len(outcomes) > 1:
                for outcome in outcomes:
                    await self._save([outcome])
            elif not reading.text:
                raise
            elif reading.note:
                await self._save([ReadingOutcome(unread, _bare(unread, error))])
            else:
                await self._save([await self._stand_in(unread, error)])

    def _job(self, unread: Unread) -> ReadingJob:
        feed = self._context.feeds.get(unread.feed)
        selector, private = (feed.selector, [feed.url]) if feed else (None, [])
        return ReadingJob(unread, self._context.settings.recipe(feed), selector, self._repeats, private)


class ArticleReader:
    """Every request goes through `_download`, and so keeps robots.txt, the address guard and the limits."""

    def __init__(self, client: Client, pool: WorkerPool) -> None:
        self._robots, self._pool, self._slots = Robots(client), pool, HostSlots()

    async def read(self, job: ReadingJob, feed: Feed | None = None) -> Reading:
        """From the best place that has the article's text: its transcript, its feed or its pages."""
        entry = job.unread.entry
        async with self._slots.at(addresses.host(entry.url or "")):
            if reading := await self._from_transcript(job, feed):
                return reading
            if not (entry.url and job.unread.fetch):
                return await self._pool.run(PAGE_SECONDS, job.from_feed)
            may_be_whole = entry.content or len(entry.teaser) > SHORTEST_FULL_TEXT or entry.kind == "post"
            if may_be_whole and not job.selector:
                reading = await self._pool.run(PAGE_SECONDS, job.from_full_text)
            return reading or await self._from_pages(job, feed)

    async def _from_transcript(self, job: ReadingJob, feed: Feed | None) -> Reading | None:
        """One that is out of reach for now is worth another try. For any other fault, the show notes do."""
        passing = None
        for link in sorted(job.unread.entry.transcripts, key=_preference)[:MOST_TRANSCRIPTS]:
            try:
                return await self._pool.run(
                    PAGE_SECONDS, job.from_transcript, await self._download(link.url, feed)
                )
            except Unavailable as error:
                log.info("%s: a transcript is of no use: %s", job.unread.entry.title, error)
                if error.may_pass:
                    passing = FetchFailed(f"its transcript could not be had: {error}", error.kind)
        if passing:
            raise passing
        return None

    async def _from_pages(self, job: ReadingJob, feed: Feed | None) -> Reading:
        """Follow wrappers to the article, and the article to its last page, or as far as it can be had."""
        so_far, asked = PagesRead(onward=job.unread.entry.url), set[str]()
        while so_far.onward and so_far.onward not in asked and len(asked) < MOST_PAGES:
            asked.add(so_far.onward)
            try:
                page = await self._download(so_far.onward, feed)
                so_far = await self._pool.run(PAGE_SECONDS, job.from_page, page, so_far)
            except Unavailable as error:
                if not so_far.reading:
                    raise
                log.info("%s: a further page is left out: %s", job.unread.entry.title, error)
                break
        if not so_far.reading:
            raise Unreadable("the page only leads on to other pages")
        return so_far.reading

    async def _download(self, url: str, feed: Feed | None) -> Download:
        answer = await self._robots.get(requests.for_page(url, feed))
        return Download(answer.url, answer.body, answer.content_type)


def next_try(unread: Unread, now: datetime) -> datetime | None:
    """When to ask again for a page that failed for a passing reason, or None to give it up."""
    if unread.attempts >= 3 and now - unread.first_seen > FRESH:
        return None
    return now + min(timedelta(minutes=15) * 2 ** min(unread.attempts, 10), timedelta(hours=12))


def _preference(link: Enclosure) -> int:
    return next(rank for rank, name in enumerate(_FORMATS) if name in link.type.lower())


def _bare(unread: Unread, error: Exception) -> Reading:
    return Reading(unread.article, unread.feed, unread.entry.title, note=str(error))

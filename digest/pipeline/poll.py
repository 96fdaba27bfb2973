"""Step one: ask the feeds, and store their new entries as articles to be read."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from digest.errors import FetchFailed, Unreadable
from digest.feeds import schedule
from digest.feeds.identity import Marked, recognize
from digest.fetch import headers, requests
from digest.pipeline import jobs
from digest.pipeline.crew import Crew, Turns
from digest.pipeline.pool import FEED_SECONDS
from digest.states import FeedState, Sighting, fingerprint
from digest.store import feeds, listings
from digest.store.database import Transaction, take_turn
from digest.text.addresses import host
from digest.text.clean import counted

log = logging.getLogger(__name__)


class Poll:
    """One round of polling. `on_unread` is told of each host that has got articles to read."""

    def __init__(self, crew: Crew, now: datetime, on_unread: Callable[[str], object]) -> None:
        self._crew, self._now, self._on_unread = crew, now, on_unread
        self._feeds, self._account = crew.context.feeds, crew.account
        self._turns = Turns()
        self._unreachable: list[tuple[FeedState, str]] = []

    async def run(self, states: Sequence[FeedState]) -> None:
        self._account.feeds += len(states)
        async with asyncio.TaskGroup() as group:
            for state in states:
                group.create_task(self._poll(state))
        if self._unreachable:
            await self._crew.writer.write(self._judge_unreachable)

    async def _poll(self, state: FeedState) -> None:
        async with self._turns.at(host(self._feeds[state.id].url)):
            try:
                state, entries = await self._download(state)
            except (FetchFailed, Unreadable) as error:
                await self._fail(state, error)
            else:
                self._report(state, *await self._crew.writer.write(partial(self._save, state, entries)))
        self._account.polled += 1

    async def _download(self, state: FeedState) -> tuple[FeedState, list[Marked]]:
        """The feed's new state, and its entries if they have changed."""
        feed, now, entries = self._feeds[state.id], self._now, list[Marked]()
        response = await self._crew.client.get(
            requests.for_feed(feed, state.moved_to, schedule.validators(state, now))
        )
        if response.status != 304:
            if (body_hash := fingerprint(response.body)) != state.body_hash:
                arguments = response.body, response.url, response.content_type
                title, entries = await self._crew.pool.run(FEED_SECONDS, jobs.parse, *arguments)
                state = replace(state, title=title or state.title, body_hash=body_hash)
            etag, modified = (headers.validator(response.headers, name) for name in ("ETag", "Last-Modified"))
            moved_to = response.url if response.moved else state.moved_to  # by now known to be a real feed
            state = replace(state, etag=etag, last_modified=modified, downloaded_at=now, moved_to=moved_to)
        return schedule.answered(state, headers.max_age(response.headers), now), entries

    def _save(
        self, state: FeedState, entries: Sequence[Marked], tx: Transaction
    ) -> tuple[list[Sighting], set[str]]:
        """Entries and validators share a transaction, so a kill cannot keep the validators alone."""
        feed, now, new, hosts = self._feeds[state.id], self._now, [], set[str]()
        if entries:
            take_turn(tx)
            alike = listings.alike(tx, state.id, [marks for _, marks in entries])
            sightings = recognize(state.id, entries, alike, first_poll=None if state.news_at else now)
            hosts = listings.admit(tx, state.id, host(feed.url), sightings, now)
            new = [sighting for sighting in sightings if not sighting.known]
            if not state.news_at or any(not each.known or each.known.feed != state.id for each in sightings):
                state = replace(state, news_at=now)
        wait = feed.every or schedule.interval(state, self._every(state), now)
        feeds.save(tx, [schedule.planned(state, wait, now)])
        return new, hosts

    def _report(self, state: FeedState, new: Sequence[Sighting], hosts: set[str]) -> None:
        backlog = sum(sighting.backlog for sighting in new)
        self._account.new += len(new) - backlog
        self._account.backlog += backlog
        self._account.to_read += len(new)
        if len(new) > backlog:
            log.info("%s: %s", self._feeds[state.id].shown, counted(len(new) - backlog, "new article"))
        for each in hosts:
            self._on_unread(each)

    async def _fail(self, state: FeedState, error: FetchFailed | Unreadable) -> None:
        feed, now = self._feeds[state.id], self._now
        kind = error.kind if isinstance(error, FetchFailed) else "lasting"
        until = self._crew.client.paused_until(state.moved_to or feed.url) or now
        if kind == "paused":
            self._account.waiting += 1
            state = replace(state, polled_at=now, next_poll=now + self._every(state))
        else:
            self._account.failures[feed.shown] = str(error)
            if kind == "unreachable":
                return self._unreachable.append((state, str(error)))
            state = replace(state, answered_at=now)
            state = schedule.failed(state, str(error), self._every(state), now, gone=kind == "gone")
        await self._crew.writer.write(partial(feeds.save, polled=[schedule.resting(state, until)]))
        return None

    def _judge_unreachable(self, tx: Transaction) -> None:
        """Blame the feeds that nobody answered for, unless it is our own network that is down."""
        last_answer, now = feeds.last_answer(tx), self._now
        no_witness = len(self._crew.context.settings.origins) == 1
        for state, cause in self._unreachable:
            judge = (
                schedule.failed
                if no_witness or schedule.network_works(state, last_answer, now)
                else schedule.offline
            )
            feeds.save(tx, [judge(state, cause, self._every(state), now)])

    def _every(self, state: FeedState) -> timedelta:
        return self._feeds[state.id].every or self._crew.context.settings.fetch.every

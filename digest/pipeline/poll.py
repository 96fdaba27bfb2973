"""Step one: ask the sources, and store their new entries as articles to be read."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from digest.feeds import schedule
from digest.feeds.identity import recognize
from digest.fetch.causes import SITE_SILENT, TIMED_OUT
from digest.model.entry import Sighting
from digest.model.errors import Unavailable, blame
from digest.model.feed_state import FeedState, PollOutcome
from digest.pipeline.sources import source_for
from digest.pipeline.sources.batch import Batch, SourceTools
from digest.runtime.resources import HostSlots, Round
from digest.store import feeds, listings, succession
from digest.store.database import Transaction, take_turn
from digest.text.addresses import host, origin
from digest.text.clean import counted

log = logging.getLogger(__name__)


async def poll(round_: Round, *, only_due: bool) -> None:
    polling = _Polling(round_)
    with round_.context.database.reading() as tx:
        states = feeds.to_poll(tx, polling.now if only_due else None, round_.host)
    await polling.run([state for state in states if state.id in round_.context.feeds])


class _Polling:
    def __init__(self, round_: Round) -> None:
        self._round, self._totals, self.now = round_, round_.totals, round_.context.clock()
        self._settings, self._feeds = round_.context.settings, round_.context.feeds
        self._slots = HostSlots()
        self._unreachable: list[tuple[FeedState, str]] = []

    async def run(self, states: Sequence[FeedState]) -> None:
        self._totals.feeds += len(states)
        async with asyncio.TaskGroup() as group:
            for state in sorted(states, key=_turn):
                group.create_task(self._poll(state))
        if self._unreachable:
            await self._round.writer.write(self._judge_unreachable)

    async def _poll(self, state: FeedState) -> None:
        feed = self._feeds[state.id]
        if state.gone:
            self._totals.fail(feed.shown, f"{state.error}, so it is no longer asked")
        else:
            async with AsyncExitStack() as slot:
                await slot.enter_async_context(self._slots.at(host(feed.url)))
                await self._ask(state, slot)
        self._totals.polled += 1

    async def _ask(self, state: FeedState, slot: AsyncExitStack) -> None:
        """Save a source's batches in turn. If it then fails, it keeps the state that was saved last."""
        feed, round_ = self._feeds[state.id], self._round
        tools = SourceTools(round_.client, round_.pool, self.now, self._settings.fetch.timeout)
        try:
            async with aclosing(source_for(feed)(feed, state, tools)) as batches:
                async for batch in batches:
                    # An unchanged feed holds no memory, so the next need not wait until it is saved.
                    if not (batch.entries or feed.is_mailbox):
                        await slot.aclose()
                    state, new, hosts = await round_.writer.write(partial(self._save, state, batch))
                    self._report(state, new, hosts)
        except Exception as error:
            await self._fail(state, blame(error))

    def _save(
        self, before: FeedState, batch: Batch, tx: Transaction
    ) -> tuple[FeedState, list[Sighting], set[str]]:
        """Entries and state share a transaction, so a kill cannot leave a source ahead of its entries."""
        if batch.entries or not before.news_at:
            take_turn(tx)
        if not before.news_at:
            links = {prints.link for _, prints in batch.entries}
            before = succession.carry_on_by_content(
                tx, replace(before, title=batch.state.title), links, self._feeds.keys()
            )
        if batch.taps:
            from digest.pipeline.taps import take_mailed

            take_mailed(tx, batch.taps, self.now)
        is_first = bool(batch.entries) and (batch.afresh or not before.news_at)
        first_poll = self.now if is_first else before.unfinished_since
        sightings, hosts = self._admit(tx, batch, first_poll, is_first)
        has_news = is_first or any(not each.known or each.known.feed != before.id for each in sightings)
        state = replace(
            batch.state,
            news_at=self.now if has_news else before.news_at,
            unfinished_since=first_poll if batch.partial else None,
        )
        state = schedule.succeeded(state, self._wait(state), self.now)
        feeds.save(tx, state, "changed" if batch.entries else "unchanged")
        return state, [sighting for sighting in sightings if not sighting.known], hosts

    def _admit(
        self, tx: Transaction, batch: Batch, first_poll: datetime | None, is_first: bool
    ) -> tuple[list[Sighting], set[str]]:
        """Store a batch's entries. Returns what each was taken for, and the hosts with articles to read."""
        if not batch.entries:
            return [], set()
        id_, feed = batch.state.id, self._feeds[batch.state.id]
        alike = listings.alike(tx, id_, [prints for _, prints in batch.entries])
        # A feed lists its newest entries first, so those above a known one are new. A mailbox does not.
        resumed = not is_first and not feed.is_mailbox
        sightings = recognize(id_, batch.entries, alike, first_poll=first_poll, resumed=resumed)
        if batch.backlog:
            sightings = [replace(each, backlog=True) for each in sightings]
        return sightings, listings.admit(tx, id_, feed, sightings, self.now)

    def _report(self, state: FeedState, new: Sequence[Sighting], hosts: set[str]) -> None:
        backlog = sum(sighting.backlog for sighting in new)
        self._totals.new += len(new) - backlog
        self._totals.backlog += backlog
        self._totals.to_read += len(new)
        if len(new) > backlog:
            log.info("%s: %s", self._feeds[state.id].shown, counted(len(new) - backlog, "new article"))
        for each in hosts:
            if self._round.host in (None, each):
                self._round.to_read.put_nowait(each)

    async def _fail(self, state: FeedState, error: Unavailable) -> None:
        feed, now, every = self._feeds[state.id], self.now, self._every(state)
        outcome: PollOutcome = "paused" if error.kind == "paused" else "failed"
        until = self._round.client.paused_until(state.moved_to or feed.url)
        if error.kind == "paused":
            self._totals.waiting += 1
            state = replace(
                state, next_poll=until or now + every, polled_at=state.polled_at and min(state.polled_at, now)
            )
        else:
            self._totals.fail(feed.shown, str(error))
            if error.kind == "unreachable":
                self._unreachable.append((state, str(error)))
                return
            state = schedule.failed(
                replace(state, answered_at=now), str(error), every, now, gone=error.kind == "gone"
            )
        if until:
            state = schedule.resting(state, until)
        await self._round.writer.write(partial(feeds.save, state=state, outcome=outcome))

    def _judge_unreachable(self, tx: Transaction) -> None:
        """Blame the feeds that nobody answered for, unless it is our own network that is down."""
        servers = {origin(feed.url) for feed in self._settings.feeds if not feed.maildir}
        last_answer, no_witness = feeds.last_answer(tx), len(servers) == 1
        for state, cause in self._unreachable:
            was_asked = cause != SITE_SILENT
            blamed = was_asked and (no_witness or schedule.network_works(state, last_answer, self.now))
            judge = schedule.failed if blamed else schedule.offline
            feeds.save(tx, judge(state, cause, self._every(state), self.now), "failed")

    def _every(self, state: FeedState) -> timedelta:
        return self._feeds[state.id].every or self._settings.fetch.every

    def _wait(self, state: FeedState) -> timedelta:
        """A quiet feed is asked less often, unless it has an interval of its own or an alert watches it."""
        feed, every = self._feeds[state.id], self._every(state)
        if feed.every or any(each.alert and each.takes(feed) for each in self._settings.editions):
            return every
        return schedule.interval(state, every, self.now)


def _turn(state: FeedState) -> tuple[int, bool, float]:
    """The feed that has waited longest comes first, since its site may take only so many requests.

    A host's last feeds go unasked when too many before them hang, so those that did, or may, come last.
    """
    hangs = 1 + state.failures if (state.error or "").startswith(TIMED_OUT) else 0
    is_unknown = not state.answered_at and (not state.next_poll or state.error == SITE_SILENT)
    return hangs, is_unknown, state.answered_at.timestamp() if state.answered_at else 0

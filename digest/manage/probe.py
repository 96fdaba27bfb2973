"""Requests for addresses that the user has typed. Nothing is stored."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

from digest.feeds.discover import feed_links
from digest.feeds.links import without_reader_scheme
from digest.feeds.parse import FIND_IT, parse_feed
from digest.feeds.well_known import known_feed, without_handle
from digest.fetch import requests
from digest.fetch.client import Client, Response
from digest.model.clock import system_clock
from digest.model.entry import ParsedFeed
from digest.model.errors import Unavailable, Unreadable, blame
from digest.model.feed_state import FeedState
from digest.pipeline.sources import source_for
from digest.pipeline.sources.batch import SourceTools
from digest.runtime.resources import HostSlots
from digest.settings import Feed, Settings
from digest.settings.feed_config import trusted_origins
from digest.settings.values import web_address
from digest.text.addresses import host, without_login

Ts = TypeVarTuple("Ts")
T = TypeVar("T")

MOST_GUESSES = 12
FEWEST_LINKS = 3


@dataclass(frozen=True, slots=True)
class Checked:
    feed: Feed
    parsed: ParsedFeed
    error: str | None = None


def typed_feed(settings: Settings, address: str) -> Feed:
    """The configured feed at an address that the user typed, with its login, or else a new one."""
    address = without_handle(without_reader_scheme(address))
    url = web_address(address if "://" in address else f"https://{address}")
    return next((feed for feed in settings.feeds if feed.key == without_login(url)), None) or Feed(url=url)


async def check(settings: Settings, feeds: Sequence[Feed]) -> list[Checked]:
    async def one(feed: Feed) -> Checked:
        try:
            async with slots.at(host(feed.url)):
                return await _first_batch(feed, tools)
        except Unavailable as error:
            return Checked(feed, ParsedFeed(None, ()), str(error))

    slots = HostSlots()
    async with _tools(settings, feeds) as tools:
        return await asyncio.gather(*map(one, feeds))


async def discover(settings: Settings, typed: Feed) -> Checked:
    """The feed at an address, or the one that its site offers, or else the page there as a list of links."""
    async with _tools(settings, [typed]) as tools:
        if typed.scrape:
            return await _first_batch(typed, tools)
        refusal = None
        if known := known_feed(typed.url):
            try:
                return await _first_batch(Feed(url=known), tools)
            except Unavailable as error:
                refusal = error
        page = await tools.client.get(requests.for_feed(typed))
        try:
            return Checked(typed, parse_feed(page.body, page.url, page.content_type))
        except Unreadable as error:
            cause = str(error)
        for url in feed_links(page.body, page.url, page.content_type)[:MOST_GUESSES]:
            with suppress(Unavailable):
                answer = await tools.client.get(requests.for_feed(typed, url))
                return Checked(Feed(url=url), parse_feed(answer.body, answer.url, answer.content_type))
        if refusal and refusal.may_pass:
            raise refusal
        if cause.endswith(FIND_IT) or "html" in (page.content_type or ""):
            with suppress(Unreadable):
                scraped = await _first_batch(Feed(url=typed.url, scrape=True), tools)
                if len(scraped.parsed.entries) >= FEWEST_LINKS:
                    return scraped
        raise Unreadable(f"{cause.removesuffix(FIND_IT)}, and we found no feed or list of articles there")


async def download(settings: Settings, typed: Feed) -> Response:
    async with _tools(settings, [typed]) as tools:
        return await tools.client.get(requests.for_page(typed.url, typed))


async def _first_batch(feed: Feed, tools: SourceTools) -> Checked:
    if feed.is_mailbox:  # whose first batch would be its oldest mails
        from digest.pipeline.sources import mailbox

        return Checked(feed, await mailbox.preview(feed, tools))
    async with aclosing(source_for(feed)(feed, FeedState(0), tools)) as batches:
        batch = await anext(batches)
    return Checked(
        feed, ParsedFeed(batch.state.title, tuple(entry for entry, _ in batch.entries), not batch.partial)
    )


@asynccontextmanager
async def _tools(settings: Settings, typed: Sequence[Feed]) -> AsyncIterator[SourceTools]:
    guarded = all(feed.public_only for feed in typed)
    trusted = frozenset() if guarded else settings.origins | trusted_origins(typed)
    async with Client(settings.fetch, trusted, system_clock) as client:
        yield SourceTools(client, _ThisProcess(), system_clock(), settings.fetch.timeout)


class _ThisProcess:
    """Starting workers would take longer than a few requests do."""

    async def run(self, seconds: float, job: Callable[[*Ts], T], *args: *Ts) -> T:
        try:
            return job(*args)
        except Exception as error:
            raise blame(error) from None

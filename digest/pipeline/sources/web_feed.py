"""The source that is an RSS, Atom or JSON feed."""

import logging
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from digest.feeds import schedule
from digest.feeds.fingerprints import parse_and_fingerprint
from digest.feeds.parse import Forwarded, parse_feed
from digest.fetch import headers, requests
from digest.fetch.client import Response
from digest.model.errors import Unavailable
from digest.model.feed_state import FeedState
from digest.model.hashing import fingerprint
from digest.model.limits import FEED_SECONDS
from digest.pipeline.sources.batch import Batch, SourceTools
from digest.settings import Feed
from digest.text.access_tokens import is_announced
from digest.text.addresses import host

log = logging.getLogger(__name__)

MOST_FORWARDS = 3


async def batches(feed: Feed, state: FeedState, tools: SourceTools) -> AsyncGenerator[Batch, None]:
    yield await _ask(feed, state, tools, ())


def after_answer(state: FeedState, response: Response, now: datetime) -> FeedState:
    """What an answer says of when and how to ask next."""
    state = schedule.fresh_for(state, headers.max_age(response.headers), now)
    if response.status == 304:
        return state
    return replace(
        state,
        moved_to=response.url if response.moved else state.moved_to,
        etag=headers.validator(response.headers, "ETag"),
        last_modified=headers.validator(response.headers, "Last-Modified"),
        body_hash=fingerprint(response.body),
        downloaded_at=now,
    )


async def _ask(feed: Feed, before: FeedState, tools: SourceTools, left: tuple[str, ...]) -> Batch:
    """`left` has the addresses that have sent us on to this one."""
    request = requests.for_feed(feed, before.moved_to, schedule.validators(before, tools.now))
    response = await tools.client.get(request)
    state = after_answer(before, response, tools.now)
    if state.body_hash == before.body_hash:
        return Batch(state)
    left = (*left, request.url, response.url)

    async def ask_at(address: str) -> Batch:
        return await _ask(feed, schedule.unvalidated(replace(before, moved_to=address)), tools, left)

    def may_go(address: str) -> bool:
        return address not in left and len(left) <= 2 * MOST_FORWARDS

    try:
        parsed, entries = await tools.workers.run(
            FEED_SECONDS,
            parse_and_fingerprint,
            parse_feed,
            response.body,
            response.url,
            response.content_type,
        )
    except Forwarded as page:
        if not may_go(page.to):
            raise
        return await ask_at(page.to)
    state = replace(state, title=parsed.title or state.title)
    if parsed.moved_to and may_go(parsed.moved_to) and _keeps_access(feed, parsed.moved_to):
        with suppress(Unavailable):
            if (moved := await ask_at(parsed.moved_to)).entries:
                return moved
        state = schedule.unvalidated(state)  # so that the next poll tries again
    if parsed.whole:
        return Batch(state, entries)
    log.warning("%s breaks off before its end, so it will be asked for in full again.", feed.shown)
    return Batch(schedule.unvalidated(state), entries, partial=True)


def _keeps_access(feed: Feed, address: str) -> bool:
    """A members' feed is often a copy of the public one, with the tag that names the public one's address."""
    if feed.username and host(address) != host(feed.url):
        return False
    return all(token in address for token in feed.tokens if is_announced(token, feed.url))

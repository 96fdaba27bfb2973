"""The source that is a web page with a list of links."""

import json
from collections.abc import AsyncGenerator
from dataclasses import replace

from digest.feeds import schedule
from digest.feeds.fingerprints import parse_and_fingerprint
from digest.feeds.link_list import parse_link_list
from digest.feeds.redesign import LinkCount, backlog, starts_afresh
from digest.fetch import requests
from digest.fetch.robots import Robots
from digest.model.feed_state import FeedState
from digest.model.limits import PAGE_SECONDS
from digest.pipeline.sources.batch import Batch, SourceTools
from digest.pipeline.sources.web_feed import after_answer
from digest.settings import Feed


async def batches(feed: Feed, state: FeedState, tools: SourceTools) -> AsyncGenerator[Batch, None]:
    selector = feed.scrape if isinstance(feed.scrape, str) else None
    earlier = LinkCount(*json.loads(state.bookmark)) if state.bookmark else None
    before = state if earlier and earlier.selector == selector else schedule.unvalidated(state)
    request = requests.for_page(before.moved_to or feed.url, feed, schedule.validators(before, tools.now))
    response = await Robots(tools.client).get(request)
    state = after_answer(before, response, tools.now)
    if state.body_hash == before.body_hash:
        yield Batch(state)
        return
    parsed, entries = await tools.workers.run(
        PAGE_SECONDS,
        parse_and_fingerprint,
        parse_link_list,
        response.body,
        response.url,
        response.content_type,
        selector,
    )
    count = LinkCount(selector, len(entries), entries[-1].fingerprints.link)
    afresh = starts_afresh(earlier, count, tools.now - (state.failing_since or tools.now))
    if earlier and not afresh:
        if count.links <= earlier.links:
            count = count._replace(links=earlier.links)
        elif old := backlog(earlier, entries, before.succeeded_at or tools.now):
            yield Batch(before, old, backlog=True)
    yield Batch(
        replace(state, title=parsed.title or state.title, bookmark=json.dumps(count)), entries, afresh=afresh
    )

"""The source that is a mailbox of newsletters."""

import asyncio
import json
import logging
from collections.abc import AsyncGenerator, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

from digest.documents.newsletters.letter import Newsletter, read_letters
from digest.feeds.links import canonical
from digest.fetch.mailboxes.imap import ImapFolder, ImapSession
from digest.fetch.mailboxes.maildir import Maildir
from digest.fetch.mailboxes.progress import Bookmark, Bundle, StoredMail, bundles
from digest.model.entry import Fingerprinted, ParsedFeed
from digest.model.errors import Unreadable
from digest.model.feed_state import ABSENCE, FeedState
from digest.model.hashing import fingerprint
from digest.model.limits import PAGE_SECONDS
from digest.model.taste import TAP_MARK
from digest.pipeline.sources.batch import Batch, SourceTools
from digest.settings import Feed
from digest.settings.feed_config import Taps
from digest.settings.mailbox_address import maildir_path

log = logging.getLogger(__name__)

PREVIEWED = 10


async def batches(
    feed: Feed, state: FeedState, tools: SourceTools, latest: int = 0
) -> AsyncGenerator[Batch, None]:
    is_first = not state.news_at or state.unfinished_since is not None
    last_read = None if is_first else state.downloaded_at
    title = feed.imap.folder if feed.imap else maildir_path(feed.url).name
    coming = _bundles(feed, Bookmark(*json.loads(state.bookmark or "[]")), tools, latest)
    # One thread, so that the mailbox is closed only after the call that is under way.
    thread = ThreadPoolExecutor(1)
    try:
        while bundle := await asyncio.wrap_future(thread.submit(next, coming, None)):
            new, old, taps = list[Fingerprinted](), list[Fingerprinted](), {}
            for entry, prints, received in await _letters(feed, bundle.mails, tools):
                if TAP_MARK in entry.title:
                    taps[prints.guid or 0] = entry.title
                elif not isinstance(feed, Taps):
                    # By the link to its web version, a letter is known as the article that a feed lists.
                    link = fingerprint(canonical(entry.url)) if entry.url else None
                    was_moved_in = last_read and received < last_read - ABSENCE
                    (old if was_moved_in else new).append(Fingerprinted(entry, replace(prints, link=link)))
            if old:
                yield Batch(state, old, backlog=True)
            read_at = tools.now if bundle.is_last else state.downloaded_at
            state = replace(state, title=title, bookmark=json.dumps(bundle.bookmark), downloaded_at=read_at)
            yield Batch(state, new, partial=is_first and not bundle.is_last, taps=taps)
    finally:
        thread.submit(coming.close)
        thread.shutdown(wait=False)


async def preview(feed: Feed, tools: SourceTools) -> ParsedFeed:
    """The latest letters, the newest first. That tries the login, and takes no longer for a full folder."""
    found = [batch async for batch in batches(feed, FeedState(0), tools, PREVIEWED)]
    entries = [entry for batch in found for entry, _ in batch.entries]
    entries.sort(key=lambda entry: entry.published or tools.now, reverse=True)
    return ParsedFeed(found[-1].state.title, tuple(entries), whole=len(entries) < PREVIEWED)


def _bundles(
    feed: Feed, bookmark: Bookmark, tools: SourceTools, latest: int
) -> Generator[Bundle, None, None]:
    if feed.maildir:
        yield from bundles(Maildir(feed.maildir), bookmark, latest)
    elif feed.imap:
        with closing(ImapSession(feed.imap, tools.timeout)) as session:
            yield from bundles(ImapFolder(session), bookmark, latest)


async def _letters(feed: Feed, mails: list[StoredMail], tools: SourceTools) -> list[Newsletter]:
    """A mail that is too much for a worker costs no other, and still makes a headline."""
    if not mails:
        return []
    try:
        return await tools.workers.run(PAGE_SECONDS, read_letters, [(mail.raw, mail.date) for mail in mails])
    except Unreadable as error:
        if len(mails) > 1:
            return [letter for mail in mails for letter in await _letters(feed, [mail], tools)]
        (mail,) = mails
        log.warning("%s: the text of a mail of %s is left out: %s", feed.shown, mail.date.date(), error)
    header = mail.raw.replace(b"\r", b"").partition(b"\n\n")[0]
    return await _letters(feed, [mail._replace(raw=header)], tools) if header != mail.raw else []

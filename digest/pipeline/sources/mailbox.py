"""The source that is a mailbox of newsletters."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

from digest.documents.newsletters.letter import Newsletter, read_letter
from digest.feeds.links import canonical
from digest.fetch.mailboxes.imap_folder import ImapFolder
from digest.fetch.mailboxes.imap_session import ImapSession
from digest.fetch.mailboxes.maildir import Maildir
from digest.fetch.mailboxes.progress import Bookmark, Bundle, OpenMailbox, StoredMail, Withheld, bundles
from digest.model.entry import Fingerprinted, ParsedFeed
from digest.model.errors import FetchFailed, Unreadable
from digest.model.feed_state import ABSENCE, FeedState
from digest.model.hashing import fingerprint
from digest.model.limits import PAGE_SECONDS
from digest.pipeline.sources.batch import Batch, SourceTools
from digest.settings import Feed
from digest.settings.feed_config import Taps
from digest.settings.mailbox_address import TAP_MARK

log = logging.getLogger(__name__)

PREVIEWED = 10


async def batches(feed: Feed, state: FeedState, tools: SourceTools) -> AsyncGenerator[Batch, None]:
    is_first = not state.news_at or state.unfinished_since is not None
    last_read, state = None if is_first else state.downloaded_at, replace(state, title=_title(feed))
    # One thread, so that the mailbox is closed only after the call that is under way.
    thread, coming = ThreadPoolExecutor(1), _bundles(feed, Bookmark.from_text(state.bookmark), tools)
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
            state = replace(state, bookmark=bundle.bookmark.text)
            if bundle.is_last:
                state = replace(state, downloaded_at=tools.now)
                for cause in bundle.causes:
                    log.warning("%s: %s. It will be tried again.", feed.shown, cause)
            yield Batch(state, new, partial=is_first and not bundle.is_last, taps=taps)
    finally:
        thread.submit(coming.close)
        thread.shutdown(wait=False)


async def preview(feed: Feed, tools: SourceTools) -> ParsedFeed:
    """The latest letters, the newest first. That tries the login, and takes no longer for a full folder."""

    def latest() -> tuple[int, list[StoredMail | Withheld]]:
        with _opened(feed, tools) as mailbox:
            numbers = mailbox.numbers(Bookmark())
            return len(numbers), list(mailbox.read(numbers[-PREVIEWED:]))

    count, found = await asyncio.to_thread(latest)
    mails = [mail for mail in found if isinstance(mail, StoredMail)]
    if not mails and (causes := [mail.cause for mail in found if isinstance(mail, Withheld)]):
        raise FetchFailed(causes[0], "passing")
    entries = [letter.entry for letter in await _letters(feed, mails, tools)]
    entries.sort(key=lambda entry: entry.published or tools.now, reverse=True)
    return ParsedFeed(_title(feed), tuple(entries), whole=count <= PREVIEWED)


def _title(feed: Feed) -> str:
    return feed.imap.folder if feed.imap else feed.url.rstrip("/").rpartition("/")[2].removeprefix("maildir:")


@contextmanager
def _opened(feed: Feed, tools: SourceTools) -> Iterator[OpenMailbox]:
    if account := feed.imap:
        with closing(ImapSession(account, tools.timeout)) as session:
            yield ImapFolder(session)
    else:
        assert feed.maildir
        yield Maildir(feed.maildir)


def _bundles(feed: Feed, bookmark: Bookmark, tools: SourceTools) -> Generator[Bundle, None, None]:
    with _opened(feed, tools) as mailbox:
        yield from bundles(mailbox, bookmark)


async def _letters(feed: Feed, mails: Sequence[StoredMail], tools: SourceTools) -> list[Newsletter]:
    """A mail that is too much for a worker costs no other, and still makes a headline."""
    if not mails:
        return []
    try:
        return await tools.workers.run(PAGE_SECONDS, _read, mails)
    except Unreadable as error:
        if len(mails) > 1:
            return [letter for mail in mails for letter in await _letters(feed, [mail], tools)]
        log.warning("%s: the text of a mail of %s is left out: %s", feed.shown, mails[0].date.date(), error)
    with suppress(Unreadable):
        header = mails[0]._replace(raw=mails[0].raw.replace(b"\r", b"").partition(b"\n\n")[0])
        return await tools.workers.run(PAGE_SECONDS, _read, [header])
    return []


def _read(mails: Sequence[StoredMail]) -> list[Newsletter]:
    return [letter for mail in mails if (letter := read_letter(mail.raw, mail.date))]

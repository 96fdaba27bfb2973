"""Adding feeds to the config: one by its address, or those of a subscription list."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from digest.feeds.links import feed_key
from digest.manage.config_file import add_feeds
from digest.model.entry import ParsedFeed
from digest.model.errors import DigestError, Unavailable, Unreadable, UsageError
from digest.settings import Feed, Settings
from digest.settings.loading import load
from digest.settings.values import sqlite_file
from digest.text.addresses import redacted, without_login


@dataclass(frozen=True, slots=True)
class Added:
    """The feed that an address led to, and what it lists. That is None if the config had the feed already.

    A feed is `revived` if it had said that it was gone for good.
    """

    feed: Feed
    parsed: ParsedFeed | None = None
    revived: bool = False


def add(
    settings: Settings,
    address: str,
    *,
    name: str | None = None,
    section: str | None = None,
    selector: str | None = None,
    public_only: bool = False,
) -> Added:
    """Find the source at an address and add it. With `selector`, that is the page's links.

    With `public_only`, no private address is asked, now or at any poll.
    """
    from digest.manage import probe
    from digest.markup.tree import check_selector

    def configured_or_new(address: str) -> Feed:
        typed = probe.typed_feed(settings, address)
        alike = (feed for feed in settings.feeds if feed_key(feed.key) == feed_key(typed.key))
        return typed if typed in settings.feeds else next(alike, typed)

    if (typed := configured_or_new(address)) in settings.feeds:
        return Added(typed, revived=_revive(settings, typed))
    if selector:
        check_selector(selector)
    typed = Feed(url=typed.url, scrape=selector or False, public_only=public_only)
    try:
        found = asyncio.run(probe.discover(settings, typed))
    except Unavailable as error:
        raise DigestError(f"{typed.shown} was not added: {error}. {_advice(address, error)}") from None
    if (feed := configured_or_new(found.feed.url)) in settings.feeds:
        return Added(feed, revived=_revive(settings, feed))
    table = {
        "url": feed.url,
        "name": name or found.parsed.title,
        "section": section,
        "scrape": found.feed.scrape,
        "public_only": public_only,
    }
    add_feeds(settings.file, [table])
    return Added(found.feed, found.parsed, _revive(settings, feed))


@dataclass(frozen=True, slots=True)
class Imported:
    """How many feeds were added, how many were there, and the names of what was no feed."""

    added: int
    known: int
    skipped: Sequence[str]


def import_list(path: Path, body: bytes, *, public_only: bool = False) -> Imported:
    """Add the feeds of OPML or a list of addresses."""
    from digest.feeds.subscriptions import read_subscriptions
    from digest.fetch.guard import is_plainly_private

    feeds = load(path).feeds if path.exists() else ()
    known = {feed_key(form) for feed in feeds for form in (feed.key, feed.shown)}
    listed, skipped = read_subscriptions(body)
    new = [each for each in listed if feed_key(each.url) not in known]
    for each in new:
        if public_only and is_plainly_private(without_login(each.url)):
            raise UsageError(
                f"{redacted(each.url)} is a private address. Use `digest feeds import` for this list."
            )
    tables = (
        {"url": url, "name": name, "section": section, "scrape": is_page, "public_only": public_only}
        for url, name, section, is_page in new
    )
    add_feeds(path, tables)
    return Imported(len(new), len(listed) - len(new), skipped)


def _revive(settings: Settings, feed: Feed) -> bool:
    if (file := sqlite_file(settings.database)) and not file.exists():
        return False  # and no archive is made for the sake of asking
    from digest.store import feeds
    from digest.store.database import Database

    with Database(settings.database) as database, database.writing() as tx:
        return feeds.revive(tx, feed)


def _advice(address: str, error: Unavailable) -> str:
    if isinstance(error, Unreadable):
        return "If the page lists articles, give a CSS selector for their links with `--scrape`."
    first = "Check the address" if "://" in address else "If the site has no https, start with http://"
    return f"{first}. A feed that needs a login goes straight into the config."

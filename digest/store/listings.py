"""Which feed lists which article, and taking in new entries."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, select, union

from digest.model.entry import Discussion, Fingerprints, Listing, Sighting
from digest.settings import Feed
from digest.store import readings, senders
from digest.store.database import Transaction
from digest.store.tables import articles, listings, unread
from digest.text.addresses import host, without_tokens

_CHUNK = 4000  # well under each database's limit on parameters
_FINGERPRINTS = [field.name for field in fields(Fingerprints)]
_FEED = listings.c.feed_id + 0 == bindparam("feed")  # "+ 0" steers the planner to the other indexes
_ALIKE = union(
    select(listings.c.id).where(listings.c.link.in_(bindparam("links", expanding=True))),
    select(listings.c.id).where(listings.c.first_link.in_(bindparam("links", expanding=True))),
    select(listings.c.id).where(listings.c.guid.in_(bindparam("guids", expanding=True)), _FEED),
    select(listings.c.id).where(listings.c.title.in_(bindparam("titles", expanding=True)), _FEED),
)
_LOOKUP = (
    select(*listings.c["id", "feed_id", "article_id"], articles.c.title.label("headline"))
    .add_columns(*listings.c["first_link", *_FINGERPRINTS, "discussion", "points", "comments"])
    .join(articles)
    .where(listings.c.id.in_(_ALIKE))
)
_REFRESH = (
    listings.update()
    .where(listings.c.id == bindparam("listing"))
    .values(first_link=func.coalesce(listings.c.first_link, listings.c.link))
)
_STANDING = select(articles.c.kind, readings.IS_NEWS).where(articles.c.id == bindparam("article"))
_COPIED = ("title", "author", "categories", "image", "published", "kind", "duration")

_UNSHOWN = ("entry", "private_media")
_ADD = articles.insert().returning(articles.c.id, sort_by_parameter_order=True)


def alike(tx: Transaction, feed: int, fingerprints: Sequence[Fingerprints]) -> list[Listing]:
    """Any feed's listings with one of these links, and this feed's with one of these guids or titles."""
    found = {}
    for start in range(0, len(fingerprints), _CHUNK):
        some = fingerprints[start : start + _CHUNK]
        wanted = {f"{name}s": [getattr(each, name) for each in some] for name in ("link", "guid", "title")}
        for row in tx.execute(_LOOKUP, wanted | {"feed": feed}):
            id_, lister, article, title, first_link, *rest = row
            found[id_] = Listing(
                id_, lister, article, title, Fingerprints(*rest[:6]), first_link, Discussion(*rest[6:])
            )
    return list(found.values())


def admit(tx: Transaction, feed: int, source: Feed, sightings: Sequence[Sighting], now: datetime) -> set[str]:
    """Store what a poll saw, and return the hosts that now have articles to read."""
    known = [(sighting, sighting.known) for sighting in sightings if sighting.known]
    changed = [
        _shown(_listing(s), source) | {"listing": old.id}
        for s, old in known
        if old.feed == feed and _has_changed(old, s)
    ]
    if changed:
        tx.execute(_REFRESH, changed)

    def site(sighting: Sighting) -> str:
        return host(sighting.entry.url or "")[:253] or host(source.url)

    def queued(article: int, sighting: Sighting) -> dict[str, Any]:
        fetch = sighting.own_page and not sighting.backlog
        place = {"article_id": article, "feed_id": feed, "host": site(sighting), "fetch": fetch}
        return _shown(readings.entry_columns(sighting.entry), source) | place

    new = [sighting for sighting in sightings if not sighting.known]
    added: list[tuple[int, Sighting]] = []
    if new:
        rows = [_shown(_article(s, source, now), source) | {"feed_id": feed, "host": site(s)} for s in new]
        added = list(zip(tx.scalars(_ADD, rows), new, strict=True))
        tx.execute(unread.insert(), [queued(*each) for each in added])
    joined = [(old.article, sighting) for sighting, old in known if old.feed != feed]
    to_read = list(added)
    for id_, sighting in joined:
        kind, is_news = tx.execute(_STANDING, {"article": id_}).one()
        is_letter = "newsletter" in (kind, sighting.entry.kind)
        if is_letter or not (is_news or sighting.backlog):  # the page of backlog has not been read
            readings.queue_again(tx, queued(id_, sighting), keep_both=is_letter)
            to_read.append((id_, sighting))
    if listed := added + joined:
        own = {"feed_id": feed, "seen": now}
        tx.execute(
            listings.insert(),
            [
                own | _shown(_listing(s), source) | {"article_id": id_, "backlog": s.backlog}
                for id_, s in listed
            ],
        )
    return {site(sighting) for _, sighting in to_read}


def _has_changed(old: Listing, sighting: Sighting) -> bool:
    before = (old.fingerprints, old.fingerprints.wording, old.discussion)
    return before != (sighting.fingerprints, sighting.fingerprints.wording, sighting.entry.discussion)


def _shown(row: dict[str, Any], source: Feed) -> dict[str, Any]:
    """Without the feed's tokens. Only the columns that serve to ask for a page or a recording keep them."""
    if not source.tokens:
        return row
    texts = {name: value for name, value in row.items() if isinstance(value, str) and name not in _UNSHOWN}
    return row | {name: without_tokens(text, source.url) for name, text in texts.items()}


def _article(sighting: Sighting, source: Feed, now: datetime) -> dict[str, Any]:
    entry = sighting.entry
    # A recording does not play without its token, so it is not offered.
    is_private = entry.media and without_tokens(entry.media, source.url) != entry.media
    return {name: getattr(entry, name) for name in _COPIED} | {
        "url": None if is_private and entry.url == entry.media else entry.url,
        "media": None if is_private else entry.media,
        "publisher": entry.outlet,
        "section": senders.own_section(source, entry.outlet),
        "private_media": entry.media if source.transcribe and is_private else None,
        "first_seen": now,
        "date": min(entry.published or now, now),
    }


def _listing(sighting: Sighting) -> dict[str, Any]:
    said = sighting.entry.discussion
    return {name: getattr(sighting.fingerprints, name) for name in _FINGERPRINTS} | {
        "discussion": said.url,
        "points": said.points,
        "comments": said.comments,
    }

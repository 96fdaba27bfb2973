"""Articles that come from a file of stars. They belong to a feed that is never polled, and are backlog."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import or_, select

from digest.model.article import Reading
from digest.model.entry import Fingerprinted, Sighting
from digest.model.hashing import fingerprint
from digest.settings import Feed
from digest.store import listings, readings
from digest.store.database import Transaction, take_turn
from digest.store.tables import articles, feeds, unread
from digest.store.tables import listings as listed

_SOURCE = Feed(url="https://imported.invalid/")
_FEED = {"key": fingerprint("imported"), "url": "imported", "host": "", "name": "Imported"}


def by_link(tx: Transaction, links: Collection[int | None]) -> dict[int | None, tuple[int, bool]]:
    """For each link's fingerprint that the archive has: the article, and whether it has been read."""
    query = select(*listed.c["link", "first_link"], articles.c.id, articles.c.text_source.is_not(None))
    rows = tx.execute(
        query.join(articles)
        .where(or_(listed.c.link.in_(links), listed.c.first_link.in_(links)))
        .order_by(articles.c.id)
    )
    return {link: (id_, is_read) for *both, id_, is_read in rows for link in both if link in links}


def add(tx: Transaction, read: Sequence[tuple[Fingerprinted, Reading]], now: datetime) -> None:
    """Store articles with their readings, unless a poll has brought them meanwhile."""
    take_turn(tx)
    known = by_link(tx, {prints.link for (_, prints), _ in read})
    new = [(entry, prints, reading) for (entry, prints), reading in read if prints.link not in known]
    if not new:
        return
    feed = tx.scalar(select(feeds.c.id).where(feeds.c.key == _FEED["key"]))
    feed = feed or tx.execute(feeds.insert().returning(feeds.c.id), _FEED).scalar_one()
    listings.admit(
        tx, feed, _SOURCE, [Sighting(entry, prints, None, False, True) for entry, prints, _ in new], now
    )
    ids = by_link(tx, {prints.link for _, prints, _ in new})
    readings.save(tx, [replace(reading, article=ids[prints.link][0]) for _, prints, reading in new])
    tx.execute(unread.delete().where(unread.c.feed_id == feed, ~unread.c.fetch))

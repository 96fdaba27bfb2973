"""Carrying on where an edition or a feed left off, when the config gives it another name or address."""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Row, exists, func, or_, select

from digest.model.feed_state import ABSENCE, FeedState
from digest.settings.edition_config import Audience
from digest.store import ownership
from digest.store.database import Transaction
from digest.store.tables import (
    digests,
    edition_failures,
    feeds,
    listings,
    placements,
    schedules,
    subscriptions,
    unread,
)


def former_names(
    tx: Transaction, wanted: Mapping[str, Set[int]], audiences: Mapping[str, Audience], now: datetime
) -> dict[str, str]:
    """For each new edition, the one for the same people that left lately and had most nearly its feeds."""
    left: dict[str, set[int]] = defaultdict(set)
    lately = or_(subscriptions.c.dropped.is_(None), subscriptions.c.dropped >= now - ABSENCE)
    for name, feed in tx.execute(select(*subscriptions.c["edition", "feed_id"]).where(lately)):
        left[name].add(feed)
    if not (gone := left.keys() - wanted.keys()):
        return {}
    new = wanted.keys() - {*tx.scalars(select(subscriptions.c.edition).union(select(digests.c.edition)))}
    before = ownership.audiences(tx)
    likeness = {
        (one, old): len(wanted[one] & left[old]) / len(wanted[one] | left[old])
        for one in new
        for old in gone
        if audiences[one].is_like(before.get(old, Audience()))
    }
    former: dict[str, str] = {}
    # With no feed in common, it is the same edition only if its feeds have got new addresses meanwhile.
    polled = set(tx.scalars(select(feeds.c.id).where(feeds.c.seconds.is_not(None))))
    # Where the feeds do not tell two editions apart, their order in the config does.
    order = {name: position for position, name in enumerate(wanted)}
    made = dict(
        tx.execute(select(digests.c.edition, func.min(digests.c.id)).group_by(digests.c.edition)).all()
    )
    for one, old in sorted(
        likeness, key=lambda pair: (-likeness[pair], order[pair[0]], made.get(pair[1], 0), pair[1])
    ):
        is_alike = likeness[one, old] or (len(likeness) == 1 and left[old].isdisjoint(polled))
        if is_alike and one not in former and old not in former.values():
            former[one] = old
    return former


def rename_edition(tx: Transaction, old: str, new: str) -> None:
    """Its back issues keep the name that their files and links have."""
    first_name = func.coalesce(digests.c.first_name, digests.c.edition)
    tx.execute(digests.update().where(digests.c.edition == old).values(edition=new, first_name=first_name))
    for table in (schedules, edition_failures):
        tx.execute(table.delete().where(table.c.edition == new))
    for table in (subscriptions, schedules, placements, edition_failures):
        tx.execute(table.update().where(table.c.edition == old).values(edition=new))


def carry_on_renamed_feeds(tx: Transaction, configured: Set[int]) -> None:
    """Pair feeds that have no articles yet with those that had their name, or nearly their address."""
    if not (departed := _departed(tx, configured)):
        return
    empty = ~exists().where(listings.c.feed_id == feeds.c.id)
    for new in (row for row in tx.execute(select(feeds).where(empty)).all() if row.id in configured):
        alike = [
            old
            for old in departed
            if _place(old.url) == _place(new.url) or (new.name and old.name == new.name)
        ]
        if alike:
            departed.remove(alike[0])
            _carry_on(tx, alike[0], new.id)


def carry_on_by_content(
    tx: Transaction, state: FeedState, links: Set[int | None], configured: Set[int]
) -> FeedState:
    """At a feed's first poll, take it for a departed one that had its title or most of its links."""
    for old in _departed(tx, configured):
        listed = select(listings.c.link).where(listings.c.feed_id == old.id, listings.c.link.is_not(None))
        if (old.title and old.title == state.title) or 2 * len(links & set(tx.scalars(listed))) > len(links):
            _carry_on(tx, old, state.id)
            return replace(state, news_at=old.news_at, unfinished_since=old.succeeded_at)
    return state


def _departed(tx: Transaction, configured: Set[int]) -> list[Row[*tuple[Any, ...]]]:
    """The feeds that an edition still keeps a place for, though the config no longer has them."""
    kept = select(subscriptions.c.feed_id).where(subscriptions.c.dropped.is_not(None))
    query = select(feeds).where(feeds.c.id.in_(kept)).order_by(feeds.c.id)
    return [row for row in tx.execute(query) if row.id not in configured]


def _place(url: str) -> str:
    """An address, whose tokens are masked already, without what does not change the feed behind it."""
    return url.partition("://")[2].removeprefix("www.").rstrip("/").lower()


def _carry_on(tx: Transaction, old: Row[*tuple[Any, ...]], new: int) -> None:
    """Hand over a feed's listings and its place in each edition.

    What it did not list at its last poll, though that was old by then, is backlog. Its articles keep their
    outlet and section, so a wrong guess costs no more than one last sending of those that were waiting.
    """
    own = subscriptions.c.feed_id == old.id
    places, taking = tx.execute(select(subscriptions).where(own)).all(), subscriptions.c.feed_id == new
    furthest = max(place.cursor for place in places)
    tx.execute(subscriptions.update().where(taking).values(cursor=furthest, start=furthest))
    for place in places:
        same = subscriptions.update().where(taking, subscriptions.c.edition == place.edition)
        tx.execute(same.values(cursor=place.cursor, start=place.start))
    tx.execute(subscriptions.delete().where(own))
    for table in (listings, unread):
        tx.execute(table.update().where(table.c.feed_id == old.id).values(feed_id=new))
    handed = {"news_at": old.news_at, "unfinished_since": old.succeeded_at}
    tx.execute(feeds.update().where(feeds.c.id == new).values(handed))
    tx.execute(
        feeds.update().where(feeds.c.id == old.id).values(news_at=None, body_hash=None, downloaded_at=None)
    )

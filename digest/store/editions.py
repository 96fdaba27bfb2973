"""Which feeds each edition follows, and the articles that it has not carried yet."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Select, bindparam, exists, func, select

from digest.model.feed_state import ABSENCE, FRESH
from digest.settings import Edition
from digest.store import tables
from digest.store.database import Transaction, take_turn
from digest.store.selection import Selection, narrowed
from digest.store.tables import articles, edition_failures, listings, placements, subscriptions, unread
from digest.text.query import parse

_ONE = (subscriptions.c.edition == bindparam("name")) & (subscriptions.c.feed_id == bindparam("feed"))
_IS_UNPAUSED = subscriptions.c.feed_id.in_(
    select(tables.feeds.c.id).where(tables.feeds.c.seconds.is_not(None))
)
_IS_PENDING = exists().where(unread.c.article_id == articles.c.id)


@dataclass(frozen=True, slots=True)
class Awaiting:
    """By article, the feeds that list it and its length in words; by feed, the cursor once they are placed.

    `unread` tells that more are on their way.
    """

    feeds: Mapping[int, Collection[int]]
    words: Mapping[int, int]
    cursors: Mapping[int, int] = field(default_factory=dict)
    unread: bool = False


@dataclass(frozen=True, slots=True)
class ListingProgress:
    """`before_start` is None where the archive does not say when the edition took up the feed."""

    feed: int
    backlog: bool
    passed: bool
    before_start: bool | None


def subscribe(tx: Transaction, feeds_by_edition: Mapping[str, Set[int]], now: datetime) -> None:
    """Give the editions these feeds.

    A feed that is new to an edition starts with its last two days or, if it has just left another edition,
    with what was waiting there.
    """
    wanted = {(name, feed) for name, ids in feeds_by_edition.items() for feed in ids}
    tx.execute(subscriptions.delete().where(subscriptions.c.dropped < now - ABSENCE))
    present = {(row.edition, row.feed_id): row for row in tx.execute(select(subscriptions))}
    changes = [
        {"name": name, "feed": feed, "dropped": None if row.dropped else now}
        for (name, feed), row in present.items()
        if bool(row.dropped) == ((name, feed) in wanted)
    ]
    if changes:
        tx.execute(subscriptions.update().where(_ONE), changes)
    if added := wanted - present.keys():
        old = select(listings.c.feed_id, func.max(listings.c.id)).where(listings.c.seen < now - FRESH)
        cursors = dict(tx.execute(old.group_by(listings.c.feed_id)).all())
        for left in (row for pair, row in present.items() if pair not in wanted):
            cursors[left.feed_id] = min(left.cursor, cursors.get(left.feed_id, 0))
        rows = [{"edition": name, "feed_id": feed, "cursor": cursors.get(feed, 0)} for name, feed in added]
        tx.execute(subscriptions.insert(), [row | {"start": row["cursor"]} for row in rows])


def failures(tx: Transaction) -> dict[str, str]:
    """By edition, why its last digest could not be made."""
    return dict(tx.execute(select(edition_failures)).all())


def set_failure(tx: Transaction, edition: str, cause: str | None) -> None:
    tx.execute(edition_failures.delete().where(edition_failures.c.edition == edition))
    if cause:
        tx.execute(edition_failures.insert().values(edition=edition, cause=cause))


def unplaced(tx: Transaction, edition: Edition) -> set[int]:
    """The listings whose articles the edition wants, and has not carried yet."""
    placed = exists().where(placements.c.article_id == articles.c.id, placements.c.edition == edition.name)
    wanted = narrowed(tx, _after_cursor(edition.name), _selection(edition))
    return set(tx.scalars(wanted.where(~listings.c.backlog, ~placed)))


def awaiting(tx: Transaction, edition: Edition, untranscribed: Collection[int]) -> Awaiting:
    chosen = unplaced(tx, edition)

    feeds, words, cursors = defaultdict(list), {}, {}
    held, more = set(), False
    details = _after_cursor(edition.name).add_columns(
        *listings.c["feed_id", "article_id"], articles.c.words, _IS_PENDING
    )
    for listing, feed, article, length, is_pending in tx.execute(details.order_by(listings.c.id)):
        more |= length is None
        if listing in chosen:
            feeds[article].append(feed)
            words[article] = length
        elif is_pending or article in untranscribed:
            held.add(feed)  # its text is still to come, and may match the edition's search
        if feed not in held:
            cursors[feed] = listing
    return Awaiting(feeds, words, cursors, more)


def pass_over(tx: Transaction, edition: Edition, now: datetime) -> None:
    """Move on from old articles that its search did not match, which a digest does only when one is made.

    Months of them would otherwise come at once to a wider search, or to an edition that takes over the feed.
    """
    take_turn(tx)
    chosen, cursors, held = unplaced(tx, edition), {}, set()
    old = _after_cursor(edition.name).where(listings.c.seen < now - ABSENCE).order_by(listings.c.id)
    for listing, feed, is_pending in tx.execute(old.add_columns(listings.c.feed_id, _IS_PENDING)):
        if is_pending or listing in chosen:
            held.add(feed)
        elif feed not in held:
            cursors[feed] = listing
    advance(tx, edition.name, cursors)


def newest_of_each_feed(tx: Transaction, edition: Edition, limit: int) -> Awaiting:
    query = narrowed(tx, _listed(edition.name).where(_IS_UNPAUSED), _selection(edition)).add_columns(
        listings.c.feed_id, *articles.c["id", "words"]
    )
    feeds: dict[int, list[int]] = defaultdict(list)
    words, seen = {}, set[int]()
    with tx.execute(query.order_by(articles.c.date.desc(), listings.c.id)) as rows:
        for _, feed, article, length in rows:
            if feed not in seen and len(seen) < limit:
                seen.add(feed)
                feeds[article].append(feed)
                words[article] = length
    return Awaiting(feeds, words)


def advance(tx: Transaction, edition: str, cursors: Mapping[int, int]) -> None:
    if cursors:
        rows = [{"name": edition, "feed": feed, "cursor": cursor} for feed, cursor in cursors.items()]
        tx.execute(subscriptions.update().where(_ONE), rows)


def progress(tx: Transaction, edition: str, article: int) -> list[ListingProgress]:
    """How far the edition has got with each of its feeds' listings of an article."""
    query = _listed(edition).add_columns(
        *listings.c["feed_id", "backlog"],
        listings.c.id <= subscriptions.c.cursor,
        listings.c.id <= subscriptions.c.start,
    )
    return [ListingProgress(*row[1:]) for row in tx.execute(query.where(articles.c.id == article))]


def _selection(edition: Edition) -> Selection:
    return Selection(parse(edition.search) if edition.search else None)


def _after_cursor(edition: str) -> Select[int]:
    return _listed(edition).where(listings.c.id > subscriptions.c.cursor, _IS_UNPAUSED)


def _listed(edition: str) -> Select[int]:
    followed = subscriptions.join(listings, listings.c.feed_id == subscriptions.c.feed_id).join(
        articles, articles.c.id == listings.c.article_id
    )
    return (
        select(listings.c.id)
        .select_from(followed)
        .where(subscriptions.c.edition == edition, subscriptions.c.dropped.is_(None))
    )

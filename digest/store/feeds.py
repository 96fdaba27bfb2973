"""The feeds that we know, the state of their polling, and how much of each reaches a mail."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from datetime import datetime, timedelta
from typing import Any, get_args

from sqlalchemy import ColumnElement, Integer, bindparam, cast, func, or_, select

from digest.model.feed_state import ABSENCE, FeedState, PollOutcome
from digest.model.hashing import fingerprint
from digest.settings import Feed
from digest.store.database import Transaction, among
from digest.store.tables import articles, feeds, listings, placements
from digest.text.addresses import MAILDIR, host

OUTLET = func.coalesce(feeds.c.name, feeds.c.title, feeds.c.host).label("outlet")
POLLED = feeds.c.seconds.is_not(None) & ~feeds.c.gone
ON_NETWORK = feeds.c.host != MAILDIR

_STATE = [feeds.c[field.name] for field in fields(FeedState)]
_UPDATE = feeds.update().where(feeds.c.id == bindparam("feed"))
_POLLS = {outcome: feeds.c[f"polls_{outcome}"] for outcome in get_args(PollOutcome)}
_SAVE = {outcome: _UPDATE.values({column: column + 1}) for outcome, column in _POLLS.items()}
_FORGOTTEN = {name: value for name, value in asdict(FeedState(0)).items() if name not in ("id", "title")}


def update(tx: Transaction, configured: Sequence[Feed], every: timedelta, now: datetime) -> None:
    """Bring the known feeds in line with the config. Those that left stay, for their articles' sake."""
    wanted = {fingerprint(feed.key): _described(feed, every) for feed in configured}
    for row in tx.execute(select(feeds)).mappings().all():
        change = wanted.get(row["key"], {"seconds": None, "gone": False})
        if change["seconds"] not in (None, row["seconds"]) and row["polled_at"]:
            due = row["polled_at"] + timedelta(seconds=change["seconds"])
            change["next_poll"] = max(due, row["rest_until"] or due)
            if row["seconds"] is None and now - row["polled_at"] > ABSENCE:
                change |= _FORGOTTEN  # it starts afresh, so that what it published meanwhile is backlog
        if any(row[name] != value for name, value in change.items()):
            tx.execute(_UPDATE, change | {"feed": row["id"]})


def add(tx: Transaction, configured: Sequence[Feed], every: timedelta) -> None:
    """Add those of the configured feeds that are new."""
    known = set(tx.scalars(select(feeds.c.key)))
    rows = [
        _described(feed, every) | {"key": key}
        for feed in configured
        if (key := fingerprint(feed.key)) not in known
    ]
    if rows:
        tx.execute(feeds.insert(), rows)


def ids(tx: Transaction, configured: Sequence[Feed]) -> dict[int, Feed]:
    """The configured feeds that are registered, by id, in the config's order."""
    known = dict(tx.execute(select(feeds.c.key, feeds.c.id)).all())
    return {known[key]: feed for feed in configured if (key := fingerprint(feed.key)) in known}


def states(tx: Transaction, ids: Iterable[int]) -> dict[int, FeedState]:
    return {row.id: FeedState(*row) for row in tx.execute(select(*_STATE).where(among(feeds.c.id, ids)))}


def to_poll(tx: Transaction, due_at: datetime | None, on_host: str | None) -> list[FeedState]:
    query = (
        select(*_STATE).where(is_due(due_at) if due_at else feeds.c.seconds.is_not(None)).order_by(feeds.c.id)
    )
    if on_host:
        query = query.where(feeds.c.host == on_host)
    return [FeedState(*row) for row in tx.execute(query)]


def is_due(now: datetime) -> ColumnElement[bool]:
    clock_went_back = feeds.c.polled_at > now + timedelta(minutes=5)
    return POLLED & or_(feeds.c.next_poll.is_(None), feeds.c.next_poll <= now, clock_went_back)


def save(tx: Transaction, state: FeedState, outcome: PollOutcome) -> None:
    tx.execute(
        _SAVE[outcome],
        {column.name: getattr(state, column.name) for column in _STATE[1:]} | {"feed": state.id},
    )


def revive(tx: Transaction, feed: Feed) -> bool:
    """Have a feed that said it was gone asked again. Return whether it had said so."""
    gone = feeds.update().where(feeds.c.key == fingerprint(feed.key), feeds.c.gone)
    return bool(tx.execute(gone.values(gone=False, next_poll=None, rest_until=None)).rowcount)


def polls_by_outcome(tx: Transaction) -> dict[str, int]:
    totals = tx.execute(select(*(func.sum(column) for column in _POLLS.values()))).one()
    return {outcome: int(total or 0) for outcome, total in zip(_POLLS, totals, strict=True)}


def last_answer(tx: Transaction) -> datetime | None:
    """When the network last worked."""
    return tx.scalars(select(func.max(feeds.c.answered_at)).where(ON_NETWORK)).first()


def reach(tx: Transaction, since: datetime) -> dict[int, tuple[int, int]]:
    """By feed, how often a digest has dealt with one of its articles, and how often that was in the mail."""
    mailed = cast(placements.c.in_mail & placements.c.story.is_not(None), Integer)
    recent = select(articles.c.id).where(articles.c.date >= since)
    query = (
        select(listings.c.feed_id, func.count(), func.sum(mailed))
        .join(placements, placements.c.article_id == listings.c.article_id)
        .where(listings.c.article_id.in_(recent))
    )
    return {
        feed: (placed, in_mail) for feed, placed, in_mail in tx.execute(query.group_by(listings.c.feed_id))
    }


def _described(feed: Feed, every: timedelta) -> dict[str, Any]:
    seconds = None if feed.paused else max(1, int((feed.every or every).total_seconds()))
    return {
        "url": feed.shown,
        "host": host(feed.url),
        "name": feed.name,
        "section": feed.section,
        "seconds": seconds,
    }

"""What the daemon has done, and what is due."""

from collections.abc import Sequence
from datetime import datetime, timedelta, tzinfo

from sqlalchemy import ColumnElement, exists, func, or_, select

from digest.settings import Edition
from digest.store import readings
from digest.store.database import Transaction
from digest.store.feeds import ON_NETWORK, POLLED, is_due
from digest.store.tables import feeds, schedules, subscriptions, unread

CLOCK_JUMP = timedelta(days=1)
"""A time served further ahead than this was served by a wrong clock."""


def served(tx: Transaction) -> dict[str, datetime]:
    """By edition, the time up to which its digests have been made."""
    return dict(tx.execute(select(*schedules.c["edition", "served"])).all())


def start(tx: Transaction, editions: Sequence[Edition], zone: tzinfo, now: datetime) -> None:
    """Begin now for editions that are new or have new times, and where the clock was once far ahead."""
    times = {each.name: f"{sorted(map(str, each.at))} {sorted(each.days)} {zone}" for each in editions}
    rows = tx.execute(select(schedules).where(schedules.c.served <= now + CLOCK_JUMP))
    going_on = [row.edition for row in rows if times.get(row.edition) == row.times]
    tx.execute(schedules.delete().where(schedules.c.edition.not_in(going_on)))
    for edition in times.keys() - going_on:
        tx.execute(schedules.insert().values(edition=edition, times=times[edition], served=now))


def serve(tx: Transaction, edition: str, time: datetime) -> None:
    tx.execute(schedules.update().where(schedules.c.edition == edition).values(served=time))


def hosts_due(tx: Transaction, now: datetime) -> list[str]:
    """The hosts with articles to read, then those with feeds to poll, the longest overdue first."""
    to_poll = select(feeds.c.host).where(is_due(now)).order_by(feeds.c.next_poll.nulls_first())
    return list(dict.fromkeys([*readings.due_by_host(tx, now), *tx.scalars(to_poll)]))


def hurry(tx: Transaction, edition: str, time: datetime, now: datetime) -> None:
    """Make an edition's feeds due that were last polled before `time`, and need no rest."""
    tx.execute(
        feeds.update().where(_stale(edition, time, now), feeds.c.next_poll > time).values(next_poll=time)
    )


def is_read(tx: Transaction, edition: str, time: datetime, now: datetime) -> bool:
    """Whether the edition's feeds are polled and read for a digest at `time`."""
    unpolled = exists().where(_stale(edition, time, now))
    untried = exists().where(unread.c.feed_id == feeds.c.id, _of(edition), unread.c.attempts == 0)
    return not tx.scalar(select(or_(unpolled, untried)))


def is_offline(tx: Transaction, edition: str, time: datetime) -> bool:
    """Whether the edition's feeds are out of reach, and no site at all has answered since `time`."""
    unreached = exists().where(_of(edition), feeds.c.error.is_not(None), feeds.c.failures == 0)
    return bool(tx.scalar(select(unreached))) and not first_answer(tx, time)


def first_answer(tx: Transaction, since: datetime) -> datetime | None:
    return tx.scalars(
        select(func.min(feeds.c.answered_at)).where(ON_NETWORK, feeds.c.answered_at >= since)
    ).first()


def next_poll(tx: Transaction) -> datetime | None:
    return tx.scalars(select(func.min(feeds.c.next_poll)).where(POLLED)).first()


def _stale(edition: str, time: datetime, now: datetime) -> ColumnElement[bool]:
    rested = or_(feeds.c.rest_until.is_(None), feeds.c.rest_until <= now)
    return _of(edition) & rested & or_(feeds.c.polled_at.is_(None), feeds.c.polled_at < time)


def _of(edition: str) -> ColumnElement[bool]:
    return POLLED & feeds.c.id.in_(select(subscriptions.c.feed_id).where(subscriptions.c.edition == edition))

"""Which episodes wait to be transcribed, and how often each has been tried."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Select, exists, func, or_, select

from digest.store.database import Transaction, take_turn
from digest.store.tables import articles, listings, texts, transcriptions, unread

RECENT = timedelta(days=7)
MOST_ATTEMPTS = 3
REST = timedelta(hours=6)
"""Longer than the work takes, so that no second process takes an episode that is under way."""
_MEDIA = func.coalesce(articles.c.private_media, articles.c.media)


class Episode(NamedTuple):
    article: int
    feed: int
    media: str


def is_any_due(tx: Transaction, feeds: Collection[int], now: datetime) -> bool:
    return bool(feeds) and tx.execute(_due(feeds, now)).first() is not None


def to_come(tx: Transaction, feeds: Collection[int], now: datetime) -> set[int]:
    """The episodes that may yet get their words. One that is under way, or given up, counts while recent."""
    return set(tx.scalars(_untranscribed(feeds, now))) if feeds else set()


def take(tx: Transaction, feeds: Collection[int], now: datetime) -> Episode | None:
    """The attempt counts from the start, so a recording that takes the machine down is given up too."""
    take_turn(tx)
    if not (row := tx.execute(_due(feeds, now)).first()):
        return None
    article, feed, media, attempts = row
    tx.execute(transcriptions.delete().where(transcriptions.c.article_id == article))
    due = now + REST if attempts + 1 < MOST_ATTEMPTS else None
    tx.execute(transcriptions.insert().values(article_id=article, attempts=attempts + 1, due=due))
    return Episode(article, feed, media)


def fail(tx: Transaction, article: int, note: str, *, final: bool) -> None:
    tx.execute(articles.update().where(articles.c.id == article).values(note=note))
    if final:
        tx.execute(transcriptions.update().where(transcriptions.c.article_id == article).values(due=None))


def _due(feeds: Collection[int], now: datetime) -> Select[*tuple[Any, ...]]:
    """The newest episode whose turn it is."""
    return (
        _untranscribed(feeds, now)
        .add_columns(listings.c.feed_id, _MEDIA, func.coalesce(transcriptions.c.attempts, 0))
        .where(
            ~exists().where(unread.c.article_id == articles.c.id),
            or_(transcriptions.c.article_id.is_(None), transcriptions.c.due <= now),
        )
        .order_by(articles.c.date.desc())
        .limit(1)
    )


def _untranscribed(feeds: Collection[int], now: datetime) -> Select[int]:
    """The recent episodes that have been read, are no backlog, and have no transcript."""
    return (
        select(articles.c.id)
        .select_from(articles.join(listings).join(texts).outerjoin(transcriptions))
        .where(
            articles.c.date > now - RECENT,
            _MEDIA.is_not(None),
            articles.c.text_source != "transcript",
            (listings.c.feed_id + 0).in_(feeds),  # "+ 0" steers the planner to the index of dates
            ~listings.c.backlog,
        )
    )

"""What we know of whole sites: the text that they repeat, and how long they have asked us to wait."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import select

from digest.store.database import Transaction, take_turn
from digest.store.tables import articles, pauses, sites

REMEMBERED = 300
_TOO_FAR = timedelta(days=8)  # beyond any pause that we accept, so the clock was wrong when it was saved


def repeats(tx: Transaction, host: str) -> list[str]:
    return tx.scalar(select(sites.c.repeats).where(sites.c.host == host)) or []


def repeats_around(tx: Transaction, article: int) -> list[str]:
    """The repeats of the site that an article comes from."""
    return repeats(tx, tx.scalar(select(articles.c.host).where(articles.c.id == article)) or "")


def add_repeats(tx: Transaction, host: str, found: Collection[str]) -> None:
    take_turn(tx)
    kept = list(dict.fromkeys([*repeats(tx, host), *sorted(found)]))[-REMEMBERED:]
    tx.execute(sites.delete().where(sites.c.host == host))
    tx.execute(sites.insert().values(host=host, repeats=kept))


def pauses_in_force(tx: Transaction, now: datetime) -> dict[int, datetime]:
    query = select(pauses).where(pauses.c.until > now, pauses.c.until < now + _TOO_FAR)
    return dict(tx.execute(query).all())


def add_pause(tx: Transaction, scope: int, until: datetime, now: datetime) -> None:
    take_turn(tx)
    tx.execute(pauses.delete().where((pauses.c.scope == scope) | (pauses.c.until <= now)))
    tx.execute(pauses.insert().values(scope=scope, until=until))

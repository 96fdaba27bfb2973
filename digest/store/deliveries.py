"""Digests on their way."""

from datetime import datetime

from sqlalchemy import ColumnElement, exists, func, select

from digest.model.delivery import Delivery
from digest.model.digest import Digest
from digest.settings import Edition
from digest.store.database import Transaction
from digest.store.tables import deliveries, digests

_DELIVERIES = (
    select(*deliveries.c["id", "digest_id"], *digests.c["edition", "made"])
    .add_columns(*deliveries.c["channel", "target", "state", "attempts", "due", "error"])
    .join(digests)
    .order_by(deliveries.c.id)
)


def add(tx: Transaction, id_: int, digest: Digest, edition: Edition) -> None:
    """A notice is not filed, so the folder's latest digest stays in place."""
    for channel, target in edition.destinations:
        if digest.stories or channel != "folder":
            tx.execute(deliveries.insert().values(digest_id=id_, channel=channel, target=target))


def pending(tx: Transaction) -> list[Delivery]:
    return _where(tx, deliveries.c.state == "pending")


def given_up(tx: Transaction, since: datetime) -> list[Delivery]:
    """Those whose destination has not since taken a digest at the first attempt."""
    later = deliveries.alias()
    smooth = (later.c.state == "sent") & (later.c.attempts == 1)
    mended = exists().where(later.c.id > deliveries.c.id, later.c.target == deliveries.c.target, smooth)
    return _where(tx, deliveries.c.state.in_(("refused", "expired")) & (digests.c.made >= since) & ~mended)


def save(tx: Transaction, delivery: Delivery) -> None:
    change = {name: getattr(delivery, name) for name in ("state", "attempts", "due", "error")}
    tx.execute(deliveries.update().where(deliveries.c.id == delivery.id).values(change))


def targets(tx: Transaction, digest: int) -> set[str]:
    return set(tx.scalars(select(deliveries.c.target).where(deliveries.c.digest_id == digest)))


def readdress(tx: Transaction, delivery: int, target: str) -> None:
    afresh = {"target": target, "attempts": 0, "due": None, "error": None}
    tx.execute(deliveries.update().where(deliveries.c.id == delivery).values(afresh))


def count_by_state(tx: Transaction) -> dict[str, int]:
    query = select(deliveries.c.state, func.count()).group_by(deliveries.c.state)
    return dict(tx.execute(query).all())


def _where(tx: Transaction, condition: ColumnElement[bool]) -> list[Delivery]:
    return [Delivery(*row) for row in tx.execute(_DELIVERIES.where(condition))]

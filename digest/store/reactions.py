"""What each reader has liked, disliked and saved, with the traits that each of those articles teaches."""

from collections.abc import Collection, Mapping, Sequence, Set
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, func, select

from digest.model.taste import Example, Reaction
from digest.store.database import Transaction
from digest.store.tables import mailed_taps, reactions

_ONE = (
    (reactions.c.reader == bindparam("who"))
    & (reactions.c.kind == bindparam("what"))
    & (reactions.c.article_id == bindparam("article"))
)
_NEWEST_FIRST = (reactions.c.at.desc(), reactions.c.article_id.desc())
_CHUNK = 4000


def add(
    tx: Transaction, reader: str, kind: Reaction, traits: Mapping[int, Sequence[str]], now: datetime
) -> None:
    """Record one reaction to several articles, given with their traits. They keep their order."""
    if traits:
        remove(tx, reader, kind, traits)
        rows = [
            {"article_id": id_, "traits": traits[id_], "at": now + timedelta(microseconds=place)}
            for place, id_ in enumerate(traits)
        ]
        tx.execute(reactions.insert().values(reader=reader, kind=kind), rows)


def is_first_reading(tx: Transaction, mail: int) -> bool:
    """Note the fingerprint of a tap by mail, and tell whether it is new."""
    if is_new := tx.scalar(select(mailed_taps).where(mailed_taps.c.mail == mail)) is None:
        tx.execute(mailed_taps.insert().values(mail=mail))
    return is_new


def remove(tx: Transaction, reader: str, kind: Reaction, ids: Collection[int]) -> None:
    if ids:
        rows = [{"who": reader, "what": kind, "article": id_} for id_ in ids]
        tx.execute(reactions.delete().where(_ONE), rows)


def to_articles(tx: Transaction, reader: str, ids: Sequence[int]) -> list[tuple[int, Reaction]]:
    query = select(*reactions.c["article_id", "kind"]).where(_of(reader))
    return [
        (id_, kind)
        for start in range(0, len(ids), _CHUNK)
        for id_, kind in tx.execute(query.where(reactions.c.article_id.in_(ids[start : start + _CHUNK])))
    ]


def teaching(tx: Transaction, reader: str, ids: Sequence[int]) -> list[int]:
    """Those of a few articles that are among the reader's examples."""
    query = select(reactions.c.article_id).where(_of(reader), reactions.c.traits.is_not(None))
    return list(tx.scalars(query.where(reactions.c.article_id.in_(ids)).distinct()))


def examples(tx: Transaction, reader: str, limit: int) -> list[Example]:
    """The newest first. A like or dislike of an article takes the place of its saving."""
    query = select(*reactions.c["article_id", "kind", "at", "traits"]).where(
        _of(reader), reactions.c.traits.is_not(None)
    )
    rows = tx.execute(query.order_by(*_NEWEST_FIRST).limit(limit)).all()
    judged = {id_ for id_, kind, _, _ in rows if kind != "save"}
    return [
        Example(id_, kind != "dislike", at, tuple(traits))
        for id_, kind, at, traits in rows
        if kind != "save" or id_ not in judged
    ]


def counts(tx: Transaction, reader: str) -> dict[Reaction, int]:
    query = select(reactions.c.kind, func.count()).where(_of(reader)).group_by(reactions.c.kind)
    return dict(tx.execute(query).all())


def forget_all(tx: Transaction, reader: str) -> int:
    """Delete the likes and dislikes. What is saved stays, and teaches no more. Return how many taught."""
    deleted = tx.execute(reactions.delete().where(_of(reader), reactions.c.kind != "save"))
    teaching = reactions.update().where(_of(reader), reactions.c.traits.is_not(None))
    return deleted.rowcount + tx.execute(teaching.values(traits=None)).rowcount


def silence(tx: Transaction, reader: str, ids: Collection[int]) -> int:
    """Let these articles teach no more, and return how many did. They stay liked, disliked or saved."""
    teaching = reactions.update().where(_of(reader), reactions.c.traits.is_not(None))
    return tx.execute(teaching.where(reactions.c.article_id.in_(ids)).values(traits=None)).rowcount


def forget_traits(tx: Transaction, reader: str, unwanted: Set[str]) -> int:
    """Take traits from every example that has them, and return how many did."""
    query = select(*reactions.c["article_id", "kind", "traits"]).where(_of(reader))
    rows = [
        {"who": reader, "what": kind, "article": id_, "traits": [t for t in traits if t not in unwanted]}
        for id_, kind, traits in tx.execute(query)
        if not unwanted.isdisjoint(traits or ())
    ]
    if rows:
        tx.execute(reactions.update().where(_ONE), rows)
    return len(rows)


def _of(reader: str) -> ColumnElement[bool]:
    return reactions.c.reader == reader

"""What each reader has liked, disliked and saved, with the traits that each of those articles teaches."""

from collections.abc import Collection, Mapping, Sequence, Set
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, select

from digest.model.taste import Example, Reaction
from digest.store.database import Transaction, among
from digest.store.tables import mailed_taps, reactions

_TEACHES = reactions.c.traits.is_not(None)
_NEWEST_FIRST = (reactions.c.at.desc(), reactions.c.article_id.desc())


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
    tx.execute(reactions.delete().where(_of(reader, ids), reactions.c.kind == kind))


def to_articles(tx: Transaction, reader: str, ids: Sequence[int]) -> Sequence[tuple[int, Reaction]]:
    return tx.execute(select(*reactions.c["article_id", "kind"]).where(_of(reader, ids))).all()


def teaching(tx: Transaction, reader: str, ids: Sequence[int]) -> list[int]:
    """Those of a few articles that are among the reader's examples."""
    return list(tx.scalars(select(reactions.c.article_id).where(_of(reader, ids), _TEACHES).distinct()))


def examples(tx: Transaction, reader: str, limit: int) -> list[Example]:
    """The newest first. A like or dislike of an article takes the place of its saving."""
    query = select(*reactions.c["article_id", "kind", "at", "traits"]).where(_of(reader), _TEACHES)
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
    return deleted.rowcount + silence(tx, reader)


def silence(tx: Transaction, reader: str, ids: Collection[int] | None = None) -> int:
    """Let these articles, or all, teach no more, and return how many did. Their reactions stay."""
    return tx.execute(reactions.update().where(_of(reader, ids), _TEACHES).values(traits=None)).rowcount


def forget_traits(tx: Transaction, reader: str, unwanted: Set[str]) -> int:
    """Take traits from every example that has them, and return how many did."""
    query = select(*reactions.c["article_id", "kind", "traits"]).where(_of(reader))
    having = [row for row in tx.execute(query) if not unwanted.isdisjoint(row.traits or ())]
    for id_, kind, traits in having:
        one = reactions.update().where(_of(reader, [id_]), reactions.c.kind == kind)
        tx.execute(one.values(traits=[each for each in traits if each not in unwanted]))
    return len(having)


def _of(reader: str, ids: Collection[int] | None = None) -> ColumnElement[bool]:
    own = reactions.c.reader == reader
    return own if ids is None else own & among(reactions.c.article_id, ids)

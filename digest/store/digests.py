"""Digests as they were made, and the place that each gave its articles."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import func, select

from digest.model.digest import BackIssue, Digest, History
from digest.model.placement import Muting, Placement, Standing
from digest.store.database import Transaction
from digest.store.tables import digests, placements, updates

_codec = cache(TypeAdapter)
_IN_HISTORY = 10
_CONTENT = select(*digests.c["edition", "content"])
_NUMBERED = digests.c.number.is_not(None)


class Placed(NamedTuple):
    """An article's placement, with the digest that made it."""

    edition: str
    number: int
    story: int | None
    reason: Muting | Standing | str


def add(tx: Transaction, digest: Digest, subject: str, placed: Sequence[Placement]) -> int:
    row = {"edition": digest.edition, "number": digest.number or None, "uid": digest.uid, "made": digest.made}
    row |= {"subject": subject, "content": _json(Digest, digest)}
    row["utc_offset"] = (digest.made.utcoffset() or timedelta()) // timedelta(seconds=1)
    id_: int = tx.execute(digests.insert().returning(digests.c.id), row).scalar_one()
    if placed:
        rows = [
            {
                "article_id": each.article,
                "story": each.story,
                "in_mail": isinstance(each.reason, Standing) and each.reason.in_mail,
                "reason": "muted" if isinstance(each.reason, Muting) else each.reason.cause,
                "facts": _json(Muting | Standing, each.reason),
            }
            for each in placed
        ]
        tx.execute(placements.insert().values(edition=digest.edition, digest_id=id_), rows)
    # Another edition may have recorded the same updates.
    links = {(story.lead.id, old) for story in digest.stories for old in story.continues}
    known = tx.execute(select(updates).where(updates.c.article_id.in_({new for new, _ in links})))
    for new, old in links.difference(known):
        tx.execute(updates.insert().values(article_id=new, earlier_id=old))
    return id_


def by_id(tx: Transaction, id_: int) -> Digest:
    return _digest(*tx.execute(_CONTENT.where(digests.c.id == id_)).one())


def latest(tx: Transaction, edition: str | None, limit: int, *, number: int | None = None) -> list[Digest]:
    """An edition's last digests, or those of all editions, the newest first."""
    query = _CONTENT.where(_NUMBERED).order_by(digests.c.id.desc()).limit(limit)
    if edition is not None:
        named = digests.c.edition == edition
        # A link in an old mail has the name that the edition had then.
        query = query.where(named if number is None else named | (digests.c.first_name == edition))
    if number is not None:
        query = query.where(digests.c.number == number)
    return [_digest(*row) for row in tx.execute(query)]


def history(tx: Transaction, edition: str) -> History | None:
    own = select(digests.c.uid).where(digests.c.edition == edition, _NUMBERED)
    first = tx.scalar(own.order_by(digests.c.number).limit(1))
    return History(first, tuple(latest(tx, edition, _IN_HISTORY))) if first else None


def last_number(tx: Transaction, edition: str) -> int:
    return tx.scalar(select(func.max(digests.c.number)).where(digests.c.edition == edition)) or 0


def last_made(tx: Transaction, edition: str) -> datetime | None:
    return next((issue.made for issue in back_issues(tx, [edition], limit=1)), None)


def last_notice(tx: Transaction, edition: str) -> datetime | None:
    return tx.scalars(
        select(func.max(digests.c.made)).where(digests.c.edition == edition, ~_NUMBERED)
    ).first()


def back_issues(
    tx: Transaction, editions: Sequence[str] | None, limit: int | None = None, offset: int = 0
) -> list[BackIssue]:
    query = select(
        *digests.c["edition", "number", "uid", "made", "utc_offset", "subject", "first_name"]
    ).where(_NUMBERED)
    if editions is not None:
        query = query.where(digests.c.edition.in_(editions))
    rows = tx.execute(query.order_by(digests.c.id.desc()).limit(limit).offset(offset))
    return [
        BackIssue(edition, number, uid, made.astimezone(timezone(timedelta(seconds=seconds))), *names)
        for edition, number, uid, made, seconds, *names in rows
    ]


def placed(tx: Transaction, article: int) -> list[Placed]:
    query = select(placements, digests.c.number).join(digests).where(placements.c.article_id == article)
    found = []
    for row in tx.execute(query.order_by(digests.c.id)):
        reason = _codec(Muting | Standing).validate_json(row.facts) if row.facts else row.reason
        found.append(Placed(row.edition, row.number, row.story, reason))
    return found


def _json(kind: Any, value: object) -> str:
    return _codec(kind).dump_json(value, exclude_defaults=True).decode()


def _digest(edition: str, content: str) -> Digest:
    stored: Digest = _codec(Digest).validate_json(content)
    return replace(stored, edition=edition)

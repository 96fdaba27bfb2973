"""Finding and loading the articles that have been read."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import Select, func, select

from digest.model.article import Article
from digest.model.errors import NotFound
from digest.model.taste import Reaction
from digest.store.database import Transaction, among
from digest.store.feeds import OUTLET
from digest.store.selection import IS_READ, Selection, narrowed
from digest.store.tables import articles, feeds, listings, reactions, texts

LARGEST_NUMBER = 2**31 - 1
NEWEST_FIRST = (articles.c.date.desc(), articles.c.id.desc())

LINE = func.coalesce(articles.c.line, articles.c.summary[0].as_string(), "").label("line")
"""It is stored only where it is not the summary's first sentence."""

_DISCUSSIONS = (
    select(func.aggregate_strings(listings.c.discussion, " "))
    .where(listings.c.article_id == articles.c.id)
    .scalar_subquery()
)


def load(tx: Transaction, ids: Sequence[int], *, characters: int | None = None) -> list[Article]:
    """Articles in the order of `ids`, each with no more of its text than `characters`."""
    rows = tx.execute(_articles(characters).where(IS_READ, among(articles.c.id, ids))) if ids else ()
    found = {row.id: _article(row) for row in rows}
    return [found[id_] for id_ in ids if id_ in found]


def required(tx: Transaction, ids: Sequence[int], *, characters: int | None = None) -> list[Article]:
    """The same for ids that a user has given, all of which must exist."""
    found = load(tx, [id_ for id_ in ids if 0 < id_ <= LARGEST_NUMBER], characters=characters)
    if missing := set(ids) - {article.id for article in found}:
        raise NotFound(f"There is no article {min(missing)}. `digest search` shows each hit's id.")
    return found


def stream(tx: Transaction, selection: Selection) -> Iterator[Article]:
    """In the order in which they were stored or, if the selection is of saved ones, saved."""
    query = narrowed(tx, _articles(None), selection).execution_options(yield_per=200)
    if not selection.saved_by:
        return map(_article, tx.execute(query.order_by(articles.c.id)))
    return _tapped(tx, query.order_by(reactions.c.at, articles.c.id), selection.saved_by, "save")


def tapped(tx: Transaction, reader: str, kind: Reaction, limit: int, offset: int) -> list[Article]:
    """The latest first, without their text."""
    query = _articles(0).order_by(reactions.c.at.desc(), articles.c.id.desc())
    return list(_tapped(tx, query.limit(limit).offset(offset), reader, kind))


def ids(tx: Transaction, selection: Selection) -> list[int]:
    return list(tx.scalars(narrowed(tx, select(articles.c.id), selection).order_by(articles.c.id)))


def newest(tx: Transaction, selection: Selection, limit: int, offset: int = 0) -> list[int]:
    query = narrowed(tx, select(articles.c.id), replace(selection, only_newest=True))
    return list(tx.scalars(query.order_by(*NEWEST_FIRST).limit(limit).offset(offset)))


def topics(tx: Transaction, ids: Sequence[int]) -> list[list[str]]:
    return list(tx.scalars(select(articles.c.topics).where(among(articles.c.id, ids))))


def note(tx: Transaction, article: int) -> str | None:
    return tx.scalars(select(articles.c.note).where(articles.c.id == article)).first()


def count(tx: Transaction) -> int:
    return tx.scalar(select(func.count()).select_from(articles)) or 0


def activity(tx: Transaction, since: datetime, until: datetime) -> dict[int, int]:
    """How many articles of a period each feed was the first to bring."""
    query = select(articles.c.feed_id, func.count()).where(articles.c.date >= since, articles.c.date < until)
    return dict(tx.execute(query.group_by(articles.c.feed_id)).all())


@cache
def _articles(characters: int | None) -> Select[*tuple[Any, ...]]:
    text = texts.c.text if characters is None else func.substr(texts.c.text, 1, characters)
    columns = {
        **articles.c,
        "feed": feeds.c.url,
        "outlet": func.coalesce(articles.c.publisher, OUTLET),
        "section": func.coalesce(articles.c.section, feeds.c.section),
        "text": func.coalesce(text, ""),
        "line": LINE,
        "discussions": _DISCUSSIONS,
    }
    wanted = (columns[field.name].label(field.name) for field in fields(Article) if field.name in columns)
    return select(*wanted).select_from(articles.join(feeds).outerjoin(texts))


def _tapped(
    tx: Transaction, query: Select[*tuple[Any, ...]], reader: str, kind: Reaction
) -> Iterator[Article]:
    own = query.add_columns(reactions.c.at).where(
        reactions.c.article_id == articles.c.id, reactions.c.reader == reader, reactions.c.kind == kind
    )
    return (replace(_article(row), tapped=at) for *row, at in tx.execute(own))


def _article(row: Sequence[Any]) -> Article:
    values: list[Any] = [tuple(value) if isinstance(value, list) else value for value in row]
    values[-1] = tuple(dict.fromkeys((values[-1] or "").split()))
    return Article(*values)

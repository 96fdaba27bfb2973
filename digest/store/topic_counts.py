"""The articles' topics, and the articles that have a topic."""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import pairwise

from sqlalchemy import select

from digest.store import index
from digest.store.database import Transaction
from digest.store.index import Spelling, ids_of
from digest.store.matches import Matches
from digest.store.selection import IS_READ, Selection, among
from digest.store.tables import articles
from digest.text.query import Phrase


def by_period(tx: Transaction, selection: Selection, edges: Sequence[datetime]) -> list[set[int]]:
    """The selection's articles from each edge to the next."""
    query, matches = select(articles.c.id).where(IS_READ), Matches(tx, selection)
    return [
        matches.of(ids_of(tx, query.where(articles.c.date >= start, articles.c.date < end)))
        for start, end in pairwise(edges)
    ]


def topics(tx: Transaction, ids: Collection[int]) -> list[list[str]]:
    return list(tx.scalars(select(articles.c.topics).where(among(articles.c.id, ids))))


def latest_with(tx: Transaction, phrase: Phrase, limit: int) -> list[list[str]]:
    """The topics of the last articles that have a phrase."""
    latest = index.matching(tx, [[Spelling(phrase)]]).order_by(index.ID.desc()).limit(limit)
    return list(tx.scalars(select(articles.c.topics).where(articles.c.id.in_(latest))))

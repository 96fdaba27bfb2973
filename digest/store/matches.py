"""The articles that a selection finds: how many, and in which order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import chain, filterfalse
from typing import Any

from sqlalchemy import Select, func, select

from digest.store.articles import NEWEST_FIRST
from digest.store.database import Transaction, among
from digest.store.index import ids_of
from digest.store.ranking import Ranking
from digest.store.selection import FEW, IS_READ, Selection, plan
from digest.store.tables import articles
from digest.text.query import Query, plain_word

_READ = select(articles.c.id).where(IS_READ)
_ENOUGH = 10
_WEAKEST = 0.5
"""Of the best partial match's score."""


class Matches:
    def __init__(self, tx: Transaction, selection: Selection) -> None:
        self._tx, self._selection = tx, selection
        self._typed, matching, conditions = plan(tx, selection)
        # None stands for every article.
        self._ids = None if matching is None else set(ids_of(tx, matching))
        if conditions:
            self._ids = self.of(ids_of(tx, _narrowed(self._ids).where(*conditions)))

    def count(self) -> int:
        if self._ids is None:
            return self._tx.scalar(_READ.with_only_columns(func.count(articles.c.id))) or 0
        return len(self._ids)

    def of(self, ids: Iterable[int]) -> set[int]:
        """Those of these articles that match."""
        return set(ids) if self._ids is None else self._ids.intersection(ids)

    def between(self, start: datetime, end: datetime) -> set[int]:
        return self.of(ids_of(self._tx, _READ.where(articles.c.date >= start, articles.c.date < end)))

    def best_first(self) -> Iterator[int]:
        if not (self._ids and self._typed):
            return self.newest_first()
        latest = sorted(self._ids, reverse=True)
        titled = self._ranking.titled() if len(latest) <= FEW else set()
        latest[:FEW] = sorted(latest[:FEW], key=titled.__contains__, reverse=True)
        best = self._ranking.best({id_: id_ in titled for id_ in latest[:FEW]})
        return chain(best, filterfalse(best.__contains__, latest))

    def newest_first(self) -> Iterator[int]:
        return newest_first(self._tx, self._ids)

    def partial(self) -> list[int]:
        """Where few articles match, the best of those that only lack some of the plain words."""
        query = self._selection.query or Query()
        strict = replace(query, wanted=tuple(filterfalse(plain_word, query.wanted)))
        if len(self._typed) < 2 or strict == query or self.count() >= _ENOUGH:
            return []
        rough = self._ranking.with_some()
        allowed = Matches(self._tx, replace(self._selection, query=None if strict == Query() else strict))
        some = (allowed._ids or set()) if strict.phrases else allowed.of(rough)
        scores = self._ranking.best({id_: rough.get(id_, 0) for id_ in some - self.of(some)})
        return [id_ for id_, score in scores.items() if score >= _WEAKEST * max(scores.values())]

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self._tx, self._typed)


def newest_first(tx: Transaction, ids: set[int] | None) -> Iterator[int]:
    query, offset, size = _narrowed(ids).order_by(*NEWEST_FIRST), 0, 200
    while batch := tx.scalars(query.offset(offset).limit(size)).all():
        yield from (id_ for id_ in batch if ids is None or id_ in ids)
        offset, size = offset + size, 4 * size


def _narrowed(ids: set[int] | None) -> Select[Any]:
    return _READ if ids is None or len(ids) > FEW else _READ.where(among(articles.c.id, ids))

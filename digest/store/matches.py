"""The articles that a selection finds: how many, and in which order."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain, filterfalse
from typing import Any

from sqlalchemy import Select, func, select

from digest.store.database import Transaction
from digest.store.index import ids_of
from digest.store.ranking import Ranking
from digest.store.selection import IS_READ, Selection, among, plan
from digest.store.tables import articles
from digest.text.query import Query, plain_word

_FEW = 5000
_ENOUGH = 10
_WEAKEST = 0.5
"""Of the best partial match's score."""


class Matches:
    def __init__(self, tx: Transaction, selection: Selection) -> None:
        self._tx, self._selection, self._query = tx, selection, selection.query or Query()
        self._plan = plan(tx, selection, for_all=bool(selection.topics or self._query.phrases))

    def count(self) -> int:
        if self._ids is not None:
            return len(self._ids)
        conditions = plan(self._tx, self._selection, for_all=True).conditions
        return self._tx.scalar(select(func.count()).select_from(articles).where(IS_READ, *conditions)) or 0

    def of(self, ids: Collection[int]) -> set[int]:
        """Those of these articles that match."""
        return self._passing(ids) if self._ids is None else self._ids.intersection(ids)

    def best_first(self) -> Iterator[int]:
        if not (self._ids and self._plan.typed):
            return self.newest_first()
        latest = sorted(self._ids, reverse=True)
        titled = self._ranking.titled() if len(latest) <= _FEW else set()
        latest[:_FEW] = sorted(latest[:_FEW], key=titled.__contains__, reverse=True)
        best = self._ranking.best({id_: id_ in titled for id_ in latest[:_FEW]})
        return chain(best, (id_ for id_ in latest if id_ not in best))

    def newest_first(self) -> Iterator[int]:
        ids, query = self._ids, self._filtered
        if ids is not None and len(ids) <= _FEW:
            query = select(articles.c.id).where(among(articles.c.id, ids))
        query, offset, size = query.order_by(articles.c.date.desc(), articles.c.id.desc()), 0, 200
        while batch := self._tx.scalars(query.offset(offset).limit(size)).all():
            yield from (id_ for id_ in batch if ids is None or id_ in ids)
            offset, size = offset + size, 4 * size

    def partial(self) -> list[int]:
        """Where few articles match, the best of those that only lack some of the plain words."""
        strict = replace(self._query, wanted=tuple(filterfalse(plain_word, self._query.wanted)))
        if len(self._plan.typed) < 2 or strict == self._query or self.count() >= _ENOUGH:
            return []
        rough = self._ranking.with_some()
        allowed = Matches(self._tx, replace(self._selection, query=None if strict == Query() else strict))
        some = (allowed._ids or set()) if strict.phrases else allowed.of(rough)
        scores = self._ranking.best({id_: rough.get(id_, 0) for id_ in some.difference(self._ids or ())})
        return [id_ for id_, score in scores.items() if score >= _WEAKEST * max(scores.values())]

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking(self._tx, self._plan.typed)

    @property
    def _filtered(self) -> Select[Any]:
        return select(articles.c.id).where(IS_READ, *self._plan.conditions)

    @cached_property
    def _ids(self) -> set[int] | None:
        """None where the search index has no say. Filters alone need not find every match to list some."""
        matching = self._plan.in_index(self._tx)
        return None if matching is None else self._passing(ids_of(self._tx, matching))

    def _passing(self, ids: Collection[int]) -> set[int]:
        if not self._plan.conditions:
            return set(ids)
        query = self._filtered.where(among(articles.c.id, ids)) if len(ids) <= _FEW else self._filtered
        return set(ids).intersection(ids_of(self._tx, query))

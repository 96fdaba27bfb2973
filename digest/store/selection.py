"""Which articles a query and its filters stand for, as conditions in SQL."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVarTuple

from sqlalchemy import ColumnElement, Select, bindparam, exists, false, or_, select

from digest.store import index, vocabulary
from digest.store.database import Transaction
from digest.store.index import SEAM, Choice, Spelling
from digest.store.tables import articles, listings, placements, reactions
from digest.text.folding import tokens
from digest.text.query import Attribute, Phrase, Query, Term

Ts = TypeVarTuple("Ts")
Condition = ColumnElement[bool]

IS_READ = articles.c.text_source.is_not(None)
_FEW = 2000
_OTHER = articles.alias()


@dataclass(frozen=True, slots=True)
class SectionMembers:
    """The articles of these feeds that have no section of their own, and those whose own has such a name."""

    feeds: Collection[int]
    names: Collection[str]


@dataclass(frozen=True, slots=True)
class Selection:
    """An article must be listed by one feed of each set in `feeds`, and have one of each set of `topics`."""

    query: Query | None = None
    feeds: tuple[Collection[int], ...] = ()
    topics: tuple[Sequence[Phrase], ...] = ()
    language: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    mailed: bool = False
    muted: bool = False
    saved_by: str | None = None
    section: SectionMembers | None = None
    publishers: Collection[str] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    """A selection split up: what the search index can tell, and the other conditions on `articles`.

    `typed` and `topics` (with any language's mark) are wanted. Without either, nothing is `unwanted`.
    """

    typed: Sequence[Choice]
    topics: Sequence[Choice]
    unwanted: Choice
    conditions: Sequence[Condition]

    def in_index(self, tx: Transaction) -> Select[Any] | None:
        wanted = [*self.typed, *self.topics]
        return index.matching(tx, wanted, self.unwanted) if wanted else None


def narrowed(tx: Transaction, query: Select[*Ts], selection: Selection) -> Select[*Ts]:
    """Restrict a query on `articles` to a selection."""
    found = plan(tx, selection)
    query, matching = query.where(IS_READ, *found.conditions), found.in_index(tx)
    return query if matching is None else query.where(articles.c.id.in_(matching))


def plan(tx: Transaction, selection: Selection, *, for_all: bool = False) -> Plan:
    """`for_all` says that every match will be asked for, not only the newest."""
    if selection.query == Query() or not all(selection.topics):
        return Plan((), (), (), [false()])  # only punctuation was typed
    query = selection.query or Query()
    conditions = [*_filters(selection), *(_listed_by(tx, some, for_all) for some in selection.feeds)]
    if section := selection.section:
        # Asked of `articles` itself, "has no section" would lead SQLite through nearly all by that index.
        own = select(_OTHER.c.id).where(_OTHER.c.section >= "")
        by_feed = _listed_by(tx, section.feeds, for_all) & articles.c.id.not_in(own)
        by_name = articles.c.id.in_(own.where(_OTHER.c.section.in_(section.names)))
        conditions.append(by_feed | by_name if section.names else by_feed)
    typed = []
    for group in query.wanted:
        phrases, attributes = _split(tx, group)
        if attributes:
            conditions.append(or_(*attributes, *_has_one(tx, phrases)))
        else:
            typed.append(phrases)
    topics = [vocabulary.spellings(tx, names) for names in selection.topics]
    unwanted, attributes = _split(tx, query.unwanted)
    if selection.language and (typed or topics):
        topics.append([Spelling(Phrase((SEAM + selection.language,)))])
    elif selection.language:
        conditions.append(articles.c.language == selection.language)
    if not (typed or topics):
        attributes, unwanted = attributes + _has_one(tx, unwanted), []
    return Plan(typed, topics, unwanted, [*conditions, *(~each for each in attributes)])


def among(column: Any, values: Iterable[object]) -> Condition:
    """The values go into the statement itself, as a database takes only so many parameters."""
    found: Condition = column.in_(bindparam(None, list(values), literal_execute=True))
    return found


def _filters(selection: Selection) -> list[Condition]:
    conditions: list[Condition] = []
    if selection.publishers:
        conditions.append(articles.c.publisher.in_(selection.publishers))
    if selection.since:
        conditions.append(articles.c.date >= selection.since)
    if selection.until:
        conditions.append(articles.c.date < selection.until)
    if selection.muted:
        conditions.append(
            exists().where(placements.c.article_id == articles.c.id, placements.c.story.is_(None))
        )
    if selection.mailed:
        conditions.append(exists().where(placements.c.article_id == articles.c.id, placements.c.in_mail))
    if selection.saved_by:
        saved = (reactions.c.reader == selection.saved_by) & (reactions.c.kind == "save")
        conditions.append(articles.c.id.in_(select(reactions.c.article_id).where(saved)))
    return conditions


def _split(tx: Transaction, terms: Sequence[Term]) -> tuple[Choice, list[Condition]]:
    return (
        vocabulary.spellings(tx, (term for term in terms if isinstance(term, Phrase))),
        [_has(tx, term) for term in terms if isinstance(term, Attribute)],
    )


def _has_one(tx: Transaction, choice: Choice) -> list[Condition]:
    return [articles.c.id.in_(index.matching(tx, [choice]))] if choice else []


def _has(tx: Transaction, attribute: Attribute) -> Condition:
    if attribute.name == "kind":
        return articles.c.kind == attribute.value
    column, fits = (_OTHER.c.author, _is_author) if attribute.name == "author" else (_OTHER.c.host, _is_site)
    # SQL cannot set case and accents aside, and there are far fewer authors and sites than articles.
    values = tx.scalars(select(column).where(column.is_not(None)).distinct())
    chosen = [value for value in values if fits(value, attribute.value)]
    return articles.c.id.in_(select(_OTHER.c.id).where(column.in_(chosen[:30_000])))


def _is_author(name: str, typed: str) -> bool:
    end = "" if typed.endswith("*") else " "
    return f" {' '.join(tokens(typed))}{end}" in f" {' '.join(tokens(name))} "


def _is_site(name: str, typed: str) -> bool:
    """`example`, `example.org` and `https://www.example.org/a` all name news.example.org."""
    name = name.rpartition(":")[0] or name
    wanted = typed.rpartition("://")[2].replace(":", "/").partition("/")[0].removeprefix("www.").strip(".*")
    return f".{name}".endswith(f".{wanted}") if "." in wanted else wanted in name.split(".")


def _listed_by(tx: Transaction, some: Collection[int], for_all: bool) -> Condition:
    """Few articles are found quickest from their feeds; among many, it is quicker to test the newest ones."""
    own = listings.alias()
    listed = select(own.c.article_id).where(among(own.c.feed_id, some))
    if for_all or tx.scalar(listed.offset(_FEW).limit(1)) is None:
        return articles.c.id.in_(listed)
    return listed.where(own.c.article_id == articles.c.id).exists()

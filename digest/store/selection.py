"""Which articles a query and its filters stand for, as conditions in SQL."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, TypeVarTuple

from sqlalchemy import ColumnElement, Select, bindparam, exists, false, or_, select

from digest.model.errors import UsageError
from digest.store import feeds, index, senders, vocabulary
from digest.store.database import Transaction
from digest.store.index import Choice
from digest.store.tables import articles, listings, placements, reactions
from digest.text.folding import tokens
from digest.text.query import Attribute, Phrase, Query, Term

Ts = TypeVarTuple("Ts")
Condition = ColumnElement[bool]

IS_READ = articles.c.text_source.is_not(None)
_NOTHING_LIKE = 'The archive has no {} like "{}". `digest feeds list` shows them.'
_OTHER = articles.alias()


@dataclass(frozen=True, slots=True)
class Selection:
    """An article must have one of each set of `topics`. `feed` and `section` are as people type them."""

    query: Query | None = None
    feed: str = ""
    section: str = ""
    topics: tuple[Sequence[Phrase], ...] = ()
    language: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    mailed: bool = False
    muted: bool = False
    saved_by: str | None = None


class Plan(NamedTuple):
    """A selection split up: what the search index can tell, and the other conditions on `articles`."""

    typed: Sequence[Choice]
    in_index: Select[Any] | None
    conditions: Sequence[Condition]


def narrowed(tx: Transaction, query: Select[*Ts], selection: Selection) -> Select[*Ts]:
    """Restrict a query on `articles` to a selection."""
    _, matching, conditions = plan(tx, selection)
    query = query.where(IS_READ, *conditions)
    return query if matching is None else query.where(articles.c.id.in_(matching))


def plan(tx: Transaction, selection: Selection) -> Plan:
    if selection.query == Query() or not all(selection.topics):
        return Plan((), None, [false()])  # only punctuation was typed
    query, conditions, typed = selection.query or Query(), list(_filters(tx, selection)), []
    for group in query.wanted:
        phrases, attributes = _split(tx, group)
        if attributes:
            conditions.append(or_(*attributes, *_has_one(tx, phrases)))
        else:
            typed.append(phrases)
    wanted = typed + [vocabulary.spellings(tx, names) for names in selection.topics]
    unwanted, attributes = _split(tx, query.unwanted)
    conditions += [~each for each in attributes + ([] if wanted else _has_one(tx, unwanted))]
    return Plan(typed, index.matching(tx, wanted, unwanted) if wanted else None, conditions)


def among(column: Any, values: Iterable[object]) -> Condition:
    """The values go into the statement itself, as a database takes only so many parameters."""
    found: Condition = column.in_(bindparam(None, list(values), literal_execute=True))
    return found


def _filters(tx: Transaction, selection: Selection) -> Iterator[Condition]:
    placed = exists().where(placements.c.article_id == articles.c.id)
    if selection.feed:
        yield _from_outlet(tx, selection.feed)
    if selection.section:
        yield _in_section(tx, selection.section)
    if selection.language:
        yield articles.c.language == selection.language
    if selection.since:
        yield articles.c.date >= selection.since
    if selection.until:
        yield articles.c.date < selection.until
    if selection.muted:
        yield placed.where(placements.c.story.is_(None))
    if selection.mailed:
        yield placed.where(placements.c.in_mail)
    if selection.saved_by:
        yield articles.c.id.in_(
            select(reactions.c.article_id).filter_by(reader=selection.saved_by, kind="save")
        )


def _from_outlet(tx: Transaction, name: str) -> Condition:
    if some := feeds.matching(tx, name):
        return _listed_by(some)
    if publishers := senders.matching(tx, name):
        return articles.c.publisher.in_(publishers)
    raise UsageError(_NOTHING_LIKE.format("feed", name))


def _in_section(tx: Transaction, name: str) -> Condition:
    """An article's own section goes before its feed's."""
    names = [each for each in senders.sections(tx) if each.casefold() == name.casefold()]
    if not ((some := feeds.in_section(tx, name)) or names):
        raise UsageError(_NOTHING_LIKE.format("section", name))
    # Asked of `articles` itself, "has no section" would lead SQLite through nearly all by that index.
    own = select(_OTHER.c.id).where(_OTHER.c.section >= "")
    by_feed = _listed_by(some) & articles.c.id.not_in(own)
    return by_feed | articles.c.id.in_(own.where(_OTHER.c.section.in_(names))) if names else by_feed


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


def _listed_by(some: Collection[int]) -> Condition:
    return articles.c.id.in_(select(listings.c.article_id).where(among(listings.c.feed_id, some)))

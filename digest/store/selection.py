"""Which articles a query and its filters stand for, as conditions in SQL."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, TypeVarTuple

from sqlalchemy import ColumnElement, Select, exists, false, or_, select

from digest.model.errors import UsageError
from digest.store import index, vocabulary
from digest.store.database import Transaction, among
from digest.store.feeds import OUTLET
from digest.store.index import Choice
from digest.store.tables import articles, feeds, listings, placements, reactions
from digest.text.folding import tokens
from digest.text.query import Attribute, Phrase, Query, Term

Ts = TypeVarTuple("Ts")
Condition = ColumnElement[bool]

FEW = 5000
"""Up to so many articles are quickest to look at by their ids."""
IS_READ = articles.c.text_source.is_not(None)
_NOTHING_LIKE = 'The archive has no {} like "{}". `digest feeds list` shows them.'
_OTHER, _LISTINGS = articles.alias(), listings.alias()


@dataclass(frozen=True, slots=True)
class Selection:
    """An article must have one of each set of `topics`. `feed` and `section` are as people type them.

    `only_newest` changes no result. It tells that no more than the newest few articles will be asked for.
    """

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
    only_newest: bool = False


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


def _filters(tx: Transaction, selection: Selection) -> Iterator[Condition]:
    placed = exists().where(placements.c.article_id == articles.c.id)
    if selection.feed:
        yield _from_outlet(tx, selection)
    if selection.section:
        yield _in_section(tx, selection)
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


def _from_outlet(tx: Transaction, selection: Selection) -> Condition:
    if some := _called(tx, selection.feed, feeds.c.id, feeds.c.url, OUTLET):
        return _listed_by(tx, some, selection)
    if publishers := _called(tx, selection.feed, articles.c.publisher, articles.c.publisher):
        return articles.c.publisher.in_(publishers)
    raise UsageError(_NOTHING_LIKE.format("feed", selection.feed))


def _in_section(tx: Transaction, selection: Selection) -> Condition:
    """An article's own section goes before its feed's."""
    some = _called(tx, selection.section, feeds.c.id, feeds.c.section, in_part=False)
    names = _called(tx, selection.section, articles.c.section, articles.c.section, in_part=False)
    if not (some or names):
        raise UsageError(_NOTHING_LIKE.format("section", selection.section))
    # Asked of `articles` itself, "has no section" would lead SQLite through nearly all by that index.
    own = select(_OTHER.c.id).where(_OTHER.c.section >= "")
    by_feed = _listed_by(tx, some, selection) & articles.c.id.not_in(own)
    return by_feed | articles.c.id.in_(own.where(_OTHER.c.section.in_(names))) if names else by_feed


def _called(tx: Transaction, typed: str, key: Any, *names: Any, in_part: bool = True) -> list[Any]:
    """The keys of the rows with this name or, if there are none, with a name that it is part of."""
    rows = tx.execute(select(key, *names).where(names[0] > "").distinct())
    named, typed = [(row[0], name.casefold()) for row in rows for name in row[1:]], typed.casefold()
    exact = [found for found, name in named if name == typed]
    return exact or [found for found, name in named if in_part and typed in name]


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


def _listed_by(tx: Transaction, some: Collection[int], selection: Selection) -> Condition:
    """Where the feeds list many articles, testing the newest ones is quicker than gathering all."""
    listed = select(_LISTINGS.c.article_id).where(among(_LISTINGS.c.feed_id, some))
    if selection.only_newest and tx.scalar(listed.offset(FEW).limit(1)):
        return listed.where(_LISTINGS.c.article_id == articles.c.id).exists()
    return articles.c.id.in_(listed)

"""The full-text index: FTS5 on SQLite, a tsvector on PostgreSQL. Both get the same folded words."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, column, func, literal_column, select, table, text

from digest.store.database import Transaction
from digest.store.tables import articles, texts
from digest.text.folding import fold, tokens
from digest.text.query import Phrase

_SEARCH = table("search", column("rowid"), column("document"))
_COLUMNS, _VALUES = "rowid, title, topics, summary, body", ":id, :title, :topics, :summary, :body"
_WEIGHTED = " || ".join(
    f"setweight(to_tsvector('digest', :{name}), '{weight}')"
    for name, weight in zip(("title", "topics", "summary", "body"), "ABCD", strict=True)
)
_TSVECTOR_WORDS = 16_000  # PostgreSQL numbers no position beyond this
_TSVECTOR_CHARACTERS = 200_000  # and refuses a vector over 1 MB
# The index holds stems, and a prefix may reach past one: "vaccinat*" must find "vaccin".
_ENDINGS = ("e", "y", "s", "d", "g", "n", "t", "l", "ed", "ng", "on", "al", "ce", "ty", "ing", "ion", "tion")


@dataclass(frozen=True, slots=True)
class Indexed:
    id: int
    title: str
    topics: Sequence[str]
    summary: Sequence[str]
    text: str


def stored(tx: Transaction, ids: Collection[int]) -> list[Indexed]:
    """What the index holds, or should hold, for those of the articles that have been read."""
    query = select(
        *articles.c["id", "title", "topics", "summary"], func.coalesce(texts.c.text, "").label("text")
    ).outerjoin(texts)
    return [
        Indexed(**row._mapping)
        for row in tx.execute(query.where(articles.c.id.in_(ids), articles.c.text_source.is_not(None)))
    ]


def add(tx: Transaction, pages: Sequence[Indexed]) -> None:
    if not pages:
        return
    if tx.dialect.name == "sqlite":
        tx.execute(
            text(f"INSERT INTO search ({_COLUMNS}) VALUES ({_VALUES})"), [_row(p, fold) for p in pages]
        )
    else:
        tx.execute(
            text(f"INSERT INTO search VALUES (:id, {_WEIGHTED})"), [_row(p, _spelt_out) for p in pages]
        )


def remove(tx: Transaction, pages: Sequence[Indexed]) -> None:
    if tx.dialect.name == "sqlite":
        # The index keeps no copy of the text, so it must be told the very words that it was given.
        statement = text(f"INSERT INTO search (search, {_COLUMNS}) VALUES ('delete', {_VALUES})")
        tx.execute(statement, [_row(page, fold) for page in pages])
    else:
        tx.execute(_SEARCH.delete().where(_SEARCH.c.rowid.in_([page.id for page in pages])))


def matching(
    tx: Transaction, wanted: Sequence[Sequence[Phrase]], *, in_topics: bool = False
) -> Select[int, float]:
    """The `id` and `rank` (lowest first) of the articles that have one phrase of each group."""
    groups = [[form for phrase in group for form in _forms(phrase)] for group in wanted]
    rank: Any
    if tx.dialect.name == "sqlite":
        query = " AND ".join(f"({' OR '.join(map(_fts5, group))})" for group in groups)
        matches = literal_column("search").op("MATCH")(f"topics : ({query})" if in_topics else query)
        rank = literal_column("bm25(search, 8, 4, 2, 1)")
    else:
        weight = "B" if in_topics else ""
        query = " & ".join(
            f"({' | '.join(_tsquery(phrase, weight) for phrase in group)})" for group in groups
        )
        parsed = func.to_tsquery(literal_column("'digest'"), query)
        matches, rank = _SEARCH.c.document.op("@@")(parsed), -func.ts_rank(_SEARCH.c.document, parsed, 1)
    return select(_SEARCH.c.rowid.label("id"), rank.label("rank")).where(matches)


def _forms(phrase: Phrase) -> Iterator[Phrase]:
    yield phrase
    *head, last = phrase.words
    if phrase.prefix and last.isascii() and len(last) > 3:
        yield from (Phrase((*head, last + ending)) for ending in _ENDINGS)


def _fts5(phrase: Phrase) -> str:
    return f'"{" ".join(phrase.words)}"{"*" * phrase.prefix}'


def _tsquery(phrase: Phrase, weight: str) -> str:
    flags = [weight] * (len(phrase.words) - 1) + ["*" * phrase.prefix + weight]
    return " <-> ".join(
        f"'{word}':{flag}".rstrip(":") for word, flag in zip(phrase.words, flags, strict=True)
    )


def _spelt_out(words: str) -> str:
    """Bare words, as PostgreSQL's parser would keep "node.js" or an address in one piece."""
    return " ".join(tokens(words)[:_TSVECTOR_WORDS])[:_TSVECTOR_CHARACTERS]


def _row(page: Indexed, prepare: Callable[[str], str]) -> dict[str, Any]:
    columns = {
        "title": page.title,
        "topics": "\n".join(page.topics),
        "summary": "\n".join(page.summary),
        "body": page.text,
    }
    return {"id": page.id} | {name: prepare(value) for name, value in columns.items()}

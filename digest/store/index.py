"""The full-text index: FTS5 on SQLite, a tsvector on PostgreSQL. Both hold folded, unstemmed words."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import (
    Select,
    Text,
    bindparam,
    cast,
    column,
    func,
    literal_column,
    select,
    table,
    text,
)

from digest.model.article import Reading
from digest.store.database import Transaction
from digest.store.tables import articles, texts
from digest.text.folding import fold, tokens
from digest.text.query import LONGEST_WORD, Phrase

SEAM = "ǂ"
"""A word that stands around each topic and between a summary's sentences, so that no phrase spans two.

With a language's code after it, it marks the articles in that language.
"""

_SEARCH = table("search", column("rowid"), column("document"))
_ID = _SEARCH.c.rowid
_COLUMNS, _VALUES = "rowid, title, topics, summary, body", ":id, :title, :topics, :summary, :body"
_WEIGHTS = {"title": "A", "topics": "B", "summary": "C", "body": ""}
# The limits of a tsvector: its last position, the positions of one word, and a text that keeps it under 1 MB.
_LAST_POSITION, _MOST_POSITIONS, _MOST_BYTES = 16_383, 255, 500_000
# Without a unique key, two workers never wait for each other. A word that both add does no harm.
_ADD_WORDS = text("""
    INSERT INTO search_words SELECT word FROM unnest(string_to_array(:words, ' ')) word
    WHERE NOT EXISTS (SELECT FROM search_words WHERE term = word)
""")
_STORED = (
    select(
        articles.c.id.label("article"),
        articles.c.feed_id.label("feed"),
        *articles.c["title", "topics", "summary", "language"],
        func.coalesce(texts.c.text, "").label("text"),
    )
    .outerjoin(texts)
    .where(articles.c.id.in_(bindparam("ids", expanding=True)), articles.c.text_source.is_not(None))
)


@dataclass(frozen=True, slots=True)
class Spelling:
    """A phrase to find letter for letter, in the articles of one language or of all."""

    phrase: Phrase
    language: str | None = None
    is_other_form: bool = False


Choice = Sequence[Spelling]
"""An article needs only one of them."""


def stored(tx: Transaction, ids: Collection[int]) -> list[Reading]:
    """What the index holds, or should hold, for those of the articles that have been read."""
    return [Reading(**row._mapping) for row in tx.execute(_STORED, {"ids": list(ids)})]


def add(tx: Transaction, pages: Sequence[Reading]) -> None:
    if not (rows := list(map(_row, pages))):
        return
    if tx.dialect.name == "sqlite":
        tx.execute(text(f"INSERT INTO search ({_COLUMNS}) VALUES ({_VALUES})"), rows)
        return
    positions = {row["id"]: _positions(row) for row in rows}
    tx.execute(
        text("INSERT INTO search VALUES (:id, CAST(:vector AS tsvector))"),
        [{"id": id_, "vector": _tsvector(each)} for id_, each in positions.items()],
    )
    tx.execute(_ADD_WORDS, {"words": " ".join(set[str]().union(*positions.values()))})


def remove(tx: Transaction, pages: Sequence[Reading]) -> None:
    if tx.dialect.name == "sqlite":
        # The index keeps no copy of the text, so it must be told the very words that it was given.
        statement = text(f"INSERT INTO search (search, {_COLUMNS}) VALUES ('delete', {_VALUES})")
        tx.execute(statement, list(map(_row, pages)))
    else:
        tx.execute(_SEARCH.delete().where(_ID.in_([page.article for page in pages])))


def matching(tx: Transaction, wanted: Sequence[Choice], unwanted: Choice = ()) -> Select[Any]:
    """The ids of the articles that have one of each wanted choice, and nothing unwanted."""
    matches: Any
    if tx.dialect.name == "sqlite":
        query = " AND ".join(map(_fts5, wanted))
        matches = literal_column("search").op("MATCH")(
            f"({query}) NOT {_fts5(unwanted)}" if unwanted else query
        )
    else:
        query = " & ".join(map(_tsquery, wanted)) + (f" & !{_tsquery(unwanted)}" if unwanted else "")
        # A planner that knew the words would rather unpack every vector than use the index for a common one.
        matches = _SEARCH.c.document.op("@@")(
            text("(SELECT CAST(:query AS tsquery))").bindparams(bindparam("query", query, unique=True))
        )
    return select(_ID).where(matches).correlate(None)


def having(tx: Transaction, choice: Choice, first: int, last: int) -> list[int]:
    """The articles with one of the spellings, from one id to another."""
    id_ = _ID if tx.dialect.name == "sqlite" else _ID + 0  # or PostgreSQL unpacks every vector between them
    return ids_of(tx, matching(tx, [choice]).where(id_.between(first, last))) if choice else []


def latest(tx: Transaction, phrase: Phrase, limit: int) -> Sequence[int]:
    return tx.scalars(matching(tx, [[Spelling(phrase)]]).order_by(_ID.desc()).limit(limit)).all()


def count(tx: Transaction, choice: Choice) -> int:
    return tx.scalar(matching(tx, [choice]).with_only_columns(func.count(), maintain_column_froms=True)) or 0


def ids_of(tx: Transaction, query: Select[Any]) -> list[int]:
    """In any order. As one value they arrive several times quicker than as rows."""
    joined = func.aggregate_strings(cast(query.selected_columns[0], Text), ",")
    found: list[int] = json.loads(f"[{tx.scalar(query.with_only_columns(joined)) or ''}]")
    return found


def _fts5(choice: Choice) -> str:
    def one(spelling: Spelling) -> str:
        phrase = spelling.phrase
        found = f'{f"{phrase.part} : " if phrase.part else ""}"{" ".join(phrase.words)}"{"*" * phrase.prefix}'
        return f'({found} AND "{SEAM}{spelling.language}")' if spelling.language else found

    return f"({' OR '.join(map(one, choice))})"


def _tsquery(choice: Choice) -> str:
    def one(spelling: Spelling) -> str:
        phrase = spelling.phrase
        weight = _WEIGHTS[phrase.part or "body"]
        words = [f"'{word}':{weight}".rstrip(":") for word in phrase.words]
        if len(words) > 1:
            words = [
                f"({first} | '{word}#':*{weight})" for first, word in zip(words, phrase.words, strict=True)
            ]
        if phrase.prefix:
            words[-1] = f"'{phrase.words[-1]}':*{weight}"
        found = " <-> ".join(words)
        return f"{found} & '{SEAM}{spelling.language}'" if spelling.language else found

    return f"({' | '.join(map(one, choice))})"


def _positions(row: dict[str, Any]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    position = 0
    for name, weight in _WEIGHTS.items():
        words = tokens(row[name].encode()[:_MOST_BYTES].decode(errors="ignore"))
        for position, word in enumerate(words, position + 2):  # noqa: B020
            if position < _LAST_POSITION or word not in found:
                found[word[:LONGEST_WORD]].append(f"{position}{weight}")
    return found


def _tsvector(positions: dict[str, list[str]]) -> str:
    """A word with too many positions goes on as "word#255", and so forth."""
    return " ".join(
        f"{word}{f'#{start}' if start else ''}:{','.join(places[start : start + _MOST_POSITIONS])}"
        for word, places in positions.items()
        for start in range(0, len(places), _MOST_POSITIONS)
    )


def _row(page: Reading) -> dict[str, Any]:
    seam = f" {SEAM} "
    return {
        "id": page.article,
        "title": fold(page.title),
        "topics": seam.join(["", *map(fold, page.topics), SEAM + page.language]),
        "summary": seam.join(map(fold, page.summary)),
        "body": fold(page.text),
    }

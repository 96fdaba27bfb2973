"""The articles that wait to be read, and saving what reading them gave."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Row, bindparam, exists, func, or_, select

from digest.model.article import Reading, ReadingOutcome, Unread
from digest.model.document import Document, LineRole, Span
from digest.model.entry import Entry
from digest.store import index
from digest.store.articles import LINE
from digest.store.database import Transaction, take_turn
from digest.store.merging import merge_same_pages
from digest.store.tables import articles, listings, reactions, texts, transcriptions, unread
from digest.text.length import word_count

IS_NEWS = exists().where(listings.c.article_id == articles.c.id, ~listings.c.backlog)

_codec = cache(TypeAdapter)
_PLAIN = LineRole()
_UPDATE = articles.update().where(articles.c.id == bindparam("article"))
_POSTPONE = (
    unread.update().where(unread.c.article_id == bindparam("article")).values(attempts=unread.c.attempts + 1)
)
_IN_ARTICLES = (
    "text_source",
    "language",
    "summary",
    "topics",
    "note",
    "more_items",
    "sureness",
    "line_sureness",
    "page",
)
"""The fields of a reading that are columns of its article."""
_READINGS = (
    select(articles.c.id.label("article"), articles.c.feed_id.label("feed"), articles.c.title, LINE)
    .add_columns(*articles.c[_IN_ARTICLES], *texts.c["text", "teaser", "structure"])
    .join_from(articles, texts)
)
# Building a statement costs more than running it, so those that every batch needs are built once.
_LATEST = (
    _READINGS.where(articles.c.host == bindparam("host"))
    .order_by(articles.c.id.desc())
    .limit(bindparam("limit"))
)
_NEXT = (
    select(unread, *articles.c["title", "url", "first_seen"], (~IS_NEWS).label("backlog"))
    .join(articles)
    .where(unread.c.host == bindparam("host"))
    .order_by(unread.c.attempts, unread.c.article_id)
    .limit(bindparam("limit"))
)
_AMONG = unread.c.article_id.in_(bindparam("ids", expanding=True))
_WAITING = (
    select(
        *unread.c["article_id", "fetch"], *articles.c["title", "first_seen"], func.length(unread.c.content)
    )
    .add_columns(*articles.c["kind", "words"])
    .join(articles)
    .where(_AMONG)
)
_DEQUEUE = unread.delete().where(_AMONG)


def is_due(now: datetime) -> ColumnElement[bool]:
    clock_went_back = unread.c.due > now + timedelta(days=1)
    return or_(unread.c.due.is_(None), unread.c.due <= now, clock_went_back)


def count_unread(tx: Transaction) -> int:
    """How many articles wait for their first reading."""
    return tx.scalar(select(func.count()).where(unread.c.attempts == 0)) or 0


def progress(tx: Transaction) -> tuple[int | None, ...]:
    """Changes whenever an article is listed, read, given its teaser for now, or transcribed."""
    source = select(articles.c.text_source).where(articles.c.id == transcriptions.c.article_id)
    transcribed = select(func.count()).select_from(transcriptions)
    return (
        tx.scalar(select(func.max(listings.c.id))),
        *tx.execute(select(func.count(), func.sum(unread.c.attempts))).one(),
        tx.scalar(transcribed.where(source.scalar_subquery() == "transcript")),
    )


def make_all_due(tx: Transaction) -> None:
    tx.execute(unread.update().where(unread.c.due.is_not(None)).values(due=None))


def due_by_host(tx: Transaction, now: datetime, on_host: str | None = None) -> dict[str, int]:
    query = select(unread.c.host, func.count()).where(is_due(now)).group_by(unread.c.host)
    return dict(tx.execute(query.where(unread.c.host == on_host) if on_host else query).all())


def due(tx: Transaction, host: str, now: datetime, limit: int) -> list[Unread]:
    rows = tx.execute(_NEXT.where(is_due(now)), {"host": host, "limit": limit})
    return [
        Unread(r.article_id, r.feed_id, _entry(r), r.fetch, r.first_seen, r.attempts, r.backlog) for r in rows
    ]


def entry_columns(entry: Entry) -> dict[str, str]:
    """An entry as the queue keeps it."""
    rest = _codec(Entry).dump_json(entry, exclude={"teaser", "content"}, exclude_defaults=True)
    return {"teaser": entry.teaser, "content": entry.content, "entry": rest.decode()}


def queue_again(tx: Transaction, row: dict[str, Any], *, keep_both: bool) -> None:
    """Have an article read from a second entry too. With `keep_both`, a first that still waits joins it."""
    same = unread.c.article_id == row["article_id"]
    first = tx.execute(unread.delete().where(same).returning(unread)).first()
    if first and keep_both:
        both = {"teaser": first.content or first.teaser, "content": row["content"] or row["teaser"]}
        row = (row if row["fetch"] else first._asdict() | {"due": None}) | both
    tx.execute(unread.insert(), row)


def latest(tx: Transaction, host: str, limit: int) -> list[Reading]:
    return [_reading(row) for row in tx.execute(_LATEST, {"host": host, "limit": limit})]


def by_ids(tx: Transaction, ids: Collection[int]) -> list[Reading]:
    return [_reading(row) for row in tx.execute(_READINGS.where(articles.c.id.in_(ids)))]


def document(tx: Transaction, article: int) -> Document:
    """Empty once its text has been dropped."""
    return next((each.document for each in by_ids(tx, [article])), Document(""))


def settle(tx: Transaction, outcomes: Sequence[ReadingOutcome]) -> None:
    """Save readings and take their articles off the queue, or say when to try them again.

    What no longer waits as it did when it was taken has been dealt with by another process, and stays so.
    """
    take_turn(tx)
    rows = tx.execute(_WAITING, {"ids": [each.unread.article for each in outcomes]}).all()
    waiting, stored = {row[:5] for row in rows}, {row.article_id: row for row in rows}
    ours = [
        o
        for o in outcomes
        if ((u := o.unread).article, u.fetch, u.entry.title, u.first_seen, len(u.entry.content)) in waiting
    ]
    tx.execute(_DEQUEUE, {"ids": [each.unread.article for each in ours if not each.retry]})
    if retries := [{"article": each.unread.article, "due": each.retry} for each in ours if each.retry]:
        tx.execute(_POSTPONE, retries)

    def is_preview(outcome: ReadingOutcome) -> bool:
        """Of a letter and a feed's entry for it, the fuller text stays."""
        old = stored[outcome.unread.article]
        is_letter = "newsletter" in (old.kind, outcome.unread.entry.kind)
        return is_letter and word_count(outcome.reading.text) < (old.words or 0)

    save(tx, merge_same_pages(tx, [each.reading for each in ours if not is_preview(each)]))


def revise(tx: Transaction, changes: Sequence[tuple[Reading, Reading]]) -> None:
    """Save the second of each pair in place of the first, unless a better text has come meanwhile."""
    take_turn(tx)
    stored = select(articles.c.id, articles.c.text_source).join(texts)
    sources = dict(tx.execute(stored.where(articles.c.id.in_([old.article for old, _ in changes]))).all())
    save(tx, [new for old, new in changes if sources.get(old.article) == old.text_source])


def save(tx: Transaction, readings: Sequence[Reading]) -> None:
    """Store texts and summaries, in place of any earlier ones, and keep the search index in step."""
    if not readings:
        return
    if earlier := index.stored(tx, [reading.article for reading in readings]):
        index.remove(tx, earlier)
        tx.execute(texts.delete().where(texts.c.article_id.in_([page.article for page in earlier])))

    tx.execute(
        _UPDATE,
        [
            {name: getattr(r, name) for name in ("article", *_IN_ARTICLES)}
            | {"words": word_count(r.text), "line": None if r.line in r.summary[:1] else r.line}
            for r in readings
        ],
    )
    tx.execute(texts.insert(), list(map(_text_row, readings)))
    index.add(tx, readings)


def drop_texts(tx: Transaction, before: datetime, limit: int) -> int:
    """Delete the text of some old articles that nobody has saved. Their summaries stay searchable."""
    take_turn(tx)
    saved = select(reactions.c.article_id).where(reactions.c.kind == "save")
    query = select(texts.c.article_id).join(articles).where(articles.c.first_seen < before)
    if ids := tx.scalars(query.where(articles.c.id.not_in(saved)).limit(limit)).all():
        index.remove(tx, index.stored(tx, ids))
        tx.execute(texts.delete().where(texts.c.article_id.in_(ids)))
        index.add(tx, index.stored(tx, ids))
    return len(ids)


def _text_row(reading: Reading) -> dict[str, Any]:
    marked = [
        [number, role.kind, role.level, role.moment, *role.bold, *role.spans]
        for number, role in enumerate(reading.structure)
        if role != _PLAIN
    ]
    return {
        "article_id": reading.article,
        "text": reading.text,
        "teaser": reading.teaser,
        "structure": marked or None,
    }


def _reading(row: Row[*tuple[Any, ...]]) -> Reading:
    values: dict[str, Any] = {**row._mapping, "summary": tuple(row.summary), "topics": tuple(row.topics)}
    values["structure"] = _structure(row.structure, row.text.count("\n") + 1) if row.structure else ()
    return Reading(**values)


def _structure(marked: list[list[Any]], lines: int) -> tuple[LineRole, ...]:
    roles = {
        number: LineRole(
            kind,
            level,
            tuple(each for each in rest if isinstance(each, str)),
            moment,
            tuple(Span(*each) for each in rest if isinstance(each, list)),
        )
        for number, kind, level, moment, *rest in marked
    }
    return tuple(roles.get(number, _PLAIN) for number in range(lines))


def _entry(row: Row[*tuple[Any, ...]]) -> Entry:
    entry = _codec(Entry).validate_json(row.entry) if row.entry else Entry(row.title, row.url)
    return replace(entry, title=row.title, teaser=row.teaser, content=row.content)

"""Filters as people write them."""

from datetime import date, datetime
from itertools import chain
from typing import TypedDict, get_args

from digest.archive.periods import span
from digest.archive.topic_names import phrases_for
from digest.model.entry import Kind
from digest.model.errors import UsageError
from digest.store.database import Transaction
from digest.store.selection import Selection
from digest.text import query
from digest.text.addresses import redacted
from digest.text.language import given_code

When = str | date | datetime | None
BOTH_TOPICS = " + "


class Filters(TypedDict, total=False):
    """`feed` is an address or outlet, or part of one. `since` and `until` both include the day they name."""

    feed: str | None
    section: str | None
    topic: str | None
    language: str | None
    since: When
    until: When
    mailed: bool
    muted: bool
    saved: bool
    reader: str | None


def select(tx: Transaction, words: str, filters: Filters, now: datetime) -> Selection:
    """`now` is in the reader's time zone."""
    if unknown := filters.keys() - Filters.__annotations__.keys():
        raise TypeError(f"no such filter: {', '.join(sorted(unknown))}")
    topic, since, until = filters.get("topic"), filters.get("since"), filters.get("until")
    return Selection(
        query=_query(words) if words.strip() else None,
        feed=redacted(filters.get("feed") or "").strip(),
        section=redacted(filters.get("section") or "").strip(),
        topics=tuple(phrases_for(tx, name) for name in topic.split(BOTH_TOPICS, 9)) if topic else (),
        language=given_code(language) if (language := filters.get("language")) else None,
        since=span(since, now)[0] if since else None,
        until=span(until, now)[1] if until else None,
        mailed=filters.get("mailed", False),
        muted=filters.get("muted", False),
        saved_by=filters.get("reader") if filters.get("saved") else None,
    )


def _query(words: str) -> query.Query:
    parsed = query.parse(words)
    for term in chain(*parsed.wanted, parsed.unwanted):
        if isinstance(term, query.Attribute) and term.name == "kind" and term.value not in get_args(Kind):
            raise UsageError(f'There is no kind "{term.value}". The kinds are {", ".join(get_args(Kind))}.')
    return parsed

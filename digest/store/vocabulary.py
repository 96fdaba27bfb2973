"""The words that the search index holds. A query's word is widened to its forms among them."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache

from sqlalchemy import text

from digest.store.database import Transaction
from digest.store.index import SEAM, Spelling
from digest.text.inflection import EVERYWHERE, are_forms, beginnings
from digest.text.query import Phrase

_MOST_FORMS = 100
_BETWEEN = {
    # SQLite's table has a row for every use of a word, so this jumps from each word to the next.
    "sqlite": text("""
        WITH RECURSIVE found(word) AS (
            SELECT (SELECT term FROM search_words WHERE term >= :first LIMIT 1)
            UNION ALL
            SELECT (SELECT term FROM search_words WHERE term >= word || char(1) LIMIT 1)
            FROM found WHERE word < :last
        )
        SELECT word FROM found WHERE word < :last
    """),
    "postgresql": text("SELECT DISTINCT term FROM search_words WHERE term >= :first AND term < :last"),
}
_AMONG = {
    "sqlite": text(
        "SELECT value FROM json_each(:words) WHERE EXISTS (SELECT 1 FROM search_words WHERE term = value)"
    ),
    "postgresql": text(
        "SELECT term FROM search_words WHERE term IN (SELECT json_array_elements_text(CAST(:words AS json)))"
    ),
}


def spellings(tx: Transaction, phrases: Iterable[Phrase]) -> list[Spelling]:
    """Each phrase as it was typed and, if it asks for that, with the other forms of its last word."""
    found = []
    for phrase in phrases:
        found.append(Spelling(phrase))
        for form, language in _other_forms(tx, phrase.words[-1]) if phrase.any_form else ():
            found.append(
                Spelling(replace(phrase, words=(*phrase.words[:-1], form)), language, is_other_form=True)
            )
    return found


def known(tx: Transaction, words: Collection[str]) -> set[str]:
    return set(tx.scalars(_AMONG[tx.dialect.name], {"words": json.dumps(list(words))}))


@lru_cache(maxsize=1)
def languages(tx: Transaction) -> list[str]:
    """Those of the articles. Each word of a query asks again."""
    return [mark[1:] for mark in _beginning_with(tx, SEAM) if mark[1:].isascii() and mark[1:]]


def _other_forms(tx: Transaction, word: str) -> list[tuple[str, str | None]]:
    """Each with the language that it is a form in: to a German stemmer, "corner" is a form of "corn"."""
    starts = {language: tuple(beginnings(word, language)) for language in (EVERYWHERE, *languages(tx))}
    every = set[str]().union(*starts.values())
    widest = [start for start in every if not start.startswith(tuple(every - {start}))]
    forms: list[tuple[str, str | None]] = []
    for other in sorted({each for start in widest for each in _beginning_with(tx, start)} - {word}, key=len):
        among = [each for each in starts if other.startswith(starts[each]) and are_forms(word, other, each)]
        forms += [(other, None)] if EVERYWHERE in among else [(other, each) for each in among]
    return forms[:_MOST_FORMS]


def _beginning_with(tx: Transaction, start: str) -> list[str]:
    return list(tx.scalars(_BETWEEN[tx.dialect.name], {"first": start, "last": f"{start}\U0010ffff"}))

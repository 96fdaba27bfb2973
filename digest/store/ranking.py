"""How well articles answer some words: by BM25, worked out here so that it is the same on both databases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import log
from operator import itemgetter

from sqlalchemy import func, select

from digest.store import index
from digest.store.database import Transaction, among
from digest.store.index import Choice
from digest.store.tables import articles, texts
from digest.text.folding import fold

_MOST_MATCHES = 30_000
"""The rarest words bring in articles, until they have brought about so many."""
_NEARBY = 10_000
_SKIMMED, _READ, _CHARACTERS = 500, 40, 20_000
_TITLE, _TOPICS, _OTHER_FORM = 4, 2, 0.5
_K1, _B, _USUAL_LENGTH = 1.2, 0.75, 4500
# In UTF-8 the quotation marks and dashes begin with C2 or E2, and what is left of them does not decode.
_GAPS = bytes(
    byte if bytes([byte]).isalnum() or (byte > 127 and byte not in b"\xc2\xe2") else 32 for byte in range(256)
)


class Ranking:
    """It narrows down in three steps: by the index, by title and topics, and by the text."""

    def __init__(self, tx: Transaction, words: Sequence[Choice], near: int | None = None) -> None:
        """With `near`, only the articles that were stored around that one count."""
        first, last = 1, tx.scalar(select(func.max(articles.c.id))) or 1
        if near:
            first, last = max(first, near - _NEARBY), min(last, near + _NEARBY)
        self._tx, self._having = tx, cache(lambda *word: index.having(tx, word, first, last))

        def count(word: Choice) -> int:
            # Phrases and fields are slow to count, and every hit has them. A lone word has none to outweigh.
            if not (words[1:] and word[0].phrase.is_plain):
                return 0
            return len(self._having(*word)) if near else index.count(tx, word)

        # A rarity is about 1 for a word of one article, whatever the archive's size.
        self._words = [
            (found, 1 - log(found + 0.5, last - first + 2), word)
            for found, word in sorted(zip(map(count, words), words, strict=True), key=itemgetter(0))
        ]

    def with_some(self) -> dict[int, float]:
        """The articles that have any of the plain words, each with the sum of their rarities."""
        found: dict[int, float] = {}
        matches = 0
        for count, rarity, word in self._words:
            if (matches := matches + count) > _MOST_MATCHES and found:
                break
            for id_ in self._having(*word) if word[0].phrase.is_plain else ():
                found[id_] = found.get(id_, 0) + rarity
        return found

    def titled(self) -> set[int]:
        """The articles with every word in their title."""
        wanted = [
            [replace(each, phrase=replace(each.phrase, part="title")) for each in word]
            for *_, word in self._words
        ]
        return set(index.ids_of(self._tx, index.matching(self._tx, wanted)))

    def best(self, rough: Mapping[int, float]) -> dict[int, float]:
        """The scores of the few that are worth reading, the best first."""
        skimmed = self._scores(_leading(rough, _SKIMMED), 0)
        read = self._scores(_leading({id_: rough[id_] + skimmed[id_] for id_ in skimmed}, _READ), _CHARACTERS)
        return {id_: read[id_] for id_ in _leading(read, _READ)}

    def _scores(self, ids: Sequence[int], characters: int) -> dict[int, float]:
        query = select(*articles.c["id", "title", "topics"]).where(among(articles.c.id, ids))
        if characters:
            query = query.add_columns(func.substr(texts.c.text, 1, characters)).outerjoin(texts)
        forms = [(rarity, _forms(word)) for _, rarity, word in self._words]
        scores = dict.fromkeys(ids, 0.0)
        for id_, title, topics, *text in self._tx.execute(query):
            whole = _spaced(" ".join((*[title] * _TITLE, *topics * _TOPICS, *filter(None, text))))
            damping = _K1 * (1 - _B + _B * len(whole) / _USUAL_LENGTH)
            for rarity, worths in forms:
                if uses := sum([whole.count(form) * worth for form, worth in worths.items()]):
                    scores[id_] += rarity * uses / (uses + damping)
        return scores


def _forms(word: Choice) -> dict[str, float]:
    """What each use of a spelling counts for."""
    return {
        f" {' '.join(each.phrase.words)}{' ' * (not each.phrase.prefix)}": _OTHER_FORM
        if each.is_other_form
        else 1
        for each in word
    }


def _spaced(text: str) -> str:
    """Its words, each between spaces. That is nearly what `tokens` finds, in a fraction of the time."""
    words = b" ".join(fold(text).lower().encode().translate(_GAPS).split())
    return f" {words.decode(errors='ignore')} "


def _leading(scores: Mapping[int, float], limit: int) -> list[int]:
    """Among equals, the latest come first."""
    return sorted(sorted(scores, reverse=True), key=scores.__getitem__, reverse=True)[:limit]

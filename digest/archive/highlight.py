"""Finding a query's words in a text, in any of the forms that the index would match."""

import re
from functools import lru_cache
from threading import Lock

import Stemmer

from digest.text.folding import TOKEN, fold
from digest.text.query import Phrase, parse

_BEFORE, _AFTER = 80, 140
_stemmer, _stemming = Stemmer.Stemmer("porter"), Lock()


def highlight(text: str, query: str) -> list[tuple[str, bool]]:
    """Cut a text into pieces, and say of each whether it matches."""
    pieces, position = [], 0
    for start, end in _matches(text, query):
        if end > position:
            pieces += [(text[position:start], False), (text[max(start, position) : end], True)]
            position = end
    return [piece for piece in [*pieces, (text[position:], False)] if piece[0]]


def excerpt(shown: str, text: str, query: str) -> str | None:
    """The surroundings of the first match in `text`, unless what is `shown` has one already."""
    if not _phrases(query) or _matches(shown, query):
        return None
    for line in text.split("\n"):
        for start, end in _matches(line, query):
            left = 0 if start <= _BEFORE else line.find(" ", start - _BEFORE, start) + 1 or start - _BEFORE
            right = end + _AFTER
            if right < len(line) and (space := line.rfind(" ", end, right)) > 0:
                right = space
            return f"{'…' * (left > 0)}{line[left:right]}{'…' * (right < len(line))}"
    return None


def _matches(text: str, query: str) -> list[tuple[int, int]]:
    folded = fold(text).lower()
    # A stem differs from its word only at the end, so most texts are ruled out without splitting them.
    phrases = [each for each in _phrases(query) if all(_root(word) in folded for word in each.words)]
    words = list(TOKEN.finditer(text)) if phrases else []
    return sorted(
        (words[start].start(), words[start + len(phrase.words) - 1].end())
        for phrase in phrases
        for start in range(len(words) - len(phrase.words) + 1)
        if _stands_at(phrase, words, start)
    )


def _stands_at(phrase: Phrase, words: list[re.Match[str]], start: int) -> bool:
    for offset, wanted in enumerate(phrase.words):
        stem = _stem(word := words[start + offset][0])
        open_ended = phrase.prefix and offset == len(phrase.words) - 1
        if stem != _stem(wanted) and not (open_ended and fold(word).lower().startswith(wanted)):
            return False
    return True


def _root(word: str) -> str:
    stem = _stem(word)
    return stem[:-1] if len(stem) > 2 else stem


@lru_cache(maxsize=64)
def _phrases(query: str) -> tuple[Phrase, ...]:
    return tuple(phrase for group in parse(query).wanted for phrase in group)


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(fold(word).lower().strip()))

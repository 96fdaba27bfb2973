"""Finding a query's words in a text, in any of the forms that the index would match."""

from functools import lru_cache

from digest.text.folding import TOKEN, fold
from digest.text.inflection import EVERYWHERE, are_forms, beginnings
from digest.text.query import Phrase, asked

_BEFORE, _AFTER = 80, 140


def highlight(text: str, query: str, language: str = EVERYWHERE) -> list[tuple[str, bool]]:
    """Cut a text into pieces, and say of each whether it matches."""
    pieces, position = [], 0
    for start, end in _matches(text, _phrases(query, language), language):
        if end > position:
            pieces += [(text[position:start], False), (text[max(start, position) : end], True)]
            position = end
    return [piece for piece in [*pieces, (text[position:], False)] if piece[0]]


def excerpt(shown: str, text: str, query: str, language: str) -> str | None:
    """The surroundings of the first match in `text`, unless what is `shown` has one already."""
    if not (phrases := _phrases(query, language)) or _matches(shown, phrases, language):
        return None
    for line in text.split("\n"):
        for start, end in _matches(line, phrases, language):
            left = 0 if start <= _BEFORE else line.find(" ", start - _BEFORE, start) + 1 or start - _BEFORE
            right = end + _AFTER
            if right < len(line) and (space := line.rfind(" ", end, right)) > 0:
                right = space
            return f"{'…' * (left > 0)}{line[left:right]}{'…' * (right < len(line))}"
    return None


def _matches(text: str, phrases: tuple[Phrase, ...], language: str) -> list[tuple[int, int]]:
    folded = fold(text).lower() if phrases else ""
    # Most texts are ruled out without splitting them.
    if not (present := [p for p in phrases if any(start in folded for start in _starts(p, language))]):
        return []
    found = list(TOKEN.finditer(text))
    words = [fold(word[0]).lower().strip() for word in found]
    return sorted(
        (found[last - len(phrase.words) + 1].start(), found[last].end())
        for phrase in present
        for starts in [_starts(phrase, language)]
        for last in range(len(phrase.words) - 1, len(words))
        if words[last].startswith(starts) and _ends_at(phrase, words, last, language)
    )


def _ends_at(phrase: Phrase, words: list[str], last: int, language: str) -> bool:
    *head, wanted = phrase.words
    languages = (EVERYWHERE, language) if phrase.any_form else ()
    return words[last - len(head) : last] == head and (
        phrase.prefix
        or words[last] == wanted
        or any(are_forms(wanted, words[last], each) for each in languages)
    )


@lru_cache(maxsize=256)
def _starts(phrase: Phrase, language: str) -> tuple[str, ...]:
    """How its last word can begin."""
    word = phrase.words[-1]
    return (word, *beginnings(word, EVERYWHERE), *beginnings(word, language)) if phrase.any_form else (word,)


@lru_cache(maxsize=64)
def _phrases(query: str, language: str) -> tuple[Phrase, ...]:
    return tuple(asked(query, [language]).phrases)

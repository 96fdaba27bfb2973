"""Finding a query's words in a text, in any of the forms that the index would match."""

from functools import lru_cache

from digest.text.folding import TOKEN, fold
from digest.text.inflection import EVERYWHERE, are_forms, beginnings
from digest.text.query import Phrase, asked

_BEFORE, _AFTER = 80, 140


def highlights(text: str, query: str, language: str = EVERYWHERE) -> list[tuple[int, int]]:
    """Where each match starts and ends, in order. They may overlap."""
    folded, found = fold(text).lower(), []
    # Most texts are ruled out without splitting them.
    present = [each for each in _wanted(query, language) if any(start in folded for start in each[1])]
    places = list(TOKEN.finditer(text)) if present else []
    words = [fold(each[0]).lower().strip() for each in places]
    for phrase, starts in present:
        *head, wanted = phrase.words
        for first, word in enumerate(words[len(head) :]):
            if (
                word.startswith(starts)
                and words[first : first + len(head)] == head
                and (
                    phrase.prefix
                    or word == wanted
                    or (
                        phrase.any_form
                        and any(are_forms(wanted, word, each) for each in (EVERYWHERE, language))
                    )
                )
            ):
                found.append((places[first].start(), places[first + len(head)].end()))
    return sorted(found)


def excerpt(shown: str, text: str, query: str, language: str) -> str | None:
    """The surroundings of the first match in `text`, unless what is `shown` has one already."""
    for line in text.split("\n") if query and not highlights(shown, query, language) else ():
        for start, end in highlights(line, query, language):
            left = 0 if start <= _BEFORE else line.find(" ", start - _BEFORE, start) + 1 or start - _BEFORE
            right = end + _AFTER
            if right < len(line) and (space := line.rfind(" ", end, right)) > 0:
                right = space
            return f"{'…' * (left > 0)}{line[left:right]}{'…' * (right < len(line))}"
    return None


@lru_cache(maxsize=64)
def _wanted(query: str, language: str) -> list[tuple[Phrase, tuple[str, ...]]]:
    """Each phrase, and how its last word can begin."""
    return [
        (phrase, (word, *beginnings(word, EVERYWHERE), *beginnings(word, language)))
        for phrase in asked(query, [language]).phrases
        for word in phrase.words[-1:]
    ]

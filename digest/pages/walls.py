"""Telling an article from the consent wall, paywall or bot check in front of it.

A wall is short, and is not about what its entry announced. No phrase is sought, so any language will do.
"""

import re
from itertools import accumulate

from digest.model.document import Document
from digest.text.language import detect
from digest.text.sentences import sentences
from digest.text.words import terms, words

# Counted in words. The less there is to go by, the shorter a page must be to count as a wall.
_LONGEST_WALL = 700
_LONGEST_NOTICE = 250
_LONGEST_BARE_NOTICE = 70
_LONGEST_OPENING = 130
_SHORTEST_PITCH = 12

# A pitch names a price, or asks whether one has an account. It quotes nobody.
_PRICE = frozenset("$£€¥₹₩₽円元")
_QUESTION = frozenset("?？؟%")
_QUOTING = re.compile(r'["“„«「].{25}')


def is_wall(page: Document, title: str, teaser: str) -> bool:
    """Whether a page shows something other than the article of an entry with this title and plain teaser."""
    longest = _LONGEST_NOTICE if _is_plainly_same(page.title, title) else _LONGEST_WALL
    if len(page.text) > 10 * longest or (length := len(words(page.text))) > longest:
        return False
    language = detect(page.text)
    named, own_title = _subject(title, language), _subject(page.title, language)
    teased = _subject(teaser[:600], language)
    teased = teased if len(teased) >= 5 else set()
    same_title = not named or not own_title or _share(named, own_title) >= 0.5
    if same_title and length > _LONGEST_NOTICE:
        return False

    body = _subject(page.text, language)
    if _share(named, body) >= 0.3 or _share(teased, body) >= 0.2:
        return length <= _LONGEST_NOTICE and _ends_in_pitch(page.text, language, named | teased, bool(teased))
    if teased:
        return True
    if same_title:
        return len(named) >= 4 and named.isdisjoint(body) and length <= _LONGEST_BARE_NOTICE
    # A page that bears out a telling title of its own is an article, whatever the entry called it.
    borne_out = len(own_title) >= 4 and _share(own_title, body) >= 0.2
    return len(named) >= 3 and length <= _LONGEST_NOTICE and not borne_out


def _is_plainly_same(own_title: str, title: str) -> bool:
    """Whether a page's title holds most of its entry's, which shows without knowing their language."""
    return title in own_title or (own_title in title and 3 * len(own_title) > 2 * len(title))


def _ends_in_pitch(text: str, language: str, announced: set[str], has_teaser: bool) -> bool:
    """Whether an opening is followed by a good part of the page that has nothing to do with it."""
    parts = sentences(text, language)
    subjects = [_subject(part, language) for part in parts]
    read = list(accumulate(len(words(part)) for part in parts))
    for cut in range(1, len(parts)):
        if read[cut - 1] > _LONGEST_OPENING or read[-1] - read[cut - 1] < max(_SHORTEST_PITCH, read[-1] / 4):
            break
        rest, subject = " ".join(parts[cut:]), set().union(*subjects[cut:])
        if len(subject) < 5 or _QUOTING.search(rest):
            continue
        shared = len(subject & announced.union(*subjects[:cut]))
        sells = parts[cut - 1].endswith(("…", "...", "…]")) or _PRICE & set(rest)
        # Without a teaser to stand in, a mistake loses the article, so it takes one more sign.
        signs = has_teaser + bool(sells or (has_teaser and _QUESTION & set(rest))) + (shared == 0)
        if signs >= 2 and shared <= max(1, len(subject) / 12):
            return True
    return False


def _subject(text: str, language: str) -> set[str]:
    return {term for term in terms(text, language) if len(term) > 1 and not term.isdigit()}


def _share(some: set[str], within: set[str]) -> float:
    return len(some & within) / len(some) if some else 0

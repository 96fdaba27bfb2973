"""What the judge sees of a text: the signs of each word, and of each unit. Row 0 is the title."""

import re
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from digest.model.document import LineRole
from digest.summarizers.judge.vocabulary import Vocabulary
from digest.summarizers.split_text import NUMBER, STANDFIRST, SplitText, Unit
from digest.summarizers.words import numbered
from digest.text.sentences import is_finished

Array = NDArray[Any]

_QUOTES = frozenset('"“”„«»「」')
_KINDS = ("heading", "item", "step", "quotation", "speech")
_COUNTS = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
_COUNT = re.compile(rf"(?<![\w.#])(?<!part )([3-9]|[1-9]\d\d?|{'|'.join(_COUNTS)}) \w")
_FULL_SENTENCE = 8


class Signs(NamedTuple):
    """`entries` and `of_words` have a row for each word, and the others for each unit.

    A unit has `size` words. Units of one `form`, such as headings of a rank, could be one list.
    """

    entries: Array
    of_words: Array
    size: Array
    of_units: Array
    form: Array
    is_all_quoted: Array
    is_torn: Array


def counts_in(title: str) -> list[int]:
    """The numbers that may count a list's items."""
    return [_COUNTS.get(word) or int(word) for word in _COUNT.findall(title.lower())]


def measure(text: SplitText, vocabulary: Vocabulary) -> Signs:
    words = text.words
    texts, roles, lines, places, uses = zip(
        Unit(text.title, LineRole("heading"), -2, -4), *text.units, strict=True
    )
    rows, size = np.arange(len(texts)), np.array(list(map(len, words.tokens)))
    start, unit = size.cumsum() - size, rows.repeat(size)
    kinds = np.array([role.kind for role in roles]) == np.array(_KINDS)[:, None]
    opens_line = np.diff(lines, prepend=-3) > 0

    # Each spelling is looked at once.
    spelling, spellings, terms = numbered(chain(*words.tokens)), words.term_of, words.term_of.values()
    entries, term = vocabulary.entries(spellings, text.language)[spelling], numbered(terms)[spelling]
    count, is_capital, is_mark = np.array(
        [
            [words.frequencies.get(each, 0) for each in terms],
            [each[0].isupper() for each in spellings],
            [each in _QUOTES for each in spellings],
        ]
    )[:, spelling]
    is_content, frequency = count > 0, np.log1p(count)
    rarity = vocabulary.rarity[entries] * is_content
    weight = frequency * rarity
    first = np.unique(term, return_index=True)[1][term]
    in_title = is_content & (unit[first] == 0)
    is_known = is_content & ~in_title & (unit[first] < unit)
    is_name = is_content & (np.bincount(term, 1 - is_capital)[term] == 0)
    follows_name = np.roll(is_name, 1)
    marks = is_mark.cumsum() - is_mark
    is_quoted = (marks - np.maximum.accumulate(marks[start] * opens_line)[unit]) % 2 > 0
    of_words = [
        frequency / 2,
        weight / 2,
        rarity,
        is_content & (np.bincount(term, kinds[0, unit] & (unit > 0))[term] > 0),
        in_title,
        is_known,
        is_capital,
        is_name,
        is_name & is_known & follows_name[first] & ~follows_name,  # a bare surname
        is_quoted,
    ]

    def summed(values: Array) -> Array:
        return np.bincount(unit, values)

    finished = np.array(list(map(is_finished, texts)))
    is_numbered = np.array([bool(NUMBER.match(each)) for each in texts]) & opens_line
    is_bold = np.array([each.startswith(role.bold) for each, role in zip(texts, roles, strict=True)])
    is_once = np.array(uses) == 1
    level = np.array([min(role.level, 4) for role in roles])
    look = np.where(kinds.any(0), 3 + kinds.argmax(0) + 5 * level, np.where(is_bold, 2, finished))
    form = numbered(np.where(opens_line & is_once, 2 * look + is_numbered, -1).tolist())
    alike, promised = np.bincount(form)[form], counts_in(text.title)
    is_full = finished & (size >= _FULL_SENTENCE) & (rows > 0)
    content, weights, of_title = summed(is_content) + 1, summed(weight), summed(rarity * in_title)
    title_share = (of_title / (of_title[0] + 0.5)).clip(0, 1) * (rows > 0)
    is_torn = (summed(is_mark) % 2 > 0) | is_quoted[start]
    of_units = [
        *kinds,
        np.log1p(rows) / 2,
        rows / len(rows),
        is_full.cumsum() == is_full,
        np.array(lines) == STANDFIRST,
        np.diff(places, prepend=0) == 1,
        opens_line,
        np.roll(opens_line, -1),
        np.log(size) - 2.5,
        finished,
        is_torn,
        is_numbered,
        is_bold,
        is_once,
        level / 2,
        np.log(alike) / 2,
        1 / (1 + np.abs(alike[:, None] - [-99, *promised]).min(axis=1)),
        weights / content,
        weights / (weights.max() + 1),
        title_share * 2,
        (title_share - np.roll(np.maximum.accumulate(title_share * is_full), 1)) * 2,
        (title_share - (title_share * is_full).max()) * 2,
        summed(is_known) / content,
    ]
    whole = [np.log(len(rows)) / 3, bool(text.title), text.language == "en", bool(promised), is_full.mean()]
    return Signs(
        entries,
        np.array(of_words, np.float32).T,
        size,
        np.vstack([of_units, np.outer(whole, rows >= 0)], dtype=np.float32).T,
        form,
        (summed(is_content & ~is_quoted) == 0) & (summed(is_quoted) > 0),
        is_torn,
    )

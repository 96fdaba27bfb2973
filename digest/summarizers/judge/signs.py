"""What the judge sees of a text: the signs of each word, and of each unit. Row 0 is the title."""

import re
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from digest.model.document import LineRole
from digest.summarizers.judge.vocabulary import Vocabulary
from digest.summarizers.split_text import SplitText, Unit
from digest.summarizers.words import numbered
from digest.text.length import word_count
from digest.text.sentences import is_finished

Array = NDArray[Any]

NUMBER = re.compile(
    r"(?:(?:[^\W\d]{2,8}\.? )?#?(\d{1,3}) ?(?:[.):]+(?!\d)|[–—|-](?= ))|#(\d{1,3})(?= )) *(?=\S)"
)
"""What counts an item: "3.", "#3", "Step 3:"."""
_QUOTES = frozenset('"“”„«»「」')
_KINDS = ("heading", "item", "step", "quotation", "speech")
_COUNTS = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
_COUNT = re.compile(rf"(?<![\w.#])(?<!part )([3-9]|[1-9]\d\d?|{'|'.join(_COUNTS)}) \w")
_FULL_SENTENCE = 7


class Signs(NamedTuple):
    """`entries` and `of_words` have a row for each word, and the others for each unit.

    A unit's words begin at its `start`. Units of one `form`, such as headings of a rank, could be one list.
    """

    entries: Array
    of_words: Array
    start: Array
    of_units: Array
    form: Array
    section: Array
    is_all_quoted: Array
    is_torn: Array


def counts_in(title: str) -> list[int]:
    """The numbers that may count a list's items."""
    return [_COUNTS.get(word) or int(word) for word in _COUNT.findall(title.lower())]


def measure(text: SplitText, vocabulary: Vocabulary) -> Signs:
    words = text.words
    units = [Unit(text.title, LineRole("heading"), -2, -1), *text.units]
    tokens, spellings = words.tokens, list(words.term_of)
    spelling = numbered(chain.from_iterable(tokens))
    size = np.array(list(map(len, tokens)))
    start, unit = np.cumsum(size) - size, np.repeat(np.arange(len(units)), size)
    line = np.array([each.line for each in units])
    kinds = np.array([each.role.kind for each in units]) == np.array(_KINDS)[:, None]
    opens_line = np.diff(line, prepend=-3) > 0

    def per_unit(values: Array) -> Array:
        return np.bincount(unit, values)

    terms = list(words.term_of.values())
    term = numbered(terms)[spelling]
    entries = vocabulary.entries(spellings, text.language)[spelling]
    is_content, is_capital, is_lower, is_mark = np.array(
        [
            [*map(bool, terms)],
            [each[0].isupper() for each in spellings],
            [*map(str.islower, spellings)],
            [*map(_QUOTES.__contains__, spellings)],
        ]
    )[:, spelling]
    frequency = np.log1p([words.frequencies.get(each, 0) for each in terms])[spelling]
    rarity = vocabulary.rarity[entries] * is_content
    weight = frequency * rarity
    # For each word, the unit that last had its stem, and the first word that had it.
    order = term.argsort(kind="stable")
    last = np.full(len(term), -2)
    last[order[1:]] = np.where(np.diff(term[order]), -2, unit[order[:-1]])
    first = np.unique(term, return_index=True)[1][term]
    is_distinct, in_title = is_content & (last != unit), is_content & (unit[first] == 0)
    is_known = is_content & ~in_title & (unit[first] < unit)
    is_name = is_content & is_capital & (np.bincount(term, is_lower)[term] == 0)
    follows_name = np.roll(is_name, 1)
    marks = np.cumsum(is_mark) - is_mark
    is_quoted = (marks - np.maximum.accumulate(marks[start] * opens_line)[unit]) % 2 > 0
    subjects = np.cumsum(is_name | in_title) - (is_name | in_title)
    of_words = [
        frequency / 2,
        weight / 2,
        rarity,
        is_content & (np.bincount(term, kinds[0, unit] & (unit > 0))[term] > 0),
        in_title,
        is_known,
        is_known & (last == unit - 1),
        is_known & (unit[first] == unit - 1),
        is_capital,
        is_name,
        is_name & is_known & follows_name[first] & ~follows_name,  # a bare surname
        is_quoted,
        1 / (1 + subjects - subjects[start][unit]),  # a "he" before any of them points out of the sentence
        1 / (1 + np.arange(len(term)) - start[unit]),
    ]

    length = np.array([word_count(each.text) for each in units])
    finished = np.array([is_finished(each.text) for each in units])
    level = np.array([each.role.level for each in units])
    is_numbered = np.array([bool(NUMBER.match(each.text)) for each in units]) & opens_line
    bold = np.array(
        [sum(map(len, filter(each.text.startswith, each.role.bold))) / (len(each.text) + 1) for each in units]
    )
    form = numbered(
        zip(
            np.where(opens_line, kinds.T @ (1, 2, 3, 4, 5), -1).tolist(),
            (level * opens_line).tolist(),
            (4 * is_numbered + opens_line * ~kinds.any(0) * np.where(bold, 2, finished)).tolist(),
            strict=True,
        )
    )
    alike = np.bincount(form)[form]
    promised = counts_in(text.title)
    miscount = np.abs(alike[:, None] - [-99, *promised]).min(axis=1)
    rows = np.arange(len(units))
    section = np.maximum.accumulate(rows * kinds[0])
    is_full = finished & (length >= _FULL_SENTENCE) & (rows > 0)
    rank = np.cumsum(is_full) - is_full
    distinct = per_unit(is_distinct) + 1
    summed = per_unit(weight * is_distinct)
    title_weight = per_unit(rarity * (in_title & is_distinct))
    title_share = title_weight / (title_weight[0] + 0.5) * (rows > 0)
    leaning = per_unit(is_known & (last == unit - 1)) / distinct
    is_torn = (per_unit(is_mark) % 2 > 0) | is_quoted[start]
    of_units: list[Any] = [
        *kinds,
        np.log1p(rows) / 2,
        np.log1p(rank) / 2,
        rank == 0,
        1 / (len(units) - rows),
        rows / len(units),
        np.log1p(rows - section) / 2,
        np.log(np.cumsum(kinds[0])) / 2,
        opens_line,
        np.roll(opens_line, -1),
        np.log(length) - 2.5,
        finished,
        is_torn,
        is_numbered,
        bold,
        bold > 0,
        [each.uses > 1 for each in units],
        level.clip(0, 4) / 2,
        np.log(alike) / 2,
        1 / (1 + miscount),
        np.bincount(form, np.bincount(section)[section] * (kinds[0] | (bold > 0) | is_numbered))[form].clip(
            0, len(units)
        )
        / len(units),
        np.log1p(summed) / 2,
        summed / distinct,
        summed / (summed.max() + 1),
        (summed / np.sqrt(distinct) * is_full).argsort(kind="stable").argsort() / len(units),
        np.log1p(per_unit(weight * is_distinct * ~is_known * ~in_title)) / 2,
        title_share * 2,
        (title_share - np.roll(np.maximum.accumulate(title_share * is_full), 1)) * 2,
        (title_share - (title_share * is_full).max()) * 2,
        per_unit(in_title & is_distinct) / distinct,
        per_unit(is_known & is_distinct) / distinct,
        leaning * 2,
    ]
    whole = [
        np.log(len(units)) / 3,
        bool(text.title),
        text.language == "en",
        bool(promised),
        is_full.mean(),
    ]
    return Signs(
        entries,
        np.array(of_words, np.float32).T,
        start,
        np.vstack([of_units, np.outer(whole, np.ones(len(units)))]).T.astype(np.float32),
        form,
        section,
        (per_unit(is_content & ~is_quoted) == 0) & (per_unit(is_quoted) > 0),
        is_torn,
    )

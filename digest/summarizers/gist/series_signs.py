"""What the `gist` method measures in a series, to tell whether it is the list that the piece is about."""

import re
from collections import Counter
from collections.abc import Sequence
from math import log, log1p
from statistics import fmean

from digest.summarizers.gist.prose import Appraisal
from digest.summarizers.gist.series import Series
from digest.summarizers.phrases import (
    ESSAY_TITLES,
    HOW_TO_TITLES,
    LIST_TITLES,
    NUMBER_WORDS,
    OUTLINE_WORDS,
    RELEASE_TITLES,
    any_of,
)
from digest.summarizers.split_text import SplitText
from digest.summarizers.word_classes import word_class
from digest.text.words import words

_LIST_TITLE = re.compile(rf"\b{any_of(LIST_TITLES)}\b")
_HOW_TO_TITLE = re.compile(rf"\b{any_of(HOW_TO_TITLES)}\b")
_ESSAY_TITLE = re.compile(any_of(ESSAY_TITLES))
_RELEASE_TITLE = re.compile(any_of(RELEASE_TITLES))
_OUTLINE = re.compile(rf"{any_of(OUTLINE_WORDS)}\b|.*[?？]$")
_NUMBERS = {word: n for n, word in enumerate(NUMBER_WORDS.split(), 2)} | {str(n): n for n in range(2, 102)}
# "Part 3" and "4.7" count nothing.
_COUNT = re.compile(
    rf"(?<![\w.#$])(?<!part )(?<!season )(?<!episode )({'|'.join(_NUMBERS)})(?=\+? \w)|\btop[ -](\d+)"
)
_USUAL_SUMMARY = 57
_MOST_UNCOUNTED = 20


def may_be_list(text: SplitText) -> bool:
    """The weights are fitted on English, so elsewhere the title must promise a list."""
    return text.language == "en" or any(_title_signs(text).values())


def is_announced(series: Series, text: SplitText) -> bool:
    """Whether its numbers or the title show it to be a list. An essay has headings and bullets too."""
    if series.form in ("numbered", "step") or not text.title:
        return True
    if series.form in ("item", "every item") and _RELEASE_TITLE.search(text.title.lower()):
        return True
    signs = _title_signs(text)
    is_outline = len(series.items) > _MOST_UNCOUNTED
    promises = signs["title_counts"] or (
        not is_outline and (signs["title_lists"] or signs["title_instructs"])
    )
    return series.form != "every item" and bool(promises)


def _promised(title: str) -> set[int]:
    return {_NUMBERS[count] if count else int(top) for count, top in _COUNT.findall(title)}


def _title_signs(text: SplitText) -> dict[str, float]:
    title = text.title.lower()
    return {
        "title_counts": bool(_promised(title)),
        "title_lists": bool(_LIST_TITLE.search(title)),
        "title_instructs": bool(_HOW_TO_TITLE.search(title)),
        "title_argues_or_announces": bool(_ESSAY_TITLE.search(title) or _RELEASE_TITLE.search(title)),
        "title_has_plural": text.language == "en" and "S" in map(word_class, words(title)),
    }


def series_signs(
    appraisal: Appraisal, found: Sequence[Series], prose: Sequence[int]
) -> list[dict[str, float]]:
    """The signs of each series. `prose` is the summary that it would replace."""
    text = appraisal.survey.text
    promised = _promised(text.title.lower())
    shared = _title_signs(text) | {
        "always": 1,
        "chance_in_prose": _density(appraisal, " ".join(text.sentences[index] for index in prose)),
    }
    return [shared | _layout_signs(series, promised) | _name_signs(series, appraisal) for series in found]


def _layout_signs(series: Series, promised: set[int]) -> dict[str, float]:
    count = len(series.items)
    return {
        "numbered": series.form == "numbered",
        "headings": series.form == "heading",
        "scattered": series.form == "every item",
        "bare": series.form == "bare",
        "count": log(min(count, 12)),
        "few": count < 4,
        "many": log1p(max(0, count - 12)),
        "count_promised": count in promised,
        "count_nearly_promised": any(abs(count - number) <= 0.2 * number for number in promised),
    }


def _name_signs(series: Series, appraisal: Appraisal) -> dict[str, float]:
    lines, shown = appraisal.survey.text.lines, series.shown()
    names = [item.name.lower() for item in shown]
    split = [words(name) for name in names]
    openings = Counter(own[0] for own in split if own[0] != "the")
    below = [" ".join(lines[item.line + 1 : item.line + 3]).lower() for item in shown]
    size = sum(map(len, split))
    return {
        "chance": _density(appraisal, " ".join(names)),
        "words": log(size),
        "name_length": log(size / len(names)),
        "long_names": max(0, size / len(names) - 14) / 10,
        "outline": fmean([bool(_OUTLINE.match(name)) for name in names]),
        "commands": fmean([word_class(own[0]) == "V" for own in split]),
        "same_opening": (max(openings.values(), default=1) - 1) / len(names),
        "named_again": fmean(list(map(_share_within, split, below))),
    }


def _share_within(name: list[str], passage: str) -> float:
    long = [word for word in name if len(word) > 3]
    return sum(map(passage.__contains__, long)) / (len(long) or 1)


def _density(appraisal: Appraisal, summary: str) -> float:
    """In proportion to the F1 that these words can expect against a person's summary."""
    found = appraisal.survey.text.table.stems_in(summary)
    return 10 * float(appraisal.chance[list(set(found))].sum()) / (summary.count(" ") + _USUAL_SUMMARY)

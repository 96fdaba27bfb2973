"""Word frequency joined with what is known about how news is written, by fitted weights."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import dropwhile, islice
from operator import mul
from pathlib import Path

from digest.records import Recipe
from digest.summarizers.features import Features, describe
from digest.summarizers.flaws import is_finished, is_furniture, is_headline, is_torn, points_back
from digest.summarizers.text import Text, wanted
from digest.summarizers.variety import varied

WEIGHTS_FILE = Path(__file__).with_suffix(".toml")
_WEIGHTS: dict[str, float] = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
_NEAR_REPEAT = 0.75
_FEWEST_CANDIDATES = 18
_CANDIDATES_PER_PICK = 6


@dataclass(frozen=True, slots=True)
class Candidate:
    index: int
    terms: set[str]
    features: Features


def score(text: Text, recipe: Recipe, weights: Mapping[str, float] = _WEIGHTS) -> list[float | None]:
    count = wanted(recipe, len(text.sentences))
    among = candidates(text, count)
    factors = [weights[name] for name in Features._fields]
    picks = varied(
        [sum(map(mul, factors, candidate.features)) for candidate in among],
        [candidate.terms for candidate in among],
        penalty=-weights["repetition"],
        limit=_NEAR_REPEAT,
        usable=lambda n: is_sound(text, among, n),
        leans=lambda n: leans(text, among[n].index),
    )
    picked = _filled(text, {among[n].index: value for n, value in islice(picks, count)}, count)
    return [picked.get(index) for index in range(len(text.sentences))]


def candidates(text: Text, count: int) -> list[Candidate]:
    """The finished sentences from the article's real beginning, as far as such a summary may reach."""
    finished = (index for index, sentence in enumerate(text.sentences) if is_finished(sentence))
    body = dropwhile(lambda index: not _is_content(text, index), finished)
    indexes = list(islice(body, max(_FEWEST_CANDIDATES, count * _CANDIDATES_PER_PICK)))
    return list(map(Candidate, indexes, map(text.term_set, indexes), describe(text, indexes)))


def is_sound(text: Text, among: list[Candidate], n: int) -> bool:
    """Whether a candidate is free of flaws, and what it may point at is a candidate too."""
    index = among[n].index
    if leans(text, index) and text.places[among[n - 1].index] != text.places[index] - 1:
        return False
    return _is_content(text, index) and not is_torn(text.sentences[index])


def leans(text: Text, index: int) -> bool:
    return text.places[index] > 0 and points_back(text.sentences[index], text.language)


def _is_content(text: Text, index: int) -> bool:
    return not is_headline(text.terms_of(index), text.title_terms) and not is_furniture(text.sentences[index])


def _filled(text: Text, picked: dict[int, float], count: int) -> dict[int, float]:
    """Make up the number from the start of the text, or give the fullest sentence if all are flawed."""
    filled, lowest = dict(picked), min(picked.values(), default=0)
    for index in range(len(text.sentences)):
        if len(filled) == count:
            break
        follows = index - 1 in filled and text.places[index - 1] == text.places[index] - 1
        if _is_content(text, index) and (follows or not leans(text, index)):
            filled.setdefault(index, lowest)
    return filled or {max(range(len(text.sentences)), key=lambda index: len(text.terms_of(index))): lowest}

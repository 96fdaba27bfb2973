"""Word frequency joined with what is known about how news is written, by fitted weights."""

import tomllib
from dataclasses import dataclass
from itertools import islice
from operator import mul
from pathlib import Path

from digest.records import Recipe
from digest.summarizers.features import Features, describe
from digest.summarizers.flaws import is_finished, is_furniture, is_torn, points_back
from digest.summarizers.text import OPENING, Text, wanted
from digest.summarizers.variety import varied

WEIGHTS_FILE = Path(__file__).with_suffix(".toml")
_FITTED = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
_WEIGHTS = Features(**_FITTED["weights"])
_NEAR_REPEAT = 0.75
_CANDIDATES_PER_PICK = 5


@dataclass(frozen=True, slots=True)
class Candidates:
    """The sentences that are weighed: their indexes in the text, their terms and their features."""

    indexes: list[int]
    terms: list[set[str]]
    features: list[Features]


def score(text: Text, recipe: Recipe) -> list[float | None]:
    count = wanted(recipe, len(text.sentences))
    picked = pick(text, candidates(text, count), count, _WEIGHTS, _FITTED["repetition"])
    lowest = min(picked.values(), default=0)
    # Flawed sentences make up the number only where they read as part of the text.
    if not picked or count > len(picked):
        for index in range(len(text.sentences)):
            if len(picked) < count and index not in picked and is_usable(text, index):
                if index - 1 in picked or not leans(text, index):
                    picked[index] = lowest
    picked = picked or {max(range(len(text.sentences)), key=lambda index: len(text.terms[index])): lowest}
    return [picked.get(index) for index in range(len(text.sentences))]


def candidates(text: Text, count: int) -> Candidates:
    """The whole sentences from the article's real beginning, as far as a summary of this length may reach."""
    reach = max(OPENING, count * _CANDIDATES_PER_PICK)
    finished = [index for index, sentence in enumerate(text.sentences[:reach]) if is_finished(sentence)]
    indexes = finished
    while indexes and not is_usable(text, indexes[0]):
        del indexes[0]
    stems = text.terms if reach > OPENING else text.opening_terms
    terms = [set(stems[index]) for index in indexes]
    sentences = [text.sentences[index] for index in indexes]
    return Candidates(indexes, terms, list(describe(sentences, terms, text.title_terms)) if indexes else [])


def pick(text: Text, among: Candidates, count: int, weights: Features, repetition: float) -> dict[int, float]:
    """The scores of the best flawless sentences, by their index in the text."""
    picks = varied(
        [sum(map(mul, weights, features)) for features in among.features],
        among.terms,
        penalty=repetition,
        limit=_NEAR_REPEAT,
        usable=lambda n: is_sound(text, among, n),
        leans=lambda n: leans(text, among.indexes[n]),
    )
    return {among.indexes[n]: value for n, value in islice(picks, count)}


def is_sound(text: Text, among: Candidates, n: int) -> bool:
    index = among.indexes[n]
    if leans(text, index) and among.indexes[n - 1] != index - 1:
        return False
    return is_usable(text, index) and not is_torn(text.sentences[index])


def is_usable(text: Text, index: int) -> bool:
    sentence = text.sentences[index]
    return not is_furniture(sentence)


def leans(text: Text, index: int) -> bool:
    return text.places[index] > 0 and points_back(text.sentences[index], text.language)

"""Choosing sentences: each time the one that adds the most likely words for its length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np

from digest.summarizers.gist.sense import is_sound, names_stranger, needs_context
from digest.summarizers.gist.signs import overlap_signs, sentence_signs, stem_signs
from digest.summarizers.gist.survey import Survey
from digest.summarizers.gist.weights import GistWeights, as_chance, summed
from digest.summarizers.soundness import follows
from digest.summarizers.word_table import Vector

_REMEMBERED = 8
_NEAR_REPEAT = 0.7
_LEAD_WITHIN = 30
_LONGEST_PICK, _LONGEST_OF_STRETCH = 65, 40
_SHORTEST_PICK = 8
# Set by reading: ROUGE is blind to whether a summary begins by naming its subject.
_LEAD_TITLE_BONUS = 2
_SCENE_BONUS = 2
_DELAY = 0.5
_SHORT_POST = 150
# Neighbours read as one thought, which ROUGE does not see either.
_FOLLOWING_BONUS = 0.5


@dataclass(frozen=True)
class Appraisal:
    """What a text's words and sentences are worth."""

    survey: Survey
    weights: GistWeights
    _sound: dict[int, bool] = field(default_factory=dict, init=False)

    @cached_property
    def figures(self) -> Vector:
        return self.weights.figures_of(self.survey.text.table)

    @cached_property
    def chance(self) -> Vector:
        """Each stem's chance of being in a summary that a person writes."""
        rarity, bias = self.figures
        return as_chance(
            summed(stem_signs(self.survey, rarity), self.weights.stems, self.survey.text.language) + bias
        )

    @cached_property
    def worth(self) -> Vector:
        """Each sentence's worth by itself."""
        signs = sentence_signs(self.survey, self.chance, self.figures[0])
        return summed(signs, self.weights.sentences, self.survey.text.language)

    @cached_property
    def lead(self) -> int | None:
        """The early sentence that best says what the piece is about."""
        survey = self.survey
        early = np.flatnonzero(survey.is_full)[: max(_LEAD_WITHIN, len(survey.length) // 6 * survey.is_long)]
        scores = self.worth[early] + _LEAD_TITLE_BONUS * survey.title_share[early]
        scores -= self._price_of_delay * np.log1p(np.arange(len(early)))
        scores[:2] += [_SCENE_BONUS * self._sets_scene(index) for index in early[:2]]
        return next(
            (n for n in early[np.argsort(-scores, kind="stable")].tolist() if self.may_join(n, ())), None
        )

    def _sets_scene(self, index: int) -> bool:
        """Whether an opening has a word of the title and a name, which throat-clearing lacks."""
        survey, table = self.survey, self.survey.text.table
        has_name = (survey.is_name & table.is_content)[table.of_sentence(index)[1:]].any()
        return bool(has_name and survey.title_share[index] > 0)

    @property
    def _price_of_delay(self) -> float:
        """An early place counts for more in a short post, and where less is known of title and words."""
        text = self.survey.text
        if self.survey.is_long:
            return 0.3
        if text.title and text.language == "en":
            return 2 if self.survey.length.sum() < _SHORT_POST else _DELAY
        return 2 if text.title else 8

    def best_sound(self) -> Iterator[int]:
        """The few best sentences that are sound, the best first."""
        yield from filter(self.is_sound, np.argsort(-self.worth, kind="stable")[:_LEAD_WITHIN].tolist())

    def is_sound(self, index: int) -> bool:
        if index not in self._sound:
            self._sound[index] = bool(self.survey.is_full[index]) and is_sound(self.survey, index)
        return self._sound[index]

    def may_join(self, index: int, picked: Sequence[int]) -> bool:
        text = self.survey.text
        if (
            not _SHORTEST_PICK
            <= self.survey.length[index]
            <= (_LONGEST_OF_STRETCH if self.survey.is_long else _LONGEST_PICK)
        ):
            return False
        if index in picked:
            return False
        # Pieces of speech without sentence marks all lean on something.
        is_strict = text.is_chat or not self.survey.is_unpunctuated
        if is_strict and needs_context(text, index) and not follows(text, index, picked):
            return False
        return (
            self.survey.is_on_subject[index]
            and self.is_sound(index)
            and not names_stranger(self.survey, index, picked)
            and not any(self._repeat(index, other) for other in picked)
        )

    def _repeat(self, one: int, other: int) -> bool:
        ours, theirs = (set(self.survey.text.terms_of(index)) for index in (one, other))
        return len(ours & theirs) >= _NEAR_REPEAT * min(len(ours), 1.5 * len(theirs))


def choose(appraisal: Appraisal, count: int, most_words: float = np.inf) -> dict[int, float]:
    """Up to `count` sound sentences with their scores, by index, in the order of their choosing."""
    survey, lead = appraisal.survey, appraisal.lead
    picked = {} if lead is None else {lead: float(appraisal.worth.max())}
    recent = list(picked)
    for stretch in list(_stretches(survey, count))[len(picked) :]:
        own = slice(stretch.start, stretch.stop)
        scores = appraisal.worth[own]
        if recent:
            signs = overlap_signs(survey, appraisal.chance, recent, stretch)
            scores = scores + summed(signs, appraisal.weights.sentences, survey.text.language)
            scores += _FOLLOWING_BONUS * signs["follows_pick"]
        fits = survey.is_full[own] & (survey.length[own] <= most_words - survey.length[recent].sum())
        order = np.argsort(-scores, kind="stable")
        ranked = (order[fits[order]] + stretch.start).tolist()
        best = next((index for index in ranked if appraisal.may_join(index, recent)), None)
        if best is not None:
            picked[best] = float(scores[best - stretch.start])
            recent = [*recent, best][-_REMEMBERED:]
    return picked


def _stretches(survey: Survey, count: int) -> Iterator[range]:
    """Where each pick is sought. Parting a long text or summary covers it to its end, in linear time."""
    size = len(survey.length)
    together = 1 if survey.is_long else _REMEMBERED
    bounds = [size * picks // count for picks in (*range(0, count, together), count)]
    for number, (start, stop) in enumerate(pairwise(bounds)):
        yield from [range(start, stop)] * min(together, count - number * together)

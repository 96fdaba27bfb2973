"""The substance of any writing: a report's lead, an essay's likeliest sentences, a list's items."""

from collections.abc import Iterable
from itertools import chain

from digest.model.document import Recipe, Summary
from digest.summarizers.flaws import is_finished
from digest.summarizers.gist.lists import glossed, in_one_line, main_list
from digest.summarizers.gist.prose import Appraisal, choose
from digest.summarizers.gist.reports import report_chance
from digest.summarizers.gist.sense import is_chatter, needs_context
from digest.summarizers.gist.survey import LONG_TEXT, Survey
from digest.summarizers.gist.weights import GistWeights, fitted
from digest.summarizers.methods import news
from digest.summarizers.soundness import filled, is_tidy
from digest.summarizers.split_text import SplitText, wanted
from digest.text.length import word_count

_MOST_WORDS = 105
_SHORT_TEXT = 50
_OPENING = 10
_TEASER = 120
_LETTERS_A_WORD = 6
_LONGEST_LINE = 40
# The chance from which a text counts as a report. With less to go by, its top is the safer guess.
_REPORT, _SHORT_OR_FOREIGN_REPORT, _UNTITLED_REPORT = 0.85, 0.5, 0.05


def score(text: SplitText, recipe: Recipe) -> list[float | None]:
    if is_report(text, fitted()):
        return news.score(text, recipe)
    picked = _sentences(Appraisal(Survey(text), fitted()), recipe)
    return [picked.get(index) for index in range(len(text.sentences))]


def abridge(text: SplitText, recipe: Recipe, weights: GistWeights | None = None) -> Summary:
    """The summary and best line of a text that has sentences, without topics."""
    weights = weights or fitted()
    if is_report(text, weights) or not text.table.stems:
        scores = {index: value for index, value in enumerate(news.score(text, recipe)) if value is not None}
        return _as_prose(text, scores if recipe.sentences or recipe.ratio else _tidied(text, scores), ())
    appraisal = Appraisal(Survey(text), weights)
    picked = _sentences(appraisal, recipe)
    found = None if recipe.ratio else main_list(appraisal, list(picked))
    # A list that is shorter than the length asked for cannot make it up.
    if found and len(found.series.items) >= min(recipe.sentences or 0, len(text.sentences)):
        names = glossed(found.series.shown(recipe.sentences), text)
        more = len(found.series.items) - len(names)
        return Summary(names, (found.score,) * len(names), (), text.language, in_one_line(found.series), more)
    return _as_prose(text, picked, appraisal.best_sound())


def is_report(text: SplitText, weights: GistWeights) -> bool:
    """Whether its top will do. That of a chat, a list, speech or a long text never does."""
    size = sum(map(len, text.sentences)) / _LETTERS_A_WORD
    runs_on = len(text.sentences) > len(text.lines) and not any(map(is_finished, text.sentences[:_OPENING]))
    is_listing = 2 * sum(role.kind in ("item", "step") for role in text.roles) > len(text.roles)
    if text.is_chat or size > LONG_TEXT or runs_on or is_listing:
        return False
    titled = _REPORT if text.language == "en" and size > _TEASER else _SHORT_OR_FOREIGN_REPORT
    return report_chance(text, weights.report) > (titled if text.title else _UNTITLED_REPORT)


def _sentences(appraisal: Appraisal, recipe: Recipe) -> dict[int, float]:
    """A length that the user set is made up, if need be with lesser sentences. So is a very short text."""
    text = appraisal.survey.text
    count = wanted(recipe, len(text.sentences))
    if not text.table.stems:
        return filled(text, {}, count)
    if recipe.sentences or recipe.ratio:
        return filled(text, choose(appraisal, count), count)
    picked = choose(appraisal, count, _MOST_WORDS)
    if not picked or appraisal.survey.length.sum() < _SHORT_TEXT:
        return _tidied(text, filled(text, picked, count))
    return picked


def _tidied(text: SplitText, picked: dict[int, float]) -> dict[int, float]:
    """Without the broken lines and chatter that only made up the number, unless there is nothing else."""
    whole = {index: value for index, value in picked.items() if is_tidy(text.sentences[index])} or picked
    return {index: value for index, value in whole.items() if not is_chatter(text, index)} or whole


def _as_prose(text: SplitText, picked: dict[int, float], others: Iterable[int]) -> Summary:
    order = sorted(picked)
    line = next((index for index in chain(picked, others) if _is_line(text, index, order[0])), order[0])
    sentences = tuple(text.sentences[index] for index in order)
    return Summary(
        sentences, tuple(picked[index] for index in order), (), text.language, text.sentences[line]
    )


def _is_line(text: SplitText, index: int, first: int) -> bool:
    """Whether a sentence is short, stands alone and tells more than the title."""
    own = set(text.terms_of(index))
    adds = len(own - text.title_terms) >= max(3, 0.4 * len(own))
    stands = index == first or not needs_context(text, index)
    return (
        adds and stands and word_count(text.sentences[index]) <= _LONGEST_LINE and not is_chatter(text, index)
    )

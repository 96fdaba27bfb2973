"""A summary in sentences: the surest lead, and what can safely follow it."""

import numpy as np

from digest.model.document import Recipe, Summary
from digest.summarizers.judge.chances import Chances
from digest.summarizers.split_text import SplitText, wanted
from digest.summarizers.variety import varied
from digest.text.length import word_count

_SAFE, _SAFE_NOT_ENGLISH = 0.62, 0.72
"""The least chance of being understood, for a sentence after the lead."""
_SIDE_POINT = 0.1
"""What a sentence is worth that tells no main point."""
_CAUTION = 1.5
_WORTHWHILE = 0.35
_MOST_WORDS = 105


def as_prose(text: SplitText, chances: Chances, recipe: Recipe) -> Summary:
    """A length that the user has set is made up, if need be with lesser sentences. Else less is said."""
    count, is_set = wanted(recipe, len(text.sentences)), bool(recipe.sentences or recipe.ratio)
    sizes, depth = np.array([word_count(unit.text) for unit in text.units]), np.cumsum(text.is_sentence) + 2
    # Without a headline, the opening has to name the subject.
    leads = chances.lead * ((count > 1) | ~chances.needs_previous) / (1 if text.title else depth - 1.5)
    lead = int((leads + text.is_sentence).argmax())
    opening = range(lead - int(chances.needs_previous[lead]), lead + 1)
    fit = np.array([chances.alone, chances.following])
    worths = (chances.key + _SIDE_POINT) * fit / (_CAUTION - fit)
    # The order is the text's, so what stands before the lead can only make up the number.
    worths[:, :lead] *= is_set / 100
    if is_set:
        worths /= depth**1.5 * sizes  # it had best be early and short
    else:
        # The surer the lead, the more there is to spoil.
        worths *= worths > _WORTHWHILE * chances.lead[lead]
        worths *= fit >= (_SAFE if text.language == "en" else _SAFE_NOT_ENGLISH)
    picked = dict.fromkeys(opening, float(chances.lead[lead]))
    sureness = picked[lead]
    for index, worth in varied(worths[0].tolist(), worths[1].tolist(), text.words.terms[1:], opening):
        if len(picked) >= count or not (worth or is_set):
            break
        if text.is_sentence[index] and (is_set or sizes[[*picked, index]].sum() <= _MOST_WORDS):
            sureness *= fit[int(index - 1 in picked), index]
            picked[index] = worth
    # A true lead is a main point more often than its own chance says.
    sureness *= 1 - np.prod(1 - chances.key[list(picked)]) / 2
    told = {text.units[index].text: picked[index] for index in sorted(picked)}
    line = " ".join(text.units[index].text for index in opening)
    return Summary(
        tuple(told), tuple(told.values()), (), text.language, line, None, float(sureness), picked[lead]
    )

"""A summary in sentences: the surest lead, and what can safely follow it."""

import numpy as np

from digest.model.document import Recipe, Summary
from digest.summarizers.judge.chances import Chances
from digest.summarizers.split_text import SplitText, wanted
from digest.summarizers.variety import varied
from digest.text.length import word_count

_SAFE = 0.55
"""The least chance of being understood, for a sentence after the lead."""
_POINT, _POINT_NOT_ENGLISH = 0.55, 0.15
"""What a further main point is worth, where a flaw costs 1. The judge errs more in other languages."""
_PLAIN_LEAD, _SIDE_POINT = 0.2, 0.1
"""What a lead, and what another sentence, is worth that tells no main point."""
_MOST_WORDS = 105


def as_prose(text: SplitText, chances: Chances, recipe: Recipe) -> Summary:
    """A length that the user has set is made up, if need be with lesser sentences. Else less is said."""
    count, is_set = wanted(recipe, len(text.sentences)), bool(recipe.sentences or recipe.ratio)
    sizes, depth = np.array([word_count(unit.text) for unit in text.units]), np.cumsum(text.is_sentence) + 2
    leads = chances.lead * (chances.key + _PLAIN_LEAD) * ((count > 1) | ~chances.needs_previous)
    # Without a headline, the opening has to name the subject.
    lead = int((leads / (1 if text.title else depth - 1.5) + 2 * np.array(text.is_sentence)).argmax())
    opening = range(lead - int(chances.needs_previous[lead]), lead + 1)
    fit = np.array([chances.alone, chances.following])
    if is_set:
        worths = (chances.key + _SIDE_POINT) * fit**2 / (depth**1.5 * sizes)  # it had best be early and short
    else:
        # A sentence may bring the main point that the lead lacks, and may spoil a lead that was right.
        point = _POINT if text.language == "en" else _POINT_NOT_ENGLISH
        gain = chances.key * (point + chances.lead[lead] * (1 - chances.key[lead]) / 2)
        worths = (gain - chances.lead[lead] * (1 - fit)).clip(0) * (fit >= _SAFE)
    # The order is the text's, so what stands before the lead can only make up the number.
    worths[:, :lead] *= is_set / 100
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

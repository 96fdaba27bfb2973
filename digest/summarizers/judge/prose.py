"""A summary in sentences: the surest lead, and what can safely follow it."""

import numpy as np

from digest.model.document import Recipe, Summary
from digest.summarizers.judge.chances import Chances
from digest.summarizers.split_text import SplitText, wanted
from digest.summarizers.variety import varied
from digest.text.length import word_count

_SAFE = 0.7
"""The least chance of being understood, for a sentence after the lead."""
_WORTHWHILE = 0.7
_SIDE_POINT = 0.1
"""What a sentence is worth that tells no main point."""
_MOST_WORDS = 105


def as_prose(text: SplitText, chances: Chances, recipe: Recipe) -> Summary:
    """A length that the user has set is made up, if need be with lesser sentences. Else less is said."""
    count, is_set = wanted(recipe, len(text.sentences)), bool(recipe.sentences or recipe.ratio)
    sizes = np.array([word_count(unit.text) for unit in text.units])
    lead = int((chances.lead * ((count > 1) | ~chances.needs_previous) + text.is_sentence).argmax())
    opening = range(lead - int(chances.needs_previous[lead]), lead + 1)
    fit = np.array([chances.alone, chances.following])
    # What a sentence may tell, by the odds that it does no harm.
    worths = (chances.key + _SIDE_POINT) * fit / (1.1 - fit)
    # The order is the text's, so what stands before the lead can only make up the number.
    worths[:, :lead] /= 100
    worths *= is_set | (fit >= _SAFE) & (worths > _WORTHWHILE)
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

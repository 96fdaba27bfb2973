"""`gist`, held to a text's opening."""

import numpy as np

from digest.model.document import Recipe, Summary
from digest.summarizers.judge.chances import Chances, judged
from digest.summarizers.judge.prose import as_prose
from digest.summarizers.split_text import SplitText, wanted

_CANDIDATES_PER_PICK = 6


def score(text: SplitText, recipe: Recipe) -> Summary:
    chances = judged(text)
    is_early = np.cumsum(text.is_sentence) <= _CANDIDATES_PER_PICK * wanted(recipe, len(text.sentences))
    return as_prose(text, Chances(*(each * is_early for each in chances)), recipe)

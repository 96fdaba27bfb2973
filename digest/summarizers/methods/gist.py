"""The substance of any writing, in the sentences or the list that the judge is surer of."""

from digest.model.document import Recipe, Summary
from digest.summarizers.judge.chances import Chances, judged
from digest.summarizers.judge.lists import as_list
from digest.summarizers.judge.prose import as_prose
from digest.summarizers.split_text import ITEM_KINDS, MOST_ITEMS, SplitText

_LIKELY, _RIVALRY = 0.3, 0.4
"""A list must be surer than the first, plus the second's share of how sure the lead is."""


def score(text: SplitText, recipe: Recipe) -> Summary:
    if not recipe.ratio and recipe.most_sentences <= MOST_ITEMS:
        text = text.core
    return told(text, judged(text), recipe)


def told(text: SplitText, chances: Chances, recipe: Recipe) -> Summary:
    prose, items = as_prose(text, chances, recipe), as_list(text, chances, recipe)
    if recipe.ratio or not items:
        return prose
    has_no_prose = all(unit.role.kind in ITEM_KINDS for unit in text.units)
    # A wrong list tells a reader less than middling sentences do.
    is_likely = (items.sureness or 0) > _LIKELY + (prose.line_sureness or 0) * _RIVALRY
    return items if has_no_prose or is_likely else prose

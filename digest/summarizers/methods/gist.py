"""The substance of any writing, in the sentences or the list that the judge is surer of."""

from digest.model.document import Recipe, Summary
from digest.summarizers.judge.chances import Chances, judged
from digest.summarizers.judge.lists import as_list
from digest.summarizers.judge.prose import as_prose
from digest.summarizers.split_text import SplitText
from digest.summarizers.summary import surer

_LIKELY = 0.4


def score(text: SplitText, recipe: Recipe) -> Summary:
    return told(text, judged(text), recipe)


def told(text: SplitText, chances: Chances, recipe: Recipe) -> Summary:
    prose, items = as_prose(text, chances, recipe), as_list(text, chances, recipe)
    if recipe.ratio or not items:
        return prose
    # A wrong list tells a reader less than middling sentences do.
    usual = as_prose(text, chances, Recipe()) if recipe.sentences else prose
    return items if surer(usual, items, 1 if (items.sureness or 0) > _LIKELY else 1 / 3) is items else prose

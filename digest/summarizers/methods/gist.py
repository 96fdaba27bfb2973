"""The substance of any writing, in the sentences or the list that the judge is surer of."""

from digest.model.document import Recipe, Summary
from digest.summarizers.judge.chances import Chances, judged
from digest.summarizers.judge.lists import as_list
from digest.summarizers.judge.prose import as_prose
from digest.summarizers.split_text import SplitText
from digest.summarizers.summary import surer


def score(text: SplitText, recipe: Recipe) -> Summary:
    return told(text, judged(text), recipe)


def told(text: SplitText, chances: Chances, recipe: Recipe) -> Summary:
    prose = as_prose(text, chances, recipe)
    return prose if recipe.ratio else surer(prose, as_list(text, chances, recipe) or prose)

"""The first sentences."""

from digest.records import Recipe
from digest.summarizers.text import Text


def score(text: Text, recipe: Recipe) -> list[float]:
    return [1 / place for place in range(1, len(text.sentences) + 1)]

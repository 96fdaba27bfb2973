"""The summed frequencies of a sentence's words, without the rarest and the commonest."""

from collections.abc import Sequence
from itertools import chain
from math import inf

from nltk import FreqDist

from digest.model.document import Recipe
from digest.summarizers.split_text import SplitText


def score(text: SplitText, recipe: Recipe) -> list[float]:
    scores = summed_frequencies(text.terms, recipe.min_cut, recipe.max_cut)
    return scores if any(scores) else summed_frequencies(text.terms)


def summed_frequencies(sentences: Sequence[list[str]], low: float = 0, high: float = inf) -> list[float]:
    """Weigh each word by its count over the largest count, if that lies between `low` and `high`."""
    counts = FreqDist(chain.from_iterable(sentences))
    largest = max(counts.values(), default=1)
    kept = {word: count for word, count in counts.items() if low < count / largest < high}
    return [sum(kept.get(word, 0) for word in words) / largest for words in sentences]

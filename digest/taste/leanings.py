"""How much each of the day's articles is like those that the reader wanted, and those that they did not."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from itertools import chain, count

import numpy as np
from scipy.sparse import csr_array

from digest.model.article import Article
from digest.model.taste import Example, Leaning, TraitKind
from digest.taste.traits import kind_of, traits

# What it adds to two articles' likeness when they agree wholly in one kind of trait.
_WORTH: dict[TraitKind, float] = {"word": 1, "category": 0.3, "topic": 0.2, "author": 0.1, "outlet": 0.07}
# Rarity is reckoned as if this many unrelated articles were there too, so that it means something among two.
_UNSEEN = 60
# Or a text of a few words would be much like any other that has one of them.
_FEW_WORDS = 300
_NEAREST = 3
_CLEAR, _STEEPNESS, _MOST = 0.055, 200, 19
_FEW_ARTICLES = 50
_HALF_LIFE = timedelta(days=365)
_BLOCK = 500


def leanings(articles: Sequence[Article], examples: Sequence[Example], now: datetime) -> list[Leaning]:
    """One for each article."""
    if not examples:
        return [Leaning()] * len(articles)
    rows = vectors(chain(map(traits, articles), (example.traits for example in examples)), _WORTH)
    new, old = rows[: len(articles)], rows[len(articles) :]
    wanted = np.array([example.wanted for example in examples], bool)
    pulls = _pulls(new, old[wanted], [each for each in examples if each.wanted], now)
    pushes = _pulls(new, old[~wanted], [each for each in examples if not each.wanted], now)
    return [
        Leaning(pull.factor / push.factor, pull.examples if pull.factor > push.factor else push.examples)
        for pull, push in zip(pulls, pushes, strict=True)
    ]


def _pulls(new: csr_array, old: csr_array, examples: Sequence[Example], now: datetime) -> list[Leaning]:
    """By each new row's mean likeness to its nearest examples, where that is clearly more than chance."""
    if not examples:
        return [Leaning()] * new.shape[0]
    freshness = np.array([0.5 ** max(0, (now - example.at) / _HALF_LIFE) for example in examples])
    # Among many articles, some come near by chance, and a wordy one comes a little near to everything.
    size = new.shape[0] + _FEW_ARTICLES
    chance, usual = _CLEAR * new.shape[0] / size, new.sum(axis=0) / size
    nearest, means = [], []
    for start in range(0, new.shape[0], _BLOCK):
        likeness = ((new[start : start + _BLOCK] @ old.T).toarray() - old @ usual) * freshness
        best = np.argsort(-likeness)[:, :_NEAREST]
        values = np.take_along_axis(likeness, best, axis=1)
        means += values.mean(axis=1).tolist()
        nearest += [own[value > chance] for own, value in zip(best, values, strict=True)]
    near = np.array(means) - new @ usual + new.power(2).sum(axis=1) / size
    excess = (near - np.quantile(near, 0.25) - chance).clip(0)
    factors = (1 + _MOST * np.tanh(_STEEPNESS * excess / _MOST)).tolist()
    return [
        Leaning(factor, tuple(examples[number].article for number in own))
        for factor, own in zip(factors, nearest, strict=True)
    ]


def vectors(described: Iterable[Iterable[str]], worth: Mapping[TraitKind, float]) -> csr_array:
    """A TF-IDF row for each article, in which each kind of trait has the length that it is worth."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    found, ends = array("i"), array("i", [0])
    for each in described:
        found.extend(map(numbers.__getitem__, each))
        ends.append(len(found))
    size, kinds = len(ends) - 1, list(worth)
    rows = csr_array((np.ones(len(found), np.float32), found, ends), shape=(size, len(numbers)))
    rows.sum_duplicates()
    kind = np.array([kinds.index(kind_of(trait)) for trait in numbers], np.int32)[rows.indices]
    rows.data = (1 + np.log(rows.data)) * np.log((size + _UNSEEN) / np.bincount(rows.indices))[rows.indices]
    part = np.repeat(np.arange(size), np.diff(rows.indptr)) * len(kinds) + kind
    squares = np.bincount(part, rows.data**2)[part] + np.where(kind == kinds.index("word"), _FEW_WORDS, 1)
    rows.data *= np.sqrt(np.array([*worth.values()])[kind] / squares)
    return rows

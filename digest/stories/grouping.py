"""Which articles are copies of one text, and which report one event."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from digest.stories.linkage import components, link
from digest.stories.neighbours import nearest, neighbours
from digest.stories.pairs import WEIGHTS, Weights, chances, evidence, plausible
from digest.stories.sparse import Floats, Indices, dots, sums, with_values
from digest.stories.vectors import Vectors

NEIGHBOURS = 8
_COPY = 0.8
_SAME_EVENT = 0.5
_NEGLIGIBLE = 0.05
_SAME_CENTRE = 0.6
_FEWEST_PAIRS = 4


@dataclass(frozen=True, slots=True)
class Grouping:
    """For each article, a number that it shares with its story, and one that it shares with its copies."""

    story: Indices
    text: Indices


def group(vectors: Vectors, count: int, weights: Weights = WEIGHTS) -> Grouping:
    """Group the first `count` articles."""
    first, second, similarity = plausible(vectors, *neighbours(vectors.whole[:count], 2))
    same = similarity >= _COPY
    # Copies go on as one, or they would be each other's only neighbours.
    originals, text = np.unique(components(count, first[same], second[same]), return_inverse=True)
    rows = vectors.whole[originals]
    first, second = neighbours(rows, NEIGHBOURS)
    first, second, similarity = plausible(vectors, originals[first], originals[second])
    chance = chances(evidence(vectors, first, second, similarity), weights)
    kept = chance >= _NEGLIGIBLE
    links = zip(text[first[kept]].tolist(), text[second[kept]].tolist(), chance[kept].tolist(), strict=True)
    story = np.array(link(len(originals), links, _SAME_EVENT))
    return Grouping(_join_parts(rows, story)[text], text)


def centrality(vectors: Vectors, grouping: Grouping) -> Floats:
    """Each article's summed similarity to the other texts of its story, rounded so that equals tie."""
    originals = np.unique(grouping.text, return_index=True)[1]
    rows, story = vectors.whole[originals], grouping.story[originals]
    to_all = dots(rows, np.arange(len(originals)), sums(rows, story), story)
    to_others: Floats = np.round(to_all - rows.power(2).sum(axis=1), 2)
    return to_others[grouping.text]


def _join_parts(rows: csr_array, story: Indices) -> Indices:
    """Join groups with nearly one centre: a story of dozens has too few links to hold together."""
    squares = rows.power(2).sum(axis=1)
    while True:
        story = np.unique(story, return_inverse=True)[1]
        sizes, totals = np.bincount(story), sums(rows, story)
        # Each row had length one before it lost the terms that were only its own.
        lengths = np.sqrt(totals.power(2).sum(axis=1) + np.bincount(story, 1 - squares))
        centres = with_values(totals, totals.data / np.repeat(lengths, np.diff(totals.indptr)))
        several = np.flatnonzero(sizes > 1)
        near = nearest(centres, centres[several], 3).tocoo()
        first, second = near.row, several[near.col]
        kept = (first != second) & (sizes[first] * sizes[second] >= _FEWEST_PAIRS)
        first, second = first[kept], second[kept]
        similarity = dots(centres, first, centres, second)
        close = np.flatnonzero(similarity >= _SAME_CENTRE)
        if not len(close):
            return story
        story = components(len(sizes), first[close], second[close])[story]

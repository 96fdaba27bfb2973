"""Which articles are copies of one text, which report one event, and which stories share a subject."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from digest.stories.linkage import link
from digest.stories.pairs import WEIGHTS, Weights, chances, similarities
from digest.stories.sparse import Floats, Indices, dots, neighbours, sums
from digest.stories.vectors import Vectors

NEIGHBOURS = 8
_COPY = 0.8
_SAME_EVENT = 0.5
_SAME_SUBJECT, _FEWEST_TERMS = 0.2, 5
_NEGLIGIBLE = 0.05
_FEWEST_PAIRS = 6
# Points spread evenly over a square, by which pairs are drawn from two groups.
_ACROSS = (np.arange(13) + 0.5) / 13
_DOWN = _ACROSS[np.arange(13) * 5 % 13]


@dataclass(frozen=True, slots=True)
class Grouping:
    """For each article, a number that it shares with its story, and one that it shares with its copies."""

    story: Indices
    text: Indices


def group(vectors: Vectors, count: int, weights: Weights = WEIGHTS) -> Grouping:
    """Group the first `count` articles."""
    # Copies go on as one, or they would be each other's only neighbours.
    originals, text = _fold_copies(vectors, np.arange(count))

    def judge(these: Indices, those: Indices) -> Floats:
        return chances(vectors, originals[these], originals[those], weights)

    first, second = neighbours(vectors.whole[originals], NEIGHBOURS)
    chance = judge(first, second)
    kept, strong = chance >= _NEGLIGIBLE, chance >= _SAME_EVENT
    story = link(len(originals), first[kept], second[kept], chance[kept], _SAME_EVENT)
    while True:
        bridges = _bridges(story[first[strong]], story[second[strong]])
        joined = _join_parts(story, bridges, judge)
        if joined.max() == story.max():
            return Grouping(story[text], text)
        story = joined


def centrality(vectors: Vectors, grouping: Grouping) -> Floats:
    """Each article's summed similarity to the other texts of its story, rounded so that equals tie."""
    originals = np.unique(grouping.text, return_index=True)[1]
    rows, story = vectors.whole[originals], grouping.story[originals]
    to_all = dots(rows, np.arange(len(originals)), sums(rows, story), story)
    to_others: Floats = np.round(to_all - rows.power(2).sum(axis=1), 2)
    return to_others[grouping.text]


def subjects(vectors: Vectors, grouping: Grouping) -> Indices:
    """For each story, a number that it shares with those whose words and names are much like its own."""
    shares = 1 / np.bincount(grouping.story)[:, None].astype(np.float32)
    words, names = (
        csr_array(sums(rows[: len(grouping.story)], grouping.story) * shares)
        for rows in (vectors.whole, vectors.names)
    )
    first, second = neighbours(words, 2 * NEIGHBOURS)
    # Two floods share their words, and two reports of one president share a name.
    likeness = np.sqrt(dots(words, first, words, second) * dots(names, first, names, second))
    in_common = np.diff((words[first] * words[second]).indptr)
    return link(len(shares), first, second, likeness * (in_common >= _FEWEST_TERMS), _SAME_SUBJECT)


def _fold_copies(vectors: Vectors, articles: Indices) -> tuple[Indices, Indices]:
    """The first article with each text, and the number of each article's text."""
    first, second = neighbours(vectors.whole[articles], 2)
    same = similarities(vectors, articles[first], articles[second]) >= _COPY
    copies = coo_array((same[same], (first[same], second[same])), shape=(len(articles),) * 2)
    text: Indices = connected_components(copies, directed=False)[1]
    firsts = np.unique(text, return_index=True)[1]
    if np.bincount(text).max() <= NEIGHBOURS:
        return articles[firsts], text
    # A crowd of copies can hide another from the search.
    originals, again = _fold_copies(vectors, articles[firsts])
    return originals, again[text]


def _bridges(one: Indices, other: Indices) -> Indices:
    return np.unique(np.sort([one, other], axis=0)[:, one != other], axis=1)


def _join_parts(story: Indices, bridges: Indices, judge: Callable[[Indices, Indices], Floats]) -> Indices:
    """Judge bridged groups by a sample of all their pairs.

    In a story of dozens, most pairs are not neighbours, so it would stay in parts.
    """
    sizes = np.bincount(story)
    one, other = bridges[:, sizes[bridges].prod(axis=0) >= _FEWEST_PAIRS]
    if not len(one):
        return story
    members, starts = np.argsort(story, kind="stable"), np.cumsum(sizes) - sizes
    these = members[starts[one, None] + (sizes[one, None] * _ACROSS).astype(int)]
    those = members[starts[other, None] + (sizes[other, None] * _DOWN).astype(int)]
    chance = judge(these.ravel(), those.ravel()).reshape(these.shape).mean(axis=1)
    return link(len(sizes), one, other, chance, _SAME_EVENT)[story]

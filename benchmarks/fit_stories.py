"""Fit the weights that judge a pair of articles, and write them into the package.

    python benchmarks/fit_stories.py FOLDER

FOLDER is as stories.py describes. Each day is also used in small samples and with texts cut to teasers, so
that the weights suit those too.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from stories import Day, figures, read_sets

from digest.stories.grouping import NEIGHBOURS, group
from digest.stories.pairs import WEIGHTS_FILE, evidence, similarities
from digest.stories.sparse import neighbours
from digest.stories.vectors import vectorize

SAMPLES = 6
SHRINKAGE = 0.5
# The labelled sets mostly take one article from an outlet for a story; real outlets write several.
BOUNDS = {"same_site": (-1.5, 0)}


@dataclass(frozen=True)
class Pairs:
    """A day's plausible pairs: their evidence, their articles' stories, and how much each counts."""

    evidence: dict[str, np.ndarray]
    stories: np.ndarray
    importance: np.ndarray


def with_teasers(day: Day, chance: Random) -> Day:
    cut = [replace(a, text=a.text[: chance.choice([0, 200, 300, None, None])]) for a in day.articles]
    return Day(cut, day.stories)


def sample(day: Day, chance: Random) -> Day:
    """Up to 30 articles, most of them alone in their story."""
    members = defaultdict(list)
    for index, story in enumerate(day.stories):
        members[story].append(index)
    stories = chance.sample(list(members.values()), min(len(members), chance.choice([2, 4, 8, 16, 24])))
    chosen = [index for own in stories for index in own[: chance.choice([1, 1, 2, 3])]][:30]
    return Day([day.articles[index] for index in chosen], [day.stories[index] for index in chosen])


def variants(day: Day, chance: Random) -> Iterator[tuple[str, Day]]:
    yield "whole", day
    yield "teasers", with_teasers(day, chance)
    for _ in range(SAMPLES):
        yield "small", sample(day, chance)
        yield "small teasers", with_teasers(sample(day, chance), chance)


def pairs_of(day: Day) -> Pairs:
    vectors = vectorize(day.articles)
    first, second = neighbours(vectors.whole, NEIGHBOURS)
    similarity = similarities(vectors, first, second)
    first, second, similarity = (each[similarity > 0] for each in (first, second, similarity))
    sizes = Counter(day.stories)
    size = np.array([sizes[story] for story in day.stories])
    # Large stories have so many pairs that they would decide alone.
    importance = np.minimum(1, 3 / np.maximum(size[first], size[second]))
    stories = np.array(day.stories)[[first, second]]
    return Pairs(evidence(vectors, first, second, similarity), stories, importance)


def fit(days: Sequence[Pairs], unseen: Set[str] = frozenset()) -> dict[str, float]:
    """Logistic regression on the pairs that touch no `unseen` story."""
    names = list(days[0].evidence)
    features = np.vstack([np.column_stack(list(day.evidence.values())) for day in days])
    stories = np.hstack([day.stories for day in days])
    same = stories[0] == stories[1]
    seen = [unseen.isdisjoint(pair) for pair in stories.T.tolist()]
    importance = np.concatenate([day.importance for day in days]) * seen

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = features @ weights
        error = importance @ (np.logaddexp(0, scores) - same * scores)
        slope = (importance * (expit(scores) - same)) @ features
        return error + SHRINKAGE * weights @ weights, slope + 2 * SHRINKAGE * weights

    bounds = [BOUNDS.get(name, (None, None)) for name in names]
    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, best.round(2).tolist(), strict=True))


def trial(sets: dict[str, list[Day]], pairs: Sequence[Pairs]) -> None:
    """Group each day, and fresh variants of it, by weights that were fitted without any of its stories."""
    chance = Random(1)
    results = defaultdict(list)
    for name, days in sets.items():
        for day in days:
            weights = fit(pairs, set(day.stories))
            for kind, variant in variants(day, chance):
                found = group(vectorize(variant.articles), len(variant.articles), weights).story
                results[name if kind == "whole" else f"all, {kind}"].append((variant, found))
    print(f"{'set':20} F1     pair P / R")
    for name, own in sorted(results.items()):
        print(f"{name:20} {figures(*zip(*own, strict=True))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--trial", action="store_true", help="report on held-out days, write nothing")
    options = parser.parse_args()
    sets, chance = read_sets(options.folder), Random(0)
    pairs = [
        pairs_of(variant) for days in sets.values() for day in days for _, variant in variants(day, chance)
    ]
    if options.trial:
        trial(sets, pairs)
        return
    lines = [f"# Fitted by benchmarks/fit_stories.py on {', '.join(sets)}."]
    lines += [f"{name} = {weight}" for name, weight in fit(pairs).items()]
    WEIGHTS_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

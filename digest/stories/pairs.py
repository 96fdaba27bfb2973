"""The chance that two articles report one event."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from digest.stories.sparse import Floats, Indices, blocks, dots, with_values
from digest.stories.vectors import Vectors

Weights = Mapping[str, float]

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS: Weights = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))

_FAINT = 0.1
# Two bare titles such as "Weekly update" can be equal by chance.
_FEWEST_SHARED = 3


def plausible(vectors: Vectors, first: Indices, second: Indices) -> tuple[Indices, Indices, Floats]:
    """The pairs that have enough in common to be judged, and their cosine similarities."""
    similarity, shared = [], []
    for block in blocks(len(first)):
        common = vectors.whole[first[block]] * vectors.whole[second[block]]
        similarity.append(common.sum(axis=1))
        shared.append(np.diff(common.indptr))
    cosines = np.concatenate(similarity)
    kept = (cosines >= _FAINT) & (np.concatenate(shared) >= _FEWEST_SHARED)
    return first[kept], second[kept], cosines[kept]


def evidence(vectors: Vectors, first: Indices, second: Indices, similarity: Floats) -> dict[str, Floats]:
    """What speaks for and against each pair, under the names of the weights."""
    uses = with_values(vectors.whole, np.ones_like(vectors.whole.data))
    titles = dots(vectors.title, first, uses, second), dots(vectors.title, second, uses, first)
    has_names = np.diff(vectors.names.indptr) > 0
    names = dots(vectors.names, first, vectors.names, second)
    days, other_days = vectors.weekdays[first], vectors.weekdays[second]
    return {
        "constant": np.ones(len(first)),
        "similarity": np.log(similarity),
        "openings": np.sqrt(dots(vectors.opening, first, vectors.opening, second)),
        "names": np.sqrt(np.where(has_names[first] | has_names[second], names, similarity)),
        "numbers": np.sqrt(dots(vectors.numbers, first, vectors.numbers, second)),
        "one_title_found": np.maximum(*titles),
        "both_titles_found": np.minimum(*titles),
        "unequal_length": np.abs(np.log(vectors.length[first] / vectors.length[second])),
        "crowd": np.log(np.maximum(vectors.peers[first], vectors.peers[second]) + 10),
        "other_weekday": 1.0 * ((days > 0) & (other_days > 0) & (days & other_days == 0)),
        "same_site": 1.0 * (vectors.site[first] == vectors.site[second]),
    }


def chances(found: Mapping[str, Floats], weights: Weights) -> Floats:
    """Logistic regression over the evidence that has a weight."""
    odds: Floats = np.exp(np.sum([weight * found[name] for name, weight in weights.items()], axis=0))
    return odds / (1 + odds)

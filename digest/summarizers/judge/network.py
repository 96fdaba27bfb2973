"""The judge: a few small networks that vote. benchmarks/fit_judge.py fits them and writes their file."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from digest.summarizers.judge.signs import Array, Signs
from digest.summarizers.judge.vocabulary import Vocabulary

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
STEPS = 16
"""The words' vectors are stored as whole numbers, in so many steps to one."""


@dataclass(frozen=True)
class Judge:
    """Each of the `weights` has a first axis for the networks."""

    vocabulary: Vocabulary
    weights: Mapping[str, Array]

    def chances(self, signs: Signs) -> Array:
        """A row for each question, and a column for the title and each unit."""
        words = np.hstack([self.vocabulary.vectors[signs.entries], signs.of_words])
        pairs = self._layer("pairs", np.hstack([words, np.roll(words, -1, 0)]))
        np.maximum(pairs, 0, out=pairs)
        end = signs.size.cumsum()
        start = end - signs.size
        said = np.add.reduceat(pairs, start, 1) / np.sqrt(4 * signs.size[:, None], dtype=np.float32)
        read = [
            said,
            np.maximum.reduceat(pairs, start, 1),
            pairs[:, start],
            pairs[:, np.maximum(end - 2, start)],
        ]
        units = (self._layer("words", np.dstack(read)) + self._layer("signs", signs.of_units)).clip(0)
        alike = (signs.form[:, None] == signs.form).astype(np.float32)
        around = [units, np.roll(units, 1, 1), np.roll(units, -1, 1), alike / alike.sum(0) @ units]
        whole = [units[:, :1], units.mean(1, keepdims=True)]
        in_context = self._layer("around", np.dstack(around)) + self._layer("whole", np.dstack(whole))
        odds = self._layer("answers", np.dstack([units, in_context.clip(0)])).mean(0)
        chances: Array = 1 / (1 + np.exp(-odds.T.astype(float)))
        return chances

    def _layer(self, name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ self.weights[name][:, 1:]
        outputs += self.weights[name][:, :1]
        return outputs


@cache
def fitted() -> Judge:
    with np.load(WEIGHTS_FILE) as stored:
        numbers = {word: number for number, word in enumerate(stored["entries"].tobytes().decode().split())}
        weights = {name: stored[name].astype(np.float32) for name in stored if name != "entries"}
    return Judge(Vocabulary(numbers, weights.pop("vectors") / STEPS, weights.pop("rarity")), weights)

"""Counting the terms of many texts, with each distinct word stemmed once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count

import numpy as np
from scipy.sparse import csr_array

from digest.stories.sparse import Mask
from digest.text.words import terms

_PUNCTUATION = ".,:;!?()[]\"'“”‘’«»"
_MOSTLY = 0.7


@dataclass(frozen=True, slots=True)
class Counts:
    """A row for each text and a column for each term.

    A name is a term that is seldom written in lower case, so in a script without case every term is one.
    """

    matrix: csr_array
    is_name: Mask
    is_number: Mask


def count_terms(texts: Iterable[tuple[str, str]]) -> Counts:
    """Count in texts that are given with their languages."""
    written, tokens = _split(texts)
    spelling, vocabulary, is_lower = _spell(tokens, written.shape[1])
    uses = written.sum(axis=0)
    is_number = np.array([term[0].isdigit() for term in vocabulary], bool)
    is_name = (uses * ~is_lower) @ spelling > _MOSTLY * (uses @ spelling)
    return Counts(written @ spelling, is_name & ~is_number, is_number)


def _split(texts: Iterable[tuple[str, str]]) -> tuple[csr_array, dict[str, dict[str, int]]]:
    """Texts by tokens (what stands between spaces), and the number of each token in each language."""
    numbers = count()
    tokens: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(numbers.__next__))
    found, ends = array("i"), array("i", [0])
    for text, language in texts:
        found.fromlist(list(map(tokens[language].__getitem__, text.split())))
        ends.append(len(found))
    return _ones(found, ends, next(numbers)), tokens


def _spell(tokens: dict[str, dict[str, int]], size: int) -> tuple[csr_array, list[str], Mask]:
    """Tokens by terms, the terms, and which tokens begin in lower case."""
    columns: dict[str, int] = defaultdict(count().__next__)
    spelled: list[tuple[int, ...]] = [()] * size
    is_lower = [False] * size
    for language, own in tokens.items():
        known: dict[str, tuple[int, ...]] = {}
        for token, number in own.items():
            bare = token.strip(_PUNCTUATION)
            if (found := known.get(word := bare.lower())) is None:
                found = known[word] = tuple(map(columns.__getitem__, terms(word, language)))
            spelled[number], is_lower[number] = found, bare[:1].islower()
    ends = array("i", accumulate(map(len, spelled), initial=0))
    spelling = _ones(array("i", chain.from_iterable(spelled)), ends, len(columns))
    return spelling, list(columns), np.array(is_lower, bool)


def _ones(columns: Sequence[int], ends: Sequence[int], width: int) -> csr_array:
    return csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(ends) - 1, width))

"""Counting the terms of many texts, with each distinct spelling stemmed once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from digest.stories.sparse import Mask, blocks
from digest.text.stop_words import stop_words
from digest.text.words import terms

# A word that is on no stop list and that no stemmer changes.
_GAP = "_0_"
_MOSTLY = 0.7
# Where a language has no stop list, lower-case words up to this length stand in for one.
_FUNCTION_WORD = 4


def count_terms(texts: Iterable[tuple[str, str]]) -> tuple[csr_array, Mask, Mask]:
    """Texts, which are given with their languages, by terms; and which terms are names, and which numbers.

    A name is a term that is seldom written in lower case, so in a script without case every term is one.
    """
    written, tokens = _split(texts)
    spelling, vocabulary, is_lower = _spell(tokens, written.shape[1])
    uses = written.sum(axis=0)
    is_number = np.array([term[0].isdigit() for term in vocabulary], bool)
    is_name = (uses * ~is_lower) @ spelling > _MOSTLY * (uses @ spelling)
    return written @ spelling, is_name & ~is_number, is_number


def _split(texts: Iterable[tuple[str, str]]) -> tuple[csr_array, dict[str, dict[str, int]]]:
    """Texts by tokens (what stands between spaces), and the number of each token in each language."""
    numbers = count()
    tokens: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(numbers.__next__))
    found, ends = array("i"), array("i", [0])
    for text, language in texts:
        found.fromlist(list(map(tokens[language].__getitem__, text.split())))
        ends.append(len(found))
    shape = len(ends) - 1, next(numbers)
    return csr_array((np.ones(len(found), np.float32), found, ends), shape=shape), tokens


def _spell(tokens: dict[str, dict[str, int]], size: int) -> tuple[csr_array, list[str], Mask]:
    """Tokens by terms, the terms, and which tokens are in lower case."""
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    is_lower = np.zeros(size, bool)
    entries = [np.zeros((2, 0), np.int32)]
    for language, own in tokens.items():
        spellings, numbers = list(own), np.fromiter(own.values(), np.int32)
        is_lower[numbers] = np.fromiter(map(str.islower, spellings), bool)
        if not stop_words(language):
            spellings = ["" if len(s) <= _FUNCTION_WORD and s.islower() else s for s in spellings]
        for block in blocks(len(spellings)):
            # One call for many tokens is several times as fast as a call for each.
            joined = "\n".join(spellings[block]).replace("_", " ").replace("\n", f" {_GAP} ")
            found = np.fromiter(map(vocabulary.__getitem__, terms(joined, language)), np.int32)
            is_gap = found == vocabulary[_GAP]
            entries.append(np.array([numbers[block][np.cumsum(is_gap)], found])[:, ~is_gap])
    rows, columns = np.hstack(entries)
    spelling = csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(size, len(vocabulary)))
    return spelling, list(vocabulary), is_lower

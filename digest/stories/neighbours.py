"""Finding the most similar rows without comparing all with all."""

import numpy as np
from scipy.sparse import csr_array, triu, vstack

from digest.stories.sparse import Indices, blocks, largest

# A row is looked up by its heaviest terms, and a term leads to the rows where it is heaviest.
# That bounds the work for one row, however many there are.
_TERMS = 30
_ROWS = 30
_FAINT = 0.03


def nearest(queries: csr_array, rows: csr_array, wanted: int) -> csr_array:
    """For each query, a rough similarity to the `wanted` rows nearest to it."""
    asked = largest(queries, _TERMS)
    index = largest((asked if rows is queries else largest(rows, _TERMS)).T.tocsr(), _ROWS)
    found = []
    for block in blocks(queries.shape[0]):
        similar = asked[block] @ index
        similar.data[similar.data < _FAINT] = 0
        similar.eliminate_zeros()
        found.append(largest(similar, wanted))
    return vstack(found, format="csr")


def neighbours(rows: csr_array, wanted: int) -> tuple[Indices, Indices]:
    """The pairs of rows in which one is among the `wanted` nearest to the other, lower index first."""
    near = nearest(rows, rows, wanted + 1)
    pairs = triu(near + near.T, k=1, format="coo")
    return np.asarray(pairs.row), np.asarray(pairs.col)

"""Operations on the rows of sparse matrices, in memory that stays near that of their input."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, triu, vstack

Floats = NDArray[np.floating]
Indices = NDArray[np.integer]
Mask = NDArray[np.bool_]

BLOCK = 2000
# A row is looked up by its heaviest terms, and a term leads to the rows where it is heaviest.
# That bounds the work for one row, however many there are.
_TERMS = 30
_ROWS = 30
_FAINT = 0.03


def unit(matrix: csr_array) -> csr_array:
    """Scale each row to length one."""
    lengths = np.sqrt(with_values(matrix, matrix.data**2).sum(axis=1))
    return with_values(matrix, matrix.data / np.repeat(lengths, np.diff(matrix.indptr)))


def with_values(matrix: csr_array, values: Floats) -> csr_array:
    return csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def dots(these: csr_array, first: Indices, those: csr_array, second: Indices) -> Floats:
    """The dot product of each pair of rows."""
    products = [(these[first[block]] * those[second[block]]).sum(axis=1) for block in blocks(len(first))]
    return np.concatenate(products)


def sums(rows: csr_array, labels: Indices) -> csr_array:
    """Add up the rows that have the same label."""
    members = csr_array((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))
    return (members @ rows).sorted_indices()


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


def largest(matrix: csr_array, kept: int) -> csr_array:
    """Keep the largest values of each row, which lie between 0 and 1; of equal ones, the first."""
    return vstack([_largest(matrix[block], kept) for block in blocks(matrix.shape[0])], format="csr")


def blocks(count: int) -> list[slice]:
    """Slices that cover a count; always at least one."""
    return [slice(start, min(start + BLOCK, count)) for start in range(0, count or 1, BLOCK)]


def _largest(matrix: csr_array, kept: int) -> csr_array:
    sizes = np.diff(matrix.indptr)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    places = np.arange(matrix.nnz)
    # One integer holds row, value and place, because sorting values is many times as fast as sorting indices.
    order = np.sort(rows << 50 | ((1 - matrix.data).clip(0, 1) * 65535).astype(np.int64) << 34 | places)
    chosen = order[places - matrix.indptr[rows] < kept] & (1 << 34) - 1
    ends = np.append(0, np.cumsum(np.minimum(sizes, kept))).astype(np.int32)
    return csr_array((matrix.data[chosen], matrix.indices[chosen], ends), shape=matrix.shape)

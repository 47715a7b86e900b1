"""Sparse tables of weights, and the few sums that ranking needs."""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Weights = NDArray[np.float32]


def rarity(count: int, among: int) -> float:
    """1 for what just two have in common, falling towards 0 for what all have."""
    return 1 - log(max(count - 1, 1)) / log(max(among, 2))


def table(rows: Sequence[Mapping[int, float]], width: int) -> csr_array:
    """A matrix with a row for each mapping of columns to weights."""
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = np.fromiter((column for row in rows for column in row), np.int32)
    weights = np.fromiter((weight for row in rows for weight in row.values()), np.float32)
    return csr_array((weights, columns, starts), shape=(len(rows), width))


def row_of(matrix: csr_array, number: int) -> tuple[NDArray[np.int32], Weights]:
    """The columns and weights of one row."""
    span = slice(*matrix.indptr[number : number + 2])
    return matrix.indices[span], matrix.data[span]


def strongest(weights: Weights, matrix: csr_array) -> Weights:
    """Like `weights @ matrix`, with the largest product in place of the sum."""
    rows = np.flatnonzero(weights > 0)
    reached = matrix[rows]
    products = reached.data * np.repeat(weights[rows], np.diff(reached.indptr))
    best = np.zeros(matrix.shape[1], np.float32)
    np.maximum.at(best, reached.indices, products)
    return best

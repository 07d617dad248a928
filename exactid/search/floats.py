"""Exact matrices as floats, to guide a search or to hand to another library, and the way back."""

from itertools import chain, pairwise
from math import inf
from typing import Any

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix

Array = Any  # of NumPy, or a sparse one of SciPy

LARGEST = 1e100
FIXED_BITS = 60


def floats(matrix: Matrix, field: Field, largest: float = 1e300) -> Array:
    """A SciPy sparse array of the nearest floats, cut off at ±largest. The field has no parameters."""
    from scipy.sparse import csr_array

    rows: list[Any] = matrix.rows if field.is_rational else field.entries(matrix)
    if field.is_rational:
        pairs = zip(rows, matrix.denominators, strict=True)
        values: list[Any] = [quotient(value, below) for row, below in pairs for value in row.values()]
    else:
        values = [complex(value) for row in rows for value in row.values()]
    parts = np.array(values, complex).view(float).clip(-largest, largest)
    data = parts.view(complex) if parts[1::2].any() else parts[::2]
    starts = np.cumsum([0, *map(len, rows)])
    return csr_array((data, np.fromiter(chain.from_iterable(rows), int), starts), shape=matrix.shape)


def dense(matrix: Matrix, field: Field) -> Array:
    """The real parts as a NumPy array, cut off so that their squares are finite."""
    return floats(matrix, field, LARGEST).toarray().real


def quotient(above: int, below: int) -> float:
    try:
        return above / below
    except OverflowError:
        return inf if above > 0 else -inf


def dyadic(field: Field, array: Array) -> Matrix:
    """The exact values of finite floats."""
    ratios = [[x.as_integer_ratio() for x in row] for row in array.tolist()]
    common = [max((below for _, below in row), default=1) for row in ratios]
    rows = [
        {j: above * (unit // below) for j, (above, below) in enumerate(row) if above}
        for row, unit in zip(ratios, common, strict=True)
    ]
    return Matrix(field.ring, array.shape[1], rows, common)


def fixed_point(field: Field, array: Array) -> Matrix:
    """The values of a dense or sparse array, to a fixed number of binary places."""
    from scipy.sparse import csr_array

    matrix = csr_array(array)
    columns, values = matrix.indices.tolist(), np.rint(matrix.data * 2.0**FIXED_BITS).tolist()
    rows = [
        {j: int(x) for j, x in zip(columns[a:b], values[a:b], strict=True) if x}
        for a, b in pairwise(matrix.indptr.tolist())
    ]
    return Matrix(field.ring, matrix.shape[1], rows, [2**FIXED_BITS] * len(rows)).reduced()

"""Exact matrices as floats, to guide a search or to hand to another library."""

from itertools import chain
from math import inf
from typing import Any

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix


def floats(matrix: Matrix, field: Field, largest: float = 1e300) -> Any:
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


def dense(matrix: Matrix, field: Field) -> Any:
    """The real parts as a NumPy array, cut off so that their squares are finite."""
    return floats(matrix, field, 1e100).toarray().real


def quotient(above: int, below: int) -> float:
    try:
        return above / below
    except OverflowError:
        return inf if above > 0 else -inf

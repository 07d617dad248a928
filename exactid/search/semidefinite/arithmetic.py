"""Arrays of floats or of FLINT's long floats, so that each method is written once for both.

Long floats are the midpoints of `arb` balls in arrays of objects. Their radii mean nothing here, since
the kernel checks every result. They round to FLINT's global precision, which `working_precision` sets.
"""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, arb_mat
from numpy.typing import NDArray

from exactid.fields.rationals import exact_midpoint
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.views import from_integers

Array = NDArray[Any]

FLOAT = 53  # the precision that means machine floats
LAPACK_BLOCK = 48  # above this size, recursion on matrix products is faster than NumPy's general inverse

_balls: Any = np.frompyfunc(arb, 1, 1)
_midpoints: Any = np.frompyfunc(arb.mid, 1, 1)


class NotDefinite(ArithmeticError):
    """A matrix is not positive on `vector`, as far as the precision shows."""

    def __init__(self, vector: Array) -> None:
        self.vector = vector


def is_long(array: Array) -> bool:
    return bool(array.dtype == object)


def cast(array: Array, precision: int) -> Array:
    """A copy in the number type of a precision."""
    if precision == FLOAT:
        return array.astype(float)
    converted: Array = _midpoints(array) if is_long(array) else _balls(array)
    return converted


def from_flint(matrix: arb_mat) -> Array:
    shape = matrix.nrows(), matrix.ncols()
    return np.fromiter(matrix.mid().entries(), object, math.prod(shape)).reshape(shape)


def to_flint(array: Array) -> arb_mat:
    height, width = array.shape
    return arb_mat(height, width, array.ravel().tolist())


def product(left: Array, right: Array) -> Array:
    """A matrix times a matrix or a vector."""
    if not is_long(left):
        result: Array = left @ right
        return result
    if right.ndim == 1:
        return product(left, right[:, None])[:, 0]
    return from_flint(to_flint(left) * to_flint(right))


def with_diagonal(matrix: Array, diagonal: Array | int) -> Array:
    changed = matrix.copy()
    np.fill_diagonal(changed, diagonal)
    return changed


def whitener(matrix: Array) -> Array:
    """The lower triangular W with W A Wᵀ = I, so that A⁻¹ = WᵀW. Raises `NotDefinite`."""
    size = len(matrix)
    if not size:
        return matrix
    if size <= LAPACK_BLOCK and not is_long(matrix):
        try:
            # An upper triangle is inverted with no exchange of rows, so the zeros stay exact.
            return np.linalg.inv(np.linalg.cholesky(matrix).T).T
        except np.linalg.LinAlgError:
            raise NotDefinite(np.linalg.eigh(np.nan_to_num(matrix))[1][:, 0]) from None
    if size == 1:
        if not matrix[0, 0].mid() > 0:
            raise NotDefinite(np.array([arb(1)]))
        return np.array([[matrix[0, 0].mid().rsqrt().mid()]])
    half = size // 2
    try:
        first = whitener(matrix[:half, :half])
    except NotDefinite as failure:
        raise NotDefinite(np.append(failure.vector, [0 * failure.vector[0]] * (size - half))) from None
    below = product(matrix[half:, :half], first.T)
    eliminate = -product(below, first)
    try:
        second = whitener(matrix[half:, half:] - product(below, below.T))
    except NotDefinite as failure:
        raise NotDefinite(np.append(product(eliminate.T, failure.vector), failure.vector)) from None
    result = np.full_like(matrix, 0 * first[0, 0])
    result[:half, :half], result[half:, half:] = first, second
    result[half:, :half] = product(second, eliminate)
    return result


def solve_whitened(white: Array, right: Array) -> Array:
    """A⁻¹b from the whitener of A."""
    return product(white.T, product(white, right))


def pivoted_factor(matrix: Array, weights: Array, floor: Any) -> tuple[Array, list[int]]:
    """A thin T with TTᵀ ≈ A, and its pivot rows. The weighted diagonal of A − TTᵀ is below the floor."""
    columns = np.empty_like(matrix)
    remainder = matrix.diagonal().copy()
    pivots: list[int] = []
    for rank in range(len(matrix)):
        sizes = remainder * weights
        pivot = int(np.argmax(_midpoints(sizes) if is_long(sizes) else sizes))
        if rank and not sizes[pivot] > floor:
            break
        column = matrix[pivot] - product(columns[:rank].T, columns[:rank, pivot])
        columns[rank] = column / np.sqrt(remainder[pivot : pivot + 1])
        remainder -= columns[rank] * columns[rank]
        remainder[pivot] *= 0
        pivots.append(pivot)
    return columns[: len(pivots)].T, pivots


def log2(value: Any) -> float:
    """The logarithm of a number's magnitude, also far outside the range of floats."""
    if isinstance(value, arb):
        if not value.mid().is_finite():
            return math.inf
        mantissa, exponent = map(int, value.mid().man_exp())
        return exponent + math.log2(abs(mantissa)) if mantissa else -math.inf
    if not math.isfinite(value):
        return math.inf
    return math.log2(abs(value)) if value else -math.inf


def power_of_two(exponent: int, like: Array) -> Any:
    return arb(2) ** exponent if is_long(like) else math.ldexp(1, exponent)


def exact(value: Any) -> Fraction:
    """The rational number that a float or a long float is."""
    return exact_midpoint(arb(value))


def nearest_integers(row: Array, bits: int) -> list[int]:
    """A vector times 2^bits, rounded."""
    if not is_long(row):
        return list(map(int, np.rint(np.ldexp(row, bits)).tolist()))
    pairs = (
        (int(mantissa), int(exponent) + bits) for mantissa, exponent in map(arb.man_exp, _midpoints(row))
    )
    return [m << e if e >= 0 else ((m >> -e - 1) + 1) >> 1 for m, e in pairs]


def rounded_rows(ring: Ring, array: Array, bits: int) -> Matrix:
    """The exact matrix of the nearest multiples of 2^-bits."""
    rows = (nearest_integers(row, bits) for row in array)
    return from_integers(ring, array.shape[1], rows, [1 << bits] * len(array))


def solution(left: Array, right: Array) -> Array:
    """A⁻¹B in long floats. Its entries are not finite if A seems singular."""
    return from_flint(to_flint(left).solve(to_flint(right), nonstop=True, algorithm="approx"))

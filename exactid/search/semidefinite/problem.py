"""An exact symmetric matrix as the numerical methods see it, and the problem that they solve."""

from collections.abc import Callable
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from flint import arb, arb_mat, ctx

from exactid.fields.field import Field
from exactid.fields.precision import working_precision
from exactid.fields.product import dense
from exactid.kernel.matrix import Matrix

from .arithmetic import FLOAT, Array, cast, from_flint, log2, power_of_two, to_flint, with_diagonal

FLOAT_RANGE = 900  # bits of a numerator or denominator that leave room in a float's exponent
LONG_PRODUCT = 600  # bits past which a product repays converting the entries again


class Scaled:
    """The matrix with row and column i divided by 2^exponents[i], which makes its diagonal about ±1."""

    def __init__(self, field: Field, matrix: Matrix) -> None:
        self.field, self.matrix = field, matrix
        with working_precision(64):
            sizes = [log2(entry) for entry in approximate(field, matrix.diagonal())[:, 0]]
        self.exponents = [round(size / 2) if size > -np.inf else 0 for size in sizes]
        self._arrays: dict[int, Array] = {}

    def at(self, precision: int) -> Array:
        if precision not in self._arrays:
            self._arrays[precision] = self._floats() if precision == FLOAT else self._long(precision)
        return self._arrays[precision]

    def off_diagonal(self, precision: int) -> Callable[[Array], Array]:
        """The product with the matrix less its diagonal. Dividing last keeps rational entries short."""
        if precision == FLOAT:
            return with_diagonal(self.at(FLOAT), 0).__matmul__
        above, below = self.at(precision), np.array(1)
        if self.field.is_rational and precision > LONG_PRODUCT:
            scales = np.array([arb(2) ** -exponent for exponent in self.exponents], dtype=object)
            above = from_flint(arb_mat(dense(self.matrix.rows, range(len(scales))))) * scales
            below = (np.array(self.matrix.denominators, dtype=object) / scales)[:, None]
        left = to_flint(with_diagonal(above, 0))
        return lambda right: from_flint(left * to_flint(right)) / below

    def _long(self, precision: int) -> Array:
        with working_precision(precision):
            scales = np.array([arb(2) ** -exponent for exponent in self.exponents], dtype=object)
            array: Array = approximate(self.field, self.matrix) * scales * scales[:, None]
            return array

    def _floats(self) -> Array:
        matrix, exponents = self.matrix, np.array(self.exponents)
        longest = max(matrix.denominators).bit_length() + 2 * int(abs(exponents).max())
        if matrix.ring.is_rational and longest < FLOAT_RANGE:
            lower = (map(row.get, range(i + 1), repeat(0)) for i, row in enumerate(matrix.rows))
            array: Array = np.zeros(matrix.shape)
            try:
                array[np.tri(matrix.height, dtype=bool)] = np.fromiter(chain.from_iterable(lower), float)
            except OverflowError:
                return cast(self._long(64), FLOAT)
            scales = np.ldexp(1.0, -exponents)
            array *= (scales / np.array(matrix.denominators, float))[:, None]
            array *= scales
            array += np.tril(array, -1).T
            return array
        return cast(self._long(64), FLOAT)


def approximate(field: Field, matrix: Matrix) -> Array:
    """A real matrix in long floats, each entry to the working precision."""
    if not field.is_rational:
        balls = [[field.reals.ball(x.real, ctx.prec).mid() for x in row] for row in field.numbers(matrix)]
        return np.array(balls, dtype=object).reshape(matrix.shape)
    numerators = from_flint(arb_mat(dense(matrix.rows, range(matrix.width))))
    array: Array = numerators / np.array(list(map(arb, matrix.denominators)), dtype=object)[:, None]
    return array


class Problem:
    """Minimise Σwᵢxᵢ over the diagonals x that make a scaled matrix semidefinite.

    The weights w undo the scaling, up to the factor 4^largest. Only the `free` diagonal entries may change,
    and in CMTFA they may only fall. The matrix of a CMTFA problem is positive definite.
    """

    def __init__(self, scaled: Scaled, free: Array, constrained: bool) -> None:
        self.scaled, self.free, self.constrained = scaled, free, constrained
        self.size, self.largest = len(free), max(scaled.exponents)
        self.spread = 2 * (self.largest - min(scaled.exponents))  # log₂ of the largest ratio of weights
        self._weights = [2 * (exponent - self.largest) for exponent in scaled.exponents]

    def at(self, precision: int) -> tuple[Array, Array]:
        """The scaled matrix and the weights."""
        if precision == FLOAT:
            return self.scaled.at(FLOAT), np.ldexp(1.0, self._weights)
        return self.scaled.at(precision), np.array([arb(2) ** power for power in self._weights], dtype=object)

    def unscaled(self, point: "Point") -> Array:
        """The point's T for the matrix as it was given, where rows have norm 1 or more."""
        with working_precision(point.precision):
            scales = [power_of_two(self.largest - exponent, point.t) for exponent in self.scaled.exponents]
            t: Array = point.t * np.array(scales)[:, None]
            return t


class Point(NamedTuple):
    """A diagonal x and a dual Y = TTᵀ that seem optimal to `bits` bits. `inside` marks Yᵢᵢ = wᵢ."""

    x: Array
    t: Array
    inside: Array
    bits: float
    precision: int

"""An exact dual Y for an exact d, rounded from an approximate one."""

import math
from contextlib import suppress
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from flint import ctx

from exactid.fields.field import Field
from exactid.fields.linear import nullspace, solve
from exactid.fields.precision import working_precision
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.views import from_integers, supports

from . import recognition
from .arithmetic import (
    FLOAT,
    Array,
    NotDefinite,
    cast,
    exact,
    log2,
    nearest_integers,
    pivoted_factor,
    power_of_two,
    product,
    whitener,
    with_diagonal,
)
from .definite import complement
from .problem import Point, Problem
from .solver import Solver

MAX_DUAL_WORK = 10**7  # an exact dual that would take seconds to solve for is not of modest height
CENTRAL_BITS = 30, 768  # how far the central path is followed in floats, and at most
LONG_DUAL = 12  # up to this rank, the dual is rounded from long floats


class Optimum(NamedTuple):
    """The column d, and Y as the sum of weights[k]·vᵀv over the rows v of `vectors`."""

    field: Field
    d: Matrix
    weights: Matrix
    vectors: Matrix


def with_dual(solver: Solver, point: Point, field: Field, d: Matrix) -> Optimum | None:
    """The guess d with an exact dual.

    Where Y is not unique, Newton's method may end on an irrational face. The central path does not.
    """
    problem = solver.problem
    if problem.constrained and d.negative_entry():
        return None
    basis = nullspace(field, field.embed(problem.scaled.matrix, problem.scaled.field) - d.as_diagonal())
    if not basis.height:
        return None

    def near(point: Point) -> Optimum | None:
        with working_precision(point.precision), suppress(NotDefinite):
            if dual := complementary(field, basis, problem, d, problem.unscaled(point), point.bits):
                return Optimum(field, d, *dual)
        return None

    bits = CENTRAL_BITS[0] if point.precision == FLOAT else min(point.bits, CENTRAL_BITS[1])
    return near(point) or near(solver.central(bits))


def complementary(
    field: Field, basis: Matrix, problem: Problem, d: Matrix, t: Array, bits: float
) -> tuple[Matrix, Matrix] | None:
    """The weights and vectors of an exact Y near TTᵀ, in the span of `basis`, with an optimal diagonal."""
    if basis.height > LONG_DUAL:
        t, bits = cast(t, FLOAT), min(bits, FLOAT)
    y = product(t, t.T)
    _, pivots = pivoted_factor(y, 1 + 0 * y[0], power_of_two(-int(bits / 3), y))
    if len(pivots) < basis.height:
        # Y does not fill the null space of S, so its range has to be recognised too.
        white = whitener(y[np.ix_(pivots, pivots)])
        echelon = product(white.T, product(white, y[pivots]))
        guesses = (recognition.rational(exact(entry), bits / 2) for entry in echelon.flat)
        entries = list(takewhile(lambda guess: guess is not None, guesses))
        if len(entries) < echelon.size:
            return None
        basis = field.matrix(np.array(entries).reshape(echelon.shape).tolist())
    else:
        pivots = list(map(max, supports(basis)))
    tight = [
        i
        for i in range(problem.size)
        if problem.free[i] and (d.rows[i] or not problem.constrained or log2(y[i, i] - 1) < -bits / 4)
    ]
    loose = [i for i in complement(tight, problem.size) if problem.free[i]]
    # Each pivot has a basis vector of its own to meet its equation.
    equations = min(len(set(tight) - set(pivots)), math.comb(len(pivots), 2))
    length = max(value.bit_length() for row in basis.rows for value in row.values())
    if equations**2 * length * problem.size > MAX_DUAL_WORK:
        return None
    return weighted_frame(field, basis, y[np.ix_(pivots, pivots)], equations, tight, loose, bits)


def weighted_frame(
    field: Field, basis: Matrix, z: Array, equations: int, tight: list[int], loose: list[int], bits: float
) -> tuple[Matrix, Matrix] | None:
    """Y ≈ BᵀZB for a definite Z, with Yᵢᵢ = 1 on `tight` and Yᵢᵢ ≥ 1 on `loose`.

    Z is split into εI and a sum of squares of generic vectors, enough to meet the `equations` that εI cannot.
    The vectors are rounded. Solving the equations then changes the weights too little to make one negative.
    """
    ring, rank = basis.ring, basis.height
    white = whitener(z)
    small = math.ceil(log2((white * white).sum())) + 1
    rest = with_diagonal(z, z.diagonal() - power_of_two(-small, z))
    count = max(rank, equations)
    mixing = np.random.default_rng(0).standard_normal((rank, count)) + 2 * np.eye(rank, count)
    mixing = mixing if z.dtype == float else cast(mixing, ctx.prec)
    mixing = product(whitener(product(mixing, mixing.T)), mixing)
    frame = product(product(rest, whitener(rest).T), mixing).T
    kept = max(small, 0) + 6
    while kept < 2 * bits:
        rounded = from_integers(ring, rank, (nearest_integers(row, kept) for row in frame))
        vectors = stack([basis, rounded @ basis]).reduced()
        prior = field.matrix([[Fraction(2) ** -small]] * rank + [[Fraction(1, 4**kept)]] * count)
        squares = field.sparse(
            [{j: x * x for j, x in row.items()} for row in field.entries(vectors)], basis.width
        )
        squares = squares.transposed()
        ones = Matrix.constant(ring, 1, basis.width)
        change = solve(
            field, squares.take(tight).columns(range(rank + equations)), (ones - squares @ prior).take(tight)
        )
        if change is not None:
            weights = (prior + stack([change, Matrix.constant(ring, 0, count - equations)])).reduced()
            if not weights.negative_entry() and not (squares @ weights - ones).take(loose).negative_entry():
                return weights, vectors
        kept *= 2
    return None

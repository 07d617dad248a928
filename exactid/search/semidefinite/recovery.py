"""Recover the exact optimum from nearly optimal points, with more digits for a smaller problem."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from operator import mul, truediv

import numpy as np

from exactid.fields.field import Field, Scalar
from exactid.fields.linear import solve
from exactid.kernel.matrix import Matrix
from exactid.kernel.views import from_integers, row_entries

from . import recognition
from .arithmetic import FLOAT, Array, cast, exact
from .definite import complement
from .dual import Optimum, with_dual
from .problem import Point, Problem
from .solver import Solver

ALWAYS_EXACT = 4  # up to this size the optimum has degree at most 6
SMALL = 12  # up to this size, any short optimum of low degree is sought
MEDIUM = 64  # up to this size, digits are cheap enough to seek longer fractions than floats show
FLOAT_LEVEL, MEDIUM_LEVEL, SMALL_LEVEL, LAST_LEVEL = 43, 128, 256, 100_000  # in bits


def levels(solver: Solver) -> Iterator[Point]:
    """Points of growing accuracy."""
    problem = solver.problem
    yield solver.approach(FLOAT_LEVEL)
    if problem.size <= SMALL:
        bits, last, sigma = SMALL_LEVEL, SMALL_LEVEL, problem.scaled.matrix
        if problem.size <= ALWAYS_EXACT and problem.scaled.field.is_rational:
            numbers = chain([math.lcm(*sigma.denominators)], *(row.values() for row in sigma.rows))
            last = min(3000 + 600 * (max(map(int.bit_length, numbers)) + problem.spread), LAST_LEVEL)
        while bits <= last:
            yield solver.approach(bits)
            bits *= 3
    elif problem.size <= MEDIUM and (point := solver.polished(MEDIUM_LEVEL)):
        yield point


def optima(solver: Solver) -> Iterator[Optimum]:
    """Guesses that satisfy the equations of optimality. Whether Σ − D ⪰ 0 is left open."""
    problem = solver.problem
    for point in levels(solver):
        signs = sign_pattern(problem.unscaled(point)[point.inside], point.bits)
        if signs and (found := from_signs(problem, np.flatnonzero(point.inside).tolist(), signs)):
            yield found
        guess = recognise(problem, point, algebraic=point.bits >= SMALL_LEVEL and problem.size <= SMALL)
        if guess and (found := with_dual(solver, point, *guess)):
            yield found


def sign_pattern(t: Array, bits: float) -> list[list[int]] | None:
    """If TTᵀ is near a sum of vᵀv for disjoint vectors of signs, those vectors."""
    rows, vectors = cast(t, FLOAT), []
    remaining = np.ones(len(rows), dtype=bool)
    while remaining.any():
        first = np.argmax(remaining)
        cosines = rows @ rows[first]
        signs = np.rint(cosines)
        near = abs(cosines - signs).max() < 2 ** -min(bits / 4, 30)
        if not near or signs[first] != 1 or signs[~remaining].any():
            return None
        vectors.append(signs.astype(int).tolist())
        remaining &= signs == 0
    return vectors


def from_signs(problem: Problem, inside: list[int], signs: list[list[int]]) -> Optimum | None:
    """The optimum for a Y that is given by signs where dᵢ > 0. The rest follows by linear algebra."""
    field, sigma = problem.scaled.field, problem.scaled.matrix
    identity, held = Matrix.identity(sigma.ring, problem.size), complement(inside, problem.size)
    t = (from_integers(sigma.ring, len(inside), signs) @ identity.take(inside)).transposed()
    if held:
        rest = solve(field, sigma.take(held).columns(held), -(sigma.take(held) @ t))
        if rest is None:
            return None
        t += identity.take(held).transposed() @ rest
    image = field.entries(sigma @ t)
    d: list[list[Scalar]] = [[0] for _ in image]
    for k, vector in enumerate(signs):
        for i, sign in zip(inside, vector, strict=True):
            if sign:
                d[i] = [image[i].get(k, field.zero) * sign]
    return Optimum(
        field, field.matrix(d), Matrix.constant(sigma.ring, 1, len(signs)), t.transposed().reduced()
    )


def recognise(problem: Problem, point: Point, algebraic: bool) -> tuple[Field, Matrix] | None:
    """The column d, from the diagonal of Σ − D. Each entry is measured in a unit that divides its row."""
    field, sigma = problem.scaled.field, problem.scaled.matrix
    inside = np.flatnonzero(point.inside).tolist()

    def measure(i: int) -> tuple[Fraction, Fraction]:
        common = math.gcd(
            *(c for j, entry in row_entries(sigma, i).items() if j != i for c in entry.values())
        )
        unit = Fraction(common or 1, sigma.denominators[i])
        return exact(point.x[i]) * Fraction(4) ** problem.scaled.exponents[i] / unit, unit

    known: dict[int, Scalar] = {}
    for i in inside:
        value, unit = measure(i)
        if (guess := recognition.rational(value, point.bits)) is None:
            break
        known[i] = guess * unit
    if len(known) < len(inside):
        if not (algebraic and field.is_rational):
            return None
        values = [math.prod(measure(i)) for i in inside]
        units = [
            Fraction(1000) ** round((math.log10(v.numerator) - math.log10(v.denominator)) / 3) for v in values
        ]
        found = recognition.algebraic(list(map(truediv, values, units)), int(point.bits))
        if found is None:
            return None
        field, known = found[0], dict(zip(inside, map(mul, found[1], units), strict=True))
    own = problem.scaled.field.numbers(sigma.diagonal())
    return field, field.matrix([[own[i][0] - known[i] if i in known else 0] for i in range(problem.size)])

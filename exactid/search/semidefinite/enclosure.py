"""Round a nearly optimal point into an exactly feasible d, a dual T, and the proof that Σ − D ⪰ 0."""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb

from exactid.fields.precision import working_precision
from exactid.kernel.factor.gaussian import column_total
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.views import from_integers
from exactid.search.splits import Proposal

from .arithmetic import (
    FLOAT,
    Array,
    NotDefinite,
    cast,
    exact,
    log2,
    nearest_integers,
    rounded_rows,
    with_diagonal,
)
from .definite import basis_witness, congruence_witness, factor_witness
from .problem import Point, approximate
from .reduction import Reduction

SHRINK = 0.7  # the part of the allowed gap that buys room for the proof of Σ − D ⪰ 0


def enclosures(reduction: Reduction, point: Point, bits: float) -> Iterator[Proposal]:
    """Bounds that differ by 2^-bits of the reduced trace, first with the witness that is cheaper to check."""
    problem, ring, field = reduction.problem, reduction.sigma.ring, reduction.field
    scaled, margin = problem.scaled, bits - math.log2(SHRINK)
    smallest = min(log2(x) + 2 * e for x, e in zip(point.x, scaled.exponents, strict=True))
    places = math.ceil((bits + 6 - smallest) * math.log10(2))
    unit = Fraction(10) ** -places
    variances = reduction.sigma.diagonal()
    with working_precision(64):
        largest = max(map(log2, approximate(field, variances)[:, 0]))
    precision = math.ceil(bits + max(largest - smallest, 0) + reduction.condition) + 64

    with working_precision(precision):
        scales = np.array([arb(4) ** e for e in scaled.exponents], dtype=object)
        own, grid = approximate(field, variances.take(reduction.variables))[:, 0], arb(10) ** -places
        x = cast(point.x, precision) * scales
        d = nearest_integers((own - x * (1 + arb(2) ** -arb(margin))) / grid, 0)
        if problem.constrained:
            d = [max(entry, 0) if free else 0 for entry, free in zip(d, problem.free, strict=True)]
        diagonal = (own - np.array(d, dtype=object) * grid) / scales
        gap = math.floor(exact(x.sum() * arb(2) ** -arb(bits) / grid)) * unit
        full = reduction.full_d(field, from_integers(ring, 1, ([entry] for entry in d)).times(unit))
        trace = field.scalar(column_total(variances - full))
        upper = trace.fraction()
        if upper is None:
            upper = (math.ceil(exact(field.reals.ball(trace.real, precision) / grid)) + 1) * unit
        lower = math.ceil((upper - gap) / unit) * unit
        vectors = dual_vectors(reduction, point, math.ceil(bits) + 12, largest - smallest)

    def at(precision: int) -> Array:
        return with_diagonal(scaled.at(precision), cast(diagonal, precision))

    def enclosure(form: dict[str, Any]) -> Proposal:
        form |= basis_witness(reduction.variables, reduction.relations)
        return Proposal(field, full, {"semidefinite": {"dominant": form}, "vectors": vectors}, (lower, upper))

    # A float Cholesky factor misses each row by about this much, which the margin has to cover.
    noise = FLOAT - math.log2(problem.size + 16)
    if margin + 0.25 < noise:
        with suppress(NotDefinite):
            yield enclosure(factor_witness(ring, at(FLOAT), scaled.exponents, max(margin + 0.25, noise - 1)))
    with suppress(NotDefinite):
        depth = margin + reduction.condition
        yield enclosure(congruence_witness(ring, at, scaled.exponents, depth, point.t))


def dual_vectors(reduction: Reduction, point: Point, bits: int, spread: float) -> Matrix:
    """The columns of T as rows. Each row of T that should have norm 1 gets a norm just below it."""
    problem, ring = reduction.problem, reduction.sigma.ring
    rows = []
    for row, inside, exponent in zip(point.t, point.inside, problem.scaled.exponents, strict=True):
        integers = nearest_integers(row, bits + problem.largest - exponent)
        if inside:
            norm = math.isqrt(sum(entry * entry for entry in integers)) + 1
            integers = [(abs(entry) << bits) // norm * (1 if entry > 0 else -1) for entry in integers]
        rows.append(integers)
    vectors = from_integers(ring, point.t.shape[1], rows).transposed().times(Fraction(1, 1 << bits))
    if not reduction.others:
        return vectors
    # Rounding a null vector costs the square of the error, times the variances.
    null, kept = reduction.null_vector, bits + math.ceil(spread / 2)
    with working_precision(64):
        length = max(map(log2, approximate(reduction.field, null).flat), default=0)
    with working_precision(kept + math.ceil(length) + 8):
        rounded = rounded_rows(ring, approximate(reduction.field, null), kept + 1)
    return stack([reduction.spread(vectors), rounded.times(2)])

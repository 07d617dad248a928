"""The answers to offer the kernel for one covariance matrix: exact ones first, then ever finer bounds."""

import math
from collections.abc import Iterator

import numpy as np
from flint import arb

from exactid.fields.field import Field
from exactid.fields.precision import working_precision
from exactid.kernel.matrix import Matrix, stack
from exactid.search.splits import Proposal

from .arithmetic import FLOAT, cast, log2
from .definite import examine
from .dual import Optimum, with_dual
from .enclosure import enclosures
from .problem import Point, approximate
from .recovery import MEDIUM, from_signs, levels, optima
from .reduction import Reduction
from .solver import FLOAT_SPREAD, Solver

GUARD_DIGITS = 3  # where digits are cheap, so that the bounds round alike
ATTEMPTS = 12


def answers(reduction: Reduction, digits: int, exact: bool = True) -> Iterator[Optimum | Proposal]:
    """Asking for the next means that the kernel rejected the last. Unless `exact`, no optimum is sought."""
    if not reduction.free.any():
        yield completed(reduction, forced(reduction))
        return
    problem = reduction.problem
    solver = Solver(problem, reduction.condition)
    wanted = (digits + GUARD_DIGITS if problem.size <= MEDIUM else digits) * math.log2(10)
    for optimum in optima(solver) if exact else ():
        yield completed(reduction, optimum)
    bits, tried_zero = wanted + 1, False
    for attempt in range(ATTEMPTS):
        while True:
            point = solver.approach(bits + 3)
            lost = cancellation(reduction, point)
            if wanted + lost + 0.05 <= bits:
                break
            if lost > bits - 8 and not tried_zero:
                # The glb is 0 exactly when Y = 11ᵀ is optimal, and no bounds give its digits.
                tried_zero = True
                free = np.flatnonzero(problem.free).tolist()
                if found := from_signs(problem, free, [[1] * len(free)]):
                    yield completed(reduction, found)
            bits = wanted + lost + 0.1
        yield from enclosures(reduction, point, bits)
        solver.discard()
        bits += 2**attempt


def find_dual(field: Field, sigma_t: Matrix, d: Matrix, constrained: bool) -> tuple[Matrix, Matrix] | None:
    """The weights and vectors of a Y that seems to prove a feasible decomposition optimal."""
    sigma = sigma_t + d.as_diagonal()
    split = examine(field, sigma)
    if isinstance(split, list):
        return None
    reduction = Reduction(field, sigma, split, constrained)
    found: Iterator[Optimum | None] = iter([forced(reduction)])
    if reduction.free.any():
        solver, own = Solver(reduction.problem, reduction.condition), d.take(reduction.variables)
        found = (with_dual(solver, point, field, own) for point in levels(solver))
    optimum = next(filter(None, found), None)
    if optimum is None or not (optimum := completed(reduction, optimum)).d.equals(d):
        return None
    return optimum.weights, optimum.vectors


def forced(reduction: Reduction) -> Optimum:
    """The optimum of a reduced problem with no free variable."""
    ring, size = reduction.sigma.ring, len(reduction.variables)
    return Optimum(
        reduction.field, Matrix.constant(ring, 0, size), Matrix(ring, 1, []), Matrix(ring, size, [])
    )


def cancellation(reduction: Reduction, point: Point) -> float:
    """The bits by which 1ᵀ(Σ − D)1, the numerator of the glb, is smaller than the reduced trace."""
    scaled = reduction.problem.scaled
    if not reduction.others and reduction.problem.spread < FLOAT_SPREAD:
        sizes = np.ldexp(1.0, [exponent - reduction.problem.largest for exponent in scaled.exponents])
        if sizes @ np.tril(scaled.at(FLOAT), -1) @ sizes > 0:  # The covariances only add to the trace.
            return 0
    total, known = reduction.totals
    if total.is_zero():
        return 0
    with working_precision(point.precision + 64):
        scales = np.array([arb(4) ** e for e in scaled.exponents], dtype=object)
        trace = (cast(point.x, point.precision + 64) * scales).sum()
        numerator = trace + approximate(reduction.field, known)[0, 0]
        return min(max(log2(trace) - log2(numerator), 0), point.bits)


def completed(reduction: Reduction, optimum: Optimum) -> Optimum:
    """The optimum for all variables. Null vectors of Σ − D raise the rest of Y's diagonal to 1."""
    if not reduction.others:
        return optimum
    field, d, weights, vectors = optimum
    units = Matrix.identity(field.ring, reduction.sigma.height).take(reduction.isolated)
    more = stack([units, field.embed(reduction.null_vector, reduction.field)])
    weights = stack([weights, Matrix.constant(field.ring, 1, more.height)])
    return Optimum(field, reduction.full_d(field, d), weights, stack([reduction.spread(vectors), more]))

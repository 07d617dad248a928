"""CMTFA of a definite matrix in which every variable is nearly a combination of the others.

Then all of d is tiny, so a few digits of Σdᵢ give many of the trace. With W Σ Wᵀ = I, the condition
Σ − D ⪰ 0 reads I − W D Wᵀ ⪰ 0, in which nothing cancels. So only W needs long floats, and floats can
maximise Σwᵢdᵢ/μ + log det(Σ − D) + Σ log dᵢ for a falling μ, which misses the optimum by about 2nμ.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import numpy as np

from exactid.fields.precision import working_precision
from exactid.kernel.factor.gaussian import column_total
from exactid.kernel.views import from_integers
from exactid.search.splits import Proposal

from .arithmetic import FLOAT, Array, NotDefinite, cast, nearest_integers, rounded_rows, whitener
from .definite import Semidefinite

MOST_BITS = 36  # of Σdᵢ, which floats can give
MOST_CONDITION = MOST_SPREAD = 80  # in bits
MAX_STEPS = 200
FALL = 20  # of μ, once a point is near the path
CONGRUENCE_BITS = 24
LENGTHS = 1 - np.geomspace(1e-3, 0.999, 100)  # the parts of the way to the boundary that a step tries


def answers_by_barrier(split: Semidefinite, digits: int) -> Iterator[Proposal]:
    """For a rational matrix. Nothing if floats cannot give the digits."""
    scaled = split.core
    sigma, largest = scaled.matrix, max(scaled.exponents)
    spread, ring, size = largest - min(scaled.exponents), sigma.ring, sigma.height
    if split.condition > MOST_CONDITION or 2 * spread > MOST_SPREAD:
        return
    ((trace,),), ((total,),) = (column_total(x).fractions() for x in (sigma.diagonal(), sigma.row_sums()))
    gap, scale = min(trace, total) / 10**digits / 4, Fraction(4) ** largest
    units = np.ldexp(1.0, np.array(scaled.exponents) - largest)
    with working_precision(precision := FLOAT + math.ceil(split.condition) + 16):
        white = cast(whitener(scaled.at(precision)), FLOAT)
    found = None
    with suppress(NotDefinite, np.linalg.LinAlgError), np.errstate(all="ignore"):
        found = near_optimum(white, units**2, float(gap / scale))
    if found is None:
        return
    d, t, congruence = found
    # Rounding must change neither the gap nor X(Σ − D)Xᵀ by much.
    fine = min(gap, scale / Fraction(((congruence / units) ** 2).sum(axis=0).max())) / (100 * size)
    unit = Fraction(10) ** math.floor(math.log10(fine.numerator) - math.log10(fine.denominator))
    steps = [math.floor(Fraction(x) * scale / unit) for x in (d * units**2).tolist()]
    upper = (trace // unit + 1 - sum(steps)) * unit
    rows = (nearest_integers(row, CONGRUENCE_BITS) for row in congruence / units)
    form = {"congruence": from_integers(ring, size, rows)}
    witness = {"semidefinite": {"dominant": form}, "vectors": rounded_rows(ring, t / units, FLOAT + spread)}
    column = from_integers(ring, 1, ([x] for x in steps)).times(unit)
    yield Proposal(scaled.field, column, witness, (upper - gap // unit * unit, upper))


def near_optimum(white: Array, weights: Array, gap: float) -> tuple[Array, Array, Array] | None:
    """A d within the gap, rows t with Y = Σtᵀt that prove it, and an X with X(Σ − D)Xᵀ = I."""
    size = len(white)
    identity, ceilings = np.eye(size), 1 / (white * white).sum(axis=0)
    if weights @ ceilings > gap * 2**MOST_BITS:
        return None
    d, last = ceilings / (2 * size), gap / (4 * size)
    mu = max(weights @ ceilings / size, last)
    for _ in range(MAX_STEPS):
        root = whitener(identity - white * d @ white.T) @ white
        inverse = root.T @ root
        hessian = (inverse * inverse) * d * d[:, None] + identity
        pulls = np.array([weights * d, 1 - inverse.diagonal() * d]).T
        parts = np.linalg.solve(hessian, pulls)
        if (pulls @ [1 / mu, 1]) @ (parts @ [1 / mu, 1]) < 0.5:
            if mu == last:
                change = root * (d * (parts @ [1 / mu, 1])) @ root.T
                t = np.linalg.cholesky(identity + change).T @ root
                return d, t * np.sqrt((weights / (t * t).sum(axis=0)).max()) * (1 + 2.0**-44), root
            mu = max(mu / FALL, last)
        relative = parts @ [1 / mu, 1]
        rates = np.append(-np.linalg.eigvalsh(root * (d * relative) @ root.T), relative)
        lengths = np.append(LENGTHS * min(1 / abs(rates.min()), 2), 1 / (1 + abs(rates).max()))
        gains = lengths * (pulls[:, 0] @ relative / mu) + np.log1p(lengths[:, None] * rates).sum(axis=1)
        d = d * (1 + lengths[gains.argmax()] * relative)
    return None

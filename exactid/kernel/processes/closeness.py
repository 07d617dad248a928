"""What it costs to replace a component. Along a path, the total variation is at most √(Σ square) + Σ plain.

For Gaussians the square cost is J/4, where J is the sum of both Kullback–Leibler divergences. They add up
along a path, and by Pinsker's inequality each is at least twice the square of the total variation.

For a Poisson count it is (√λ − √μ)², which is −2·log B for the Bhattacharyya coefficient B. That multiplies
along a path, and the square of the total variation is at most 1 − B² ≤ −2·log B. Or the count has the plain
cost |λ − μ|, which bounds the chance that the larger rate adds anything to the smaller one's count.

A cost above 1 may be cut to 1, since no total variation is larger.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import ceil, isqrt, lcm
from typing import Any, NamedTuple

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.densities import Component, Densities
from exactid.kernel.processes.rounding import Ball
from exactid.kernel.reading import read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import require

COST_UNIT = 1 << 256


class Cost(NamedTuple):
    square: Fraction
    plain: Fraction


def cost_of_change(
    model: Densities, own: Component, radii: Component, other: Component, basis: Any, length: int
) -> Cost:
    """From any valid component within the radii of `own` to `other`. The length picks the cheaper way."""
    if own == other and not any(radii):
        return Cost(Fraction(0), Fraction(0))
    radii = radii or [Fraction(0)] * len(own)
    if model.gaussian:
        return Cost(capped_sum(gaussian_terms(model, own, radii, other, basis)), Fraction(0))
    ways = [(rate_cost(x, r, y), abs(x - y) + r) for x, r, y in zip(own, radii, other, strict=True)]
    return Cost(
        capped_sum(square for square, gap in ways if square <= length * gap * gap),
        capped_sum(gap for square, gap in ways if square > length * gap * gap),
    )


def capped_sum(terms: Iterable[Fraction]) -> Fraction:
    return min(Fraction(1), Fraction(sum(ceil(term * COST_UNIT) for term in terms), COST_UNIT))


def rate_cost(rate: Fraction, radius: Fraction, other: Fraction) -> Fraction:
    """(√λ − √μ)² = (λ − μ)²/(λ + μ + 2√(λμ)), which is at most |λ − μ|."""
    gap, least = abs(rate - other) + radius, max(rate - radius, Fraction(0))
    return gap and gap * gap / max(gap, least + other + 2 * min(least, other))


def gaussian_terms(
    model: Densities, own: Component, radii: Component, other: Component, basis: Any
) -> Iterable[Fraction]:
    """With covariances A and B, Δ = A − B, and means δ apart, 2J = tr(A⁻¹ΔB⁻¹Δ) + δᵀ(A⁻¹ + B⁻¹)δ.

    J is the same in any basis, and that sum only grows if A and B give way to diagonal matrices below them.
    """
    d, ring = model.features, model.ring
    if basis is None:
        require(len(own) == len(radii) == len(other) == 2 * d, "a full covariance matrix needs a basis")
    turn = Ball(Matrix.identity(ring, d) if basis is None else read_matrix(basis, ring, "a basis", d, d))
    back = turn.arranged(Matrix.transposed)
    a = turn @ Ball(covariance_matrix(model, own), covariance_matrix(model, radii)) @ back
    b = Ball(a.middle if own == other else turn.middle @ covariance_matrix(model, other) @ back.middle)
    first, second = diagonal_below(a), diagonal_below(b)
    if min(first + second) <= 0:
        return [Fraction(1)]
    apart = Ball(exact_rows(ring, [own[:d]]) - exact_rows(ring, [other[:d]]), exact_rows(ring, [radii[:d]]))
    (shift,), change = (apart @ back).largest().fractions(), (a + -b).largest()
    # Each 1/v is rounded up to one unit, so that a row's sum is one of integers.
    unit = COST_UNIT * ceil(max(second))
    inverses = [ceil(unit / v) for v in second]
    return (
        (
            Fraction(sum(y * y * inverses[k] for k, y in row.items()), unit * below**2) / u
            + x * x * (1 / u + 1 / v)
        )
        / 8
        for row, below, x, u, v in zip(change.rows, change.denominators, shift, first, second, strict=True)
    )


def diagonal_below(square: Ball) -> list[Fraction]:
    """Each symmetric matrix of the ball, less this diagonal, is dominant, and so semidefinite."""
    return [x for (x,) in (square.middle.diagonal().times(2) - square.largest().row_sums()).fractions()]


def covariance_matrix(model: Densities, component: Component) -> Matrix:
    if len(component) == 2 * model.features:
        return exact_rows(model.ring, [component[model.features :]]).transposed().as_diagonal()
    rows = model.triangle(component)
    return exact_rows(model.ring, [row + [below[i] for below in rows[i + 1 :]] for i, row in enumerate(rows)])


def exact_rows(ring: Ring, rows: Sequence[Sequence[Fraction]]) -> Matrix:
    below = lcm(*{x.denominator for row in rows for x in row})
    whole = [{j: x.numerator * (below // x.denominator) for j, x in enumerate(row) if x} for row in rows]
    return Matrix(ring, len(rows[0]), whole, [below] * len(rows))


def root_above(value: Fraction) -> Fraction:
    return value and Fraction(isqrt(ceil(value * COST_UNIT**2)) + 1, COST_UNIT)

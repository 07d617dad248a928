"""The probability that a component's observation x falls in each cell, between cuts of a sum w·x.

A sum up to a cut is worked out to within 1e-21, with 60 digits and terms of one sign, and rounded at 1e-20.
"""

from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from itertools import accumulate, pairwise
from math import floor, isqrt
from operator import mul

from exactid.kernel.processes.densities import Component, Densities
from exactid.kernel.theorem import require

CELL_UNIT = 10**20
PI = Decimal("3.1415926535897932384626433832795028841972")
MAX_CELL_RATE = 10**9


def cell_law(
    model: Densities, component: Component, direction: Sequence[Fraction], cuts: Sequence[Fraction]
) -> list[Fraction]:
    """An exact law, whose total variation from the true one is at most len(cuts)/CELL_UNIT."""
    require(any(direction) and list(cuts) == sorted(cuts), "the direction is 0, or the cuts are out of order")
    mean = sum(map(mul, direction, component), Fraction(0))
    with localcontext(Context(60)):
        if model.gaussian:
            variance = variance_along(model, component, direction)
            sums = [normal_below(cut - mean, variance) for cut in cuts]
        else:
            require(set(direction) <= {0, 1}, "only a plain sum of Poisson counts is a Poisson count")
            sums = poisson_below(mean, cuts)
        levels = accumulate([0, *(round(x * CELL_UNIT) for x in sums), CELL_UNIT], max)
        return [Fraction(high - low, CELL_UNIT) for low, high in pairwise(levels)]


def variance_along(model: Densities, component: Component, direction: Sequence[Fraction]) -> Fraction:
    d = model.features
    pairs = (2 * direction[i] * direction[j] for i in range(d) for j in range(i))
    squares = (w * w * x for w, x in zip(direction, component[d:], strict=False))
    return sum(squares, Fraction(0)) + sum(map(mul, component[2 * d :], pairs))


def normal_below(offset: Fraction, variance: Fraction) -> Decimal:
    """Φ(z) = 1/2 + φ(z)·(z + z³/3 + z⁵/(3·5) + …). Past |z| = 10 the tail is under 1e-23. After z² terms
    each is less than half the one before, so 80 more leave less than that.
    """
    square = offset * offset / variance
    if square > 100:
        return Decimal(offset > 0)
    zz = Decimal(square.numerator) / square.denominator
    terms = accumulate(
        range(3, 2 * floor(square) + 166, 2), lambda term, odd: term * zz / odd, initial=zz.sqrt()
    )
    half = sum(terms) * (-zz / 2).exp() / (2 * PI).sqrt()
    return Decimal("0.5") + (half if offset > 0 else -half)


def poisson_below(rate: Fraction, cuts: Sequence[Fraction]) -> list[Decimal]:
    """By Bernstein's inequality, the counts further than 11√λ + 40 from λ have less than 2e-22 in all."""
    require(rate <= MAX_CELL_RATE, "a rate is too large for cells")
    reach = 11 * isqrt(floor(rate)) + 53
    low, high = max(0, floor(rate) - reach), floor(rate) + reach
    mean = Decimal(rate.numerator) / rate.denominator
    shares = accumulate(range(low + 1, high + 1), lambda share, k: share * mean / k, initial=Decimal(1))
    sums = [Decimal(0), *accumulate(shares)]
    return [sums[max(0, min(floor(cut), high) - low + 1)] / sums[-1] for cut in cuts]

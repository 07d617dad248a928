"""The real roots of an irreducible integer polynomial of degree at least 2, which are never rational.

FLINT finds all complex roots at once, and takes minutes where two lie very close. Continued fractions
separate those in a few steps.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import isqrt

from flint import arb, fmpq, fmpz_poly

from exactid.fields.precision import working_precision

Interval = tuple[fmpq, fmpq]


@lru_cache(maxsize=256)
def isolating_intervals(coefficients: tuple[int, ...]) -> list[Interval]:
    """An interval around each real root, in rising order."""
    polynomial = fmpz_poly(list(coefficients))
    negative = [(-high, -low) for low, high in _positive_roots(polynomial(fmpz_poly([0, -1])))]
    return sorted([*negative, *_positive_roots(polynomial)])


def _positive_roots(polynomial: fmpz_poly) -> Iterator[Interval]:
    """Vincent's method. The positive roots x of each pending g give the roots (a·x + b)/(c·x + d).

    By Descartes's rule, g has no positive root if its signs never change, and one if they change once.
    """
    pending = [(polynomial, 1, 0, 0, 1)]
    while pending:
        g, a, b, c, d = pending.pop()
        changes = sum(x != y for x, y in pairwise(term > 0 for term in g.coeffs() if term))
        if changes == 1:
            least, most = fmpq(2) ** -_root_bits(_reversed(g)), fmpq(2) ** _root_bits(g)
            low, high = sorted((a * x + b) / (c * x + d) for x in (least, most))
            yield low, high
        elif changes and (gap := -_root_bits(_reversed(g))) >= 0:
            pending.append((g(fmpz_poly([1 << gap, 1])), a, (a << gap) + b, c, (c << gap) + d))
        elif changes:
            pending.append((g(fmpz_poly([1, 1])), a, a + b, c, c + d))
            pending.append((_reversed(g)(fmpz_poly([1, 1])), b, a + b, d, c + d))


def _reversed(polynomial: fmpz_poly) -> fmpz_poly:
    return fmpz_poly(polynomial.coeffs()[::-1])


def _root_bits(polynomial: fmpz_poly) -> int:
    """A k with every positive root below 2ᵏ, by Kioustelidis's bound. Some sign must change."""
    top, *lower = polynomial.coeffs()[::-1]
    return 1 + max(
        -((top.bit_length() - 1 - c.bit_length()) // distance)
        for distance, c in enumerate(lower, 1)
        if c and (c > 0) != (top > 0)
    )


@lru_cache(maxsize=1024)
def _narrowed(coefficients: tuple[int, ...], position: int, bits: int) -> Interval:
    """Abbott's refinement: the secant picks one of many parts, and their number is squared if it is right."""
    if bits < 32:
        return isolating_intervals(coefficients)[position]
    f, parts = fmpz_poly(list(coefficients)), 1 << bits // 8
    low, high = _narrowed(coefficients, position, bits // 2)
    while (high - low) * (1 << bits) > min(abs(low), abs(high)):
        first, last, step = f(low), f(high), (high - low) / parts
        start = low + step * (parts * first / (first - last)).floor()
        if (f(start) > 0) != (f(start + step) > 0):
            low, high, parts = start, start + step, min(parts**2, 1 << bits // 2)
        else:
            middle, parts = (low + high) / 2, max(4, isqrt(parts))
            low, high = (middle, high) if (f(middle) > 0) == (first > 0) else (low, middle)
    return low, high


def root_ball(coefficients: tuple[int, ...], position: int, bits: int) -> arb:
    low, high = _narrowed(coefficients, position, bits)
    with working_precision(bits):
        return arb(low).union(arb(high))


def is_below(coefficients: tuple[int, ...], position: int, point: fmpq) -> bool:
    """Whether a root is below a rational number."""
    f, (low, high) = fmpz_poly(list(coefficients)), isolating_intervals(coefficients)[position]
    return point >= high or (point > low and (f(point) > 0) == (f(high) > 0))

"""Guess the simple algebraic number that a float amplitude stands for. A guess decides nothing."""

import cmath
import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from exactid.fields.algebraic import IMAGINARY_UNIT, cosine, phase, principal_root
from exactid.fields.field import RATIONALS, Number


class Reach(NamedTuple):
    """How far a guess may lie from the float, and the largest denominator of each form that is tried.

    The denominators keep a false match rare at that distance.
    """

    tolerance: float
    rational: int
    angle: int
    factor: int


DOUBLE = Reach(1e-13, 10_000, 128, 64)
SINGLE = Reach(4e-7, 100, 16, 8)
QUADRATIC = (2, 3, 5, 6, 7)


def _near(value: float, largest: int, tolerance: float) -> Fraction | None:
    fraction = Fraction(value).limit_denominator(largest)
    return fraction if abs(fraction - value) <= tolerance else None


def _sqrt(value: Fraction | int) -> Number:
    return principal_root(RATIONALS.number(value), 2)


def _surd(value: float, reach: Reach) -> Number | None:
    """A fraction, or the square root of one."""
    if (fraction := _near(value, reach.rational, reach.tolerance)) is not None:
        return RATIONALS.number(fraction)
    if square := _near(value * value, reach.rational, 2 * abs(value) * reach.tolerance):
        return _sqrt(square) if value > 0 else -_sqrt(square)
    return None


def _acute_angles(largest: int) -> Iterator[tuple[int, int]]:
    return ((k, n) for n in range(5, largest + 1) for k in range(1, (n + 1) // 2) if math.gcd(k, n) == 1)


def _real(value: float, reach: Reach) -> Number | None:
    """A surd, a surd times a cosine, or (a + b·√d)/c."""
    if (surd := _surd(value, reach)) is not None:
        return surd
    sign, tolerance = 1 if value > 0 else -1, reach.tolerance
    for k, n in _acute_angles(reach.angle):
        factor = value / math.cos(math.pi * k / n)
        for below in range(1, reach.factor + 1 if 4 * n <= reach.angle else 3):
            above = round(factor * factor * below)
            if (
                0 < above <= 4 * below
                and abs(math.sqrt(above / below) / abs(factor) - 1) * abs(value) <= tolerance
            ):
                return sign * _sqrt(Fraction(above, below)) * cosine(Fraction(k, n))
    for c in range(1, reach.factor + 1):
        for d in QUADRATIC:
            for b in range(-c - 1, c + 2):
                a = value * c - b * math.sqrt(d)
                if abs(a - round(a)) <= c * tolerance:
                    return (round(a) + b * _sqrt(d)) / c
    return None


@lru_cache(maxsize=4096)
def guess(value: complex, reach: Reach) -> Number | None:
    """Surds in both parts, else a real number times a root of unity, else real numbers in both parts."""
    if not abs(value.real) + abs(value.imag) < 1e6:
        return None
    real, imag = _surd(value.real, reach), _surd(value.imag, reach)
    if real is None or imag is None:
        turn = _near(cmath.phase(value) / math.pi, reach.angle, reach.tolerance / abs(value))
        if turn is not None and (size := _real(abs(value), reach)) is not None:
            return size * phase(turn)
        real, imag = _real(value.real, reach), _real(value.imag, reach)
    if real is None or imag is None:
        return None
    return real + imag * IMAGINARY_UNIT if imag else real

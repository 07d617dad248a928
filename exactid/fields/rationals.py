"""Rational numbers: between Python's and FLINT's, as text and as decimals, and by continued fractions."""

from collections.abc import Iterator
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal, Inexact
from enum import IntEnum
from fractions import Fraction
from math import floor, gcd

from flint import arb, fmpq, fmpz


class Notation(IntEnum):
    """How fractions are shown. Where the notations of several models meet, the greatest is used."""

    FRACTIONS = 0
    DECIMALS = 1  # as the decimal that it equals, if there is a short one
    DATA = 2  # and otherwise as a rounded decimal, marked with ≈


def rational(value: Fraction | int | fmpq) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def as_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def exact_midpoint(ball: arb) -> Fraction:
    mantissa, exponent = ball.mid().man_exp()
    return int(mantissa) * Fraction(2) ** int(exponent)


def fraction_text(numerator: int, denominator: int = 1) -> str:
    """Through FLINT, since `str` refuses a long integer."""
    common = gcd(numerator, denominator)
    above = str(fmpz(numerator // common))
    return above if denominator == common else f"{above}/{fmpz(denominator // common)}"


def decimal_context(digits: int, rounding: str = ROUND_HALF_EVEN) -> Context:
    return Context(digits, rounding, MIN_EMIN, MAX_EMAX)


def rounded(value: Fraction | int, digits: int, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    """Correctly rounded at any magnitude. It has all the significant digits, unless fewer are exact.

    Only the leading digits reach Decimal, whose conversion takes quadratic time.
    """
    above, below = abs(value.numerator), value.denominator
    shift = digits + 3 - (above.bit_length() - below.bit_length()) * 30_103 // 100_000
    quotient, rest = divmod(above * 10 ** max(shift, 0), below * 10 ** max(-shift, 0))
    leading = 10 * quotient + (1 if rest else 0)  # the last digit tells a near tie from a true one
    context = decimal_context(digits, rounding)
    decimal = context.scaleb(Decimal(-leading if value < 0 else leading), -shift - 1)
    # Adding 0 turns 1E+2 back into 100.
    return decimal if context.flags[Inexact] else context.add(decimal.normalize(context), 0)


def convergents(value: Fraction) -> Iterator[tuple[int, int]]:
    """The numerator and denominator of each convergent of the continued fraction, up to the value itself.

    For the one best fraction under a bound, use `Fraction.limit_denominator`.
    """
    above, below = value.as_integer_ratio()
    p, q, last_p, last_q = 1, 0, 0, 1
    while below:
        whole, rest = divmod(above, below)
        p, q, last_p, last_q, above, below = whole * p + last_p, whole * q + last_q, p, q, below, rest
        yield p, q


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """A fraction of least denominator strictly between two others.

    With a/b and c/d the midpoint's last two convergents that lie outside, it is the first
    (a + k·c)/(b + k·d) to pass the end on the side of a/b.
    """
    if floor(low) + 1 < high:
        return Fraction(floor(low) + 1)
    middle = (low + high) / 2
    a, b, c, d = 0, 1, 1, 0
    for p, q in convergents(middle):
        if low * q < p < high * q:
            break
        a, b, c, d = c, d, p, q
    end = low if a < middle * b else high
    k = floor((end * b - a) / (c - end * d)) + 1
    return Fraction(a + k * c, b + k * d)

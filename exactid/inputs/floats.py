"""What one float stands for: its shortest decimal, or a nearby fraction with a small denominator."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from flint import fmpq, fmpz

from exactid.fields.errors import InputError
from exactid.fields.limits import MAX_DIGITS, too_long

SNAP_ULPS = 4
ERROR_ULPS = 8


class Single(float):
    """The value of a float32."""


class Half(float):
    """The value of a float16."""


class Printed(float):
    """A float that was read from 15 significant digits, which is how R and spreadsheets print one."""


class Written(Fraction):
    """A decimal, exactly as written. Unlike a fraction, it may have been cut short."""

    __slots__ = ()


class Width(NamedTuple):
    name: str
    bits: int
    full_digits: int  # a decimal this long was not typed by hand
    largest_denominator: int  # larger ones snap falsely


DOUBLE = Width("float64", 53, 15, 10_000)
WIDTHS: dict[type, Width] = {
    float: DOUBLE,
    Printed: DOUBLE,
    Single: Width("float32", 24, 6, 100),
    Half: Width("float16", 11, 3, 4),
}
NARROW: dict[int, type[float]] = {4: Single, 2: Half}  # by their size in bytes


def shortest_text(value: float) -> str:
    """The shortest decimal that prints a float, for its own width."""
    width = WIDTHS[type(value)]
    if width is DOUBLE:
        return repr(value)
    import numpy

    return numpy.format_float_scientific(numpy.dtype(width.name).type(value), trim="-")


@lru_cache(maxsize=1 << 14, typed=True)
def shortest(value: float) -> Decimal:
    return Decimal(shortest_text(value))


@lru_cache(maxsize=1 << 14, typed=True)
def is_full(value: float) -> bool:
    """Whether a float uses all its precision, and so is most likely the rounding of another number."""
    digits = shortest_text(value).partition("e")[0].replace(".", "").strip("-0")
    return len(digits) >= WIDTHS[type(value)].full_digits


def from_decimal(value: Decimal) -> Written | float:
    """The float that text of 15 to 17 significant digits prints; any other decimal is exact."""
    if not value.is_finite():
        raise InputError("it is not a finite number")
    _, digits, exponent = value.as_tuple()
    if max(len(digits), -int(exponent), value.adjusted()) > MAX_DIGITS:
        raise too_long()
    if exponent == 0 or not 15 <= len(digits) <= 17 or not -308 < value.adjusted() < 308:
        return Written(value) if len(digits) < 1000 else Written(*_long_ratio(value))
    return Printed(value) if len(digits) == 15 and digits[-1] else float(value)


def _long_ratio(value: Decimal) -> tuple[int, int]:
    """Through FLINT, since `Decimal` takes quadratic time."""
    sign, digits, exponent = value.as_tuple()
    ratio = fmpz("".join(map(str, digits))) * fmpq(10) ** int(exponent)
    return int(-ratio.p if sign else ratio.p), int(ratio.q)


def from_sympy(value: Any) -> Written | float:
    """A SymPy Float is a float, unless it was given another precision."""
    number = float(value)
    if value == type(value)(number) and math.isfinite(number):
        return number
    if value and not 1e-300 < abs(number) < 1e300 and abs(value.num.man_exp[1]) > 4 * MAX_DIGITS:
        raise too_long()
    return from_decimal(Decimal(str(value)))


def exact_value(number: Any) -> Fraction | int:
    """A float or decimal inside an expression, where no row's sum can confirm or correct it."""
    if not isinstance(number, float):
        return Fraction(number)
    if not is_full(number):
        return Fraction(shortest(number))
    if (fraction := snap(number)) is None:
        raise InputError(f"the float {number!r} in it is not exact; write a fraction or a root instead")
    return fraction


def unit(value: float) -> float:
    """One unit in the last place, for the float's own width."""
    return math.ulp(value) * (1 << 53 - WIDTHS[type(value)].bits)


@lru_cache(maxsize=1 << 16, typed=True)
def snap(value: float) -> Fraction | int | None:
    """The fraction with a small denominator within 4 units in the last place, if there is one.

    Such a fraction is so near that it is a convergent of the float's continued fraction. Floats above 1
    lie further apart, so their denominators must be smaller to keep a false match as unlikely.
    """
    if value.is_integer():
        return int(value) if unit(value) <= 1 else None
    tolerance = SNAP_ULPS * unit(value)
    if type(value) is Printed:
        tolerance += 10.0 ** (shortest(value).adjusted() - 14) / 2
    largest = WIDTHS[type(value)].largest_denominator / math.sqrt(max(1.0, abs(value)))
    numerator, denominator = above, below = value.as_integer_ratio()
    p, q, last_p, last_q = 1, 0, 0, 1
    while below:
        whole, rest = divmod(above, below)
        if whole * q + last_q > largest:
            break
        p, q, last_p, last_q, above, below = whole * p + last_p, whole * q + last_q, p, q, below, rest
    if not p or not q or abs(numerator * q - p * denominator) / (q * denominator) > tolerance:
        return None
    return Fraction(p, q)

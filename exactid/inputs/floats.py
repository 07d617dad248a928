"""What one float stands for: its shortest decimal, or a nearby fraction with a small denominator."""

import math
import struct
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import chain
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
    """A float that was read from 13 to 15 significant digits, which is how R and spreadsheets print one."""


class Written(Fraction):
    """A decimal, exactly as written. Unlike a fraction, it may have been cut short."""

    __slots__ = ()


class Width(NamedTuple):
    name: str
    bits: int
    long_digits: int  # a decimal this long was hardly typed, and few floats print shorter by chance
    full_digits: int  # as long as most floats print
    largest_denominator: int  # larger ones snap falsely
    places: int  # of the decimals that an entry of a law may snap to

    @property
    def epsilon(self) -> float:
        """One unit in the last place of 1."""
        return 2.0 ** (1 - self.bits)


DOUBLE = Width("float64", 53, 13, 15, 10_000, 12)
WIDTHS: dict[type, Width] = {
    float: DOUBLE,
    Printed: DOUBLE,
    Single: Width("float32", 24, 4, 6, 100, 4),
    Half: Width("float16", 11, 3, 3, 4, 1),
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


def printed_digits(value: float) -> int:
    return len(shortest_text(value).partition("e")[0].replace(".", "").strip("-0"))


@lru_cache(maxsize=1 << 14, typed=True)
def is_long(value: float) -> bool:
    """Whether a float is most likely the rounding of another number."""
    return printed_digits(value) >= WIDTHS[type(value)].long_digits


@lru_cache(maxsize=1 << 14, typed=True)
def is_full(value: float) -> bool:
    return printed_digits(value) >= WIDTHS[type(value)].full_digits


def fits_single(value: float) -> bool:
    return abs(value) < 3e38 and struct.unpack("f", struct.pack("f", value))[0] == value


def widened(rows: Iterable[Iterable[Any]]) -> bool:
    """Whether there are doubles of full precision, and each is exactly a float32, as after `.tolist()`."""
    found = False
    for value in chain.from_iterable(rows):
        if type(value) is float and is_full(value):
            if not fits_single(value):
                return False
            found = True
    return found


def narrowed(value: Any) -> Any:
    """An entry of a widened argument, at the width that it had."""
    return Single(value) if type(value) in (float, Printed) and fits_single(value) else value


def from_decimal(value: Decimal) -> Written | float:
    """The float that long text prints: 13 to 17 digits, or more that are all a double's. Others are exact."""
    if not value.is_finite():
        raise InputError("it is not a finite number")
    _, digits, exponent = value.as_tuple()
    if max(len(digits), -int(exponent), value.adjusted()) > MAX_DIGITS:
        raise too_long()
    if exponent and len(digits) >= DOUBLE.long_digits and -324 <= value.adjusted() < 308:
        number = float(value)
        if len(digits) <= 15 and value.adjusted() > -308:
            return Printed(value) if digits[-1] else number
        if (len(digits) <= 17 and value.adjusted() > -308) or _prints(number, value, len(digits)):
            return number
    return Written(*(value.as_integer_ratio() if len(digits) < 1000 else _long_ratio(value)))


def _prints(number: float, value: Decimal, digits: int) -> bool:
    return Context(digits).create_decimal_from_float(number) == value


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


def reach(value: float, in_law: bool) -> float:
    """How far a float may lie from the simple number that it stands for. In a law it may be 1 − p."""
    distance = SNAP_ULPS * (WIDTHS[type(value)].epsilon / 2 if in_law else unit(value))
    return distance + (10.0 ** (shortest(value).adjusted() - 14) / 2 if type(value) is Printed else 0)


def snap(value: float, in_law: bool = False) -> Fraction | int | None:
    """The simple fraction within reach, or in a law the short decimal. What is not 0 never becomes 0.

    Floats above 1 lie further apart, so their denominators must be smaller to keep a false match as unlikely.
    """
    if value.is_integer():
        return int(value) if unit(value) <= 1 else None
    width, exact, distance = WIDTHS[type(value)], Fraction(value), reach(value, in_law)
    largest = int(width.largest_denominator / math.sqrt(max(1.0, abs(value))))
    if largest and (near := exact.limit_denominator(largest)) and abs(float(near) - value) <= distance:
        return near
    if in_law and (short := round(value, width.places)) and abs(short - value) <= distance:
        return Fraction(repr(short))
    return None

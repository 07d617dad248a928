"""Which exact numbers are too long to read, and their rounded form at any magnitude."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from exactid.fields.field import Number
from exactid.fields.rationals import Notation, decimal_context, exact_midpoint, rounded

SPARE_BITS = 64


class Room(NamedTuple):
    """The most characters that a fraction and another number may take, and the digits of a rounded one."""

    fraction: int
    expression: int
    digits: int


IN_PROSE = Room(fraction=28, expression=70, digits=10)
UNABRIDGED = Room(fraction=56, expression=70, digits=16)
IN_CELL = Room(fraction=17, expression=36, digits=6)
IN_TYPESET_CELL = IN_CELL._replace(digits=4)


@dataclass(eq=False, repr=False)
class Rounded:
    """`signed` is false when the words before it already end in ≈."""

    real: Decimal
    imaginary: Decimal = Decimal(0)
    signed: bool = True


def readable(value: Number | Fraction | int, room: Room) -> Fraction | Number | Rounded:
    """The number itself if it is short or has parameters, as a Fraction if it is one; else rounded."""
    if isinstance(value, Number):
        if (fraction := value.fraction()) is None:
            if value.constant() is None or (
                len(text := str(value)) <= room.expression and "Root" not in text
            ):
                return value
            parts = (value.real_part(), value.imaginary_part())
            real, imaginary = (approximate(part, room.digits) for part in parts)
            return Rounded(real, imaginary)
        value = fraction
    return Fraction(value) if fits(value, room) else Rounded(significant(value, room.digits))


def in_decimals(value: Number | Fraction | int, room: Room, notation: Notation) -> Decimal | Rounded | None:
    """A fraction as the decimal that it equals, or data as a rounded one. None leaves it to `readable`."""
    fraction = value.fraction() if isinstance(value, Number) else value
    if fraction is None or fraction.denominator == 1 or not fits(fraction, UNABRIDGED):
        return None
    is_data = notation is Notation.DATA
    decimal = significant(fraction, room.digits if is_data else room.fraction // 2 + 2)
    if decimal == fraction and not scientific(decimal)[1]:
        return decimal
    return Rounded(decimal) if is_data else None


def readable_expression(expression: Any, room: Room) -> tuple[Any, bool]:
    """A SymPy expression with floats for its long fractions, and whether it had any."""
    from sympy import Rational

    long = [x for x in expression.atoms(Rational) if not fits(Fraction(x.p, x.q), room)]
    return expression.xreplace({x: x.evalf(room.digits) for x in long}), bool(long)


def fits(value: Fraction | int, room: Room) -> bool:
    return (
        max(abs(value.numerator), value.denominator) < 10**room.fraction and len(str(value)) <= room.fraction
    )


def significant(value: Fraction | int, digits: int) -> Decimal:
    """Correctly rounded, with no zeros at the end."""
    return rounded(value, digits).normalize(decimal_context(digits))


def bound_text(bound: Fraction, digits: int, direction: str) -> str:
    """Rounded away from what it bounds, so that it stays true."""
    figures, power = scientific(rounded(bound, digits, direction).normalize() if bound else Decimal(0))
    return f"{figures}e{power}" if power else figures


def approximate(real: Number, digits: int) -> Decimal:
    """The leading digits of a real constant. mpmath prints a binary float of any magnitude."""
    from mpmath import nstr

    if (fraction := real.fraction()) is not None:
        return significant(fraction, digits)
    return Decimal(nstr(real.ball(4 * digits + SPARE_BITS).mid(), digits)).normalize(decimal_context(digits))


def proven_decimal(lower: Number, upper: Number, digits: int) -> Decimal | None:
    """What every number between the bounds rounds to, at as many significant digits as they settle."""
    bits = 4 * digits + SPARE_BITS
    ends = enclosure(lower, bits)[0], enclosure(upper, bits)[1]
    for count in range(digits, 0, -1):
        low, high = (rounded(end, count) for end in ends)
        if low == high:
            return max(low, high, key=digit_count)
    return None


def enclosure(number: Number, bits: int) -> tuple[Fraction, Fraction]:
    if (fraction := number.fraction()) is not None:
        return fraction, fraction
    ball = number.ball(bits)
    middle, radius = exact_midpoint(ball), exact_midpoint(ball.rad())
    return middle - radius, middle + radius


def digit_count(decimal: Decimal) -> int:
    return len(decimal.as_tuple().digits)


def scientific(value: Decimal) -> tuple[str, int]:
    """The digits, and the power of ten, which is 0 for a number of everyday size."""
    if -5 < value.adjusted() < 6:
        return f"{value:f}", 0
    return f"{value:e}".partition("e")[0], value.adjusted()

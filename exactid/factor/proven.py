"""A number between proven bounds, and the digits of it that they settle."""

from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from typing import Any, NamedTuple

from exactid.display.document import Formula, Part
from exactid.display.numbers import (
    IN_PROSE,
    SPARE_BITS,
    Rounded,
    bound_text,
    digit_count,
    enclosure,
    proven_decimal,
    readable,
)
from exactid.fields.field import Number
from exactid.fields.rationals import Notation
from exactid.inputs.names import counted

Bounds = tuple[Number, Number]


class Proven(NamedTuple):
    """A decomposition's `own` value, and bounds on that of the optimum, of which `digits` are wanted."""

    own: Number
    bounds: Bounds
    digits: int

    @property
    def decimal(self) -> Decimal | None:
        return proven_decimal(*self.bounds, self.digits)

    def shows_all_digits(self) -> bool:
        (lower, upper), decimal = self.bounds, self.decimal
        return lower == upper or (decimal is not None and digit_count(decimal) == self.digits)

    def words(self, notation: Notation) -> list[Part]:
        """The number in full if it is known and short, and its proven digits."""
        (lower, upper), decimal = self.bounds, self.decimal
        if decimal is None:
            return ["between ", lower, " and ", upper]
        if lower == upper and not isinstance(readable(lower, IN_PROSE), Rounded):
            if str(lower).lstrip("-").isdigit():
                return [lower]
            if notation is not Notation.DATA:
                return [spelled_out(lower), " = " if lower.fraction() == decimal else " ≈ ", f"{decimal:g}"]
            if lower.fraction() == decimal:
                return [f"{decimal:g}"]
        return [f"≈ {decimal:g} ({counted(digit_count(decimal), 'proven digit')})"]


def value_facts(key: str, value: Proven | None) -> dict[str, Any]:
    decimal = value and value.decimal
    return {
        key: value and str(value.own),
        f"{key}_bounds": value and list(map(str, value.bounds)),
        f"{key}_decimal": None if decimal is None else f"{decimal:g}",
    }


def spelled_out(number: Number) -> Part:
    """In any notation, for a number that its decimal follows."""
    if (value := number.fraction()) is None:
        return number
    sign = "-" if value < 0 else ""
    return Formula(str(value), rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}")


def ends_text(bounds: Bounds, digits: int) -> tuple[str, str]:
    """Both bounds, rounded outward."""
    bits = 4 * digits + SPARE_BITS
    lower, upper = enclosure(bounds[0], bits)[0], enclosure(bounds[1], bits)[1]
    return bound_text(lower, digits, ROUND_FLOOR), bound_text(upper, digits, ROUND_CEILING)


def decimal_text(bounds: Bounds, digits: int) -> str:
    """What every number between the bounds rounds to, or the bounds if they settle no digit."""
    decimal = proven_decimal(*bounds, digits)
    return " to ".join(ends_text(bounds, 2)) if decimal is None else f"{decimal:g}"

"""SymPy rationals that print at any length. SymPy's own stop at Python's limit of 4,300 digits."""

from typing import Any

import sympy

from exactid.fields.writing import fraction_text


class LongPrinting:
    __slots__ = ()
    p: int
    q: int

    def _sympystr(self, printer: Any) -> str:
        return fraction_text(self.p, self.q)

    def _latex(self, printer: Any) -> str:
        above, _, below = fraction_text(abs(self.p), self.q).partition("/")
        return "- " * (self.p < 0) + (rf"\frac{{{above}}}{{{below}}}" if below else above)

    def __hash__(self) -> int:
        """That of the plain number, which is equal to this one."""
        return hash(sympy.Rational.from_coprime_ints(self.p, self.q))


class LongInteger(LongPrinting, sympy.Integer):  # type: ignore[misc]
    __slots__ = ()


class LongRational(LongPrinting, sympy.Rational):  # type: ignore[misc]
    __slots__ = ()


def long_number(numerator: int, denominator: int) -> Any:
    """For a fraction in lowest terms."""
    if denominator == 1:
        return LongInteger(numerator)
    return LongRational.from_coprime_ints(numerator, denominator)

"""Fractions, sums of terms and tables as SymPy objects. Importing this is slow, so do it late."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import sympy
from flint import fmpq
from sympy.polys.matrices import DomainMatrix

from exactid.fields.basis import Angle, Factor, Power
from exactid.fields.notation import Term, cleared, radicand_terms
from exactid.fields.rationals import as_fraction, fraction_text
from exactid.fields.real import Radical

PRINTABLE_BITS = 14_000


class LongPrinting:
    """SymPy's own rationals stop printing at Python's limit of 4,300 digits."""

    __slots__ = ()
    p: int
    q: int

    def _sympystr(self, printer: Any) -> str:
        return fraction_text(self.p, self.q)

    def _latex(self, printer: Any) -> str:
        above, _, below = fraction_text(abs(self.p), self.q).partition("/")
        size = rf"\frac{{{above}}}{{{below}}}" if below else above
        return f"- {size}" if self.p < 0 else size

    def __hash__(self) -> int:
        """That of the plain number, which is equal to this one."""
        return hash(sympy.Rational.from_coprime_ints(self.p, self.q))


class LongInteger(LongPrinting, sympy.Integer):  # type: ignore[misc]
    __slots__ = ()


class LongRational(LongPrinting, sympy.Rational):  # type: ignore[misc]
    __slots__ = ()


def of_fraction(value: Fraction | fmpq) -> Any:
    above, below = int(value.numerator), int(value.denominator)
    if max(abs(above), below).bit_length() <= PRINTABLE_BITS:
        return sympy.Rational(above, below)
    return LongInteger(above) if below == 1 else LongRational.from_coprime_ints(above, below)


def of_sum(terms: list[Term], symbols: Sequence[Any]) -> Any:
    products = (
        sympy.Mul(sympy.Rational(c.numerator, c.denominator), *(_of_factor(f, symbols) for f in factors))
        for c, factors in terms
    )
    return sympy.Add(*products)


def of_quotient(above: list[Term], below: list[Term], symbols: Sequence[Any]) -> Any:
    above, below = cleared(above, below)
    return of_sum(above, symbols) / of_sum(below, symbols)


def _of_factor(factor: Factor | str | tuple[int, int], symbols: Sequence[Any]) -> Any:
    match factor:
        case Angle(name, turn):
            return getattr(sympy, name)(sympy.pi * turn.numerator / turn.denominator)
        case Power(Radical() as atom, exponent):
            radicand = (
                of_sum(radicand_terms(atom), ()) if atom.needs else of_fraction(as_fraction(atom.radicand[0]))
            )
            return radicand ** sympy.Rational(exponent, atom.index)
        case Power(atom, exponent):
            polynomial = sympy.Poly(atom.coefficients[::-1], sympy.Symbol("x"))
            return sympy.CRootOf(polynomial, atom.position) ** exponent
        case (place, exponent):
            return symbols[place] ** exponent
    return sympy.I


def sparse_matrix(shape: tuple[int, int], rows: Sequence[dict[int, Any]]) -> Any:
    cells = {(i, j): entry for i, row in enumerate(rows) for j, entry in row.items()}
    return sympy.ImmutableSparseMatrix(*shape, cells)


def dense_matrix(shape: tuple[int, int], rows: Sequence[dict[int, Any]], domain: Any) -> Any:
    """SymPy's constructors check every entry, which costs several times as much as this."""
    entries = DomainMatrix({i: row for i, row in enumerate(rows) if row}, shape, domain)
    return entries.to_Matrix().as_immutable()

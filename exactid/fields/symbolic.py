"""Fractions, sums of terms and tables as SymPy objects. Importing this is slow, so do it late."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import sympy
from flint import fmpq
from sympy.polys.matrices import DomainMatrix

from exactid.fields.basis import Angle, Factor, Power
from exactid.fields.notation import UNIT, Quotient, Term, mostly_zeros, radicand_terms
from exactid.fields.rationals import as_fraction, fraction_text
from exactid.fields.real import Radical
from exactid.kernel.matrix import Matrix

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


def of_quotient(quotient: Quotient, symbols: Mapping[str, Any]) -> Any:
    factors = [*(call.sympy(symbols) for call in quotient.calls), *symbols.values()]
    if quotient.below == UNIT:
        return of_sum(quotient.above, factors)
    above, below, _ = quotient.cleared()
    return of_sum(above, factors) / of_sum(below, factors)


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


def of_matrix(matrix: Matrix, cells: Callable[[Callable[[int, int], Any]], list[dict[int, Any]]]) -> Any:
    """`cells` gives the non-zero entries of each row, once it is told how to make a fraction."""
    if mostly_zeros(matrix):
        entries = {(i, j): x for i, row in enumerate(cells(sympy.Rational)) for j, x in row.items()}
        return sympy.ImmutableSparseMatrix(*matrix.shape, entries)
    if not matrix.ring.is_rational:
        domain, rows = sympy.EXRAW, cells(sympy.Rational)
    elif set(matrix.denominators) <= {1}:
        domain, rows = sympy.ZZ, cells(lambda value, _: sympy.ZZ(value))
    else:
        domain, rows = sympy.QQ, cells(sympy.QQ.dtype)
    # SymPy's constructors check every entry, which costs several times as much as this.
    filled = DomainMatrix({i: row for i, row in enumerate(rows) if row}, matrix.shape, domain)
    return filled.to_Matrix().as_immutable()

"""Numbers as a person would write them, in text that the parser reads back and as SymPy expressions."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from math import gcd, lcm
from typing import Any, TypeVar

from flint import fmpq_poly, fmpz

from exactid.fields.atoms import Atom, Cosine, Radical
from exactid.fields.basis import Angle, Factor, Power, decompose
from exactid.fields.field import Field, Number, field_of
from exactid.kernel.matrix import Matrix
from exactid.kernel.terms import COLUMN, ONE, by_column

T = TypeVar("T")
# A term is a rational coefficient and its factors; a string factor is "I", a pair is a parameter's power.
Term = tuple[Fraction, tuple[Factor | str | tuple[int, int], ...]]
SPARSE_FROM = 2_500
NAME = r"[^\W\d]\w*"
PRINTABLE_BITS = 14_000


def fraction_text(numerator: int, denominator: int = 1) -> str:
    """Through FLINT, since `str` refuses a long integer."""
    common = gcd(numerator, denominator)
    above = str(fmpz(numerator // common))
    return above if denominator == common else f"{above}/{fmpz(denominator // common)}"


def _terms(polynomial: Number) -> list[Term]:
    """Highest powers of the parameters first, then real before imaginary and rational before not."""
    terms: list[Term] = []
    for exponents, constant in sorted(
        polynomial.coefficients().items(), key=lambda item: item[0], reverse=True
    ):
        monomial = [(place, exponent) for place, exponent in enumerate(exponents) if exponent]
        for part, unit in ((constant.real, ()), (constant.imag, ("I",))):
            terms += [
                (c, (*factors, *unit, *monomial)) for c, factors in decompose(constant.field.reals, part)
            ]
    return terms


def _radicand(atom: Radical) -> Number:
    return Number(field_of(atom.base), atom.radicand, fmpq_poly())


def _cleared(number: Number) -> tuple[list[Term], list[Term]]:
    """The terms above and below the line, with integer coefficients."""
    above, below = _terms(number.numerator()), _terms(number.denominator())
    scale = lcm(*(c.denominator for c, _ in above))
    if len(below) > 1 and all(c < 0 for c, _ in above) and any(c < 0 for c, _ in below):
        scale = -scale
    return [(c * scale, factors) for c, factors in above], [(c * scale, factors) for c, factors in below]


# Text


def as_text(number: Number) -> str:
    if (fraction := number.fraction()) is not None:
        return fraction_text(fraction.numerator, fraction.denominator)
    above, below = _cleared(number)
    top, bottom = (_sum_text(terms, number.field.parameters) for terms in (above, below))
    if bottom == "1":
        return top
    plain = len(below) == 1 and (below[0][0] != 1) + len(below[0][1]) == 1
    return f"{top if len(above) == 1 else f'({top})'}/{bottom if plain else f'({bottom})'}"


def _sum_text(terms: list[Term], names: tuple[str, ...]) -> str:
    first = next((k for k, (c, _) in enumerate(terms) if c > 0), 0) if len(terms) == 2 else 0
    pieces = []
    for coefficient, factors in terms[first:] + terms[:first]:
        words = [_factor_text(factor, names) for factor in factors]
        if abs(coefficient) != 1 or not words:
            words.insert(0, fraction_text(abs(coefficient.numerator)))
        pieces.append(("- " if coefficient < 0 else "+ ") + "*".join(words))
    text = " ".join(pieces)
    return text[2:] if text[0] == "+" else "-" + text[2:]


def _factor_text(factor: Factor | str | tuple[int, int], names: tuple[str, ...]) -> str:
    match factor:
        case Angle(name, turn):
            return f"{name}({'' if turn.numerator == 1 else f'{turn.numerator}*'}pi/{turn.denominator})"
        case Power(Radical() as atom, exponent):
            radicand, power = as_text(_radicand(atom)), Fraction(exponent, atom.index)
            if power == Fraction(1, 2):
                return f"sqrt({radicand})"
            return f"{radicand if radicand.isdigit() else f'({radicand})'}**({power})"
        case Power(atom, exponent):
            terms: list[Term] = [
                (Fraction(c), ((0, k),) if k else ()) for k, c in enumerate(atom.coefficients) if c
            ]
            base = f"CRootOf({_sum_text(terms[::-1], ('x',))}, {atom.position})"
        case (place, exponent):
            base = names[place] if re.fullmatch(NAME, names[place]) else f"`{names[place]}`"
        case _:
            return "sqrt(-1)" if "I" in names else "I"
    return base if exponent == 1 else f"{base}**{exponent}"


def _atom_text(atom: Atom) -> str:
    return _factor_text(
        Angle("cos", Fraction(2, atom.order)) if isinstance(atom, Cosine) else Power(atom, 1), ()
    )


def field_text(field: Field) -> str:
    generators = [*map(_atom_text, field.reals.atoms), *["I"][: field.imaginary], *field.parameters]
    return f"Q({', '.join(generators)})" if generators else "Q"


# SymPy


def as_sympy(number: Number) -> Any:
    import sympy

    if (fraction := number.fraction()) is not None:
        if max(abs(fraction.numerator), fraction.denominator).bit_length() > PRINTABLE_BITS:
            from exactid.fields.long_numbers import long_number

            return long_number(fraction.numerator, fraction.denominator)
        return sympy.Rational(fraction.numerator, fraction.denominator)
    symbols = number.field.symbols
    above, below = (_terms(number), []) if number.below is None else _cleared(number)
    top, bottom = (
        sympy.Add(
            *(
                sympy.Mul(
                    sympy.Rational(c.numerator, c.denominator), *(_factor_sympy(f, symbols) for f in factors)
                )
                for c, factors in terms
            )
        )
        for terms in (above, below)
    )
    return top / bottom if below else top


def _factor_sympy(factor: Factor | str | tuple[int, int], symbols: tuple[Any, ...]) -> Any:
    import sympy

    match factor:
        case Angle(name, turn):
            return getattr(sympy, name)(sympy.pi * turn.numerator / turn.denominator)
        case Power(Radical() as atom, exponent):
            return as_sympy(_radicand(atom)) ** sympy.Rational(exponent, atom.index)
        case Power(atom, exponent):
            return (
                sympy.CRootOf(sympy.Poly(atom.coefficients[::-1], sympy.Symbol("x")), atom.position)
                ** exponent
            )
        case (place, exponent):
            return symbols[place] ** exponent
    return sympy.I


# Matrices


def _cells(
    field: Field, matrix: Matrix, rational: Callable[[int, int], T], other: Callable[[Number], T]
) -> list[dict[int, T]]:
    """Each non-zero entry by row and column, with every distinct value converted once."""
    seen: dict[Any, T] = {}
    rows = []
    for row, denominator in zip(matrix.rows, matrix.denominators, strict=True):
        cells = {}
        if field.is_rational:
            for j, value in row.items():
                if (value, denominator) not in seen:
                    seen[value, denominator] = rational(value, denominator)
                cells[j] = seen[value, denominator]
        else:
            for j, terms in by_column(row).items():
                key = (frozenset(terms.items()), denominator)
                if key not in seen:
                    plain = terms.keys() == {0} and matrix.divisor == ONE
                    seen[key] = (
                        rational(terms[0], denominator)
                        if plain
                        else other(field.from_terms(terms, denominator, matrix.divisor))
                    )
                cells[j] = seen[key]
        rows.append(cells)
    return rows


def _is_sparse(matrix: Matrix) -> bool:
    size = matrix.height * matrix.width
    return size > SPARSE_FROM and 4 * sum(len({key & COLUMN for key in row}) for row in matrix.rows) < size


def matrix_as_sympy(field: Field, matrix: Matrix) -> Any:
    import sympy
    from sympy.polys.matrices import DomainMatrix

    if _is_sparse(matrix):
        rows = _cells(field, matrix, sympy.Rational, as_sympy)
        cells = {(i, j): entry for i, row in enumerate(rows) for j, entry in row.items()}
        return sympy.ImmutableSparseMatrix(*matrix.shape, cells)
    # SymPy's constructors check every entry, which costs several times as much as this.
    if not field.is_rational:
        rows, domain = _cells(field, matrix, sympy.Rational, as_sympy), sympy.EXRAW
    elif set(matrix.denominators) <= {1}:
        rows, domain = _cells(field, matrix, lambda value, _: sympy.ZZ(value), as_sympy), sympy.ZZ
    else:
        rows, domain = _cells(field, matrix, sympy.QQ.dtype, as_sympy), sympy.QQ
    entries = DomainMatrix({i: row for i, row in enumerate(rows) if row}, matrix.shape, domain)
    return entries.to_Matrix().as_immutable()


def spell(field: Field, matrix: Matrix, ndim: int = 2) -> Any:
    """The matrix, or its one row, as a model file holds it."""

    def rational(numerator: int, denominator: int) -> int | str:
        whole, rest = divmod(numerator, denominator)
        return whole if not rest and abs(whole) < 1 << 53 else fraction_text(numerator, denominator)

    rows = _cells(field, matrix, rational, as_text)
    if _is_sparse(matrix) or (matrix.width and not rows):
        entries = [[i, j, row[j]][2 - ndim :] for i, row in enumerate(rows) for j in sorted(row)]
        return {"shape": list(matrix.shape[2 - ndim :]), "entries": entries}
    table = [[row.get(j, 0) for j in range(matrix.width)] for row in rows]
    return table if ndim == 2 else table[0]

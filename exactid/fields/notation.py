"""Sums of terms as a person would write them, and their text, which the parser reads back."""

from collections.abc import Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from exactid.fields.basis import Angle, Factor, Power, decompose
from exactid.fields.charts import shown_name
from exactid.fields.expansion import Call, Polynomial
from exactid.fields.rationals import fraction_text
from exactid.fields.real import Atom, Cosine, Radical, RealField, join_reals
from exactid.kernel.matrix import Matrix
from exactid.kernel.views import entry_count

# A term is a rational coefficient and its factors; a string factor is "I", a pair is a parameter's power.
Term = tuple[Fraction, tuple[Factor | str | tuple[int, int], ...]]
UNIT: list[Term] = [(Fraction(1), ())]
SPARSE_FROM = 2_500


class Quotient(NamedTuple):
    """The places in its terms count the `calls`, which are functions of symbols, and then the symbols."""

    above: list[Term]
    below: list[Term] = UNIT
    calls: Sequence[Call] = ()

    def scaled(self, scale: Fraction | int) -> "Quotient":
        above, below = ([(c * scale, factors) for c, factors in terms] for terms in (self.above, self.below))
        return Quotient(above, below, self.calls)

    def cleared(self) -> "Quotient":
        """With integer coefficients."""
        above, below, _ = self
        scale = lcm(*(c.denominator for c, _ in above))
        turned = len(below) > 1 and all(c < 0 for c, _ in above) and any(c < 0 for c, _ in below)
        return self.scaled(-scale if turned else scale)

    def text(self, symbols: Sequence[str] = ()) -> str:
        above, below, calls = self.cleared()
        names = (*map(str, calls), *symbols)
        top, bottom = _sum_text(above, names), _sum_text(below, names)
        if bottom == "1":
            return top
        if len(above) > 1:
            top = f"({top})"
        coefficient, factors = below[0]
        if len(below) > 1 or len(factors) > (1 if coefficient == 1 else 0):
            bottom = f"({bottom})"
        return f"{top}/{bottom}"


def terms_of(polynomial: Polynomial) -> list[Term]:
    """The highest powers come first, then real before imaginary and rational before not."""
    reals = join_reals(c.field.reals for c in polynomial.values())
    terms: list[Term] = []
    for exponents in sorted(polynomial, reverse=True):
        constant = polynomial[exponents]
        monomial = [(place, exponent) for place, exponent in enumerate(exponents) if exponent]
        for part, unit in (constant.real, ()), (constant.imag, ("I",)):
            products = decompose(reals, reals.embed(part, constant.field.reals)) if part else []
            terms += [(c, (*factors, *unit, *monomial)) for c, factors in products]
    return terms


def in_symbols(calls: Sequence[Call], polynomials: Sequence[Polynomial]) -> Quotient:
    """From two polynomials in the calls. The lower gets coprime integer coefficients, the first positive."""
    above, below = map(terms_of, polynomials)
    scale = Fraction(lcm(*(c.denominator for c, _ in below)), gcd(*(c.numerator for c, _ in below)))
    return Quotient(above, below, calls).scaled(scale if below[0][0] > 0 else -scale)


def radicand_terms(atom: Radical) -> list[Term]:
    return list(decompose(atom.base, atom.radicand))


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
            radicand, power = Quotient(radicand_terms(atom)).text(), Fraction(exponent, atom.index)
            if power == Fraction(1, 2):
                return f"sqrt({radicand})"
            return f"{radicand if radicand.isdigit() else f'({radicand})'}**({power})"
        case Power(atom, exponent):
            terms: list[Term] = [
                (Fraction(c), ((0, k),) if k else ()) for k, c in enumerate(atom.coefficients) if c
            ]
            base = f"CRootOf({_sum_text(terms[::-1], ('x',))}, {atom.position})"
        case (place, exponent):
            base = shown_name(names[place])
        case _:
            return "sqrt(-1)" if any(name == "I" or "`I`" in name for name in names) else "I"
    return base if exponent == 1 else f"{base}**{exponent}"


def _atom_text(atom: Atom) -> str:
    return _factor_text(
        Angle("cos", Fraction(2, atom.order)) if isinstance(atom, Cosine) else Power(atom, 1), ()
    )


def field_text(reals: RealField, imaginary: bool, parameters: Sequence[str]) -> str:
    generators = [*map(_atom_text, reals.atoms), *(["I"] if imaginary else []), *parameters]
    return f"Q({', '.join(generators)})" if generators else "Q"


def mostly_zeros(matrix: Matrix) -> bool:
    """Whether it is large, and better given by its entries than by its rows."""
    size = matrix.height * matrix.width
    return size > SPARSE_FROM and 4 * entry_count(matrix) < size

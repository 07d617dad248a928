"""Sums of terms as a person would write them, and their text, which the parser reads back."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm

from flint import fmpq_poly

from exactid.fields.basis import Angle, Factor, Power, decompose
from exactid.fields.rationals import fraction_text
from exactid.fields.real import Atom, Cosine, Radical, RealField

# A term is a rational coefficient and its factors; a string factor is "I", a pair is a parameter's power.
Term = tuple[Fraction, tuple[Factor | str | tuple[int, int], ...]]
UNIT: list[Term] = [(Fraction(1), ())]
NAME = r"[^\W\d]\w*"


def terms_of(reals: RealField, parts: Mapping[tuple[int, ...], tuple[fmpq_poly, fmpq_poly]]) -> list[Term]:
    """From the real and imaginary part of the coefficient at each exponent vector of the parameters.

    The highest powers come first, then real before imaginary and rational before not.
    """
    terms: list[Term] = []
    for exponents in sorted(parts, reverse=True):
        monomial = [(place, exponent) for place, exponent in enumerate(exponents) if exponent]
        for part, unit in zip(parts[exponents], ((), ("I",)), strict=True):
            terms += [(c, (*factors, *unit, *monomial)) for c, factors in decompose(reals, part)]
    return terms


def radicand_terms(atom: Radical) -> list[Term]:
    return list(decompose(atom.base, atom.radicand))


def cleared(above: list[Term], below: list[Term]) -> tuple[list[Term], list[Term]]:
    """The same quotient with integer coefficients."""
    scale = lcm(*(c.denominator for c, _ in above))
    if len(below) > 1 and all(c < 0 for c, _ in above) and any(c < 0 for c, _ in below):
        scale = -scale
    return [(c * scale, factors) for c, factors in above], [(c * scale, factors) for c, factors in below]


def quotient_text(above: list[Term], below: list[Term], names: tuple[str, ...]) -> str:
    above, below = cleared(above, below)
    top, bottom = _sum_text(above, names), _sum_text(below, names)
    if bottom == "1":
        return top
    if len(above) > 1:
        top = f"({top})"
    coefficient, factors = below[0]
    if len(below) > 1 or len(factors) > (1 if coefficient == 1 else 0):
        bottom = f"({bottom})"
    return f"{top}/{bottom}"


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
            radicand, power = quotient_text(radicand_terms(atom), UNIT, ()), Fraction(exponent, atom.index)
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


def shown_name(name: str) -> str:
    """A parameter, or a function of one in backticks, with backticks only where the parser needs them."""
    quoted = name if "`" in name else f"`{name}`"
    return re.sub("`([^`]*)`", lambda found: found[1] if re.fullmatch(NAME, found[1]) else found[0], quoted)


def _atom_text(atom: Atom) -> str:
    return _factor_text(
        Angle("cos", Fraction(2, atom.order)) if isinstance(atom, Cosine) else Power(atom, 1), ()
    )


def field_text(reals: RealField, imaginary: bool, parameters: Sequence[str]) -> str:
    generators = [*map(_atom_text, reals.atoms), *(["I"] if imaginary else []), *parameters]
    return f"Q({', '.join(generators)})" if generators else "Q"

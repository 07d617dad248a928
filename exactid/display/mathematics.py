"""Numbers and SymPy expressions as LaTeX for math mode."""

from __future__ import annotations

import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

from sympy.printing.latex import LatexPrinter

from exactid.fields.field import Number

from .characters import in_math, runs
from .document import Symbolic
from .layout import name_text
from .numbers import Rounded, scientific

TERM_LIMIT = 16
# A quotient of longer sums than this is set on the line, where it can be broken.
QUOTIENT_TERMS = 7
USUAL_SYMBOL = re.compile(r"[A-Za-z]+\d*(_[A-Za-z\d]+)?", re.ASCII)


class Printer(LatexPrinter):  # type: ignore[misc]
    """SymPy would copy a symbol's name into the LaTeX as it is."""

    def _print_Symbol(self, symbol: Any, style: str = "plain") -> str:
        if USUAL_SYMBOL.fullmatch(symbol.name):
            return str(super()._print_Symbol(symbol, style))
        return f"{{{in_math(runs(name_text(symbol.name)))}}}"


def chunks(value: Fraction | Number | Rounded | Symbolic) -> list[str]:
    """The LaTeX of a value, in parts between which a line may break."""
    match value:
        case Fraction(numerator=above, denominator=below):
            sign = "-" if above < 0 else ""
            return [str(above) if below == 1 else rf"{sign}\frac{{{abs(above)}}}{{{below}}}"]
        case Rounded(real, imaginary, signed):
            parts = [decimal_latex(x) + unit for x, unit in ((real, ""), (imaginary, r"\,i")) if x]
            digits = " + ".join(parts).replace("+ -", "- ")
            return [rf"{{\approx}}\,{{{digits}}}" if signed else digits]
        case Number():
            return expression_chunks(value.sympy())
    return expression_chunks(value.value)


def decimal_latex(value: Decimal) -> str:
    digits, power = scientific(value)
    return rf"{digits}{{\times}}10^{{{power}}}" if power else digits


def expression_chunks(expression: Any) -> list[str]:
    printer = Printer()
    if getattr(expression, "is_Relational", False):
        sign = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge"}.get(expression.rel_op, expression.rel_op)
        first, *rest = expression_chunks(expression.rhs)
        return [*expression_chunks(expression.lhs), f"{{}}{sign} {first}", *rest]
    if getattr(expression, "is_Add", False):
        terms = expression.as_ordered_terms()
        first, *rest = map(printer.doprint, terms[:TERM_LIMIT])
        more = [rf"{{}}+ \cdots\ \text{{({len(terms):,} terms)}}"] if len(terms) > TERM_LIMIT else []
        return [first, *("{}" + (term if term.startswith("-") else "+ " + term) for term in rest), *more]
    if getattr(expression, "is_Mul", False) or getattr(expression, "is_Pow", False):
        factors = [factor.as_base_exp() for factor in expression.as_ordered_factors()]
        if max(len(base.args) for base, _ in factors) > QUOTIENT_TERMS:
            return [chunk for base, power in factors for chunk in factor_chunks(base, power)]
    return [printer.doprint(expression)]


def factor_chunks(base: Any, power: Any) -> list[str]:
    parts = expression_chunks(base)
    parts[0] = r"\bigl(" + parts[0]
    parts[-1] += r"\bigr)" + ("" if power == 1 else f"^{{{Printer().doprint(power)}}}")
    return parts

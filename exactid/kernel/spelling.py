"""Write the kernel's values in plain text, for the statement of a theorem."""

import json
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from exactid.kernel.charts import explain_charts
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import matrices_in, read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.terms import ONE, ROOT, Terms, by_column
from exactid.kernel.theorem import Rejected

MAX_SPELLED_ENTRIES = 150
MAX_SPELLED_ITEMS = 60


def spell_fraction(value: Fraction | int) -> str:
    """Through Decimal, since `str` refuses a long integer."""
    above, below = Decimal(value.numerator), Decimal(value.denominator)
    return f"{above}" if below == 1 else f"{above}/{below}"


def spell_symbols(symbols: object) -> str:
    """As JSON, so that no name can pass for a part of the statement."""
    return json.dumps(symbols)


def spell_polynomial(polynomial: Terms, denominator: int, ring: Ring) -> str:
    terms = []
    for key in sorted(polynomial):
        factors = ring.factors(key)
        coefficient = Fraction(polynomial[key], denominator)
        if abs(coefficient) != 1 or not factors:
            factors.insert(0, spell_fraction(abs(coefficient)))
        terms.append(("- " if coefficient < 0 else "+ ") + "*".join(factors))
    text = " ".join(terms) or "+ 0"
    return text[2:] if text[0] == "+" else "-" + text[2:]


def spell_number(matrix: Matrix, row: int = 0, column: int = 0) -> str:
    entry = by_column(matrix.rows[row]).get(column, {})
    text = spell_polynomial(entry, matrix.denominators[row], matrix.ring)
    if matrix.divisor == ONE or not entry:
        return text
    return f"({text})/({spell_polynomial(matrix.divisor, 1, matrix.ring)})"


class WrongValue(Rejected):
    """A rejection that names a number, which the library can spell in its own way. It stands for the {}."""

    def __init__(self, template: str, number: Matrix) -> None:
        super().__init__(template.format(spell_number(number)))
        self.template, self.number = template, number


def spell_matrix(matrix: Matrix) -> str:
    if matrix.height * matrix.width > MAX_SPELLED_ENTRIES:
        return f"the {matrix.height} x {matrix.width} matrix in the certificate"
    rows = (", ".join(spell_number(matrix, i, j) for j in range(matrix.width)) for i in range(matrix.height))
    return "[" + ", ".join(f"[{row}]" for row in rows) + "]"


def spell_model(title: str, model: dict[str, Any], ring: Ring) -> str:
    def spell(value: Any) -> str:
        if isinstance(value, Matrix | dict):
            return spell_matrix(read_matrix(value, ring, "a matrix"))
        if isinstance(value, list | tuple):
            rest = ", ..." if len(value) > MAX_SPELLED_ITEMS else ""
            return f"[{', '.join(map(spell, value[:MAX_SPELLED_ITEMS]))}{rest}]"
        return spell_symbols(value)

    return f"\n{title}:" + "".join(f"\n  {key} = {spell(value)}" for key, value in model.items())


def explain_root(claim: Any, ring: Ring) -> Iterator[str]:
    if root := ring.root:
        polynomial = {power * ROOT: c for power, c in enumerate(root.polynomial) if c}
        low, high = spell_fraction(root.low), spell_fraction(root.high)
        yield f"theta is the root of {spell_polynomial(polynomial, 1, ring)} between {low} and {high}."


def explain_parameters(claim: Any, ring: Ring) -> Iterator[str]:
    """Every statement lists its poles here, since a matrix that is 0 or large does not show its own."""
    divisors = (read_matrix(matrix, ring, "a matrix").divisor for matrix in matrices_in(claim))
    if poles := dict.fromkeys(spell_polynomial(divisor, 1, ring) for divisor in divisors if divisor != ONE):
        yield f"This assumes that none of these denominators is 0: {'; '.join(poles)}."
    if ring.parameters:
        yield f"The parameters {spell_symbols(ring.parameters)} are real."
    yield from explain_charts(claim, ring)


# What a key of the certificate's field adds to every statement.
FIELD_NOTES: dict[str, Callable[[Any, Ring], Iterator[str]]] = {
    "parameters": explain_parameters,
    "root": explain_root,
}

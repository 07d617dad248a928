"""Write the kernel's values in plain text, for the statement of a theorem."""

import json
from decimal import Decimal
from fractions import Fraction

from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.terms import ONE, ROOT, Terms, by_column, unpack
from exactid.kernel.theorem import Rejected

MAX_SPELLED_ENTRIES = 150


def spell_fraction(value: Fraction | int) -> str:
    """Through Decimal, since `str` refuses a long integer."""
    above, below = Decimal(value.numerator), Decimal(value.denominator)
    return f"{above}" if below == 1 else f"{above}/{below}"


def spell_symbols(symbols: object) -> str:
    """As JSON, so that no name can pass for a part of the statement."""
    return json.dumps(symbols)


def spell_polynomial(polynomial: Terms, denominator: int, ring: Ring) -> str:
    plain = (
        name.isascii() and name.isidentifier() and name not in ("theta", "I") for name in ring.parameters
    )
    names = ["theta", "I"]
    names += [name if ok else spell_symbols(name) for name, ok in zip(ring.parameters, plain, strict=True)]
    terms = []
    for key in sorted(polynomial):
        powers = zip(names, unpack(key, len(ring.parameters)), strict=True)
        factors = [name if power == 1 else f"{name}^{power}" for name, power in powers if power]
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

    def __reduce__(self) -> tuple[type[Rejected], tuple[str]]:
        return Rejected, (str(self),)


def spell_matrix(matrix: Matrix) -> str:
    if matrix.height * matrix.width > MAX_SPELLED_ENTRIES:
        return f"the {matrix.height} x {matrix.width} matrix in the certificate"
    rows = (", ".join(spell_number(matrix, i, j) for j in range(matrix.width)) for i in range(matrix.height))
    return "[" + ", ".join(f"[{row}]" for row in rows) + "]"


def spell_ring(ring: Ring) -> list[str]:
    """What the letters in spelled numbers stand for."""
    lines = []
    if root := ring.root:
        polynomial = {power * ROOT: c for power, c in enumerate(root.polynomial) if c}
        lines.append(
            f"theta is the root of {spell_polynomial(polynomial, 1, ring)} "
            f"between {spell_fraction(root.low)} and {spell_fraction(root.high)}."
        )
    if ring.parameters:
        lines.append(f"The parameters {spell_symbols(ring.parameters)} are real.")
    return lines

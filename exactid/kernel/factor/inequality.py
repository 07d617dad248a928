"""Proofs that a polynomial is not negative wherever some known inequalities hold.

Sums and products of non-negative numbers are non-negative, and a sum is positive if all the factors of
one term are. So a proof is a polynomial with positive coefficients in the known inequalities.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import read_fraction, read_index, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import ONE
from exactid.kernel.theorem import require


class Fact(NamedTuple):
    """The polynomial `value` is at least 0, or above 0 if `strict`."""

    value: Matrix
    strict: bool = False

    def negated(self) -> "Fact":
        return Fact(-self.value, not self.strict)


def above_and_below(matrix: Matrix) -> tuple[Matrix, Matrix]:
    """A matrix of polynomials, and the polynomial that it is divided by."""
    ring = matrix.ring
    return Matrix(ring, matrix.width, matrix.rows, matrix.denominators), Matrix(ring, 1, [matrix.divisor])


def quotient_fact(value: Matrix, strict: bool = False) -> Fact:
    """A quotient has the sign of the product of its two parts, wherever it is defined."""
    above, below = above_and_below(value)
    return Fact(above @ below, strict)


def read_polynomial(data: Any, ring: Ring, what: str) -> Matrix:
    value = read_matrix(data, ring, what, 1, 1)
    require(value.divisor == ONE, f"{what} is not a polynomial")
    return value


def sum_of_rows(ring: Ring, rows: Sequence[Matrix], width: int = 1) -> Matrix:
    if len(rows) < 2:
        return rows[0] if rows else Matrix.constant(ring, 0, 1, width)
    return Matrix.constant(ring, 1, 1, len(rows)) @ stack(rows)


def read_factor(data: Any, ring: Ring, facts: Sequence[Fact]) -> Fact:
    """A known inequality by its number, a square, or a positive constant."""
    if not isinstance(data, dict):
        return facts[read_index(data, "a proof", len(facts))]
    if "square" in data:
        base = read_polynomial(read_object(data, "a factor", "square")["square"], ring, "a square")
        return Fact(base @ base)
    value = read_polynomial(read_object(data, "a factor", "constant")["constant"], ring, "a factor")
    require(value.sign() > 0, "a constant in a proof is not positive")
    return Fact(value, True)


def read_term(data: Any, ring: Ring, facts: Sequence[Fact]) -> tuple[bool, Fact]:
    """Whether the coefficient of [coefficient, factors] is positive, and what follows if it is."""
    coefficient, listed = read_list(data, "a term of a proof", 2)
    number = read_fraction(coefficient, "a coefficient of a proof")
    factors = [read_factor(item, ring, facts) for item in read_list(listed, "the factors of a term")]
    value = Matrix.constant(ring, number)
    for factor in factors:
        value @= factor.value
    return number > 0, Fact(value, all(factor.strict for factor in factors))


def read_expression(data: Any, ring: Ring, facts: Sequence[Fact]) -> Matrix:
    """A polynomial in the facts, with coefficients of any sign."""
    terms = [read_term(item, ring, facts)[1].value for item in read_list(data, "an expression")]
    return sum_of_rows(ring, terms)


def proved_fact(data: Any, ring: Ring, facts: Sequence[Fact]) -> Fact:
    terms = [read_term(item, ring, facts) for item in read_list(data, "a proof")]
    require(all(positive for positive, _ in terms), "a coefficient of a proof is not positive")
    parts = [part for _, part in terms]
    return Fact(sum_of_rows(ring, [part.value for part in parts]), any(part.strict for part in parts))


def require_refuted(data: Any, ring: Ring, facts: Sequence[Fact], reason: str) -> None:
    """No point satisfies all the facts, since they give 0 > 0."""
    found = proved_fact(data, ring, facts)
    require(found.strict and found.value.is_zero(), reason)

"""Proofs that a polynomial is not negative wherever some known inequalities hold.

Sums and products of non-negative numbers are non-negative, and a sum is positive if all the factors of
one term are. So a proof is a polynomial with positive coefficients in the known inequalities.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import read_fraction, read_index, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import COLUMN, ONE
from exactid.kernel.theorem import require

MAX_FACTORS = 64
MAX_PROOF_WORK = 20_000_000


class Fact(NamedTuple):
    """The polynomial `value` is at least 0, or above 0 if `strict`. `depth` bounds repeated squaring."""

    value: Matrix
    strict: bool = False
    depth: int = 1

    def negated(self) -> "Fact":
        return Fact(-self.value, not self.strict, self.depth)


def above_and_below(matrix: Matrix) -> tuple[Matrix, Matrix]:
    """A matrix of polynomials, and the polynomial that it is divided by."""
    ring = matrix.ring
    return Matrix(ring, matrix.width, matrix.rows, matrix.denominators), Matrix(ring, 1, [matrix.divisor])


def read_polynomial(data: Any, ring: Ring, what: str) -> Matrix:
    value = read_matrix(data, ring, what, 1, 1)
    require(value.divisor == ONE, f"{what} is not a polynomial")
    return value


class Algebra:
    """Arithmetic on polynomials that charges for its work, so that no short proof can run for long."""

    def __init__(self, ring: Ring) -> None:
        self.ring, self.work = ring, 0
        self.one = Matrix.constant(ring, 1)

    def product(self, left: Matrix, right: Matrix) -> Matrix:
        def length(matrix: Matrix) -> int:
            numbers = chain(matrix.denominators, *(row.values() for row in matrix.rows))
            return 1 + max(map(int.bit_length, numbers), default=0) // 256

        pairs = sum(len(right.rows[key & COLUMN]) for row in left.rows for key in row)
        width = self.ring.degree * (4 + len(self.ring.parameters) // 16)
        self.work += pairs * width * length(left) * length(right)
        require(self.work <= MAX_PROOF_WORK, "the proof needs more arithmetic than the checker allows")
        return left @ right

    def scaled(self, column: Matrix, matrix: Matrix) -> Matrix:
        """Each row of the matrix times its entry of the column."""
        return self.product(column.as_diagonal(), matrix)

    def multiple(self, number: Matrix, matrix: Matrix) -> Matrix:
        return self.scaled(number.take([0] * matrix.height), matrix)

    def total(self, rows: Sequence[Matrix], width: int = 1) -> Matrix:
        if len(rows) < 2:
            return rows[0] if rows else Matrix.constant(self.ring, 0, 1, width)
        return self.product(Matrix.constant(self.ring, 1, 1, len(rows)), stack(rows))

    def inequality(self, value: Matrix, strict: bool = False) -> Fact:
        """A quotient has the sign of the product of its two parts, wherever it is defined."""
        return Fact(self.product(*above_and_below(value)), strict)

    def factor(self, data: Any, facts: Sequence[Fact]) -> Fact:
        """A known inequality by its number, a square, or a positive constant."""
        if not isinstance(data, dict):
            return facts[read_index(data, "a proof", len(facts))]
        if "square" in data:
            base = read_polynomial(read_object(data, "a factor", "square")["square"], self.ring, "a square")
            return Fact(self.product(base, base))
        value = read_polynomial(read_object(data, "a factor", "constant")["constant"], self.ring, "a factor")
        require(value.sign() > 0, "a constant in a proof is not positive")
        return Fact(value, True)

    def term(self, data: Any, facts: Sequence[Fact]) -> tuple[bool, Fact]:
        """Whether the coefficient of [coefficient, factors] is positive, and what follows if it is."""
        coefficient, listed = read_list(data, "a term of a proof", 2)
        number = read_fraction(coefficient, "a coefficient of a proof")
        factors = [self.factor(item, facts) for item in read_list(listed, "the factors of a term")]
        depth = sum(factor.depth for factor in factors)
        require(depth <= MAX_FACTORS, f"a term multiplies more than {MAX_FACTORS} inequalities")
        value = Matrix.constant(self.ring, number)
        for factor in factors:
            value = self.product(value, factor.value)
        return number > 0, Fact(value, all(factor.strict for factor in factors), depth)

    def expression(self, data: Any, facts: Sequence[Fact]) -> Matrix:
        """A polynomial in the facts, with coefficients of any sign."""
        return self.total([self.term(item, facts)[1].value for item in read_list(data, "an expression")])

    def proved(self, data: Any, facts: Sequence[Fact]) -> Fact:
        terms = [self.term(item, facts) for item in read_list(data, "a proof")]
        require(all(positive for positive, _ in terms), "a coefficient of a proof is not positive")
        parts = [part for _, part in terms]
        depth = max([1, *(part.depth for part in parts)])
        return Fact(self.total([part.value for part in parts]), any(part.strict for part in parts), depth)

    def refute(self, data: Any, facts: Sequence[Fact], reason: str) -> None:
        """No point satisfies all the facts, since they give 0 > 0."""
        found = self.proved(data, facts)
        require(found.strict and found.value.is_zero(), reason)

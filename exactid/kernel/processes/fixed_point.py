"""Real matrices to a fixed number of binary places, with a proven bound on what the other places add."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from exactid.kernel.matrix import Matrix, moved_row
from exactid.kernel.terms import COLUMN, IMAGINARY, ONE, Product, Terms, combination, root_exponent
from exactid.kernel.theorem import Rejected, require


class FixedPoint:
    """A matrix X with ‖X·2^bits − rows‖ ≤ error, where ‖·‖ is the largest absolute sum of a row."""

    def __init__(self, rows: Sequence[Terms], width: int, error: int, bits: int, product: Product) -> None:
        self.rows, self.width, self.error, self.bits, self.product = rows, width, error, bits, product

    def holding(self, rows: Sequence[Terms], error: int, width: int | None = None) -> FixedPoint:
        return FixedPoint(rows, self.width if width is None else width, error, self.bits, self.product)

    @classmethod
    def of(cls, matrix: Matrix, bits: int) -> FixedPoint:
        """A division loses less than a unit in each entry, and so does the approximation of θ."""
        real = matrix.divisor == ONE and all(max(row, default=0) < IMAGINARY for row in matrix.rows)
        require(real, "a weight is not a real constant")
        rows, denominators = rational_rows(matrix, bits)
        cut = [
            {j: y for j, x in row.items() if (y := (x << bits) // below)}
            for row, below in zip(rows, denominators, strict=True)
        ]
        return cls(cut, matrix.width, 2 * max(map(len, matrix.rows), default=0), bits, matrix.ring.product)

    @cached_property
    def sizes(self) -> list[int]:
        """The absolute sum of each row."""
        return [sum(map(abs, row.values())) for row in self.rows]

    def row_bounds(self) -> list[Fraction]:
        """Upper bounds on the absolute sums of the rows of X."""
        return [Fraction(size + self.error, 1 << self.bits) for size in self.sizes]

    def norm(self) -> Fraction:
        """An upper bound on ‖X‖."""
        return Fraction(max(self.sizes, default=0) + self.error, 1 << self.bits)

    def __matmul__(self, other: FixedPoint) -> FixedPoint:
        """(A + E)(B + F) − AB = E(B + F) + AF, and cutting the product loses less than a unit an entry."""
        bits, full = self.bits, self.product(self.rows, other.rows)
        left, right = max(self.sizes, default=0), max(other.sizes, default=0)
        carried = (self.error * (right + other.error) + left * other.error >> bits) + 1
        rows = [{j: y for j, x in row.items() if (y := x >> bits)} for row in full]
        return other.holding(rows, carried + max(map(len, full), default=0))

    def __add__(self, other: FixedPoint) -> FixedPoint:
        return self.plus(other, 1)

    def __sub__(self, other: FixedPoint) -> FixedPoint:
        return self.plus(other, -1)

    def plus(self, other: FixedPoint, sign: int) -> FixedPoint:
        pairs = zip(self.rows, other.rows, strict=True)
        rows = [combination({0: 1, 1: sign}, {0: x, 1: y}) for x, y in pairs]
        return self.holding(rows, self.error + other.error)

    def zero(self) -> FixedPoint:
        return self.holding([{}] * len(self.rows), 0)

    def times_i(self) -> FixedPoint:
        """From [X, Y] to [−Y, X]."""
        half = self.width // 2
        rows = [{(j + half) % self.width: x if j < half else -x for j, x in row.items()} for row in self.rows]
        return self.holding(rows, self.error)

    def take(self, rows: Iterable[int]) -> FixedPoint:
        return self.holding([self.rows[i] for i in rows], self.error)

    def diagonal(self, column: int) -> FixedPoint:
        """The square matrix that has this column on its diagonal."""
        rows = [{i: row[column]} if column in row else {} for i, row in enumerate(self.rows)]
        return self.holding(rows, self.error, len(rows))

    def above(self, *others: FixedPoint) -> FixedPoint:
        parts = self, *others
        return self.holding([row for p in parts for row in p.rows], max(p.error for p in parts))

    def left_of(self, *others: FixedPoint) -> FixedPoint:
        rows, width = list(map(dict, self.rows)), self.width
        for other in others:
            for row, more in zip(rows, other.rows, strict=True):
                row.update(moved_row(more, width))
            width += other.width
        return self.holding(rows, sum(p.error for p in (self, *others)), width)


def rational_rows(matrix: Matrix, bits: int) -> tuple[list[Terms], list[int]]:
    """The rows and denominators of a rational matrix that is within 2^−bits of a real one, entry by entry."""
    if not (root := matrix.ring.root):
        return matrix.rows, matrix.denominators
    pairs = zip(matrix.rows, matrix.denominators, strict=True)
    weight = max((sum(map(abs, row.values())) // below + 1 for row, below in pairs), default=0)
    for places, powers, error in root.enclosures():
        if weight * error << bits <= 1 << places:
            keys = set[int]().union(*matrix.rows)
            values = {key: {key & COLUMN: powers[root_exponent(key)]} for key in keys}
            return [combination(row, values) for row in matrix.rows], [
                d << places for d in matrix.denominators
            ]
    raise Rejected("the field's root could not be found to enough places")

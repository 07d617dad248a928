"""Exact sparse matrices over a ring's fractions. A number is a 1 × 1 matrix."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from math import gcd, lcm, prod
from operator import mul

from exactid.kernel.ring import Ring
from exactid.kernel.terms import (
    COLUMN,
    IMAGINARY,
    ONE,
    Rows,
    Terms,
    by_column,
    combination,
    pack,
    scaled_row,
    unpack,
    without_zeros,
)
from exactid.kernel.theorem import Rejected, require


class Matrix:
    """Row i is rows[i] / (denominators[i] · divisor). Matrices are never changed.

    Each row has its own positive denominator, because the rows of a fitted model have unrelated ones.
    The divisor is a non-zero polynomial, and is 1 unless parameters occur in a denominator.
    """

    __slots__ = ("denominators", "divisor", "ring", "rows", "width")

    def __init__(
        self,
        ring: Ring,
        width: int,
        rows: list[Terms],
        denominators: list[int] | None = None,
        divisor: Terms = ONE,
    ) -> None:
        # A row's number becomes a column when transposed, and a larger one would spill into the monomial.
        if width > COLUMN or len(rows) > COLUMN:
            raise Rejected(f"a matrix has more than {COLUMN} rows or columns")
        self.ring, self.width, self.rows, self.divisor = ring, width, rows, divisor
        self.denominators = [1] * len(rows) if denominators is None else denominators

    @classmethod
    def identity(cls, ring: Ring, size: int) -> Matrix:
        return cls(ring, size, [{i: 1} for i in range(size)])

    @classmethod
    def constant(cls, ring: Ring, value: int | Fraction, height: int = 1, width: int = 1) -> Matrix:
        """A matrix with one rational number in every place."""
        row = dict.fromkeys(range(width), value.numerator) if value else {}
        return cls(ring, width, [row] * height, [value.denominator] * height)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), self.width

    def _with(self, rows: list[Terms], width: int | None = None) -> Matrix:
        width = self.width if width is None else width
        return Matrix(self.ring, width, rows, self.denominators, self.divisor)

    # Arithmetic

    def __matmul__(self, other: Matrix) -> Matrix:
        """One integer product: the key (monomial, k) on the left picks monomial × row k on the right."""
        require(self.width == other.height, "the shapes of two matrices do not fit a product")
        ring = self.ring
        right: Rows = other.rows
        below: Sequence[int] | Mapping[int, int] = other.denominators
        distinct: Iterable[int] = other.denominators
        if not ring.is_rational or self.height == 1:
            keys = set().union(*self.rows)
            right = {key: ring.shift(other.rows[key & COLUMN], key & ~COLUMN) for key in keys}
            below = {key: other.denominators[key & COLUMN] for key in keys}
            distinct = below.values()
        if len(distinct := set(distinct)) <= 1:
            left, commons = self.rows, [max(distinct, default=1)] * self.height
        else:
            commons = [lcm(*set(map(below.__getitem__, row))) for row in self.rows]
            left = [
                {key: value * (common // below[key]) for key, value in row.items()} if len(row) > 1 else row
                for row, common in zip(self.rows, commons, strict=True)
            ]
        denominators = list(map(mul, self.denominators, commons))
        divisor = ring.multiply(self.divisor, other.divisor)
        return Matrix(ring, other.width, ring.product(left, right), denominators, divisor)

    def __add__(self, other: Matrix) -> Matrix:
        require(self.shape == other.shape, "the shapes of two matrices do not fit a sum")
        a, b = over_one_divisor([self, other])
        denominators = list(map(lcm, a.denominators, b.denominators))
        rows = [
            combination({0: common // d, 1: common // e}, {0: x, 1: y})
            for x, y, d, e, common in zip(
                a.rows, b.rows, a.denominators, b.denominators, denominators, strict=True
            )
        ]
        return Matrix(self.ring, self.width, rows, denominators, a.divisor)

    def __neg__(self) -> Matrix:
        return self._with([scaled_row(row, -1) for row in self.rows])

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def times(self, factor: Matrix | Fraction | int) -> Matrix:
        """The matrix times a number."""
        number = factor if isinstance(factor, Matrix) else Matrix.constant(self.ring, factor)
        return self.scale_rows(number.take([0] * self.height))

    def scale_rows(self, column: Matrix) -> Matrix:
        """diag(column) times the matrix."""
        require(column.shape == (self.height, 1), "the shapes of two matrices do not fit a scaling")
        rows = list(map(self.ring.multiply, self.rows, column.rows))
        denominators = [d * e for d, e in zip(self.denominators, column.denominators, strict=True)]
        return Matrix(
            self.ring, self.width, rows, denominators, self.ring.multiply(self.divisor, column.divisor)
        )

    def row_sums(self) -> Matrix:
        if self.ring.is_rational:
            return self._with([{0: x} if x else {} for x in map(sum, map(dict.values, self.rows))], 1)
        return self @ Matrix.constant(self.ring, 1, self.width)

    def trace(self) -> Matrix:
        return self.diagonal().transposed().row_sums()

    def conjugate(self) -> Matrix:
        return self._with([conjugate_row(row) for row in self.rows])

    def at(self, point: Sequence[Fraction], ring: Ring) -> Matrix:
        """The matrix at a rational value of each parameter, over a ring with the same θ and none."""
        monomials = {key & ~COLUMN for key in chain(self.divisor, *self.rows)}
        values = {key: monomial_at(key, point) for key in monomials}
        below = sum(value * values[key] for key, value in self.divisor.items())
        require(below, "a denominator is 0 at the given point")
        values = {key: value / below for key, value in values.items()}
        common = lcm(*(value.denominator for value in values.values()))
        whole = {key: value.numerator * (common // value.denominator) for key, value in values.items()}
        constant_part = pack([0, 0, 1]) - 1
        images = {
            key: without_zeros({key & constant_part: whole[key & ~COLUMN]})
            for key in set(chain.from_iterable(self.rows))
        }
        rows = [combination(row, images) for row in self.rows]
        return Matrix(ring, self.width, rows, [d * common for d in self.denominators])

    # Rearrangement

    def take(self, rows: Iterable[int]) -> Matrix:
        """The given rows, in that order."""
        chosen = list(rows)
        denominators = [self.denominators[i] for i in chosen]
        return Matrix(self.ring, self.width, [self.rows[i] for i in chosen], denominators, self.divisor)

    def columns(self, columns: Sequence[int]) -> Matrix:
        """The given distinct columns, in that order."""
        move = {old: new - old for new, old in enumerate(columns)}
        rows = [
            {key + move[key & COLUMN]: value for key, value in row.items() if key & COLUMN in move}
            for row in self.rows
        ]
        return self._with(rows, len(columns))

    def entry(self, row: int, column: int) -> Matrix:
        return self.take([row]).columns([column])

    def diagonal(self) -> Matrix:
        """The diagonal, as a column."""
        if self.ring.is_rational:
            return self._with([without_zeros({0: row.get(i, 0)}) for i, row in enumerate(self.rows)], 1)
        return self._with([by_column(row).get(i, {}) for i, row in enumerate(self.rows)], 1)

    def as_diagonal(self) -> Matrix:
        """The square matrix that has this column on its diagonal."""
        return self._with([moved_row(row, i) for i, row in enumerate(self.rows)], self.height)

    def padded(self, before: int, after: int) -> Matrix:
        """The matrix between columns of zeros."""
        return self._with([moved_row(row, before) for row in self.rows], before + self.width + after)

    def transposed(self) -> Matrix:
        common = lcm(*set(self.denominators))
        rows: list[Terms] = [{} for _ in range(self.width)]
        for i, (row, denominator) in enumerate(zip(self.rows, self.denominators, strict=True)):
            for key, value in scaled_row(row, common // denominator).items():
                column = key & COLUMN
                rows[column][key - column + i] = value
        return Matrix(self.ring, self.height, rows, [common] * self.width, self.divisor)

    def reduced(self) -> Matrix:
        """The same matrix with each row in lowest terms, so that equal rows are spelled alike."""
        rows, denominators = [], []
        for row, denominator in zip(self.rows, self.denominators, strict=True):
            common = gcd(denominator, *row.values())
            rows.append(row if common == 1 else {key: value // common for key, value in row.items()})
            denominators.append(denominator // common)
        return Matrix(self.ring, self.width, rows, denominators, self.divisor)

    # Questions. `is_zero` and `equals` prove only their yes; use `is_nonzero` to prove a difference.

    def is_zero(self) -> bool:
        return not any(self.rows)

    def equals(self, other: Matrix) -> bool:
        if self.shape != other.shape:
            return False
        a, b = over_one_divisor([self, other])
        return all(
            x == y if d == e else scaled_row(x, e // gcd(d, e)) == scaled_row(y, d // gcd(d, e))
            for x, y, d, e in zip(a.rows, b.rows, a.denominators, b.denominators, strict=True)
        )

    def is_nonzero(self) -> bool:
        return any(self.ring.is_nonzero(entry) for row in self.rows for entry in by_column(row).values())

    def sign(self) -> int:
        """The sign of a 1 × 1 matrix that holds a real constant."""
        require(self.shape == (1, 1), "a matrix stands where a number is needed")
        return self.ring.sign(self.rows[0]) * self.ring.sign(self.divisor)

    def negative_entry(self) -> tuple[int, int] | None:
        """The place of an entry that is negative or not real. Entries with parameters are passed over."""
        for i, row in enumerate(self.rows):
            if self.ring.is_rational and (not row or min(row.values()) >= 0):
                continue
            for j, entry in by_column(row).items():
                is_constant = max(entry) < 2 * IMAGINARY and self.divisor == ONE
                if is_constant and (max(entry) >= IMAGINARY or self.ring.sign(entry) < 0):
                    return i, j
        return None

    def fractions(self) -> list[list[Fraction]]:
        """All entries of a rational matrix."""
        require(
            self.divisor == ONE and all(max(row, default=0) <= COLUMN for row in self.rows),
            "a matrix that must be rational is not",
        )
        return [
            [Fraction(row.get(j, 0), denominator) for j in range(self.width)]
            for row, denominator in zip(self.rows, self.denominators, strict=True)
        ]


def ring_variables(ring: Ring) -> list[Matrix]:
    return [Matrix(ring, 1, [{pack([0] * (2 + i) + [1]): 1}]) for i in range(len(ring.parameters))]


def monomial_at(key: int, point: Sequence[Fraction]) -> Fraction:
    """The value of its powers of the parameters."""
    powers = zip(point, unpack(key, len(point))[2:], strict=True)
    return prod((x**n for x, n in powers if n), start=Fraction(1))


def moved_row(row: Terms, columns: int) -> Terms:
    return {key + columns: value for key, value in row.items()} if columns else row


def conjugate_row(row: Terms) -> Terms:
    return {key: -value if key & IMAGINARY else value for key, value in row.items()}


def over_one_divisor(matrices: Sequence[Matrix]) -> Sequence[Matrix]:
    """The same matrices, each over the product of all their distinct divisors."""
    if all(matrix.divisor == matrices[0].divisor for matrix in matrices):
        return matrices
    divisors = {frozenset(matrix.divisor.items()): matrix.divisor for matrix in matrices}.values()
    expanded = []
    for matrix in matrices:
        ring, rows, divisor = matrix.ring, matrix.rows, matrix.divisor
        for other in divisors:
            if other != matrix.divisor:
                rows, divisor = [ring.multiply(row, other) for row in rows], ring.multiply(divisor, other)
        expanded.append(Matrix(ring, matrix.width, rows, matrix.denominators, divisor))
    return expanded


def stack(matrices: Sequence[Matrix]) -> Matrix:
    """One or more matrices, each below the one before."""
    require(len({matrix.width for matrix in matrices}) == 1, "the shapes of matrices do not fit a stack")
    parts = over_one_divisor(matrices)
    rows = [row for part in parts for row in part.rows]
    denominators = [d for part in parts for d in part.denominators]
    return Matrix(parts[0].ring, parts[0].width, rows, denominators, parts[0].divisor)


def beside(matrices: Sequence[Matrix]) -> Matrix:
    """One or more matrices, each to the right of the one before."""
    require(len({matrix.height for matrix in matrices}) == 1, "the shapes of matrices do not fit a row")
    parts = over_one_divisor(matrices)
    denominators = list(map(lcm, *(part.denominators for part in parts)))
    rows: list[Terms] = [{} for _ in denominators]
    width = 0
    for part in parts:
        for total, common, row, d in zip(rows, denominators, part.rows, part.denominators, strict=True):
            total.update(moved_row(scaled_row(row, common // d), width))
        width += part.width
    return Matrix(parts[0].ring, width, rows, denominators, parts[0].divisor)


def direct_sum(first: Matrix, second: Matrix) -> Matrix:
    return stack([first.padded(0, second.width), second.padded(first.width, 0)])

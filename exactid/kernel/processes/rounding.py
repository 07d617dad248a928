"""What a claim's `errors` mean: matrices whose entries are known only to within a radius."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import read_list, read_matrix, read_object
from exactid.kernel.spelling import spell_fraction, spell_model
from exactid.kernel.terms import COLUMN, IMAGINARY, ONE, by_column, without_zeros
from exactid.kernel.theorem import require

KEPT_BITS = 96


class Ball:
    """All the real matrices that differ from `middle`, entry by entry, by at most `radius`."""

    def __init__(self, middle: Matrix, radius: Matrix | None = None) -> None:
        self.middle = middle
        self.radius = radius or Matrix.constant(middle.ring, 0, *middle.shape)

    def __matmul__(self, other: Ball) -> Ball:
        """(A + E)(B + F) − AB = AF + E(B + F)."""
        radius = absolute(self.middle) @ other.radius
        if not self.radius.is_zero():
            radius += self.radius @ other.largest()
        return Ball(self.middle @ other.middle, radius)

    def __add__(self, other: Ball) -> Ball:
        return Ball(self.middle + other.middle, self.radius + other.radius)

    def __neg__(self) -> Ball:
        return Ball(-self.middle, self.radius)

    def arranged(self, arrange: Callable[[Matrix], Matrix]) -> Ball:
        """`arrange` only picks and moves entries."""
        return Ball(arrange(self.middle), arrange(self.radius))

    def largest(self) -> Matrix:
        return absolute(self.middle) + self.radius

    def positive(self) -> list[set[int]]:
        """For each row, the columns in which every matrix of the ball has a positive constant."""
        least = self.middle - self.radius
        require(least.divisor == ONE, "a rounded matrix has a parameter in a denominator")
        if least.ring.is_rational:
            return [{j for j, x in row.items() if x > 0} for row in least.rows]
        return [
            {j for j, x in by_column(row).items() if max(x) < IMAGINARY and least.ring.sign(x) > 0}
            for row in least.rows
        ]

    def nonzero(self) -> list[set[int]]:
        return list(map(set.union, self.positive(), (-self).positive()))

    def require_near_identity(self, reason: str, distance: Fraction = Fraction(1)) -> None:
        """Each row is nearer than `distance` to the identity's, in the sum of absolute values.

        At the distance 1, every matrix A of the ball is invertible: if A·x = 0, then x = (I − A)·x, whose
        entries are all smaller than the largest of x.
        """
        ring, size = self.middle.ring, self.middle.height
        off = (self + Ball(-Matrix.identity(ring, size))).largest().row_sums()
        require(all(Ball(Matrix.constant(ring, distance, size), off).positive()), reason)

    def shortened(self) -> Ball:
        """A slightly larger ball whose entries are short, so that long products of them stay cheap."""
        middle, radius = self.middle, self.radius
        if not middle.ring.is_rational:
            return self
        rows = list(zip(middle.rows, middle.denominators, strict=True))
        smallness = (d.bit_length() - max(map(abs, row.values())).bit_length() for row, d in rows if row)
        unit = 1 << KEPT_BITS + max(0, min(smallness, default=0))
        cut = [without_zeros({j: x * unit // d for j, x in row.items()}) for row, d in rows]
        # One unit covers what the middle lost, and one what the radius did.
        wider = [
            {j: error.get(j, 0) * unit // d + 2 for j in row.keys() | error.keys()}
            for row, error, d in zip(middle.rows, radius.rows, radius.denominators, strict=True)
        ]
        return Ball(*(Matrix(middle.ring, middle.width, part, [unit] * len(rows)) for part in (cut, wider)))


class Rounding:
    """The models within the rounding of a process, from its item of a claim's `errors`.

    Each row of each matrix has a relative error r and an absolute one a. An entry x may move by r·|x| + a,
    unless it is 0. A model that was computed from a rounded one has that `source` in its place. Nothing
    here shows that the two agree, so a statement about the rounding names the source, and prints it.
    """

    def __init__(self, process: Process, errors: Any) -> None:
        self.source: Any = None
        if isinstance(errors, dict) and "source" in errors:
            self.source = read_object(errors, "the errors", "source errors")["source"]
            process, errors = read_process(self.source, process.ring), errors["errors"]
        self.process = process
        matrices = [process.initial, *process.moves, process.final, *filter(None, [process.emission])]
        self.bounds: list[tuple[str, Matrix]] = []
        if errors is None:
            self.parts = list(map(Ball, matrices))
            return
        ends = ["final", "emission"] if process.emission else ["final"]
        read_object(errors, "the errors", " ".join(["initial moves", *ends]))
        moves = read_list(errors["moves"], "the errors of the moves", len(process.moves))
        named = [
            ("initial", errors["initial"]),
            *(("moves", m) for m in moves),
            *((e, errors[e]) for e in ends),
        ]
        self.bounds = [(name, read_bounds(data, m)) for (name, data), m in zip(named, matrices, strict=True)]
        self.parts = [ball_around(m, bounds) for m, (_, bounds) in zip(matrices, self.bounds, strict=True)]

    def with_parts(self, parts: Sequence[Matrix]) -> Process:
        count = len(self.process.moves)
        emission = parts[-1] if self.process.emission else None
        return Process(self.process.alphabet, parts[0], parts[1 : count + 1], parts[count + 1], emission)

    def enclose(self, value: Callable[[Process], Matrix], shorten: bool = True) -> Ball:
        """All values of a matrix whose entries are sums of products of the process's entries.

        If each factor x moves by at most r, a product moves by at most ∏(|x| + r) − ∏|x|.
        """
        require(not self.process.ring.parameters, "the field has parameters")
        parts = [part.shortened() for part in self.parts] if shorten else self.parts
        middles = [part.middle for part in parts]
        middle = size = value(self.with_parts(middles))
        if not self.bounds and not shorten:
            return Ball(middle)
        if any(matrix.negative_entry() for matrix in middles):
            size = value(self.with_parts(list(map(absolute, middles))))
        return Ball(middle, value(self.with_parts([part.largest() for part in parts])) - size)

    def named(self, number: int) -> str:
        return f"{'source' if self.source else 'model'} {number}"

    def spelled(self) -> str:
        by_name: dict[str, set[tuple[Fraction, ...]]] = {}
        for name, bounds in self.bounds:
            by_name.setdefault(name, set()).update(map(tuple, distinct_rows(bounds)))
        parts = [
            f"{name} r = {spell_range([r for r, _ in rows])}, a = {spell_range([a for _, a in rows])}"
            for name, rows in by_name.items()
            if rows
        ]
        return f"has the errors {'; '.join(parts)}" if self.bounds else "is exact"


def read_bounds(data: Any, matrix: Matrix) -> Matrix:
    """A row (r, a) for each row of the matrix. One row may serve for all, and a may be left out."""
    bounds = read_matrix(data, matrix.ring, "a matrix of errors")
    require(bounds.height in (1, matrix.height) and bounds.width in (1, 2), "the errors have the wrong shape")
    require(all(x >= 0 for row in distinct_rows(bounds) for x in row), "an error is negative")
    return bounds.padded(0, 2 - bounds.width)


def distinct_rows(matrix: Matrix) -> list[list[Fraction]]:
    places = {
        (d, *row.items()): i for i, (row, d) in enumerate(zip(matrix.rows, matrix.denominators, strict=True))
    }
    return matrix.take(places.values()).fractions()


def ball_around(matrix: Matrix, bounds: Matrix) -> Ball:
    if bounds.is_zero():
        return Ball(matrix)
    bounds = bounds.take([0] * matrix.height) if bounds.height == 1 else bounds
    support = Matrix(matrix.ring, matrix.width, [{key & COLUMN: 1 for key in row} for row in matrix.rows])
    radius, relative = support.scale_rows(bounds.columns([1])), bounds.columns([0])
    return Ball(matrix, radius if relative.is_zero() else radius + absolute(matrix).scale_rows(relative))


def read_roundings(claim: dict[str, Any], processes: Sequence[Process]) -> list[Rounding]:
    """A statement bounds a model's own entries, so its process must hold those, and no products of them."""
    roundings = list(map(Rounding, processes, read_list(claim["errors"], "the errors", len(processes))))
    for model, rounding in zip(claim["models"], roundings, strict=True):
        if rounding.bounds:
            printed = rounding.source or model
            require(not printed["type"].startswith("quantum"), "a quantum model has errors")
            require("emissions" not in printed, "an automaton with emissions has errors")
    return roundings


def spell_pair(roundings: Sequence[Rounding]) -> str:
    first, second = roundings
    return f"{first.named(1)} and {second.named(2)}" if first.source or second.source else "models 1 and 2"


def spell_errors(roundings: Sequence[Rounding]) -> str:
    numbered = list(enumerate(roundings, 1))
    each = "".join(f"\n  {rounding.named(n)} {rounding.spelled()}" for n, rounding in numbered)
    sources = "".join(
        f"\nThe claim offers source {n} for model {n}. It is not checked that they give the same weights."
        + spell_model(f"Source {n}", rounding.source, rounding.process.ring)
        for n, rounding in numbered
        if rounding.source
    )
    return (
        "\nA valid model is within the rounding if it keeps each 0, and moves each other entry x by at most "
        f"r*|x| + a, for the r and a of its row:{each}{sources}"
    )


def spell_range(values: Sequence[Fraction]) -> str:
    def spell(value: Fraction) -> str:
        if value and value.denominator < 10**30 > value.numerator:
            decimal = Decimal(value.numerator) / value.denominator
            if Fraction(decimal) == value:
                return f"{decimal:e}"
        return spell_fraction(value)

    return " to ".join(map(spell, sorted({min(values), max(values)})))


def absolute(matrix: Matrix) -> Matrix:
    """The absolute value of each entry of a matrix of real constants."""
    if matrix.negative_entry() is None:
        return matrix
    if matrix.ring.is_rational:
        rows = [dict(zip(row, map(abs, row.values()), strict=True)) for row in matrix.rows]
        return Matrix(matrix.ring, matrix.width, rows, matrix.denominators)
    rows = [
        {
            key + column: value * sign
            for column, entry in by_column(row).items()
            for sign in [matrix.ring.sign(entry)]
            for key, value in entry.items()
        }
        for row in matrix.rows
    ]
    return Matrix(matrix.ring, matrix.width, rows, matrix.denominators)

"""Null spaces of large sparse matrices. Most unknowns are substituted away, which leaves a small core."""

from collections import Counter
from itertools import chain
from math import gcd
from typing import Self

from exactid.fields.field import Field
from exactid.fields.linear import nullspace
from exactid.kernel import views
from exactid.kernel.matrix import Matrix

FEW_UNKNOWNS = 40
# A substitution that could add more entries than this is left to dense elimination.
MAX_FILL = 400


class Substitutions:
    """The equations matrix·xᵀ = 0, as equations `core` on the unknowns `kept`, which determine the others."""

    def __init__(self, field: Field, matrix: Matrix, scales: list[int] | None = None) -> None:
        """Each unknown of a solution is multiplied by its scale."""
        self.field, self.width = field, matrix.width
        self._scales = Matrix(
            field.ring, self.width, [{i: d} for i, d in enumerate(scales or [1] * self.width)]
        )
        self._rounds: list[tuple[list[int], Matrix]] = []
        equations, kept = primitive(matrix), set(range(matrix.width))
        while len(kept) > FEW_UNKNOWNS and (pivots := cheap_pivots(equations)):
            unknowns, formulas = list(pivots.values()), solved_for(equations, pivots)
            others = equations.take(i for i in range(equations.height) if i not in pivots)
            equations = primitive(
                others @ replaced(Matrix.identity(field.ring, self.width), unknowns, formulas)
            )
            self._rounds.append((unknowns, formulas))
            kept.difference_update(unknowns)
        self.kept = sorted(kept)
        self.core = equations.columns(self.kept)

    @classmethod
    def on_the_left(cls, field: Field, matrix: Matrix) -> Self:
        """For x·matrix = 0. The rows' denominators are set aside, or a transpose would join them all."""
        return cls(field, views.numerators(matrix).transposed(), matrix.denominators)

    def nullspace(self) -> Matrix:
        """A basis in which each row has an unknown to itself."""
        basis = nullspace(self.field, self.core)
        if not self._rounds:
            return basis @ self._scales
        nothing = Matrix.constant(self.field.ring, 0, self.width, basis.height)
        values = replaced(nothing, self.kept, views.numerators(basis).transposed())
        for unknowns, formulas in reversed(self._rounds):
            values = replaced(values, unknowns, (formulas @ values).reduced())
        return values.transposed().reduced() @ self._scales


def private_unknowns(basis: Matrix) -> list[int]:
    """For each row of a null space's basis, the last unknown that it has to itself."""
    supports = views.supports(basis)
    uses = Counter(chain.from_iterable(supports))
    return [max(j for j in support if uses[j] == 1) for support in supports]


def primitive(equations: Matrix) -> Matrix:
    """The equations that say something, with no common factor."""
    rows = [row for row in equations.rows if row]
    divided = Matrix(equations.ring, equations.width, rows, [gcd(*row.values()) for row in rows])
    return views.numerators(divided.reduced())


def cheap_pivots(equations: Matrix) -> dict[int, int]:
    """An unknown with an integer coefficient for some equations, where none occurs in another's equation.

    They are taken in the order of Markowitz's bound on the entries that each adds.
    """
    supports = views.supports(equations)
    uses = Counter(chain.from_iterable(supports))
    candidates = []
    for i, support in enumerate(supports):
        if integers := support if equations.ring.is_rational else integer_columns(equations, i):
            column = min(integers, key=uses.__getitem__)
            candidates.append(((len(support) - 1) * (uses[column] - 1), i, column))
    candidates.sort()
    pivots: dict[int, int] = {}
    chosen: set[int] = set()
    touched: set[int] = set()
    for fill, i, column in candidates:
        if fill > min(MAX_FILL, 2 * candidates[0][0] + 4):
            break
        if column not in touched and chosen.isdisjoint(supports[i]):
            pivots[i] = column
            chosen.add(column)
            touched |= supports[i]
    return pivots


def integer_columns(equations: Matrix, i: int) -> set[int]:
    return {j for j, entry in views.row_entries(equations, i).items() if entry.keys() == {views.CONSTANT}}


def solved_for(equations: Matrix, pivots: dict[int, int]) -> Matrix:
    """For each pivot's equation, the row that gives its unknown from the others."""
    rows, denominators = [], []
    for i, column in pivots.items():
        row = dict(equations.rows[i])
        pivot = row.pop(views.key_of(column, views.CONSTANT))
        rows.append({key: -value for key, value in row.items()} if pivot > 0 else row)
        denominators.append(abs(pivot))
    return Matrix(equations.ring, equations.width, rows, denominators)


def replaced(matrix: Matrix, places: list[int], new: Matrix) -> Matrix:
    rows, denominators = list(matrix.rows), list(matrix.denominators)
    for place, row, denominator in zip(places, new.rows, new.denominators, strict=True):
        rows[place], denominators[place] = row, denominator
    return Matrix(matrix.ring, matrix.width, rows, denominators)

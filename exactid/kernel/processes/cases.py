"""Polynomials in the parameters, and proofs by cases that some of them vanish where others do."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import COLUMN, ONE, PARAMETER_SHIFT, unpack
from exactid.kernel.theorem import require

MAX_EXPANSION_WORK = 20_000_000
MAX_FACTOR_POWER = 10_000
MAX_MINOR_ORDER = 100
TOO_LARGE_TO_EXPAND = "the polynomials are too large to multiply out"


def read_polynomials(
    data: Any, ring: Ring, what: str, height: int | None = None, width: int | None = 1
) -> Matrix:
    """A matrix that has a value at every point."""
    matrix = read_matrix(data, ring, what, height, width)
    require(matrix.divisor == ONE, f"{what} has a divisor")
    return matrix


def require_combination(targets: Matrix, cofactors: Any, known: Matrix, what: str) -> None:
    """Each row of the targets is a sum of polynomials times known rows."""
    weights = read_polynomials(cofactors, known.ring, "a matrix of cofactors", targets.height, known.height)
    require((weights @ known).equals(targets), f"the cofactors do not give {what}")


class Expansion:
    """Products within one budget, since a few bytes can name a power or a minor of any size."""

    def __init__(self, ring: Ring) -> None:
        self.ring, self.work = ring, 0

    def times(self, matrix: Matrix, number: Matrix) -> Matrix:
        left, right = (
            sum(
                1 + value.bit_length() // 512
                for row in (*m.rows, {0: m.denominators[0]})
                for value in row.values()
            )
            for m in (matrix, number)
        )
        self.work += left * right * self.ring.degree + 50
        require(self.work <= MAX_EXPANSION_WORK, TOO_LARGE_TO_EXPAND)
        return matrix.times(number)

    def monomial(self, bases: Matrix, powers: Sequence[int]) -> Matrix:
        product = Matrix.constant(self.ring, 1)
        for place, power in enumerate(powers):
            for _ in range(power):
                product = self.times(product, bases.take([place]))
        return product

    def substituted(self, matrix: Matrix, values: Matrix) -> Matrix:
        """A matrix of polynomials, with a column of polynomials in the place of the parameters."""
        ring, constant_part = self.ring, (1 << PARAMETER_SHIFT) - 1
        keys = set().union(*matrix.rows)
        images = {
            key: self.monomial(values, unpack(key, values.height)[2:])
            for key in {k & ~constant_part for k in keys}
        }
        require(len(keys) <= COLUMN, TOO_LARGE_TO_EXPAND)
        place = {key: index for index, key in enumerate(keys)}
        left = [{place[key]: value for key, value in row.items()} for row in matrix.rows]
        terms = [
            self.times(Matrix(ring, matrix.width, [{key & constant_part: 1}]), images[key & ~constant_part])
            for key in place
        ]
        return Matrix(ring, len(place), left, matrix.denominators) @ stack([matrix.take([]), *terms])

    def minors(self, matrix: Matrix, order: int) -> Iterator[tuple[Sequence[int], Sequence[int], Matrix]]:
        """The rows, columns and value of each minor of one order, by Laplace's expansion."""
        require(min(order, *matrix.shape) <= MAX_MINOR_ORDER, TOO_LARGE_TO_EXPAND)
        entry = cache(matrix.entry)

        @cache
        def minor(rows: tuple[int, ...], columns: tuple[int, ...]) -> Matrix:
            total = Matrix.constant(self.ring, int(not rows))
            for place, column in enumerate(columns):
                rest = minor(rows[1:], columns[:place] + columns[place + 1 :])
                term = self.times(rest, entry(rows[0], column))
                total = total - term if place % 2 else total + term
            return total

        for rows in combinations(range(matrix.height), order) if order <= min(matrix.shape) else ():
            for columns in combinations(range(matrix.width), order):
                yield rows, columns, minor(rows, columns)


def prove_cases(known: Matrix, targets: Sequence[Matrix], steps: Any) -> None:
    """At each point where the known polynomials all vanish, all those of some target do.

    That holds at each step with "some open case" for "some target". A step takes the last open case, and
    either shows that a target vanishes in it, or that a product does. Then one of its factors does, and
    each factor opens a case. The empty product is 1, so it leaves none.
    """
    ring, cases, expansion = known.ring, [known], Expansion(known.ring)
    for step in read_list(steps, "the steps"):
        require(cases, "a step follows the last case")
        case = cases.pop()
        if isinstance(step, dict) and "target" in step:
            read_object(step, "a step", "target cofactors")
            target = targets[read_index(step["target"], "a step's target", len(targets))]
            require_combination(target, step["cofactors"], case, "the target")
            continue
        read_object(step, "a step", "factors powers cofactors")
        factors = read_polynomials(step["factors"], ring, "a step's factors")
        powers = read_indices(step["powers"], "a step's powers", MAX_FACTOR_POWER + 1, factors.height)
        require_combination(expansion.monomial(factors, powers), step["cofactors"], case, "the product")
        cases += [stack([case, factors.take([place])]) for place in reversed(range(factors.height))]
    require(not cases, "a case is left open")

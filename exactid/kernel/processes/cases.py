"""Polynomials in the parameters, and proofs by cases that some of them vanish where others do."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import ONE, PARAMETER_SHIFT, unpack
from exactid.kernel.theorem import require

MAX_FACTOR_POWER = 10_000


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


def power_product(bases: Matrix, powers: Sequence[int]) -> Matrix:
    """The product of the entries of a column, each to its power."""
    product = Matrix.constant(bases.ring, 1)
    for place, power in enumerate(powers):
        for _ in range(power):
            product = product.times(bases.take([place]))
    return product


def substituted(matrix: Matrix, values: Matrix) -> Matrix:
    """A matrix of polynomials, with a column of polynomials in the place of the parameters."""
    ring, constant_part = matrix.ring, (1 << PARAMETER_SHIFT) - 1
    place = {key: index for index, key in enumerate(set().union(*matrix.rows))}
    images = {
        monomial: power_product(values, unpack(monomial, values.height)[2:])
        for monomial in {key & ~constant_part for key in place}
    }
    left = [{place[key]: value for key, value in row.items()} for row in matrix.rows]
    terms = [
        Matrix(ring, matrix.width, [{key & constant_part: 1}]).times(images[key & ~constant_part])
        for key in place
    ]
    return Matrix(ring, len(place), left, matrix.denominators) @ stack([matrix.take([]), *terms])


def minors(matrix: Matrix, order: int) -> Iterator[tuple[Sequence[int], Sequence[int], Matrix]]:
    """The rows, columns and value of each minor of one order, by Laplace's expansion."""
    entry = cache(matrix.entry)

    @cache
    def minor(rows: tuple[int, ...], columns: tuple[int, ...]) -> Matrix:
        total = Matrix.constant(matrix.ring, 0 if rows else 1)
        for place, column in enumerate(columns):
            term = minor(rows[1:], columns[:place] + columns[place + 1 :]).times(entry(rows[0], column))
            total = total - term if place % 2 else total + term
        return total

    for rows in combinations(range(matrix.height), order) if order <= matrix.width else ():
        for columns in combinations(range(matrix.width), order):
            yield rows, columns, minor(rows, columns)


def prove_cases(known: Matrix, targets: Sequence[Matrix], steps: Any) -> None:
    """At each point where the known polynomials all vanish, all those of some target do.

    That holds at each step with "some open case" for "some target". A step takes the last open case, and
    either shows that a target vanishes in it, or that a product does. Then one of its factors does, and
    each factor opens a case. The empty product is 1, so it leaves none.
    """
    ring, cases = known.ring, [known]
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
        require_combination(power_product(factors, powers), step["cofactors"], case, "the product")
        cases += [stack([case, factors.take([place])]) for place in reversed(range(factors.height))]
    require(not cases, "a case is left open")

"""Prove that a symmetric matrix is positive semidefinite, with a witness whose entries may be rounded."""

from collections.abc import Sequence
from math import gcd
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_indices, read_integer, read_list, read_matrix, read_object
from exactid.kernel.terms import by_column, combination
from exactid.kernel.theorem import require


def require_dominant_form(matrix: Matrix, witness: Any) -> None:
    """Accept a symmetric S only if it is positive semidefinite.

    If the rows outside a basis B are A times those in it, then S = [I; A] S_BB [I; A]ᵀ, so S_BB decides.
    If R = X S_BB Xᵀ − LLᵀ is dominant, then R ≻ 0 by Gershgorin's theorem for diag(v)⁻¹ R diag(v).
    So X S_BB Xᵀ ≻ 0, which makes the square X invertible and S_BB ≻ 0.
    """
    ring = matrix.ring
    require(not ring.imaginary and not ring.parameters, "dominance needs a field of real constants")
    read_object(witness, "the dominant form", "", "basis relations congruence factor weights")
    require(("basis" in witness) == ("relations" in witness), "a basis and its relations must come together")
    if "basis" in witness:
        basis = read_indices(witness["basis"], "the basis", matrix.height)
        others = sorted(set(range(matrix.height)).difference(basis))
        require(len(basis) + len(others) == matrix.height, "the basis repeats a row")
        relations = read_matrix(witness["relations"], ring, "the relations", len(others), len(basis))
        require(
            (relations @ matrix.take(basis)).equals(matrix.take(others)),
            "the relations do not give the rows outside the basis",
        )
        matrix = matrix.take(basis).columns(basis)
    size = matrix.height
    if "congruence" in witness:
        congruence = read_matrix(witness["congruence"], ring, "the congruence", size, size)
        matrix = congruence @ matrix @ congruence.transposed()
    squares = Matrix.constant(ring, 0, size, size)
    if "factor" in witness:
        factor = read_matrix(witness["factor"], ring, "the factor", size, size)
        squares = factor @ factor.transposed()
    what = "the list of weights"
    weights = [read_integer(v, what) for v in read_list(witness.get("weights", [1] * size), what, size)]
    require(min(weights, default=1) > 0, "a weight of the dominant form is not positive")
    for i in range(size):
        require(is_dominant_row(matrix, squares, i, weights), f"row {i} of the dominant form is not dominant")


def is_dominant_row(matrix: Matrix, squares: Matrix, i: int, weights: Sequence[int]) -> bool:
    """Whether Rᵢᵢvᵢ exceeds the sum of |Rᵢⱼ|vⱼ over j ≠ i, where R is the matrix less the squares."""
    ring = matrix.ring
    if ring.is_rational:
        x, y, d, e = matrix.rows[i], squares.rows[i], matrix.denominators[i], squares.denominators[i]
        a, b = e // gcd(d, e), d // gcd(d, e)
        total = sum(abs(a * x.get(j, 0) - b * y.get(j, 0)) * weights[j] for j in x | y)
        return 2 * (a * x.get(i, 0) - b * y.get(i, 0)) * weights[i] > total
    entries = by_column((matrix.take([i]) - squares.take([i])).rows[0])
    signed = {j: weights[j] * (1 if j == i else -ring.sign(entry)) for j, entry in entries.items()}
    return ring.sign(combination(signed, entries)) > 0

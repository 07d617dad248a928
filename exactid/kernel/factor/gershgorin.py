"""Prove that a symmetric matrix is positive semidefinite, with a witness whose entries may be rounded."""

from collections.abc import Sequence
from itertools import zip_longest
from math import lcm
from operator import mul
from typing import Any

from exactid.kernel.factor.gaussian import MAX_PRODUCT_ENTRIES, bounded_product
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_indices, read_integer, read_list, read_matrix, read_object
from exactid.kernel.terms import COLUMN, Terms, by_column, combination, without_zeros
from exactid.kernel.theorem import require

PACKED_PARTS = 12  # integers to a packed column, so that most zeros of a triangular factor are skipped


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
            bounded_product(relations, matrix.take(basis)).equals(matrix.take(others)),
            "the relations do not give the rows outside the basis",
        )
        matrix = matrix.take(basis).columns(basis)
    size = matrix.height
    if "congruence" in witness:
        congruence = read_matrix(witness["congruence"], ring, "the congruence", size, size)
        matrix = bounded_product(bounded_product(congruence, matrix), congruence.transposed())
    if "factor" in witness:
        factor = read_matrix(witness["factor"], ring, "the factor", size, size)
        matrix += negated_square(factor)
    what = "the list of weights"
    weights = [read_integer(v, what) for v in read_list(witness.get("weights", [1] * size), what, size)]
    require(min(weights, default=1) > 0, "a weight of the dominant form is not positive")
    for i in range(size):
        require(is_dominant_row(matrix, i, weights), f"row {i} of the dominant form is not dominant")


def negated_square(factor: Matrix) -> Matrix:
    """−LLᵀ for a rational L. Handling each entry costs more than the arithmetic, so entries are packed.

    A run of a column of numerators N becomes one integer, with a digit of `width` bytes for each row. Then
    row i of N times these integers has row i of NNᵀ for its digits. Each is below half the base in size,
    so once half the base is added to every digit, none carries.
    """
    ring, size = factor.ring, factor.height
    require(all(max(row, default=0) <= COLUMN for row in factor.rows), "the factor is not rational")
    largest = max((max(map(abs, row.values()), default=0) for row in factor.rows), default=0)
    width = (size * largest**2).bit_length() // 8 + 1
    require(size * size * width <= 16 * MAX_PRODUCT_ENTRIES, "the factor is too large")
    run, half = size // PACKED_PARTS + 1, 1 << 8 * width - 1
    halves = int.from_bytes(half.to_bytes(width) * run)

    def packed(column: Terms, part: int) -> int:
        digits = [(column.get(i, 0) + half).to_bytes(width) for i in range(part * run, (part + 1) * run)]
        return int.from_bytes(b"".join(digits)) - halves

    columns = [
        without_zeros(
            {part: packed(column, part) for part in range(min(column, default=size) // run, PACKED_PARTS)}
        )
        for column in Matrix(ring, size, factor.rows).transposed().rows
    ]
    places, read = [slice(j * width, (j + 1) * width) for j in range(size)], int.from_bytes
    lower = []
    for i, row in enumerate(ring.product(factor.rows, columns)):
        data = b"".join((row.get(part, 0) + halves).to_bytes(width * run) for part in range(i // run + 1))
        lower.append([half - read(data[place]) for place in places[: i + 1]])
    common = lcm(*factor.denominators)
    scales = [common // denominator for denominator in factor.denominators]
    rows = [
        without_zeros(dict(enumerate(map(mul, (*lower[i], *mirrored[i + 1 :]), scales))))
        for i, mirrored in enumerate(zip_longest(*lower))
    ]
    return Matrix(ring, size, rows, [common * denominator for denominator in factor.denominators])


def is_dominant_row(matrix: Matrix, i: int, weights: Sequence[int]) -> bool:
    """Whether Rᵢᵢvᵢ exceeds the sum of |Rᵢⱼ|vⱼ over j ≠ i."""
    ring, row = matrix.ring, matrix.rows[i]
    if ring.is_rational:
        total: int = sum(map(mul, map(abs, row.values()), map(weights.__getitem__, row)))
        return 2 * row.get(i, 0) * weights[i] > total
    entries = by_column(row)
    signed = {j: weights[j] * (1 if j == i else -ring.sign(entry)) for j, entry in entries.items()}
    return ring.sign(combination(signed, entries)) > 0

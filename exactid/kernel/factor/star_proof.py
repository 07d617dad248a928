"""The minimum trace of a star, for all loadings of one length, and the identities for every length.

Let Σ have a unit diagonal and αᵢαⱼ elsewhere. Changing signs and order maps Σ to QΣQᵀ with Q a signed
permutation, which keeps traces, semidefiniteness and diagonal matrices. So it is enough to treat
1 ≥ a₁ ≥ … ≥ aₙ ≥ 0.

Suppose that Σt = Σ − diag(d) ⪰ 0 with d ≥ 0, and that Y ⪰ 0 has a unit diagonal and ΣtY = 0. For any other
Σ − diag(e) ⪰ 0, 0 ≤ tr((Σ − diag(e))Y) = Σdᵢ − Σeᵢ. So Σt has the least trace, with or without the
constraint e ≥ 0. Equality forces (Σ − diag(e))Y = 0, so diag(d − e)Y = 0, and its diagonal says e = d.
"""

import ast
from collections.abc import Sequence
from typing import Any

from exactid.kernel.extension import Extension
from exactid.kernel.factor.gaussian import row_products
from exactid.kernel.factor.inequality import Fact, proved_fact, read_expression, sum_of_rows
from exactid.kernel.matrix import Matrix, ring_variables, stack
from exactid.kernel.reading import read_index, read_list, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import ONE, Product
from exactid.kernel.theorem import require

# a = a₁; b and c are two later loadings; S = a₂ + … + aₙ; A is an alternating sum; e = a₁ − S.
STAR_IDENTITIES = {
    "dominant: row 1 of Sigma_t Phi": "(a*a - e*a) - a*S == 0",
    "dominant: row i of Sigma_t Phi": "b*a - (b*b + e*b) - b*(S - b) == 0",
    "dominant: entry (1, 1) of the sum of squares": "a*a - e*a == S*S + e*S",
    "dominant: entry (1, i) of the sum of squares": "a*b == S*b + e*b",
    "dominant: d_1 is not negative": "1 - (a*a - e*a) == (1 - a)*(1 + a) + e*a",
    "dominant: d_i is not negative": "1 - (b*b + e*b) == (1 - a)*(1 + a) + e*a + (S - b)*(a + b)",
    "dominant: the change of trace": "e*S - e*a == 0 - e*e",
    "non-dominant: p is a null vector": "a*(0 - S) + S*a == 0",
    "non-dominant: q is a null vector": "a*(0 - A) + A*a == 0",
    "non-dominant: entry (1, 1) of Y": "(a*a - A*A)*S*S + (S*S - a*a)*A*A == a*a*(S*S - A*A)",
    "non-dominant: entry (i, i) of Y": "(a*a - A*A)*a*a + (S*S - a*a)*a*a == a*a*(S*S - A*A)",
    "non-dominant: the weight of p": "a*a - A*A == (a - A)*(a + A)",
    "non-dominant: the weight of q": "S*S - a*a == (S - a)*(S + a)",
    "non-dominant: the divisor of Y": "S*S - A*A == ((S - a) + (a - A))*(S + A)",
    "induction on 0 <= A <= c: the lower bound": "b - A == (b - c) + (c - A)",
    "induction on 0 <= A <= c: the upper bound": "b - (b - A) == A",
}


def require_star_identities() -> None:
    """Expand both sides of each identity from the very text that the statement prints."""
    ring = Extension(parameters="abcSA")
    names = dict(zip(ring.parameters, ring_variables(ring), strict=True))
    names["e"] = names["a"] - names["S"]

    def expand(node: Any) -> Matrix:
        if isinstance(node, ast.BinOp):
            operations = {ast.Add: Matrix.__add__, ast.Sub: Matrix.__sub__, ast.Mult: Matrix.__matmul__}
            operation = next(value for kind, value in operations.items() if isinstance(node.op, kind))
            return operation(expand(node.left), expand(node.right))
        return names[node.id] if isinstance(node, ast.Name) else Matrix.constant(ring, node.value)

    for name, text in STAR_IDENTITIES.items():
        left, right = (expand(ast.parse(side, mode="eval").body) for side in text.split(" == "))
        require(left.equals(right), f"the identity for {name} is false")


def star_excess(sizes: Matrix, k: int) -> Matrix:
    """δₖ: entry k of a column of magnitudes, less all the others."""
    signs = {i: 1 if i == k else -1 for i in range(sizes.height)}
    return Matrix(sizes.ring, sizes.height, [signs]) @ sizes


def star_solution(alpha: Matrix, sizes: Matrix, k: int | None) -> Matrix:
    """The theorem's Σt: ααᵀ, plus δₖ·diag(|α|) with entry k negated if loading k dominates."""
    outer = alpha @ alpha.transposed()
    if k is None:
        return outer
    signs = Matrix(sizes.ring, 1, [{0: -1} if i == k else ONE for i in range(sizes.height)])
    shifts = sizes.scale_rows(signs) @ star_excess(sizes, k)
    return outer + shifts.as_diagonal()


def require_star_theorem(length: int, witness: Any, product: Product) -> None:
    """The witness proves the theorem for all sorted non-negative loadings of this length."""
    require(length, "a star needs at least one loading")
    read_object(witness, "the theorem's witness", "dominant non-dominant")
    ring = Extension(parameters=[f"x{i}" for i in range(length)], product=product)
    # Coordinates 1 and 2 are the two sums of every second loading, which keeps the polynomials short.
    # The change is triangular, so every vector of loadings has coordinates.
    x = ring_variables(ring)
    a = [x[i] - sum_of_rows(ring, x[i + 2 :: 2]) if i in (1, 2) else x[i] for i in range(length)]
    differences = [Matrix.constant(ring, 1) - size for size in a] + [
        a[i] - a[i + 1] for i in range(length - 1)
    ]
    known = [Fact(value) for value in a + differences]
    column = stack(a)
    excess = star_excess(column, 0)
    cases = [("dominant", Fact(excess), 0), ("non-dominant", Fact(excess).negated(), None)]
    for name, condition, k in cases:
        sigma_t = star_solution(column, column, k)
        require_star_case(sigma_t, [*known, condition], witness[name], f"in the {name} case")


def require_star_case(sigma_t: Matrix, facts: list[Fact], data: Any, case: str) -> None:
    """Wherever the facts hold, Σt and Y = Σ weight·vvᵀ / scale meet the conditions for the optimum."""
    ring, size = sigma_t.ring, sigma_t.height
    read_object(data, f"the proof {case}", "lemmas d sigma_t dual scale")
    for lemma in read_list(data["lemmas"], "the list of lemmas"):
        facts.append(proved_fact(lemma, ring, facts))
    diagonal = sigma_t.diagonal()
    for i, proof in enumerate(read_list(data["d"], "the list of proofs for d", size)):
        d = Matrix.constant(ring, 1) - diagonal.take([i])
        require(
            proved_fact(proof, ring, facts).value.equals(d), f"d[{i}] is not shown to be at least 0 {case}"
        )

    factors, weighted = read_star_squares(data["sigma_t"], ring, facts, size)
    gram = factors.transposed() @ weighted
    require(gram.equals(sigma_t), f"the squares do not add up to Sigma_t {case}")

    nulls, weighted = read_star_squares(data["dual"], ring, facts, size)
    require((factors @ nulls.transposed()).is_zero(), f"Sigma_t Y is not 0 {case}")
    scale = proved_fact(data["scale"], ring, facts)
    require(scale.strict, f"the scale of Y is not shown to be positive {case}")
    diagonal = row_products(nulls.transposed(), weighted.transposed())
    for i in range(size):
        require(diagonal.take([i]).equals(scale.value), f"entry {i} of the diagonal of Y is not 1 {case}")


def read_star_squares(data: Any, ring: Ring, facts: Sequence[Fact], size: int) -> tuple[Matrix, Matrix]:
    """Some vectors as rows, and the same rows times their non-negative weights."""
    squares = read_list(data, "a list of squares")
    require(squares, "a list of squares is empty")
    weights, vectors = [], []
    for square in squares:
        read_object(square, "a square", "weight vector")
        weights.append(proved_fact(square["weight"], ring, facts).value)
        entries = []
        for entry in read_list(square["vector"], "a vector"):
            place, value = read_list(entry, "an entry of a vector", 2)
            i = read_index(place, "a vector", size)
            entries.append(read_expression(value, ring, facts).padded(i, size - 1 - i))
        vectors.append(sum_of_rows(ring, entries, size))
    rows = stack(vectors)
    return rows, rows.scale_rows(stack(weights))

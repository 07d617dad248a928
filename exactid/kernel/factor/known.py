"""What is known in a region of the parameters, and how more is proved there."""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.factor.hypotheses import ParametricClaim
from exactid.kernel.factor.inequality import Fact, above_and_below, proved_fact
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.cases import minors
from exactid.kernel.reading import read_flag, read_indices, read_list, read_matrix, read_object
from exactid.kernel.terms import ONE
from exactid.kernel.theorem import require


class Knowledge:
    """Facts that hold throughout a region. They may be quotients, and no divisor of one is 0 there."""

    def __init__(self, claim: ParametricClaim, facts: Sequence[Fact], lemmas: Any) -> None:
        self.claim, self.ring, self.facts = claim, claim.ring, list(facts)
        for item in read_list(lemmas, "the list of lemmas"):
            lemma = self.inequality(read_object(item, "a lemma", "value strict proof"))
            self.require_all([lemma], [item["proof"]], "a lemma")
            self.facts.append(lemma)

    def inequality(self, item: dict[str, Any]) -> Fact:
        return Fact(self.matrix(item["value"], "an inequality", 1, 1), read_flag(item["strict"], "strict"))

    def matrix(self, data: Any, what: str, height: int, width: int) -> Matrix:
        """A matrix of the witness. It must have a value at every point of the region."""
        matrix = read_matrix(data, self.ring, what, height, width)
        if matrix.divisor != ONE:
            self.require_no_zero(above_and_below(matrix)[1], what)
        return matrix

    def require_no_zero(self, divisor: Matrix, what: str) -> None:
        if any(divisor.equals(other) for other in (Matrix.constant(self.ring, 1), *self.claim.divisors)):
            return
        square = divisor @ divisor
        require(
            any(fact.strict and fact.value.equals(square) for fact in self.facts),
            f"the square of the divisor of {what} is not known to be positive",
        )

    def require_empty(self, proof: Any, reason: str, *more: Fact) -> None:
        """No point of the region meets more facts, since they give 0 > 0."""
        found = proved_fact(proof, self.ring, [*self.facts, *more])
        require(found.strict and self.claim.vanishes(found.value), reason)

    def require_all(self, goals: Sequence[Fact], proofs: Any, what: str) -> None:
        for goal, proof in zip(goals, read_list(proofs, f"the proofs of {what}", len(goals)), strict=True):
            self.require_empty(proof, f"an inequality of {what} is not proved", goal.negated())

    def semidefinite_if(self, matrix: Matrix, witness: Any) -> list[Fact]:
        """Inequalities under which a symmetric matrix M is semidefinite.

        With no witness, they are all its principal minors. Otherwise there are rows uₖ, which in the given
        order form a lower triangular U for which UM is upper triangular. Then UMUᵀ is diagonal, with the
        entries Uₖₖ(UM)ₖₖ, and U is invertible if each Uₖₖ is positive.
        """
        size, goals = matrix.height, []
        require(matrix.equals(matrix.transposed()), "a matrix of the witness is not symmetric")
        if witness is None:
            require(size <= 3, "a matrix of more than 3 rows needs a triangular witness")
            every = (found for order in range(1, size + 1) for found in minors(matrix, order))
            return [Fact(value) for rows, columns, value in every if rows == columns]
        read_object(witness, "a triangular witness", "order rows")
        order = read_indices(witness["order"], "the order of the pivots", size, size)
        require(len(set(order)) == size, "the order of the pivots repeats one")
        rows = self.matrix(witness["rows"], "a triangular witness", size, size)
        for k, pivot in enumerate(order):
            row = rows.take([k])
            image = row @ matrix.columns(order[: k + 1])
            require(row.columns(order[k + 1 :]).is_zero(), "the witness is not triangular")
            require(self.claim.vanishes(image.columns(range(k))), "the witness does not clear a column")
            goals += [Fact(row.entry(0, pivot), True), Fact(image.entry(0, k))]
        return goals

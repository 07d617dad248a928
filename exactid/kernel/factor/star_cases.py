"""The theorem on stars, applied to loadings that depend on parameters.

With the theorem proved for this length, a matrix is the solution at a point if it is the theorem's
matrix for a loading k with δₖ ≥ 0, or ααᵀ when every δₖ ≤ 0. (Such a k has the largest magnitude, and at
δₖ = 0 the two matrices are the same.) Each inequality is proved by refuting its opposite.

The loadings are pᵢ/q. All the work is done on the polynomials pᵢ and q, which multiplies Σt by q².
"""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.factor.inequality import Fact, above_and_below, read_polynomial, require_refuted
from exactid.kernel.factor.star_claim import StarClaim
from exactid.kernel.factor.star_proof import star_excess, star_solution
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import read_index, read_list, read_object
from exactid.kernel.theorem import require


class StarCases:
    """A star with its `sizes`, the |pᵢ|. A number that is not negative and has the square of p is |p|."""

    def __init__(self, star: StarClaim, witness: Any) -> None:
        self.star, sizes = star, []
        self.above, self.below = above_and_below(star.alpha.transposed())
        signed = stack([self.above, self.below])
        for i, item in enumerate(read_list(witness, "the list of sizes", star.size + 1)):
            read_object(item, "a size", "value proof")
            size, value = read_polynomial(item["value"], star.ring, "a size"), signed.take([i])
            require(
                star.vanishes((size - value) @ (size + value)), f"size {i} does not have the right square"
            )
            opposite = [*star.facts, Fact(size).negated()]
            require_refuted(item["proof"], star.ring, opposite, f"size {i} is not shown to be at least 0")
            sizes.append(size)
        *above, below = sizes
        self.sizes = stack(above)
        self.facts = [*star.facts, *map(Fact, sizes), *(Fact(below - size) for size in above)]

    def is_solution(self, sigma_t: Matrix, k: int | None) -> bool:
        """Whether a matrix is the theorem's for this case."""
        above, below = above_and_below(sigma_t)
        solution = star_solution(self.above, self.sizes, k)
        return self.star.vanishes(above.times(self.below @ self.below) - solution.times(below))

    def require_case(self, sigma_t: Matrix, path: Sequence[Fact], data: Any) -> None:
        ring, size, facts = self.star.ring, self.star.size, [*self.facts, *path]
        if isinstance(data, dict) and "impossible" in data:
            proof = read_object(data, "the proof of a case", "impossible")["impossible"]
            require_refuted(proof, ring, facts, "a case is not shown to be impossible")
            return
        read_object(data, "the proof of a case", "dominant proofs")
        if (k := data["dominant"]) is None:
            opposites = [Fact(star_excess(self.sizes, i), True) for i in range(size)]
            reason = "the loadings are not shown to be non-dominant"
        else:
            k = read_index(k, "the dominant loading", size)
            opposites = [Fact(star_excess(self.sizes, k)).negated()]
            reason = f"loading {k} is not shown to be at least the sum of the others"
        proofs = read_list(data["proofs"], "the proofs of a case", len(opposites))
        for proof, opposite in zip(proofs, opposites, strict=True):
            require_refuted(proof, ring, [*facts, opposite], reason)
        require(self.is_solution(sigma_t, k), "sigma_t is not the matrix that the theorem gives")

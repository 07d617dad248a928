"""The theorem on stars, applied to loadings that depend on parameters.

With the theorem proved for this length, a matrix is the solution at a point if it is the theorem's
matrix for a loading k with δₖ ≥ 0, or ααᵀ when every δₖ ≤ 0. (Such a k has the largest magnitude, and at
δₖ = 0 the two matrices are the same.) Each inequality is proved by refuting its opposite.

The loadings are pᵢ/q. All the work is done on the polynomials pᵢ and q, which multiplies Σt by q².
"""

from collections.abc import Iterator, Sequence
from typing import Any

from exactid.kernel.factor.gaussian import read_gaussian
from exactid.kernel.factor.inequality import MAX_FACTORS, Algebra, Fact, above_and_below, read_polynomial
from exactid.kernel.factor.star_proof import MAX_STAR_LENGTH, star_excess, star_solution
from exactid.kernel.matrix import Matrix, ring_variables, stack
from exactid.kernel.reading import read_flag, read_index, read_list, read_matrix, read_object
from exactid.kernel.spelling import spell_matrix, spell_number
from exactid.kernel.terms import EXPONENT_BITS, Terms
from exactid.kernel.theorem import require

MAX_CASE_DEPTH = 256


class SymbolicStar:
    """A claim's star, with its hypotheses as `facts` and in `words`."""

    def __init__(self, algebra: Algebra, claim: dict[str, Any]) -> None:
        self.algebra, ring = algebra, algebra.ring
        require(not ring.imaginary, "this claim needs a real field")
        (model,) = read_list(claim["models"], "the list of models", 1)
        require(isinstance(model, dict) and model.get("type") == "star", "the model is not a star")
        self.size = read_gaussian(model, ring).size
        require(self.size <= MAX_STAR_LENGTH, f"the star has more than {MAX_STAR_LENGTH} loadings")
        alpha = read_matrix(model["alpha"], ring, "alpha").transposed()
        self.above, self.below = above_and_below(alpha)
        loadings = [alpha.take([i]) for i in range(self.size)]
        self.facts = [algebra.inequality(algebra.one + side) for x in loadings for side in (-x, x)]
        self.words: list[str] = []
        self.magnitudes: list[tuple[Matrix, Matrix]] = []
        variables = ring_variables(ring)
        for item in read_list(claim["magnitudes"], "the list of magnitudes"):
            read_object(item, "a magnitude", "parameter of")
            variable = variables[read_index(item["parameter"], "a magnitude's parameter", len(variables))]
            value = read_polynomial(item["of"], ring, "a magnitude")
            self.magnitudes.append((variable, algebra.product(value, value)))
            self.facts += [Fact(variable), Fact(variable - value), Fact(variable + value)]
            self.words.append(f"{spell_number(variable)} = abs({spell_number(value)})")
        for item in read_list(claim["assumptions"], "the list of assumptions"):
            fact, words = self.read_inequality(item)
            self.facts.append(fact)
            self.words.append(words[0])

    def read_inequality(self, data: Any) -> tuple[Fact, list[str]]:
        """The inequality, and the words for it and for its opposite."""
        read_object(data, "an inequality", "value strict")
        value = read_matrix(data["value"], self.algebra.ring, "an inequality", 1, 1)
        strict = read_flag(data["strict"], "strict")
        relations = (">", "<=") if strict else (">=", "<")
        return self.algebra.inequality(value, strict), [f"{spell_number(value)} {r} 0" for r in relations]

    def vanishes(self, matrix: Matrix) -> bool:
        """Whether a matrix of polynomials is 0 once m² is replaced by g² for each magnitude m = |g|."""
        algebra = self.algebra
        for variable, square in self.magnitudes:
            (unit,) = variable.rows[0]
            parts: dict[int, list[Terms]] = {0: [{} for _ in matrix.rows]}
            for i, row in enumerate(matrix.rows):
                for key, value in row.items():
                    half = key // unit % (1 << EXPONENT_BITS) // 2
                    if half not in parts:
                        require(half <= MAX_FACTORS, "a magnitude has too high a power")
                        parts[half] = [{} for _ in matrix.rows]
                    parts[half][i][key - 2 * half * unit] = value
            total = Matrix.constant(algebra.ring, 0, *matrix.shape)
            for half in range(max(parts), -1, -1):
                total = algebra.multiple(square, total)
                if half in parts:
                    total += Matrix(algebra.ring, matrix.width, parts[half], matrix.denominators)
            matrix = total
        return matrix.is_zero()

    def read_sizes(self, data: Any) -> Matrix:
        """The |pᵢ|: a non-negative number with the square of p is |p|. Adds |pᵢ| ≤ |q| to the facts."""
        algebra, sizes = self.algebra, []
        signed = stack([self.above, self.below])
        for i, item in enumerate(read_list(data, "the list of sizes", self.size + 1)):
            read_object(item, "a size", "value proof")
            size, value = read_polynomial(item["value"], algebra.ring, "a size"), signed.take([i])
            square = algebra.product(size - value, size + value)
            require(self.vanishes(square), f"size {i} does not have the right square")
            opposite = [*self.facts, Fact(size).negated()]
            algebra.refute(item["proof"], opposite, f"size {i} is not shown to be at least 0")
            sizes.append(size)
        *above, below = sizes
        self.facts += [Fact(size) for size in sizes] + [Fact(below - size) for size in above]
        return stack(above)

    def is_solution(self, sigma_t: Matrix, sizes: Matrix, k: int | None) -> bool:
        """Whether a matrix is the theorem's for this case."""
        algebra = self.algebra
        above, below = above_and_below(sigma_t)
        claimed = algebra.multiple(algebra.product(self.below, self.below), above)
        return self.vanishes(claimed - algebra.multiple(below, star_solution(algebra, self.above, sizes, k)))

    def leaves(
        self, tree: Any, facts: list[Fact], words: list[str]
    ) -> Iterator[tuple[Matrix, list[Fact], list[str]]]:
        """Each matrix of a decision tree, with the inequalities on the way to it. Every point reaches one."""
        require(len(words) <= MAX_CASE_DEPTH, "the cases are nested too deeply")
        if isinstance(tree, dict) and "if" in tree:
            read_object(tree, "a branching", "if then else")
            fact, (holds, fails) = self.read_inequality(tree["if"])
            yield from self.leaves(tree["then"], [*facts, fact], [*words, holds])
            yield from self.leaves(tree["else"], [*facts, fact.negated()], [*words, fails])
        else:
            data = read_object(tree, "a case", "sigma_t")["sigma_t"]
            yield read_matrix(data, self.algebra.ring, "sigma_t", self.size, self.size), facts, words

    def require_case(self, sigma_t: Matrix, sizes: Matrix, facts: Sequence[Fact], data: Any) -> None:
        algebra = self.algebra
        if isinstance(data, dict) and "impossible" in data:
            proof = read_object(data, "the proof of a case", "impossible")["impossible"]
            algebra.refute(proof, facts, "a case is not shown to be impossible")
            return
        read_object(data, "the proof of a case", "dominant proofs")
        if (k := data["dominant"]) is None:
            opposites = [Fact(star_excess(algebra, sizes, i), True) for i in range(self.size)]
            reason = "the loadings are not shown to be non-dominant"
        else:
            k = read_index(k, "the dominant loading", self.size)
            opposites = [Fact(star_excess(algebra, sizes, k)).negated()]
            reason = f"loading {k} is not shown to be at least the sum of the others"
        proofs = read_list(data["proofs"], "the proofs of a case", len(opposites))
        for proof, opposite in zip(proofs, opposites, strict=True):
            algebra.refute(proof, [*facts, opposite], reason)
        require(self.is_solution(sigma_t, sizes, k), "sigma_t is not the matrix that the theorem gives")

    def require_cases(self, tree: Any, witness: dict[str, Any]) -> list[str]:
        """A line of words for each case that is not shown to be impossible."""
        sizes = self.read_sizes(witness["sizes"])
        leaves = list(self.leaves(tree, self.facts, []))
        proofs = read_list(witness["cases"], "the list of proofs of cases", len(leaves))
        lines = []
        for (sigma_t, facts, words), proof in zip(leaves, proofs, strict=True):
            self.require_case(sigma_t, sizes, facts, proof)
            if "impossible" not in proof:
                condition = f", if {' and '.join(words)}" if words else ""
                lines.append(f"Sigma_t = {spell_matrix(sigma_t)}{condition}")
        require(lines, "no point satisfies the hypotheses")
        return lines

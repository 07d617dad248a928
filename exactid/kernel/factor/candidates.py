"""Whether a given matrix is the Σt of least trace."""

from fractions import Fraction
from typing import Any

from exactid.kernel.factor.gaussian import Gaussian, row_products
from exactid.kernel.factor.optimality import (
    Objective,
    problem_words,
    read_constant_gaussian,
    read_objective,
    require_feasible,
    require_negative,
    require_optimal,
)
from exactid.kernel.factor.perturbation import radii_words, read_radii
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_flag, read_index, read_indices, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_matrix, spell_number
from exactid.kernel.theorem import Theorem, require


def read_candidate(claim: dict[str, Any], ring: Ring, optional: str = "") -> tuple[Gaussian, Matrix, bool]:
    """Σ, a claimed Σt that may be any square matrix, and whether d ≥ 0 is required."""
    read_object(claim, "the claim", "kind models constrained sigma_t", f"weights {optional}")
    sigma = read_constant_gaussian(claim, ring)
    candidate = read_matrix(claim["sigma_t"], ring, "sigma_t", sigma.size, sigma.size)
    return sigma, candidate, read_flag(claim["constrained"], "constrained")


def candidate_words(candidate: Matrix, verb: str, constrained: bool, objective: Objective) -> str:
    return (
        f"Sigma_t = {spell_matrix(candidate)} {verb} the one of least {objective.words} "
        f"among the decompositions {problem_words(constrained)}"
    )


def check_solution(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    sigma, candidate, constrained = read_candidate(claim, ring)
    d = sigma.variances - candidate.diagonal()
    require(sigma.minus_diagonal(d).dense.equals(candidate), "sigma_t differs from Sigma off the diagonal")
    objective = read_objective(claim, ring, sigma.size)
    values = require_optimal(sigma, d, constrained, objective, witness)
    words = f"{candidate_words(candidate, 'is', constrained, objective)}. "
    words += f"Its {objective.words} is {spell_number(values['trace'])}."
    return Theorem(words, {"d": d, **values})


def refute_candidate(
    sigma: Gaussian,
    candidate: Matrix,
    constrained: bool,
    objective: Objective,
    radii: list[Fraction],
    witness: Any,
) -> Theorem:
    """Each kind of witness contradicts one part of the definition, whether or not the others hold.

    It must do so by more than Σ and the candidate can both move. A better d stays feasible for every such
    Σ once cᵢ = n·rᵢ² is taken from each dᵢ. That adds Σwᵢcᵢ to the trace, and both traces move by Σwᵢrᵢ².
    """
    ring, size = sigma.ring, sigma.size
    read_object(witness, "the witness", "", "entry variable vector better")
    require(len(witness) == 1, "the witness does not give exactly one reason")

    def exceeds(value: Matrix, bound: Fraction) -> bool:
        return (value - Matrix.constant(ring, bound)).sign() > 0

    if "entry" in witness:
        i, j = read_indices(witness["entry"], "the entry", size, 2)
        require(i != j, "the entry is on the diagonal")
        value = candidate.entry(i, j) - sigma.image(Matrix.identity(ring, size).take([i])).entry(0, j)
        differs = any(exceeds(side, 2 * radii[i] * radii[j]) for side in (value, -value))
        require(differs, "sigma_t agrees with Sigma at the entry")
        reason = f"it differs from Sigma by {spell_number(value)} in row {i}, column {j}"
    elif "variable" in witness:
        i = read_index(witness["variable"], "the variable", size)
        value = sigma.variances.take([i]) - candidate.entry(i, i)
        require(constrained, "d may be negative in the unconstrained problem")
        require(exceeds(-value, 2 * radii[i] ** 2), "d is not negative at the variable")
        reason = f"it makes d[{i}] = {spell_number(value)}"
    elif "vector" in witness:
        vector = read_matrix(witness["vector"], ring, "x", 1, size)
        value = require_negative(row_products(vector @ candidate, vector), vector, radii)
        reason = f"x Sigma_t x' = {spell_number(value)} at x = {spell_matrix(vector)}"
    else:
        better = read_object(witness["better"], "the better decomposition", "d semidefinite")
        d = read_matrix(better["d"], ring, "the better d", size, 1)
        other = require_feasible(sigma, d, constrained, better["semidefinite"])
        value, weights = objective.of(candidate.diagonal() - other.variances), objective.weights.fractions()
        cushions = {i: size * r**2 for i, r in enumerate(radii) if r}
        short = constrained and any(exceeds(-d.take([i]), -c) for i, c in cushions.items())
        require(not short, "an entry of the better d leaves no room for the errors")
        smaller = exceeds(
            value, sum(weights[i][0] * c for i, c in cushions.items()) * Fraction(size + 2, size)
        )
        require(smaller, "the other decomposition does not have a smaller trace")
        reason = (
            f"d = {spell_matrix(d.transposed())} gives a {objective.words} smaller by {spell_number(value)}"
        )
    words = f"{candidate_words(candidate, 'is not', constrained, objective)}: {reason}."
    if any(radii):
        words += f" Nor is it after Sigma and Sigma_t both move, {radii_words(radii)}."
    return Theorem(words, {"value": value})


def check_not_solution(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    sigma, candidate, constrained = read_candidate(claim, ring, "errors")
    objective, radii = read_objective(claim, ring, sigma.size), read_radii(claim, ring, sigma.size)
    return refute_candidate(sigma, candidate, constrained, objective, radii, witness)

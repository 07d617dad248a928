"""The exact optimum: Σ = Σt + diag(d) with Σt ⪰ 0 of least trace, and with d ≥ 0 if constrained."""

from typing import Any

from exactid.kernel.factor.gaussian import (
    Gaussian,
    bounded_product,
    read_gaussian,
    row_products,
    weighted_squares,
)
from exactid.kernel.factor.gershgorin import require_dominant_form
from exactid.kernel.matrix import Matrix, beside, direct_sum
from exactid.kernel.reading import read_flag, read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_matrix, spell_number
from exactid.kernel.theorem import Theorem, require


def read_problem(claim: dict[str, Any], ring: Ring, keys: str) -> tuple[Gaussian, bool]:
    """Σ, and whether d ≥ 0 is required, from a claim that has these keys besides."""
    read_object(claim, "the claim", f"kind models constrained {keys}")
    return read_constant_gaussian(claim, ring), read_flag(claim["constrained"], "constrained")


def read_constant_gaussian(claim: dict[str, Any], ring: Ring) -> Gaussian:
    require(not ring.imaginary and not ring.parameters, "this claim needs a field of real constants")
    (model,) = read_list(claim["models"], "the list of models", 1)
    return read_gaussian(model, ring)


def read_squares(data: Any, ring: Ring, what: str, size: int) -> tuple[Matrix, Matrix]:
    """Weights w ≥ 0 and rows v, which stand for the semidefinite matrix Σ wₖvₖᵀvₖ."""
    read_object(data, what, "weights vectors")
    vectors = read_matrix(data["vectors"], ring, f"the vectors of {what}", None, size)
    weights = read_matrix(data["weights"], ring, f"the weights of {what}", vectors.height, 1)
    require(weights.negative_entry() is None, f"a weight of {what} is negative")
    return weights, vectors


def require_semidefinite(form: Gaussian, witness: Any) -> None:
    """Accept a matrix that is a sum of squares plus, if anything, one with a dominant form.

    With a multiplier Z, the matrix FᵀΨF + diag(e) is never written out. Its value at x is that of
    Ψ ⊕ diag(e) at z = (y, x) with y = Fx. There Nz = 0 for N = [I, −F], so adding NᵀZ + ZᵀN changes
    nothing, and it is enough that the sum is semidefinite for all z.
    """
    ring = form.ring
    read_object(witness, "the proof of semidefiniteness", "", "multiplier squares dominant")
    if "multiplier" in witness:
        relation = beside([Matrix.identity(ring, form.core.height), -form.loadings])
        multiplier = read_matrix(witness["multiplier"], ring, "the multiplier", *relation.shape)
        cross = bounded_product(relation.transposed(), multiplier)
        rest = direct_sum(form.core, form.extra.as_diagonal()) + cross + cross.transposed()
    else:
        rest = form.dense
    if "squares" in witness:
        weights, vectors = read_squares(witness["squares"], ring, "the squares", rest.width)
        rest += bounded_product(vectors.transposed(), vectors.scale_rows(-weights))
    if "dominant" in witness:
        require_dominant_form(rest, witness["dominant"])
    else:
        require(rest.is_zero(), "the squares do not add up to the common part")


def require_feasible(sigma: Gaussian, d: Matrix, constrained: bool, witness: Any) -> Gaussian:
    """Returns Σt."""
    require(not constrained or d.negative_entry() is None, "an entry of d is negative")
    common = sigma.minus_diagonal(d)
    require_semidefinite(common, witness)
    return common


def require_optimal(sigma: Gaussian, d: Matrix, constrained: bool, witness: Any) -> dict[str, Matrix]:
    """Y ⪰ 0 has ΣtY = 0 and Yᵢᵢ = 1 + μᵢ, with μ ≥ 0 and μᵢdᵢ = 0; or μ = 0 if d is free.

    For any feasible d′, 0 ≤ ⟨Σ − D′, Y⟩ = ⟨D − D′, Y⟩ = Σdᵢ − Σd′ᵢ − Σμᵢd′ᵢ ≤ Σdᵢ − Σd′ᵢ.
    """
    read_object(witness, "the witness", "semidefinite dual")
    common = require_feasible(sigma, d, constrained, witness["semidefinite"])
    weights, vectors = read_squares(witness["dual"], sigma.ring, "the dual", sigma.size)
    require(
        common.image(vectors).is_zero(), "a vector of the dual is not in the null space of the common part"
    )
    mu = weighted_squares(weights, vectors) - Matrix.constant(sigma.ring, 1, sigma.size)
    if constrained:
        require(mu.negative_entry() is None, "a diagonal entry of the dual is below 1")
        require(mu.scale_rows(d).is_zero(), "a diagonal entry of the dual is above 1 where d is not 0")
    else:
        require(mu.is_zero(), "a diagonal entry of the dual is not 1")
    return {"trace": common.trace(), "mu": mu}


def problem_words(constrained: bool) -> str:
    condition = " and d >= 0" if constrained else ""
    return f"Sigma = Sigma_t + diag(d) of model 1 with Sigma_t positive semidefinite{condition}"


def check_minimum_trace(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    sigma, constrained = read_problem(claim, ring, "d")
    d = read_matrix(claim["d"], ring, "d", sigma.size, 1)
    values = require_optimal(sigma, d, constrained, witness)
    return Theorem(
        f"Among the decompositions {problem_words(constrained)}, the least trace of Sigma_t is "
        f"{spell_number(values['trace'])}. It is attained at d = {spell_matrix(d.transposed())}.",
        values,
    )


def require_negative(value: Matrix) -> Matrix:
    require(value.sign() < 0, "the quadratic form is not negative at the vector")
    return value


def check_indefinite(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    sigma = read_constant_gaussian(read_object(claim, "the claim", "kind models"), ring)
    vector = read_matrix(read_object(witness, "the witness", "vector")["vector"], ring, "x", 1, sigma.size)
    value = require_negative(sigma.value(vector))
    return Theorem(
        f"The matrix Sigma of model 1 is not positive semidefinite: x Sigma x' = {spell_number(value)} "
        f"at x = {spell_matrix(vector)}.",
        {"value": value},
    )


def read_candidate(claim: dict[str, Any], ring: Ring) -> tuple[Gaussian, bool, Matrix, Matrix]:
    """Σ, the constraint, a claimed Σt that may be any square matrix, and the diagonal of Σ − Σt."""
    sigma, constrained = read_problem(claim, ring, "sigma_t")
    candidate = read_matrix(claim["sigma_t"], ring, "sigma_t", sigma.size, sigma.size)
    return sigma, constrained, candidate, sigma.variances - candidate.diagonal()


def candidate_words(candidate: Matrix, verb: str, constrained: bool) -> str:
    return (
        f"Sigma_t = {spell_matrix(candidate)} {verb} the one of least trace among the decompositions "
        f"{problem_words(constrained)}"
    )


def check_solution(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    sigma, constrained, candidate, d = read_candidate(claim, ring)
    require(sigma.minus_diagonal(d).dense.equals(candidate), "sigma_t differs from Sigma off the diagonal")
    values = require_optimal(sigma, d, constrained, witness)
    return Theorem(candidate_words(candidate, "is", constrained) + ".", {"d": d, **values})


def check_not_solution(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """Each kind of witness contradicts one part of the definition, whether or not the others hold."""
    sigma, constrained, candidate, d = read_candidate(claim, ring)
    read_object(witness, "the witness", "", "entry variable vector better")
    require(len(witness) == 1, "the witness does not give exactly one reason")
    if "entry" in witness:
        i, j = read_indices(witness["entry"], "the entry", sigma.size, 2)
        require(i != j, "the entry is on the diagonal")
        value = candidate.entry(i, j) - sigma.image(Matrix.identity(ring, sigma.size).take([i])).entry(0, j)
        require(value.is_nonzero(), "sigma_t agrees with Sigma at the entry")
        reason = f"it differs from Sigma by {spell_number(value)} in row {i}, column {j}"
    elif "variable" in witness:
        require(constrained, "d may be negative in the unconstrained problem")
        i = read_index(witness["variable"], "the variable", sigma.size)
        value = d.take([i])
        require(value.sign() < 0, "d is not negative at the variable")
        reason = f"it makes d[{i}] = {spell_number(value)}"
    elif "vector" in witness:
        vector = read_matrix(witness["vector"], ring, "x", 1, sigma.size)
        value = require_negative(row_products(vector @ candidate, vector))
        reason = f"x Sigma_t x' = {spell_number(value)} at x = {spell_matrix(vector)}"
    else:
        better = read_object(witness["better"], "the better decomposition", "d semidefinite")
        other = read_matrix(better["d"], ring, "the better d", sigma.size, 1)
        value = (
            candidate.trace() - require_feasible(sigma, other, constrained, better["semidefinite"]).trace()
        )
        require(value.sign() > 0, "the other decomposition does not have a smaller trace")
        reason = f"d = {spell_matrix(other.transposed())} gives a trace smaller by {spell_number(value)}"
    return Theorem(f"{candidate_words(candidate, 'is not', constrained)}: {reason}.", {"value": value})

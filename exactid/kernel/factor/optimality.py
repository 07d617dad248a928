"""The exact optimum: Σ = Σt + diag(d) with Σt ⪰ 0 of least trace, and with d ≥ 0 if constrained."""

from fractions import Fraction
from typing import Any, NamedTuple

from exactid.kernel.factor.gaussian import (
    Gaussian,
    column_total,
    plain_gaussian,
    read_gaussian,
    read_symmetric,
    weighted_squares,
)
from exactid.kernel.factor.gershgorin import require_dominant_form
from exactid.kernel.factor.perturbation import form_radius, is_within_errors, radii_words, read_radii
from exactid.kernel.matrix import Matrix, beside, direct_sum
from exactid.kernel.reading import read_flag, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_matrix, spell_number
from exactid.kernel.theorem import Theorem, require


class Objective(NamedTuple):
    """What is least: Σwᵢ(Σt)ᵢᵢ, which is called the trace here whatever the weights w are."""

    weights: Matrix
    words: str

    def of(self, diagonal: Matrix) -> Matrix:
        return column_total(diagonal.scale_rows(self.weights))


def read_objective(claim: dict[str, Any], ring: Ring, size: int) -> Objective:
    if "weights" not in claim:
        return Objective(Matrix.constant(ring, 1, size), "trace")
    weights = read_matrix(claim["weights"], ring, "the weights", size, 1)
    require(all(w > 0 for (w,) in weights.fractions()), "a weight is not positive")
    require("glb" not in claim, "a weighted trace gives no glb")
    row = spell_matrix(weights.transposed())
    return Objective(weights, f"weighted trace (the sum of w_i times diagonal entry i, for w = {row})")


def read_problem(claim: dict[str, Any], ring: Ring, keys: str, optional: str) -> tuple[Gaussian, bool, str]:
    """Σ, whether d ≥ 0 is required, and the opening of a statement, from a claim with these keys besides."""
    read_object(claim, "the claim", f"kind models constrained {keys}", f"errors nearby weights {optional}")
    sigma, constrained = read_constant_gaussian(claim, ring), read_flag(claim["constrained"], "constrained")
    require(("errors" in claim) == ("nearby" in claim), "a nearby matrix and its errors must come together")
    if "nearby" not in claim:
        return sigma, constrained, f"Among the decompositions {problem_words(constrained)}"
    radii = read_radii(claim, ring, sigma.size)
    nearby = read_symmetric(claim["nearby"], ring, "the nearby matrix")
    require(is_within_errors(nearby - sigma.dense, radii), "the nearby matrix is not within the errors")
    opening = (
        f"This is about one matrix near that of model 1, and not about model 1 itself: Sigma = "
        f"{spell_matrix(nearby)}, which moves {radii_words(radii)}. "
        f"Among the decompositions {problem_words(constrained, 'that matrix')}"
    )
    return plain_gaussian(nearby), constrained, opening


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
        cross = relation.transposed() @ multiplier
        rest = direct_sum(form.core, form.extra.as_diagonal()) + cross + cross.transposed()
    else:
        rest = form.dense
    if "squares" in witness:
        weights, vectors = read_squares(witness["squares"], ring, "the squares", rest.width)
        rest += vectors.transposed() @ vectors.scale_rows(-weights)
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


def require_optimal(
    sigma: Gaussian, d: Matrix, constrained: bool, objective: Objective, witness: Any
) -> dict[str, Matrix]:
    """Y ⪰ 0 has ΣtY = 0 and Yᵢᵢ = wᵢ + μᵢ, with μ ≥ 0 and μᵢdᵢ = 0; or μ = 0 if d is free.

    For any feasible d′, 0 ≤ ⟨Σ − D′, Y⟩ = ⟨D − D′, Y⟩ = Σwᵢ(dᵢ − d′ᵢ) − Σμᵢd′ᵢ ≤ Σwᵢ(dᵢ − d′ᵢ).
    """
    read_object(witness, "the witness", "semidefinite dual")
    common = require_feasible(sigma, d, constrained, witness["semidefinite"])
    weights, vectors = read_squares(witness["dual"], sigma.ring, "the dual", sigma.size)
    require(
        common.image(vectors).is_zero(), "a vector of the dual is not in the null space of the common part"
    )
    mu = weighted_squares(weights, vectors) - objective.weights
    if constrained:
        require(mu.negative_entry() is None, "a diagonal entry of the dual is below 1, or its weight")
        require(
            mu.scale_rows(d).is_zero(),
            "a diagonal entry of the dual is above 1 where d is not 0, or above its weight there",
        )
    else:
        require(mu.is_zero(), "a diagonal entry of the dual is not 1, or not its weight")
    return {"trace": objective.of(common.variances), "mu": mu}


def problem_words(constrained: bool, subject: str = "model 1") -> str:
    condition = " and d >= 0" if constrained else ""
    return f"Sigma = Sigma_t + diag(d) of {subject} with Sigma_t positive semidefinite{condition}"


GLB_WORDS = "The glb, which is 1 - sum(d) / (the sum of all entries of Sigma) at the least trace, is"


def read_glb(data: Any, sigma: Gaussian, traces: list[Matrix]) -> list[str]:
    """A row with the glb at each of these traces of Σt. It grows with the trace, as 1ᵀΣ1 is positive."""
    glb, total, own = read_matrix(data, sigma.ring, "the glb", 1, len(traces)), sigma.total(), sigma.trace()
    require(total.sign() > 0, "there is no glb, as the entries of Sigma do not have a positive sum")
    right = beside([total - own + trace for trace in traces])
    require((total @ glb).equals(right), "the glb does not belong to the trace")
    return [spell_number(glb, 0, j) for j in range(glb.width)]


def check_minimum_trace(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    sigma, constrained, opening = read_problem(claim, ring, "d", "glb")
    d = read_matrix(claim["d"], ring, "d", sigma.size, 1)
    objective = read_objective(claim, ring, sigma.size)
    values = require_optimal(sigma, d, constrained, objective, witness)
    words = (
        f"{opening}, the least {objective.words} of Sigma_t is {spell_number(values['trace'])}. "
        f"It is attained at d = {spell_matrix(d.transposed())}."
    )
    if "glb" in claim:
        (glb,) = read_glb(claim["glb"], sigma, [values["trace"]])
        words += f" {GLB_WORDS} {glb}."
    return Theorem(words, values)


def require_negative(value: Matrix, vector: Matrix, radii: list[Fraction]) -> Matrix:
    """The value of a quadratic form at a row, which stays negative within the errors."""
    require(
        (value + form_radius(radii, vector)).sign() < 0, "the quadratic form is not negative at the vector"
    )
    return value


def check_indefinite(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    sigma = read_constant_gaussian(read_object(claim, "the claim", "kind models", "errors"), ring)
    vector = read_matrix(read_object(witness, "the witness", "vector")["vector"], ring, "x", 1, sigma.size)
    radii = read_radii(claim, ring, sigma.size)
    value = require_negative(sigma.value(vector), vector, radii)
    words = (
        f"The matrix Sigma of model 1 is not positive semidefinite: x Sigma x' = {spell_number(value)} "
        f"at x = {spell_matrix(vector)}."
    )
    if any(radii):
        words += f" Nor is any matrix that moves {radii_words(radii)}."
    return Theorem(words, {"value": value})

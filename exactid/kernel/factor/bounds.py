"""Bounds on the minimum trace, from a feasible decomposition and a feasible dual."""

from typing import Any

from exactid.kernel.factor.gaussian import Gaussian, column_total, row_products
from exactid.kernel.factor.optimality import (
    GLB_WORDS,
    Objective,
    read_glb,
    read_objective,
    read_problem,
    require_feasible,
)
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_fraction, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction, spell_matrix
from exactid.kernel.theorem import Theorem, require


def check_trace_bounds(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """A feasible d has at least the minimum trace, and `dual_bound` is at most the minimum trace."""
    sigma, constrained, opening = read_problem(claim, ring, "d lower upper", "glb d_radii")
    objective = read_objective(claim, ring, sigma.size)
    d = read_matrix(claim["d"], ring, "d", sigma.size, 1)
    lower, upper = (read_fraction(claim[key], f"the {key} bound") for key in ("lower", "upper"))
    read_object(witness, "the witness", "semidefinite vectors")
    vectors = read_matrix(witness["vectors"], ring, "the vectors of the dual", None, sigma.size)
    proved = dual_bound(sigma, vectors, constrained, objective)
    require((proved - Matrix.constant(ring, lower)).sign() >= 0, "the dual does not prove the lower bound")
    common = require_feasible(sigma, d, constrained, witness["semidefinite"]).variances
    trace = objective.of(common)
    require((Matrix.constant(ring, upper) - trace).sign() >= 0, "the trace at d is above the upper bound")
    words = (
        f"{opening}, the least {objective.words} of Sigma_t is at least {spell_fraction(lower)} and at most "
        f"{spell_fraction(upper)}. One of them, with a trace between these bounds, has "
        f"d = {spell_matrix(d.transposed())}."
    )
    if "d_radii" in claim:
        radii = read_matrix(claim["d_radii"], ring, "the radii of d", sigma.size, 1)
        require_near_optimum(radii, common.times(upper - lower), objective)
        words += (
            " Every one that attains the least has a d that differs from this one, entry by entry, by at "
            f"most {spell_matrix(radii.transposed())}."
        )
    if "glb" in claim:
        least, most = read_glb(claim["glb"], sigma, [Matrix.constant(ring, end) for end in (lower, upper)])
        words += f" {GLB_WORDS} at least {least} and at most {most}."
    return Theorem(words, {"trace": trace})


def require_near_optimum(radii: Matrix, room: Matrix, objective: Objective) -> None:
    """An optimal d* has wᵢ(dᵢ − d*ᵢ)² ≤ Sᵢᵢε, the `room`, where S = Σ − D has a trace within ε of the least.

    The dual problem has the interior point diag(w), so for each δ > 0 some Y ⪰ 0 with Yᵢᵢ ≥ wᵢ proves the
    least trace to within δ. Then ⟨S*, Y⟩ ≤ δ and ⟨S, Y⟩ ≤ ε + δ. By Cauchy and Schwarz any A ⪰ 0 has
    (AY)ᵢᵢ² ≤ Aᵢᵢ⟨A, Y⟩Yᵢᵢ. Put that into (dᵢ − d*ᵢ)Yᵢᵢ = (S*Y)ᵢᵢ − (SY)ᵢᵢ, and let δ go to 0.
    """
    require(radii.negative_entry() is None, "a radius of d is negative")
    squares = radii.scale_rows(radii).scale_rows(objective.weights)
    require((squares - room).negative_entry() is None, "a radius of d is too small")


def dual_bound(sigma: Gaussian, vectors: Matrix, constrained: bool, objective: Objective) -> Matrix:
    """ΣwᵢΣᵢᵢ − ⟨Σ, Y⟩, where Y is the sum of vᵀv over the rows v, with its diagonal raised to w where below.

    Y ⪰ 0, so a feasible d has 0 ≤ ⟨Σ − D, Y⟩ = ⟨Σ, Y⟩ − ΣdᵢYᵢᵢ. And ΣdᵢYᵢᵢ ≥ Σwᵢdᵢ, since either d ≥ 0
    and Yᵢᵢ ≥ wᵢ, or Yᵢᵢ = wᵢ. So the trace of Σ − D is at least that bound.
    """
    columns = vectors.transposed()
    missing = objective.weights - row_products(columns, columns)
    raised = [i for i, entry in enumerate(missing.rows) if sigma.ring.sign(entry) >= 0]
    require(
        constrained or len(raised) == sigma.size, "a diagonal entry of the dual is above 1 (or its weight)"
    )
    squares = column_total(row_products(sigma.image(vectors), vectors))
    raising = column_total(sigma.variances.scale_rows(missing).take(raised))
    return objective.of(sigma.variances) - squares - raising

"""Bounds on the minimum trace, from a feasible decomposition and a feasible dual."""

from typing import Any

from exactid.kernel.factor.gaussian import Gaussian, column_total, row_products
from exactid.kernel.factor.optimality import GLB_WORDS, read_glb, read_problem, require_feasible
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_fraction, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction, spell_matrix
from exactid.kernel.theorem import Theorem, require


def check_trace_bounds(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """A feasible d has at least the minimum trace, and `dual_bound` is at most the minimum trace."""
    sigma, constrained, opening = read_problem(claim, ring, "d lower upper", "glb")
    d = read_matrix(claim["d"], ring, "d", sigma.size, 1)
    lower, upper = (read_fraction(claim[key], f"the {key} bound") for key in ("lower", "upper"))
    read_object(witness, "the witness", "semidefinite vectors")
    vectors = read_matrix(witness["vectors"], ring, "the vectors of the dual", None, sigma.size)
    proved = dual_bound(sigma, vectors, constrained)
    require((proved - Matrix.constant(ring, lower)).sign() >= 0, "the dual does not prove the lower bound")
    trace = require_feasible(sigma, d, constrained, witness["semidefinite"]).trace()
    require((Matrix.constant(ring, upper) - trace).sign() >= 0, "the trace at d is above the upper bound")
    words = (
        f"{opening}, the least trace of Sigma_t is at least {spell_fraction(lower)} and at most "
        f"{spell_fraction(upper)}. One of them, with a trace between these bounds, has "
        f"d = {spell_matrix(d.transposed())}."
    )
    if "glb" in claim:
        least, most = read_glb(claim["glb"], sigma, [Matrix.constant(ring, end) for end in (lower, upper)])
        words += f" {GLB_WORDS} at least {least} and at most {most}."
    return Theorem(words, {"trace": trace})


def dual_bound(sigma: Gaussian, vectors: Matrix, constrained: bool) -> Matrix:
    """tr Σ − ⟨Σ, Y⟩, where Y is the sum of vᵀv over the rows v, with its diagonal raised to 1 where below.

    Y ⪰ 0, so a feasible d has 0 ≤ ⟨Σ − D, Y⟩ = ⟨Σ, Y⟩ − ΣdᵢYᵢᵢ. And ΣdᵢYᵢᵢ ≥ Σdᵢ, since either d ≥ 0
    and Yᵢᵢ ≥ 1, or Yᵢᵢ = 1. So the trace of Σ − D is at least tr Σ − ⟨Σ, Y⟩.
    """
    columns = vectors.transposed()
    missing = Matrix.constant(sigma.ring, 1, sigma.size) - row_products(columns, columns)
    raised = [i for i, entry in enumerate(missing.rows) if sigma.ring.sign(entry) >= 0]
    require(constrained or len(raised) == sigma.size, "a diagonal entry of the dual is above 1")
    squares = column_total(row_products(sigma.image(vectors), vectors))
    return sigma.trace() - squares - column_total(sigma.variances.scale_rows(missing).take(raised))

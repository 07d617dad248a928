"""The claims about stars whose loadings are not numbers. The kernel states each; no witness does."""

from typing import Any

from exactid.kernel.factor.inequality import Algebra
from exactid.kernel.factor.star_cases import SymbolicStar
from exactid.kernel.factor.star_proof import (
    MAX_STAR_LENGTH,
    STAR_IDENTITIES,
    require_star_identities,
    require_star_theorem,
)
from exactid.kernel.reading import read_index, read_list, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Theorem

LEAST_TRACE_WORDS = (
    "of all decompositions Sigma = Sigma_t + diag(d) with Sigma_t positive semidefinite, "
    "whether or not d >= 0 is required, the only one of least trace has"
)


def check_star_theorem(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    read_object(claim, "the claim", "kind models length")
    read_list(claim["models"], "the list of models", 0)
    length = read_index(claim["length"], "the length", MAX_STAR_LENGTH + 1)
    require_star_theorem(length, witness, ring.product)
    return Theorem(
        f"For every real vector alpha of length {length} with entries from -1 to 1, let Sigma have a unit "
        "diagonal and alpha_i alpha_j elsewhere, and let delta be a largest |alpha_k| less the sum of all "
        f"other |alpha_i|. Then {LEAST_TRACE_WORDS} Sigma_t = alpha alpha' + max(delta, 0) diag(e), with "
        "e_k = -|alpha_k| and e_i = |alpha_i| otherwise. Its trace is |alpha|^2 - max(delta, 0)^2.",
        {"length": length},
    )


def check_star_identities(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    read_list(read_object(claim, "the claim", "kind models")["models"], "the list of models", 0)
    read_object(witness, "the witness", "")
    require_star_identities()
    lines = [f"  {text.replace('==', '=')}" for text in STAR_IDENTITIES.values()]
    return Theorem(
        "\n".join(["For all real a, b, c, S and A, with e = a - S:", *lines]), {"identities": STAR_IDENTITIES}
    )


def check_star_cases(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    read_object(claim, "the claim", "kind models magnitudes assumptions solution")
    read_object(witness, "the witness", "theorem sizes cases")
    star = SymbolicStar(Algebra(ring), claim)
    require_star_theorem(star.size, witness["theorem"], ring.product)
    lines = star.require_cases(claim["solution"], witness)
    hypotheses = ", ".join(["the loadings of model 1 are from -1 to 1", *star.words])
    return Theorem(
        f"At all real values of the parameters where {hypotheses} and no denominator in this statement or "
        f"model is 0: {LEAST_TRACE_WORDS}\n" + ";\n".join(f"  {line}" for line in lines) + "."
    )

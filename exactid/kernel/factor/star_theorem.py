"""The claims about stars whose loadings are not numbers. The kernel states each; no witness does."""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.factor.candidates import refute_candidate
from exactid.kernel.factor.gaussian import read_gaussian
from exactid.kernel.factor.inequality import above_and_below
from exactid.kernel.factor.optimality import read_objective
from exactid.kernel.factor.perturbation import read_radii
from exactid.kernel.factor.star_cases import StarCases
from exactid.kernel.factor.star_claim import StarClaim, StarPoint
from exactid.kernel.factor.star_proof import STAR_IDENTITIES, require_star_identities, require_star_theorem
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_flag, read_fraction, read_index, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import MAX_SPELLED_ENTRIES, spell_matrix, spell_number
from exactid.kernel.terms import COLUMN
from exactid.kernel.theorem import Theorem, require

LEAST_TRACE_WORDS = (
    "of all decompositions Sigma = Sigma_t + diag(d) with Sigma_t positive semidefinite, "
    "whether or not d >= 0 is required, the only one of least trace has"
)


def check_star_theorem(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    read_object(claim, "the claim", "kind models length")
    read_list(claim["models"], "the list of models", 0)
    length = read_index(claim["length"], "the length", COLUMN + 1)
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


def read_star_point(star: StarClaim, data: Any) -> StarPoint:
    point = StarPoint(star, [read_fraction(value, "the point") for value in read_list(data, "the point")])
    require(point.is_admissible(), "the point does not meet the hypotheses, or makes a divisor 0")
    return point


def hypotheses_words(star: StarClaim) -> str:
    return f"{', '.join(star.words)} and no denominator in this statement or model is 0"


def condition_words(path: Sequence[str]) -> str:
    return f", if {' and '.join(path)}" if path else ""


def solution_words(sigma_t: Matrix) -> str:
    """A large solution is known from its diagonal, which is written out however long it is."""
    if sigma_t.height**2 <= MAX_SPELLED_ENTRIES:
        return f"Sigma_t = {spell_matrix(sigma_t)}"
    diagonal = ", ".join(spell_number(sigma_t, i, i) for i in range(sigma_t.height))
    return f"Sigma_t = Sigma off the diagonal, and [{diagonal}] on it"


def check_star_cases(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """Every point reaches one leaf, and each leaf is the solution there or cannot be reached."""
    read_object(claim, "the claim", "kind models magnitudes assumptions solution")
    read_object(witness, "the witness", "theorem sizes cases", "point")
    star = StarClaim(claim, ring)
    require_star_theorem(star.size, witness["theorem"], ring.product)
    cases, leaves, lines = StarCases(star, witness["sizes"]), list(star.leaves(claim["solution"])), []
    proofs = read_list(witness["cases"], "the list of proofs of cases", len(leaves))
    for (sigma_t, path, words), proof in zip(leaves, proofs, strict=True):
        cases.require_case(sigma_t, path, proof)
        if "impossible" not in proof:
            lines.append(f"  {solution_words(sigma_t)}{condition_words(words)}")
    require(lines, "no point satisfies the hypotheses")
    example = "it is not proved that there are any"
    if "point" in witness:
        example = f"such as {read_star_point(star, witness['point']).words}"
    opening = f"At all real values of the parameters where {hypotheses_words(star)} ({example})"
    return Theorem(f"{opening}: {LEAST_TRACE_WORDS}\n" + ";\n".join(lines) + ".")


def check_star_counterexample(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """The point meets the hypotheses, and the leaf that it reaches is refuted for the star there."""
    read_object(claim, "the claim", "kind models magnitudes assumptions solution constrained point", "errors")
    read_object(witness, "the witness", "sigma_t reason")
    star = StarClaim(claim, ring)
    point, leaves = read_star_point(star, claim["point"]), list(star.leaves(claim["solution"]))
    formula, _, words = next(leaf for leaf in leaves if point.meets(leaf[1]))
    # The divisor's value may be irrational, so the witness does the division.
    above, below = map(point.of, above_and_below(formula))
    candidate = read_matrix(witness["sigma_t"], point.constants, "sigma_t", star.size, star.size)
    require(candidate.times(below).equals(above), "sigma_t is not the claimed matrix at the point")
    alpha = star.alpha.at(point.values, point.constants)
    sigma = read_gaussian({"type": "star", "alpha": alpha}, point.constants)
    constrained, radii = read_flag(claim["constrained"], "constrained"), read_radii(claim, ring, star.size)
    refuted = refute_candidate(
        sigma, candidate, constrained, read_objective({}, sigma.ring, sigma.size), radii, witness["reason"]
    )
    return Theorem(
        f"At {point.words}, {hypotheses_words(star)}. The claimed solution there is "
        f"{spell_matrix(formula)}{condition_words(words)}. With these values, {refuted.statement}",
        refuted.values,
    )

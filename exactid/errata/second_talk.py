"""Errata to Hasan, Wei and Moharrer (2020). Positions in words count from 1, as theirs do."""

from collections.abc import Sequence
from math import factorial
from typing import Any

from sympy import Matrix, Rational, diag, eye, ones

from exactid.display.document import Formula
from exactid.errata.erratum import Counterexample, erratum
from exactid.factor.cmtfa import cmtfa
from exactid.factor.nondominance import cluster_conditions, nondominance_probability
from exactid.factor.referee import check_cmtfa
from exactid.factor.theorem import star_theorem
from exactid.models.star import Star

TALK = "Hasan, Wei and Moharrer (2020)"
HALF = Rational(1, 2)
DOMINANT = Formula("Σt,DM", r"\Sigma_{t,\mathrm{DM}}")


def loadings(alpha: Sequence[Any]) -> Formula:
    text = ", ".join(map(str, alpha))
    return Formula(f"α = ({text})", rf"\alpha = ({text})")


def dominant_matrix(alpha: Sequence[Any]) -> Any:
    """Equation (8), for loadings with the largest first."""
    theorem = star_theorem(len(alpha))
    return Matrix(theorem.sigma_t_dominant.xreplace(dict(zip(theorem.alpha, alpha, strict=True))))


@erratum(
    TALK,
    "slide 7, (3)",
    "The constraint names the wrong matrix",
    [
        "CMTFA is the same as maximising the trace of D subject to ",
        Formula("λmin(D) ≥ 0", r"\lambda_{\min}(D) \ge 0"),
        " and a non-negative diagonal.",
    ],
    [
        "the first constraint is ",
        Formula("λmin(Σ − D) ≥ 0", r"\lambda_{\min}(\Sigma - D) \ge 0"),
        ", as the theorem on the next slide has it.",
    ],
)
def constraint(found: Counterexample) -> None:
    sigma, d = Matrix([[1]]), Matrix([[2]])
    optimum, verdict = cmtfa(sigma), check_cmtfa(sigma, sigma - d)
    found.check(
        min(d.eigenvals()) >= 0 and d.trace() > optimum.d[0],
        "For Σ = (1), CMTFA gives D = (",
        optimum.d[0],
        "). D = (2) meets the printed constraints with a larger trace. "
        "So does every larger D, and the printed problem is unbounded.",
        optimum=optimum,
    )
    found.check(
        verdict.condition == "semidefinite", f"D = (2) is no solution: {verdict.reason}.", verdict=verdict
    )


@erratum(
    TALK,
    "slide 13, (8)",
    'The second theorem\'s "only if" fails on the boundary',
    [
        DOMINANT,
        " is the solution only if the largest loading is strictly larger than the sum of the others, in "
        "absolute value.",
    ],
    [
        "it is the solution if the largest is at least that sum. At equality the two theorems give the "
        "same matrix."
    ],
)
def boundary(found: Counterexample) -> None:
    alpha = [HALF, HALF]
    star, matrix = Star(alpha), dominant_matrix(alpha)
    verdict = check_cmtfa(star, matrix)
    found.check(not star.dominant, loadings(alpha), " is not dominant.", star=star)
    found.check(verdict, "Yet ", DOMINANT, " = ", matrix, " is its solution.", verdict=verdict)


@erratum(
    TALK,
    "slide 13, (8)",
    "One entry of the dominant solution is misprinted",
    ["row n, column 2 of ", DOMINANT, " is $α₁α₂$."],
    ["it is $αₙα₂$, as in row 2, column n."],
)
def matrix_entry(found: Counterexample) -> None:
    alpha = [Rational(tenths, 10) for tenths in (9, 3, 2)]
    star, matrix = Star(alpha), dominant_matrix(alpha)
    printed = matrix.copy()
    printed[-1, 1] = alpha[0] * alpha[1]
    verdict, corrected = check_cmtfa(star, printed), check_cmtfa(star, matrix)
    found.check(
        verdict.entry == (2, 1),
        "For ",
        loadings(alpha),
        " the printed entry is ",
        printed[-1, 1],
        ", where the covariance is ",
        matrix[-1, 1],
        ". So the printed matrix is no solution.",
        star=star,
        verdict=verdict,
    )
    found.check(corrected, "The corrected one is.", corrected=corrected)


def solved_weights(alpha: Sequence[Any], signs: Sequence[int]) -> tuple[Any, Any]:
    """The diagonal of β that solves (12) and (13), and VβVᵀ."""
    basis = Matrix([[-loading / alpha[0] for loading in alpha[1:]], *eye(len(signs)).tolist()])
    v = basis.row_join(basis * Matrix(signs))
    beta = v.multiply_elementwise(v).LUsolve(ones(len(alpha), 1))
    return beta, v * diag(*beta) * v.T


@erratum(
    TALK,
    "slide 17, (12) and (13)",
    "The proof's choice of signs can give a negative weight",
    ["with every $cᵢαᵢ = |αᵢ|$, the two equations give a non-negative $β$ for all non-dominant loadings."],
    [
        "that choice works if $α₁² ≥ α₂² + … + αₙ²$. Otherwise let the signs of the $cᵢαᵢ$ alternate. The "
        "theorem itself is true."
    ],
)
def weights(found: Counterexample) -> None:
    alpha = [HALF] * 3
    star, column = Star(alpha), Matrix(alpha)
    (printed, _), (beta, dual) = solved_weights(alpha, [1, 1]), solved_weights(alpha, [1, -1])
    found.check(
        not star.dominant and printed[-1] < 0,
        loadings(alpha),
        " is non-dominant, and the printed signs give $β$ the diagonal ",
        printed.T,
        ".",
        star=star,
        printed_beta=printed,
    )
    verdict = check_cmtfa(star, column * column.T)
    found.check(
        verdict and min(beta) >= 0 and (dual * column).is_zero_matrix and set(dual.diagonal()) == {1},
        "Alternating signs give ",
        beta.T,
        ", which proves the theorem for these loadings.",
        corrected_beta=beta,
        verdict=verdict,
    )


@erratum(
    TALK,
    "slides 18 and 23",
    "The rank can lie between 1 and n − 1",
    [DOMINANT, " has rank n − 1, so the solution of a star has rank 1 or n − 1 and no other."],
    [
        "for dominant loadings the rank is one less than the number of non-zero ones. The claim is true "
        "if none is 0, as slide 19 assumes; the model on slide 9 allows zeros."
    ],
)
def rank(found: Counterexample) -> None:
    alpha = [HALF, HALF**3, HALF**3, HALF * 0]
    star = Star(alpha)
    optimum = cmtfa(star)
    found.check(
        star.dominant and optimum.sigma_t == dominant_matrix(alpha),
        loadings(alpha),
        " is dominant, and its solution is ",
        optimum.sigma_t,
        ".",
        star=star,
        optimum=optimum,
    )
    found.check(
        1 < optimum.rank < len(alpha) - 1,
        f"Its rank is {optimum.rank}, and n = {len(alpha)}.",
        rank=optimum.rank,
    )


@erratum(
    TALK,
    "slide 22",
    "The probability of non-dominance is too high",
    ["n independent loadings, uniform from −1 to 1, are non-dominant with probability $1 − 1/n!$."],
    [
        "the probability is $1 − 1/(n − 1)!$. One given loading dominates with probability $1/n!$, and any "
        "of the n can."
    ],
)
def probability(found: Counterexample) -> None:
    for size in (2, 3):
        exact, printed = nondominance_probability(size), 1 - Rational(1, factorial(size))
        found.check(
            printed != exact == 1 - Rational(1, factorial(size - 1)),
            f"For n = {size}, exact integration gives ",
            exact,
            " and the printed formula ",
            printed,
            ".",
            probability=exact,
            printed_probability=printed,
        )


@erratum(
    TALK,
    "slide 22, (15)",
    "The sufficient condition is not sufficient",
    [
        "m clusters are all non-dominant with probability at least δ if ",
        Formula("n! ≥ 1/(1 − δ^(1/m))", r"n! \ge 1/(1 - \delta^{1/m})"),
        " for the least size n.",
    ],
    [
        "it is sufficient with $(n − 1)!$ on the left. The necessary condition (14) is true as printed, and "
        "stays so with the same change."
    ],
)
def sufficient_condition(found: Counterexample) -> None:
    size, wanted = 2, HALF
    conditions = cluster_conditions([size], wanted)
    found.check(
        factorial(size) >= 1 / (1 - wanted),
        f"One cluster of size {size} meets the printed condition for δ = ",
        wanted,
        ".",
    )
    found.check(
        not conditions.holds and not conditions.sufficient,
        "It is non-dominant with probability ",
        conditions.probability,
        ", and does not meet the corrected one.",
        conditions=conditions,
    )

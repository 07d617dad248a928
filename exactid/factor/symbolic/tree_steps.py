"""The derivation of the cases of a tree or a matrix, in words. Each formula for a case is solved for."""

from functools import cache

import sympy

from exactid.display.document import Document, Formula, Heading, Line, Part, Symbolic
from exactid.factor.decomposition import SIGMA_T
from exactid.factor.theorem_steps import Step
from exactid.factor.wording import duality_words, split_words
from exactid.fields.field import field_of
from exactid.inputs.names import counted
from exactid.results.certificate import Certificate
from exactid.search.stars.shapes import FREE, Form, Role, rank_one

PSI, SHORTEST = Formula("Ψ", r"\Psi"), Formula("ℓₖ", r"\ell_k")
DUALITY = Line(*(part for line in [split_words(True), *duality_words(True)] for part in (*line.parts, "\n")))
SHAPES = Line(
    "If T is one column t, its entries are ±1 where d is not 0, and the rows of ",
    Formula("Σt·t = 0", r"\Sigma_t t = 0"),
    " at the other places are linear equations for the rest. Then ",
    Formula("dᵢ = (Σ·t)ᵢ/tᵢ", r"d_i = (\Sigma \cdot t)_i / t_i"),
    ". If instead ",
    SIGMA_T,
    " has low rank, each diagonal entry is the one that makes a minor 0. Both are rational in the entries.",
)
SIGNS = Line(
    "The formula stays optimal while the unique variances are not negative, the vectors are long enough, and "
    "the pivots of ",
    SIGMA_T,
    " and of ",
    Formula("TTᵀ", r"TT^\top"),
    " keep their signs. Those inequalities, factored and without the ones that follow, are the conditions.",
)
POLYGON = Line(
    "In cluster k let ",
    Formula("aᵢ", "a_i"),
    " be the absolute loadings, ",
    Formula("hₖ", "h_k"),
    " their sum, and ",
    SHORTEST,
    " the largest less all the others, or 0 if that is negative. The cluster acts on T only through the sum ",
    Formula("zₖ", "z_k"),
    " of its vectors times their loadings. Like a chain of rods, that can have any length from ",
    SHORTEST,
    " to ",
    Formula("hₖ", "h_k"),
    ". So the least trace is the sum of the squared loadings less the least value of ",
    Formula("Σ Ψₖₘ zₖ·zₘ", r"\sum \Psi_{km}\, z_k \cdot z_m"),
    ", where ",
    PSI,
    " holds the correlations of the latent variables: a problem with one vector for each cluster.",
)
MULTIPLIERS = Line(
    "At the optimum of that problem there are multipliers ",
    Formula("eₖ", "e_k"),
    " with ",
    Formula("Σₘ Ψₖₘ zₘ = eₖzₖ", r"\sum_m \Psi_{km} z_m = e_k z_k"),
    ". A positive one holds its cluster at the shortest length, and adds ",
    Formula("eₖℓₖ·(−a₁, a₂, a₃, …)", r"e_k \ell_k (-a_1, a_2, a_3, \dots)"),
    " to the squared loadings on the diagonal of ",
    SIGMA_T,
    ", the largest loading first. A negative one holds it at the longest, and adds ",
    Formula("−eₖhₖ·(a₁, a₂, a₃, …)", r"-e_k h_k (a_1, a_2, a_3, \dots)"),
    ". A cluster in between has the multiplier 0 and adds nothing.",
)


def solved_case(second: str | None) -> list[Part]:
    """The multipliers and the saving, with the second vector free or at a length of this name."""
    field = field_of(parameters=["ell_1", "m", second or "y"])
    x, m, y = map(field.parameter, ["ell_1", "m", second or "y"])
    core = [[field.one, m], [m, field.one]]
    form = Form(field, [[0], [1]], [x, y], [x, y], core, [field.one] * 2, [field.one] * 2)
    shape = rank_one(form, [Role("dominant"), Role("dominant") if second else FREE], [1, -1], lambda z: -z)
    saving = -sum(shape.shifts, field.zero)
    first, other = (sympy.expand(e.sympy()) for e in shape.multipliers)
    return [
        "Solving gives ",
        Symbolic(sympy.Eq(sympy.Symbol("e_1"), first, evaluate=False)),
        " and ",
        Symbolic(sympy.Eq(sympy.Symbol("e_2"), other, evaluate=False)),
        ", so the trace falls by ",
        Symbolic(sympy.factor(saving.sympy())),
        ". ",
    ]


def two_cluster_steps() -> list[tuple[str, Line]]:
    reach = Formula("mℓ₁", r"m\ell_1")
    return [
        (
            "No cluster dominates",
            Line(
                "Let m be the absolute correlation of the two clusters, and number them so that ",
                Formula("ℓ₁ ≥ ℓ₂", r"\ell_1 \ge \ell_2"),
                ". If both are 0, so are both vectors and both multipliers: "
                "the tree's own common part is the "
                "solution. Otherwise the first vector is as short as it can be, "
                "and the second points against it, "
                "with a length as near to ",
                reach,
                " as it can have.",
            ),
        ),
        (
            "One cluster dominates",
            Line(
                "If ",
                Formula("ℓ₂ ≤ mℓ₁ ≤ h₂", r"\ell_2 \le m\ell_1 \le h_2"),
                ", the second vector is free. ",
                *solved_case(None),
            ),
        ),
        (
            "Both clusters dominate",
            Line("If ", reach, " is below the shortest length, take that. ", *solved_case("ell_2")),
        ),
        (
            "One cluster overwhelms the other",
            Line("If ", reach, " is above the longest length, take that. ", *solved_case("h_2")),
        ),
        (
            "No unique variance is negative",
            Line(
                "In each case a diagonal entry of ",
                SIGMA_T,
                " is at most ",
                Formula("aᵢ", "a_i"),
                " times the largest absolute loading of a dominant cluster, or "
                "is a squared loading, so it is at "
                "most 1. Hence CMTFA and MTFA have the same solution, and the "
                "four cases are all. Hasan, Wei and "
                "Moharrer (2020) treat the first.",
            ),
        ),
    ]


@cache
def tree_steps(clusters: int, has_theorem: bool) -> tuple[Step, ...]:
    """For a plain matrix, `clusters` is 0."""
    steps = [("The optimality conditions", DUALITY)]
    if clusters:
        steps += [("Each cluster is one vector", POLYGON), ("The multipliers give Σt", MULTIPLIERS)]
    else:
        steps.append(("Two shapes have a formula", SHAPES))
    steps += two_cluster_steps() if has_theorem and clusters == 2 else [("The conditions", SIGNS)]
    return tuple(Step(number, title, line) for number, (title, line) in enumerate(steps, 1))


def proof_words(certificate: Certificate) -> Document:
    cases = [case for case in certificate.witness["cases"] if "impossible" not in case]
    examples = sum(case["point"] is not None for case in cases)
    return [
        Heading("What the checker confirmed"),
        Line(
            f"For {counted(len(cases), 'case')}, the optimality conditions as "
            f"identities in the parameters, and "
            "each inequality that they need as a sum of products of the "
            "assumptions and the case's conditions. "
            f"For {examples} of them it confirmed a point that meets all of those.",
            " It also followed a tree of tests, which leads every value to a case."
            * certificate.claim["complete"],
        ),
        Line(
            "Not machine-checked: that the optimality conditions suffice, "
            "and that rods of given lengths reach "
            "every length between their shortest and their longest."
        ),
    ]

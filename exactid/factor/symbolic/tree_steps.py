"""The derivation of the cases of a tree or a matrix, in words. Each formula for a case is solved for."""

from functools import cache

import sympy

from exactid.display.document import Document, Heading, Line, Symbolic
from exactid.display.prose import say
from exactid.factor.theorem_steps import Step
from exactid.factor.wording import duality_words, split_words
from exactid.fields.field import field_of
from exactid.inputs.names import counted
from exactid.results.certificate import Certificate
from exactid.search.stars.shapes import FREE, Form, Role, rank_one

SHAPES = say(
    "If $T$ is one column $t$, its entries are $±1$ where $d$ is not 0, and the rows of $Σt·t = 0$ at the "
    "other places are linear equations for the rest. Then $dᵢ = (Σ·t)ᵢ/tᵢ$. If instead $Σt$ has low rank, "
    "each diagonal entry is the one that makes a minor 0. Both are rational in the entries."
)
SIGNS = say(
    "The formula stays optimal while the unique variances are not negative, the vectors are long enough, and "
    "the pivots of $Σt$ and of $TTᵀ$ keep their signs. Those inequalities, factored and without the ones "
    "that follow, are the conditions."
)
POLYGON = say(
    "In cluster $k$ let $aᵢ$ be the absolute loadings, $hₖ$ their sum, and $ℓₖ$ the largest less all the "
    "others, or 0 if that is negative. The cluster acts on $T$ only through the sum $zₖ$ of its vectors "
    "times their loadings. Like a chain of rods, that can have any length from $ℓₖ$ to $hₖ$. So the least "
    "trace is the sum of the squared loadings less the least value of $∑ Ψₖₘ zₖ·zₘ$, where $Ψ$ holds the "
    "correlations of the latent variables: a problem with one vector for each cluster."
)
MULTIPLIERS = say(
    "At the optimum of that problem there are multipliers $eₖ$ with $∑ₘ Ψₖₘ zₘ = eₖzₖ$. A positive one holds "
    "its cluster at the shortest length, and adds $eₖℓₖ·(−a₁, a₂, a₃, …)$ to the squared loadings on the "
    "diagonal of $Σt$, the largest loading first. A negative one holds it at the longest, and adds "
    "$−eₖhₖ·(a₁, a₂, a₃, …)$. A cluster in between has the multiplier 0 and adds nothing."
)
NONE_DOMINATES = say(
    "Let $m$ be the absolute correlation of the two clusters, and number them so that $ℓ₁ ≥ ℓ₂$. If both are "
    "0, so are both vectors and both multipliers: the tree's own common part is the solution. Otherwise the "
    "first vector is as short as it can be, and the second points against it, with a length as near to "
    "$mℓ₁$ as it can have."
)
NONE_NEGATIVE = say(
    "In each case a diagonal entry of $Σt$ is at most $aᵢ$ times the largest absolute loading of a dominant "
    "cluster, or is a squared loading, so it is at most 1. Hence CMTFA and MTFA have the same solution, and "
    "the four cases are all. Hasan, Wei and Moharrer (2020) treat the first."
)


def solved_case(opening: str, second: str | None) -> Line:
    """The multipliers and the saving, with the second vector free or at a length of this name."""
    field = field_of(parameters=["ell_1", "m", second or "y"])
    x, m, y = map(field.parameter, ["ell_1", "m", second or "y"])
    core = [[field.one, m], [m, field.one]]
    form = Form(field, [[0], [1]], [x, y], [x, y], core, [field.one] * 2, [field.one] * 2)
    shape = rank_one(form, [Role("dominant"), Role("dominant") if second else FREE], [1, -1], lambda z: -z)
    saving = Symbolic(sympy.factor(-sum(shape.shifts, field.zero).sympy()))
    first, other = (
        Symbolic(sympy.Eq(sympy.Symbol(f"e_{k}"), sympy.expand(e.sympy()), evaluate=False))
        for k, e in enumerate(shape.multipliers, 1)
    )
    return say(opening, " Solving gives ", first, " and ", other, ", so the trace falls by ", saving, ".")


def two_cluster_steps() -> dict[str, Line]:
    return {
        "No cluster dominates": NONE_DOMINATES,
        "One cluster dominates": solved_case("If $ℓ₂ ≤ mℓ₁ ≤ h₂$, the second vector is free.", None),
        "Both clusters dominate": solved_case("If $mℓ₁$ is below the shortest length, take that.", "ell_2"),
        "One cluster overwhelms the other": solved_case(
            "If $mℓ₁$ is above the longest length, take that.", "h_2"
        ),
        "No unique variance is negative": NONE_NEGATIVE,
    }


@cache
def tree_steps(clusters: int, has_theorem: bool) -> tuple[Step, ...]:
    """For a plain matrix, `clusters` is 0."""
    steps = {"Two shapes have a formula": SHAPES}
    if clusters:
        steps = {"Each cluster is one vector": POLYGON, "The multipliers give Σt": MULTIPLIERS}
    steps |= two_cluster_steps() if has_theorem and clusters == 2 else {"The conditions": SIGNS}
    first = Step(1, "The optimality conditions", split_words(True), *duality_words(True))
    return (first, *(Step(number, title, line) for number, (title, line) in enumerate(steps.items(), 2)))


def proof_words(certificate: Certificate) -> Document:
    cases = [case for case in certificate.witness["cases"] if "impossible" not in case]
    examples = sum(case["point"] is not None for case in cases)
    cover = " It also followed a tree of tests, which leads every value to a case."
    return [
        Heading("What the checker confirmed"),
        Line(
            f"For {counted(len(cases), 'case')}, the optimality conditions as identities in the parameters, "
            "and each inequality that they need as a sum of products of the assumptions and the case's "
            f"conditions. For {examples} of them it confirmed a point that meets all of those.",
            cover if certificate.claim["complete"] else "",
        ),
        Line(
            "Not machine-checked: that the optimality conditions suffice, and that rods of given lengths "
            "reach every length between their shortest and their longest."
        ),
    ]

"""The sentences that the explanations about least traces share, so that each letter has one meaning."""

from exactid.display.document import Line
from exactid.display.prose import say


def split_words(constrained: bool, weighted: bool = False) -> Line:
    return say(
        "A split of the covariance matrix is $Σ = Σt + D$, where $D$ is the diagonal matrix of the unique "
        "variances $dᵢ$. It is feasible if the common part $Σt$ is positive semidefinite",
        " and every $dᵢ ≥ 0$." if constrained else ". MTFA lets a $dᵢ$ be negative.",
        " We want the feasible split whose $Σt$ has the least trace",
        ", in which diagonal entry $i$ has the weight $wᵢ$." if weighted else ".",
    )


def duality_words(constrained: bool, weighted: bool = False) -> list[Line]:
    """The test of optimality, and why it suffices."""
    unit, change = ("wᵢ", "wᵢxᵢ") if weighted else ("1", "xᵢ")
    length, term = (f"{unit} + μᵢ", f"({unit} + μᵢ)xᵢ") if constrained else (unit, change)
    slack = (
        "Where $μᵢ > 0$ we have $dᵢ = 0$, so the rival cannot raise that entry, and $μᵢxᵢ ≤ 0$. "
        if constrained
        else ""
    )
    return [
        say(
            "To rule out all other splits at once, it is enough to find a matrix $T$ with $Σt·T = 0$ whose "
            f"row $i$ has the squared length ${length}$",
            ", where $μᵢ ≥ 0$, and $μᵢ = 0$ outside $I(D)$, the set of the $i$ with $dᵢ = 0$."
            if constrained
            else ".",
            " This is the optimality theorem that Hasan, Wei and Moharrer (2020) use.",
        ),
        say(
            "For let $R$ be the common part of a rival split. Then $R − Σt$ is diagonal, say with the "
            "entries $xᵢ$. As $R$ is semidefinite, $TᵀRT$ has a trace of at least 0. As $Σt·T = 0$, that "
            f"trace is the sum of the ${term}$. {slack}So the sum of the ${change}$, by which the rival's "
            "trace exceeds ours, is at least 0. This is called weak duality."
        ),
    ]


def lower_bound_words(constrained: bool, weighted: bool) -> Line:
    unit, term = ("wᵢ", "wᵢdᵢ") if weighted else ("1", "dᵢ")
    return say(
        "Lower bound: the certificate holds a semidefinite matrix $Y$ whose diagonal entries are "
        f"{'at least ' if constrained else ''}${unit}$. With $tr$ for the trace, any feasible split has "
        f"$tr(Σt·Y) ≥ 0$, since both are semidefinite. So the sum of its ${term}$ is at most "
        "$tr(DY) ≤ tr(ΣY)$, which limits how far its trace can fall below that of $Σ$. This is called weak "
        "duality."
    )

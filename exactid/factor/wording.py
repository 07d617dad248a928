"""The words of the proofs about least traces, in one place so that each letter has one meaning."""

from collections.abc import Sequence

from exactid.display.document import Document, Grid, Line
from exactid.display.prose import formula, indexed, say
from exactid.kernel.matrix import Matrix, beside
from exactid.kernel.reading import Symbol
from exactid.results.certificate import Certificate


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


def split_proof(certificate: Certificate, variables: Sequence[Symbol], common: Matrix) -> Document:
    """Why a split of numbers is optimal, or as near as its bounds say. `common` is the diagonal of Σt."""
    field, claim = certificate.field, certificate.claim
    constrained, weighted = claim["constrained"], "weights" in claim
    feasible: Document = [
        split_words(constrained, weighted),
        say(
            "The certificate proves this split feasible. Off its diagonal $Σt$ equals $Σ$, and its diagonal "
            "holds the common variances."
        ),
        Line("Variances: ", Grid(field, beside([common, claim["d"]]), variables, ["common", "unique (d)"])),
    ]
    if "dual" in certificate.witness:
        return [*feasible, *duality_words(constrained, weighted), *dual_words(certificate, variables)]
    lower, upper = field.number(claim["lower"]), field.number(claim["upper"])
    return [
        *feasible,
        Line("Upper bound: this split shows that the least trace is at most ", upper, "."),
        lower_bound_words(constrained, weighted),
        Line("Here it shows that no feasible trace is below ", lower, "."),
        say(
            "Each variable: let $ε$ be the gap between these bounds. By the inequality of Cauchy and "
            "Schwarz, the squared distance from a unique variance above to the optimal one is at most "
            "$ε$ times the common variance beside it",
            ", over its weight." if weighted else ".",
        ),
    ]


def dual_words(certificate: Certificate, variables: Sequence[Symbol]) -> Document:
    """The witness of the optimality theorem of Hasan, Wei and Moharrer (2020)."""
    field, dual = certificate.field, certificate.witness["dual"]
    table = dual["vectors"].transposed()
    columns = [formula(indexed("v", k + 1)) for k in range(table.width)]
    if certificate.claim["constrained"]:
        table, columns = beside([table, certificate.values["mu"]]), [*columns, formula("μ")]
    return [
        say("Here $T$ has the columns $√cₖ·vₖ$, with these numbers $cₖ$ and vectors $vₖ$."),
        say("$c = $", Grid(field, dual["weights"].transposed())),
        Line(Grid(field, table, variables, columns)),
    ]

"""The sentences that the answers about symbolic models share."""

from collections.abc import Sequence
from typing import Any

import sympy

from exactid.display.document import Document, Heading, Line, Part, Symbolic, joined
from exactid.display.prose import say
from exactid.factor.symbolic.hypotheses import Hypotheses
from exactid.fields.field import Number
from exactid.fields.polynomials import factors
from exactid.results.certificate import Certificate

MOST_ASSUMPTIONS_SHOWN = 8
STAR_DOMAIN = " with loadings from −1 to 1"


def without_even_bars(expression: Any) -> Any:
    """|x|² is x², as parameters are real. SymPy does not know that of a plain symbol."""
    powers = (x for x in expression.atoms(sympy.Pow) if isinstance(x.base, sympy.Abs) and x.exp.is_even)
    return expression.xreplace({x: x.base.args[0] ** x.exp for x in powers})


def factored(hypotheses: Hypotheses, number: Number) -> Any:
    if not number.parameters():
        return number.sympy()
    (constant, parts), (scale, below) = factors(number.numerator()), factors(number.denominator())
    written = hypotheses.written
    return without_even_bars(
        sympy.Mul(written(constant / scale), *map(written, parts), *(1 / written(x) for x in below))
    )


def point_line(before: str, point: dict[Any, Any], after: str) -> Line:
    values = [sympy.Eq(x, value, evaluate=False) for x, value in point.items()]
    return Line(before, *listed(values, len(values)), after)


def point_facts(point: dict[Any, Any] | None) -> dict[str, str] | None:
    return {x.name: str(value) for x, value in point.items()} if point else None


def listed(relations: Sequence[Any], most: int) -> list[Part]:
    parts = joined(map(Symbolic, relations[:most]))
    return [*parts, f" and {len(relations) - most} more"] if len(relations) > most else parts


def assumed(hypotheses: Hypotheses, domain: str = STAR_DOMAIN) -> Document:
    """What an answer for all parameters rests on."""
    relations = listed(hypotheses.relations, MOST_ASSUMPTIONS_SHOWN)
    document: Document = [
        Line(
            f"For real parameters{domain}",
            (" and " if domain else " with ") if relations else "",
            *relations,
            ".",
        )
    ]
    if hypotheses.unread:
        document.append(Line("Not used in proofs: ", *listed(hypotheses.unread, MOST_ASSUMPTIONS_SHOWN), "."))
    return document


def case_proof_words(certificate: Certificate) -> Document:
    cases = certificate.witness["cases"]
    length = certificate.claim["models"][0]["alpha"].width
    impossible = sum("impossible" in case for case in cases)
    return [
        Heading("What the checker checked"),
        say(
            f"First, the theorem for all stars of {length} loadings, which star_theorem({length}) derives. "
            "Let $α$ be the column of the loadings $α₁, α₂, …$, and $δₖ$ the size of $αₖ$ less the sum of "
            "the other sizes. If no $δₖ$ is positive, then $Σt = ααᵀ$. If $δₖ ≥ 0$, then $αₖ$ dominates: "
            "$δₖ|αₖ|$ is taken from diagonal entry $k$ of $ααᵀ$, and $δₖ|αᵢ|$ is added to each other "
            "diagonal entry $i$."
        ),
        Line(
            "Then, for each case, that the matrix is the theorem's as an identity in the parameters, and "
            "that the theorem's condition holds: its opposite and the assumptions add up to 0 > 0.",
            f" Of the {len(cases)} cases, {impossible} cannot occur." if impossible else "",
        ),
    ]

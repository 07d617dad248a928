"""The sentences that the answers about symbolic stars share."""

from collections.abc import Sequence
from typing import Any

from exactid.display.document import Document, Formula, Heading, Line, Part, Symbolic, joined
from exactid.factor.symbolic.hypotheses import Hypotheses
from exactid.results.certificate import Certificate

MOST_ASSUMPTIONS_SHOWN = 8


def listed(relations: Sequence[Any], most: int) -> list[Part]:
    parts = joined(map(Symbolic, relations[:most]))
    return [*parts, f" and {len(relations) - most} more"] if len(relations) > most else parts


def assumed(hypotheses: Hypotheses) -> Document:
    """What an answer for all parameters rests on."""
    relations = listed(hypotheses.relations, MOST_ASSUMPTIONS_SHOWN)
    document: Document = [
        Line("For real parameters with loadings from −1 to 1", " and " if relations else "", *relations, ".")
    ]
    if hypotheses.unread:
        document.append(Line("Not used in proofs: ", *listed(hypotheses.unread, MOST_ASSUMPTIONS_SHOWN), "."))
    return document


def case_proof_words(certificate: Certificate) -> Document:
    cases = certificate.witness["cases"]
    length = certificate.claim["models"][0]["alpha"].width
    impossible = sum("impossible" in case for case in cases)
    return [
        Heading("What the kernel checked"),
        Line(
            f"The theorem for all loadings of length {length}, which star_theorem({length}) derives. With ",
            Formula("δₖ", r"\delta_k"),
            " the size of loading k less the sum of the other sizes, the solution is ",
            Formula("ααᵀ", r"\alpha\alpha^\top"),
            " if no ",
            Formula("δₖ", r"\delta_k"),
            " is positive. If ",
            Formula("δₖ ≥ 0", r"\delta_k \ge 0"),
            ", then ",
            Formula("δₖ|αᵢ|", r"\delta_k |\alpha_i|"),
            " is taken from diagonal entry i = k and added to each other one.",
        ),
        Line(
            "For each case, that the matrix is the theorem's as an identity in the parameters, and that the "
            "theorem's condition holds: its opposite and the assumptions add up to 0 > 0.",
            f" Of the {len(cases)} cases, {impossible} cannot occur." if impossible else "",
        ),
    ]

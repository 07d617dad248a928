"""A difference on a word whose weights were enclosed, since their exact values have too many digits."""

from decimal import ROUND_CEILING, ROUND_FLOOR

from exactid.display.document import Document, Line
from exactid.fields.rationals import rounded
from exactid.kernel.processes.rounding import Ball
from exactid.results.certificate import Certificate

DIGITS = 6


def enclosures(certificate: Certificate) -> list[tuple[str, str]]:
    """The ends of the two weights and of their gap, rounded outwards."""
    first, second = certificate.values["balls"]
    return [ends(first), ends(second), ends(first + -second)]


def ends(ball: Ball) -> tuple[str, str]:
    middle, radius = (part.fractions()[0][0] for part in (ball.middle, ball.radius))
    low, high = rounded(middle - radius, DIGITS, ROUND_FLOOR), rounded(middle + radius, DIGITS, ROUND_CEILING)
    return f"{low:g}", f"{high:g}"


def enclosed_weights(certificate: Certificate, noun: str) -> Document:
    subjects = (
        f"Its {noun} in the first model",
        f"Its {noun} in the second model",
        "The first less the second",
    )
    pairs = zip(subjects, enclosures(certificate), strict=True)
    return [
        *(Line(f"{subject}: from {low} to {high}") for subject, (low, high) in pairs),
        Line("The gap is more than rounding can explain."),
    ]


def enclosed_proof() -> Document:
    return [
        Line(
            "The weight of a word is a sum of products of a model's entries, and its exact value is very "
            "long here. So the checker gives each entry an interval that covers its rounding, and multiplies "
            "those out along the word. The two intervals that come out do not meet."
        )
    ]

"""A word on which two models differ, and its weights in words."""

from collections.abc import Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR
from typing import Any

from exactid.display.document import Document, Heading, Line, Part, Table, Unabridged, Word
from exactid.display.prose import say
from exactid.fields.field import Number
from exactid.fields.rationals import rounded
from exactid.kernel.processes.equivalence import weight_of
from exactid.kernel.processes.rounding import Ball
from exactid.models.process import ProcessModel
from exactid.models.weights import exact_weight_of
from exactid.processes.wording import point_words, representation_words, side_by_side_words
from exactid.results.certificate import Certificate

BEYOND_ROUNDING = Line("The gap is more than rounding can explain.")
LONGEST_READABLE = 10**14
DIGITS = 6


class Separation:
    """The certificate of a difference has the word's exact weights."""

    def __init__(self, models: Sequence[ProcessModel], certificate: Certificate) -> None:
        self.models, self.certificate = models, certificate
        self.field, self.claim, self.word = certificate.field, certificate.claim, certificate.claim["word"]
        self.noun = "probability" if all(model.gives_probabilities for model in models) else "weight"

    def weights(self) -> list[Number]:
        return list(map(self.field.scalar, self.certificate.values["weights"]))

    def probabilities(self) -> tuple[Any, ...]:
        return tuple(weight.sympy() for weight in self.weights())

    def facts(self) -> dict[str, Any]:
        return {"probabilities": list(map(str, self.weights()))}

    def summary(self) -> Document:
        title = "A shortest separating word: " if self.claim["shortest"] else "A separating word: "
        margin = [BEYOND_ROUNDING] if "errors" in self.claim else []
        return [Heading("different"), Line(title, Word(self.word)), *self._weight_lines(), *margin]

    def _weight_lines(self) -> Document:
        (first, second), values = self.weights(), self.certificate.values
        # The digits of a rounded model's weights mean nothing after the first few.
        exact = not any(model.lifting.rounded for model in self.models)
        lines: Document = [
            Line(f"Its {self.noun} in the first model: ", Unabridged(first) if exact else first),
            Line(f"Its {self.noun} in the second model: ", Unabridged(second) if exact else second),
        ]
        if "point" in self.claim:
            point = point_words(self.field, self.claim["point"])
            here, there = map(self.field.constants.scalar, values["weights_at_point"])
            lines.append(
                Line("Both models are valid at ", *point, ", where these are ", here, " and ", there, ".")
            )
        elif any(weight.reduced().denominators[0] > LONGEST_READABLE for weight in values["weights"]):
            lines.append(Line("The first less the second: ", first - second))
        return lines

    def proof(self) -> Document:
        field, word, witness = self.field, self.word, self.certificate.witness
        processes = [model.process(field) for model in self.models]
        prefixes = [word[:length] for length in sorted({*range(min(len(word), 6)), len(word)})]
        rows: list[list[Part]] = [
            [Word(w), *(field.scalar(weight_of(p, w)) for p in processes)] for w in prefixes
        ]
        last = len(rows) - 1
        lines: Document = [
            representation_words(*self.models),
            Line("One word with different weights is a proof. Multiplying out along it gives:"),
            Table(["word", "first model", "second model"], rows, frozenset({(last, 1), (last, 2)})),
        ]
        if not self.claim["shortest"]:
            return [*lines, Line("It was not proved that no shorter word separates the models.")]
        if witness is None:
            return [*lines, Line("Every shorter word was tried, and the models agree on each.")]
        layers = say(
            f"To show that no shorter word separates them, the certificate has {witness['basis'].width:,} "
            "columns that $π$ sends to 0. They span nested subspaces. The first holds $f$, and each $T(s)$ "
            "maps one into the next, so they hold $T(w)·f$ for every shorter word $w$."
        )
        return [*lines, side_by_side_words(), layers]


class EnclosedSeparation(Separation):
    """The weights were enclosed, since their exact values have too many digits."""

    def probabilities(self) -> tuple[Any, ...]:
        field = self.field
        return tuple(exact_weight_of(field, model.process(field), self.word) for model in self.models)

    def facts(self) -> dict[str, Any]:
        return {"probability_bounds": list(map(ends, self.certificate.values["balls"]))}

    def _weight_lines(self) -> Document:
        first, second = self.certificate.values["balls"]
        return [
            Line(f"{subject}: from {low} to {high}")
            for subject, (low, high) in [
                (f"Its {self.noun} in the first model", ends(first)),
                (f"Its {self.noun} in the second model", ends(second)),
                ("The first less the second", ends(first + -second)),
            ]
        ]

    def proof(self) -> Document:
        return [
            Line(
                "The weight of a word is a sum of products of a model's entries, and its exact value is very "
                "long here. So the checker gives each entry an interval that covers its rounding, and "
                "multiplies those out along the word. The two intervals that come out do not meet."
            )
        ]


def ends(ball: Ball) -> tuple[str, str]:
    """Rounded outwards."""
    middle, radius = (part.fractions()[0][0] for part in (ball.middle, ball.radius))
    low, high = rounded(middle - radius, DIGITS, ROUND_FLOOR), rounded(middle + radius, DIGITS, ROUND_CEILING)
    return f"{low:g}", f"{high:g}"

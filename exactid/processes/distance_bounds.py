"""How far apart are two models at any length?"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from decimal import ROUND_CEILING, ROUND_FLOOR
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Grid, Heading, Line
from exactid.display.numbers import bound_text
from exactid.display.prose import say
from exactid.fields.errors import InputError
from exactid.fields.field import Number
from exactid.inputs.names import as_count, counted
from exactid.models.base import common_field
from exactid.models.process import ProcessModel, comparison_field
from exactid.processes.distance_proofs import bounds_certificate, exact_certificate, has_real_weights
from exactid.processes.wording import NOTHING_PROVED, agreement_words, total_variation_words
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.proposal import OutOfReach

MAX_LENGTH = 10**100
CLOSE = Fraction(1, 4)


class DistanceBounds(Result):
    """What `distance` returns."""

    models: tuple[ProcessModel, ...]
    length: int
    """The number of symbols whose laws are compared."""

    def __init__(
        self,
        models: Sequence[ProcessModel],
        length: int,
        certificate: Certificate | None,
        as_read: bool,
        reason: str = "",
    ) -> None:
        super().__init__(models, certificate)
        self.length, self._as_read, self._reason = length, as_read, reason

    @cached_property
    def lifted(self) -> DistanceBounds:
        """The answer for the numbers as read, which is worked out when it is asked for."""
        return self if self._as_read else solve(self.models[0], self.models[1], self.length, as_read=True)

    @cached_property
    def bounds(self) -> tuple[Any, Any]:
        """A proven lower and upper bound on the total variation. For an automaton the upper may be `oo`."""
        from sympy import oo

        lower, upper = self._ends
        return lower.sympy(), oo if upper is None else upper.sympy()

    @property
    def exact(self) -> bool:
        """Whether the bounds meet."""
        lower, upper = self._ends
        return upper is not None and lower == upper

    @property
    def _are_laws(self) -> bool:
        return all(model.gives_probabilities for model in self.models)

    @cached_property
    def _ends(self) -> tuple[Number, Number | None]:
        if self.certificate is None:
            field = common_field(*self.models)
            return field.zero, field.one if self._are_laws else None
        field, values = self.certificate.field, self.certificate.values
        if "total_variation" in values:
            return (total := field.scalar(values["total_variation"])), total
        lower, upper = values["lower"], values["upper"]
        return field.number(lower), None if upper is None else field.number(upper)

    def _summary(self) -> Document:
        title, (lower, upper) = f"total variation at length {self.length:,}: ", self._ends
        if self.exact:
            return [Heading(title, lower)]
        low = bound_text(lower.fraction() or Fraction(0), 4, ROUND_FLOOR)
        if upper is None:
            why = self._reason or "the absolute values of an automaton's weights grow too fast"
            return [Heading(f"{title}at least {low}"), Line(f"No upper bound was found: {why}.")]
        highest = upper.fraction() or Fraction(0)
        lines: Document = [Heading(f"{title}between {low} and {bound_text(highest, 4, ROUND_CEILING)}")]
        if self._reason:
            lines.append(Line(f"No more is known: {self._reason}."))
        elif self._are_laws and highest < 1:
            lines.append(Line(in_words(self.models[0], self.length, highest)))
        return lines

    def _caveats(self) -> Document:
        if not self._as_read:
            rounding = Line("The input was rounded, and the bounds hold for all models within the rounding.")
            return [*self._assumed_start(), rounding]
        return super()._caveats()

    def _proof(self) -> Document:
        if self.certificate is None:
            return [NOTHING_PROVED]
        if not self.models[0].emits_symbols:
            from exactid.processes.density_distance import explain_densities

            return explain_densities(self.certificate)
        lines: Document = [total_variation_words(self.length)]
        proofs = self.proof.witness
        if self.proof.claim["kind"] == "distance":
            proofs = [{"method": "sum", "length": self.length, "witness": proofs}]
        for proof in proofs:
            lines += self._method(proof)
        if "errors" in self.proof.claim:
            lines.append(
                Line(
                    "Rounding moves a model by at most half the errors of its start and of each step, added "
                    "up. Both bounds were widened by that much for each model."
                )
            )
        return lines

    def _method(self, proof: dict[str, Any]) -> Document:
        if proof["method"] == "simulation":
            return self._simulation(proof)
        if proof["method"] == "phases":
            blocks = f"{counted(proof['count'], 'block')} of {counted(proof['block'], 'symbol')}"
            return [
                Line(
                    f"For a lower bound, cut the start of a word into {blocks}. The certificate gives each "
                    "block a complex number of modulus at most 1. The means of their product under the two "
                    "models differ by at most twice the total variation, and each mean is a matrix power."
                )
            ]
        if proof["method"] == "words":
            length = proof["prefix"] + proof["suffix"]
            more = "" if length == self.length else " Longer words tell more, so this is a lower bound."
            return [
                Line(f"The checker added up the words of length {length:,}, to {proof['bits']} bits.{more}")
            ]
        if proof["witness"] is None:
            return [Line("The checker added up every word exactly.")]
        return [agreement_words()]

    def _simulation(self, proof: dict[str, Any]) -> Document:
        source, target = ("second", "first") if proof["source"] else ("first", "second")
        return [
            say(
                f"For an upper bound, let the {target} model imitate the {source}. Row $i$ of the matrix $S$ "
                f"writes state $i$ of the {source} as a combination of states of the {target}."
            ),
            say("$S = $", Grid(self.proof.field, proof["matrix"])),
            say(
                f"Let the matrix $T(s)$ emit the symbol $s$ and move in the {source} model, and $U(s)$ in "
                f"the {target}. A perfect imitation would have $T(s)·S = S·U(s)$, and a step misses by the "
                "difference. Swap the models one step at a time: the total variation is at most half of "
                "what is missed at the start, at the end, and at each step, weighed by how often each "
                "state is visited."
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        bounds = [None if end is None else str(end) for end in self._ends]
        return {"length": self.length, "bounds": bounds, "exact": self.exact}


def in_words(model: ProcessModel, length: int, upper: Fraction) -> str:
    steps = counted(length, "symbol" if model.emits_symbols else "observation")
    most = bound_text(upper, 2, ROUND_CEILING)
    return f"No event in {steps} differs by more than {most}."


def distance(a: ProcessModel, b: ProcessModel, length: int) -> DistanceBounds:
    """Proven `.bounds` on the total variation between the laws of the first `length` symbols.

    That is the most by which the probability of any event differs. The bounds meet, and the result is
    `.exact`, where the exact sum is in reach. For rounded models they hold for all within the rounding.

    >>> import exactid as ex
    >>> fair, bent = ex.HMM([1], [[1]], [["1/2", "1/2"]]), ex.HMM([1], [[1]], [["1/3", "2/3"]])
    >>> ex.distance(fair, bent, 3).bounds
    (13/54, 13/54)
    >>> ex.distance(fair, bent, 10**6).bounds[0] > 0.999
    True
    """
    field = comparison_field(a, b, densities=True)
    length = as_count(length, "length", MAX_LENGTH)
    if field.parameters:
        raise InputError(f"a distance needs a value for each parameter; give one to {', '.join(field.names)}")
    if not has_real_weights(a, b, field):
        raise InputError("a distance has bounds only if the weights are real, and an automaton's are not")
    return solve(a, b, length, as_read=not (a.lifting.rounded or b.lifting.rounded))


def solve(a: ProcessModel, b: ProcessModel, length: int, as_read: bool) -> DistanceBounds:
    if as_read and a.emits_symbols:
        with suppress(OutOfReach):
            return DistanceBounds([a, b], length, exact_certificate(a, b, length), as_read)
    try:
        return DistanceBounds([a, b], length, any_bounds(a, b, length, as_read=as_read), as_read)
    except OutOfReach as limit:
        return DistanceBounds([a, b], length, None, as_read, str(limit))


def any_bounds(a: ProcessModel, b: ProcessModel, length: int, **options: bool) -> Certificate:
    if a.emits_symbols:
        return bounds_certificate(a, b, length, **options)
    from exactid.processes.density_distance import density_certificate

    return density_certificate([a, b], length, **options)


def closeness(a: ProcessModel, b: ProcessModel) -> tuple[int, Fraction] | None:
    """A length, and a small upper bound on the distance there. None unless the models are close."""
    field, found = common_field(a, b), None
    if not all(m.gives_probabilities for m in (a, b)) or field.parameters:
        return None

    def upper(length: int) -> Fraction:
        bound: Fraction = any_bounds(a, b, length, only_upper=True).values["upper"]
        return bound

    with suppress(OutOfReach):
        if (short := upper(10)) <= CLOSE:
            # The bound grows no faster than the length, or not much.
            length = 1000 if short * 100 <= 2 else 100
            found = (length, long) if (long := upper(length)) <= 2 * CLOSE else (10, short)
    return found

"""The bases of all results."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from typing import TYPE_CHECKING, Any

from exactid.display.document import Document, Line, Symbolic, in_notation
from exactid.display.shown import Explanation, Shown
from exactid.fields.advice import advice
from exactid.fields.charts import Rate
from exactid.fields.rationals import Notation
from exactid.models.catalogue import UNIFORM_START
from exactid.results.certificate import Certificate

if TYPE_CHECKING:
    from exactid.models.base import Model

_recorded: ContextVar[list[Result] | None] = ContextVar("recorded", default=None)


class Result(Shown):
    """An answer about some models. A subclass gives `_summary`, `_proof` and `_facts`."""

    def __init__(self, models: Sequence[Model], certificate: Certificate | None) -> None:
        self.models = tuple(models)
        """The models that the question was about, as a tuple."""
        self.certificate = certificate
        """The `Certificate` that proves the answer, or None if nothing was proved."""
        if (results := _recorded.get()) is not None:
            results.append(self)

    @property
    def proof(self) -> Certificate:
        """The certificate, for code that knows that there is one."""
        if self.certificate is None:
            raise ValueError("nothing was proved, so there is no certificate")
        return self.certificate

    @property
    def rounded(self) -> bool:
        """Whether one of the models came from rounded numbers."""
        return any(model.lifting.rounded for model in self.models)

    @cached_property
    def lifted(self) -> Any:
        """The answer for the numbers as read. A question that allows for rounding sets it."""
        return self

    @property
    def denominators(self) -> tuple[Any, ...]:
        """The polynomials in the parameters that the answer assumes to be non-zero."""
        return tuple(dict.fromkeys(factor for model in self.models for factor in model.denominators))

    def explain(self) -> Explanation:
        """The answer with its proof, drawn from the certificate."""
        notes = dict.fromkeys(model.proof_note for model in self.models if model.proof_note)
        document = [*self._opening(), *map(Line, notes), *self._proof(), *self._caveats()]
        return Explanation(in_notation(document, self._notation()))

    def to_json(self) -> dict[str, Any]:
        """The answer as plain data, with exact numbers as text."""
        facts = {**self._facts(), "rounded": self.rounded}
        if self._assumed_start():
            facts["uniform_start"] = True
        if self.denominators:
            facts["denominators"] = list(map(str, self.denominators))
        return facts

    def _notation(self) -> Notation:
        return max((model._notation() for model in self.models), default=Notation.FRACTIONS)

    def _summary(self) -> Document:
        raise NotImplementedError

    def _opening(self) -> Document:
        """What an explanation starts with. A summary that needs the proof's definitions gives way to it."""
        return self._summary()

    def _proof(self) -> Document:
        raise NotImplementedError

    def _facts(self) -> dict[str, Any]:
        raise NotImplementedError

    def _caveats(self) -> Document:
        lines: Document = [
            Line("Assumes that ", Symbolic(factor), " is not 0.") for factor in self.denominators
        ]
        lines += self._assumed_start()
        charts = {x.symbol: x for m in self.models for x in m.field.charts.values()}
        charts |= {x.symbol: x for x in self.certificate.field.charts.values()} if self.certificate else {}
        if ranges := [chart.range_text() for chart in charts.values() if isinstance(chart, Rate)]:
            lines.append(Line(f"Assumes that {' and '.join(ranges)}, so that the roots are real."))
        if self.rounded and self.lifted is self:
            lines.append(Line("This is for the numbers as read, with no allowance for their rounding."))
        if self.rounded:
            where = advice(": see each model's .lifting for the exact numbers used")
            lines.append(Line(f"The input was rounded{where}."))
        return lines

    def _assumed_start(self) -> Document:
        return [Line(UNIFORM_START)] if any(model.has_assumed_start for model in self.models) else []

    def _document(self) -> Document:
        return [*self._summary(), *self._caveats()]


class Verdict(Result):
    """Yes, no or undecided. `bool()` gives the first two and raises on the third."""

    def __init__(
        self, answer: bool | None, models: Sequence[Model], certificate: Certificate | None, reason: str = ""
    ) -> None:
        super().__init__(models, certificate)
        self._answer = answer
        self.reason = reason
        """Why the verdict is undecided. Some questions also give the reason for a no."""

    @property
    def decided(self) -> bool:
        """Whether the verdict is yes or no."""
        return self._answer is not None

    @property
    def verdict(self) -> str:
        """One of "yes", "no" and "undecided"."""
        return {True: "yes", False: "no", None: "undecided"}[self._answer]

    def __bool__(self) -> bool:
        if self._answer is None:
            raise ValueError(f"the verdict is undecided ({self.reason}); test .decided first")
        return self._answer

    def _caveats(self) -> Document:
        lifted = self.lifted
        if self.decided or lifted is None or not lifted.decided:
            return super()._caveats()
        return [
            Line(f"For the numbers as read{advice(' (.lifted)')}, the answer is {lifted.verdict}."),
            *super()._caveats(),
        ]

    def to_json(self) -> dict[str, Any]:
        lifted = self.lifted
        return {
            "verdict": self.verdict,
            **({"lifted": lifted.verdict} if lifted is not None and lifted is not self else {}),
            **({"reason": self.reason} if self.reason else {}),
            **super().to_json(),
        }


@contextmanager
def recording() -> Iterator[list[Result]]:
    """Yields a list that gains each result made in this thread until the block ends."""
    results: list[Result] = []
    token = _recorded.set(results)
    try:
        yield results
    finally:
        _recorded.reset(token)

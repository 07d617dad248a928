"""The answer to "is this process ergodic?"."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Grid, Heading, Line, Name
from exactid.inputs.names import counted
from exactid.models.process import ProcessModel
from exactid.results.certificate import Certificate
from exactid.results.minimization import explain_reductions
from exactid.results.result import Verdict
from exactid.results.stationary import TOTAL, StationaryLaws


class Ergodicity(Verdict):
    """What `ergodic` returns. The stationary laws can have long entries, so they are found when asked for."""

    def __init__(
        self,
        model: ProcessModel,
        certificate: Certificate,
        find_laws: Callable[[ProcessModel], StationaryLaws],
    ) -> None:
        self.components: int = certificate.values["components"]
        self._model, self._find_laws = model, find_laws
        super().__init__(self.components == 1, [model], certificate)

    @cached_property
    def stationary(self) -> StationaryLaws:
        """The stationary laws of the model's states, as a result with a certificate of its own."""
        return self._find_laws(self._model)

    @property
    def stationary_law(self) -> Any:
        """The only stationary law. Raises if there are several, as even an ergodic process can have."""
        return self.stationary.law

    @property
    def stationary_laws(self) -> tuple[Any, ...]:
        """The extreme stationary laws."""
        return self.stationary.laws

    def _summary(self) -> Document:
        verdict = "ergodic" if self else f"not ergodic: {self.components:,} components"
        return [
            Heading(verdict + ", for generic values of the parameters" * bool(self.proof.field.parameters))
        ]

    def _proof(self) -> Document:
        if "sink" in self.proof.witness:
            sink = Name(self._model.names["states"][self.proof.witness["sink"]])
            return [
                Line("Every state leads to the state ", sink, ", so the states have only one closed class."),
                Line("The fixed space of ", TOTAL, " then has dimension 1, in a minimal representation too."),
                Line("By the first talk's theorem, the process is ergodic."),
            ]
        size = counted(self.proof.values["dimension"], "state")
        return [
            *explain_reductions(self.proof),
            Line(f"An invertible block of the Hankel matrix shows that this form, with {size}, is minimal."),
            Line("In it, ", TOTAL, " fixes the transpose of each row of F."),
            Line("F = ", Grid(self.proof.field, self.proof.witness["fixed"])),
            Line(
                "Each row has a state to itself, and the other columns of M − I are independent. So the "
                f"fixed space has dimension {self.components:,}. By the first talk's theorem, the process is "
                "ergodic exactly when that is 1."
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        return {"components": self.components}

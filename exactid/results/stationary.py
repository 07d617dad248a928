"""The stationary laws of a model."""

from functools import cached_property
from typing import Any

from exactid.display.document import Document, Formula, Grid, Heading, Line
from exactid.fields.errors import InputError
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.ergodicity import MARKOV_TYPES
from exactid.kernel.processes.quantum import Blocks
from exactid.models.process import ProcessModel
from exactid.results.certificate import Certificate
from exactid.results.result import Result

TOTAL = Formula("M = Σ T(a)", r"M = \sum_a T(a)")


class StationaryLaws(Result):
    """A law is a row with an entry a state, or for a quantum model a density matrix.

    `count` is the dimension of the space that the laws span. `model` is the model whose states they are over.
    """

    def __init__(self, model: ProcessModel, certificate: Certificate) -> None:
        super().__init__([model], certificate)
        self.model = model
        self._rows: Matrix = certificate.values["laws"]
        self.count = self._rows.height
        self._listed = self.count == 1 or model.type in MARKOV_TYPES

    @cached_property
    def law(self) -> Any:
        """The only stationary law. Raises if there are several."""
        if self.count > 1:
            raise self.several()
        return self.laws[0]

    @cached_property
    def laws(self) -> tuple[Any, ...]:
        """The extreme stationary laws, of which all others are mixtures."""
        if not self._listed:
            raise self.several()
        return tuple(self.model.field.sympy(self.start(self._rows.take([i]))) for i in range(self.count))

    def several(self) -> InputError:
        limit = 'stationary(model, law="limit") takes the one that the model\'s own start leads to'
        if not self._listed:
            return InputError(
                f"the model has many stationary laws, which span {self.count:,} dimensions; {limit}"
            )
        return InputError(
            f"the model has {self.count:,} extreme stationary laws, which ergodic(model).stationary_laws "
            f"lists; stationary(model, law=0) takes the first, and {limit}"
        )

    def start(self, row: Matrix) -> Matrix:
        """A row of the linear representation, as the start of a model."""
        model = self.model
        if model.has_states:
            return model.field.lowest_terms(row)
        edges = model.data.get("edges")
        blocks = Blocks([tail for tail, _ in edges] if edges else [0] * model.data["rho"].height)
        field, x = model.field, dict(zip(blocks.pairs, model.field.numbers(row)[0], strict=True))
        rho: list[dict[int, Any]] = [{} for _ in blocks.block_of]
        for e, f in blocks.pairs:
            real, imaginary = (x[e, f] + x[f, e]) / 2, (x[e, f] - x[f, e]) / 2
            if entry := real + imaginary * field.i if imaginary else real:
                rho[e][f] = entry
        return field.sparse(rho, len(rho))

    def _summary(self) -> Document:
        field = self.model.field
        if self.count == 1:
            return [Heading("one stationary law"), Line(Grid(field, self.start(self._rows)))]
        if not self._listed:
            return [Heading(f"many stationary laws, which span {self.count:,} dimensions")]
        grid = Grid(field, self._rows, range(self.count), self.model.names["states"])
        return [Heading(f"{self.count:,} extreme stationary laws"), Line(grid)]

    def _proof(self) -> Document:
        complete = (
            "every state leads to one of those, so there is no further closed class of states."
            if self.model.type in MARKOV_TYPES
            else "the other rows of M − I are independent, so no further row is fixed."
        )
        return [
            Line("Each row of L satisfies x M = x, where ", TOTAL, "."),
            Line("L = ", Grid(self.model.field, self._rows)),
            Line("Each has a state on which the others are 0, and ", complete),
        ]

    def _facts(self) -> dict[str, Any]:
        starts = (self.start(self._rows.take([i])) for i in range(self.count * self._listed))
        laws = [[list(map(str, row)) for row in self.model.field.numbers(start)] for start in starts]
        return {"count": self.count, "laws": laws or None}

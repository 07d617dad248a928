"""What are the stationary laws of a model, and what is the model started from one?"""

from functools import cached_property
from numbers import Integral
from typing import Any

from exactid.display.document import Document, Grid, Heading, Line
from exactid.display.prose import say
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.kernel.matrix import Matrix
from exactid.models.classical import WeightedAutomaton
from exactid.models.process import ProcessModel, require_process
from exactid.processes.generic import interior_witness
from exactid.processes.probabilities import assumption_lines, origin_of_process
from exactid.processes.rounding import rounding_of
from exactid.processes.wording import representation_words, total_step_words
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.witnesses.fixed_vectors import class_laws, fixed_rows, limit_and_drift
from exactid.search.witnesses.sinks import sure_classes


class StationaryLaws(Result):
    """The stationary laws of a model. A law is a row with an entry a state, or a density matrix."""

    def __init__(self, model: ProcessModel, certificate: Certificate) -> None:
        super().__init__([model], certificate)
        self.model = model
        """The model whose states the laws are over."""
        self._rows: Matrix = certificate.values["laws"]
        self.count = self._rows.height
        """The dimension of the space that the laws span."""
        self._listed = self.count == 1 or model.is_markov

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
        return tuple(map(self.model.field.sympy, self._starts()))

    def _starts(self) -> list[Matrix]:
        return [self.model.as_start(self._rows.take([i])) for i in range(self.count)]

    def several(self) -> InputError:
        """The error that is raised when one law is wanted and there are several."""
        limit = 'stationary(model, law="limit") takes the one that the model\'s own start leads to'
        if not self._listed:
            return InputError(
                f"the model has many stationary laws, which span {self.count:,} dimensions; {limit}"
            )
        return InputError(
            f"the model has {self.count:,} extreme stationary laws, which ergodic(model).stationary_laws "
            f"lists; stationary(model, law=0) takes the first, and {limit}"
        )

    def listing(self) -> Document:
        """The laws under the names of their states, to follow a verdict. For the library's own use."""
        title = "stationary law" if self.count == 1 else "extreme stationary laws"
        title += " of the numbers as read:" if self.rounded else ":"
        if not self._listed:
            return [Line(f"The stationary laws span {self.count:,} dimensions.")]
        states = self.model.names.get("states")
        rows = self._rows if states else self._starts()[0]
        return [
            Line(f"The {title}"),
            Line(Grid(self.model.field, rows, states and range(self.count), states)),
        ]

    def _summary(self) -> Document:
        field = self.model.field
        if self.count == 1:
            return [Heading("one stationary law"), Line(Grid(field, self._starts()[0]))]
        if not self._listed:
            return [Heading(f"many stationary laws, which span {self.count:,} dimensions")]
        grid = Grid(field, self._rows, range(self.count), self.model.names["states"])
        return [Heading(f"{self.count:,} extreme stationary laws"), Line(grid)]

    def _caveats(self) -> Document:
        return [*assumption_lines(self.certificate), *super()._caveats()]

    def _proof(self) -> Document:
        complete = (
            "Every state leads to one of those states, so the chain can settle nowhere else."
            if self.model.is_markov
            else "At the remaining states the rows of $M − I$ are independent, where $I$ is the identity, "
            "so no further row is fixed."
        )
        return [
            representation_words(self.model),
            total_step_words(),
            say("A start $π$ is stationary if $π·M = π$, so that time changes nothing. Each row of $L$ is."),
            say("$L = $", Grid(self.model.field, self._rows)),
            say(f"Each row has a state on which the others are 0, so they are independent. {complete}"),
        ]

    def _facts(self) -> dict[str, Any]:
        starts = self._starts() if self._listed else []
        laws = [[list(map(str, row)) for row in self.model.field.numbers(start)] for start in starts]
        return {"count": self.count, "laws": laws or None}


def stationary_laws(
    model: ProcessModel, with_limit: bool = False, assume_process: bool = False
) -> StationaryLaws:
    """Those of an automaton are taken in its minimal form, where every fixed row shows in the weights."""
    assumption: dict[str, Any] = {}
    if not model.gives_probabilities:
        (source, reduced, _), assumption = origin_of_process(model, assume_process)
        interior_witness(source, as_process=not assumption)
        if reduced.size < len(model.names["states"]):
            model = WeightedAutomaton.from_process(reduced, model)
    field = model.field
    process = model.process(field)
    interior = interior_witness(model)
    laws, witness = (class_laws if model.is_markov else fixed_rows)(field, process)
    claim = {"kind": "stationary", "models": [model.claim(field)], "laws": laws, **assumption}
    if with_limit:
        claim["limit"], witness["drift"] = limit_and_drift(field, process, laws)
    return StationaryLaws(model, Certificate(field, claim, {**witness, **interior}))


def stationary(
    model: ProcessModel, law: int | str | None = None, *, assume_process: bool = False
) -> ProcessModel:
    """The model started from its stationary law. Raises if there are several and `law` does not choose.

    `law` is a place in `ergodic(model).stationary_laws`, or "limit" for the long-run average from the model's
    own start. An automaton comes back in minimal form. A walk's law is a mixed state, so it comes back as a
    QuantumHMM, or as a WeightedAutomaton if it has too many edges for that. `assume_process` is as
    for `ergodic`.

    >>> import exactid as ex
    >>> model = ex.HMM([1, 0], [["0.3", "0.7"], ["0.5", "0.5"]], [[1, 0], [0, 1]])
    >>> ex.stationary(model).startprob
    Matrix([[5/12, 7/12]])
    """
    found = stationary_laws(require_process(model, densities=True), False, assume_process)
    wants_limit = isinstance(law, str) and law == "limit"
    if wants_limit and found.count != 1:
        found = stationary_laws(model, True, assume_process)
    row = chosen_row(found, None if wants_limit else law)
    started = found.model.started_from(row)
    if not (model.is_markov and model.lifting.bounds) or "limit" in found.proof.claim:
        return started
    rounding = rounding_of(model)
    if law is None and len(sure_classes(rounding)) > 1:
        raise InputError(
            "the model has one stationary law only by probabilities that rounding could make 0; "
            "stationary(model, law=0) takes that of the numbers as read"
        )
    from exactid.search.witnesses.margins import stationary_error

    error = stationary_error(rounding, row, model.field)
    lifting = model.lifting.derived({} if error is None else {**model.lifting.errors, "startprob": [error]})
    return started.assemble(started.field, started.data, started.names, lifting)


def chosen_row(found: StationaryLaws, law: object) -> Matrix:
    claim = found.proof.claim
    laws: Matrix = claim.get("limit", claim["laws"])
    if "limit" in claim or (law is None and found.count == 1):
        return laws
    if law is None or (found.count > 1 and not found.model.is_markov):
        raise found.several()
    if isinstance(law, bool) or not isinstance(law, Integral) or not 0 <= int(law) < found.count:
        raise InputError(f'law is {describe(law)}; give "limit" or an integer from 0 to {found.count - 1}')
    return laws.take([int(law)])

"""Rounded models that differ once lifted: is the gap more than rounding?"""

from collections.abc import Iterator, Sequence
from typing import Any

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import difference
from exactid.kernel.reading import Symbol
from exactid.models.process import ProcessModel
from exactid.results.attempts import Attempt, first_accepted
from exactid.results.certificate import Certificate
from exactid.search.proposal import OutOfReach
from exactid.search.witnesses.noise import promising_words


def beyond_rounding(models: Sequence[ProcessModel], exact: Certificate) -> Certificate:
    """The certificate that some word's gap passes its rigorous bound. Raises `OutOfReach` without one."""
    errors = [model.errors(exact.field.constants) for model in models]
    if any(model.lifting.rounded and bounds is None for model, bounds in zip(models, errors, strict=True)):
        raise OutOfReach(
            "a model was computed from a rounded one, with no bound on its errors; compare the original"
        )

    def attempts() -> Iterator[Attempt]:
        claim = {**exact.claim, "errors": errors}
        yield claim, exact.witness
        for word in other_words(models, errors, exact.field):
            yield {**claim, "word": word, "shortest": False}, None

    if certificate := first_accepted(exact.field, attempts()):
        return certificate
    raise OutOfReach("no difference beyond rounding found")


def other_words(
    models: Sequence[ProcessModel], errors: Sequence[Any], field: Field
) -> Iterator[list[Symbol]]:
    """The shortest separating word may show only noise, while a longer one shows a real difference."""
    processes = [model.process(field) for model in models]
    by_state = [
        error
        for process, columns in zip(processes, errors, strict=True)
        for error in state_errors(columns, process.size)
    ]
    gap = difference(*processes)
    return ([gap.alphabet[letter] for letter in word] for word in promising_words(gap, by_state, field))


def state_errors(columns: dict[str, Any] | None, size: int) -> list[float]:
    """Roughly the relative error that one step from each state takes on."""
    if columns is None:
        return [0.0] * size

    def floats(column: Matrix) -> list[float]:
        return [row.get(0, 0) / below for row, below in zip(column.rows, column.denominators, strict=True)]

    moving = map(max, zip(*map(floats, [columns["final"], *columns["moves"]]), strict=True))
    emitting = floats(columns["emission"]) if "emission" in columns else [0.0] * size
    return [(x + y + floats(columns["initial"])[0] / 4) / 2 for x, y in zip(moving, emitting, strict=True)]

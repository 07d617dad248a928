"""An answer "for generic values" is about a model only if its valid values have an interior."""

from typing import Any

from exactid.fields.advice import give_values
from exactid.fields.errors import InputError
from exactid.kernel.processes.ergodicity import process_signs
from exactid.models.process import ProcessModel


def interior_witness(model: ProcessModel, as_process: bool = False) -> dict[str, Any]:
    """The part of a witness that shows this. An automaton has conditions only when taken `as_process`."""
    field = model.field
    if not field.parameters:
        return {}
    from exactid.search.parametric.region import interior_point

    process = model.process(field)
    signs = process_signs(process, model.type) if as_process else process.signs
    if (point := interior_point(field, signs)) is None:
        raise InputError(
            "no open set of values of the parameters was found on which the model is valid, so an answer for "
            f"generic values might hold at none; check the entries' signs, or {give_values()}"
        )
    return {"interior": point}

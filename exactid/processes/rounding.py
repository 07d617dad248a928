"""Answers about rounded models: from a proof for the numbers as read to one for all within the rounding.

A function that returns a certificate raises `OutOfReach`, with the reason, where it finds none.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from exactid.fields.field import Field
from exactid.kernel.processes.rounding import Rounding
from exactid.models.process import ProcessModel
from exactid.results.attempts import Attempt, first_accepted
from exactid.results.certificate import Certificate
from exactid.search.proposal import OutOfReach, Witness


def errors_of(model: ProcessModel, field: Field) -> dict[str, Any] | None:
    return require_bounded(model, model.errors(field.constants))


def require_bounded(model: ProcessModel, errors: dict[str, Any] | None) -> dict[str, Any] | None:
    if model.lifting.rounded and errors is None:
        raise OutOfReach(
            "a model was computed from a rounded one, with no bound on its errors; ask about the original"
        )
    return errors


def rounding_of(model: ProcessModel) -> Rounding:
    return roundings_of([model], model.field)[0]


def roundings_of(models: Sequence[ProcessModel], field: Field) -> list[Rounding]:
    grouped = models[0].grouped_with(field, *models[1:])
    for model, (_, errors) in zip(models, grouped, strict=True):
        require_bounded(model, errors)
    return [Rounding(model.process(field), errors) for model, errors in grouped]


def real_rounding(model: ProcessModel) -> Rounding:
    """For the searches in floats."""
    if not is_real_constant(model.field):
        raise OutOfReach("no margin for rounding is proved where there are parameters or complex numbers")
    return rounding_of(model)


def is_real_constant(field: Field) -> bool:
    return not field.parameters and not field.imaginary


def made_robust(model: ProcessModel, exact: Attempt, proofs: Iterable[Any], reason: str) -> Certificate:
    """The claim with the errors of its first model. A second is a construction, and stands as it is."""
    claim, witness = exact
    errors = [errors_of(model, model.field), *[None] * (len(claim["models"]) - 1)]
    attempts = (({**claim, "errors": errors}, {**witness, "robust": proof}) for proof in proofs)
    if certificate := first_accepted(model.field, attempts):
        return certificate
    raise OutOfReach(reason)


def rank_proof(model: ProcessModel) -> Witness:
    """For a dimension that no rounding can lower."""
    from exactid.search.witnesses.margins import rank_witness

    return rank_witness(real_rounding(model), model.field)

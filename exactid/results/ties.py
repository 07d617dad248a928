"""Whether an accepted claim is about the user's own models: their numbers, their poles and their rounding."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from exactid.fields.algebraic import field_of_ring
from exactid.fields.charts import Turn
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.product import fast_product
from exactid.kernel import views
from exactid.kernel.check import check
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.classical import by_symbols
from exactid.kernel.reading import map_matrices, matrices_in, read_matrix, read_ring
from exactid.kernel.theorem import Rejected, Theorem, require
from exactid.models.base import Model, common_field, same_data
from exactid.models.covariance import CovarianceModel
from exactid.models.process import ProcessModel
from exactid.models.radii import allows_errors

AS_READ = "The statement is for the numbers as read, and does not allow for their rounding."
WITH_ERRORS = "It also holds with the errors of the given models."
FIRST_WITH_ERRORS = "It also holds with the errors of the given model that is model 1 of the statement."
SECOND_AS_READ = "Model 2 of the statement is taken as read, with no allowance for its rounding."


def ties(data: dict[str, Any], models: Sequence[Model]) -> list[str]:
    """A sentence for each model that gives its place in the claim. No place is used twice."""
    ring = read_ring(data["field"], fast_product)
    own, convert = field_of_ring(ring)
    field = joint_field(own, models)

    # The given models may spell the same entries with smaller fractions of an angle.
    finer, field = field, field if set(own.parameters) <= set(field.parameters) else own

    def moved(data: Any) -> Matrix:
        """Its divisor moves by itself, since cancelling would hide a pole."""
        matrix = read_matrix(data, ring, "a matrix")
        above = Matrix(ring, matrix.width, matrix.rows, matrix.denominators)
        above, below = (field.embed(convert(part), own) for part in (above, views.divisor(matrix)))
        matrix = views.divided(above, below).times(below.denominators[0])
        if finer is field:
            return matrix
        poles = views.numerators(finer.embed(below, own))
        matrix = finer.embed(matrix, own)
        return views.divided(matrix.times(poles), poles)

    plain = [by_symbols(model, ring) for model in data["claim"]["models"]]
    claimed = dict(enumerate(map_matrices(plain, moved)))
    field = finer
    sentences, processes = [], {}
    for number, model in enumerate(models, 1):
        given, fault = model.claim(field), f"it is not about given model number {number}"
        for place in [place for place, other in claimed.items() if same_data(given, other)]:
            if has_other_poles(claimed[place], given, field):
                fault = f"it leaves out values at which given model number {number} has no denominator 0"
            else:
                break
        else:
            raise Rejected(f"the certificate is valid, but {fault}")
        del claimed[place]
        sentences.append(f"Given model {number} is model {place + 1} of the statement.")
        if isinstance(model, CovarianceModel):
            fault = f"the certificate is valid, but its errors do not fit given model number {number}"
            require(allows_errors(model, data["claim"], ring), fault)
            if model.lifting.rounded:
                sentences.append(WITH_ERRORS if "errors" in data["claim"] else AS_READ)
        if isinstance(model, ProcessModel):
            processes[place] = model
    if data["claim"]["kind"] in ("distance-bounds", "density-distance") and "errors" in data["claim"]:
        return sentences + distance_ties(data, processes, own)
    rounded = {place: model for place, model in processes.items() if model.lifting.rounded}
    return sentences + rounding_ties(data, rounded, own)


def distance_ties(data: dict[str, Any], models: Mapping[int, ProcessModel], field: Field) -> list[str]:
    """The bounds are worked out from the errors, so those for the user's errors must lie within them."""
    stated, own = check(data, fast_product).values, with_errors_of(data, models, field).values
    within = stated["upper"] is None or (own["upper"] is not None and own["upper"] <= stated["upper"])
    require(
        within and own["lower"] >= stated["lower"],
        "the certificate is valid, but its bounds do not hold with the errors of the given models",
    )
    return [WITH_ERRORS]


def joint_field(own: Field, models: Sequence[Model]) -> Field:
    """One that holds the claim and the models. The claim's parameters must span their roots."""
    fault = "the certificate is valid, but its angles and roots are not those of the given models"
    try:
        field = own.join(common_field(*models)) if models else own
        for model in models if field.charts else ():
            model.claim(field)
    except InputError:
        if own.charts or any(model.field.charts for model in models):
            raise Rejected(fault) from None
        raise
    lost = set(own.parameters) - set(field.parameters)
    require(all(isinstance(own.charts.get(name), Turn) for name in lost), fault)
    return field


def rounding_ties(data: dict[str, Any], rounded: Mapping[int, ProcessModel], field: Field) -> list[str]:
    """Check the claim again with the errors of the user's models, whatever errors it came with."""
    claim, second = data["claim"], []
    if claim["kind"] != "different":
        # A second model is a construction, and a claim with no errors says nothing about rounding.
        if rounded and "errors" not in claim:
            return [AS_READ]
        second = [SECOND_AS_READ] if 1 in rounded else []
        rounded = {place: model for place, model in rounded.items() if not place}
    if not rounded:
        return second
    with_errors_of(data, rounded, field)
    return [FIRST_WITH_ERRORS, *second] if second else [WITH_ERRORS]


def with_errors_of(data: dict[str, Any], models: Mapping[int, ProcessModel], field: Field) -> Theorem:
    claim = data["claim"]
    errors = list(claim.get("errors", [None, None]))
    for place, model in models.items():
        errors[place] = model.errors(field.constants)
        require(
            errors[place] or not model.lifting.rounded,
            "the certificate is valid, but a given model is rounded with no bound on its errors",
        )
    try:
        return check({**data, "claim": {**claim, "errors": errors}}, fast_product)
    except Rejected as reason:
        raise Rejected(
            f"the certificate is valid, but not with the errors of the given models: {reason}"
        ) from None


def has_other_poles(claimed: Any, given: Any, field: Field) -> bool:
    """Whether a divisor in the claim has a factor that divides none of the user's."""

    def divisors(model: Any) -> list[Any]:
        return [field.scalar(views.divisor(m)).real for m in matrices_in(model) if views.has_divisor(m)]

    allowed = prod(divisors(given), start=field.one.real)
    return any(allowed % factor for divisor in divisors(claimed) for factor, _ in divisor.factor()[1])

"""Put a user's values in the place of parameters."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, join_all
from exactid.fields.limits import shorten
from exactid.inputs.bounded import bound_power
from exactid.inputs.containers import describe, is_a
from exactid.inputs.lift import lift_number
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.theorem import Rejected


def substitute(
    field: Field, matrices: Iterable[Matrix], values: Mapping[Any, Any]
) -> tuple[Field, list[Matrix]]:
    """All values are put in at once, so they may name parameters, even those that they replace."""
    if not isinstance(values, Mapping):
        raise InputError(f'the values are {describe(values)}; give a dict such as {{"p": "1/3"}}')
    given: dict[str, Number] = {}
    for key, value in values.items():
        name = key.name if is_a(key, "sympy", "Symbol") else key
        if name not in field.parameters:
            known = (
                f"its parameters are {shorten(', '.join(field.parameters))}"
                if field.parameters
                else "it has none"
            )
            raise InputError(f"{describe(key)} is not a parameter of the model; {known}")
        if name in given:
            raise InputError(f"the parameter {name} is given two values; keep one")
        number = lift_number(
            value, f"the value of {name}", field.parameters if isinstance(value, str) else ()
        )
        if number.imag:
            raise InputError(f"the value of {name} is {describe(number)}, but parameters are real")
        given[name] = number
    images = [given[name] if name in given else field.parameter(name) for name in field.parameters]
    whole = join_all([field, *(image.field for image in images)])
    target = whole.restricted(name for image in images for name in image.parameters())
    point = [fraction for image in images if (fraction := image.fraction()) is not None]

    def evaluated(matrix: Matrix) -> Matrix:
        if len(point) == len(images):
            return matrix.at(point, target.ring).reduced()
        return target.embed(whole.evaluate(matrix, field.theta, images), whole)

    results = []
    for matrix in matrices:
        _bound(matrix, images)
        try:
            results.append(evaluated(field.lowest_terms(matrix) if views.has_divisor(matrix) else matrix))
        except (ZeroDivisionError, Rejected):
            where = shorten(", ".join(f"{name} = {value}" for name, value in given.items()))
            divisor = describe(field.scalar(views.divisor(matrix)))
            raise InputError(f"the denominator {divisor} is 0 at {where}; choose other values") from None
    return target, results


def _bound(matrix: Matrix, images: Sequence[Number]) -> None:
    """Refuse values whose powers in the matrix would be too large."""
    names = views.monomials(matrix) | views.monomials(views.divisor(matrix))
    exponents = zip(*(views.exponents(name, len(images))[2:] for name in names), strict=True)
    for image, highest in zip(images, map(max, exponents), strict=True):
        if highest > 1:
            bound_power(image, highest)

"""Put a user's values in the place of parameters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from exactid.fields.algebraic import IMAGINARY_UNIT
from exactid.fields.charts import Rate, Turn, chart_of
from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS, Field, Number, join_all
from exactid.fields.limits import shorten
from exactid.inputs.bounded import Arithmetic, Value, as_number, bound_power
from exactid.inputs.containers import describe, is_a
from exactid.inputs.entries import declared
from exactid.inputs.lift import lift_number
from exactid.inputs.parser import parse_angle
from exactid.kernel import views
from exactid.kernel.charts import at_infinity
from exactid.kernel.matrix import Matrix
from exactid.kernel.theorem import Rejected


class Pole(InputError):
    """A denominator is 0 at the values."""


def substitute(
    field: Field, matrices: Sequence[Matrix], values: Mapping[Any, Any]
) -> tuple[Field, list[Matrix]]:
    """All values are put in at once, so they may name parameters, even those that they replace."""
    if not isinstance(values, Mapping):
        raise InputError(f'the values are {describe(values)}; give a dict such as {{"p": "1/3"}}')
    given: dict[str, Number | None] = {}
    shown = []
    for key, value in values.items():
        symbol = key.name if is_a(key, "sympy", "Symbol") else key
        if symbol not in field.names:
            known = f"its parameters are {shorten(', '.join(field.names))}" if field.names else "it has none"
            raise InputError(f"{describe(key)} is not a parameter of the model; {known}")
        if (name := field.parameters[field.names.index(symbol)]) in given:
            raise InputError(f"the parameter {symbol} is given two values; keep one")
        try:
            given[name] = _image(name, value, field)
        except InputError:
            if name in field.charts or not _is_idle_angle(field, matrices, name, value):
                raise
            given[name] = RATIONALS.zero
        shown.append((symbol, value if name in field.charts else given[name]))
    ends = [k for k, name in enumerate(field.parameters) if name in given and given[name] is None]
    images = [(given[x] or RATIONALS.zero) if x in given else field.parameter(x) for x in field.parameters]
    # The values may use a symbol in another way than the model does, so they get a field of their own.
    own = join_all(image.field.restricted(image.parameters()) for image in images)
    target = join_all([field.restricted(own.parameters), own])
    point = [fraction for image in images if (fraction := image.fraction()) is not None]

    def evaluated(matrix: Matrix | None) -> Matrix:
        if matrix is None:
            raise ZeroDivisionError
        if len(point) == len(images):
            return matrix.at(point, target.ring).reduced()
        return target.evaluate(matrix, field.theta, images)

    results = []
    for matrix in matrices:
        _bound(matrix, images)
        lowest = field.lowest_terms(matrix) if views.has_divisor(matrix) else matrix
        try:
            results.append(evaluated(at_infinity(lowest, ends) if ends else lowest))
        except (ZeroDivisionError, Rejected):
            where = shorten(", ".join(f"{symbol} = {value}" for symbol, value in shown))
            divisor = "of an entry" if field.charts else describe(field.scalar(views.divisor(matrix)))
            raise Pole(f"the denominator {divisor} is 0 at {where}; choose other values") from None
    return target, results


def _is_idle_angle(field: Field, matrices: Sequence[Matrix], name: str, value: Any) -> bool:
    """A parameter that no entry holds may have been meant as an angle."""
    if any(name in x.parameters() for m in matrices for row in field.entries(m) for x in row.values()):
        return False
    with suppress(InputError):
        _tangent(Turn(name, 2), value, field.names)
        return True
    return False


def _image(name: str, value: Any, field: Field) -> Number | None:
    """The value of a parameter at that of its symbol. None is the tangent of a right angle."""
    chart = chart_of(name)
    place = f"the value of {chart.symbol if chart else name}"
    names = field.names if isinstance(value, str) else ()
    if not isinstance(chart, Turn):
        number = lift_number(value, place, names)
        if number.imag:
            raise InputError(f"{place} is {describe(number)}, but parameters are real")
        if chart is None:
            return number
    try:
        return _tangent(chart, value, names) if isinstance(chart, Turn) else _from_roots(chart, number)
    except InputError as error:
        raise InputError(f"{place} is {describe(value)}: {error}") from None


def _tangent(chart: Turn, value: Any, names: Sequence[str]) -> Number | None:
    angle: Value
    if isinstance(value, str):
        angle = parse_angle(value, declared(names))
    elif is_a(value, "sympy", "Expr"):
        from exactid.inputs.expressions import SymbolicReader

        angle = SymbolicReader(lambda: declared(value.free_symbols)).read_angle(value)
    elif angle := lift_number(value, "it"):
        raise InputError('its cosine is not algebraic; write an angle such as "pi/4" or "2*atan(1/3)"')
    arithmetic = Arithmetic()
    phase = as_number(arithmetic.call("exp", arithmetic.multiply(angle, 2 * IMAGINARY_UNIT / chart.parts)))
    if phase == -1:
        return None
    tangent = phase.imaginary_part() / (1 + phase.real_part())
    field = tangent.field.real
    if is_a(value, "sympy", "Expr"):
        field = field.join(declared(value.free_symbols))
    return field.number(tangent)


def _from_roots(chart: Rate, value: Number) -> Number:
    radicands = [value * slope + constant for _, constant, slope in chart.radicands]
    if value.constant() is not None and any(x < 0 for x in radicands):
        raise InputError(f"it puts a negative number under a root; keep {chart.range_text()}")
    root: Number = chart.from_roots(as_number(Arithmetic().call("sqrt", x)) for x in radicands)
    return root.field.join(value.field).number(root)


def _bound(matrix: Matrix, images: Sequence[Number]) -> None:
    """Refuse values whose powers in the matrix would be too large."""
    names = views.monomials(matrix) | views.monomials(views.divisor(matrix))
    exponents = zip(*(views.exponents(name, len(images))[2:] for name in names), strict=True)
    for image, highest in zip(images, map(max, exponents), strict=True):
        if highest > 1:
            bound_power(image, highest)

"""A branch in the parameters of charts, as values of the user's angles and rates.

The kernel's branches are among all real values of the parameters, and a root takes only some of them. So an
equation in one such parameter is solved exactly, and each solution within its range gives a piece.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple

from exactid.fields import polynomials
from exactid.fields.algebraic import IMAGINARY_UNIT, real_zeros
from exactid.fields.charts import Chart, Rate, Turn
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, join_all
from exactid.fields.values import arctangent, symbol_value


class Solved(NamedTuple):
    """A symbol has a SymPy value, or for an angle that plus whole periods, exactly where `test` is 0."""

    parameter: str
    value: Any
    test: Number


class Piece(NamedTuple):
    solved: tuple[Solved, ...]
    rest: tuple[Number, ...]  # equations that were not solved


def pieces(field: Field, equations: Sequence[Number], ends: Sequence[str] = ()) -> Iterator[Piece]:
    """`ends` are the tangents that have no value on this branch."""
    return _split(field, equations, tuple(_fixed(field, name, None) for name in ends))


def _split(field: Field, equations: Sequence[Number], solved: tuple[Solved, ...]) -> Iterator[Piece]:
    equations = [x for x in equations if x]
    if any(x.constant() is not None for x in equations):
        return
    for equation in sorted(equations, key=lambda x: len(x.parameters())):
        try:
            values = _forced(field, equation)
            cases = [([_at(x, {name: y}) for x in equations], name, y) for name, y in values or ()]
        except InputError:  # its solutions need too large a field
            continue
        if values is not None:
            for rest, name, value in cases:
                yield from _split(field, rest, (*solved, _fixed(field, name, value)))
            return
    links = [link for equation in equations if (link := _link(field, equation, equations))]
    if len(links) == len(equations):
        yield Piece((*solved, *links), ())
    else:
        yield Piece(solved, tuple(_without_quotients(field, x) for x in equations))


def _forced(field: Field, equation: Number) -> list[tuple[str, Number]] | None:
    """Values of parameters, one of which holds at each solution in range. None if none are known."""
    names = equation.parameters()
    charts = [field.charts.get(name) for name in names]
    if len(names) == 1 and charts[0]:
        norm = polynomials.norm(equation, equation.field.parameters.index(names[0]))
        inside = (x for x in real_zeros(norm) if _in_range(charts[0], x))
        return [(names[0], x) for x in inside if not _at(equation, {names[0]: x})]
    rates = {name: chart for name, chart in zip(names, charts, strict=True) if isinstance(chart, Rate)}
    if len(rates) < len(names):
        return None
    # With t = z/(1 + z) each range is z ≥ 0, and coefficients of one sign leave no solution inside.
    opened = {name: 1 - 1 / (1 + field.parameter(name)) for name, chart in rates.items() if chart.paired}
    if len({c.sign() for c in _at(equation, opened).numerator().coefficients().values()}) > 1:
        return None
    zero, one = field.constants.zero, field.constants.one
    return [(name, end) for name, x in rates.items() for end in ([zero, one] if x.paired else [zero])]


def _in_range(chart: Chart | None, value: Number) -> bool:
    return not isinstance(chart, Rate) or (value >= 0 and (value <= 1 or not chart.paired))


def _at(number: Number, values: Mapping[str, Number]) -> Number:
    own = number.field
    field = join_all([own, *(value.field for value in values.values())])
    images = [values.get(name, own.parameter(name)) for name in own.parameters]
    return field.scalar(field.evaluate(own.matrix([[number]]), own.theta, images))


def _phase(tangent: Number) -> Number:
    return (1 + IMAGINARY_UNIT * tangent) / (1 - IMAGINARY_UNIT * tangent)


def _gap(field: Field, name: str, value: Number) -> Number:
    """0 exactly where the parameter has the value. For angles it is 1 − cos of a difference."""
    t, chart = field.parameter(name), field.charts[name]
    if isinstance(chart, Rate):
        return chart.value(t) - chart.value(value)  # type: ignore[no-any-return]
    return (t - value) ** 2 / ((1 + t * t) * (1 + value * value))


def _fixed(field: Field, name: str, value: Number | None) -> Solved:
    if value is None:
        return Solved(name, _half_period(field.charts[name]), 1 / (1 + field.parameter(name) ** 2))
    return Solved(name, symbol_value(name, value), _gap(field, name, value))


def _half_period(chart: Any) -> Any:
    from sympy import pi

    return chart.parts * pi / 2


def _link(field: Field, equation: Number, equations: Sequence[Number]) -> Solved | None:
    """The equation solved for a symbol that is in no other, if the value is simple and always in range."""
    others = {name for x in equations if x is not equation for name in x.parameters()}
    for name in sorted(set(equation.parameters()) - others, key=lambda name: (name in field.charts, name)):
        slope, t = equation.derivative(name), field.parameter(name)
        if name in slope.parameters():
            continue
        value, chart = t - equation / slope, field.charts.get(name)
        if chart is None and _never_zero(field, slope):
            return Solved(name, value.sympy(), t - value)
        source, *more = value.parameters() or [name]
        if chart and not more and source != name and type(other := field.charts.get(source)) is type(chart):
            u = field.parameter(source)
            if isinstance(chart, Turn) and (angle := _rotation(field, chart, source, value)) is not None:
                return Solved(name, angle, _gap(field, name, value))
            if isinstance(chart, Rate) and isinstance(other, Rate) and chart.paired == other.paired:
                alike = [u, (1 - u) / (1 + u)] if chart.paired else [u]
                if value in alike:
                    return Solved(name, chart.value(value).sympy(), _gap(field, name, value))
    return None


def _rotation(field: Field, chart: Turn, source: str, value: Number) -> Any:
    """The angle whose parameter has the value, if that is ± the source's angle plus a constant."""
    other: Any = field.charts[source]
    for sign in 1, -1:
        if (shift := (_phase(value) / _phase(sign * field.parameter(source))).constant()) is not None:
            tangent = None if shift == -1 else shift.imaginary_part() / (1 + shift.real_part())
            start = _half_period(chart) if tangent is None else chart.parts * arctangent(tangent)
            return start + sign * chart.parts * field.symbol_table[other.symbol] / other.parts
    return None


def _never_zero(field: Field, polynomial: Number) -> bool:
    """Whether it is a constant times powers of 1 + t²."""
    circles = [1 + field.parameter(name) ** 2 for name in field.charts]
    return all(x.constant() is not None or x in circles for x in polynomials.factors(polynomial)[1])


def _without_quotients(field: Field, polynomial: Number) -> Number:
    """The same equation, over what makes it a polynomial in the roots."""
    degrees = map(max, zip(*polynomial.coefficients(), strict=True))
    powers = (
        (1 + field.parameter(name) ** 2) ** ((degree + 1) // 2)
        for name, degree in zip(polynomial.field.parameters, degrees, strict=True)
        if isinstance(chart := field.charts.get(name), Rate) and chart.paired
    )
    return polynomial / prod(powers, start=field.one)

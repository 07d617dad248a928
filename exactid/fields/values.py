"""From the values of parameters back to those of the user's symbols."""

from collections.abc import Sequence
from fractions import Fraction
from math import atan, pi
from typing import Any

from exactid.fields.algebraic import cosine, minimal_polynomial, real_zeros, sine
from exactid.fields.charts import Rate, chart_of
from exactid.fields.field import Field, Number

MAX_TURN_PARTS = 240


def symbol_value(name: str, value: Number) -> Any:
    """The SymPy value of a symbol at which its parameter is a real constant."""
    chart = chart_of(name)
    if chart is None or isinstance(chart, Rate):
        return (chart.value(value) if chart else value).sympy()
    return chart.parts * arctangent(value)


def arctangent(value: Number) -> Any:
    """As a rational multiple of π, where it is one. Floats propose that, and exact arithmetic confirms it."""
    import sympy

    estimate = 2 * atan(float(value)) / pi if abs(value) < MAX_TURN_PARTS else 0
    turn = Fraction(estimate).limit_denominator(MAX_TURN_PARTS)
    # Such a tangent has at least half the degree of the cosine, so the test stays in a small field.
    small = sympy.totient(turn.denominator) <= 2 * minimal_polynomial(value).degree()
    if abs(turn - estimate) < 1e-12 and small and sine(turn) == value * (1 + cosine(turn)):
        return sympy.pi * sympy.Rational(turn) / 2
    double = (1 - value * value) / (1 + value * value)
    if value.fraction() is None and (polynomial := minimal_polynomial(double)).degree() <= 2:
        return value.sign() * sympy.acos(next(x for x in real_zeros(polynomial) if x == double).sympy()) / 2
    return sympy.atan(value.sympy())


def point_in_symbols(field: Field, point: Sequence[Fraction]) -> dict[Any, Any]:
    values = map(symbol_value, field.parameters, map(field.constants.number, point))
    return dict(zip(field.symbols, values, strict=True))


def symbol_speed(field: Field, name: str) -> Number:
    """The derivative of a symbol by its parameter."""
    chart, t = chart_of(name), field.parameter(name)
    if isinstance(chart, Rate):
        return field.number(chart.value(t)).derivative(name)
    return chart.parts / (1 + t * t) if chart else field.one

"""Values for some parameters of a symbolic result."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import sympy

from exactid.factor.symbolic.hypotheses import Hypotheses, conjuncts
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.inputs.lift import lift_number
from exactid.models.covariance import CovarianceModel


class Substituted(NamedTuple):
    """The model and the assumptions that are left, and the SymPy value of each symbol that has gone."""

    model: CovarianceModel
    conditions: list[Any]
    values: dict[Any, Any]


def read_values(symbols: Sequence[Any], values: Any) -> dict[Any, Any]:
    """By symbol, from a dict by symbol or by name."""
    if not isinstance(values, Mapping):
        raise InputError(f'the values are {describe(values)}; give a dict such as {{"p": "1/3"}}')
    by_name, found = {symbol.name: symbol for symbol in symbols}, {}
    for key, value in values.items():
        if (symbol := by_name.get(getattr(key, "name", key))) is None:
            raise InputError(f"{describe(key)} is not a parameter; the parameters are {', '.join(by_name)}")
        if symbol in found:
            raise InputError(f"the parameter {symbol} is given two values; keep one")
        names = symbols if isinstance(value, str) else ()
        found[symbol] = lift_number(value, f"the value of {symbol}", names).sympy()
    return found


def read_point(model: CovarianceModel, near: Any) -> dict[str, Fraction]:
    if not model.field.parameters:
        raise InputError(
            "a point to stay near is given, but the model has no parameters; leave the point out"
        )
    values = read_values(model.parameters, near)
    for symbol in model.parameters:
        if symbol not in values or not values[symbol].is_Rational:
            raise InputError(f"the point has no rational value for {symbol}; give one for each parameter")
    return {symbol.name: Fraction(value.p, value.q) for symbol, value in values.items()}


def substituted(hypotheses: Hypotheses, values: Any) -> Substituted:
    model, found = hypotheses.model, read_values(hypotheses.symbols, values)
    conditions: list[Any] = []
    for condition in hypotheses.conditions:
        if (left := evaluated(condition, found)) is sympy.false:
            raise InputError(f"the values do not meet the assumption {condition}; choose others")
        conditions += conjuncts(left)
    own = {x: value for x, value in found.items() if x in model.parameters}
    return Substituted(model.subs(own) if own else model, conditions, found)


def evaluated(condition: Any, values: Mapping[Any, Any]) -> Any:
    """False also where a comparison meets a pole."""
    try:
        left = condition.xreplace(values)
    except TypeError:
        return sympy.false
    if left.free_symbols or (truth := sympy.ask(left)) is None:
        return left
    return sympy.true if truth else sympy.false

"""A question about a model with parameters, and the reading of its conditions and values from SymPy."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import sympy
from sympy.assumptions import AppliedPredicate, global_assumptions

from exactid.factor.optimum import Problem
from exactid.factor.weights import Weights
from exactid.fields.advice import give_values
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.inputs.lift import lift_number
from exactid.kernel import views
from exactid.kernel.reading import matrices_in
from exactid.models.covariance import CovarianceModel
from exactid.models.star import Star
from exactid.search.stars.theorem_proof import MAX_STAR_LENGTH

MAX_VARIABLES = 40  # in a star, only the loadings with parameters count
MAX_TERMS = 4_000  # of the entries, times those of their denominator; the work grows with the square
# Each relation of a value with 0, as pairs (sign, strict) that mean sign·value > 0 or ≥ 0.
RELATIONS = {
    ">": [(1, True)],
    "<": [(-1, True)],
    ">=": [(1, False)],
    "<=": [(-1, False)],
    "==": [(1, False), (-1, False)],
}
SIGNS = {"zero": "==", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="}
PREDICATES = SIGNS | {"gt": ">", "lt": "<", "ge": ">=", "le": "<=", "eq": "=="}


class Question(NamedTuple):
    """The least trace under `conditions`: everywhere, `near` a point, or against claimed `entries`."""

    model: CovarianceModel
    constrained: bool
    weights: Weights | None
    conditions: Sequence[Any]
    near: Mapping[str, Fraction] | None
    entries: Sequence[Any]  # of a claimed Σt, row after row

    @classmethod
    def of(cls, problem: Problem, near: Any = None, entries: Sequence[Any] = ()) -> Question:
        """Under the conditions of `sympy.assuming`."""
        model = problem.model
        point = None if near is None else read_point(model, near)
        conditions = ambient_conditions({*model.field.parameters, *names_in(entries)})
        return cls(model, problem.constrained, problem.weights, conditions, point, entries)

    @property
    def is_plain_star(self) -> bool:
        """Whether the theorem on stars answers it. Any other question is about a family."""
        return isinstance(self.model, Star) and self.weights is None and self.near is None

    def problem(self, values: Mapping[Any, Any]) -> Problem:
        """The problem for numbers, given those of the parameters that are left."""
        return Problem(self.model.subs(values) if values else self.model, self.constrained, self.weights)

    def subs(self, values: Mapping[Any, Any]) -> Question:
        """With SymPy values for some symbols."""
        conditions: list[Any] = []
        for condition in self.conditions:
            if (left := evaluated(condition, values)) is sympy.false:
                raise InputError(f"the values do not meet the assumption {condition}; choose others")
            conditions += conjuncts(left)
        model = self.problem({x: value for x, value in values.items() if x in self.model.parameters}).model
        entries = [entry.subs(values, simultaneous=True) for entry in self.entries]
        return self._replace(model=model, conditions=conditions, entries=entries)

    def require_small(self) -> None:
        model, parts = self.model, matrices_in(self.model.data)
        terms = sum(views.term_count(x) * views.term_count(views.divisor(x)) for x in parts)
        if self.is_plain_star:
            varying = sum(x.constant() is None for x in model.field.numbers(model.data["alpha"])[0])
            if model.size > MAX_STAR_LENGTH or varying > MAX_VARIABLES:
                raise InputError(
                    f"the star has {model.size} loadings, {varying} of them with parameters, and the limits "
                    f"are {MAX_STAR_LENGTH} and {MAX_VARIABLES}; {give_values()}"
                )
            if terms > MAX_TERMS:
                raise self.too_large()
        elif model.size > MAX_VARIABLES or terms > MAX_TERMS:
            raise InputError(
                f"with parameters, the limits are {MAX_VARIABLES} variables and {MAX_TERMS:,} terms in all "
                "entries; give the parameters values"
            )

    def too_large(self) -> InputError:
        parts = "loadings" if self.is_plain_star else "entries"
        return InputError(f"the {parts} are too large to prove their cases; give some parameters values")


def names_in(items: Iterable[Any]) -> set[str]:
    return {symbol.name for item in items for symbol in item.free_symbols}


def conjuncts(condition: Any) -> Iterator[Any]:
    if isinstance(condition, sympy.And):
        for part in condition.args:
            yield from conjuncts(part)
    elif isinstance(condition, AppliedPredicate) and condition.function == sympy.Q.is_true:
        yield from conjuncts(condition.arguments[0])
    elif condition is not sympy.true:
        yield condition


def as_relation(condition: Any) -> Any:
    """An equation or inequality that says the same, or None."""
    if isinstance(condition, sympy.Not):
        inner = as_relation(condition.args[0])
        return None if inner is None else as_relation(inner.negated)
    if isinstance(condition, AppliedPredicate) and str(condition.function.name) in PREDICATES:
        left, right = [*condition.arguments, sympy.S.Zero][:2]
        return sympy.Rel(left, right, PREDICATES[str(condition.function.name)], evaluate=False)
    return condition if getattr(condition, "rel_op", None) in RELATIONS else None


def stated_conditions(given: Iterable[Any], model: CovarianceModel) -> list[Any]:
    """The user's own conditions: SymPy relations or predicates, or texts such as "a > b + c"."""
    found = []
    for condition in given:
        if isinstance(condition, str) and len(parts := re.split("(>=|<=|==|>|<)", condition)) == 3:
            left, right = (lift_number(x, "a side of the assumption", model.parameters) for x in parts[::2])
            condition = sympy.Rel(left.sympy(), right.sympy(), parts[1], evaluate=False)
        if condition is False or condition is sympy.false:
            raise InputError(
                "the assumption is false; drop it, or write an equation as sympy.Eq(left, right)"
            )
        for part in () if condition is True else conjuncts(condition):
            if as_relation(part) is None:
                raise InputError(f'{describe(part)} cannot be assumed; give inequalities such as "a > b + c"')
            found.append(part)
    return found


def ambient_conditions(names: set[str]) -> list[Any]:
    """Those of `sympy.assuming` that bear on these symbols, directly or through others."""
    everything = sorted((part for item in global_assumptions for part in conjuncts(item)), key=str)
    while True:
        found = [condition for condition in everything if names_in([condition]) & names]
        if names_in(found) <= names:
            return found
        names = names | names_in(found)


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


def evaluated(condition: Any, values: Mapping[Any, Any]) -> Any:
    """False also where a comparison meets a pole."""
    try:
        left = condition.xreplace(values)
    except TypeError:
        return sympy.false
    if left.free_symbols or (truth := sympy.ask(left)) is None:
        return left
    return sympy.true if truth else sympy.false

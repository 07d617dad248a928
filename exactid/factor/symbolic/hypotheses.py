"""What is assumed about the parameters of a model, read from SymPy as polynomial inequalities.

An absolute value is split into irreducible factors. A factor whose sign follows from the hypotheses loses
its bars, and any other becomes a new parameter, its magnitude.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

import sympy
from sympy.assumptions import AppliedPredicate, AssumptionsContext, global_assumptions
from sympy.core.assumptions import check_assumptions

from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, join_all
from exactid.fields.polynomials import degree, factors
from exactid.inputs.containers import describe
from exactid.inputs.entries import declared
from exactid.inputs.lift import lift_number
from exactid.models.covariance import CovarianceModel
from exactid.models.star import Star
from exactid.search.stars.refutation import Known, Refuter

# Each relation of a value with 0, as pairs (sign, strict) that mean sign·value > 0 or ≥ 0.
RELATIONS = {
    ">": [(1, True)],
    "<": [(-1, True)],
    ">=": [(1, False)],
    "<=": [(-1, False)],
    "==": [(1, False), (-1, False)],
}
SIGNS = {"zero": "==", "positive": ">", "negative": "<", "nonnegative": ">=", "nonpositive": "<="}
MAX_POWER = 128  # of an absolute value, whose square has to be multiplied out
PREDICATES = SIGNS | {"gt": ">", "lt": "<", "ge": ">=", "le": "<=", "eq": "=="}


class Inequality(NamedTuple):
    """value > 0 if `strict`, and value ≥ 0 otherwise."""

    value: Number
    strict: bool

    def negated(self) -> Inequality:
        return Inequality(-self.value, not self.strict)

    def claim(self, field: Field) -> dict[str, Any]:
        return {"value": field.matrix([[self.value]]), "strict": self.strict}

    def cleared(self, field: Field) -> Known:
        """Without its denominator, as the kernel takes it."""
        value = field.number(self.value)
        return (value if value.below is None else value * value.denominator() ** 2), self.strict


class Comparison(Inequality):
    """An inequality that remembers its two sides, each a product, so as to be written that way."""

    sides: tuple[Sequence[Number], Sequence[Number]]

    @classmethod
    def of(cls, larger: Sequence[Number], smaller: Sequence[Number], strict: bool) -> Comparison:
        one = larger[0].field.one
        found = cls(prod(larger, start=one) - prod(smaller, start=one), strict)
        found.sides = larger, smaller
        return found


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


class Hypotheses:
    """The `conditions` and the signs of all symbols, as `inequalities`. Other kinds are left `unread`.

    `mentioned` holds more expressions that will be read. With `resolve=False`, every factor keeps its bars.
    With `bounded`, the bounds on the loadings of a star may settle a sign too.
    """

    def __init__(
        self,
        model: CovarianceModel,
        conditions: Sequence[Any],
        mentioned: Sequence[Any] = (),
        resolve: bool = True,
        bounded: bool = True,
    ) -> None:
        self.model, self.conditions = model, tuple(conditions)
        others = {symbol for item in (*conditions, *mentioned) for symbol in item.free_symbols}
        self.symbols: list[Any] = [
            *model.parameters,
            *sorted(others - set(model.parameters), key=sympy.srepr),
        ]
        self.magnitudes: dict[Any, Number] = {}
        self._factors: dict[str, Any] = {}
        self._numbers: dict[Any, Number] = {}
        self._written: dict[Any, Any] = {}
        self.denominators: list[Number] = []
        self.unread: list[Any] = []
        self.relations: list[Any] = []
        self.inequalities: list[Inequality] = []
        self._refuter: Refuter | None = None
        signs = (
            next(
                (sympy.Rel(x, 0, r, evaluate=False) for s, r in SIGNS.items() if x.assumptions0.get(s)), None
            )
            for x in self.symbols
        )
        stated = [*(sign for sign in signs if sign is not None), *conditions]
        self._read(condition for condition in stated if not condition.has(sympy.Abs))
        self.alpha = (
            model.field.numbers(model.data["alpha"])[0] if bounded and isinstance(model, Star) else []
        )
        if resolve:
            bounds = [Inequality(1 + side, False) for x in self.alpha for side in (x, -x)]
            field = self.field()
            self._refuter = Refuter(field, [item.cleared(field) for item in bounds + self.inequalities])
        self._read(condition for condition in stated if condition.has(sympy.Abs))

    def _read(self, conditions: Iterable[Any]) -> None:
        for condition in conditions:
            try:
                if (relation := as_relation(condition)) is None:
                    raise InputError("it is not an inequality")
                self.inequalities += self.inequalities_of(relation)
                self.relations.append(relation)
            except InputError:
                self.unread.append(condition)

    def holds_unread(self, point: dict[Any, Any]) -> bool:
        """Whether SymPy confirms at a point what is no inequality, and so is beyond the kernel."""
        return all(check_assumptions(value, symbol) for symbol, value in point.items()) and all(
            sympy.ask(condition.xreplace(point), context=AssumptionsContext()) for condition in self.unread
        )

    def require_read(self, conditions: Sequence[Any]) -> None:
        for condition in conditions:
            if condition in self.unread:
                raise InputError(f"{describe(condition)} cannot be assumed; use rational functions and Abs")

    def inequalities_of(self, relation: Any) -> list[Inequality]:
        value = self.number(relation.lhs, "a condition") - self.number(relation.rhs, "a condition")
        if value.below is not None:
            # Where the relation has a meaning, a factor of known sign in its denominator can go.
            self.denominators.append(value.denominator())
            for factor in factors(value.denominator())[1]:
                is_magnitude = factor.sympy() in self.magnitudes
                if sign := 1 if is_magnitude else self._sign(factor):
                    value *= factor * sign
        return [Inequality(value * sign, strict) for sign, strict in RELATIONS[relation.rel_op]]

    def number(self, expression: Any, place: str) -> Number:
        if expression not in self._numbers:
            if isinstance(expression, sympy.Abs):
                number = lift_number(self.size(self.number(expression.args[0], place)), place)
            else:
                bars = {
                    x: self.number(x, place).sympy() for x in sorted(expression.atoms(sympy.Abs), key=str)
                }
                number = lift_number(expression.xreplace(bars), place)
                if number.field.charts:
                    raise InputError(f"{place} has a symbolic angle or root; use rational functions and Abs")
                if bars and max(map(degree, (number.numerator(), number.denominator()))) > MAX_POWER:
                    raise InputError(f"{place} has absolute values and a degree above {MAX_POWER}, the limit")
            if number.imag:
                raise InputError(f"{place} is {describe(expression)}, which is not real")
            self._numbers[expression] = number.field.real.number(number) if number.field.imaginary else number
        return self._numbers[expression]

    def size(self, number: Number) -> Any:
        """The absolute value, as an expression in the parameters and magnitudes."""
        if (constant := number.constant()) is not None:
            return abs(constant).sympy()
        if number.below is not None:
            return self.size(number.numerator()) / self.size(number.denominator())
        leading = next(iter(number.coefficients().values()))
        scale, parts = factors(number / leading)
        return sympy.Mul(self.size(scale * leading), *map(self._size_of_factor, parts))

    def _size_of_factor(self, factor: Number) -> Any:
        if (text := str(factor)) not in self._factors:
            if sign := self._sign(factor):
                self._factors[text] = sign * factor.sympy()
            else:
                name = f"abs_{text if text.isidentifier() and len(text) < 50 else len(self.magnitudes)}"
                while name in names_in([*self.symbols, *self.magnitudes]):
                    name += "_"
                self._factors[text] = sympy.Symbol(name, nonnegative=True)
                self.magnitudes[self._factors[text]] = factor
        return self._factors[text]

    def _sign(self, factor: Number) -> int:
        """1 or −1 if the factor is proved never to have the other sign, and 0 otherwise."""
        refuter = self._refuter
        if refuter and refuter.field.join(factor.field) == refuter.field:
            for sign in (1, -1):
                if refuter.refute([Inequality(factor * -sign, True).cleared(refuter.field)]):
                    return sign
        return 0

    def field(self, numbers: Iterable[Number] = ()) -> Field:
        """The field of everything read so far, and of these numbers."""
        known = [
            *(item.value for item in self.inequalities),
            *self.magnitudes.values(),
            *self.denominators,
            *numbers,
        ]
        return join_all([self.model.field, declared(list(self.magnitudes)), *(x.field for x in known)])

    def written(self, number: Number) -> Any:
        """The number for users, with absolute values in the place of magnitudes."""
        key = number.field, str(number.real), str(number.below)
        if key not in self._written:
            expression = number.sympy()
            present = expression.free_symbols & self.magnitudes.keys()
            self._written[key] = expression.xreplace(
                {x: abs(self.written(self.magnitudes[x])) for x in present}
            )
        return self._written[key]

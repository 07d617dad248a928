"""What is assumed about the parameters of a model, read from SymPy as polynomial inequalities.

An absolute value is split into irreducible factors. A factor whose sign follows from the hypotheses loses
its bars, and any other becomes a new parameter, its magnitude.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple, TypeVar

import sympy
from sympy.assumptions import AssumptionsContext
from sympy.core.assumptions import check_assumptions

from exactid.factor.symbolic.question import RELATIONS, SIGNS, Question, as_relation, names_in
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, join_all
from exactid.fields.polynomials import degree, factors
from exactid.inputs.containers import describe
from exactid.inputs.entries import declared
from exactid.inputs.lift import lift_number
from exactid.search.stars.prover import Unproved
from exactid.search.stars.refutation import Known, Refuter
from exactid.search.stars.shapes import TooLarge

MAX_POWER = 128  # of an absolute value, whose square has to be multiplied out
T = TypeVar("T")


class Inequality(NamedTuple):
    """value > 0 if `strict`, and value ≥ 0 otherwise."""

    value: Number
    strict: bool

    def negated(self) -> Inequality:
        return Inequality(-self.value, not self.strict)

    def claim(self, field: Field) -> dict[str, Any]:
        return {"value": field.matrix([[self.value]]), "strict": self.strict}

    def branch(self, field: Field, holds: Any, fails: Any) -> dict[str, Any]:
        return {"if": self.claim(field), "then": holds, "else": fails}

    def cleared(self, field: Field) -> Known:
        """Without its denominator, as the kernel takes it."""
        value = field.number(self.value)
        return (value if value.below is None else value * value.denominator() ** 2), self.strict


Path = tuple[Inequality, ...]  # the outcomes of the tests that lead to a leaf of a tree


class Comparison(Inequality):
    """An inequality that remembers its two sides, each a product, so as to be written that way."""

    sides: tuple[Sequence[Number], Sequence[Number]]

    @classmethod
    def of(cls, larger: Sequence[Number], smaller: Sequence[Number], strict: bool) -> Comparison:
        one = larger[0].field.one
        found = cls(prod(larger, start=one) - prod(smaller, start=one), strict)
        found.sides = larger, smaller
        return found


def declared_sign(symbol: Any) -> list[Any]:
    """The strongest relation with 0 that a symbol was declared to have, if there is one."""
    relations = [relation for sign, relation in SIGNS.items() if symbol.assumptions0.get(sign)]
    return [sympy.Rel(symbol, 0, relations[0], evaluate=False)] if relations else []


class Hypotheses:
    """A question's conditions and the signs of its symbols, as `inequalities`. Other kinds are left `unread`.

    With `resolve=False`, every factor keeps its bars. For the theorem on stars, `alpha` has the loadings,
    whose bounds may settle a sign too.
    """

    def __init__(self, question: Question, resolve: bool = True) -> None:
        self.question, self.model, model = question, question.model, question.model
        others = {x for item in (*question.conditions, *question.entries) for x in item.free_symbols}
        self.symbols = [*model.parameters, *sorted(others - set(model.parameters), key=sympy.srepr)]
        self.magnitudes: dict[Any, Number] = {}
        self._factors: dict[str, Any] = {}
        self._numbers: dict[Any, Number] = {}
        self._written: dict[Any, Any] = {}
        self.denominators: list[Number] = []
        self.unread: list[Any] = []
        self.relations: list[Any] = []
        self.inequalities: list[Inequality] = []
        self._refuter: Refuter | None = None
        stated = [*(sign for x in self.symbols for sign in declared_sign(x)), *question.conditions]
        self._read(condition for condition in stated if not condition.has(sympy.Abs))
        self.alpha = model.field.numbers(model.data["alpha"])[0] if question.is_plain_star else []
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

    def sizes(self, field: Field) -> dict[int, Number]:
        """The polynomial of each magnitude, by the magnitude's place among the parameters."""
        return {field.parameters.index(x.name): field.number(g) for x, g in self.magnitudes.items()}

    def claim(self, field: Field, assumptions: Iterable[Inequality]) -> dict[str, Any]:
        """The keys that every claim about all values of the parameters has."""
        return {
            "models": [self.model.claim(field)],
            "magnitudes": [{"parameter": k, "of": field.matrix([[g]])} for k, g in self.sizes(field).items()],
            "assumptions": [item.claim(field) for item in assumptions],
        }

    def point(self, names: Sequence[str], values: Sequence[Fraction]) -> dict[Any, Any]:
        """For users, a value for each symbol. It is 1 for a symbol that no proof mentions."""
        named = dict(zip(names, values, strict=True))
        return {x: sympy.Rational(named.get(x.name, 1)) for x in self.symbols}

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


def with_any_bars(question: Question, job: Callable[[Hypotheses], T]) -> T | None:
    """Do a job with as few absolute values as can be, or else with all of them. None if it finds no proof."""
    question.require_small()
    with suppress(TooLarge):
        for resolve in True, False:
            with suppress(Unproved):
                return job(Hypotheses(question, resolve))
    return None

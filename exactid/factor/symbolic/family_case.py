"""One case of a tree or a matrix with parameters, as formulas in the user's symbols."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import sympy

from exactid.display.document import Document, Line, Name, Part, Symbolic, Table, joined
from exactid.factor.symbolic.certifier import Certifier, Proved
from exactid.factor.symbolic.hypotheses import Comparison, Hypotheses, Inequality
from exactid.factor.symbolic.results import SymbolicCase
from exactid.factor.symbolic.wording import factored, point_facts
from exactid.fields.field import Number
from exactid.search.stars.prover import factorization

MOST_CONDITIONS_SHOWN = 8
LONGEST_SHOWN = 60  # terms of a formula
MOST_VARIABLES_SHOWN = 6


def relation(hypotheses: Hypotheses, inequality: Inequality) -> Any:
    """An irreducible polynomial has its negative terms on the other side, and any other is factored."""
    value, strict = inequality
    kind = sympy.Gt if strict else sympy.Ge
    if isinstance(inequality, Comparison):
        sides = (sympy.Mul(*map(hypotheses.written, side)) for side in inequality.sides)
        return kind(*sides, evaluate=False)
    constant, parts = factorization(value.numerator())
    if value.below is None and strict and constant > 0 and [count for _, count in parts] == [2]:
        return sympy.Ne(factored(hypotheses, parts[0][0]), 0, evaluate=False)
    if value.below is not None or sum(count for _, count in parts) > 1:
        return kind(factored(hypotheses, value), 0, evaluate=False)
    terms = sympy.Add.make_args(hypotheses.written(value))
    negative = {term for term in terms if term.could_extract_minus_sign()}
    left, right = sympy.Add(*(set(terms) - negative)), sympy.Add(*(-term for term in negative))
    found = kind(left, right, evaluate=False)
    return found.reversed if left.is_number else found


def condition_of(hypotheses: Hypotheses, inequalities: Iterable[Inequality]) -> Any:
    return sympy.And(*(relation(hypotheses, item) for item in inequalities))


def ordinal(number: int) -> str:
    last = 0 if 10 < number % 100 < 14 else number % 10
    return f"{number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(last, 'th')}"


class FamilyCase(SymbolicCase):
    """One formula for the optimum, with the condition under which it holds."""

    def __init__(self, certifier: Certifier, proved: Proved) -> None:
        self.name: str = proved.candidate.name
        """What the optimum looks like here, in a few words."""
        self._certifier, self._proved, self._shape = certifier, proved, proved.candidate.solution.shape
        self._hypotheses = certifier.family.hypotheses

    def _factored(self, number: Number) -> Any:
        return factored(self._hypotheses, number)

    @cached_property
    def inequalities(self) -> list[Inequality]:
        """The conditions that the assumptions do not settle, for the library's own use."""
        scope = self._certifier.root.within(())
        return [item for item in self._proved.candidate.conditions if not scope.prove(*item)]

    @cached_property
    def condition(self) -> Any:
        """Where the formulas hold, given the result's assumptions. Where two cases meet, both hold."""
        return condition_of(self._hypotheses, self.inequalities)

    @cached_property
    def example(self) -> dict[Any, Any] | None:
        """Values that the checker confirmed to be in this case. With None, the case may be empty."""
        point = self._proved.witness["point"]
        return None if point is None else self._hypotheses.point(self._certifier.field.parameters, point)

    @property
    def dominant(self) -> tuple[int, ...]:
        """The positions of the loadings that dominate their clusters and move the solution."""
        roles = zip(self._shape.form.groups, self._shape.roles, strict=True)
        return tuple(group[role.place] for group, role in roles if role.kind in ("dominant", "scaled"))

    @property
    def I_D(self) -> tuple[int, ...]:
        """I(D): the positions at which d is 0 throughout the case."""
        return tuple(i for i, x in enumerate(self._shape.d) if not x)

    @cached_property
    def common(self) -> list[Any]:
        """The diagonal of Σt."""
        form, shape = self._shape.form, self._shape
        return [self._factored(x - d) for x, d in zip(form.variances, shape.d, strict=True)]

    @cached_property
    def d(self) -> Any:
        """The unique variances, as a column."""
        if self._shape.form.is_plain:
            return sympy.ImmutableMatrix(list(map(self._factored, self._shape.d)))
        variances = map(self._factored, self._shape.form.variances)
        return sympy.ImmutableMatrix([x - y for x, y in zip(variances, self.common, strict=True)])

    @cached_property
    def trace(self) -> Any:
        """The minimum trace."""
        form = self._shape.form
        shifts = [w * x for w, x in zip(form.weights, self._shape.shifts, strict=True)]
        own = [w * (x - spare) for w, x, spare in zip(form.weights, form.variances, form.spare, strict=True)]
        if form.is_plain:
            return self._factored(sum([*own, *shifts], form.field.zero))
        changes = (sum((shifts[i] for i in group), form.field.zero) for group in form.groups)
        return sympy.Add(*map(self._factored, (*own, *changes)))

    def _title(self) -> Line:
        """The `name` counts from 0, as Python does. Beside the mathematics, ordinals leave no doubt."""

        def in_words(match: re.Match[str]) -> str:
            return f"the {' and '.join(ordinal(int(k) + 1) for k in match[2].split(' and '))} {match[1]}"

        return Line(re.sub(r"(loadings?|cluster) (\d+(?: and \d+)?)", in_words, self.name))

    def _condition_line(self, most: int = MOST_CONDITIONS_SHOWN) -> Line:
        items = sorted(self.inequalities, key=lambda item: len(item.value.real) > LONGEST_SHOWN)
        shown = [x for x in items[:most] if len(x.value.real) <= LONGEST_SHOWN]
        parts = joined((Symbolic(relation(self._hypotheses, item)) for item in shown), " and ")
        if rest := len(items) - len(shown):
            return Line(*parts, f" and {rest} more" if parts else f"{rest} long inequalities hold")
        return Line(*parts or ["always"])

    def _solution(self) -> Document:
        if (terms := max(len(x.real) for x in self._shape.d)) > LONGEST_SHOWN:
            return [Line(f"Minimum trace: a formula of {terms:,} terms")]
        document: Document = [Line("Minimum trace: ", Symbolic(self.trace))]
        if self._hypotheses.model.size <= MOST_VARIABLES_SHOWN:
            rows = zip(self._hypotheses.model.variables, self.common, self.d, strict=True)
            cells: list[list[Part]] = [[Name(name), Symbolic(x), Symbolic(y)] for name, x, y in rows]
            document.append(Table(["Variable", "Diagonal of Σt", "d"], cells))
        return document

    def _facts(self) -> dict[str, Any]:
        return {"name": self.name, **super()._facts(), "example": point_facts(self.example)}

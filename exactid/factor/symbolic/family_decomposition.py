"""Minimum trace factor analysis of a tree or a matrix whose entries depend on parameters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import sympy

from exactid.display.document import Document, Heading, Line, Table
from exactid.factor.methods import decompose
from exactid.factor.symbolic.family_case import FamilyCase, condition_of, with_entries
from exactid.factor.symbolic.hypotheses import ambient_conditions, conjuncts, stated_conditions
from exactid.factor.symbolic.solver import CHECKED, IN_WORDS, OPEN, Answer, solve_family, solve_near
from exactid.factor.symbolic.substitution import evaluated, read_point, substituted
from exactid.factor.symbolic.tree_steps import proof_words, tree_steps
from exactid.factor.symbolic.wording import DIGITS, assumed, point_line
from exactid.factor.theorem_steps import Step
from exactid.factor.weights import WEIGHTED, Goal
from exactid.fields.errors import InputError
from exactid.inputs.names import counted
from exactid.models.covariance import Covariance, CovarianceModel
from exactid.results.certificate import Certificate
from exactid.results.result import Result

MOST_CASES_SHOWN = 14
COVERAGE_WORDS = {
    CHECKED: "The checker proved that no other case occurs.",
    IN_WORDS: "No other case occurs. That is proved in the manual, and not by the checker.",
    OPEN: "Other cases may occur. Name a point to get the formula that holds near it.",
}


def family_cmtfa(model: CovarianceModel, goal: Goal, near: Any = None) -> FamilyDecomposition:
    point = None if near is None else read_point(model, near)
    return solved(model, goal, ambient_conditions(set(model.field.parameters)), point)


def solved(
    model: CovarianceModel, goal: Goal, conditions: Sequence[Any], near: Mapping[str, Fraction] | None
) -> FamilyDecomposition:
    if near is None:
        return FamilyDecomposition(solve_family(model, goal, conditions), None)
    return FamilyDecomposition(solve_near(model, goal, conditions, near), near)


class ReducedProblem(NamedTuple):
    """The least MTFA trace is `offset` − min ⟨`core`, Z⟩, over Z ⪰ 0 with lowerₖ² ≤ Zₖₖ ≤ upperₖ²."""

    offset: Any
    """The constant part of the least trace."""
    core: Any
    """The matrix that weighs the entries of Z."""
    lower: tuple[Any, ...]
    """For each cluster, the least square root of its diagonal entry of Z."""
    upper: tuple[Any, ...]
    """For each cluster, the greatest one."""


class FamilyDecomposition(Result):
    """Formulas for the optimum, each proved wherever the `assumptions` and its own condition hold.

    With several `cases`, `sigma_t`, `d`, `trace` and `glb` are piecewise, and NaN where no case holds.

    >>> import exactid as ex
    >>> result = ex.cmtfa(ex.Covariance([[1, "r"], ["r", 1]], parameters=["r"]))
    >>> [(case.condition, case.trace) for case in result.cases], result.coverage
    ([(r <= 0, -2*r), (r >= 0, 2*r)], 'checked')
    >>> result.subs({"r": "1/3"}).trace
    2/3
    """

    exact = True
    """Always True."""
    certificate: Certificate

    def __init__(self, answer: Answer, near: Mapping[str, Fraction] | None) -> None:
        self._family, self._near = answer.certifier.family, near
        self._hypotheses = self._family.hypotheses
        super().__init__([self._family.model], answer.certificate)
        self.model: CovarianceModel = self._family.model
        """The family."""
        self.constrained: bool = self._family.constrained
        """True for CMTFA, and False for MTFA."""
        self.cases = tuple(FamilyCase(answer.certifier, case) for case in answer.cases)
        """Those that the assumptions are not shown to rule out."""
        self.coverage: str = answer.coverage
        """That no other case occurs is "checked" by the checker, "proved in words", or "not claimed"."""
        self.near = near and {x: sympy.Rational(near[x.name]) for x in self.model.parameters}
        """The point that was asked for, or None."""

    @property
    def complete(self) -> bool:
        """Whether the cases are proved to cover all values that meet the assumptions."""
        return self.coverage != OPEN

    @cached_property
    def _bounds(self) -> Any:
        """What is assumed of a matrix by reading it as a star or a tree."""
        family = self._family
        bounds = [x for x in family.bounds if x.value.parameters() and isinstance(self.model, Covariance)]
        return condition_of(self._hypotheses, bounds)

    @cached_property
    def assumptions(self) -> tuple[Any, ...]:
        """The inequalities that are assumed, besides that the model is a covariance matrix, star or tree."""
        return (*self._hypotheses.relations, *conjuncts(self._bounds))

    @cached_property
    def holds_when(self) -> Any:
        """A SymPy condition under which the formulas are optimal, given the assumptions."""
        return self._bounds & (self.complete or sympy.Or(*(case.condition for case in self.cases)))

    def assuming(self, *conditions: Any) -> FamilyDecomposition:
        """The solution under more assumptions: SymPy inequalities, or texts such as "a > b + c"."""
        stated = stated_conditions(conditions, self.model)
        result = solved(self.model, self._family.goal, [*self._hypotheses.conditions, *stated], self._near)
        result._hypotheses.require_read(stated)
        return result

    def subs(self, values: Mapping[Any, Any]) -> Any:
        """The result with values for some parameters. With values for all, it is the result for numbers."""
        model, conditions, given = substituted(self._hypotheses, values)
        near = None
        if self.near:
            near = {x: self.near[x] for x in model.parameters if x in self.near}
            there = {x: given.get(x, x).xreplace(near) for x in self.near}
            if evaluated(self.holds_when, there) is not sympy.true:
                raise InputError("the formula does not hold at these values; ask for the one near them")
        if not model.field.parameters:
            return decompose(model, DIGITS, *self._family.goal)
        return solved(model, self._family.goal, conditions, None if near is None else read_point(model, near))

    def _piecewise(self, values: Iterable[Any]) -> Any:
        pieces = [(value, case.condition) for value, case in zip(values, self.cases, strict=True)]
        if len(pieces) == 1 and (self.complete or self.near):
            return pieces[0][0]
        last = (pieces.pop()[0] if self.complete else sympy.nan, True)
        outside = [] if self._bounds is sympy.true else [(sympy.nan, ~self._bounds)]
        return sympy.Piecewise(*outside, *pieces, last, evaluate=False)

    @cached_property
    def sigma_t(self) -> Any:
        """The common part Σt."""
        entries = zip(*(case.common for case in self.cases), strict=True)
        return with_entries(self.model.covariance, list(map(self._piecewise, entries)))

    @cached_property
    def d(self) -> Any:
        """The unique variances, as a column."""
        return sympy.ImmutableMatrix(list(map(self._piecewise, zip(*(x.d for x in self.cases), strict=True))))

    @cached_property
    def trace(self) -> Any:
        """The minimum trace."""
        return self._piecewise(case.trace for case in self.cases)

    @cached_property
    def glb(self) -> Any:
        """The greatest lower bound to reliability, wherever 1ᵀΣ1 is not 0."""
        return None if self.cases[0].glb is None else self._piecewise(case.glb for case in self.cases)

    @property
    def I_D(self) -> tuple[int, ...]:
        """I(D): the positions at which d is 0 in every case."""
        return tuple(i for i in self.cases[0].I_D if all(i in case.I_D for case in self.cases))

    @cached_property
    def reduced(self) -> ReducedProblem | None:
        """For a star or a tree, the problem of the size of Ψ that has the same answer. Otherwise None."""
        if (clusters := self._family.clusters) is None:
            return None
        form, written = self._family.form, self._hypotheses.written
        own = zip(clusters.groups, (row[k] for k, row in enumerate(clusters.core)), strict=True)
        return ReducedProblem(
            sympy.Add(
                *(
                    (x * form.weights[i] * clusters.loadings[i] ** 2).sympy()
                    for group, x in own
                    for i in group
                )
            ),
            sympy.ImmutableMatrix([[x.sympy() for x in row] for row in clusters.core]),
            tuple(sympy.Max(0, *map(written, row), evaluate=False) for row in form.excesses),
            tuple(map(written, form.totals)),
        )

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The derivation from the optimality conditions."""
        if self._family.goal.weights:
            return ()  # It is written for the plain trace.
        return tree_steps(
            len(self._family.form.groups) if self._family.clusters else 0, self._family.has_theorem
        )

    def _summary(self) -> Document:
        title = f"{'CMTFA' if self.constrained else 'MTFA'}: the exact optimum"
        context = assumed(self._hypotheses, domain_words(self._family.bounded, self.model, self.near))
        if self._family.goal.weights:
            context = [*context, Line(WEIGHTED)]
        if self.near:
            (case,) = self.cases
            lines = [Line(f"Case: {case.name}"), Line("It holds when ", *case.condition_line().parts)]
            return [
                Heading(f"{title} near a point"),
                point_line("Near ", self.near, "."),
                *context,
                *lines,
                *case.solution(),
            ]
        if len(self.cases) == 1 and self.complete:
            return [Heading(title), *context, Line(f"Case: {self.cases[0].name}"), *self.cases[0].solution()]
        shown = self._shown()
        hidden = len(self.cases) - len(shown)
        return [
            Heading(f"{title}, in {counted(len(self.cases), 'case')}"),
            *context,
            Table(["Case", "When"], [[case.name, case.condition_line(3)] for case in shown]),
            Line(f"{hidden} more are like these. " if hidden else "", COVERAGE_WORDS[self.coverage]),
        ]

    def _shown(self) -> list[FamilyCase]:
        """All cases, or the first of each kind."""
        kinds = {"".join(filter(str.isalpha, case.name)): case for case in self.cases[::-1]}
        few = [case for case in self.cases if case in kinds.values()]
        return list(self.cases) if len(self.cases) <= MOST_CASES_SHOWN else few[:MOST_CASES_SHOWN]

    def _proof(self) -> Document:
        cases = self._shown() if len(self.cases) > 1 else []
        return [
            *(block for step in self.steps for block in step.blocks),
            *(block for case in cases for block in case._document()),
            *proof_words(self.certificate),
        ]

    def _facts(self) -> dict[str, Any]:
        def texts(values: dict[Any, Any] | None) -> dict[str, str] | None:
            return {x.name: str(value) for x, value in values.items()} if values else None

        cases = [
            {
                "name": case.name,
                "condition": str(case.condition),
                "d": list(map(str, case.d)),
                "trace": str(case.trace),
                "glb": None if case.glb is None else str(case.glb),
                "example": texts(case.example),
            }
            for case in self.cases
        ]
        facts = {
            "constrained": self.constrained,
            "exact": True,
            "assumptions": list(map(str, self.assumptions)),
        }
        if weights := self._family.goal.weights:
            facts["weights"] = list(map(str, weights))
        if self.near:
            facts |= {
                "near": texts(self.near),
                "holds_when": cases[0]["condition"],
                "trace": cases[0]["trace"],
            }
        return facts | {"coverage": self.coverage, "cases": cases}


def domain_words(bounded: bool, model: CovarianceModel, near: Any = None) -> str:
    if bounded:
        read = ", read as a latent tree," if isinstance(model, Covariance) else ""
        return f"{read} with loadings from −1 to 1 and valid correlations"
    return "" if near else " that give a covariance matrix"

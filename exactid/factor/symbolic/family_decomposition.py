"""Minimum trace factor analysis of a tree or a matrix whose entries depend on parameters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import sympy

from exactid.display.document import Document, Line, Table
from exactid.factor.symbolic.family_case import FamilyCase, condition_of
from exactid.factor.symbolic.hypotheses import with_any_bars
from exactid.factor.symbolic.question import Question, conjuncts, evaluated, read_point
from exactid.factor.symbolic.results import PiecewiseOptimum
from exactid.factor.symbolic.solver import CHECKED, IN_WORDS, OPEN, Answer, all_cases, case_near
from exactid.factor.symbolic.tree_steps import proof_words, tree_steps
from exactid.factor.symbolic.wording import assumed, point_facts, point_line
from exactid.factor.theorem_steps import Step
from exactid.factor.weights import WEIGHTED
from exactid.fields.errors import InputError
from exactid.inputs.names import counted
from exactid.models.covariance import Covariance, CovarianceModel

MOST_CASES_SHOWN = 14
COVERAGE_WORDS = {
    CHECKED: "The checker proved that no other case occurs.",
    IN_WORDS: "No other case occurs. That is proved in the manual, and not by the checker.",
    OPEN: "Other cases may occur. Name a point to get the formula that holds near it.",
}


def solve_family(question: Question) -> FamilyDecomposition:
    if answer := case_near(question, question.near) if question.near else with_any_bars(question, all_cases):
        return FamilyDecomposition(answer)
    raise question.too_large()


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


class FamilyDecomposition(PiecewiseOptimum):
    """Formulas for the optimum, each proved wherever the `assumptions` and its own condition hold.

    With several `cases`, `sigma_t`, `d`, `trace` and `glb` are piecewise. Unless the result is `complete`,
    they are NaN where no case holds.

    >>> import exactid as ex
    >>> result = ex.cmtfa(ex.Covariance([[1, "r"], ["r", 1]], parameters=["r"]))
    >>> [(case.condition, case.trace) for case in result.cases], result.coverage
    ([(r <= 0, -2*r), (r >= 0, 2*r)], 'checked')
    >>> result.subs({"r": "1/3"}).trace
    2/3
    """

    cases: tuple[FamilyCase, ...]
    """Those that the assumptions are not shown to rule out."""

    def __init__(self, answer: Answer) -> None:
        self._family = answer.certifier.family
        self._hypotheses, near = self._family.hypotheses, self._family.question.near
        super().__init__([self.model], answer.certificate)
        self.cases = tuple(FamilyCase(answer.certifier, case) for case in answer.cases)
        self.coverage: str = answer.coverage
        """That no other case occurs is "checked" by the checker, "proved in words", or "not claimed"."""
        self.near = {x: sympy.Rational(near[x.name]) for x in self.model.parameters} if near else None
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

    @property
    def assumptions(self) -> tuple[Any, ...]:
        """The inequalities that are assumed, besides that the model is a covariance matrix, star or tree."""
        return (*self._hypotheses.relations, *conjuncts(self._bounds))

    @cached_property
    def holds_when(self) -> Any:
        """A SymPy condition under which the formulas are optimal, given the assumptions."""
        return self._bounds & (self.complete or sympy.Or(*(case.condition for case in self.cases)))

    def _answer_to(self, question: Question) -> FamilyDecomposition:
        return solve_family(question)

    def _question_at(self, values: Mapping[Any, Any]) -> Question:
        question = super()._question_at(values)
        if not self.near:
            return question
        near = {x: self.near[x] for x in question.model.parameters if x in self.near}
        there = {x: values.get(x, x).xreplace(near) for x in self.near}
        if evaluated(self.holds_when, there) is not sympy.true:
            raise InputError("the formula does not hold at these values; ask for the one near them")
        return question._replace(near=read_point(question.model, near) if question.model.parameters else None)

    def _piecewise(self, values: Iterable[Any]) -> Any:
        pieces = [(value, case.condition) for value, case in zip(values, self.cases, strict=True)]
        if len(pieces) == 1 and (self.complete or self.near):
            return pieces[0][0]
        last = (pieces.pop()[0] if self.complete else sympy.nan, True)
        outside = [] if self._bounds is sympy.true else [(sympy.nan, ~self._bounds)]
        return sympy.Piecewise(*outside, *pieces, last, evaluate=False)

    @cached_property
    def reduced(self) -> ReducedProblem | None:
        """For a star or a tree, the problem of the size of Ψ that has the same answer. Otherwise None."""
        if (clusters := self._family.clusters) is None:
            return None
        form, written = self._family.form, self._hypotheses.written
        own = ((clusters.core[k][k], i) for k, group in enumerate(clusters.groups) for i in group)
        return ReducedProblem(
            sympy.Add(*((x * form.weights[i] * clusters.loadings[i] ** 2).sympy() for x, i in own)),
            sympy.ImmutableMatrix([[x.sympy() for x in row] for row in clusters.core]),
            tuple(sympy.Max(0, *map(written, row), evaluate=False) for row in form.excesses),
            tuple(map(written, form.totals)),
        )

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The derivation from the optimality conditions."""
        if self._family.question.weights:
            return ()  # It is written for the plain trace.
        return tree_steps(
            len(self._family.form.groups) if self._family.clusters else 0, self._family.has_theorem
        )

    def _summary(self) -> Document:
        context = assumed(self._hypotheses, domain_words(self._family.bounded, self.model, self.near))
        if self._family.question.weights:
            context = [*context, Line(WEIGHTED)]
        case = self.cases[0]
        name = Line("Case: ", *case._title().parts)
        if self.near:
            opening = [self._heading(" near a point"), point_line("Near ", self.near, ".")]
            when = Line("It holds when ", *case._condition_line().parts)
            return [*opening, *context, name, when, *case._solution()]
        if len(self.cases) == 1 and self.complete:
            return [self._heading(), *context, name, *case._solution()]
        shown = self._shown()
        hidden = len(self.cases) - len(shown)
        return [
            self._heading(f", in {counted(len(self.cases), 'case')}"),
            *context,
            Table(["Case", "When"], [[case._title(), case._condition_line(3)] for case in shown]),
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
        facts: dict[str, Any] = super()._facts() | {"coverage": self.coverage}
        if weights := self._family.question.weights:
            facts["weights"] = list(map(str, weights))
        if self.near:
            (case,) = facts["cases"]
            facts |= {"near": point_facts(self.near), "holds_when": case["condition"], "trace": case["trace"]}
        return facts


def domain_words(bounded: bool, model: CovarianceModel, near: Any = None) -> str:
    if bounded:
        read = ", read as a latent tree," if isinstance(model, Covariance) else ""
        return f"{read} with loadings from −1 to 1 and valid correlations"
    return "" if near else " that give a covariance matrix"

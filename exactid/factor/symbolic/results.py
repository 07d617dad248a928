"""What the results about a model with parameters share, whether it is a star or another family."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import sympy

from exactid.display.document import Document, Heading, Line
from exactid.display.shown import Shown
from exactid.factor.methods import solve
from exactid.factor.symbolic.hypotheses import Hypotheses
from exactid.factor.symbolic.question import Question, read_values, stated_conditions
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.models.covariance import CovarianceModel
from exactid.results.certificate import Certificate
from exactid.results.result import Result

DIGITS = 12  # that are proved once every parameter has a value


class SymbolicResult(Result):
    """An answer for all values of the parameters that meet the `assumptions`."""

    _hypotheses: Hypotheses

    @property
    def model(self) -> CovarianceModel:
        """The model with parameters."""
        return self._hypotheses.model

    @property
    def constrained(self) -> bool:
        """True for CMTFA, which demands d ≥ 0, and False for MTFA."""
        return self._hypotheses.question.constrained

    @property
    def assumptions(self) -> tuple[Any, ...]:
        """The conditions on the parameters that the answer assumes, besides that the model is valid."""
        return tuple(self._hypotheses.relations)

    def assuming(self, *conditions: Any) -> Self:
        """The answer under more assumptions: SymPy inequalities, or texts such as "a > b + c".

        >>> import exactid as ex
        >>> result = ex.cmtfa(ex.Star(["p", "1/4", "1/4"], parameters=["p"]))
        >>> result.assuming("p > 1/2").d.T
        Matrix([[1 - p/2, 17/16 - p/4, 17/16 - p/4]])
        """
        question, stated = self._hypotheses.question, stated_conditions(conditions, self.model)
        result: Self = self._answer_to(question._replace(conditions=[*question.conditions, *stated]))
        for condition in stated:
            if condition in result._hypotheses.unread:
                raise InputError(f"{describe(condition)} cannot be assumed; use rational functions and Abs")
        return result

    def subs(self, values: Mapping[Any, Any]) -> Any:
        """The answer with values for some parameters. With values for all, it is the answer for numbers.

        >>> import exactid as ex
        >>> ex.cmtfa(ex.Star(["p", "1/4", "1/4"], parameters=["p"])).subs({"p": "3/4"}).trace
        5/8
        """
        question = self._question_at(read_values(self._hypotheses.symbols, values))
        return self._answer_to(question) if question.model.field.parameters else self._for_numbers(question)

    def _question_at(self, values: Mapping[Any, Any]) -> Question:
        return self._hypotheses.question.subs(values)

    def _answer_to(self, question: Question) -> Any:
        raise NotImplementedError

    def _for_numbers(self, question: Question) -> Result:
        return solve(question.problem({}), DIGITS)

    def _facts(self) -> dict[str, Any]:
        return {"constrained": self.constrained, "assumptions": list(map(str, self.assumptions))}


class SymbolicCase(Shown):
    """One formula for the optimum, of a star or of another family."""

    _hypotheses: Hypotheses
    condition: Any
    """Where the formula holds."""
    common: Any
    """The diagonal of Σt."""
    d: Any
    """The unique variances, as a column."""
    trace: Any
    """The least trace."""
    I_D: Any
    """I(D): the positions at which d is 0 throughout the case."""

    @cached_property
    def sigma_t(self) -> Any:
        """The solution Σt in this case."""
        return with_diagonal(self._hypotheses, self.common)

    @cached_property
    def glb(self) -> Any:
        """The greatest lower bound to reliability. None with weights, and if 1ᵀΣ1 is always 0."""
        field, sigma = self._hypotheses.model.field, self._hypotheses.model.gaussian
        if self._hypotheses.question.weights or not (total := field.scalar(sigma.total())):
            return None
        return 1 - (field.scalar(sigma.trace()).sympy() - self.trace) / total.sympy()

    def _title(self) -> Line:
        raise NotImplementedError

    def _condition_line(self) -> Line:
        raise NotImplementedError

    def _solution(self) -> Document:
        raise NotImplementedError

    def _document(self) -> Document:
        heading, when = Heading("Case: ", *self._title().parts), Line("When ", *self._condition_line().parts)
        return [heading, when, *self._solution()]

    def _facts(self) -> dict[str, Any]:
        return {
            "condition": str(self.condition),
            "d": list(map(str, self.d)),
            "trace": str(self.trace),
            "glb": None if self.glb is None else str(self.glb),
        }


class PiecewiseOptimum(SymbolicResult):
    """An optimum that has a formula in each of its `cases`. With several, the formulas here are piecewise."""

    exact = True
    """Always True."""
    certificate: Certificate
    cases: Sequence[SymbolicCase]
    """Those that the assumptions are not shown to rule out."""

    @cached_property
    def sigma_t(self) -> Any:
        """The solution Σt."""
        entries = zip(*(case.common for case in self.cases), strict=True)
        return with_diagonal(self._hypotheses, list(map(self._piecewise, entries)))

    @cached_property
    def d(self) -> Any:
        """The unique variances, as a column."""
        entries = zip(*(case.d for case in self.cases), strict=True)
        return sympy.ImmutableMatrix(list(map(self._piecewise, entries)))

    @cached_property
    def trace(self) -> Any:
        """The least trace."""
        return self._piecewise(case.trace for case in self.cases)

    @cached_property
    def glb(self) -> Any:
        """The greatest lower bound to reliability, wherever 1ᵀΣ1 is not 0."""
        return None if self.cases[0].glb is None else self._piecewise(case.glb for case in self.cases)

    @property
    def I_D(self) -> tuple[int, ...]:
        """I(D): the positions at which d is 0 in every case."""
        return tuple(i for i in self.cases[0].I_D if all(i in case.I_D for case in self.cases))

    def _piecewise(self, values: Iterable[Any]) -> Any:
        """From one value for each case."""
        raise NotImplementedError

    def _heading(self, ending: str = "") -> Heading:
        return Heading(f"{'CMTFA' if self.constrained else 'MTFA'}: the exact optimum{ending}")

    def _facts(self) -> dict[str, Any]:
        return {**super()._facts(), "exact": True, "cases": [case._facts() for case in self.cases]}


def with_diagonal(hypotheses: Hypotheses, diagonal: Sequence[Any]) -> Any:
    """Σ with another diagonal. The covariances of a star stay products of its loadings."""
    alpha, model = [x.sympy() for x in hypotheses.alpha], hypotheses.model

    def entry(i: int, j: int) -> Any:
        return diagonal[i] if i == j else alpha[i] * alpha[j] if alpha else model.covariance[i, j]

    return sympy.ImmutableMatrix(model.size, model.size, entry)

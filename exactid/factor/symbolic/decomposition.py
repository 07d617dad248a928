"""Minimum trace factor analysis of a star whose loadings depend on parameters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from numbers import Integral
from typing import Any

import sympy

from exactid.display.document import Document, Formula, Heading, Line, Symbolic, Table, joined
from exactid.display.prose import indexed, say
from exactid.display.shown import Shown
from exactid.factor.decomposition import SIGMA_T
from exactid.factor.methods import decompose
from exactid.factor.symbolic.case_proof import (
    TOO_LARGE,
    Branch,
    CaseProver,
    Leaf,
    Tree,
    with_hypotheses,
)
from exactid.factor.symbolic.hypotheses import Hypotheses, ambient_conditions, stated_conditions
from exactid.factor.symbolic.substitution import substituted
from exactid.factor.symbolic.unit_rows import sign_column, unit_rows
from exactid.factor.symbolic.wording import DIGITS, assumed, case_proof_words, factored, without_even_bars
from exactid.factor.wording import split_words
from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.models.covariance import CovarianceModel
from exactid.models.star import Star
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.stars.prover import Unproved

MOST_CASES_SHOWN = 6
LONGEST_MATRIX_SHOWN = 5


def symbolic_cmtfa(star: Star, constrained: bool = True) -> SymbolicDecomposition:
    """The cases of the solution that the symbols' signs and `sympy.assuming` leave open."""
    return solve_cases(star, constrained, ambient_conditions(set(star.field.parameters)))


def solve_cases(star: CovarianceModel, constrained: bool, conditions: Sequence[Any]) -> SymbolicDecomposition:
    def solve(hypotheses: Hypotheses) -> SymbolicDecomposition:
        prover = CaseProver(hypotheses)
        cases = [Case(prover, k) for k in prover.open_cases()]
        tree: Tree = cases[-1].leaf
        for case in reversed(cases[:-1]):
            tree = Branch(prover.dominates(case.dominant or 0), case.leaf, tree)
        certificate = prover.certify(tree, [case.dominant for case in cases])
        return SymbolicDecomposition(hypotheses, constrained, cases, certificate)

    try:
        return with_hypotheses(star, conditions, [], solve)
    except Unproved as error:
        raise InputError(TOO_LARGE) from error


class Case(Shown):
    """One case of the solution for a star with symbolic loadings."""

    def __init__(self, prover: CaseProver, dominant: int | None) -> None:
        self.dominant = dominant
        """The index of the dominant loading, or None if there is none."""
        self.name = "non-dominant" if dominant is None else f"loading {dominant} dominates"
        """The case, in words."""
        self.leaf: Leaf = prover.solution(dominant)
        """The case's part of the certificate, for the library's own use."""
        self._hypotheses, self._sizes = prover.hypotheses, prover.sizes
        self._relations = prover.condition(dominant)

    @cached_property
    def condition(self) -> Any:
        """When this case applies. Where two cases meet, their solutions are equal."""
        return sympy.And(*self._relations)

    @cached_property
    def _diagonal(self) -> list[Any]:
        field, matrix = self.leaf
        return [factored(self._hypotheses, entry) for (entry,) in field.numbers(matrix.diagonal())]

    @cached_property
    def sigma_t(self) -> Any:
        """The solution Σt in this case."""
        return with_diagonal(self._hypotheses.model, self._diagonal)

    @cached_property
    def d(self) -> Any:
        """The unique variances in this case, which are the diagonal of Σ − Σt."""
        return sympy.ImmutableMatrix([1 - entry for entry in self._diagonal])

    @cached_property
    def trace(self) -> Any:
        """‖α‖² − δ², with δ = 0 in the non-dominant case."""
        return sympy.Add(*(x.sympy() ** 2 for x in self._hypotheses.alpha)) - self._saving

    @cached_property
    def _saving(self) -> Any:
        if self.dominant is None:
            return 0
        excess = 2 * self._sizes[self.dominant] - sum(self._sizes)
        return without_even_bars(self._hypotheses.written(excess) ** 2)

    @cached_property
    def glb(self) -> Any:
        """None if 1ᵀΣ1 is 0 for all values of the parameters."""
        star = self._hypotheses.model
        total = star.field.scalar(star.gaussian_over(star.field).total())
        return 1 - (star.size - self.trace) / total.sympy() if total else None

    @cached_property
    def rank(self) -> int:
        """The rank of Σt, at parameters where no loading and no δ is 0 by accident."""
        nonzero = sum(map(bool, self._sizes))
        return min(nonzero, 1) if self.dominant is None else nonzero - 1

    @cached_property
    def I_D(self) -> tuple[int, ...]:
        """I(D): the positions at which d is 0 for all parameters."""
        field, matrix = self.leaf
        return tuple(i for i, (entry,) in enumerate(field.numbers(matrix.diagonal())) if entry == 1)

    @cached_property
    def T(self) -> Any:
        """Columns in the null space of Σt, with rows of length 1."""
        if self.dominant is None:
            rows = unit_rows(list(map(self._hypotheses.written, self._sizes)))
        else:
            rows = [[sign] for sign in sign_column(len(self._sizes), self.dominant)]
        signs = (
            1 if size == x else -1 if size == -x else sympy.Piecewise((1, x.sympy() >= 0), (-1, True))
            for x, size in zip(self._hypotheses.alpha, self._sizes, strict=True)
        )
        return sympy.ImmutableMatrix([[sign * x for x in row] for sign, row in zip(signs, rows, strict=True)])

    def _title(self) -> Line:
        """The mathematics counts loadings from 1, and `name` and `dominant` from 0."""
        return (
            Line(self.name)
            if self.dominant is None
            else say(f"${indexed('α', self.dominant + 1)}$ dominates")
        )

    def _condition_line(self) -> Line:
        if len(self._relations) > 3:
            return Line("no loading is larger than the sum of the others, in absolute value")
        return Line(*joined(map(Symbolic, self._relations), " and ") or ["always"])

    def _solution(self) -> Document:
        if len(self._sizes) > LONGEST_MATRIX_SHOWN:
            return [Line("Minimum trace: ", Symbolic(self.trace))]
        rows = [[Symbolic(x), Symbolic(1 - x)] for x in self._diagonal]
        return [Line("Minimum trace: ", Symbolic(self.trace)), Table(["Diagonal of Σt", "d"], rows)]

    def _document(self) -> Document:
        return [
            Heading("Case: ", *self._title().parts),
            Line("When ", *self._condition_line().parts),
            *self._solution(),
        ]


def with_diagonal(star: CovarianceModel, diagonal: list[Any]) -> Any:
    alpha = [x.sympy() for x in star.field.numbers(star.data["alpha"])[0]]
    return sympy.ImmutableMatrix(
        [[diagonal[i] if i == j else x * y for j, y in enumerate(alpha)] for i, x in enumerate(alpha)]
    )


class SymbolicDecomposition(Result):
    """The exact solution for all parameters that give loadings from −1 to 1 and meet the `assumptions`.

    `cases` lists those that the assumptions leave open. If there are several, `sigma_t`, `d`, `trace` and
    `glb` are piecewise, and `assuming` or `case` selects one.

    >>> import exactid as ex, sympy
    >>> a, b, c = sympy.symbols("a b c", positive=True)
    >>> result = ex.cmtfa(ex.Star([a, b, c]))
    >>> [case.condition for case in result.cases[:3]]
    [a > b + c, b > a + c, c > a + b]
    >>> result.assuming(a > b + c).sigma_t[0, 0]
    a*(b + c)
    """

    exact = True
    """Always True."""
    certificate: Certificate

    def __init__(
        self, hypotheses: Hypotheses, constrained: bool, cases: list[Case], certificate: Certificate
    ) -> None:
        super().__init__([hypotheses.model], certificate)
        self.model = hypotheses.model
        """The star."""
        self.constrained = constrained
        """True for CMTFA, which demands d ≥ 0, and False for MTFA."""
        self.cases = tuple(cases)
        """The cases that the assumptions leave open."""
        self.assumptions = tuple(hypotheses.relations)
        """The conditions on the parameters that the answer assumes."""
        self._hypotheses = hypotheses

    def assuming(self, *conditions: Any) -> SymbolicDecomposition:
        """The solution under more assumptions: SymPy inequalities, or texts such as "a > b + c".

        >>> import exactid as ex
        >>> result = ex.cmtfa(ex.Star(["p", "1/4", "1/4"], parameters=["p"]))
        >>> result.assuming("p > 1/2").d.T
        Matrix([[1 - p/2, 17/16 - p/4, 17/16 - p/4]])
        """
        stated = stated_conditions(conditions, self.model)
        result = solve_cases(self.model, self.constrained, [*self._hypotheses.conditions, *stated])
        result._hypotheses.require_read(stated)
        return result

    def subs(self, values: Mapping[Any, Any]) -> Any:
        """The result with values for some parameters. With values for all, it is the result for numbers.

        >>> import exactid as ex
        >>> ex.cmtfa(ex.Star(["p", "1/4", "1/4"], parameters=["p"])).subs({"p": "3/4"}).trace
        5/8
        """
        model, conditions, _ = substituted(self._hypotheses, values)
        if not model.field.parameters:
            return decompose(model, DIGITS, self.constrained)
        return solve_cases(model, self.constrained, conditions)

    def case(self, dominant: int | str | None) -> SymbolicDecomposition:
        """The solution where the loading with this index dominates, or for None where none does.

        "non-dominant" stands for None, and "dominant" for the first loading that can dominate.

        >>> import exactid as ex
        >>> ex.cmtfa(ex.Star(["p", "1/4", "1/4"], parameters=["p"])).case("non-dominant").trace
        p**2 + 1/8
        """
        by_name: dict[Any, Case] = {case.dominant: case for case in self.cases}
        by_name |= {
            "non-dominant" if case.dominant is None else "dominant": case for case in self.cases[::-1]
        }
        if (
            isinstance(dominant, bool)
            or not isinstance(dominant, Integral | str | None)
            or dominant not in by_name
        ):
            raise InputError(f"the case is {describe(dominant)}; give one of {', '.join(map(repr, by_name))}")
        return self if len(self.cases) == 1 else self.assuming(*by_name[dominant]._relations)

    def _piecewise(self, values: Iterable[Any]) -> Any:
        """From one value for each case."""
        *first, last = values
        conditions = (case.condition for case in self.cases)
        return (
            sympy.Piecewise(*zip(first, conditions, strict=False), (last, True), evaluate=False)
            if first
            else last
        )

    @cached_property
    def sigma_t(self) -> Any:
        """The solution Σt, piecewise if several cases are open."""
        entries = zip(*(case._diagonal for case in self.cases), strict=True)
        return with_diagonal(self.model, list(map(self._piecewise, entries)))

    @cached_property
    def d(self) -> Any:
        """The unique variances, as a column."""
        entries = zip(*(case.d for case in self.cases), strict=True)
        return sympy.ImmutableMatrix(list(map(self._piecewise, entries)))

    @cached_property
    def trace(self) -> Any:
        """The least trace, piecewise if several cases are open."""
        return self._piecewise(case.trace for case in self.cases)

    @cached_property
    def glb(self) -> Any:
        """The greatest lower bound to reliability, wherever 1ᵀΣ1 is not 0."""
        return None if self.cases[0].glb is None else self._piecewise(case.glb for case in self.cases)

    @cached_property
    def rank(self) -> Any:
        """The rank of Σt, at parameters where no loading and no δ is 0 by accident."""
        return self._piecewise(case.rank for case in self.cases)

    @property
    def T(self) -> Any:
        """The optimality theorem's T. That of the non-dominant case is written to serve every case."""
        return self.cases[-1].T

    @property
    def mu(self) -> Any:
        """The optimality theorem's μ, which is 0 for every star."""
        return sympy.ImmutableMatrix.zeros(self.model.size, 1)

    @property
    def I_D(self) -> tuple[int, ...]:
        """I(D): the positions at which d is 0 for all parameters."""
        return tuple(i for i in self.cases[0].I_D if all(i in case.I_D for case in self.cases))

    @property
    def trace_bounds(self) -> tuple[Any, Any]:
        """The `trace` twice, since it is exact."""
        return self.trace, self.trace

    @property
    def glb_bounds(self) -> tuple[Any, Any] | None:
        """The `glb` twice, or None where that is None."""
        return None if self.glb is None else (self.glb, self.glb)

    def _summary(self) -> Document:
        title = f"{'CMTFA' if self.constrained else 'MTFA'}: the exact optimum"
        if len(self.cases) == 1:
            (case,) = self.cases
            tie = "" if case.dominant is None else " or equals the sum of the others"
            return [
                Heading(title),
                *assumed(self._hypotheses),
                Line("Case: ", *case._title().parts, tie),
                *case._solution(),
            ]
        shown = [*self.cases[:-1][: MOST_CASES_SHOWN - 1], self.cases[-1]]
        squares = Formula("‖α‖²", r"\|\alpha\|^2")
        rows: list[list[str | Line]] = [
            [case._title(), Line("otherwise"), Line(squares)]
            if case.dominant is None
            else [case._title(), case._condition_line(), Line(squares, " − ", Symbolic(case._saving))]
            for case in shown
        ]
        hidden = len(self.cases) - len(shown)
        return [
            Heading(f"{title}, in {len(self.cases)} cases"),
            *assumed(self._hypotheses),
            say("The loadings are $α₁, α₂, …$ in the order given, and $‖α‖²$ is the sum of their squares."),
            Table(["Case", "When", "Minimum trace"], rows),
            Line(
                f"{hidden} more are in {advice('.cases', 'the output of --json')}. " if hidden else "",
                advice("Select one with .assuming(...), or with .case(k), where k counts from 0."),
            ),
        ]

    def _proof(self) -> Document:
        document: Document = [
            split_words(self.constrained),
            Line("Off its diagonal, ", SIGMA_T, " is the covariance matrix."),
        ]
        if len(self.cases) > 1:
            document += [block for case in self.cases[:MOST_CASES_SHOWN] for block in case._document()]
        return document + case_proof_words(self.certificate)

    def _facts(self) -> dict[str, Any]:
        cases = [
            {
                "dominant": case.dominant,
                "condition": str(case.condition),
                "d": list(map(str, case.d)),
                "trace": str(case.trace),
                "glb": None if case.glb is None else str(case.glb),
            }
            for case in self.cases
        ]
        return {
            "constrained": self.constrained,
            "exact": True,
            "assumptions": list(map(str, self.assumptions)),
            "cases": cases,
        }

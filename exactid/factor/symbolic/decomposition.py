"""Minimum trace factor analysis of a star whose loadings depend on parameters."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from numbers import Integral
from typing import Any

import sympy

from exactid.display.document import Document, Line, Symbolic, Table, joined
from exactid.display.prose import formula, indexed, say
from exactid.factor.symbolic.case_proof import Branch, CaseProver, Leaf, Tree
from exactid.factor.symbolic.hypotheses import Hypotheses, with_any_bars
from exactid.factor.symbolic.question import Question
from exactid.factor.symbolic.results import PiecewiseOptimum, SymbolicCase
from exactid.factor.symbolic.unit_rows import sign_column, unit_rows
from exactid.factor.symbolic.wording import assumed, case_proof_words, factored, without_even_bars
from exactid.factor.wording import split_words
from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe

MOST_CASES_SHOWN = 6
LONGEST_MATRIX_SHOWN = 5


def solve_star(question: Question) -> SymbolicDecomposition:
    if result := with_any_bars(question, SymbolicDecomposition):
        return result
    raise question.too_large()


class Case(SymbolicCase):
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
    def common(self) -> list[Any]:
        """The diagonal of Σt."""
        field, matrix = self.leaf
        return [factored(self._hypotheses, entry) for (entry,) in field.numbers(matrix.diagonal())]

    @cached_property
    def d(self) -> Any:
        """The unique variances in this case, which are the diagonal of Σ − Σt."""
        return sympy.ImmutableMatrix([1 - entry for entry in self.common])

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
        if self.dominant is None:
            return Line(self.name)
        return say(f"${indexed('α', self.dominant + 1)}$ dominates")

    def _condition_line(self) -> Line:
        if len(self._relations) > 3:
            return Line("no loading is larger than the sum of the others, in absolute value")
        return Line(*joined(map(Symbolic, self._relations), " and ") or ["always"])

    def _solution(self) -> Document:
        if len(self._sizes) > LONGEST_MATRIX_SHOWN:
            return [Line("Minimum trace: ", Symbolic(self.trace))]
        rows = [[Symbolic(x), Symbolic(1 - x)] for x in self.common]
        return [Line("Minimum trace: ", Symbolic(self.trace)), Table(["Diagonal of Σt", "d"], rows)]

    def _facts(self) -> dict[str, Any]:
        return {"dominant": self.dominant, **super()._facts()}


class SymbolicDecomposition(PiecewiseOptimum):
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

    cases: tuple[Case, ...]
    """The cases that the assumptions leave open."""

    def __init__(self, hypotheses: Hypotheses) -> None:
        self._hypotheses, prover = hypotheses, CaseProver(hypotheses)
        self.cases = tuple(Case(prover, k) for k in prover.open_cases())
        tree: Tree = self.cases[-1].leaf
        for case in reversed(self.cases[:-1]):
            tree = Branch(prover.dominates(case.dominant or 0), case.leaf, tree)
        super().__init__([self.model], prover.certify(tree, [case.dominant for case in self.cases]))

    def _answer_to(self, question: Question) -> SymbolicDecomposition:
        return solve_star(question)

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
        *first, last = values
        pieces = zip(first, (case.condition for case in self.cases), strict=False)
        return sympy.Piecewise(*pieces, (last, True), evaluate=False) if first else last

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
    def trace_bounds(self) -> tuple[Any, Any]:
        """The `trace` twice, since it is exact."""
        return self.trace, self.trace

    @property
    def glb_bounds(self) -> tuple[Any, Any] | None:
        """The `glb` twice, or None where that is None."""
        return None if self.glb is None else (self.glb, self.glb)

    def _summary(self) -> Document:
        if len(self.cases) == 1:
            (case,) = self.cases
            tie = "" if case.dominant is None else " or equals the sum of the others"
            name = Line("Case: ", *case._title().parts, tie)
            return [self._heading(), *assumed(self._hypotheses), name, *case._solution()]
        shown = [*self.cases[:-1][: MOST_CASES_SHOWN - 1], self.cases[-1]]
        squares = formula("‖α‖²")
        rows: list[list[str | Line]] = [
            [case._title(), Line("otherwise"), Line(squares)]
            if case.dominant is None
            else [case._title(), case._condition_line(), Line(squares, " − ", Symbolic(case._saving))]
            for case in shown
        ]
        hidden = len(self.cases) - len(shown)
        return [
            self._heading(f", in {len(self.cases)} cases"),
            *assumed(self._hypotheses),
            say("The loadings are $α₁, α₂, …$ in the order given, and $‖α‖²$ is the sum of their squares."),
            Table(["Case", "When", "Minimum trace"], rows),
            Line(
                f"{hidden} more are in {advice('.cases', 'the output of --json')}. " if hidden else "",
                advice("Select one with .assuming(...), or with .case(0) for the first loading."),
            ),
        ]

    def _proof(self) -> Document:
        document: Document = [
            split_words(self.constrained),
            say("Off its diagonal, $Σt$ is the covariance matrix."),
        ]
        if len(self.cases) > 1:
            document += [block for case in self.cases[:MOST_CASES_SHOWN] for block in case._document()]
        return document + case_proof_words(self.certificate)

"""The record of the first talk's basis search, and of its comparison of two models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Formula, Grid, Heading, Line, Part, Table, Word
from exactid.fields.field import Field, Number
from exactid.fields.linear import solve
from exactid.inputs.names import counted
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.reading import Symbol
from exactid.models.process import ProcessModel
from exactid.results.hankel_basis import HankelBasis, Letters
from exactid.results.minimization import MAX_SHOWN_STATES, Minimization, listed
from exactid.results.result import Result, Verdict

MAX_SHOWN_STEPS = 25
MAX_SHOWN_TERMS = 4


@dataclass(frozen=True, repr=False, eq=False)
class Step:
    """One word that was tried. Unless it was kept, its vector is a combination of those kept before it."""

    word: tuple[Symbol, ...]
    letters: Letters
    kept: bool
    field: Field
    row: Matrix
    earlier: Sequence[Step]  # those that were kept

    @cached_property
    def vector(self) -> Any:
        return self.field.sympy(self.row)

    @cached_property
    def combination(self) -> dict[tuple[Symbol, ...], Any] | None:
        """The non-zero coefficient of each kept word, or None if this word was itself kept."""
        return None if self.kept else {word: number.sympy() for word, number in self._terms}

    @cached_property
    def _terms(self) -> list[tuple[tuple[Symbol, ...], Any]]:
        basis = stack([self.row.take([]), *(step.row for step in self.earlier)])
        solution = solve(self.field, basis.transposed(), self.row.transposed())
        entries = self.field.entries(solution) if solution else []
        return [(step.word, entry[0]) for step, entry in zip(self.earlier, entries, strict=True) if entry]

    def outcome(self, name: str) -> Line:
        if self.kept:
            return Line("kept")
        terms = self._terms
        if len(terms) > MAX_SHOWN_TERMS:
            return Line(f"a combination of {len(terms):,} kept vectors")
        parts: list[Part] = []
        for word, coefficient in terms:
            parts += [*factor_parts(coefficient, first=not parts), Formula(f"{name}(", f"{name}(")]
            parts += [Word(word), Formula(")", ")")]
        return Line(Formula("= ", "= "), *(parts or [0]))

    def __repr__(self) -> str:
        return f"Step({self.word!r}, {'kept' if self.kept else 'dependent'})"


def factor_parts(coefficient: Number, first: bool) -> list[Part]:
    """What stands before a term of a sum: its sign, and its coefficient unless that is 1."""
    value = coefficient.fraction()
    signs = (Formula("−", "-"), Formula("", "")) if first else (Formula(" − ", " - "), Formula(" + ", " + "))
    if value is None:
        return [signs[1], Formula("(", "("), coefficient, Formula(")·", r") \cdot ")]
    factor: list[Part] = [abs(value), Formula("·", r" \cdot ")]
    return [signs[value > 0], *factor * (abs(value) != 1)]


class BasisSearch(Result, HankelBasis):
    """What `basis_search` returns. Its certificate is that of `minimize`, whose dimension it has matched."""

    def __init__(
        self,
        minimal: Minimization,
        rows: Sequence[Step],
        columns: Sequence[Step],
        independent: Sequence[int],
        compare: Callable[[BasisSearch, ProcessModel], Comparison],
    ) -> None:
        super().__init__([minimal.source], minimal.certificate)
        self.source, self.dimension = minimal.source, minimal.dimension
        self.rows, self.columns, self._compare = tuple(rows), tuple(columns), compare
        self._field, self._process = self.source.field, self.source.process(self.source.field)
        kept = [step for step in rows if step.kept]
        self.row_words = tuple(step.word for step in kept)
        self._suffixes = [kept[i].letters for i in independent]
        self._prefixes = [step.letters for step in columns if step.kept]
        self.column_words = self.prefixes
        self.pruned = tuple(step.word for i, step in enumerate(kept) if i not in independent)

    def compare(self, other: ProcessModel) -> Comparison:
        """The talk's comparison of this model with another, on this model's basis words."""
        return self._compare(self, other)

    def _summary(self) -> Document:
        pruning = (
            Line(
                "Pruning drops ",
                *listed(self.pruned),
                ": on those columns, each row depends on earlier ones.",
            )
            if self.pruned
            else Line("The kept rows are independent on those columns, so none is pruned.")
        )
        return [
            Heading(f"basis search: {'generic ' * bool(self._field.parameters)}dimension {self.dimension:,}"),
            Line("Rows. h(v) holds the weight of v from each state. A kept v is extended to each av."),
            *self._table(self.rows, "v", "h"),
            Line("Columns. q(w) holds p(wv) for each kept v. A kept w is extended to each wa."),
            *self._table(self.columns, "w", "q"),
            pruning,
            *([Line("V = ", Grid(self._field, self._minor))] if self.dimension <= MAX_SHOWN_STATES else []),
        ]

    def _table(self, steps: Sequence[Step], word: str, name: str) -> Document:
        shown = steps[:MAX_SHOWN_STEPS]
        narrow = steps[0].row.width <= MAX_SHOWN_STATES  # or the vectors would be a wall of digits
        rows: list[list[Part | Line]] = [
            [Word(step.word), *[Grid(self._field, step.row)] * narrow, step.outcome(name)] for step in shown
        ]
        marked = frozenset((i, 0) for i, step in enumerate(shown) if step.kept)
        hidden = len(steps) - len(shown)
        more = [Line(f"… and {counted(hidden, 'more word')}")] * bool(hidden)
        return [Table([word, *[f"{name}({word})"] * narrow, "outcome"], rows, marked), *more]

    def _proof(self) -> Document:
        return [
            Line(
                "If a word's vector is a combination of kept ones, the vectors of its extensions are the "
                "same combination of theirs. So the kept v span all rows of the Hankel matrix, the kept w "
                "are a basis of its columns, and V has its rank."
            )
        ]

    def _facts(self) -> dict[str, Any]:
        keys = "dimension", "row_words", "pruned", "suffixes", "prefixes"
        return {key: getattr(self, key) for key in keys}


class Comparison(Verdict):
    """`checks` has each test of the talk's comparison that was reached, and whether the models passed it.

    The verdict and certificate are those of `equivalent`, which is kept as `equivalence`.
    """

    def __init__(self, checks: Sequence[tuple[Line, bool]], equivalence: Verdict) -> None:
        answer = bool(equivalence) if equivalence.decided else None
        super().__init__(answer, equivalence.models, equivalence.certificate, equivalence.reason)
        self.equivalence, self._checks = equivalence, checks
        self.checks = tuple(passed for _, passed in checks)

    def _summary(self) -> Document:
        rows: list[list[Part | Line]] = [[test, "yes" if passed else "no"] for test, passed in self._checks]
        heading = {"yes": "identical", "no": "not identical", "undecided": f"undecided: {self.reason}"}
        return [Heading(heading[self.verdict]), Table(["test", "passed"], rows)]

    def _proof(self) -> Document:
        return [
            Line(
                "V, the W(a), x and y are weights of words, and they make up a minimal representation. So "
                "two models of one dimension are identical exactly when they agree on all of them."
            ),
            *self.equivalence._summary()[1:],
        ]

    def _facts(self) -> dict[str, Any]:
        return {"checks": self.checks}

"""The first talk's algorithm, step by step and in exact arithmetic. `minimize` is the fast way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Formula, Grid, Heading, Line, Name, Part, Table, Word
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.fields.linear import solve
from exactid.inputs.names import counted
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.process import Process, aligned
from exactid.kernel.processes.residues import word_rows
from exactid.kernel.reading import Symbol
from exactid.models.process import ProcessModel, comparison_field, require_process
from exactid.processes.equivalence import equivalent
from exactid.processes.hankel_basis import HankelBasis, Letters, hankel_matrix
from exactid.processes.minimization import MAX_SHOWN_STATES, Minimization, listed, minimize
from exactid.results.result import Result, Verdict
from exactid.search.modular.minors import independent_rows
from exactid.search.witnesses.reduction import RIGHT, Reducer

MAX_SHOWN_STEPS = 25
MAX_SHOWN_TERMS = 4
# Exact word vectors and their combinations grow long.
MAX_STATES = 100
MAX_WORDS = 2500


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
    sign = signs[1] if value > 0 else signs[0]
    return [sign] if abs(value) == 1 else [sign, abs(value), Formula("·", r" \cdot ")]


class BasisSearch(Result, HankelBasis):
    """What `basis_search` returns. Its certificate is that of `minimize`, whose dimension it has matched."""

    def __init__(
        self,
        minimal: Minimization,
        rows: Sequence[Step],
        columns: Sequence[Step],
        independent: Sequence[int],
    ) -> None:
        super().__init__([minimal.source], minimal.certificate)
        self.source, self.dimension = minimal.source, minimal.dimension
        self.dimension_bounds, self._minimal = minimal.dimension_bounds, minimal
        self._independent = independent
        self.rows, self.columns = tuple(rows), tuple(columns)
        self._field, self._process = self.source.field, self.source.process(self.source.field)
        kept = [step for step in rows if step.kept]
        self.row_words = tuple(step.word for step in kept)
        self._suffixes = [kept[i].letters for i in independent]
        self._prefixes = [step.letters for step in columns if step.kept]
        self.column_words = self.prefixes
        self.pruned = tuple(step.word for i, step in enumerate(kept) if i not in independent)

    @cached_property
    def lifted(self) -> BasisSearch:
        """The same steps, with the dimension of the numbers as read."""
        minimal = self._minimal.lifted
        return (
            self
            if minimal is self._minimal
            else BasisSearch(minimal, self.rows, self.columns, self._independent)
        )

    def compare(self, other: ProcessModel) -> Comparison:
        """The talk's comparison of this model with another, on this model's basis words."""
        checks = []
        for check in comparison_checks(self, other):
            checks.append(check)
            if not check[1]:
                break
        equivalence = equivalent(self.source, other)
        if equivalence.decided and bool(equivalence) != checks[-1][1]:
            raise RuntimeError("the talk's comparison and the certified verdict disagree")
        return Comparison(checks, equivalence)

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
            Heading(f"basis search: {self._dimension_in_words}"),
            Line("Rows. h(v) holds the weight of v from each state. A kept v is extended to each av."),
            *self._table(self.rows, "v", "h"),
            Line("Columns. q(w) holds p(wv) for each kept v. A kept w is extended to each wa."),
            *self._table(self.columns, "w", "q"),
            pruning,
            *([Line("V = ", Grid(self._field, self._minor))] if self.dimension <= MAX_SHOWN_STATES else []),
        ]

    def _table(self, steps: Sequence[Step], word: str, name: str) -> Document:
        shown = steps[:MAX_SHOWN_STEPS]
        header = [word, "outcome"]
        rows: list[list[Part | Line]] = [[Word(step.word), step.outcome(name)] for step in shown]
        if steps[0].row.width <= MAX_SHOWN_STATES:  # or the vectors would be a wall of digits
            header.insert(1, f"{name}({word})")
            for row, step in zip(rows, shown, strict=True):
                row.insert(1, Grid(self._field, step.row))
        table = Table(header, rows, frozenset((i, 0) for i, step in enumerate(shown) if step.kept))
        hidden = len(steps) - len(shown)
        return [table, Line(f"… and {counted(hidden, 'more word')}")] if hidden else [table]

    def _proof(self) -> Document:
        return [
            Line(
                "If a word's vector is a combination of kept ones, the vectors of its extensions are the "
                "same combination of theirs. So the kept v span all rows of the Hankel matrix, the kept w "
                "are a basis of its columns, and V has its rank."
            )
        ]

    def _facts(self) -> dict[str, Any]:
        keys = "dimension", "dimension_bounds", "row_words", "pruned", "suffixes", "prefixes"
        return {key: getattr(self, key) for key in keys}


class Comparison(Verdict):
    """`checks` has each test of the talk's comparison that was reached, and whether the models passed it.

    The verdict and certificate are those of `equivalent`, which is kept as `equivalence`.
    """

    def __init__(self, checks: Sequence[tuple[Line, bool]], equivalence: Verdict) -> None:
        answer = bool(equivalence) if equivalence.decided else None
        super().__init__(answer, equivalence.models, equivalence.certificate, equivalence.reason)
        if equivalence.lifted is not equivalence:
            self.lifted = Comparison(checks, equivalence.lifted)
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


def basis_search(model: ProcessModel) -> BasisSearch:
    """The talk's row search, its column search and the pruning of rows, with every step on record.

    `.rows` and `.columns` have each word tried, its `.vector`, and whether it was `.kept` or else which
    `.combination` it is. `.compare(other)` runs the talk's comparison on top.

    >>> import exactid as ex
    >>> search = ex.basis_search(ex.HMM(["1/2"] * 2, [["1/2"] * 2] * 2, [[1, 0], [0, 1]], alphabet="ab"))
    >>> search.row_words, search.pruned, search.dimension
    (((), ('a',)), (('a',),), 1)
    >>> search.rows[2].word, search.rows[2].combination
    (('b',), {(): 1, ('a',): -1})
    """
    field = require_process(model).field
    process = model.process(field)
    if process.size > MAX_STATES or process.size * len(process.alphabet) > MAX_WORDS:
        raise InputError(
            f"the model's representation has {process.size:,} states and {len(process.alphabet):,} symbols, "
            f"and basis_search takes {MAX_STATES} states and {MAX_WORDS:,} words; minimize takes large models"
        )
    minimal = minimize(model)
    observable = Reducer(process, field).reduction([RIGHT], graded=False)
    rows = list(search(field, process, None, (observable[1] if observable else process).size))
    columns = list(search(field, process, kept_vectors(rows).transposed(), minimal.dimension))
    independent = independent_rows(field, [], kept_vectors(columns).transposed(), minimal.dimension)
    if len(independent) != minimal.dimension:
        raise RuntimeError("the basis search and the certified dimension disagree")
    return BasisSearch(minimal, rows, columns, independent)


def kept_vectors(steps: list[Step]) -> Matrix:
    return stack([steps[0].row.take([]), *(step.row for step in steps if step.kept)])


def search(field: Field, process: Process, suffix_vectors: Matrix | None, rank: int) -> Iterator[Step]:
    """The row search, or given the vectors that it kept, the column search. Words queue up by length.

    No more than `rank` vectors can be independent.
    """
    kept: list[Step] = []
    queue: list[Letters] = [()]
    while queue:
        vectors = word_rows(process, queue, field.lowest_terms, suffixes=suffix_vectors is None)
        vectors = field.lowest_terms(vectors if suffix_vectors is None else vectors @ suffix_vectors)
        before = len(kept)
        new = independent_rows(field, [step.row for step in kept], vectors, rank)
        for place, letters in enumerate(queue):
            word = tuple(process.alphabet[letter] for letter in letters)
            step = Step(word, letters, place in new, field, vectors.take([place]), tuple(kept))
            if step.kept:
                kept.append(step)
            yield step
        queue = [
            (letter, *step.letters) if suffix_vectors is None else (*step.letters, letter)
            for step in kept[before:]
            for letter in range(len(process.alphabet))
        ]


def comparison_checks(found: BasisSearch, other: ProcessModel) -> Iterator[tuple[Line, bool]]:
    field = comparison_field(found.source, other)
    processes = aligned(found.source.process(field), other.process(field))
    suffixes, prefixes = (
        list(map(tuple, map(found.source.letters, w))) for w in (found.suffixes, found.prefixes)
    )

    def agree(rows: list[Letters], columns: list[Letters]) -> bool:
        first, second = (hankel_matrix(field, process, rows, columns) for process in processes)
        return first.equals(second)

    dimension = minimize(other).dimension
    yield Line(f"the dimensions, {found.dimension} and {dimension}, are equal"), found.dimension == dimension
    yield Line("V is the same on the first model's words"), agree(suffixes, prefixes)
    for letter, symbol in enumerate(processes[0].alphabet):
        yield Line("W(", Name(symbol), ") is the same"), agree(suffixes, [(*w, letter) for w in prefixes])
    yield Line("x and y are the same"), agree(suffixes, [()]) and agree([()], prefixes)

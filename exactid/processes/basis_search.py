"""The algorithm of Schönhuth (2009), step by step and in exact arithmetic. `minimize` is the fast way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Formula, Grid, Heading, Line, Part, Table, Word
from exactid.display.prose import formula, say
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.fields.linear import solve
from exactid.inputs.names import counted
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import word_rows
from exactid.kernel.reading import Symbol
from exactid.models.process import ProcessModel, require_process
from exactid.processes.basis_comparison import Comparison, compare
from exactid.processes.hankel_basis import BasisWords, HankelBasis, Letters
from exactid.processes.minimization import MAX_SHOWN_STATES, Minimization, listed, minimize
from exactid.processes.wording import hankel_words, representation_words, spelled
from exactid.results.result import Result
from exactid.search.modular.minors import independent_rows, used_rows
from exactid.search.witnesses.reduction import RIGHT, Reducer

MAX_SHOWN_STEPS = 25
MAX_SHOWN_TERMS = 4
MAX_SHOWN_MATRICES = 4
# Exact word vectors and their combinations grow long.
MAX_STATES = 100
MAX_WORDS = 2500


@dataclass(frozen=True, repr=False, eq=False)
class Step:
    """One word that was tried. Unless it was kept, its vector is a combination of those kept before it."""

    word: tuple[Symbol, ...]
    """The word, as a tuple of symbols."""
    letters: Letters
    """The same word, as places in the alphabet."""
    kept: bool
    """Whether its vector is independent of those kept before it."""
    field: Field
    """The field in which the entries lie."""
    row: Matrix
    """The vector, in the library's own form."""
    earlier: Sequence[Step]  # those that were kept
    """The steps that were kept before it."""

    @cached_property
    def vector(self) -> Any:
        """The word's vector, as a SymPy row."""
        return self.field.sympy(self.row)

    @cached_property
    def combination(self) -> dict[tuple[Symbol, ...], Any] | None:
        """The non-zero coefficient of each kept word, or None if this word was itself kept."""
        return None if self.kept else {word: number.sympy() for word, number in self._terms}

    @cached_property
    def _terms(self) -> list[tuple[tuple[Symbol, ...], Any]]:
        for steps in self._surely_used, self.earlier:
            if solution := solve(self.field, self._rows(steps).transposed(), self.row.transposed()):
                entries = self.field.entries(solution)
                return [(step.word, entry[0]) for step, entry in zip(steps, entries, strict=True) if entry]
        return []

    @cached_property
    def _surely_used(self) -> list[Step]:
        """The kept words whose coefficients are not 0 modulo a prime. The exact ones can take minutes."""
        return [self.earlier[i] for i in used_rows(self.field, self._rows(self.earlier), self.row)]

    def _rows(self, steps: Sequence[Step]) -> Matrix:
        return stack([self.row.take([]), *(step.row for step in steps)])

    def outcome(self, name: str) -> Line:
        """What became of the word, as a line of the printed table."""
        if self.kept:
            return Line("kept")
        if len(self._surely_used) > MAX_SHOWN_TERMS or len(terms := self._terms) > MAX_SHOWN_TERMS:
            return Line("a combination of the kept vectors")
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
        self.source = minimal.source
        """The model that was searched."""
        self.dimension = minimal.dimension
        """The dimension of its process."""
        self.dimension_bounds, self._minimal = minimal.dimension_bounds, minimal
        self._independent = independent
        self.rows = tuple(rows)
        """The steps of the row search, one for each word tried."""
        self.columns = tuple(columns)
        """The steps of the column search."""
        self._field, self._process = self.source.field, self.source.process(self.source.field)
        kept = [step for step in rows if step.kept]
        self.row_words = tuple(step.word for step in kept)
        """The words that the row search kept."""
        self._words = BasisWords(
            [step.letters for step in columns if step.kept], [kept[i].letters for i in independent]
        )
        self.column_words = self.prefixes
        """The words that the column search kept."""
        self.pruned = tuple(step.word for i, step in enumerate(kept) if i not in independent)
        """The kept row words that turned out to depend on the others."""

    @cached_property
    def lifted(self) -> BasisSearch:
        """The same steps, with the dimension of the numbers as read."""
        minimal = self._minimal.lifted
        if minimal is self._minimal:
            return self
        return BasisSearch(minimal, self.rows, self.columns, self._independent)

    def compare(self, other: ProcessModel) -> Comparison:
        """Schönhuth's comparison of this model with another, on this model's basis words."""
        return compare(self.source, self._words, other)

    def _summary(self) -> Document:
        return [
            *self._opening(),
            say(
                "Rows. $h(v)$ lists the weight of the word $v$ from each state. A word is kept if its "
                "vector is no combination of those kept before it, and is then extended by each symbol on "
                "its left."
            ),
            *self._table(self.rows, "v", "h"),
            say(
                "Columns. $q(w)$ lists $p(wv)$, the weight of $w$ followed by $v$, for each kept $v$. A "
                "kept $w$ is extended by each symbol on its right."
            ),
            *self._table(self.columns, "w", "q"),
            *self._pruning(),
        ]

    def _opening(self) -> Document:
        return [Heading(f"basis search: {self._dimension_in_words}")]

    def _pruning(self) -> Document:
        pruning = (
            Line(
                "Pruning drops the rows that, on the kept columns, are combinations of earlier rows: ",
                *listed(self.pruned),
                ".",
            )
            if self.pruned
            else Line("The kept rows are independent on those columns, so none is pruned.")
        )
        if self.dimension > MAX_SHOWN_STATES:
            return [pruning]
        minor = Grid(self._field, self._minor, list(map(Word, self.suffixes)), list(map(Word, self.prefixes)))
        return [
            pruning,
            say("$V$ holds $p(wv)$, with a row for each $v$ left and a column for each kept $w$:", minor),
        ]

    def _table(self, steps: Sequence[Step], word: str, name: str) -> Document:
        shown = steps[:MAX_SHOWN_STEPS]
        header: list[Part] = [formula(word), "outcome"]
        rows: list[list[Part | Line]] = [[Word(step.word), step.outcome(name)] for step in shown]
        if steps[0].row.width <= MAX_SHOWN_STATES:  # or the vectors would be a wall of digits
            header.insert(1, formula(f"{name}({word})"))
            for row, step in zip(rows, shown, strict=True):
                row.insert(1, Grid(self._field, step.row))
        table = Table(header, rows, frozenset((i, 0) for i, step in enumerate(shown) if step.kept))
        hidden = len(steps) - len(shown)
        return [table, Line(f"… and {counted(hidden, 'more word')}")] if hidden else [table]

    def _proof(self) -> Document:
        return [
            hankel_words(),
            say(
                "The search of Schönhuth (2009) finds that rank from a few words. The idea is to grow "
                "words one symbol at a time, and to stop growing a word as soon as it brings nothing new."
            ),
            Heading("The model as matrices"),
            representation_words(self.source),
            *self._matrices(),
            Heading("Step 1. Search the rows"),
            say(
                "Let $h(v) = T(v)·f$, which lists the weight of $v$ from each state. Then "
                "$p(wv) = π·T(w)·h(v)$, so $h(v)$ fixes the whole row $v$ of the Hankel matrix, linearly. "
                "Also $h(ε) = f$, and $h(sv) = T(s)·h(v)$ for a symbol $s$."
            ),
            say(
                "Start with $ε$. Keep a word $v$ if $h(v)$ is no combination of the vectors kept so far, "
                "and then queue $sv$ for each symbol $s$. The table writes each vector as a row, and marks "
                "the kept words."
            ),
            *self._table(self.rows, "v", "h"),
            say(
                "The queue runs out, because no more vectors can be independent than there are states. The "
                "span of the kept vectors holds $h(ε)$. Each $T(s)$ maps that span into itself, since it "
                "takes a kept vector to one that was tried. So the span holds $h(v)$ for every word $v$, "
                "and the kept rows span all rows of the Hankel matrix."
            ),
            Heading("Step 2. Search the columns"),
            say(
                "Let $q(w)$ list $p(wv)$ for the kept words $v$: it is column $w$, cut down to the kept "
                "rows. Every other row is a combination of those, so a linear relation among the $q(w)$ "
                "holds for the whole columns. Search as before, but extend a kept $w$ on the right, to "
                "each $ws$."
            ),
            *self._table(self.columns, "w", "q"),
            say(
                "Now take whole columns again, and let $v$ be any word. Entry $v$ of column $ws$ is "
                "$p(wsv)$, which is entry $sv$ of column $w$. So if a column is a combination of kept ones, "
                "its extension by $s$ is the same combination of their extensions, and those were all tried. "
                "By induction on the length, the kept columns span all columns. They are independent, so "
                f"their number, {self.dimension:,}, is the rank."
            ),
            Heading("Step 3. Prune the rows"),
            say(
                "Step 1 can keep too many rows. Row $v$ sees $h(v)$ only through the products with the "
                "$π·T(w)$, so independent vectors can give dependent rows: if a state is never reached, for "
                "example, no row depends on its entry. So go through the kept rows on the kept columns, and "
                "drop each that depends on earlier ones. The kept columns are independent on the kept rows, "
                "and row rank is column rank, so as many rows are left as there are kept columns. That is a "
                "square, invertible block $V$ of the Hankel matrix. The words of its rows and columns are "
                "the basis suffixes and the basis prefixes."
            ),
            *self._pruning(),
        ]

    def _matrices(self) -> Document:
        process, field = self._process, self._field
        if max(process.size, len(process.alphabet)) > MAX_SHOWN_MATRICES:
            return []
        return [
            say(
                "Here $π = $",
                Grid(field, process.initial),
                " and $fᵀ = $",
                Grid(field, process.final.transposed()),
            ),
            *(
                say(
                    "$T($",
                    Word([symbol]),
                    "$) = $",
                    Grid(field, process.after(Matrix.identity(field.ring, process.size), letter)),
                )
                for letter, symbol in enumerate(process.alphabet)
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        keys = "dimension", "dimension_bounds", "row_words", "pruned", "suffixes", "prefixes"
        return {key: getattr(self, key) for key in keys}


def basis_search(model: ProcessModel) -> BasisSearch:
    """The row search, column search and pruning of Schönhuth (2009), with every step on record.

    `.rows` and `.columns` have each word tried, its `.vector`, and whether it was `.kept` or else which
    `.combination` it is. `.compare(other)` runs his comparison on top.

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
            word = spelled(process.alphabet, letters)
            step = Step(word, letters, place in new, field, vectors.take([place]), tuple(kept))
            if step.kept:
                kept.append(step)
            yield step
        queue = [
            (letter, *step.letters) if suffix_vectors is None else (*step.letters, letter)
            for step in kept[before:]
            for letter in range(len(process.alphabet))
        ]

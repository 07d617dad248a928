"""A process as matrices, known to Python and to Lean alike."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from flint import fmpq, fmpz

from exactid.lean.numbers import ZERO, Matrix, Numbers
from exactid.lean.polynomials import Entry
from exactid.lean.text import listed, stacked

# From this many entries on, rational matrices are written as rows of integers, and multiplied by packing.
LARGE = 150


@dataclass(frozen=True)
class Form:
    """`term` is an `Emitting Number` if there is an `emission`, and otherwise an `Automaton Number`."""

    term: str
    alphabet: list[str]
    """String literals."""
    initial: list[Entry]
    moves: list[Matrix]
    """M alone if the states emit, and otherwise each T(a)."""
    emission: Matrix | None
    final: list[Entry]

    @property
    def automaton(self) -> str:
        return self.term if self.emission is None else f"{self.term}.automaton"

    def entries(self) -> Iterator[Entry]:
        for matrix in [self.initial, self.final], *self.moves, self.emission or []:
            for row in matrix:
                yield from row

    def mapped(self, change: Callable[[Entry], Entry]) -> "Form":
        def rows(matrix: Matrix) -> Matrix:
            return [list(map(change, row)) for row in matrix]

        initial, final = rows([self.initial, self.final])
        emission = None if self.emission is None else rows(self.emission)
        return Form("", self.alphabet, initial, list(map(rows, self.moves)), emission, final)

    def emitted(self, state: int, symbol: str) -> Entry:
        if self.emission is None or symbol not in self.alphabet:
            return ZERO
        return self.emission[state][self.alphabet.index(symbol)]

    def step(self, symbol: str) -> Matrix:
        """T(a), perhaps not reduced."""
        if self.emission is not None:
            scales = [self.emitted(state, symbol) for state in range(len(self.initial))]
            return [[scale * x for x in row] for scale, row in zip(scales, self.moves[0], strict=True)]
        if symbol in self.alphabet:
            return self.moves[self.alphabet.index(symbol)]
        return [[ZERO] * len(self.initial) for _ in self.initial]


def joint_alphabet(forms: Sequence[Form]) -> list[str]:
    return list(dict.fromkeys(symbol for form in forms for symbol in form.alphabet))


def common_denominator(matrix: Sequence[Sequence[Entry]]) -> fmpz:
    return reduce(fmpz.lcm, {x.q for row in matrix for x in row}, fmpz(1))  # type: ignore[union-attr]


def integer_row(row: Sequence[Entry], denominator: fmpz) -> str:
    """Rational numbers as a `Nat × List Int`."""
    numerators = " ".join(str(x * denominator) for x in row)
    return f'({denominator}, ints% "{numerators}")' if row else f"({denominator}, [])"


def without_trailing_zeros(row: Sequence[Entry]) -> Sequence[Entry]:
    return row[: max((place + 1 for place, x in enumerate(row) if x != 0), default=0)]


class Witness:
    """The definitions below the statement, and the library parts that they need."""

    def __init__(self, numbers: Numbers, native: bool) -> None:
        self.numbers, self.native = numbers, native
        self.packed = False
        self.pieces: list[str] = []
        self.lemmas: list[str] = []
        self.keyword = "def" if native else "noncomputable def"
        self.literals = "Definitions.NativeLiterals" if native else "Definitions.Literals"

    def define(self, name: str, kind: str, body: str) -> str:
        self.pieces.append(f"{self.keyword} {name} : {kind} := {body}")
        return name

    def row(self, row: Sequence[Entry], denominator: fmpz | None = None) -> str:
        row = without_trailing_zeros(row)
        return self.integers(row, denominator) if self.packed else listed(map(self.numbers.data, row))

    def integers(self, row: Sequence[Entry], denominator: fmpz | None = None) -> str:
        self.lemmas += [self.literals, "Proofs.Fractions"]
        return f"numbers {integer_row(row, denominator or common_denominator([row]))}"

    def matrix(self, matrix: Matrix) -> str:
        denominator = common_denominator(matrix) if self.packed else None
        return stacked(self.row(row, denominator) for row in matrix)

    def whole_row(self, row: Sequence[Entry]) -> str:
        """With its trailing zeros, for a proof that needs its length."""
        if len(row) ** 2 < LARGE or not all(isinstance(entry, fmpq) for entry in row):
            return listed(map(self.numbers.data, row))
        return self.integers(row)

    def form(self, name: str, form: Form, whole: bool = False) -> Form:
        """The same form, defined under that name."""
        row = self.whole_row if whole else self.row
        moves = [stacked(map(row, move)) if whole else self.matrix(move) for move in form.moves]
        if form.emission is None:
            kind, middle = "Automaton", [listed(moves)]
        else:
            kind, middle = "Emitting", [*moves, stacked(map(row, form.emission))]
        fields = ",\n  ".join([listed(form.alphabet), row(form.initial), *middle, row(form.final)])
        return replace(form, term=self.define(name, f"{kind} Number", f"⟨{fields}⟩"))

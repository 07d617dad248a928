"""The process that a subspace leaves of one or two models."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from exactid.lean.forms import Form, joint_alphabet
from exactid.lean.numbers import ZERO, Matrix, Numbers, transposed
from exactid.lean.polynomials import Entry


def blocks(forms: Sequence[Form], basis: Matrix) -> list[Matrix]:
    """The rows of the basis that belong to each model."""
    ends = [0, *accumulate(len(form.initial) for form in forms)]
    if len(basis) != ends[-1]:
        raise ValueError("a basis does not have one row for each state")
    return [basis[begin:end] for begin, end in pairwise(ends)]


def times_column(numbers: Numbers, matrix: Matrix, column: Sequence[Entry]) -> list[Entry]:
    return [entry for row in numbers.multiply(matrix, [[x] for x in column]) for entry in row or [ZERO]]


def generators(forms: Sequence[Form], graded: bool) -> list[list[Matrix]]:
    """Each as its blocks."""
    if graded and any(form.emission is None for form in forms):
        raise ValueError("a subspace is graded, and the states do not emit")
    if graded:
        return [[form.moves[0] for form in forms]]
    return [[form.step(symbol) for form in forms] for symbol in joint_alphabet(forms)]


def moved(numbers: Numbers, forms: Sequence[Form], generator: Sequence[Matrix], basis: Matrix) -> Matrix:
    """G·B"""
    pairs = zip(generator, blocks(forms, basis), strict=True)
    return [row for block, rows in pairs for row in numbers.multiply(block, rows)]


def emissions(forms: Sequence[Form], vectors: Matrix) -> Matrix:
    """For each vector of a graded basis, the row of E that its states share."""
    alphabet = joint_alphabet(forms)
    rows = [
        [form.emitted(state, a) for a in alphabet] for form in forms for state in range(len(form.initial))
    ]
    silent: list[Entry] = [ZERO] * len(alphabet)
    return [next((row for row, x in zip(rows, vector, strict=True) if x != 0), silent) for vector in vectors]


def quotient(numbers: Numbers, forms: Sequence[Form], basis: Matrix, dual: Matrix, graded: bool) -> Form:
    """α·B, Δ·G·B and Δ·η, with no name in Lean yet."""
    moves = [numbers.multiply(dual, moved(numbers, forms, move, basis)) for move in generators(forms, graded)]
    initial = numbers.multiply([forms[0].initial], blocks(forms, basis)[0])[0] or [ZERO] * len(dual)
    final = times_column(numbers, dual, [x for form in forms for x in form.final])
    emission = emissions(forms, transposed(basis)) if graded else None
    return Form("", joint_alphabet(forms), initial, moves, emission, final)


def left_quotient(numbers: Numbers, form: Form, basis: Matrix, dual: Matrix, graded: bool) -> Form:
    """α·Δ, B·G·Δ and B·η, for a basis of rows."""
    moves = [numbers.multiply(numbers.multiply(basis, move), dual) for [move] in generators([form], graded)]
    [initial] = numbers.multiply([form.initial], dual)
    emission = emissions([form], basis) if graded else None
    return Form("", form.alphabet, initial, moves, emission, times_column(numbers, basis, form.final))


def past(numbers: Numbers, form: Form, word: Sequence[str]) -> list[Entry]:
    """α·T(w)"""
    row = form.initial
    for symbol in word:
        [row] = numbers.multiply([row], form.step(symbol))
    return row


def future(numbers: Numbers, form: Form, word: Sequence[str]) -> list[Entry]:
    """T(w)·η"""
    column = form.final
    for symbol in reversed(word):
        column = times_column(numbers, form.step(symbol), column)
    return column

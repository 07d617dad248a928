"""A basis, in levels, for the futures of all the words below some length."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from flint import fmpq

from exactid.kernel.reading import read_indices
from exactid.lean.forms import Form, joint_alphabet
from exactid.lean.numbers import ONE, ZERO, Matrix, Numbers, require_size, transposed
from exactid.lean.polynomials import Entry
from exactid.lean.subspaces import blocks, generators, moved, quotient, times_column


class Levels(NamedTuple):
    """`reduced` has a matrix for each symbol, which is right on the columns below the top level."""

    basis: Matrix
    levels: list[int]
    reduced: Form


def given_levels(numbers: Numbers, forms: Sequence[Form], witness: Mapping[str, Any], length: int) -> Levels:
    basis, levels = numbers.matrix(witness["basis"]), read_indices(witness["levels"], "a level", length)
    reduced = quotient(numbers, forms, basis, numbers.matrix(witness["dual"]), witness["graded"])
    if not witness["graded"]:
        return Levels(basis, levels, reduced)
    # A graded level covers one more symbol, since M·η = η. So η becomes a level of its own, below the others.
    final = [x for form in forms for x in form.final]
    moves = []
    for a in reduced.alphabet:
        rows = ([reduced.emitted(i, a) * reduced.final[i], *row] for i, row in enumerate(reduced.step(a)))
        moves.append([[], *numbers.reduced_rows(rows)])
    initial = [*times_column(numbers, [forms[0].initial], forms[0].final), *reduced.initial]
    return Levels(
        [[x, *row] for x, row in zip(final, basis, strict=True)],
        [0, *(level + 1 for level in levels)],
        replace(reduced, initial=initial, moves=moves, emission=None, final=[ONE]),
    )


class Span:
    """Vectors in echelon form over the rationals, with a coordinate for each monomial of each entry.

    That may keep more vectors than the field would, and it never divides by a polynomial."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers
        self.vectors: Matrix = []
        self.pivots: list[tuple[int, tuple[int, ...]]] = []

    def coefficient(self, vector: Sequence[Entry], pivot: tuple[int, tuple[int, ...]]) -> fmpq:
        return self.numbers.polynomial(vector[pivot[0]])[pivot[1]]

    def coordinates(self, vector: list[Entry]) -> list[Entry]:
        """What is left of the vector joins the span."""
        found: list[Entry] = []
        for known, pivot in zip(self.vectors, self.pivots, strict=True):
            found.append(scale := self.coefficient(vector, pivot) / self.coefficient(known, pivot))
            if scale != 0:
                vector = [self.numbers.reduced(x - scale * y) for x, y in zip(vector, known, strict=True)]
        place = next((place for place, x in enumerate(vector) if x != 0), None)
        if place is None:
            return found
        self.vectors.append(vector)
        self.pivots.append((place, self.numbers.polynomial(vector[place]).monoms()[0]))
        require_size(len(self.vectors) ** 2)
        return [*found, ONE]


def found_levels(numbers: Numbers, forms: Sequence[Form], length: int) -> Levels:
    """For a certificate that asks the checker to try each word."""
    span, steps = Span(numbers), generators(forms, graded=False)
    final = span.coordinates([x for form in forms for x in form.final])
    levels = [0] * len(span.vectors)
    images: list[Matrix] = [[] for _ in steps]
    for place, level in enumerate(levels):
        if level + 1 == length:
            break
        vector = [[x] for x in span.vectors[place]]
        for step, columns in zip(steps, images, strict=True):
            columns.append(span.coordinates([x for [x] in moved(numbers, forms, step, vector)]))
        levels += [level + 1] * (len(span.vectors) - len(levels))
    moves = [
        transposed([column + [ZERO] * (len(levels) - len(column)) for column in image]) for image in images
    ]
    basis = transposed(span.vectors) or [[] for form in forms for _ in form.final]
    initial = numbers.multiply([forms[0].initial], blocks(forms, basis)[0])[0]
    return Levels(basis, levels, Form("", joint_alphabet(forms), initial, moves, None, final))

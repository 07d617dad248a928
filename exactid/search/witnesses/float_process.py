"""A process in floats, for the searches that estimate a distance."""

from functools import cached_property
from typing import Any

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.processes.process import Process
from exactid.search.floats import floats

Array = Any  # of NumPy, or a sparse one of SciPy
MAX_DENSE_STATES = 400
LARGEST = 1e100


class FloatProcess:
    """The matrices of a large process stay sparse."""

    def __init__(self, process: Process, field: Field) -> None:
        self.size, self.letters = process.size, len(process.alphabet)
        self.is_dense = process.size <= MAX_DENSE_STATES
        self.initial, self.final = (
            floats(vector, field, LARGEST).toarray().ravel() for vector in (process.initial, process.final)
        )
        moves = [floats(move, field, LARGEST) for move in process.moves]
        self.terms = sum(move.nnz for move in moves)
        self.moves = [move.toarray() for move in moves] if self.is_dense else moves
        self.emission = process.emission and floats(process.emission, field).toarray()

    @property
    def step_terms(self) -> int:
        """About how many entries all the T(a) have."""
        if self.emission is None:
            return int(self.terms)
        return int(self.terms * np.count_nonzero(self.emission) // self.size)

    @cached_property
    def steps(self) -> list[Array]:
        """Each T(a)."""
        if self.emission is None:
            return self.moves
        scaled = [self.moves[0] * column[:, None] for column in self.emission.T]
        return scaled if self.is_dense else [step.tocsr() for step in scaled]

    @cached_property
    def total(self) -> Array:
        return sum(self.moves[1:], self.moves[0])

    def mixed(self, columns: Array, weights: Array) -> Array:
        """Column j becomes the sum over the letters of weights[a, j]·T(a) times it."""
        if self.emission is None:
            return sum(move @ columns * row for move, row in zip(self.moves, weights, strict=True))
        return (self.emission @ weights) * (self.moves[0] @ columns)

    def visits(self, length: int, steps: int) -> Array:
        """About the sum of the first so many rows α·Mᵗ, with the last of the steps standing for the rest."""
        row, total = self.initial, 0 * self.initial
        for _ in range(steps):
            row, total = row @ self.total, total + row
        return total + float(length - steps) * (row + row @ self.total) / 2

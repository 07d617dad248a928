"""A process in floats, for the searches that estimate a distance."""

from functools import cached_property

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.processes.process import Process
from exactid.search.floats import LARGEST, Array, dense, floats

MAX_DENSE_STATES = 400


class FloatProcess:
    """The matrices of a large process stay sparse."""

    def __init__(self, process: Process, field: Field) -> None:
        self.size, self.letters = process.size, len(process.alphabet)
        self.is_dense = process.size <= MAX_DENSE_STATES
        self.initial, self.final = dense(process.initial, field).ravel(), dense(process.final, field).ravel()
        moves = [floats(move, field, LARGEST) for move in process.moves]
        self.terms = sum(move.nnz for move in moves)
        self.moves = [move.toarray() for move in moves] if self.is_dense else moves
        emission: Array = process.emission and floats(process.emission, field)
        # About how many entries all the T(a) have, and what it costs the kernel to write them out.
        self.step_terms = int(self.terms if emission is None else self.terms * emission.nnz // self.size)
        self.step_work = self.step_terms + 2 * self.size * self.letters
        self.emission: Array = emission.toarray() if emission is not None and self.is_dense else emission

    @cached_property
    def steps(self) -> list[Array]:
        """Each T(a)."""
        if self.emission is None:
            return self.moves
        if self.is_dense:
            return [self.moves[0] * column[:, None] for column in self.emission.T]
        return [(self.moves[0] * column[:, None]).tocsr() for column in self.emission.T.toarray()]

    def extended(self, columns: Array, length: int = 1) -> Array:
        """T(w)·columns side by side, for the words of a length in the order of a dictionary."""
        for _ in range(length):
            if self.emission is not None and self.is_dense:
                moved = self.moves[0] @ columns
                columns = (self.emission[:, :, None] * moved[:, None]).reshape(self.size, -1)
            else:
                columns = np.hstack([step @ columns for step in self.steps])
        return columns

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

"""A process as a linear representation: p(a₁…aₖ) = initial · T(a₁) ⋯ T(aₖ) · final."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from exactid.kernel.matrix import Matrix, beside, direct_sum, stack
from exactid.kernel.reading import Symbol


class Level(NamedTuple):
    """The words of one length that can still have a weight, with the row initial·T(word) of each."""

    words: list[tuple[int, ...]]
    vectors: Matrix


class Process:
    """Letters are positions in the alphabet. There are two forms.

    Without an emission matrix, T(a) = moves[a]. With one, `moves` holds a single matrix M with
    M·final = final, and T(a) = diag(emission[:, a])·M.

    The model that it came from is valid wherever no entry of its `signs` is negative.
    """

    def __init__(
        self,
        alphabet: Sequence[Symbol],
        initial: Matrix,
        moves: Sequence[Matrix],
        final: Matrix,
        emission: Matrix | None = None,
        signs: Sequence[Matrix] = (),
    ) -> None:
        self.alphabet, self.initial, self.moves, self.final = tuple(alphabet), initial, tuple(moves), final
        self.emission, self.signs = emission, signs
        self.ring, self.size = initial.ring, initial.width
        self._diagonals: dict[int, Matrix] = {}

    def emitting(self, emission: Matrix, letter: int) -> Matrix:
        """diag(emission[:, letter])."""
        if letter not in self._diagonals:
            self._diagonals[letter] = emission.columns([letter]).as_diagonal()
        return self._diagonals[letter]

    def after(self, rows: Matrix, letter: int) -> Matrix:
        """rows · T(letter)."""
        if self.emission is None:
            return rows @ self.moves[letter]
        diagonal, move = self.emitting(self.emission, letter), self.moves[0]
        return rows @ (diagonal @ move) if rows.height > self.size else rows @ diagonal @ move

    def images(self, columns: Matrix) -> Iterator[Matrix]:
        """T(a) · columns, for each letter a."""
        if self.emission is None:
            return (move @ columns for move in self.moves)
        emission, moved = self.emission, self.moves[0] @ columns
        return (self.emitting(emission, letter) @ moved for letter in range(len(self.alphabet)))

    @cached_property
    def endings(self) -> Matrix:
        """The matrix whose column a is T(a) · final."""
        if self.emission is None:
            return beside([self.final.columns([]), *self.images(self.final)])
        return self.emission.scale_rows(self.final)

    def weight(self, word: Sequence[int]) -> Matrix:
        vector = self.initial
        for letter in word[:-1]:
            vector = self.after(vector, letter)
        return (vector @ self.endings).columns(word[-1:]) if word else vector @ self.final

    def levels(self) -> Iterator[Level]:
        """The words of length 0, 1, 2, …"""
        level = Level([()], self.initial)
        while True:
            yield level
            words, parts = [], [self.initial.take([])]
            for letter in range(len(self.alphabet)):
                moved = self.after(level.vectors, letter)
                kept = [i for i, row in enumerate(moved.rows) if row]
                words += [(*level.words[i], letter) for i in kept]
                parts.append(moved.take(kept))
            level = Level(words, stack(parts))

    def by_letters(self) -> Process:
        """The same process in the form with one matrix a letter."""
        if self.emission is None:
            return self
        moves = [self.emitting(self.emission, a) @ self.moves[0] for a in range(len(self.alphabet))]
        return Process(self.alphabet, self.initial, moves, self.final)

    def over(self, alphabet: Sequence[Symbol]) -> Process:
        """The same process over a wider or reordered alphabet. A new symbol has weight 0."""
        if tuple(alphabet) == self.alphabet:
            return self
        known = set(self.alphabet)
        lacking = [symbol for symbol in alphabet if symbol not in known]
        letter = {symbol: a for a, symbol in enumerate([*self.alphabet, *lacking])}
        order = [letter[symbol] for symbol in alphabet]
        if self.emission is None:
            moves = [*self.moves, *[Matrix.constant(self.ring, 0, self.size, self.size)] * len(lacking)]
            return Process(alphabet, self.initial, [moves[a] for a in order], self.final)
        emission = self.emission.padded(0, len(lacking)).columns(order)
        return Process(alphabet, self.initial, self.moves, self.final, emission)


def aligned(first: Process, second: Process) -> tuple[Process, Process]:
    """Both in one form, over the first's symbols followed by those that only the second has."""
    if (first.emission is None) != (second.emission is None):
        first, second = first.by_letters(), second.by_letters()
    alphabet = tuple(dict.fromkeys(first.alphabet + second.alphabet))
    return first.over(alphabet), second.over(alphabet)


def difference(first: Process, second: Process) -> Process:
    """The process whose weight on each word is the first's minus the second's."""
    first, second = aligned(first, second)
    return Process(
        first.alphabet,
        beside([first.initial, -second.initial]),
        list(map(direct_sum, first.moves, second.moves)),
        stack([first.final, second.final]),
        stack([first.emission, second.emission]) if first.emission and second.emission else None,
    )

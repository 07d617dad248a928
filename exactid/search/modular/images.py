"""The image of a process modulo a prime."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np

from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.subspace import emission_classes
from exactid.search.forms import all_matrices, move_terms, states_emit
from exactid.search.modular.echelon import MAX_INNER, Floats, Indices, balanced
from exactid.search.modular.places import MAX_PRIMES_TRIED, Place, places

# Importing SciPy pays only for this many dense entries or more, in all the moves together.
SPARSE_FROM = 1_500_000


class TermArrays:
    """The terms of a matrix in arrays, from which its image at any place follows quickly."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        lengths = list(map(len, matrix.rows))
        self.rows = np.repeat(np.arange(matrix.height), lengths)
        keys = integer_array(matrix, dict.keys, len(self.rows))
        self.values = integer_array(matrix, dict.values, len(self.rows))
        columns, monomials = views.split_keys(keys)
        self.columns = columns.astype(np.intp)
        self.monomials, self.kinds = [views.CONSTANT], None
        if not matrix.ring.is_rational:
            monomials, self.kinds = np.unique(monomials, return_inverse=True)
            self.monomials = monomials.tolist()
        self._last: tuple[int, Any] = (0, None)
        self._factors: dict[Place, Any] = {}

    @cached_property
    def used_rows(self) -> Indices:
        return np.bincount(self.rows).nonzero()[0]

    @cached_property
    def used_columns(self) -> Indices:
        return np.bincount(self.columns).nonzero()[0]

    def terms(self, place: Place) -> Any:
        """Each term's residue. Raises ZeroDivisionError where the place divides a denominator."""
        prime, matrix = place.prime, self.matrix
        if self._last[0] != prime:
            inverses = {d: inverse(d, prime) for d in set(matrix.denominators)}
            scales = np.array([inverses[d] for d in matrix.denominators], dtype=np.int64)
            self._last = prime, (self.values % prime).astype(np.int64) * scales[self.rows] % prime
        if self.kinds is None:
            return self._last[1]
        if place not in self._factors:
            scale = inverse(sum(c * place.monomial(name) for name, c in matrix.divisor.items()), prime)
            factors = [place.monomial(key) * scale % prime for key in self.monomials]
            self._factors = {place: np.array(factors, dtype=np.int64)}
        return self._last[1] * self._factors[place][self.kinds] % prime

    def dense(self, place: Place) -> Floats:
        height, width = self.matrix.shape
        terms = balanced(self.terms(place).astype(float), place.prime)
        image = np.zeros((height, width))
        if self.kinds is None:
            image[self.rows, self.columns] = terms
            return image
        np.add.at(image, (self.rows, self.columns), terms)
        return balanced(image, place.prime)

    def sparse(self, place: Place) -> Any:
        """In int64, whose sums stay exact however long a row is."""
        from scipy.sparse import csr_array

        image = csr_array((self.terms(place), (self.rows, self.columns)), shape=self.matrix.shape)
        image.data = balanced(image.data.astype(float), place.prime).astype(np.int64)
        return image


def integer_array(matrix: Matrix, part: Any, length: int) -> Any:
    try:
        return np.fromiter(chain.from_iterable(map(part, matrix.rows)), np.int64, length)
    except OverflowError:
        return np.fromiter(chain.from_iterable(map(part, matrix.rows)), object, length)


def inverse(value: int, prime: int) -> int:
    if value % prime == 0:
        raise ZeroDivisionError
    return pow(value, -1, prime)


def apply(matrix: Any, columns: Floats, prime: int) -> Floats:
    """matrix · columns, where the matrix may be sparse or too wide for a sum of floats."""
    if isinstance(matrix, np.ndarray) and matrix.shape[-1] <= MAX_INNER:
        return balanced(matrix @ columns, prime)
    exact = matrix.astype(np.int64, copy=False) @ columns.astype(np.int64)
    return balanced((exact % prime).astype(float), prime)


def live_columns(columns: Floats, states: Indices) -> Indices:
    """The places of the columns that are not 0 on all these states."""
    return np.nonzero(columns[states].any(axis=0))[0]


class ModularProcess:
    """A process that is ready to be reduced. Iterating gives, prime by prime, the places where it can be."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self._arrays = list(map(TermArrays, all_matrices(process)))
        self.initial, self.final, *self.steps = self._arrays
        entries = len(process.moves) * process.size**2
        self.sparse = process.size > MAX_INNER or entries > max(SPARSE_FROM, 20 * move_terms(process))
        monomials = {name for arrays in self._arrays for name in arrays.monomials}
        self.algebraic, self.imaginary = views.uses_root(monomials), views.uses_i(monomials)
        self.monomials = views.monomial_basis(process.ring.degree if self.algebraic else 1, self.imaginary)

    def __iter__(self) -> Iterator[list[Place]]:
        groups = places(self.process.ring, self.algebraic, self.imaginary)
        return islice(filter(self._is_defined, groups), MAX_PRIMES_TRIED)

    def _is_defined(self, group: list[Place]) -> bool:
        try:
            for arrays in self._arrays:
                arrays.terms(group[0])
        except ZeroDivisionError:
            return False
        return True

    def at(self, place: Place) -> ProcessImage:
        return (EmittingImage if states_emit(self.process) else ProcessImage)(self, place)

    def first_places(self) -> Iterator[Place]:
        """One place of each prime."""
        return (group[0] for group in self)

    def first_image(self) -> ProcessImage:
        return self.at(next(self.first_places()))

    @cached_property
    def emitters(self) -> list[Indices]:
        """For each letter, the states that can emit it."""
        emission = self.steps[-1]
        ends = np.cumsum(np.bincount(emission.columns, minlength=emission.matrix.width))
        return np.split(emission.rows[np.argsort(emission.columns)], ends[:-1])

    @cached_property
    def class_of(self) -> Indices:
        return np.array(emission_classes(self.process), dtype=np.intp)

    @cached_property
    def classes(self) -> list[Indices]:
        """The states that emit alike, class by class."""
        return np.split(np.argsort(self.class_of, kind="stable"), np.cumsum(np.bincount(self.class_of))[:-1])


class ProcessImage:
    """The image at one place of a process with a matrix a letter. All vectors are held as columns."""

    def __init__(self, modular: ModularProcess, place: Place) -> None:
        self.modular, self.process, self.place, self.prime = modular, modular.process, place, place.prime
        self.letters = range(len(self.process.alphabet))
        self.initial, self.final = modular.initial.dense(place), modular.final.dense(place)
        moves = modular.steps[: len(self.process.moves)]
        self.moves = [move.sparse(place) if modular.sparse else move.dense(place) for move in moves]

    @cached_property
    def transposed_moves(self) -> list[Any]:
        return [move.T for move in self.moves]

    def _successors(self, column: Floats) -> Floats:
        """T(a) · column for each letter a, side by side."""
        return np.hstack([apply(move, column, self.prime) for move in self.moves])

    def after(self, columns: Floats, letter: int) -> Floats:
        """T(letter)ᵀ · columns."""
        return apply(self.transposed_moves[letter], columns, self.prime)

    def extensions(self, columns: Floats, left: bool) -> Iterator[tuple[int, Indices, Floats]]:
        """Each letter, the places of the columns that it can extend, and their images under T(a) or T(a)ᵀ."""
        for letter, arrays in enumerate(self.modular.steps):
            if len(live := live_columns(columns, arrays.used_rows if left else arrays.used_columns)):
                move = self.transposed_moves[letter] if left else self.moves[letter]
                yield letter, live, apply(move, columns[:, live], self.prime)

    def mixed(self, column: Floats, shares: Floats) -> Floats:
        """Σ shares[a] · T(a) · column."""
        return apply(self._successors(column), shares, self.prime)

    def between(self, left: Floats, right: Floats) -> Floats:
        """leftᵀ · T(a) · right, for each letter a."""
        return apply(left.T, self._successors(right), self.prime)


class EmittingImage(ProcessImage):
    """The same where states emit: T(a) = diag(emission[:, a])·M, so one product serves all the letters."""

    @cached_property
    def emission(self) -> Any:
        arrays = self.modular.steps[-1]
        large = arrays.matrix.height * arrays.matrix.width > 10 * SPARSE_FROM
        return arrays.sparse(self.place) if large else arrays.dense(self.place)

    def _emitted(self, columns: Floats, letter: int) -> Floats:
        weights = self.emission[:, [letter]]
        dense = weights if isinstance(weights, np.ndarray) else weights.toarray().astype(float)
        return balanced(dense * columns, self.prime)

    def _moved(self, columns: Floats) -> Floats:
        return apply(self.moves[0], columns, self.prime)

    def after(self, columns: Floats, letter: int) -> Floats:
        return super().after(self._emitted(columns, letter), 0)

    def extensions(self, columns: Floats, left: bool) -> Iterator[tuple[int, Indices, Floats]]:
        columns = columns if left else self._moved(columns)
        for letter, states in enumerate(self.modular.emitters):
            if len(live := live_columns(columns, states)):
                yield letter, live, (self.after if left else self._emitted)(columns[:, live], letter)

    def mixed(self, column: Floats, shares: Floats) -> Floats:
        return balanced(apply(self.emission, shares, self.prime) * self._moved(column), self.prime)

    def between(self, left: Floats, right: Floats) -> Floats:
        return apply(self.emission.T, balanced(left * self._moved(right), self.prime), self.prime)

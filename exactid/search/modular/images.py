"""The image of a process modulo a prime."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.subspace import emission_classes
from exactid.kernel.terms import COLUMN, IMAGINARY, root_exponent
from exactid.search.modular.echelon import MAX_INNER, Floats, Indices, balanced
from exactid.search.modular.places import Place, places

# Importing SciPy pays only for this many dense entries or more, in all the moves together.
SPARSE_FROM = 1_500_000


class Flat:
    """The terms of a matrix in arrays, from which its image at any place follows quickly."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        lengths = list(map(len, matrix.rows))
        self.rows = np.repeat(np.arange(matrix.height), lengths)
        keys = integer_array(matrix, dict.keys, len(self.rows))
        self.values = integer_array(matrix, dict.values, len(self.rows))
        self.columns = (keys & COLUMN).astype(np.intp)
        self.monomials, self.kinds = [0], None
        if not matrix.ring.is_rational:
            monomials, self.kinds = np.unique(keys - self.columns, return_inverse=True)
            self.monomials = monomials.tolist()
        self._last: tuple[int, Any] = (0, None)

    def terms(self, place: Place) -> Any:
        """Each term's residue. Raises ZeroDivisionError where the place divides a denominator."""
        prime, matrix = place.prime, self.matrix
        if self._last[0] != prime:
            inverses = {d: inverse(d, prime) for d in set(matrix.denominators)}
            scales = np.array([inverses[d] for d in matrix.denominators], dtype=np.int64)
            self._last = prime, (self.values % prime).astype(np.int64) * scales[self.rows] % prime
        if self.kinds is None:
            return self._last[1]
        scale = inverse(sum(c * place.monomial(key) for key, c in matrix.divisor.items()), prime)
        factors = np.array([place.monomial(key) * scale % prime for key in self.monomials], dtype=np.int64)
        return self._last[1] * factors[self.kinds] % prime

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


class Shadows:
    """The images of one process. Iterating gives, prime by prime, the places at which it has one."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self.initial, self.final = Flat(process.initial), Flat(process.final)
        self.moves = list(map(Flat, process.moves))
        self.emission = Flat(process.emission) if process.emission else None
        self.terms = sum(len(move.rows) for move in self.moves)
        entries = len(self.moves) * process.size**2
        self.sparse = process.size > MAX_INNER or entries > max(SPARSE_FROM, 20 * self.terms)
        self._flats = [self.initial, self.final, *self.moves, *filter(None, [self.emission])]
        monomials = {key for flat in self._flats for key in flat.monomials}
        self.algebraic = any(map(root_exponent, monomials))
        self.imaginary = any(key & IMAGINARY for key in monomials)

    def __iter__(self) -> Iterator[list[Place]]:
        for group in places(self.process.ring, self.algebraic, self.imaginary):
            try:
                for flat in self._flats:
                    flat.terms(group[0])
            except ZeroDivisionError:
                continue
            yield group

    @cached_property
    def class_of(self) -> Indices:
        return np.array(emission_classes(self.process), dtype=np.intp)

    @cached_property
    def classes(self) -> list[Indices]:
        """The states that emit alike, class by class."""
        return np.split(np.argsort(self.class_of, kind="stable"), np.cumsum(np.bincount(self.class_of))[:-1])


class Shadow:
    """The image of a process at one place. Vectors are the columns T(w)·final, unless said otherwise."""

    def __init__(self, shadows: Shadows, place: Place) -> None:
        self.shadows, self.place, self.prime = shadows, place, place.prime
        self.initial, self.final = shadows.initial.dense(place), shadows.final.dense(place)
        self.moves = [move.sparse(place) if shadows.sparse else move.dense(place) for move in shadows.moves]

    @cached_property
    def emission(self) -> Any:
        flat = self.shadows.emission
        if flat is None:
            return None
        large = flat.matrix.height * flat.matrix.width > 10 * SPARSE_FROM
        return flat.sparse(self.place) if large else flat.dense(self.place)

    def emitting(self, letter: int) -> Floats:
        """A column of the emission matrix."""
        column = self.emission[:, [letter]]
        return column if isinstance(column, np.ndarray) else column.toarray().astype(float)

    def weights(self, columns: Floats) -> Floats:
        weights: Floats = apply(self.initial, columns, self.prime)[0]
        return weights

    def images(self, columns: Floats) -> Iterator[Floats]:
        """T(a) · columns, for each letter a."""
        if self.emission is None:
            return (apply(move, columns, self.prime) for move in self.moves)
        moved = apply(self.moves[0], columns, self.prime)
        return (balanced(self.emitting(a) * moved, self.prime) for a in range(self.emission.shape[1]))

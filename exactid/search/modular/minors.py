"""Words with independent vectors, and the inverses modulo a prime that prove independence."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from exactid.display.progress import progress
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.linear import rref
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.residues import Residue, hankel_block
from exactid.kernel.ring import Ring
from exactid.kernel.terms import IMAGINARY, root_exponent, without_zeros
from exactid.kernel.theorem import Rejected
from exactid.search.modular.echelon import MAX_INNER, Echelon, Floats, balanced
from exactid.search.modular.images import Flat, Shadow, Shadows, apply
from exactid.search.modular.places import MAX_PRIMES_TRIED, Place, places
from exactid.search.modular.reconstruction import monomial_basis
from exactid.search.modular.span import Span
from exactid.search.proposal import Witness, Word


class Mirror(Shadow):
    """The image of a process that reads words backwards: its vectors are the transposes of initial·T(w)."""

    def __init__(self, shadows: Shadows, place: Place) -> None:
        super().__init__(shadows, place)
        self.initial, self.final = self.final.T, self.initial.T
        self.moves = [move.T for move in self.moves]

    def images(self, columns: Floats) -> Iterator[Floats]:
        if self.emission is None:
            return super().images(columns)
        emitted = (balanced(self.emitting(a) * columns, self.prime) for a in range(self.emission.shape[1]))
        return (apply(self.moves[0], part, self.prime) for part in emitted)


def first_places(shadows: Shadows) -> Iterator[Place]:
    """One place of each prime that divides no denominator."""
    return (group[0] for group in islice(shadows, MAX_PRIMES_TRIED))


class Spanning(NamedTuple):
    """Prefixes (on the left) or suffixes whose vectors, as columns, are a basis of all words' vectors."""

    words: list[Word]
    vectors: Floats


def spanning(shadows: Shadows, place: Place, left: bool) -> Spanning:
    if not shadows.process.size:
        return Spanning([], np.zeros((0, 0)))
    span = Span((Mirror if left else Shadow)(shadows, place)).grow()
    return Spanning([word[::-1] if left else word for word in span.words[0]], span.vectors())


def residue_at(place: Place, ring: Ring) -> tuple[Witness, Residue]:
    witness = {"modulus": place.prime, "point": place.images[2:]}
    return witness, Residue(witness, ring)


def left_inverse(residue: Residue, columns: Matrix) -> Matrix | None:
    """For a matrix of residues. Over a number field, each entry stands for its matrix of multiplication."""
    ring, prime = columns.ring, residue.modulus
    present = set() if ring.is_rational else set(chain.from_iterable(columns.rows))
    degree = ring.degree if any(map(root_exponent, present)) else 1
    monomials = monomial_basis(degree, any(key & IMAGINARY for key in present))
    if columns.height * len(monomials) > MAX_INNER:
        raise InputError(
            f"the proof needs a matrix of size {columns.height:,} over a field of degree {len(monomials)}; "
            f"the limit for their product is {MAX_INNER:,}"
        )
    multiples = [ring.shift(row, monomial) for monomial in monomials for row in columns.rows]
    height, width = len(multiples), columns.width * len(monomials)
    flat = Flat(Matrix(ring, columns.width, multiples))
    offsets = np.array([monomials.index(key) * columns.width for key in flat.monomials], dtype=np.intp)
    table = np.hstack([np.zeros((height, width)), np.eye(height)])
    table[flat.rows, flat.columns + (0 if flat.kinds is None else offsets[flat.kinds])] = flat.values % prime
    echelon = Echelon(width + height, prime)
    echelon.extend(balanced(table, prime))
    if sum(pivot < width for pivot in echelon.pivots) < width:
        return None
    solved = echelon.rows[np.argsort(echelon.pivots)[: columns.width], width:].astype(np.int64).tolist()
    keys = [monomial + i for monomial in monomials for i in range(columns.height)]
    rows = [without_zeros(dict(zip(keys, row, strict=True))) for row in solved]
    return Matrix(residue.ring, columns.height, rows)


def independence(field: Field, columns: Matrix, trials: int = MAX_PRIMES_TRIED) -> Witness | None:
    """The proof that columns are independent. With trials to spare, None means that they are not."""
    for trial, group in enumerate(islice(places(field.ring, False, False), trials)):
        if trial == 1 and len(rref(field, columns)[1]) < columns.width:
            break
        witness, residue = residue_at(group[0], field.ring)
        with suppress(Rejected):
            if inverse := left_inverse(residue, residue.of(columns)):
                return {**witness, "inverse": inverse}
    return None


def minor_witness(shadows: Shadows, place: Place, left: Spanning, right: Spanning) -> Witness | None:
    """The proof that a process is minimal, if these words give one at this place."""
    process, prefixes, suffixes = shadows.process, left.words, right.words
    if not len(prefixes) == len(suffixes) == process.size:
        return None
    witness, residue = residue_at(place, process.ring)
    if shadows.algebraic or shadows.imaginary:
        minor = hankel_block(residue.process(process), prefixes, suffixes, residue.of)
    else:
        # With no θ or i to keep, the place's own vectors give the same residues.
        table = apply(left.vectors.T, right.vectors, place.prime).astype(np.int64).tolist()
        minor = Matrix(
            residue.constants, process.size, [without_zeros(dict(enumerate(row))) for row in table]
        )
    inverse = left_inverse(residue, minor)
    return {**witness, "prefixes": prefixes, "suffixes": suffixes, "inverse": inverse} if inverse else None


def independent_rows(field: Field, known: list[Matrix], rows: Matrix, rank: int) -> list[int]:
    """The rows that are independent of the known ones and of all before them.

    Only as many are tried at once as could all be independent. Mostly one prime proves that they are, which
    spares the exact elimination.
    """
    found: list[int] = []
    tried = 0
    with progress("Basis search", rows.height) as advance:
        while tried < rows.height and (count := len(known) + len(found)) < rank:
            batch = range(tried, min(tried + rank - count, rows.height))
            vectors = stack([*known, rows.take([*found, *batch])])
            numerators = Matrix(field.ring, vectors.width, vectors.rows).transposed()
            if independence(field, numerators, trials=1):
                found += batch
            else:
                found += [batch[pivot - count] for pivot in rref(field, numerators)[1][count:]]
            tried = batch.stop
            advance(len(batch))
    return found

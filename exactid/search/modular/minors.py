"""Words with independent vectors, and the inverses modulo a prime that prove independence."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import numpy as np

from exactid.display.progress import progress
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.linear import rref
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.residues import Residue, hankel_block, without_singles
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected
from exactid.search.modular.echelon import MAX_INNER, Echelon, Floats, balanced
from exactid.search.modular.images import ModularProcess, TermArrays, apply
from exactid.search.modular.places import MAX_PRIMES_TRIED, Place, places
from exactid.search.modular.relations import first_independent
from exactid.search.modular.span import Span
from exactid.search.proposal import Witness, Word

FEW_COLUMNS = 32
FEW_PRIMES = 5


class WordBasis(NamedTuple):
    """Prefixes (on the left) or suffixes whose vectors, as columns, are a basis of all words' vectors."""

    words: list[Word]
    vectors: Floats


def spanning(modular: ModularProcess, place: Place, left: bool) -> WordBasis:
    if not modular.process.size:
        return WordBasis([], np.zeros((0, 0)))
    span = Span(modular.at(place), left=left).grow()
    return WordBasis([word[::-1] if left else word for word in span.words[0]], span.vectors())


def residue_at(place: Place, ring: Ring) -> tuple[Witness, Residue]:
    witness = {"modulus": place.prime, "point": place.images[2:]}
    return witness, Residue(witness, ring)


def residue_maps(ring: Ring, count: int) -> Iterator[tuple[Witness, Residue]]:
    return (residue_at(group[0], ring) for group in islice(places(ring, False, False), count))


def left_inverse(residue: Residue, columns: Matrix) -> Matrix | None:
    """For a matrix of residues. Over a number field, each entry stands for its matrix of multiplication."""
    ring, prime = columns.ring, residue.modulus
    present = views.monomials(columns)
    monomials = views.monomial_basis(ring.degree if views.uses_root(present) else 1, views.uses_i(present))
    if columns.height * len(monomials) > MAX_INNER:
        raise InputError(
            f"the proof needs a matrix of size {columns.height:,} over a field of degree {len(monomials)}; "
            f"the limit for their product is {MAX_INNER:,}"
        )
    multiples = [ring.shift(row, monomial) for monomial in monomials for row in columns.rows]
    height, width = len(multiples), columns.width * len(monomials)
    arrays = TermArrays(Matrix(ring, columns.width, multiples))
    offsets = np.array([monomials.index(key) * columns.width for key in arrays.monomials], dtype=np.intp)
    table = np.hstack([np.zeros((height, width)), np.eye(height)])
    across = arrays.columns + (0 if arrays.kinds is None else offsets[arrays.kinds])
    table[arrays.rows, across] = arrays.values % prime
    echelon = Echelon(width + height, prime)
    echelon.extend(balanced(table, prime))
    if sum(pivot < width for pivot in echelon.pivots) < width:
        return None
    solved = echelon.sorted_rows()[: columns.width, width:].astype(np.int64).tolist()
    if len(monomials) == 1:
        return views.from_integers(residue.ring, columns.height, solved)
    positions = list(range(columns.height)) * len(monomials)
    names = [name for name in monomials for _ in range(columns.height)]
    terms = (zip(positions, names, row, strict=True) for row in solved)
    return views.from_terms(residue.ring, columns.height, terms)


def independence(field: Field, columns: Matrix, trials: int = MAX_PRIMES_TRIED) -> Witness | None:
    """The proof that columns are independent. With trials to spare, None means that they are not."""
    singles = single_rows(columns) if columns.width > FEW_COLUMNS else []
    if singles:
        columns = without_singles(columns, singles)
    for trial, (witness, residue) in enumerate(residue_maps(field.ring, trials)):
        if trial == 1 and len(rref(field, columns)[1]) < columns.width:
            break
        with suppress(Rejected):
            if inverse := left_inverse(residue, residue.of(columns)):
                return {**witness, "inverse": inverse, **({"singles": singles} if singles else {})}
    return None


def single_rows(columns: Matrix) -> list[int]:
    """Rows that each have one entry outside the columns of those before. They need no share of an inverse."""
    left = views.supports(columns)
    rows_of: list[list[int]] = [[] for _ in range(columns.width)]
    for i, support in enumerate(left):
        for j in support:
            rows_of[j].append(i)
    singles, pending = [], [i for i, support in enumerate(left) if len(support) == 1]
    for i in pending:
        if left[i]:
            singles.append(i)
            (column,) = left[i]
            for other in rows_of[column]:
                left[other].remove(column)
                if len(left[other]) == 1:
                    pending.append(other)
    return singles


def minor_witness(modular: ModularProcess, place: Place, left: WordBasis, right: WordBasis) -> Witness | None:
    """The proof that a process is minimal, if these words give one at this place."""
    process, prefixes, suffixes = modular.process, left.words, right.words
    if not len(prefixes) == len(suffixes) == process.size:
        return None
    witness, residue = residue_at(place, process.ring)
    if modular.algebraic or modular.imaginary:
        minor = hankel_block(residue.process(process), prefixes, suffixes, residue.of)
    else:
        # With no θ or i to keep, the place's own vectors give the same residues.
        table = apply(left.vectors.T, right.vectors, place.prime).astype(np.int64).tolist()
        minor = views.from_integers(residue.constants, process.size, table)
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
            numerators = views.numerators(vectors).transposed()
            if independence(field, numerators, trials=1):
                found += batch
            else:
                pivots = first_independent(field, vectors) or rref(field, numerators)[1]
                found += [batch[pivot - count] for pivot in pivots[count:]]
            tried = batch.stop
            advance(len(batch))
    return found


def used_rows(field: Field, basis: Matrix, row: Matrix) -> list[int]:
    """Independent rows whose coefficients in a combination `row` are surely not 0. Mostly no other's is."""
    for _, residue in residue_maps(field.ring, FEW_PRIMES):
        with suppress(Rejected):
            vectors, target = (residue.of(views.numerators(rows)).transposed() for rows in (basis, row))
            if inverse := left_inverse(residue, vectors):
                return [i for i, entry in enumerate(residue.of(residue.of(inverse) @ target).rows) if entry]
    return []

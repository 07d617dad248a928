"""The matrices within the rounding of one that is singular or nearly so."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.matrix import Matrix

from .arithmetic import FLOAT, pivoted_factor
from .definite import complement, examine
from .problem import Scaled


def diagonal_of(field: Field, entries: Sequence[Fraction]) -> Matrix:
    return field.matrix([[entry] for entry in entries]).as_diagonal()


def semidefinite_guesses(field: Field, sigma: Matrix, radii: Sequence[Fraction]) -> Iterator[Matrix]:
    """Matrices near Σ: first one whose near dependences are exact, then Σ with its variances raised."""
    scaled = Scaled(field, sigma)
    noise = max(float(r**2 / Fraction(4) ** e) for r, e in zip(radii, scaled.exponents, strict=True))
    with np.errstate(all="ignore"):
        if (singular := with_exact_dependences(scaled, noise)) is not None:
            yield singular
    yield sigma + diagonal_of(field, [r**2 for r in radii])


def with_exact_dependences(scaled: Scaled, noise: float) -> Matrix | None:
    """Each variable that the others explain up to noise becomes a combination of just those it needs."""
    floats, exponents = scaled.at(FLOAT), scaled.exponents
    size = len(floats)
    _, basis = pivoted_factor(floats, np.ones(size), size * noise)
    rows = {i: {k: Fraction(1)} for k, i in enumerate(basis)}
    block = floats[np.ix_(basis, basis)]
    for i in complement(basis, size):
        column = floats[basis, i]
        needed = np.flatnonzero(abs(np.linalg.lstsq(block, column, rcond=None)[0]) > noise**0.5)
        weights = np.linalg.solve(block[np.ix_(needed, needed)], column[needed])
        if not np.isfinite(weights).all():
            return None
        rows[i] = {
            k: Fraction(weight) * Fraction(2) ** (exponents[i] - exponents[basis[k]])
            for k, weight in zip(needed.tolist(), weights.tolist(), strict=True)
        }
    spread = scaled.field.sparse([rows[i] for i in range(size)], len(basis))
    return (spread @ scaled.matrix.take(basis).columns(basis) @ spread.transposed()).reduced()


def keeps_rank(field: Field, matrix: Matrix, rank: int, cushions: Sequence[Fraction]) -> bool:
    """Whether some block of this size of a semidefinite matrix stays so when its diagonal is lowered."""
    if not rank:
        return True
    scaled = Scaled(field, matrix)
    weights = [
        float(Fraction(4) ** e / c) if c else 1 for e, c in zip(scaled.exponents, cushions, strict=True)
    ]
    with np.errstate(all="ignore"):
        block = pivoted_factor(scaled.at(FLOAT), np.array(weights), 0)[1][:rank]
    lowered = (matrix - diagonal_of(field, cushions)).take(block).columns(block)
    return len(block) == rank and not isinstance(examine(field, lowered), list)

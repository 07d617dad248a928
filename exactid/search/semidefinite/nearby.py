"""The matrices within the rounding of one that is singular or nearly so."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from exactid.fields.field import Field
from exactid.fields.precision import working_precision
from exactid.kernel.matrix import Matrix

from .arithmetic import FLOAT, Array, cast, pivoted_factor, rounded_rows, solution
from .definite import complement, examine
from .problem import Scaled

FLOAT_BITS = 56  # after the point, in a scaled matrix


def diagonal_of(field: Field, entries: Sequence[Fraction]) -> Matrix:
    return field.matrix([[entry] for entry in entries]).as_diagonal()


def semidefinite_guesses(field: Field, sigma: Matrix, radii: Sequence[Fraction]) -> Iterator[Matrix]:
    """Matrices near Σ: first ones whose near dependences are exact, then Σ with its variances raised."""
    scaled = Scaled(field, sigma)
    noise = max(float(r**2 / Fraction(4) ** e) for r, e in zip(radii, scaled.exponents, strict=True))
    floats, size = scaled.at(FLOAT), sigma.height
    units = field.matrix([[Fraction(2) ** e] for e in scaled.exponents])
    with np.errstate(all="ignore"):
        _, basis = pivoted_factor(floats, np.ones(size), size * noise)
    weights = dependences(floats, basis, noise)
    spread = rounded_rows(field.ring, weights, FLOAT_BITS).scale_rows(units)
    spread @= diagonal_of(field, [Fraction(2) ** -scaled.exponents[i] for i in basis])
    yield (spread @ sigma.take(basis).columns(basis) @ spread.transposed()).reduced()
    if weights[complement(basis, size)].any(axis=0).all():
        # Long combinations magnify the noise. As no variable is left out of them, eigenvectors serve too.
        # Each row of their factor becomes a short combination of the first, which is quick to find again.
        factor = np.ldexp(np.rint(np.ldexp(gram_factor(floats, len(basis)), FLOAT_BITS)), -FLOAT_BITS)
        head = factor[: len(basis)]
        with working_precision(3 * FLOAT_BITS):
            weights = solution(head.T, factor.T).T
        if np.isfinite(cast(weights, FLOAT)).all():
            spread = rounded_rows(field.ring, weights, FLOAT_BITS + 16).scale_rows(units)
            exact = spread @ rounded_rows(field.ring, head, FLOAT_BITS)
            yield (exact @ exact.transposed()).reduced()
    yield sigma + diagonal_of(field, [r**2 for r in radii])


def dependences(floats: Array, basis: list[int], noise: float) -> Array:
    """Each variable as a combination of just those in the basis that it needs."""
    block, weights = floats[np.ix_(basis, basis)], np.zeros((len(floats), len(basis)))
    weights[basis] = np.eye(len(basis))
    rough = np.linalg.solve(block, floats[basis])
    for i in complement(basis, len(floats)):
        needed = np.flatnonzero(abs(rough[:, i]) > noise**0.5)
        weights[i, needed] = np.linalg.solve(block[np.ix_(needed, needed)], floats[basis, i][needed])
    return weights


def gram_factor(floats: Array, rank: int) -> Array:
    """L with LLᵀ near the matrix. One step of Newton's method removes the errors of the eigenvectors."""
    values, vectors = np.linalg.eigh(floats)
    roots, vectors = np.sqrt(abs(values[-rank:])), vectors[:, -rank:]
    factor = vectors * roots
    step = (floats - factor @ factor.T) @ vectors / roots
    refined: Array = factor + step - vectors @ (vectors.T @ step) / 2
    return refined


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


def definite_blocks(field: Field, matrix: Matrix) -> Iterator[list[int]]:
    """Sets of rows on which a symmetric matrix seems definite, the largest first."""
    if not matrix.height:
        return
    floats = Scaled(field, matrix).at(FLOAT)
    if not floats.diagonal().max() > 0:
        return
    with np.errstate(all="ignore"):
        pivots = pivoted_factor(floats, np.ones(len(floats)), 2.0**-30)[1]
    dropped = 0
    while dropped < len(pivots):
        yield sorted(pivots[: len(pivots) - dropped])
        dropped = 2 * dropped or 1

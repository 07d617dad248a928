"""Decide whether a symmetric matrix is semidefinite, and find the witness either way."""

import math
from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from operator import lshift
from typing import Any, NamedTuple

import numpy as np
from flint import arb

from exactid.fields.field import Field
from exactid.fields.linear import rref
from exactid.fields.precision import working_precision
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.views import from_integers

from . import recognition
from .arithmetic import (
    FLOAT,
    Array,
    NotDefinite,
    cast,
    exact,
    log2,
    nearest_integers,
    pivoted_factor,
    power_of_two,
    product,
    whitener,
    with_diagonal,
)
from .problem import Scaled

HUGE = 1e30  # no semidefinite matrix has a scaled entry near this, and floats might overflow
SMALL_ENTRIES = 12  # a negative vector is first sought with entries up to each of these sizes


class Semidefinite(NamedTuple):
    """The rows outside `basis` are `relations` times those in it, where the matrix is `core` and definite."""

    basis: list[int]
    relations: Matrix
    core: Scaled
    condition: float  # minus the log₂ of about the least eigenvalue of the scaled core


def prove_semidefinite(field: Field, matrix: Matrix) -> dict[str, Any] | list[int]:
    """A witness for `require_dominant_form`, or else small integers x with xᵀAx < 0."""
    found = examine(field, matrix)
    if isinstance(found, list):
        return found
    witness = basis_witness(found.basis, found.relations)
    if found.basis:
        core, bits = found.core, found.condition + 2
        if bits < FLOAT - 4 - 2 * math.log2(len(found.basis)):
            return witness | factor_witness(matrix.ring, core.at(FLOAT), core.exponents, bits)
        witness |= congruence_witness(matrix.ring, core.at, core.exponents, bits)
    return witness


def examine(field: Field, matrix: Matrix) -> Semidefinite | list[int]:
    """Floats settle a clear case. Otherwise dependent rows are removed exactly, and longer floats must."""
    size = matrix.height
    core = Scaled(field, matrix)
    basis, relations = list(range(size)), Matrix(matrix.ring, size, [])
    found = settle(core, FLOAT)
    if found is None:
        echelon, basis = rref(field, matrix)
        relations = echelon.columns(complement(basis, size)).transposed().reduced()
        core = Scaled(field, matrix.take(basis).columns(basis))
    precision = FLOAT
    while found is None:
        found, precision = settle(core, precision), 2 * precision + 22
    if not isinstance(found, list):
        return Semidefinite(basis, relations, core, found)
    entries = dict(zip(basis, found, strict=True))
    return [entries.get(i, 0) for i in range(size)]


def settle(scaled: Scaled, precision: int) -> float | list[int] | None:
    """The condition of a definite matrix, a negative vector of an indefinite one, or None if unclear."""
    if not scaled.exponents:
        return 0.0
    with working_precision(precision), np.errstate(all="ignore"):
        array = scaled.at(precision)
        if precision == FLOAT and not abs(array).max() < HUGE:
            return None
        noise = len(array) * power_of_two(8 - precision, array)
        with suppress(NotDefinite):
            white = whitener(with_diagonal(array, array.diagonal() - noise))
            if (condition := log2((white * white).sum())) < precision:
                return condition
        try:
            whitener(with_diagonal(array, array.diagonal() + noise))
        except NotDefinite as failure:
            return simple_vector(scaled, precision, failure.vector)
    return None


def simple_vector(scaled: Scaled, precision: int, direction: Array) -> list[int] | None:
    """The coarsest rounding of a negative direction that stays negative."""
    array, exponents, working = scaled.at(precision), scaled.exponents, precision + 11
    with working_precision(working):
        scales = np.array([arb(2) ** exponent for exponent in exponents], dtype=object)
        unscaled = [cast(vector, working) / scales for vector in (plain_direction(scaled), direction)]
        digits = (precision + max(exponents) - min(exponents)) // 3
        for integers in roundings([vector / max(vector, key=log2) for vector in unscaled], digits, precision):
            trial = np.array(integers, dtype=object) * scales
            trial = cast(trial / max(trial, key=log2), precision)
            if (trial * product(array, trial)).sum() < 0 and is_negative(scaled.matrix, integers):
                common = math.gcd(*integers) * (1 if next(filter(None, integers)) > 0 else -1)
                return [entry // common for entry in integers]
    return None


def plain_direction(scaled: Scaled) -> Array:
    """A negative variance or a correlation beyond ±1 if there is one, and else the lowest eigenvector."""
    floats = scaled.at(FLOAT).clip(-HUGE, HUGE)
    roots = np.sqrt(abs(floats.diagonal()))
    excess = with_diagonal(abs(floats) - roots * roots[:, None], -floats.diagonal())
    support = list(range(len(floats)))
    if excess.max() > 2**-40:
        support = sorted(set(map(int, np.unravel_index(np.argmax(excess), excess.shape))))
    vector: Array = 0 * roots
    vector[support] = np.linalg.eigh(floats[np.ix_(support, support)])[1][:, 0]
    return vector


def roundings(vectors: list[Array], digits: int, bits: int) -> Iterator[list[int]]:
    """Integer vectors near these directions, the shortest first. A nearly null one may be nearly rational."""
    sizes = [*range(1, SMALL_ENTRIES), *(10**k for k in range(2, digits))]
    guesses = [recognition.rational(exact(entry), bits - 8) for entry in vectors[-1]]
    if all(guess is not None for guess in guesses):
        insort(sizes, math.lcm(*(guess.denominator for guess in guesses if guess)))
    return (nearest_integers(vector * size, 0) for size in sizes for vector in vectors)


def is_negative(matrix: Matrix, integers: list[int]) -> bool:
    vector = from_integers(matrix.ring, matrix.width, [integers])
    return (vector @ matrix @ vector.transposed()).sign() < 0


def complement(indices: Iterable[int], size: int) -> list[int]:
    return sorted(set(range(size)).difference(indices))


def basis_witness(basis: list[int], relations: Matrix) -> dict[str, Any]:
    return {"basis": basis, "relations": relations} if relations.height else {}


def factor_witness(ring: Ring, array: Array, exponents: Sequence[int], bits: float) -> dict[str, Any]:
    """A rounded Cholesky factor of the matrix less 2^-bits of its diagonal. Raises `NotDefinite`."""
    size, diagonal = len(array), array.diagonal()
    try:
        factor = np.linalg.cholesky(with_diagonal(array, diagonal * (1 - 2**-bits)))
    except np.linalg.LinAlgError:
        raise NotDefinite(diagonal) from None
    own = np.ceil(np.log2(diagonal) / 2).astype(int)
    kept = min(math.ceil(bits + math.log2(size)) + 3, 58)
    integers = np.rint(np.ldexp(factor, (kept - own)[:, None])).astype(np.int64)
    sizes = (own + exponents).tolist()
    rows = [row[: i + 1].tolist() for i, row in enumerate(integers)]
    rows = [[x << e - kept for x in row] if e > kept else row for row, e in zip(rows, sizes, strict=True)]
    fine = np.rint(np.ldexp(16 / np.sqrt(diagonal), own)).astype(int).tolist()
    largest = max(sizes)
    return {
        "factor": from_integers(ring, size, rows, [1 << max(kept - e, 0) for e in sizes]),
        "weights": [v << largest - e for v, e in zip(fine, sizes, strict=True)],
    }


def congruence_witness(
    ring: Ring, at: Callable[[int], Array], exponents: Sequence[int], bits: float, null: Array | None = None
) -> dict[str, Any]:
    """A rounded X with X A Xᵀ near I, for a least eigenvalue of about 2^-bits. Raises `NotDefinite`.

    If the columns of `null` span the eigenvectors that are near 0, floats can do most of the work.
    """
    size = len(exponents)
    precision = 64 * math.ceil(bits / 64 + 1)
    with working_precision(precision), np.errstate(all="ignore"):
        array = at(precision)
        blocks = split_whitener(array, cast(null, precision)) if null is not None else None
        blocks = blocks or [whitener(array)]
        # A column's entries are kept to a fixed number of bits below the size that its diagonal gives them.
        own = [math.ceil(log2(entry) / 2) for entry in array.diagonal()]
        kept = max(own) + 8 + math.ceil(1.5 * math.log2(size))
        rows = [nearest_integers(row, kept) for block in blocks for row in block]
    shifts = [max(exponents) - exponent for exponent in exponents]
    return {"congruence": from_integers(ring, size, (map(lshift, row, shifts) for row in rows))}


def split_whitener(array: Array, null: Array) -> list[Array] | None:
    """The rows of a whitener in two blocks: long floats in the span of `null`, and floats for the rest."""
    floats, (size, rank) = cast(array, FLOAT), null.shape
    rough = cast(null, FLOAT)
    gram = rough @ rough.T
    _, pivots = pivoted_factor(gram, floats.diagonal(), gram.diagonal() @ floats.diagonal() * 2**-45)
    if len(pivots) != rank or rank == size:
        return None
    others = complement(pivots, size)
    image = product(array, null)
    inner = whitener(product(null.T, image))
    outer = np.zeros((size - rank, size))
    try:
        outer[:, others] = whitener(floats[np.ix_(others, others)])
    except NotDefinite:
        return None
    coupling = abs(outer @ cast(product(image, inner.T), FLOAT)).sum()
    rounding = size * 2.0**-FLOAT * (outer * outer * floats.diagonal()).sum()
    return [outer, product(inner, null.T)] if coupling + rounding < 0.25 else None

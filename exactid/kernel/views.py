"""How the library looks into matrices, and builds them, without knowing how their rows are packed.

No rule imports this file, so it is no part of the checker. An entry is a polynomial with integer
coefficients, over its row's denominator and the matrix's divisor. Outside the kernel one may rely on this:
an empty row is 0, a row's values are its integer coefficients, over ℚ its keys are its columns, and a
divisor is `Coefficients`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import lcm
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.terms import COLUMN, IMAGINARY, ONE, by_column, combination, pack, root_exponent, unpack

# These take keys as mere labels, so they serve for rows and for coefficients alike.
from exactid.kernel.terms import Rows as Rows
from exactid.kernel.terms import Terms as Terms
from exactid.kernel.terms import plain_product as plain_product
from exactid.kernel.terms import scaled_row as scaled_row
from exactid.kernel.terms import without_zeros as without_zeros

Monomial = int  # a name for θᵃ·iᵇ·p₁ᶜ·p₂ᵈ…, which `monomial` gives and `exponents` reads
Coefficients = dict[Monomial, int]  # a polynomial, with no coefficient 0

CONSTANT: Monomial = 0  # the monomial 1
MAX_WIDTH = COLUMN

# Monomials


def monomial(powers: Sequence[int]) -> Monomial:
    """From the exponents of θ, i and each parameter."""
    return pack(powers)


def exponents(name: Monomial, parameters: int) -> list[int]:
    """The exponents of θ, i and each of so many parameters."""
    return unpack(name, parameters)


def monomial_basis(degree: int, imaginary: bool) -> list[Monomial]:
    """The powers of θ, and then their multiples by i: a basis of the constants over ℚ."""
    return [pack([power, unit]) for unit in range(2 if imaginary else 1) for power in range(degree)]


def monomials(matrix: Matrix) -> set[Monomial]:
    """Those that occur in the numerators."""
    if matrix.ring.is_rational:
        return set() if matrix.is_zero() else {CONSTANT}
    return {key & ~COLUMN for key in set(chain.from_iterable(matrix.rows))}


def uses_root(names: Iterable[Monomial]) -> bool:
    return any(map(root_exponent, names))


def uses_i(names: Iterable[Monomial]) -> bool:
    return any(name & IMAGINARY for name in names)


# Looking


def support(matrix: Matrix, row: int = 0) -> set[int]:
    """The non-zero columns of one row."""
    return {key & COLUMN for key in matrix.rows[row]}


def supports(matrix: Matrix) -> list[set[int]]:
    """The non-zero columns of each row."""
    if matrix.ring.is_rational:
        return list(map(set, matrix.rows))
    return [{key & COLUMN for key in row} for row in matrix.rows]


def entry_count(matrix: Matrix) -> int:
    """How many entries are not 0."""
    return term_count(matrix) if matrix.ring.is_rational else sum(map(len, supports(matrix)))


def term_count(matrix: Matrix) -> int:
    """How many terms all the entries have, which measures the cost of a product."""
    return sum(map(len, matrix.rows))


def row_entries(matrix: Matrix, row: int = 0) -> dict[int, Coefficients]:
    """The numerator in each non-zero column of one row."""
    return by_column(matrix.rows[row])


def coefficients(matrix: Matrix, row: int = 0, column: int = 0) -> Coefficients:
    """The numerator of one entry."""
    return {key - column: value for key, value in matrix.rows[row].items() if key & COLUMN == column}


def row_terms(matrix: Matrix) -> Iterator[list[tuple[int, Monomial, int]]]:
    """For each row, the column, the monomial and the coefficient of each term."""
    return ([(key & COLUMN, key & ~COLUMN, value) for key, value in row.items()] for row in matrix.rows)


def split_keys(keys: Any) -> tuple[Any, Any]:
    """The column and the monomial of a row's key, or those of a whole NumPy array of keys at once."""
    columns = keys & COLUMN
    return columns, keys - columns


def key_of(column: int, name: Monomial) -> int:
    return name + column


def is_real(matrix: Matrix) -> bool:
    return not (matrix.ring.imaginary and uses_i(monomials(matrix)))


def real_part(matrix: Matrix) -> Matrix:
    rows = [{key: value for key, value in row.items() if not key & IMAGINARY} for row in matrix.rows]
    return Matrix(matrix.ring, matrix.width, rows, matrix.denominators, matrix.divisor)


def imaginary_part(matrix: Matrix) -> Matrix:
    rows = [{key - IMAGINARY: value for key, value in row.items() if key & IMAGINARY} for row in matrix.rows]
    return Matrix(matrix.ring, matrix.width, rows, matrix.denominators, matrix.divisor)


def has_divisor(matrix: Matrix) -> bool:
    """Whether a parameter occurs in a denominator."""
    return matrix.divisor != ONE


def divisor(matrix: Matrix) -> Matrix:
    """The polynomial that divides every entry, as a 1 × 1 matrix."""
    return Matrix(matrix.ring, 1, [matrix.divisor])


def numerators(matrix: Matrix) -> Matrix:
    """Each row times its denominator and the divisor."""
    return Matrix(matrix.ring, matrix.width, matrix.rows)


# Building


def from_integers(
    ring: Ring, width: int, rows: Iterable[Iterable[int]], denominators: list[int] | None = None
) -> Matrix:
    """From rows of integers. A short row ends in zeros."""
    return Matrix(ring, width, [without_zeros(dict(enumerate(row))) for row in rows], denominators)


def from_terms(
    ring: Ring,
    width: int,
    rows: Iterable[Iterable[tuple[int, Monomial, int]]],
    denominators: list[int] | None = None,
) -> Matrix:
    """The reverse of `row_terms`. No row may name a column with the same monomial twice."""
    packed = [{name + column: value for column, name, value in row if value} for row in rows]
    return Matrix(ring, width, packed, denominators)


def from_quotients(
    ring: Ring, width: int, rows: Iterable[Mapping[int, tuple[Coefficients, int, object]]]
) -> Matrix:
    """From entries by column, each of which begins with its numerator and its own denominator."""
    packed, denominators = [], []
    for row in rows:
        common = lcm(*{entry[1] for entry in row.values()})
        denominators.append(common)
        packed.append(
            {
                name + column: value * (common // own)
                for column, (numerator, own, _) in row.items()
                for name, value in numerator.items()
            }
        )
    return Matrix(ring, width, packed, denominators)


def with_monomials(matrix: Matrix, names: Sequence[Monomial], images: Matrix) -> Matrix:
    """The matrix without its divisor, and with the entries of a row in the place of its monomials."""
    entries = row_entries(images)
    image = {name: entries.get(place, {}) for place, name in enumerate(names)}
    moved = {
        key: {name + (key & COLUMN): value for name, value in image[key & ~COLUMN].items()}
        for key in set(chain.from_iterable(matrix.rows))
    }
    rows = [combination(row, moved) for row in matrix.rows]
    denominators = [d * images.denominators[0] for d in matrix.denominators]
    return Matrix(images.ring, matrix.width, rows, denominators, images.divisor)


def divided(matrix: Matrix, polynomial: Matrix) -> Matrix:
    """The matrix over the numerator of a 1 × 1 matrix, which must be real and not 0."""
    below = matrix.ring.multiply(matrix.divisor, polynomial.rows[0])
    return Matrix(matrix.ring, matrix.width, matrix.rows, matrix.denominators, below)

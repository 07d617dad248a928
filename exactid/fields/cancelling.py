"""Rows in lowest terms. Python's gcd and division take quadratic time, so long rows go to FLINT."""

from functools import reduce

from flint import fmpz

from exactid.kernel.matrix import Matrix

LONG_BITS = 4000


def cancelled(matrix: Matrix) -> Matrix:
    """The same as `matrix.reduced()`."""
    if max(matrix.denominators, default=1).bit_length() < LONG_BITS:
        return matrix.reduced()
    rows, denominators = [], []
    for row, denominator in zip(matrix.rows, matrix.denominators, strict=True):
        values = list(map(fmpz, row.values()))
        common = reduce(fmpz.gcd, values, fmpz(denominator))
        rows.append(
            row if common == 1 else {key: int(x // common) for key, x in zip(row, values, strict=True)}
        )
        denominators.append(int(denominator // common))
    return Matrix(matrix.ring, matrix.width, rows, denominators, matrix.divisor)

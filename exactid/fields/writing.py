"""Matrices as a model file holds them."""

from typing import Any

from exactid.fields.field import Field
from exactid.fields.notation import mostly_zeros
from exactid.fields.rationals import fraction_text
from exactid.kernel.matrix import Matrix


def spell(field: Field, matrix: Matrix, ndim: int = 2) -> Any:
    """The matrix, or its one row, as a model file holds it."""

    def rational(numerator: int, denominator: int) -> int | str:
        whole, rest = divmod(numerator, denominator)
        return whole if not rest and abs(whole) < 1 << 53 else fraction_text(numerator, denominator)

    rows = field.cells(matrix, rational, str)
    if mostly_zeros(matrix) or (matrix.width and not rows):
        entries = [[i, j, row[j]][2 - ndim :] for i, row in enumerate(rows) for j in sorted(row)]
        return {"shape": list(matrix.shape[2 - ndim :]), "entries": entries}
    table = [[row.get(j, 0) for j in range(matrix.width)] for row in rows]
    return table if ndim == 2 else table[0]

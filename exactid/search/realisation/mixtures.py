"""Rows as combinations of other rows with no negative weight. Floats only find which rows."""

from typing import Any

import numpy as np

from exactid.fields.field import Field
from exactid.fields.linear import solve
from exactid.kernel.matrix import Matrix

TOLERANCE = 1e-9


def used_rows(rows: Any, target: Any) -> list[int] | None:
    """The rows of a likely combination."""
    from scipy.optimize import nnls

    scales = np.linalg.norm(rows, axis=1, keepdims=True) + 1e-300
    try:
        weights, miss = nnls((rows / scales).T, target / (np.linalg.norm(target) + 1e-300))
    except RuntimeError:
        return None
    return np.flatnonzero(weights > TOLERANCE**1.5).tolist() if miss < TOLERANCE else None


def combination(field: Field, rows: Matrix, used: list[int] | None, target: Matrix) -> Matrix | None:
    """A row c ≥ 0 with c·rows = target, which is 0 outside the used places."""
    found = None if used is None else solve(field, rows.take(used).transposed(), target.transposed())
    if used is None or found is None or found.negative_entry():
        return None
    return found.transposed() @ Matrix.identity(field.ring, rows.height).take(used)

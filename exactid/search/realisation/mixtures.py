"""Rows as combinations of other rows with no negative weight. Floats only find which rows."""

import numpy as np

from exactid.fields.field import Field
from exactid.fields.linear import solve
from exactid.kernel.matrix import Matrix, stack
from exactid.search.floats import Array

TOLERANCE = 1e-9


def mixture(field: Field, rows: list[Matrix], guides: Array, target: Matrix, guide: Array) -> Matrix | None:
    """A row c ≥ 0 with c·rows = target. The guides are the rows and the target in floats, up to scale."""
    from scipy.optimize import nnls

    scales = np.linalg.norm(guides, axis=1, keepdims=True) + 1e-300
    try:
        weights, miss = nnls((guides / scales).T, guide / (np.linalg.norm(guide) + 1e-300))
    except RuntimeError:
        return None
    if not miss < TOLERANCE:
        return None
    used = np.flatnonzero(weights > TOLERANCE**1.5).tolist()
    found = solve(field, stack([target.take([]), *(rows[i] for i in used)]).transposed(), target.transposed())
    if found is None or found.negative_entry():
        return None
    return found.transposed() @ Matrix.identity(field.ring, len(rows)).take(used)

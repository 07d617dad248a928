"""Linear programs over a cone. Floats find its face, and exact linear algebra a point on it."""

from fractions import Fraction

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import csr_array, diags_array, eye_array, hstack

from exactid.fields.field import Field
from exactid.fields.linear import nullspace
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.search.floats import floats
from exactid.search.modular.relations import independent_at_a_prime

MAX_ITERATIONS = 2000
LARGEST_DENOMINATORS = (10, 10**3, 10**6, 10**12)


def scaled_floats(matrix: Matrix, field: Field) -> csr_array:
    """Each row divided by its largest entry, which keeps the signs of its products."""
    array = floats(matrix, field)
    largest = abs(array).max(axis=1).toarray().ravel()
    return csr_array(diags_array(1 / np.maximum(largest, 1e-300)) @ array)


def inner_point(field: Field, bounds: Matrix) -> Matrix | None:
    """A column x, not 0, with bounds·x ≥ 0 and as few of those entries 0 as the floats allow."""
    bounds = bounds.take(i for i, row in enumerate(bounds.rows) if row)
    height, width = bounds.shape
    if not width or not height:
        return Matrix.identity(field.ring, width).columns([0]) if width else None
    # Each slack is 1 if its row can be positive, and 0 if not.
    program = linprog(
        np.r_[np.zeros(width), -np.ones(height)],
        A_ub=hstack([-scaled_floats(bounds, field), eye_array(height)]),
        b_ub=np.zeros(height),
        bounds=[(None, None)] * width + [(0, 1)] * height,
        options={"maxiter": MAX_ITERATIONS},
    )
    if not program.success:
        return None
    tight = program.x[width:] < 0.5
    equations = bounds.take(np.flatnonzero(tight).tolist())
    if len(independent_at_a_prime(equations)) == width:  # the usual end, and far cheaper than exact work
        return None
    face = nullspace(field, equations)
    if not face.height:
        return None
    if tight.all():
        return face.take([0]).transposed()
    near = np.linalg.lstsq(floats(face, field).toarray().T, program.x[:width], rcond=None)[0]
    for largest in LARGEST_DENOMINATORS:
        shares = [Fraction(x).limit_denominator(largest) for x in (near / (abs(near).max() or 1)).tolist()]
        point = (field.matrix([shares]) @ face).transposed()
        values = bounds @ point
        if values.negative_entry() is None and views.entry_count(values) == height - tight.sum():
            return point
    return None

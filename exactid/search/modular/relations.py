"""Dependences with short coefficients between rows of long numbers, such as h(ε) = Σ h(a)."""

import numpy as np

from exactid.fields.field import Field
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.search.modular.echelon import Echelon
from exactid.search.modular.images import TermArrays
from exactid.search.modular.places import places
from exactid.search.modular.reconstruction import Residues


def first_independent(field: Field, rows: Matrix) -> list[int] | None:
    """The rows that are independent of all before them, if one prime shows how the others depend on them."""
    group = next(places(field.ring, False, False))
    try:
        image = TermArrays(rows).dense(group[0])
    except ZeroDivisionError:
        return None
    echelon = Echelon(rows.height, group[0].prime)
    echelon.extend(image.T)
    pivots = sorted(echelon.pivots)
    # Row i of the guess has the coefficients of row i, which are 0 for the pivots after it.
    table = echelon.rows[np.argsort(echelon.pivots)].T
    down, across = np.indices(table.shape).reshape(2, -1)
    residues = Residues(table.shape, down, across, [views.CONSTANT])
    residues.add(group[:1], table.reshape(1, -1))
    coefficients = residues.guess(field.ring) if pivots else None
    return pivots if coefficients and (coefficients @ rows.take(pivots)).equals(rows) else None

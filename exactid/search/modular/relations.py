"""Dependences between rows of long numbers, from one prime. Many are short, such as h(ε) = Σ h(a)."""

import numpy as np

from exactid.fields.field import Field
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.search.modular.echelon import Echelon, independent
from exactid.search.modular.images import TermArrays
from exactid.search.modular.places import places
from exactid.search.modular.reconstruction import Residues


def independent_at_a_prime(rows: Matrix) -> list[int]:
    """Rows that are independent, and most likely span the others."""
    place = next(places(rows.ring))[0]
    return independent(TermArrays(views.numerators(rows)).dense(place), place.prime)


def first_independent(field: Field, rows: Matrix) -> list[int] | None:
    """The rows that are independent of all before them, if one prime shows how the others depend on them."""
    if not field.is_rational:
        return None
    group = next(places(field.ring))
    try:
        image = TermArrays(rows).dense(group[0])
    except ZeroDivisionError:
        return None
    echelon = Echelon(rows.height, group[0].prime)
    echelon.extend(image.T)
    pivots = sorted(echelon.pivots)
    # Row i of the guess has the coefficients of row i, which are 0 for the pivots after it.
    table = echelon.sorted_rows().T
    down, across = np.indices(table.shape).reshape(2, -1)
    residues = Residues(table.shape, down, across, [views.CONSTANT])
    residues.add(group, table.reshape(1, -1))
    coefficients = residues.guess(field.ring) if pivots else None
    return pivots if coefficients and (coefficients @ rows.take(pivots)).equals(rows) else None

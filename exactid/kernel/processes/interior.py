"""What "for generic values" needs: the values at which a model is valid must have an interior.

Otherwise they could all lie among the zeros of the polynomial that a generic claim leaves out.
"""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from exactid.kernel.charts import require_in_range
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.meaning import read_point
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction
from exactid.kernel.terms import IMAGINARY, by_column
from exactid.kernel.theorem import Rejected, require

NO_INTERIOR = "the witness lacks an interior point, near which the model is valid"


def require_interior_point(signs: Sequence[Matrix], point: Sequence[Fraction], ring: Ring) -> None:
    """Each entry is 0 everywhere, or else is real everywhere and positive at the point, and so near it."""
    require_in_range(point, ring)
    constants = ring.constants()
    for matrix in signs:
        for row, there in zip(matrix.rows, matrix.at(point, constants).rows, strict=True):
            require(not any(key & IMAGINARY for key in row), "an entry that must be real is not")
            values = by_column(there)
            require(
                all(constants.sign(values.get(column, {})) > 0 for column in by_column(row)),
                "the interior point does not make every entry positive that is not always 0",
            )


def prove_interior(signs: Sequence[Matrix], witness: dict[str, Any], ring: Ring) -> list[Fraction]:
    """A point near which no sign is negative: the witness's, or else the first of a few usual ones."""
    if "interior" in witness:
        require_interior_point(signs, point := read_point(witness["interior"], ring), ring)
        return point
    for start in 1, 400, 600, 1000, 3000:
        for step in 1, -1:
            point = [Fraction(start * 1000 + step * j, 1009 * 1000) for j in range(len(ring.parameters))]
            with suppress(Rejected):
                require_interior_point(signs, point, ring)
                return point
    raise Rejected(NO_INTERIOR)


def valid_near(signs: Sequence[Matrix], witness: dict[str, Any], ring: Ring) -> str:
    """The sentence that shows a generic claim to be about almost all of the valid values."""
    if not ring.parameters and "interior" not in witness:
        return ""
    require(ring.parameters, "a model without parameters has no interior point")
    point = ", ".join(map(spell_fraction, prove_interior(signs, witness, ring)))
    return f" Model 1 is valid at all values near [{point}]."

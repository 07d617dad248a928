"""The matrices within the rounding of a given one.

The errors are a column r ≥ 0, and allow entry (i, j) to move by rᵢrⱼ. A move E then has
|xExᵀ| ≤ (Σrᵢ|xᵢ|)² ≤ n·Σrᵢ²xᵢ², the second by Cauchy and Schwarz.
"""

from fractions import Fraction
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction
from exactid.kernel.terms import by_column
from exactid.kernel.theorem import require


def read_radii(claim: dict[str, Any], ring: Ring, size: int) -> list[Fraction]:
    """The rᵢ, which are 0 if the claim has no errors."""
    if "errors" not in claim:
        return [Fraction(0)] * size
    radii = [r for (r,) in read_matrix(claim["errors"], ring, "the errors", size, 1).fractions()]
    require(min(radii) >= 0, "an error is negative")
    return radii


def radii_words(radii: list[Fraction]) -> str:
    text = ", ".join(map(spell_fraction, radii))
    return f"each entry (i, j) by at most r_i r_j, where r = [{text}]"


def form_radius(radii: list[Fraction], vector: Matrix) -> Matrix:
    """How far the quadratic form at a row can move."""
    ring = vector.ring
    signs = {i: ring.sign(entry) for i, entry in by_column(vector.rows[0]).items() if radii[i]}
    rows = [{0: signs[i] * r.numerator} if signs.get(i) else {} for i, r in enumerate(radii)]
    total = vector @ Matrix(ring, 1, rows, [r.denominator for r in radii])
    return total @ total


def is_within_errors(move: Matrix, radii: list[Fraction]) -> bool:
    r = Matrix(move.ring, 1, [{0: x.numerator} if x else {} for x in radii], [x.denominator for x in radii])
    allowed = r @ r.transposed()
    return (allowed - move).negative_entry() is None and (allowed + move).negative_entry() is None

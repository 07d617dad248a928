"""The rounding of a covariance matrix, as radii r: entry (i, j) is known to within rᵢrⱼ.

The error of a computed covariance grows with the two standard deviations, however small the entry is.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from operator import ge, le
from typing import Any

from exactid.fields.field import Number
from exactid.fields.precision import working_precision
from exactid.fields.rationals import exact_midpoint, rounded
from exactid.kernel.factor.perturbation import read_radii
from exactid.kernel.ring import Ring
from exactid.models.covariance import CovarianceModel, relative_error

# A covariance in a tree is a product of three rounded numbers.
ERROR_FACTOR = 4


def radii_of(variances: Iterable[Number], error: Fraction) -> list[Fraction]:
    """For these variances, in a model whose numbers have this relative error."""
    squares = (abs(variance.constant() or variance) * (ERROR_FACTOR * error) for variance in variances)
    with working_precision(64):
        return [Fraction(rounded(exact_midpoint(square.ball(64).sqrt()), 2)) for square in squares]


def model_radii(model: CovarianceModel) -> list[Fraction]:
    (variances,) = model.field.numbers(model.gaussian.variances.transposed())
    return radii_of(variances, relative_error(model.lifting))


def allows_errors(model: CovarianceModel, claim: Mapping[str, Any], ring: Ring) -> bool:
    """A refutation must cover the model's rounding, and a matrix in its place must stay within it."""
    if "errors" not in claim:
        return True
    fits = le if "nearby" in claim else ge
    return all(map(fits, read_radii(dict(claim), ring, model.size), model_radii(model)))

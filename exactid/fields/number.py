"""Names that have moved to `field` and `rationals`."""

from exactid.fields.field import Number, Scalar
from exactid.fields.rationals import exact_midpoint, rational

__all__ = ["Number", "Scalar", "exact_midpoint", "rational"]

"""The rounding of fitted means and covariances."""

from dataclasses import replace
from fractions import Fraction
from math import isqrt
from typing import Any

from exactid.fields.field import Field
from exactid.inputs.floats import DOUBLE, ERROR_ULPS, WIDTHS
from exactid.inputs.record import Lifting, round_up
from exactid.kernel.matrix import Matrix

LEAST_NORMAL = {"float64": 2.0**-1022, "float32": 2.0**-126, "float16": 2.0**-14}
# A computed covariance may miss symmetry by this many times the error of E[xy] = cov + mean·mean.
ASYMMETRY = 1000


def underflow_error(entry: Any) -> float:
    """The error of a subnormal float's width, or 0. Such a float prints short, but nobody typed it."""
    width = WIDTHS.get(type(entry), DOUBLE) if isinstance(entry, float) else None
    return ERROR_ULPS * width.epsilon if width and 0 < abs(entry) < LEAST_NORMAL[width.name] else 0


def above(value: Fraction) -> Fraction:
    """A short number that is a little larger, so that radii stay short."""
    if not value:
        return value
    unit = Fraction(2) ** (value.numerator.bit_length() - value.denominator.bit_length() - 4)
    return -(-value // unit) * unit


def deviations(covars: Matrix, d: int) -> list[list[Fraction]]:
    """Short upper bounds on the standard deviations."""
    variances = covars if covars.width == d else covars.columns(range(0, d * d, d + 1))
    return [
        [above(Fraction(isqrt(abs(x.numerator) * x.denominator << 16) + 1, x.denominator << 8)) for x in row]
        for row in variances.fractions()
    ]


def symmetric(field: Field, means: Matrix, covars: Matrix, lifting: Lifting) -> tuple[Matrix, Lifting]:
    """Where rounding explains an asymmetry, the lower triangle counts, as in hmmlearn. The errors grow."""
    d, rows = means.width, covars.fractions()
    errors, mended = list(lifting.errors["covars"] * len(rows))[: len(rows)], False
    for k, (row, mean, spread) in enumerate(zip(rows, means.fractions(), deviations(covars, d), strict=True)):
        pairs = [(i, j) for i in range(d) for j in range(i) if row[i * d + j] != row[j * d + i]]
        worst, allowed = Fraction(0), ASYMMETRY * errors[k]
        for i, j in pairs:
            gap, scale = abs(row[i * d + j] - row[j * d + i]), spread[i] * spread[j]
            if gap <= allowed * (scale + abs(mean[i] * mean[j])):
                row[j * d + i], worst, mended = row[i * d + j], max(worst, gap / scale), True
        errors[k] = round_up(errors[k] + worst)
    if not mended:
        return covars, lifting
    note = "covars: rounding had left a matrix unsymmetric, and its lower triangle was taken."
    lifting = replace(lifting, notes=(*lifting.notes, note)).with_errors({**lifting.errors, "covars": errors})
    return field.matrix(rows), lifting

"""Simple rational values of the parameters at which models are valid and differ."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from exactid.fields.field import Field
from exactid.fields.polynomials import is_constant
from exactid.kernel import views
from exactid.kernel.processes.equivalence import weight_of
from exactid.kernel.processes.meaning import processes_at
from exactid.kernel.theorem import Rejected
from exactid.models.base import split
from exactid.models.process import ProcessModel
from exactid.search.parametric.region import Region


def separating_point(
    models: Sequence[ProcessModel], field: Field, word: Sequence[Any]
) -> list[Fraction] | None:
    """A value for each of `field.parameters` at which both models are valid and differ on the word."""
    processes = [model.process(field) for model in models]
    first, second = (weight_of(process, word) for process in processes)
    claims = [model.claim(field) for model in models]
    matrices = (matrix for claim in claims for matrix in split(claim)[1])
    divisors = [field.scalar(views.divisor(matrix)) for matrix in matrices if views.has_divisor(matrix)]
    rows = (row for process in processes for matrix in process.signs for row in field.entries(matrix))
    signed = [x for row in rows for x in row.values() if not is_constant(x)]
    gap = field.scalar(first - second).numerator()
    for point in Region(field, signed, nonzero=[*divisors, gap]).points():
        with suppress(Rejected):
            processes_at(claims, field.ring, point)
            return point
    return None

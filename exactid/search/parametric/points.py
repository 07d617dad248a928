"""Simple rational values of the parameters at which models are valid and differ."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from exactid.fields.field import Field, Number
from exactid.fields.polynomials import is_constant
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.equivalence import weight_of
from exactid.kernel.processes.meaning import processes_at
from exactid.kernel.theorem import Rejected
from exactid.models.base import split
from exactid.models.process import ProcessModel
from exactid.search.parametric.region import Point, Region


def separating_point(
    models: Sequence[ProcessModel], field: Field, word: Sequence[Any]
) -> list[Fraction] | None:
    """A value for each of `field.parameters` at which both models are valid and differ on the word."""
    first, second = (weight_of(model.process(field), word) for model in models)
    claims = [model.claim(field) for model in models]
    divisors = [
        field.scalar(views.divisor(matrix))
        for claim in claims
        for matrix in split(claim)[1]
        if views.has_divisor(matrix)
    ]
    signed = [x for claim in claims for x in nonnegative_numbers(claim, field) if not is_constant(x)]
    gap = field.scalar(first - second).numerator()
    region = Region(field, signed, nonzero=[*divisors, gap])
    return next((point for point in region.points() if is_valid(claims, field, point)), None)


def is_valid(claims: Sequence[Any], field: Field, point: Point) -> bool:
    try:
        processes_at(claims, field.ring, point)
    except Rejected:
        return False
    return True


def nonnegative_numbers(claim: dict[str, Any], field: Field) -> Iterator[Number]:
    """What must not be negative in a valid model. Every other condition holds for all values."""
    if claim["type"] in ("hmm", "mealy"):
        for matrix in split(claim)[1]:
            yield from (entry for row in field.entries(matrix) for entry in row.values())
    elif claim["type"] == "quantum-hmm":
        # The elementary symmetric functions of the eigenvalues, after Faddeev and LeVerrier.
        rho = power = claim["rho"]
        for order in range(1, rho.height + 1):
            symmetric = field.lowest_terms(power.trace().times(Fraction(1, order)))
            yield field.scalar(symmetric)
            power = field.lowest_terms(rho @ (Matrix.identity(rho.ring, rho.height).times(symmetric) - power))

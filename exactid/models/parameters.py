"""A model forgets a parameter that it no longer holds."""

from collections.abc import Mapping
from itertools import compress
from typing import Any

from exactid.fields.field import Field
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import map_matrices


def without_idle_parameters(field: Field, data: Mapping[str, Any]) -> tuple[Field, Mapping[str, Any]]:
    """The data over the field of the parameters that some entry depends on."""
    matrices: list[Matrix] = []
    map_matrices(data, matrices.append)
    held: set[str] = set()
    # Polynomials come first, since cancelling a divisor is slow, and often not needed.
    for matrix in sorted(matrices, key=views.has_divisor):
        held |= parameters_of(field, matrix)
        if len(held) == len(field.parameters):
            return field, data
    smaller = field.restricted(held)
    return smaller, map_matrices(data, lambda matrix: smaller.embed(field.lowest_terms(matrix), field))


def parameters_of(field: Field, matrix: Matrix) -> set[str]:
    matrix = field.lowest_terms(matrix) if views.has_divisor(matrix) else matrix
    names = views.monomials(matrix) | views.monomials(views.divisor(matrix))
    powers = (views.exponents(name, len(field.parameters))[2:] for name in names)
    return {parameter for exponents in powers for parameter in compress(field.parameters, exponents)}

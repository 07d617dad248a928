"""The parameters that a model really holds, and where it has no value."""

from collections.abc import Mapping
from itertools import compress
from typing import Any

from exactid.fields.expansion import expanded
from exactid.fields.field import Field, rational_root
from exactid.fields.notation import terms_of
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


def divisor_expression(field: Field, matrix: Matrix) -> Any:
    """A SymPy polynomial in the user's symbols and their functions that is 0 where the matrix has a pole."""
    divisor = field.scalar(views.divisor(matrix))
    if not field.charts:
        return divisor.sympy()
    from exactid.fields.symbolic import of_sum

    # The numerators count too: a tangent has a pole and no divisor.
    above = {
        tuple(views.exponents(x, len(field.parameters))[2:]): field.constants.one
        for x in views.monomials(matrix)
    }
    calls, (_, below) = expanded(field.parameters, [above, divisor.coefficients()], rational_root, False)
    return of_sum(terms_of(below), [call.sympy(field.symbol_table) for call in calls])


def parameters_of(field: Field, matrix: Matrix) -> set[str]:
    matrix = field.lowest_terms(matrix) if views.has_divisor(matrix) else matrix
    names = views.monomials(matrix) | views.monomials(views.divisor(matrix))
    powers = (views.exponents(name, len(field.parameters))[2:] for name in names)
    return {parameter for exponents in powers for parameter in compress(field.parameters, exponents)}

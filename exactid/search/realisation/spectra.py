"""Minimal polynomials and recurrences over a field of real constants, and their real roots."""

from contextlib import suppress
from fractions import Fraction

from flint import fmpq_mat, fmpq_poly

from exactid.fields.algebraic import indexed_root
from exactid.fields.coefficients import Coefficients, trimmed, value_of
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, field_of
from exactid.fields.linear import nullspace
from exactid.fields.polynomials import norm
from exactid.fields.rationals import as_fraction, rational
from exactid.fields.roots import isolating_intervals
from exactid.fields.univariate import integers
from exactid.kernel.matrix import Matrix, stack

MAX_ROOT_DEGREE = 6
VARIABLE = field_of(parameters=["z"])


def first_relation(field: Field, rows: Matrix) -> Coefficients:
    """The monic polynomial of least degree whose coefficients combine the first rows to 0."""
    coefficients = field.numbers(nullspace(field, rows.transposed()).take([0]))[0]
    return trimmed(coefficients)


def krylov(row: Matrix, matrix: Matrix, count: int) -> Matrix:
    rows = [row]
    while len(rows) < count:
        rows.append((rows[-1] @ matrix).reduced())
    return stack(rows)


def minimal_polynomial_of(field: Field, matrix: Matrix) -> Coefficients:
    """Over a number field, that of one mixed row, which is the same but for bad luck."""
    if field.is_rational:
        found = fmpq_mat([[rational(x) for x in row] for row in matrix.fractions()]).minpoly()
        return [field.number(as_fraction(c)) for c in found.coeffs()]
    row = field.matrix([[Fraction((j + 2) ** 3 % 1009) for j in range(matrix.width)]])
    return first_relation(field, krylov(row, matrix, matrix.height + 1))


def rational_multiple(field: Field, polynomial: Coefficients) -> fmpq_poly:
    """The product of the polynomial's conjugates."""
    larger = field.real.join(VARIABLE)
    return fmpq_poly(norm(value_of([larger.number(c) for c in polynomial], larger.parameter("z")), 0))


def exact_real_roots(field: Field, polynomial: Coefficients) -> list[Number]:
    """The distinct real roots, each in a field of its own. Those of too high a degree are left out."""
    roots = []
    for factor, _ in rational_multiple(field, polynomial).factor()[1]:
        coefficients = integers(factor.numer())
        if factor.degree() == 1:
            candidates = [field.number(Fraction(-coefficients[0], coefficients[1]))]
        elif factor.degree() <= MAX_ROOT_DEGREE * field.degree:
            candidates = [
                indexed_root(coefficients, k) for k in range(len(isolating_intervals(coefficients)))
            ]
        else:
            continue
        for root in candidates:
            with suppress(InputError):  # The field that holds both is too large.
                both = field.join(root.field)
                if field.is_rational or not value_of([both.number(c) for c in polynomial], both.number(root)):
                    roots.append(root)
    return roots

"""Polynomials in one variable over a field of real constants, as lists with the constant term first."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from flint import fmpq_mat, fmpq_poly

from exactid.fields.algebraic import indexed_root
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, field_of
from exactid.fields.linear import nullspace
from exactid.fields.polynomials import norm
from exactid.fields.rationals import as_fraction, rational
from exactid.fields.roots import isolating_intervals
from exactid.fields.univariate import integers
from exactid.kernel.matrix import Matrix, stack

Coefficients = list[Number]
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


def trimmed(polynomial: Coefficients) -> Coefficients:
    while polynomial and not polynomial[-1]:
        polynomial = polynomial[:-1]
    return polynomial


def divided(polynomial: Sequence[Number], divisor: Sequence[Number]) -> tuple[Coefficients, Coefficients]:
    """The quotient and the remainder."""
    rest, quotient = list(polynomial), []
    while len(rest) >= len(divisor):
        quotient.append(rest[-1] / divisor[-1])
        start = len(rest) - len(divisor)
        rest[start:] = [a - quotient[-1] * b for a, b in zip(rest[start:-1], divisor, strict=False)]
    return quotient[::-1], trimmed(rest)


def common_factor(first: Coefficients, second: Coefficients) -> Coefficients:
    while second:
        first, second = second, divided(first, second)[1]
    return [c / first[-1] for c in first]


def value_of(polynomial: Sequence[Number], point: Number) -> Number:
    total = point * 0
    for coefficient in reversed(polynomial):
        total = total * point + coefficient
    return total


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

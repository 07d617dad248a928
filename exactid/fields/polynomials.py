"""Polynomials in the parameters. A polynomial is a `Number` with no denominator: there is no other type.

A parameter is named by its place in `field.parameters`.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any

from flint import fmpq, fmpq_poly, fmpz_poly

from exactid.fields.field import Number
from exactid.fields.precision import working_precision
from exactid.fields.rationals import exact_midpoint, rational

ZERO = fmpq(0)


def degree(polynomial: Number) -> int:
    """The total degree in the parameters, which is 0 for every constant."""
    if not polynomial.field.parameters:
        return 0
    return max((int(sum(m[1:])) for part in _parts(polynomial) for m in part.monoms()), default=0)


def is_constant(number: Number) -> bool:
    """Whether no parameter occurs, in a quotient of polynomials too."""
    if number.field.degree > 1 or not number.field.parameters:
        return not number.parameters()
    return number.below is None and number.real.is_constant() and number.imag.is_constant()


def occurs(polynomial: Number, place: int) -> bool:
    return _has_variable(polynomial, place + 1)


def uses_root(polynomial: Number) -> bool:
    return polynomial.field.degree > 1 and _has_variable(polynomial, 0)


def _has_variable(polynomial: Number, variable: int) -> bool:
    real, imag = _parts(polynomial)
    return bool(real.degrees()[variable] > 0 or (imag and imag.degrees()[variable] > 0))


def spelling(polynomial: Number) -> str:
    """A key that tells the polynomials of one field apart, and is far cheaper than a number's hash."""
    return f"{polynomial.real}, {polynomial.imag}"


def scaled(polynomial: Number) -> tuple[Number, dict[tuple[int, ...], Number]]:
    """The size of a real polynomial's largest coefficient, and each coefficient over it: fit for floats."""
    coefficients = polynomial.coefficients()
    scale = max(map(abs, coefficients.values()), default=polynomial.field.constants.one)
    return scale, {powers: c / scale for powers, c in coefficients.items()}


def factors(polynomial: Number) -> tuple[Number, list[Number]]:
    """The constant and the factors over ℚ of a real polynomial, each as often as it divides."""
    field = polynomial.field
    _, found = polynomial.real.factor()
    parts = [Number(field, part, field.zero.imag) for part, count in found for _ in range(count)]
    return polynomial / prod(parts, start=field.one), parts


def with_values(polynomial: Number, values: Mapping[int, fmpq]) -> Number:
    """With rational values for some parameters."""
    known = {place + 1: value for place, value in values.items()}
    return Number(
        polynomial.field, polynomial.real.subs(known), polynomial.imag and polynomial.imag.subs(known)
    )


def value_at(polynomial: Number, point: Sequence[fmpq]) -> Any:
    """The value at a rational point, as an `fmpq` if the coefficients are rational and else as a `Number`."""
    if point and not polynomial.imag and not uses_root(polynomial):
        return polynomial.real(ZERO, *point)
    return with_values(polynomial, dict(enumerate(point))) if point else polynomial


def composed(polynomial: Number, place: int, image: Number) -> Number:
    """With a real polynomial of the same field in the place of one parameter."""
    field = polynomial.field
    images = list(field.context.gens())
    images[place + 1] = image.real
    return Number(field, *(part.compose(*images) % field.modulus for part in _parts(polynomial)))


def solutions(polynomial: Number) -> Iterator[tuple[int, Number]]:
    """Each parameter for which one can solve a rational polynomial, with its value in the others."""
    field = polynomial.field
    if not uses_root(polynomial):
        for place, name in enumerate(field.parameters):
            if slope := polynomial.derivative(name).fraction():
                yield place, field.parameter(name) - polynomial * rational(1 / slope)


def norm(polynomial: Number, place: int) -> fmpz_poly:
    """The product of a real polynomial in one parameter and its conjugates, with integer coefficients."""
    product = polynomial.real
    if uses_root(polynomial):
        product = product.resultant(polynomial.field.modulus, 0)
    dense: Any = fmpq_poly()
    for exponents, coefficient in product.terms():
        dense[int(exponents[place + 1])] = coefficient
    return fmpz_poly(dense.numer())


def real_roots(polynomial: Number, place: int) -> Iterator[Fraction]:
    """Of a real polynomial in one parameter, and of its conjugates: exactly if rational, and else nearly."""
    factor: Any
    for factor, _ in norm(polynomial, place).factor()[1]:
        if factor.degree() == 1:
            yield Fraction(-int(factor[0]), int(factor[1]))
        else:
            with working_precision(53):
                roots = factor.complex_roots()
            yield from (exact_midpoint(z.real) for z, _ in roots if z.imag.is_zero())


def _parts(polynomial: Number) -> tuple[Any, Any]:
    return polynomial.real, polynomial.imag

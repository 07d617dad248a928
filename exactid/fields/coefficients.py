"""Polynomials in one variable over any field, as lists of numbers with the constant term first."""

from collections.abc import Sequence
from itertools import product

from exactid.fields.field import Number

Coefficients = list[Number]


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


def product_of(first: Coefficients, second: Coefficients) -> Coefficients:
    total = [first[0] * 0] * (len(first) + len(second) - 1)
    for (i, a), (j, b) in product(enumerate(first), enumerate(second)):
        total[i + j] += a * b
    return total

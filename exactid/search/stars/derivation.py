"""Derive the solution for a star from the optimality conditions, by solving and factoring.

Off its diagonal Σt must be aaᵀ, so Σt = aaᵀ + diag(x). The conditions ask for unit rows tᵢ with ΣtT = 0,
and row i of that reads aᵢm + xᵢtᵢ = 0, with m = Σaⱼtⱼ. Either m = 0 and so x = 0, or every tᵢ is parallel
to m and T is one column Φ of signs.

Every row after the first looks alike, so one derivation serves every length: aᵢ and aⱼ stand for any two
later loadings, S for a₂ + a₃ + … and A for a₂ − a₃ + …. Nothing here is trusted. The kernel compares
the outcome with its own statement of the theorem.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from math import prod
from typing import NamedTuple

from exactid.fields.field import Number, field_of
from exactid.fields.polynomials import factors

GENERIC = field_of(parameters=["a_1", "a_i", "a_j", "S", "A", "m"])
FIRST, LATER, OTHER, SUM, ALTERNATING, M = map(GENERIC.parameter, ["a_1", "a_i", "a_j", "S", "A", "m"])


class Dominant(NamedTuple):
    """The branch m ≠ 0. Row 1 has the sign +1 in Φ, and the later rows −1."""

    two_signs: Number  # Σt at a test vector, if two signs were +1
    first_shift: Number
    later_shift: Number
    condition: Number  # must not be negative, as the minor of rows 1 and i shows
    trace_change: Number


class NonDominant(NamedTuple):
    """The branch m = 0, with Y = λppᵀ + (1 − λ)qqᵀ, p = (p₁, 1, 1, …) and q = (q₁, 1, −1, …)."""

    shift: Number
    p_first: Number
    q_first: Number
    weight: Number


def solve(residual: Callable[[Number], Number]) -> Number:
    """The root of a linear equation."""
    at_zero = residual(GENERIC.zero)
    return at_zero / (at_zero - residual(GENERIC.one))


def sign_of(number: Number, nonnegative: Iterable[Number]) -> Number:
    """A rational function without those factors that are known not to be negative."""
    known = list(nonnegative)
    constant, parts = factors(number.numerator() * number.denominator())
    left = (GENERIC.one if part in known else -GENERIC.one if -part in known else part for part in parts)
    return prod(left, start=constant / abs(constant))


def replaced(number: Number, values: dict[Number, Number]) -> Number:
    """A generic polynomial with other numbers in the place of some symbols."""
    images = (values.get(symbol, symbol).real for symbol in map(GENERIC.parameter, GENERIC.parameters))
    return Number(GENERIC, number.real.compose(GENERIC.context.gen(0), *images), number.imag)


def shift(loading: Number, m: Number, sign: int) -> Number:
    """The xᵢ that makes row i of ΣtT vanish."""
    return solve(lambda x: loading * m + x * sign)


@cache
def derive_dominant() -> Dominant:
    # Turn Φ so that m > 0. Some sign is then +1. Two are too many: the vector (aⱼ, −aᵢ) on their rows is
    # orthogonal to a, and sees only the two shifts.
    two_signs = OTHER**2 * shift(LATER, M, 1) + LATER**2 * shift(OTHER, M, 1)
    m = FIRST - SUM
    first, later = shift(FIRST, m, 1), shift(LATER, m, -1)
    minor = (FIRST**2 + first) * (LATER**2 + later) - (FIRST * LATER) ** 2
    condition = sign_of(minor, [FIRST, LATER, SUM - LATER])
    return Dominant(two_signs, first, later, condition, first + replaced(later, {LATER: SUM}))


@cache
def derive_non_dominant() -> NonDominant:
    p, q = solve(lambda x: FIRST * x + SUM), solve(lambda x: FIRST * x + ALTERNATING)
    weight = solve(lambda x: x * p**2 + (1 - x) * q**2 - 1)
    return NonDominant(shift(LATER, GENERIC.zero, 1), p, q, weight)

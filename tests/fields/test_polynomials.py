"""Polynomials in the parameters, against values worked out by hand."""

from fractions import Fraction

from flint import fmpq

from exactid.fields import polynomials
from tests.fields.helpers import number

FIELD = number("sqrt(2)*p*q*I", ["p", "q"]).field
P, Q, ROOT = FIELD.parameter("p"), FIELD.parameter("q"), FIELD.number(number("sqrt(2)"))


def test_constants_add_nothing_to_the_degree():
    assert [polynomials.degree(x) for x in (FIELD.zero, ROOT, ROOT * P, P + FIELD.i * P * Q**2)] == [
        0,
        0,
        1,
        3,
    ]
    assert [polynomials.is_constant(x) for x in (ROOT, 1 / P, FIELD.i * Q)] == [True, False, False]
    assert [polynomials.occurs(ROOT + FIELD.i * Q, place) for place in (0, 1)] == [False, True]


def test_values():
    point = [fmpq(1, 2), fmpq(3)]
    assert polynomials.value_at(P * Q + 1, point) == fmpq(5, 2)
    assert polynomials.value_at(ROOT * P + FIELD.i * Q, point) == ROOT / 2 + 3 * FIELD.i
    assert polynomials.with_values(P * Q, {1: fmpq(3)}) == 3 * P
    assert polynomials.composed(ROOT * P, 0, ROOT * Q + 1) == 2 * Q + ROOT


def test_factors_and_solutions():
    assert polynomials.factors(-3 * (P - Q) ** 2) == (-3, [P - Q, P - Q])
    assert list(polynomials.solutions(2 * P - Q**2)) == [(0, Q**2 / 2)]
    assert not list(polynomials.solutions(P - ROOT))


def test_real_roots_are_exact_where_they_are_rational():
    low, middle, high = sorted(set(polynomials.real_roots((3 * Q - 1) * (Q - ROOT) * (Q**2 + 1), 1)))
    assert middle == Fraction(1, 3)
    assert low < 0 < high and abs(low**2 - 2) + abs(high**2 - 2) < 1e-12

"""Decimals against the standard library's division, and continued fractions against brute force."""

import random
from decimal import ROUND_CEILING, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

import pytest

from exactid.fields.rationals import convergents, rounded, simplest_between


@pytest.mark.parametrize("rounding", [ROUND_HALF_EVEN, ROUND_CEILING])
def test_rounding_spells_what_division_does(rounding):
    rng = random.Random(0)
    for _ in range(2000):
        above = rng.choice([0, 1, 125, rng.randrange(-(10**9), 10**9)]) * 10 ** rng.choice([0, 2, 40])
        value = Fraction(above + rng.choice([0, 0, 1]), rng.choice([1, 3, 8, 1000, 10**43]))
        digits = rng.randint(1, 12)
        expected = Context(digits, rounding).divide(Decimal(value.numerator), Decimal(value.denominator))
        assert str(rounded(value, digits, rounding)) == str(expected)


def test_convergents():
    assert list(convergents(Fraction(355, 113))) == [(3, 1), (22, 7), (355, 113)]


def test_simplest_between():
    ends = sorted({Fraction(a, b) for a in range(-7, 8) for b in range(1, 6)})
    for k, low in enumerate(ends):
        for high in ends[k + 1 :]:
            found = simplest_between(low, high)
            assert low < found < high
            assert all(Fraction(low * b // 1 + 1, b) >= high for b in range(1, found.denominator))

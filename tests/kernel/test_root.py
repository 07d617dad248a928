"""The bounds behind the sign of an algebraic number, at precisions so low that each of their terms counts."""

import random
from fractions import Fraction

import mpmath
import pytest

from exactid.kernel.extension import Extension
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.root import RealRoot, horner
from exactid.kernel.terms import ROOT, pack
from exactid.kernel.theorem import Rejected


def value(polynomial, x):
    return sum(c * x**j for j, c in enumerate(polynomial))


def slope(polynomial, x):
    return sum(j * c * x ** (j - 1) for j, c in enumerate(polynomial) if j)


def accepted_roots(count):
    """Random polynomials and intervals on both sides of 0, of which the kernel takes some."""
    rng, found = random.Random(0), []
    while len(found) < count:
        polynomial = [rng.randint(-9, 9) for _ in range(rng.randint(2, 5))] + [1]
        low = Fraction(rng.randint(-40, 40), 11)
        high = low + Fraction(rng.randint(1, 12), 7)
        if value(polynomial, low) * value(polynomial, high) < 0:
            try:
                found.append(RealRoot(polynomial, low, high))
            except Rejected:
                continue
    return found


def test_the_slope_is_a_lower_bound_on_the_whole_interval():
    for root in accepted_roots(150):
        points = (root.low + (root.high - root.low) * k / 4 for k in range(5))
        assert 0 < root._slope <= min(abs(slope(root.polynomial, x)) for x in points)


def test_the_slope_of_a_parabola_is_exact():
    assert RealRoot([-2, 0, 1], Fraction(1, 8), Fraction(2))._slope == Fraction(1, 4)
    with pytest.raises(Rejected, match="too wide"):
        RealRoot([-2, 0, 1], Fraction(0), Fraction(2))


@pytest.mark.parametrize("bits", [0, 2, 40])
def test_an_enclosure_holds_the_powers_and_pays_for_all_that_its_proof_needs(bits):
    for root in accepted_roots(40):
        f, degree, unit = root.polynomial, root.degree, 2**bits
        grid = range(int(root.low * unit) - 1, int(root.low * unit) + 3)
        enclosure = root._enclose(bits)
        assert bool(enclosure) == any(root.low <= Fraction(k, unit) <= root.high for k in grid)
        if enclosure:
            powers, error = enclosure
            assert root.low <= Fraction(powers[1], unit) <= root.high
            with mpmath.workdps(40):
                ends = [mpmath.mpf(end.numerator) / end.denominator for end in (root.low, root.high)]
                theta = mpmath.findroot(lambda x, f=f: value(f, x), ends, solver="anderson")
                assert all(abs(power - theta**j * unit) <= error for j, power in enumerate(powers))
            growth = degree * max(1, abs(root.low), abs(root.high)) ** degree
            residual = abs(sum(c * power for c, power in zip(f, powers, strict=True)))
            assert error >= growth * (1 + (residual + growth * sum(map(abs, f))) / root._slope)


@pytest.mark.parametrize(("above", "sign"), [(13, 1), (-13, -1), (12, None), (-12, None)])
def test_a_sign_needs_more_than_the_error_of_every_term(monkeypatch, above, sign):
    """θ is near above/4, and each of the 4 copies of θ may be 3 off."""
    root = RealRoot([-2, 0, 1], Fraction(1), Fraction(2))
    monkeypatch.setattr(root, "_enclose", lambda bits: ([above, 0], 3))
    if sign:
        assert root.sign({0: 1, 1: 3}) == sign
    else:
        with pytest.raises(Rejected, match="could not be told from 0"):
            root.sign({0: 1, 1: 3})


def test_horner():
    assert horner([1, -2, 3], Fraction(2, 5)) == Fraction(17, 25)


def test_powers_are_reduced_by_the_polynomial():
    """θ⁴ = θ³ + 2θ + 3, so θ⁵ = θ³ + 2θ² + 5θ + 3 and θ⁶ = 3θ³ + 5θ² + 5θ + 3."""
    ring = Extension(RealRoot([-3, -2, 0, -1, 1], Fraction(19, 10), Fraction(2)))
    for power, expected in enumerate([[3, 2, 0, 1], [3, 5, 2, 1], [3, 5, 5, 3]], 1):
        product = ring.multiply({3 * ROOT: 1}, {power * ROOT: 1})
        assert product == {j * ROOT: c for j, c in enumerate(expected) if c}


def test_the_plain_ring_is_the_integers():
    ring = Ring()
    assert (ring.degree, ring.imaginary, ring.is_rational) == (1, False, True)
    assert not ring.is_nonzero({})


def test_a_high_power_of_a_parameter_does_not_hide_the_root():
    ring = Extension(RealRoot([-2, 0, 1], Fraction(1), Fraction(2)), parameters="pq")
    assert ring.multiply({ROOT: 1}, {pack([1, 0, 0, 8192]): 1}) == {pack([0, 0, 0, 8192]): 2}


def test_a_multiple_of_the_root_may_be_imaginary():
    ring = Extension(RealRoot([-2, 0, 1], Fraction(1), Fraction(2)), imaginary=True)
    assert Matrix(ring, 1, [{pack([1, 1]): 1}]).negative_entry() == (0, 0)


def test_a_slope_that_rounds_to_zero_is_not_divided_by():
    """With one bit, the square and the cube of 1/2 are both 0."""
    powers, _ = RealRoot([-1, 0, 0, 8, 1], Fraction(9, 20), Fraction(51, 100))._enclose(1)
    assert powers == [2, 1, 0, 0, 0]


@pytest.mark.parametrize(
    ("polynomial", "low", "high"), [([-1, -3, 0, 1], 0, 3), ([1, -3, 0, 1], -3, 0), ([2, 1, -3, 1], -1, 1)]
)
def test_the_bend_is_bounded_at_the_far_end_and_without_cancellation(polynomial, low, high):
    """The derivative has a zero in each interval."""
    with pytest.raises(Rejected, match="too wide"):
        RealRoot(polynomial, Fraction(low), Fraction(high))

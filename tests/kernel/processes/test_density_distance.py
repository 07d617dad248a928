from fractions import Fraction

import mpmath
import pytest

from exactid.kernel.check import check
from exactid.kernel.processes.cells import CELL_UNIT, cell_law
from exactid.kernel.processes.densities import Densities
from exactid.kernel.ring import Ring
from tests.forgery import altered, assert_rejected, certificate, hmm, matrix
from tests.kernel.processes.density_claims import NO_ERRORS, errors, gaussian, poisson

EXACT_SUM = [{"method": "sum", "length": 1, "witness": None}]
FULL = gaussian([[0, 0]], [[2, 1, 1, 2]])


def claim(first, second, bases=(None, None), direction=(1,), cuts=(0,), **more):
    cells = {"direction": matrix([direction]), "cuts": matrix([cuts]), "length": 1, "proofs": EXACT_SUM}
    witness = {"bases": [[b] for b in bases], "targets": [[1], [1]], "upper": EXACT_SUM, "cells": cells}
    return certificate("density-distance", [first, second], witness, length=1, **more)


def bounds(data):
    values = check(data).values
    return float(values["lower"]), float(values["upper"])


def normal(mean, variance=1):
    return gaussian([[mean]], [[variance]])


def test_a_shift_by_hand():
    """The best event is x < 1/10, and J = 1/25."""
    truth = float(2 * mpmath.ncdf(0.1) - 1)
    assert bounds(claim(normal(0), normal("1/5"), cuts=["1/10"])) == pytest.approx((truth, 0.1))


def test_a_change_of_variance_by_hand():
    assert bounds(claim(normal(0), normal(0, 2))) == pytest.approx((0, 0.25))


def test_radii_widen_both_bounds():
    wide = bounds(claim(normal(0), normal("1/5"), cuts=["1/10"], errors=[errors([["1/50"]], [[0]]), None]))
    assert wide == pytest.approx((float(2 * mpmath.ncdf(0.1) - 1) - 0.01, 0.11))
    assert bounds(claim(normal(0), normal(0), errors=[errors([[0]], [[1]]), None])) == (0, 1)
    rates = [NO_ERRORS | {"lambdas": matrix([["1/100"]])}, None]
    assert bounds(claim(poisson([[0]]), poisson([[0]]), errors=rates)) == pytest.approx((0, 0.01))


def test_a_poor_basis_only_loosens_the_bound():
    other = gaussian([["1/10", 0]], [[2, 1, 1, 2]])

    def upper(rows):
        return bounds(claim(FULL, other, [matrix(rows), None], (1, 0)))[1]

    assert upper([[1, 1], [1, -1]]) == pytest.approx((0.01 * 2 / 3 / 4) ** 0.5)
    assert upper([[1, 0], [0, 1]]) == pytest.approx(0.05)
    assert upper([[0, 1], [0, 1]]) == upper([[0, 0], [0, 0]]) == 1


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (claim(FULL, gaussian([[1, 0]], [[1, 1]]), direction=(1, 0)), "needs a basis"),
        (claim(normal(0), normal(1), direction=(0,)), "direction is 0"),
        (claim(normal(0), normal(1), cuts=(1, 0)), "out of order"),
        (claim(poisson([[1]]), poisson([[2]]), direction=(2,)), "plain sum of Poisson counts"),
        (claim(poisson([[10**10]]), poisson([[2]])), "too large for cells"),
        (claim(normal(0), poisson([[2]])), "not of one type"),
        (claim(*[hmm([1], [[1]], [[1, 0]])] * 2), "type is not one of"),
        (altered(claim(normal(0), normal(1)), "witness.cells.length", 2), "past the claim's"),
        (altered(claim(normal(0), normal(1)), "witness.targets.0.0", 2), "a list of targets"),
    ],
)
def test_forgeries(data, reason):
    assert_rejected(data, reason)


@pytest.mark.parametrize("rate", [0, Fraction(1, 10**30), Fraction(7, 2), 140, 5000])
def test_poisson_cells_against_the_gamma_function(rate):
    model, cuts = Densities(poisson([[rate]]), Ring()), sorted([-1, 0, Fraction(5, 2), rate, 2 * rate + 9])
    law = cell_law(model, model.components[0], [1], cuts)
    with mpmath.workdps(40):
        for k, cut in enumerate(cuts):
            mean = mpmath.mpf(rate.numerator) / rate.denominator
            expected = mpmath.gammainc(int(cut) + 1, mean, regularized=True) if cut >= 0 else 0
            assert abs(int(sum(law[: k + 1]) * CELL_UNIT) - expected * CELL_UNIT) < 0.6


def test_gaussian_cells_against_the_error_function():
    """The sum x − 2y has the mean −1 and the variance 6."""
    model, cuts = Densities(gaussian([[1, 1]], [[2, 1, 1, 2]]), Ring()), range(-30, 30)
    law = cell_law(model, model.components[0], [1, -2], cuts)
    with mpmath.workdps(40):
        for k, cut in enumerate(cuts):
            assert (
                abs(int(sum(law[: k + 1]) * CELL_UNIT) - mpmath.ncdf(cut, -1, mpmath.sqrt(6)) * CELL_UNIT)
                < 0.6
            )

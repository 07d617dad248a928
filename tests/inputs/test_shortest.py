"""Doubles that are read in bulk are the decimals that `repr` prints."""

from fractions import Fraction
from math import lcm

import numpy as np
import pytest

import exactid as ex
from exactid.inputs.shortest import decimal_rows, shortest_decimals

RANDOM = np.random.default_rng(0)
POWERS = np.array([2.0**k for k in range(-40, 60)] + [float(f"1e{k}") for k in range(-12, 20)])
SAMPLES = {
    "correlations": RANDOM.uniform(-1, 1, 3000),
    "all sizes": RANDOM.standard_normal(5000) * 10 ** RANDOM.uniform(-10, 18, 5000),
    "short": np.array([float(f"{x:.{k}g}") for x in RANDOM.normal(0, 50, 150) for k in range(1, 18)]),
    "ties": RANDOM.integers(1, 2**22, 3000) * 2.0 ** -RANDOM.integers(1, 30, 3000),
    "powers": np.concatenate([POWERS * (1 + k * 2.0**-53) for k in range(-6, 7)]),
    "extremes": np.array([0.0, -0.0, 5e-324, 1.7976931348623157e308, -2.2250738585072014e-308, 1e22, 1e23]),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_rows_are_the_printed_decimals_in_lowest_terms(name):
    rows = [row.tolist() for row in np.array_split(SAMPLES[name], len(SAMPLES[name]) // 6 + 2)]
    for row, (numerators, denominator) in zip(rows, decimal_rows(rows), strict=True):
        expected = [Fraction(repr(x)) for x in row]
        assert [Fraction(x, denominator) for x in numerators] == expected
        assert denominator == lcm(*(x.denominator for x in expected))


def test_usual_doubles_need_no_printing():
    assert shortest_decimals(SAMPLES["correlations"])[2].all()


def test_a_large_covariance_matrix_is_read_as_printed():
    matrix = SAMPLES["all sizes"][:4900].reshape(70, 70)
    matrix = matrix + matrix.T
    assert ex.Covariance(matrix).sigma.fractions() == [
        [Fraction(repr(x)) for x in r] for r in matrix.tolist()
    ]

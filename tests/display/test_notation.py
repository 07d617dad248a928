from decimal import Decimal
from fractions import Fraction

import pytest
import sympy

import exactid as ex


@pytest.mark.parametrize("loading", [0.72, ".72", Decimal("0.72"), sympy.Float("0.72")])
def test_a_decimal_is_shown_as_one_and_stays_exact(loading):
    star = ex.Star([loading, "1/3", 0])
    for shown in str(star), star.to_latex(), star._repr_markdown_():
        assert "0.72" in shown and "25" not in shown
    assert "1/3" in str(star)
    assert star.alpha[0] == Fraction(18, 25) and star.to_json()["alpha"][0] == "18/25"


def test_a_fraction_is_shown_as_one_and_the_models_are_equal():
    star = ex.Star(["18/25", Fraction(1, 2)])
    assert "18/25" in str(star) and "0.5" not in str(star)
    assert star == ex.Star([0.72, 0.5]) and star.lifting == ex.Star([0.72, 0.5]).lifting


def test_results_and_derived_models_follow_their_input():
    model = ex.examples.talk_hmm()
    assert "0.092" in ex.basis_search(model).explain() and "0.075" in str(model.as_mealy())
    assert ex.hankel(model).to_json()["matrix"][0][1] == "1/4"


def test_a_sample_covariance_is_shown_rounded_and_marked():
    sample = ex.Covariance.from_scores([[1, 2], [2, 2], [4, 5], [4, 1]])
    assert sample.covariance.tolist() == [[Fraction(9, 4), Fraction(5, 6)], [Fraction(5, 6), 3]]
    assert " 2.25 " in str(sample) and "≈0.833333" in str(sample) and "5/6" not in str(sample)


def test_a_long_decimal_is_never_cut_without_a_mark():
    shown = str(ex.Star([Fraction(123456789012345, 10**15), 0.5]))
    assert "≈0.123457" in shown


def test_a_tiny_gap_between_fits_is_no_fraction():
    fits = [ex.HMM([1], [[1]], [[x, 0.5876543210987654]]) for x in (0.4123456789012345, 0.4123456789012346)]
    assert "e-1" in str(ex.equivalent(*fits)) and "/" not in str(ex.equivalent(*fits))

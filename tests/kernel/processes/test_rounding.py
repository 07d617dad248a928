"""Balls and roundings: which entries are surely positive, whose error is whose, and how that is printed."""

from fractions import Fraction

import pytest

from exactid.kernel.processes.classical import read_automaton
from exactid.kernel.processes.rounding import (
    Ball,
    Rounding,
    absolute,
    read_roundings,
    spell_errors,
    spell_range,
)
from exactid.kernel.theorem import Rejected
from tests.forgery import ROOT_TWO, automaton, matrix
from tests.kernel.expressions import Formulas

F, RATIONAL = Formulas("p", imaginary=True, **ROOT_TWO), Formulas()
MODEL = automaton([1, 1], {"a": [[1, 0], [0, -2]]}, [1, 1])
PROCESS = read_automaton(MODEL, RATIONAL.ring)


def errors(*rows):
    return {"initial": matrix([[0]]), "moves": [matrix(rows)], "final": matrix([[0]])}


def test_only_a_real_constant_is_positive():
    ball = Ball(F([["1 - theta", "theta - 1", "i", "1 + p", "1/3"], [1, 0, 0, 0, 0]]))
    assert ball.positive() == [{1, 4}, {0}] and ball.shortened().middle.equals(ball.middle)
    with pytest.raises(Rejected, match="in a denominator"):
        Ball(F(1, over="p")).positive()


def test_a_shortened_ball_is_short_and_stores_no_0():
    middle = Ball(RATIONAL([[1, "1/3**200"]])).shortened().middle
    assert middle.denominators[0] < 2**200 and list(middle.rows[0]) == [0]


def test_each_row_has_its_own_error_and_a_sign_does_not_hide_it():
    """The weight of aa is 1 + (−2)², and each term moves by (|x| + r)² − x²."""
    rounding = Rounding(PROCESS, errors([0, "1/2"], ["1/2", 0]))
    ball = rounding.enclose(lambda process: process.weight([0, 0]), shorten=False)
    assert (ball.middle.fractions(), ball.radius.fractions()) == ([[5]], [[Fraction(5, 4) + 5]])
    ball = rounding.enclose(lambda process: process.weight([0]), shorten=False)
    assert ball.radius.fractions() == [[Fraction(1, 2) + 1]]


@pytest.mark.parametrize(
    ("items", "reason"),
    [
        ([errors([0], [0], [0])], "wrong shape"),
        ([errors([0], [-1])], "an error is negative"),
        ([None, None], "2 items"),
    ],
)
def test_forged_errors(items, reason):
    with pytest.raises(Rejected, match=reason):
        read_roundings({"models": [MODEL], "errors": items}, [PROCESS])


def test_nothing_is_enclosed_with_parameters():
    with pytest.raises(Rejected, match="has parameters"):
        Rounding(read_automaton(MODEL, F.ring), None).enclose(lambda process: process.initial)


def test_the_statement_has_the_range_of_every_error():
    text = spell_errors([Rounding(PROCESS, errors(["1/3", "1/4"], [2, 0])), Rounding(PROCESS, None)])
    assert text.split("\n")[-2:] == [
        "  model 1 has the errors initial r = 0, a = 0; moves r = 1/3 to 2e+0, a = 0 to 2.5e-1; "
        "final r = 0, a = 0",
        "  model 2 is exact",
    ]
    assert spell_range(list(map(Fraction, ["1/3", "1/7", "2/3"]))) == "1/7 to 2/3"


def test_an_error_is_a_decimal_only_if_that_is_exact_and_short():
    values = [Fraction(1, 10**29), Fraction(1, 10**30), Fraction(10**30), Fraction(1, 3)]
    assert [spell_range([x]) for x in values] == ["1e-29", f"1/{10**30}", f"{10**30}", "1/3"]
    assert spell_range([Fraction(8), Fraction(1)]) == "1e+0 to 8e+0"


def test_each_algebraic_entry_has_its_own_sign():
    assert absolute(F([["1 - theta", "theta", -1]])).equals(F([["theta - 1", "theta", 1]]))


def test_shortening_an_exact_model_leaves_a_radius():
    process = read_automaton(automaton(["1/3"], {}, [1]), RATIONAL.ring)
    ball = Rounding(process, None).enclose(lambda process: process.initial)
    ((middle,),), ((radius,),) = ball.middle.fractions(), ball.radius.fractions()
    assert abs(middle - Fraction(1, 3)) <= radius < 1e-20


def test_a_probability_with_parameters_is_its_own_size():
    assert absolute(F([["p", "1 - p"]])).equals(F([["p", "1 - p"]]))

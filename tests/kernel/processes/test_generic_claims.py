"""A claim with parameters says where it holds, and shows that there are such values."""

from fractions import Fraction

import pytest

from exactid.kernel.check import check
from exactid.kernel.processes.classical import read_automaton
from exactid.kernel.processes.ergodicity import require_probabilities
from exactid.kernel.processes.interior import prove_interior
from exactid.kernel.processes.jacobian import with_derivatives
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected
from tests.fixtures.make import certificate as fixture
from tests.forgery import altered, assert_rejected, automaton, certificate, hmm, matrix
from tests.kernel.expressions import Formulas

F = Formulas("pq")
GENERIC = "outside the zeros of some non-zero polynomial"
COIN = hmm([1], [[1]], [[1, 0]]) | {"emissionprob": F.json([["p", "1 - p"]])}
WEIGHTS = automaton([1], {"a": [[1]], "b": [[0]]}, [1]) | {"transitions": [F.json("p"), F.json("1 - p")]}
MINOR = {"modulus": 7, "point": [1, 1], "prefixes": [[]], "suffixes": [[]], "inverse": matrix([[1]])}
OUTSIDE = {"interior": [[2, 1], [0, 1]]}


def ergodic(model, more=None, **claim):
    others = {"modulus": 7, "point": [1, 1], "inverse": matrix([], 1)}
    witness = {"reductions": [], "minor": MINOR, "fixed": matrix([[1]]), "private": [0], "others": others}
    return certificate("ergodic", [model], witness | (more or {}), F.field, components=1, **claim)


@pytest.mark.parametrize("model", [COIN, WEIGHTS])
def test_ergodicity_holds_where_the_model_is_valid(model):
    statement = check(ergodic(model)).statement
    assert GENERIC in statement and ("An automaton is valid where" in statement) == (model is WEIGHTS)
    assert_rejected(ergodic(model, OUTSIDE), "does not make every entry positive")


def test_only_an_automaton_with_parameters_is_assumed_on_a_set():
    assert "holds in that set" in check(ergodic(WEIGHTS, assume_process=True)).statement
    assert "holds in that set" not in check(ergodic(COIN, assume_process=True)).statement
    for name in "ergodic-automaton", "ergodic-assumed":
        assert "valid" not in (statement := check(fixture(name)).statement) and GENERIC not in statement
    assert check(fixture("ergodic-assumed")).statement.startswith("Assume that model 1 gives")


def test_nothing_is_assumed_unasked():
    process = read_automaton(automaton([1], {"a": [[2]], "b": [[-1]]}, [1]), Ring())
    with pytest.raises(Rejected, match="negative"):
        require_probabilities(process, process)


def test_a_dimension_is_generic_only_with_parameters_and_needs_no_valid_model():
    assert GENERIC not in check(fixture("minimal-hmm")).statement
    statement = check(
        certificate("minimal", [COIN, WEIGHTS], {"reductions": [], "minor": MINOR}, F.field)
    ).statement
    assert GENERIC in statement and "valid" not in statement


@pytest.mark.parametrize("start", [1, 400, 600, 1000, 3000])
@pytest.mark.parametrize("step", [1, -1])
def test_the_usual_interior_points(start, step):
    signs = [F([[f"1009*p - {start} + 1/2", f"{step}*(q - p)"]])]
    first = Fraction(start, 1009)
    assert prove_interior(signs, {}, F.ring) == [first, first + Fraction(step, 1009000)]


def test_a_quotient_has_a_derivative_along_each_direction():
    _, by_p, by_q = with_derivatives(F("p", over="q"), F([[1, 0], [0, 1]]))
    assert by_p.equals(F(1, over="q")) and by_q.equals(F("-p", over="q**2"))


def test_the_statement_about_independent_parameters():
    assert "the Jacobian of the weights that" in check(fixture("independent-parameters")).statement
    assert "these included, is 2." in check(fixture("independent-parameters-count")).statement


def test_values_are_counted_only_for_an_hmm_with_plain_parameters():
    nothing = {"left": matrix([], 0), "right": matrix([[], []], 0)}
    witness = {"point": [[1, 2]] * 2, "words": [], "rank": nothing, "independence": nothing}
    witness |= {"directions": matrix([], 2), "subspaces": []}
    data = certificate("independent-parameters", [WEIGHTS], witness, F.field, lower=0, upper=2)
    assert "has rank from 0 to 2" in check(data).statement
    assert_rejected(altered(data, "witness.count", {}), "only for an hmm")
    coin = altered(altered(data, "claim.models", [COIN]), "witness.count", {})
    assert_rejected(altered(coin, "field.parameters.1", "sqrt(`x`)"), "not counted")
    assert "real and imaginary parts" in check(altered(data, "field.imaginary", True)).statement


def test_rising_values_are_tried_first():
    assert prove_interior([], {}, F.ring) == [Fraction(1, 1009), Fraction(1001, 1009000)]


def test_nothing_changes_along_the_direction_zero():
    _, derivative = with_derivatives(F([["p", "q"]]), F([[0, 0]]))
    assert derivative.equals(F([[0, 0]]))

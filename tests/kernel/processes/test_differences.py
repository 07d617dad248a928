"""A difference beyond rounding is about the whole word, and the errors of the second model too."""

import pytest

from exactid.kernel.check import check
from tests.fixtures.make import certificate as fixture
from tests.forgery import assert_rejected, certificate, hmm, matrix

FAIR, HEADS = hmm([1], [[1]], [["1/2", "1/2"]]), hmm([1], [[1]], [[1, 0]])
FROM_A_SOURCE = [None, {"source": HEADS, "errors": None}]


def different(errors, second=HEADS, word="ab", **claim):
    return certificate(
        "different", [FAIR, second], None, word=list(word), shortest=False, errors=errors, **claim
    )


def test_a_source_of_the_second_model_is_named_and_printed():
    statement = check(different(FROM_A_SOURCE)).statement
    assert " Any two models within the roundings of model 1 and source 2 differ" in statement
    assert "Source 2:" in statement
    assert_rejected(different(FROM_A_SOURCE, enclosed=True), "that of a source")


def test_each_model_has_its_own_enclosed_weight():
    balls = check(different([None, None], enclosed=True)).values["balls"]
    assert [float(ball.middle.fractions()[0][0]) for ball in balls] == pytest.approx([0.25, 0])


def test_a_quantum_model_has_no_errors_in_second_place():
    kraus, none = [[matrix([[1]])], []], matrix([[0]])
    model = {"type": "quantum-hmm", "alphabet": ["a", "b"], "kraus": kraus, "rho": matrix([[1]])}
    item = {"initial": none, "moves": [none] * 2, "final": none}
    assert_rejected(different([None, item], model), "a quantum model has errors")
    assert "model 2 is exact" in check(different([None, None], model)).statement


def test_only_a_difference_speaks_of_the_words_of_groups():
    assert "There, components that rounding" in check(fixture("ergodic-poisson-rounded")).statement

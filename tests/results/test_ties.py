"""`verify` with `against`: the claim is about the user's models, with no pole that they lack."""

import pytest

import exactid as ex
from tests.fixtures.make import HERE, coin, weather
from tests.forgery import altered, certificate, hmm, matrix
from tests.soundness import greedy

P, REST = [[1, 0, 0, 1]], [[1, 0, 0, 0], [-1, 0, 0, 1]]


def relabelled(model):
    return certificate("relabelled", [model, model], [0], {"parameters": ["p"]})


def over_itself(divisor):
    """The p-coin, whose start probability is written as a polynomial over itself."""
    return relabelled(
        {**hmm([1], [[1]], [[P, REST]]), "startprob": {**matrix([[divisor]]), "divisor": divisor}}
    )


def test_a_pole_that_cancels_is_printed_and_is_not_the_users():
    data, model = over_itself([[-1, 0, 0, 0], [2, 0, 0, 1]]), coin("p", "p")
    assert "none of these denominators is 0: -1 + 2*p." in ex.verify(data).statement
    assert "leaves out values" in ex.verify(data, against=model).reason
    assert ex.verify(relabelled(hmm([1], [[1]], [[P, REST]])), against=[model, model])


def test_the_pole_of_a_zero_matrix_is_printed_and_is_not_the_users():
    moves = [matrix([[P]]), matrix([[REST]]), {**matrix([[0]]), "divisor": [[-1, 0, 0, 0], [2, 0, 0, 1]]}]
    data = relabelled(
        {"type": "mealy", "alphabet": list("abc"), "startprob": matrix([[1]]), "transitions": moves}
    )
    model = ex.MealyHMM([1], {"a": [["p"]], "b": [["1 - p"]], "c": [[0]]}, parameters=["p"])
    assert "-1 + 2*p" in ex.verify(data).statement
    assert "leaves out values" in ex.verify(data, against=model).reason
    assert ex.verify(altered(data, "claim.models.0.transitions.2.divisor", ...), against=model)


@pytest.mark.parametrize(("divisor", "fits"), [([1, 1], True), ([2, 4, 2], True), ([0, 1, 1], False)])
def test_each_factor_of_a_divisor_must_be_a_pole_of_the_users_model(divisor, fits):
    data = ex.equivalent(model := coin("p/(1 + p)", "p"), model).certificate.to_json()
    terms = [[c, 0, 0, power] for power, c in enumerate(divisor)]
    for each in data["claim"]["models"]:
        each["transmat"] = {**matrix([[terms]]), "divisor": terms}
    assert bool(ex.verify(data, against=model)) == fits


def test_a_divisor_of_high_degree_is_compared_without_cancelling():
    divisor = [[1, 0, 0, 9999, 1, 0], [1, 0, 0, 0, 9999, 1], [3, 0, 0, 1, 0, 9999]]
    model = greedy.scalars(greedy.number([[1, 0, 0, *[10_000] * 3], [1, 0, 0, 0, 0, 0]], divisor=divisor))
    data = greedy.certificate("relabelled", [model, model], [0], greedy.parameters(3))
    assert "not about given model" in ex.verify(data, against=weather()).reason


def test_a_model_with_a_divisor_is_still_recognised():
    other = ex.HMM([1], [[1]], [["a", "1 - a"]], "ab", parameters=["a"])
    proof = HERE / "certificates" / "different-at-a-point.json"
    assert ex.verify(proof, against=coin("p/(p + q)", "qp"))
    assert not ex.verify(proof, against=coin("q/(p + q)", "qp")) and not ex.verify(proof, against=other)

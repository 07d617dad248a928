"""Answers for generic values need valid values with an interior."""

import pytest

import exactid as ex
from exactid.kernel.check import check
from exactid.kernel.theorem import Rejected
from tests.forgery import altered, assert_rejected

X = {"parameters": ["x"]}
NOWHERE_OPEN = {
    "a weight is always -1": lambda: ex.WeightedAutomaton(
        [1, 0], {"a": [[2, 0], [0, "1/(1+x)"]], "b": [[-1, 0], [0, "1/(1+x)"]]}, [1, 1], **X
    ),
    "real only at one value": lambda: ex.WeightedAutomaton(
        [1], {"a": [["1/2 + I*x"]], "b": [["1/2 - I*x"]]}, [1], **X
    ),
    "rho is never a state": lambda: ex.QuantumHMM(
        {"a": [[[1, 0], [0, 0]]], "b": [[[0, 0], [0, 1]]]}, [["2+x^2", 0], [0, "-1-x^2"]], **X
    ),
    "valid only at 0": lambda: ex.HMM(["1/2", "1/2"], [["1-x", "x"], ["-x", "1+x"]], [[1, 0], [0, 1]], **X),
}


@pytest.mark.parametrize("name", NOWHERE_OPEN)
@pytest.mark.parametrize("question", [ex.ergodic, ex.stationary])
def test_what_is_no_process_gets_no_answer(name, question):
    with pytest.raises(ex.InputError, match="no open set"):
        question(NOWHERE_OPEN[name]())


@pytest.mark.parametrize("name", NOWHERE_OPEN)
def test_the_kernel_refuses_it_too(name, monkeypatch):
    for witness in {}, {"interior": [[0, 1]]}, {"interior": [[1, 2]]}:
        monkeypatch.setattr("exactid.processes.ergodicity.interior_witness", lambda *_, w=witness, **__: w)
        with pytest.raises(Rejected, match=r"interior|must be real"):
            ex.ergodic(NOWHERE_OPEN[name]())


@pytest.mark.parametrize("question", [ex.minimize, ex.identifiable])
def test_no_generic_dimension_or_rank_where_one_value_is_valid(question):
    with pytest.raises(ex.InputError, match="no open set"):
        question(NOWHERE_OPEN["valid only at 0"]())


def narrow():
    """Valid from x = 70 to 71."""
    return ex.HMM([1, 0], [["71 - x", "x - 70"], ["1/2", "1/2"]], [[1, 0], [0, 1]], **X)


@pytest.mark.parametrize(
    "question", [ex.ergodic, ex.minimize, ex.identifiable, lambda model: ex.ergodic(model).stationary]
)
def test_the_point_must_be_inside(question):
    data = question(narrow()).certificate.to_json()
    assert (
        "valid at all values near [211/3]" in check(altered(data, "witness.interior", [[211, 3]])).statement
    )
    for edge in 70, 71, 72:
        assert_rejected(altered(data, "witness.interior", [[edge, 1]]), "every entry positive")


def test_a_released_certificate_with_no_point_is_completed():
    data = altered(ex.ergodic(narrow()).certificate.to_json(), "witness.interior", ...)
    assert_rejected(data, "lacks an interior point")
    assert "valid at all values near" in ex.verify(data, against=narrow()).statement


def test_a_model_of_numbers_has_no_point():
    data = ex.ergodic(narrow().subs({"x": 70})).certificate.to_json()
    assert_rejected(altered(data, "witness.interior", []), "without parameters")

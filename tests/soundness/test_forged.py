"""Forgeries that lie too far from any valid certificate for random alterations to reach."""

import decimal

import pytest

import exactid as ex
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_list
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected
from tests.fixtures.make import certificate as fixture
from tests.forgery import altered, automaton, certificate, hmm, matrix


def test_stationary_laws_are_claimed_only_where_the_model_is_valid():
    """M − I has rank 1, so two rows are fixed. The graph says one, because no p but 0 makes M stochastic."""
    move = [
        [[[i == j, 0, 0, 0], [u * v, 0, 0, 1]] for j, v in enumerate((1, -2, 1))]
        for i, u in enumerate((1, 1, 2))
    ]
    model, laws = hmm([1, 0, 0], move, [[1, 0]] * 3), matrix([[2, 0, -1]])
    data = certificate("stationary", [model], {"private": [0]}, {"parameters": ["p"]}, laws=laws)
    assert "lacks an interior point" in ex.verify(data).reason


def test_a_jordan_block_has_no_single_fixed_part():
    model = automaton([0, 1], {"a": [[1, 1], [0, 1]]}, [1, 1])
    others = {"modulus": 7, "point": [], "inverse": matrix([[0, 1]])}
    for limit, drift in ([0, 1], [0, 0]), ([0, 0], [1, 0]):
        witness = {"private": [1], "others": others, "drift": matrix([drift])}
        data = certificate("stationary", [model], witness, laws=matrix([[0, 1]]), limit=matrix([limit]))
        assert f"A fixed part of its initial vector is {[limit]}" in ex.verify(data).statement


def test_a_dict_with_keys_that_json_cannot_have_is_rejected():
    data = fixture("indefinite")
    assert "unknown key" in ex.verify({**data, 0: 1, "more": 1}).reason
    assert "bad column" in ex.verify(altered(data, "witness.vector.rows.0", {1: 1})).reason


def test_a_row_number_cannot_become_a_monomial():
    """Transposed, row 2²² would be θ times column 0, and "prove" that [[2, 1], [1, 2]] has least trace 4."""
    with pytest.raises(Rejected, match="rows or columns"):
        Matrix(Ring(), 2, [{}] * 2**22 + [{0: 1, 1: 1}])


def test_a_long_limit_does_not_break_the_reason():
    coin = hmm([1], [[1]], [[1, 0]])
    proof = {"method": "simulation", "bits": 9, "source": 0, "matrix": matrix([[1]]), "emissions": False}
    data = certificate("distance-bounds", [coin, coin], [{**proof, "steps": -1}], length=10**5000)
    assert "the number of steps" in ex.verify(data).reason
    with pytest.raises(Rejected, match="has 0 items"):
        read_list([], "the list of subsets", 10**5000)


def test_a_bound_may_pass_the_usual_range_of_decimals(monkeypatch):
    """The usual range ends at a million digits, which take long to reach."""
    monkeypatch.setattr(decimal.DefaultContext, "Emax", 20)
    models = [automaton([1], {"a": [[weight]]}, [1]) for weight in (2 * 10**30 + 2 * 10**10, 0)]
    data = certificate("distance-bounds", models, [{"method": "sum", "length": 1, "witness": None}], length=1)
    assert "at least 1.00000000000E+30 and at most 1.00000000001E+30" in ex.verify(data).statement


def test_the_rank_of_a_complex_jacobian_is_that_of_its_real_form():
    """The weights (x + iy)ⁿ have a complex Jacobian of rank 1."""
    model = automaton([1], {"a": [[[[1, 0, 0, 1, 0], [1, 0, 1, 0, 1]]]]}, [1])
    same = {"left": matrix([[1, 0], [0, 1]]), "right": matrix([[1, 0], [0, 1]])}
    witness = {
        "point": [[1, 1]] * 2,
        "words": [[0]],
        "rank": same,
        "directions": matrix([], 2),
        "subspaces": [],
    }
    witness["independence"] = {"left": matrix([], 0), "right": matrix([[], []], 0)}
    field = {"imaginary": True, "parameters": ["x", "y"]}
    data = certificate("independent-parameters", [model], witness, field, lower=2, upper=2)
    assert "Jacobian of the real and imaginary parts of the weights" in ex.verify(data).statement

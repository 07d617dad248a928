"""Each condition on a quantum model, in certificates written out in full."""

import pytest

from exactid.kernel.check import check
from tests.forgery import altered, assert_rejected, automaton, certificate, matrix

UNIT = [[1, 0, 1]]
FIELD = {"imaginary": True}
WALK = {
    "type": "quantum-walk",
    "alphabet": ["a", "b"],
    "edges": [[0, 1], [1, 0]],
    "unitary": matrix([["3/5", [["4/5", 0, 1]]], [[["4/5", 0, 1]], "3/5"]]),
    "state": matrix([[UNIT, 0]]),
}
INSTRUMENT = {
    "type": "quantum-hmm",
    "alphabet": ["a", "b", "never"],
    "kraus": [
        [matrix([["3/5", 0], [0, 0]]), matrix([[0, 0], [0, UNIT]])],
        [matrix([["4/5", 0], [0, 0]])],
        [],
    ],
    "rho": matrix([["1/2", [["1/2", 0, 1]]], [[["-1/2", 0, 1]], "1/2"]]),
}


def weighed(model):
    zero = automaton([0], {"a": [[0]]}, [0])
    return certificate("different", [model, zero], None, FIELD, word=["a"], shortest=False)


def test_the_valid_models_give_the_weights_worked_out_from_the_definition():
    assert "has weight 9/25 in model 1" in check(weighed(WALK)).statement
    assert "has weight 17/25 in model 1" in check(weighed(INSTRUMENT)).statement


@pytest.mark.parametrize(
    ("model", "path", "value", "reason"),
    [
        (
            WALK,
            "unitary",
            matrix([["3/5", "4/5"], ["4/5", "3/5"]]),
            r"not unitary: U\*U has 24/25 in row 0 column 1, not 0",
        ),
        (WALK, "unitary", matrix([[1, 0], [0, 2]]), "has 4 in row 1 column 1, not 1"),
        # Orthogonal, without the conjugate.
        (WALK, "unitary", matrix([["5/3", [["4/3", 0, 1]]], [[["-4/3", 0, 1]], "5/3"]]), "not unitary"),
        (WALK, "unitary", matrix([[1]]), "unitary has the wrong shape"),
        (WALK, "state", matrix([[1, UNIT]]), "squared norm 2, not 1"),
        (WALK, "state", matrix([[1]]), "state has the wrong shape"),
        (WALK, "edges.1", [1, 2], "from 0 to 1"),
        (WALK, "edges.1", [1], "has 1 items, not 2"),
        (INSTRUMENT, "kraus.1", [], "do not preserve the trace"),
        (INSTRUMENT, "kraus.1.0", matrix([[1]]), "wrong shape"),
        (INSTRUMENT, "alphabet", ["a", "b"], "has 3 items, not 2"),
        (INSTRUMENT, "rho", matrix([["1/2", UNIT], [UNIT, "1/2"]]), "not Hermitian"),
        (INSTRUMENT, "rho", matrix([[1], [0]]), "not Hermitian"),
        (INSTRUMENT, "rho", matrix([[1, 0], [0, 1]]), "trace 2, not 1"),
        (INSTRUMENT, "rho", matrix([["1/2", "3/5"], ["3/5", "1/2"]]), "negative eigenvalue"),
    ],
)
def test_forged_models(model, path, value, reason):
    assert_rejected(weighed(altered(model, path, value)), reason)


def diagonal(values):
    return matrix([[x if i == j else 0 for j in range(len(values))] for i, x in enumerate(values)])


def test_a_small_negative_eigenvalue_shows_only_in_the_determinant():
    def model(*eigenvalues):
        return {
            "type": "quantum-hmm",
            "alphabet": ["a"],
            "kraus": [[diagonal([1] * 3)]],
            "rho": diagonal(eigenvalues),
        }

    assert check(weighed(model("1/2", "49/100", "1/100")))
    assert_rejected(weighed(model("1/2", "51/100", "-1/100")), "negative eigenvalue")


def test_a_walk_is_not_relabelled():
    assert_rejected(certificate("relabelled", [WALK, WALK], [0, 1], FIELD), "not of one classical type")

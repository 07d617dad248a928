from fractions import Fraction

import numpy as np
import pytest
import scipy.sparse
import sympy

import exactid as ex

START = [0, 0.6, 0.4]
MOVE = [[0, 0, 0], [0, 0.7, 0.3], [0, 0.2, 0.8]]
EMIT = [[0, 0], [0.9, 0.1], [0.2, 0.8]]
VISITED = ex.HMM([0.6, 0.4], [[0.7, 0.3], [0.2, 0.8]], [[0.9, 0.1], [0.2, 0.8]])


@pytest.mark.parametrize(
    "kind",
    [list, np.array, np.float32, scipy.sparse.csr_array, sympy.Matrix, lambda m: np.array(m).astype(str)],
)
def test_a_state_that_cannot_be_reached_may_have_rows_of_zeros(kind):
    model = ex.HMM(START, kind(MOVE), kind(EMIT))
    assert model.probability([0]) == Fraction(31, 50)
    assert ex.equivalent(model, VISITED)
    assert "1 state that cannot be reached" in str(model.lifting)


def test_the_state_counts_against_identifiability_and_not_against_ergodicity():
    model = ex.HMM(START, MOVE, EMIT)
    assert (ex.identifiable(VISITED).verdict, ex.identifiable(model).verdict) == ("yes", "no")
    assert ex.ergodic(model)
    assert ex.stationary(model).startprob.tolist() == [[0, Fraction(2, 5), Fraction(3, 5)]]


def test_only_the_rows_of_zeros_are_filled():
    model = ex.HMM(START, MOVE, [[1, 3], [9, 1], [2, 8]], normalize=True)
    assert model.emissionprob[0, 1] == Fraction(3, 4)


def test_a_mealy_model():
    moves = {"a": [[0, 0], [0, 0.25]], "b": [[0, 0], [0, 0.75]]}
    assert ex.MealyHMM([0, 1], moves).probability("ab") == Fraction(3, 16)


@pytest.mark.parametrize(
    ("start", "move"),
    [
        ([1e-300, 0.6, 0.4], MOVE),
        (START, [*MOVE[:2], [0.1, 0.1, 0.8]]),
        (START, [*MOVE[:2], ["p", 0, "1 - p"]]),
    ],
)
def test_a_state_that_can_be_reached_needs_its_laws(start, move):
    with pytest.raises(ex.InputError, match="row 0 sums to 0"):
        ex.HMM(start, move, EMIT, parameters=["p"])

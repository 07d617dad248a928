import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

import exactid as ex

START, MOVE = [1, 0], [["9/10", "1/10"], ["1/5", "4/5"]]
MEANS = [[0, 0], [1, 2]]
EYE = [[1, 0], [0, 1]]


def gaussian(means=MEANS, covars=(1, 2), *others, **options):
    return ex.GaussianHMM(START, MOVE, means, covars, *others, **options)


@pytest.mark.parametrize(
    ("covars", "given", "kind"),
    [
        ([2, 2], None, "spherical"),
        ([[2], [2]], None, "spherical"),
        ([[2, 2], [2, 2]], None, "diag"),
        ([[2, 2], [2, 2]], "spherical", "spherical"),
        ([[2, 0], [0, 2]], "tied", "tied"),
        ([2 * sympy.eye(2)] * 2, None, "full"),
        (np.array([2 * np.eye(2)] * 2), "diag", "diag"),
        (np.array([2 * np.eye(2)] * 2), "tied", "tied"),
    ],
)
def test_each_shape_of_one_covariance(covars, given, kind, tmp_path):
    model = gaussian(MEANS, covars, given)
    assert model.covars == (2 * sympy.eye(2),) * 2 and model.covariance_type == kind
    assert ex.equivalent(model, gaussian(covars=[2, 2])) and not model.lifting.rounded
    model.save(tmp_path / "model.json")
    assert ex.load(tmp_path / "model.json") == model == pickle.loads(pickle.dumps(model))


def test_a_tied_matrix_needs_no_name_where_its_shape_tells():
    model = ex.GaussianHMM([1], [[1]], [[0, 0]], [[2, 1], [1, 2]])
    assert model.covariance_type == "tied" and model.covars == (sympy.Matrix([[2, 1], [1, 2]]),)


def test_labels_are_matched():
    move = pd.DataFrame([[0.9, 0.1], [0.2, 0.8]], index=["a", "b"], columns=["a", "b"])
    means = pd.DataFrame([[1, 2], [0, 0]], index=["b", "a"], columns=["x", "y"])
    covars = pd.DataFrame([[4, 3], [6, 5]], index=["a", "b"], columns=["y", "x"])
    expected = gaussian(covars=[[3, 4], [5, 6]], states="ab")
    assert ex.GaussianHMM({"a": 1}, move, means, covars) == expected
    assert ex.PoissonHMM({"a": 1}, move, {"b": 5, "a": 2}).lambdas == sympy.Matrix([2, 5])


def test_a_state_out_of_reach_may_have_no_moves_and_keeps_its_mean_of_zero():
    model = ex.GaussianHMM([1, 0], [[1, 0], [0, 0]], [3, 0], [1, 1])
    assert model.means == sympy.Matrix([3, 0]) and ex.identifiable(model).verdict == "no"


def test_definiteness_agrees_with_the_leading_minors(cases):
    rng, seen = np.random.default_rng(0), set()
    for _ in range(cases(quick=60)):
        d = int(rng.integers(2, 5))
        factor = sympy.Matrix(rng.integers(-3, 4, (d, int(rng.integers(d - 1, d + 1)))))
        matrix = factor * factor.T + sympy.eye(d) * sympy.Rational(int(rng.integers(-1, 2)), 10**40)
        seen.add(definite := all(matrix[:k, :k].det() > 0 for k in range(1, d + 1)))
        if definite:
            assert ex.GaussianHMM([1], [[1]], [[0] * d], [matrix]).covars == (matrix,)
        else:
            with pytest.raises(ex.InputError, match="not positive definite"):
                ex.GaussianHMM([1], [[1]], [[0] * d], [matrix])
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: gaussian(covars=[EYE, [[1, 2], [2, 1]]]), "covariance of state 1 is not positive definite"),
        (lambda: gaussian(covars=[[[1, 1], [1, 1]], EYE]), "covariance of state 0 is not positive definite"),
        (lambda: gaussian(covars=[1, 0]), "covariance of state 1 is not positive definite"),
        (lambda: gaussian(covars=[[2, -1], [-1, 2]]), 'pass covariance_type="tied"'),
        (lambda: gaussian(covars=[EYE, [[2, 1], [0, 2]]]), "state 1 is not symmetric"),
        (lambda: gaussian(covars=[EYE, [[np.pi, 0.5], [0.5001, 2]]]), "state 1 is not symmetric"),
        (
            lambda: gaussian(covars=[1, 2, 3]),
            r"covars has the shape \(3,\), but the means call for \(2,\) if sph",
        ),
        (lambda: gaussian(covars=1), r"covars has the shape \(\)"),
        (lambda: gaussian(covars=[]), r"covars has the shape \(0,\)"),
        (lambda: gaussian(covars=[EYE, [1, 1]]), r"covars\[1\] has the shape \(2,\)"),
        (lambda: gaussian(covars=[[[[[[1]]]]]]), "more than 4 axes"),
        (lambda: gaussian(covars=[pd.DataFrame(EYE, [*"xy"], [*"xy"])] * 2), "has labels"),
        (lambda: gaussian(MEANS, [[1, 2], [1, 1]], "spherical"), "covars is not spherical"),
        (lambda: gaussian(MEANS, [EYE, [[2, 1], [1, 2]]], "diag"), "covars is not diag"),
        (lambda: gaussian(MEANS, [EYE, [[2, 0], [0, 2]]], "tied"), "covars is not tied"),
        (lambda: gaussian(MEANS, [[2, 1], [1, 2]], "full"), r"call for \(2, 2, 2\) if full$"),
        (lambda: gaussian(MEANS, [1, 2], "banded"), "covariance_type is 'banded'"),
        (lambda: gaussian([[0, 0]]), r"means has the shape \(1, 2\)"),
        (lambda: gaussian([[], []]), r"means has the shape \(2, 0\)"),
        (lambda: gaussian(None), r"means has the shape \(\)"),
        (lambda: gaussian([0, float("inf")]), "means row 1"),
        (lambda: gaussian([0, "sqrt(2)"]), "rational numbers and floats only"),
        (lambda: gaussian([0, 1j]), "rational numbers and floats only"),
        (lambda: gaussian([0, sympy.Symbol("m")]), "rational numbers and floats only"),
        (lambda: gaussian(weights=[[1, 1], [1, 0]], covars=MEANS), "weights row 0 sums to 2"),
        (lambda: gaussian(weights=[1, 1]), "weights has the shape"),
        (lambda: ex.GaussianHMM(START, [[1]], MEANS, [1, 1]), "transmat is 1 × 1"),
        (lambda: ex.PoissonHMM(START, MOVE, [1, -1]), "lambdas: state 1 has a negative rate"),
        (lambda: ex.PoissonHMM(START, MOVE, [1]), "lambdas has the shape"),
        (lambda: ex.PoissonHMM([], [], []), "lambdas has the shape|startprob"),
        (lambda: gaussian().probability([0]), "emits numbers, not symbols"),
        (lambda: gaussian().rename({}), "emits numbers, not symbols"),
    ],
)
def test_bad_input_is_named(build, message):
    with pytest.raises(ex.InputError, match=message):
        build()


def test_display():
    assert "variances =\n     0  1\n  0  1  1\n  1  2  2" in str(gaussian())
    assert "covariance of every state" in str(gaussian(MEANS, EYE, "tied"))
    assert "covariance of state 1 =" in str(gaussian(covars=[EYE, EYE]))
    mixtures = gaussian(MEANS, [[1, 1], [1, 1]], weights=[[1, 0], ["1/2", "1/2"]])
    assert "weights =" in str(mixtures) and mixtures.weights[1, 0] == Fraction(1, 2)
    assert "Poisson hidden Markov model with 2 states and 1 feature" in str(
        ex.PoissonHMM(START, MOVE, [0, 2])
    )

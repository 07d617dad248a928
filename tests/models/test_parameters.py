import pickle

import pytest
import sympy

import exactid as ex

s, a, b, e, f = sympy.symbols("s a b e f")
FAMILY = ex.HMM([s, 1 - s], [[1 - a, a], [b, 1 - b]], [[e, 1 - e], [f, 1 - f]])


def test_the_stationary_model_forgets_the_start():
    model = ex.stationary(FAMILY)
    assert model.parameters == pickle.loads(pickle.dumps(model)).parameters == (a, b, e, f)
    assert model.startprob[0] == b / (a + b)
    assert ex.identifiable(model)


@pytest.mark.parametrize(
    ("build", "held"),
    [
        (lambda: ex.HMM([1], [[1]], [["p", "1 - p"]], parameters="a p z"), "p"),
        (lambda: ex.HMM([1], [[1]], [["p*q/q + a - a", "1 - p"]], parameters="a p q"), "p"),
        (lambda: ex.HMM([1], [[1]], [[a * b, 1 - a * b]]).subs({a: 0}), ""),
        (lambda: ex.HMM([1], [[1]], [[a / (a + b), b / (a + b)]]).subs({a: b * e}), "e"),
        (lambda: ex.WeightedAutomaton([1], {"x": [[1 / b]]}, [1], parameters="a"), "b"),
        (lambda: ex.QuantumWalk([(0, 0)], [[1]], [1], parameters="a"), ""),
        (lambda: ex.Star([a * b, e, f]).subs({a: 0}), "e f"),
        (lambda: ex.Covariance([[1, (a + 1) ** 2 - a**2 - 2 * a], [1, 2]]), ""),
    ],
)
def test_a_model_has_only_the_parameters_that_it_holds(build, held):
    assert list(map(str, build().parameters)) == held.split()


def test_a_parameter_that_is_gone_may_still_be_given_a_value():
    coin = ex.HMM([1], [[1]], [[a * b, 1 - a * b]]).subs({a: 0})
    assert coin.subs({b: 1}) == coin
    assert ex.stationary(FAMILY).subs({s: 0, a: 1, b: 1}).parameters == (e, f)
    with pytest.raises(ex.InputError, match="not a parameter"):
        coin.subs({"c": 1})

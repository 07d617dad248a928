"""Entries with symbolic angles and roots, against SymPy's own numerical value of what the user wrote."""

import json
import pickle
import random

import pytest
import sympy
from sympy import Rational, acos, atan, cos, pi, sin, sqrt

import exactid as ex
from exactid.models.files import from_json

NAMES = "theta phi p q"
THETA, PHI, P, Q = sympy.symbols(NAMES)
ENTRIES = [
    "cos(theta)",
    "p*sin(theta/2 + pi/4)",
    "exp(I*(theta - 2*phi/3))",
    "cos(theta) + sin(theta/3)**2",
    "tan(theta/2)",
    "1/(2 + cos(theta))",
    "sqrt(p)",
    "sqrt(p/3) + p",
    "sqrt(1 - 3*p/4)*sqrt(p/4)",
    "sqrt(p*(1 - p))",
    "sqrt(q)*sqrt(1 - p)*exp(-I*phi)",
    "sqrt(p*(1 - q))",
    "sqrt(1 - p**2)",
    "sqrt(1 + 3*p) - sqrt(1 - p)",
    "sqrt(p/(1 - p))",
    "p**(3/2)",
    "sqrt(p - 1/10)",
]


def holding(entry):
    return ex.WeightedAutomaton([1], {"a": [[entry]]}, [1], parameters=NAMES)


def close(first, second):
    return abs(sympy.N(first - second, 30)) < 1e-20


@pytest.mark.parametrize("text", ENTRIES)
def test_an_entry_comes_back_as_the_same_function(text):
    expression, model = sympy.sympify(text), holding(text)
    assert model == holding(expression) == pickle.loads(pickle.dumps(model))
    assert model == from_json(json.loads(json.dumps(model.to_json())))
    assert set(model.parameters) == expression.free_symbols
    point = {THETA: Rational(41, 10), PHI: Rational(-7, 3), P: Rational(2, 7), Q: Rational(5, 11)}
    assert close(model.probability("a").subs(point), expression.subs(point))
    point = {THETA: 3 * pi / 2, PHI: 3 * atan(2), P: Rational(1, 5), Q: Rational(1, 2)}
    assert close(model.subs(point).probability("a"), expression.subs(point))


def test_random_sums_and_products(cases):
    rng, point = random.Random(0), {THETA: Rational(53, 10), PHI: Rational(9, 7), P: Rational(3, 13)}
    for _ in range(cases(quick=8)):
        angle = THETA * Rational(rng.randint(-3, 3), rng.randint(1, 3)) + PHI * rng.randint(-1, 1)
        atoms = [cos(angle + pi * rng.randint(0, 7) / 4), sin(THETA / 2), sqrt(P / 2), sqrt(1 - P), P]
        expression = sum(rng.randint(1, 3) * rng.choice(atoms) * rng.choice(atoms) for _ in range(2))
        assert close(holding(expression).probability("a").subs(point), expression.subs(point))


@pytest.mark.parametrize("value", [pi, -pi, 3 * pi, 0, pi / 3, acos(Rational(-1, 3)), PHI + pi, 2 * THETA])
def test_no_angle_is_lost(value):
    expression = cos(THETA) + 2 * sin(THETA)
    for given in value, str(value):
        model = holding(expression).subs({THETA: given})
        gap = model.probability("a") - expression.subs(THETA, value)
        assert close(gap.subs({THETA: 1, PHI: 2}), 0)


def test_both_ends_of_a_rate_and_a_formula_for_it():
    model = holding("sqrt(p) + 2*sqrt(1 - p)")
    assert [model.subs({P: x}).probability("a") for x in (0, 1, 0.36)] == [2, 1, Rational(11, 5)]
    assert model.subs({P: 1 - Q}) == holding("sqrt(1 - q) + 2*sqrt(q)")
    assert holding("p").subs({P: cos(THETA) ** 2}) == holding("(1 + cos(2*theta))/2")


def test_the_users_symbols_are_kept():
    angle, rate = sympy.Symbol("a_{1}", real=True), sympy.Symbol("gamma", positive=True)
    model = ex.WeightedAutomaton([1], {"a": [[cos(angle / 2) * sqrt(rate)]]}, [1])
    assert model.parameters == (angle, rate)
    assert model.subs({rate: 4}).probability("a") == 2 * cos(angle / 2)
    assert model.subs({angle: angle / 2}).parameters == (angle, rate)
    assert from_json(model.to_json()) == model


def test_denominators_are_the_users():
    assert holding("cos(theta)*sqrt(p*(1 - p))").denominators == ()
    assert holding("tan(theta)").denominators == (cos(THETA),)
    assert holding("tan(theta/2)").denominators == (cos(THETA / 2),)
    assert holding("sqrt(p*(1 - p))/(1 - 2*p)").denominators == (2 * P - 1,)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("theta*cos(theta)", "theta is an angle, and also occurs outside"),
        ("sqrt(theta) + cos(theta)", "theta is an angle"),
        ("cos(theta + 1)", "transcendental"),
        ("cos(pi*theta)", "transcendental"),
        ("cos(theta*phi)", "transcendental"),
        ("cos(sqrt(2)*theta)", "transcendental"),
        ("cos(cos(theta))", "transcendental"),
        ("exp(theta)", "transcendental"),
        ("cos(theta/1000)", "past the limit of 64"),
        ("cos(theta/61) + cos(theta/59)", "past the limit of 64"),
        ("cos(10**9*theta)", "limit|too long|digits"),
        ("cos(100*theta) + cos(theta/60)", "too far apart"),
        ("sqrt(1 - p - q)", "linear factors"),
        ("sqrt(1 - cos(theta)**2)", "linear factors"),
        ("sqrt(p**2)", "absolute value"),
        ("sqrt(p) + sqrt(1 - p) + sqrt(2 - p)", "cannot be taken together"),
        ("sqrt(p - 1) + sqrt(-p)", "cannot be taken together"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(ex.InputError, match=reason):
        holding(text)


@pytest.mark.parametrize(
    ("text", "values", "reason"),
    [
        ("sqrt(1 - 3*p/4)*sqrt(p)", {"p": 2}, "keep 0 <= p <= 4/3"),
        ("sqrt(p)", {"p": -1}, "keep 0 <= p"),
        ("cos(theta)", {"theta": 0.3}, "pi/4"),
        ("tan(theta/2)", {"theta": "pi"}, "denominator"),
        ("tan(theta)", {"theta": "pi/2"}, "denominator"),
        ("cos(theta)*p", {"p": "theta"}, "is an angle"),
    ],
)
def test_refused_values(text, values, reason):
    with pytest.raises(ex.InputError, match=reason):
        holding(text).subs(values)


def test_a_bare_angle_in_another_entry_or_model_is_refused():
    with pytest.raises(ex.InputError, match="is an angle"):
        ex.WeightedAutomaton([THETA], {"a": [[cos(THETA)]]}, [1])
    with pytest.raises(ex.InputError, match="is an angle"):
        ex.equivalent(holding("theta"), holding("cos(theta)"))
    assert holding("theta") != holding("cos(theta)")


def test_a_float_coin_is_told_the_spelling():
    c, s = float(cos(0.3)), float(sin(0.3))
    with pytest.raises(ex.InputError, match=r'"cos\(theta\)" or "sqrt\(1 - p\)" with parameters='):
        ex.QuantumWalk.coined([(0, 1), (1, 2), (2, 0)], [[c, s], [s, -c]])


def test_a_covariance_model_takes_no_angle():
    with pytest.raises(ex.InputError, match="no symbolic angle or root"):
        ex.Star([cos(THETA), "1/2", "1/3"])

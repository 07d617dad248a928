import pickle
import random
from fractions import Fraction

import pytest
import sympy
from sympy import I, Rational, sqrt

import exactid as ex
from benchmarks.parameters import as_hmm, general_hmm, general_mealy, symmetric, two_parameters
from exactid.processes.conditions import drop_conditions
from exactid.search.parametric import locus
from tests.processes.parameter_oracles import (
    accepted,
    agree,
    at,
    coin,
    dimension,
    grid,
    p,
    q,
    r,
    random_family,
    s,
)

HALF = Rational(1, 2)


def solutions(conditions):
    assert accepted(conditions)
    return {frozenset(branch.solution.items()) for branch in conditions.branches}


def as_set(*dicts):
    return {frozenset(each.items()) for each in dicts}


def assert_exact(conditions, truth, symbols):
    for point in grid(symbols):
        own = {x: value for x, value in point.items() if x in conditions.certificate.field.symbols}
        expected = truth(point)
        assert (own in conditions) == expected
        assert any(own in branch for branch in conditions.branches) == expected


def test_the_six_branches():
    a, b = symmetric(p, q), symmetric(r, s)
    conditions = ex.equivalence_conditions(a, b)
    halves = ({x: HALF, y: HALF} for x in (p, q) for y in (r, s))
    assert solutions(conditions) == as_set({p: r, q: s}, {p: r, q: 1 - s}, *halves)
    lost = {p: Rational(1, 5), q: HALF, r: HALF, s: Rational(1, 3)}
    assert {equation.subs(lost) for equation in conditions.equations} == {0}
    assert sum(lost in branch for branch in conditions.branches) == 1
    assert all(ex.equivalent(branch.restrict(a), branch.restrict(b)) for branch in conditions.branches)
    assert "p = r and q = 1 - s" in conditions.explain()
    assert pickle.loads(pickle.dumps(conditions)).to_json() == conditions.to_json()


def test_always_and_never():
    always = ex.equivalence_conditions(symmetric(p, q), symmetric(p, 1 - q))
    assert (always.equations, solutions(always)) == ((), as_set({}))
    assert "for all values" in str(always)
    never = ex.equivalence_conditions(coin(p), coin(p + HALF))
    assert (never.equations, never.branches) == ((1,), ())
    assert ex.equivalence_conditions(coin(1), coin(0)).branches == ()
    assert solutions(ex.equivalence_conditions(coin(1), coin(1))) == as_set({})


def test_a_branch_that_is_not_solved():
    conditions = ex.equivalence_conditions(coin(p * q), coin(r * s))
    (branch,) = conditions.branches
    assert (list(branch), branch.solution) == ([p * q - r * s], None)
    assert accepted(conditions)
    with pytest.raises(ex.InputError, match="not solved"):
        branch.restrict(coin(p * q))


def test_denominators_are_no_branches():
    conditions = ex.equivalence_conditions(coin(p / (p + q)), coin(r / (p + q)))
    assert solutions(conditions) == as_set({p: r})
    assert conditions.denominators == (p + q,)
    with pytest.raises(ex.InputError, match="denominator"):
        assert {p: 0, q: 0, r: 0} in conditions


def test_algebraic_and_complex_numbers():
    assert solutions(ex.equivalence_conditions(coin(sqrt(2) * p), coin(HALF))) == as_set({p: sqrt(2) / 4})
    (branch,) = ex.equivalence_conditions(coin(p**2), coin(sqrt(2) / 2)).branches
    assert {p: "2**(-1/4)"} in branch
    a, b = (ex.WeightedAutomaton([1], {"a": [[x]]}, [1]) for x in (p + I * q, 2 - I))
    assert solutions(ex.equivalence_conditions(a, b)) == as_set({p: 2, q: -1})


def test_a_quantum_model():
    cosine, sine = (1 - p**2) / (1 + p**2), 2 * p / (1 + p**2)
    qubit = ex.QuantumHMM(
        {0: [[[cosine, -sine], [0, 0]]], 1: [[[0, 0], [I * sine, I * cosine]]]}, [[1, 0], [0, 0]]
    )
    assert solutions(ex.equivalence_conditions(qubit, coin(1))) == as_set({p: 0})
    assert accepted(drop_conditions(qubit, 2))


def test_ten_states():
    a = as_hmm(*two_parameters(10))
    assert solutions(ex.equivalence_conditions(a, a.subs({p: q, q: p}))) == as_set({p: q})


@pytest.mark.parametrize("strategy", locus.STRATEGIES)
def test_agreement_against_brute_force(cases, monkeypatch, strategy):
    monkeypatch.setattr(locus, "STRATEGIES", [strategy, locus.STRATEGIES[-1]])
    rng = random.Random(str(strategy))
    for _ in range(cases(quick=9) // 3 + 1):
        a, b = random_family(rng), random_family(rng)
        conditions = ex.equivalence_conditions(ex.HMM(*a), ex.HMM(*b))
        assert conditions.explain()
        assert_exact(conditions, lambda point, a=a, b=b: agree(at(a, point), at(b, point)), (p, q))


def test_drop_against_brute_force(cases):
    rng = random.Random(5)
    for case in range(cases(quick=16)):
        model = random_family(rng) if case % 2 else random_family(rng, (p,), 3)
        generic = dimension(at(model, {p: Fraction(123, 1009), q: Fraction(457, 997)}))
        conditions = drop_conditions(ex.HMM(*model), generic)
        assert_exact(conditions, lambda point, m=model, d=generic: dimension(at(m, point)) < d, (p, q))


def test_where_the_dimension_drops():
    assert solutions(ex.minimize(symmetric(p, q)).drop_conditions) == as_set({p: HALF}, {q: HALF})
    assert solutions(drop_conditions(symmetric(p, q), 3)) == as_set({})
    assert len(solutions(drop_conditions(general_hmm(2, 2), 2))) == 4
    assert accepted(conditions := drop_conditions(general_mealy(2, 2), 2))
    assert "Hankel minor" in conditions.explain()
    three = ex.HMM(["1/3"] * 3, sympy.eye(3), [[x, 1 - x] for x in (p, q, r)])
    assert solutions(drop_conditions(three, 3)) == as_set({p: q}, {p: r}, {q: r})
    assert solutions(drop_conditions(three, 2)) == as_set({p: r, q: r})


def test_out_of_reach_is_refused(monkeypatch):
    monkeypatch.setattr(locus, "STRATEGIES", [("lex", 10, False)])
    with pytest.raises(ex.InputError, match="out of reach"):
        ex.equivalence_conditions(symmetric(p, q), symmetric(r, s))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("power", ["u**300", "u**300 - 1"])
def test_a_high_power_is_never_expanded(power, order):
    first, second = [power, "u - (x + y + z + w + v)**2"][::order]
    automaton = ex.WeightedAutomaton([1], {"a": [[first]], "b": [[second]]}, [1], parameters=list("uvwxyz"))
    conditions = ex.equivalence_conditions(automaton, ex.WeightedAutomaton([1], {"a": [[0]]}, [1]))
    root, rest = int(power.endswith("1")), dict.fromkeys("vwyz", 0)
    assert {"u": root, "x": root, **rest} in conditions
    assert {"u": root, "x": 2, **rest} not in conditions

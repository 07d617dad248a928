import pickle
import random
from fractions import Fraction
from itertools import islice
from math import prod

import pytest
import sympy

import exactid as ex
from benchmarks import families
from benchmarks.minimal import layered_chain
from exactid.search.modular.places import primes
from tests.processes.oracles import (
    QUBIT,
    TALK,
    coarse_hmm,
    cycle_walk,
    hankel_rank,
    operators,
    operators_of,
    weights,
    words,
)


def random_form(rng):
    size = rng.randint(1, 3)

    def row():
        return rng.choices([0, 0, 0, 1, 1, -1, 2, Fraction(1, 2)], k=size)

    return row(), [[row() for _ in range(size)] for _ in range(2)], row()


def test_dimension_is_the_rank_of_the_hankel_matrix(cases):
    rng = random.Random(0)
    for case in range(cases(quick=80)):
        if case % 2:
            plain = coarse_hmm(rng, rng.randint(1, 4))
            form, model = operators(plain), ex.HMM(*families.shuffled(plain, rng))
        else:
            form = random_form(rng)
            model = ex.WeightedAutomaton(form[0], dict(enumerate(form[1])), form[2])
        result = ex.minimize(model)
        assert result.dimension == hankel_rank(form) == len(result.model.states)
        below = len(form[0]) + result.dimension
        assert weights(operators_of(result.model), below) == weights(form, below)


def test_the_talks_objects_give_its_probabilities():
    result = ex.minimize(TALK)
    assert (result.dimension, result.suffixes, result.prefixes) == (2, ((), ("b",)), ((), ("a",)))
    steps = {symbol: matrix * result.V.inv() for symbol, matrix in result.W.items()}
    assert (result.y.T * steps["b"] * steps["a"] * result.x)[0] == sympy.Rational(23, 250)
    assert (result.y.T * steps["c"] * steps["b"] * steps["a"] * result.x)[0] == sympy.Rational(339, 10000)


def test_hidden_directions_are_removed_and_entries_stay_short():
    first, second = (ex.HMM(*plain) for plain in families.redundant(20)[:2])
    for model, bound in (first, 10**16), (second, 10**16), (first.as_mealy(), 10**20):
        result = ex.minimize(model)
        assert result.dimension == 20
        assert max(x.q for matrix in result.model.transitions.values() for x in matrix) < bound
        assert ex.verify(result.certificate.to_json())


def test_a_large_sparse_chain():
    model = layered_chain(depth=6, width=4, copies=30)
    small = layered_chain(depth=6, width=4, copies=1)
    result = ex.minimize(model)
    assert result.dimension == ex.basis_search(small).dimension < len(small.states)
    assert ex.equivalent(result.model, small)


def test_unlucky_primes_do_not_lower_the_dimension():
    modulus = prod(islice(primes(), 3))
    for gap in Fraction(modulus, 4 * modulus + 1), Fraction(1, modulus):
        model = ex.HMM(
            [1, 0], [[0, 1], [1, 0]], [["1/2", "1/2"], [Fraction(1, 2) + gap, Fraction(1, 2) - gap]]
        )
        assert ex.minimize(model).dimension == 2


@pytest.mark.parametrize(
    "x", ["sqrt(2)", "I", "exp(2*pi*I/7)", "2**(1/5) + sqrt(3)", "p", "1/(1 + p)", "I*p + sqrt(2)"]
)
def test_every_field(x):
    """p(aᵏ) = (1 + x)·xᵏ + 3ᵏ, spread over three states of which two are proportional."""
    names = ["p"] * ("p" in x.replace("exp", "").replace("pi", ""))
    moves = {"a": [[x, 0, 0], [0, x, 0], [0, 0, 3]]}
    model = ex.WeightedAutomaton([1, 1, 1], moves, [1, x, 1], parameters=names)
    result = ex.minimize(model)
    assert result.dimension == 2
    assert ex.verify(result.certificate.to_json())
    assert ex.equivalent(result.model, model)


def test_quantum_models():
    result = ex.minimize(QUBIT)
    assert result.dimension == 3
    assert result.model.probability([0, 0, 0]) == sympy.Rational(1126953, 9765625)
    # Measured at each step, this is the classical walk on a cycle, whose matrix is invertible at odd lengths.
    walk = cycle_walk(5)
    result = ex.minimize(walk)
    assert result.dimension == 5
    assert all(result.model.probability(word) == walk.probability(word) for word in words(5, 4))


def test_generic_dimension_lists_what_the_minimal_model_divides_by():
    model = ex.WeightedAutomaton(
        ["p", "q"], {"a": [["q", 0], [0, "q"]]}, ["q", "p + 1"], parameters=["p", "q"]
    )
    result = ex.minimize(model)
    assert result.dimension == 1
    assert set(result.denominators) == set(result.model.denominators) != set()
    assert "generic" in str(result)


def test_drop_conditions():
    model = ex.WeightedAutomaton([1, 1], {"a": [["p", 0], [0, 2]]}, [1, 1], parameters=["p"])
    result = ex.minimize(model)
    assert result.dimension == 2
    (p,) = model.parameters
    assert [x for x in range(5) if not any(e.subs(p, x) for e in result.drop_conditions.equations)] == [2]


def test_limits(monkeypatch):
    monkeypatch.setattr("exactid.search.witnesses.reduction.MAX_DIMENSION", 1)
    with pytest.raises(ex.InputError, match="dimension is about 2"):
        ex.minimize(TALK)
    monkeypatch.setattr("exactid.search.witnesses.reduction.MAX_STATES", 1)
    with pytest.raises(ex.InputError, match="2 states are left"):
        ex.minimize(TALK)


def test_the_zero_function_has_dimension_zero(tmp_path):
    result = ex.minimize(ex.WeightedAutomaton([1, -1], {"a": [[2, 0], [0, 2]]}, [1, 1]))
    assert (result.dimension, result.V.shape, result.model.probability("aa")) == (0, (0, 0), 0)
    result.model.save(tmp_path / "zero.json")
    assert ex.load(tmp_path / "zero.json") == result.model
    assert "weight 0" in str(result.explain())


def test_a_rounded_model_stays_marked():
    result = ex.minimize(ex.HMM([1], [[1]], [[0.333333] * 3]))
    assert result.rounded and result.model.lifting.rounded


def test_results_can_be_pickled():
    assert pickle.loads(pickle.dumps(ex.minimize(TALK))).V == ex.minimize(TALK).V


def test_bad_input():
    with pytest.raises(ex.InputError, match="Star"):
        ex.minimize(ex.Star(["1/2", "1/2"]))
    with pytest.raises(ex.InputError, match="no parameters"):
        _ = ex.minimize(TALK).drop_conditions

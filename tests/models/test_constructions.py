import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy

import exactid as ex
from exactid.processes.rounding import rounding_of
from tests.processes.distance_cases import as_kind, hmm_parts

HALF = Fraction(1, 2)
HADAMARD = [["sqrt(2)/2", "sqrt(2)/2"], ["sqrt(2)/2", "-sqrt(2)/2"]]


def words(model, length):
    return product(model.alphabet, repeat=length)


def positive_parts(seed, size=3):
    start, move, emit = hmm_parts(random.Random(seed), size, 3)
    return start, move, [[(x + Fraction(1, 3)) / 2 for x in row] for row in emit]


def instrument():
    kraus = [[[["3/5", 0], [0, "4*I/5"]]], [[[0, "3/5"], [0, 0]]], [[[0, 0], ["4/5", 0]]]]
    return ex.QuantumHMM(kraus, [["1/2", "I/4"], ["-I/4", "1/2"]])


def walk():
    return ex.QuantumWalk.coined(
        [(0, 1), (1, 2), (2, 0)], HADAMARD, "persistent", {(0, 1): "3/5", (0, 2): "4*I/5"}
    )


MODELS = {
    **{k: lambda k=k: as_kind(random.Random(5), positive_parts(1), k)[0] for k in ("hmm", "mealy", "signed")},
    "chain": lambda: ex.MarkovChain(
        [[0, "1/3", "2/3"], ["sqrt(2)/2", 0, "1 - sqrt(2)/2"], ["1/4", "1/4", HALF]]
    ),
    "instrument": instrument,
    "walk": walk,
}
each_type = pytest.mark.parametrize("build", MODELS.values(), ids=MODELS)


@each_type
def test_merged_symbols_add_up(build):
    model, names = build(), {0: "x", 1: "y", 2: "x"}
    merged = model.rename(names)
    assert merged.alphabet == ("x", "y") and merged.gives_probabilities == model.gives_probabilities
    for word in words(merged, 3):
        total = sum(model.probability(w) for w in words(model, 3) if tuple(map(names.get, w)) == word)
        assert sympy.expand(merged.probability(word) - total) == 0


@each_type
def test_hidden_runs_add_up(build):
    model = build()
    process = model.process(model.field).by_letters()
    start, *steps, final = (
        np.array(model.field.sympy(m), float) for m in (process.initial, *process.moves, process.final)
    )
    runs = sum(np.linalg.matrix_power(steps[2], k) for k in range(200))
    hidden = model.hide([2])
    assert hidden.alphabet == (0, 1)
    for a, b, c in words(hidden, 3):
        expected = (start @ runs @ steps[a] @ runs @ steps[b] @ runs @ steps[c] @ final).item()
        assert float(hidden.probability([a, b, c])) == pytest.approx(expected)


@each_type
def test_a_reversal_mirrors_words(build):
    with pytest.raises(ex.InputError, match="not stationary"):
        build().reversed()
    model = ex.stationary(build(), "limit", assume_process=True)
    back = model.reversed()
    assert all(back.probability(word[::-1]) == model.probability(word) for word in words(model, 3))


def test_a_stationary_process_may_start_from_a_law_that_is_not():
    move = [[0, 0, 1, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 1, 0, 0]]
    model = ex.HMM(["1/3", 0, "1/3", "1/3"], move, np.eye(3, dtype=int)[[0, 0, 1, 2]])
    assert model.reversed().probability([2, 1, 0]) == Fraction(1, 3)


def knuth_yao():
    tree = {0: (1, 2), 1: (3, 4), 2: (5, 6), 3: (1, 7), 4: (8, 9), 5: (10, 11), 6: (12, 2)}
    move = [[HALF * tree[i].count(j) if i in tree else int(j == 0) for j in range(13)] for i in range(13)]
    chain = ex.MarkovChain(move, [1] + [0] * 12)
    return chain.rename({i: "toss" if i < 7 else i - 6 for i in range(13)})


@pytest.mark.parametrize("form", [lambda m: m, ex.HMM.as_mealy, lambda m: ex.minimize(m).model])
def test_knuth_and_yaos_die_is_fair(form):
    fair = ex.HMM([1], [[1]], [["1/6"] * 6], range(1, 7))
    assert ex.equivalent(form(knuth_yao()).hide("toss"), fair)


def test_parameters_go_along():
    tosses = {"again": [["p**2 + (1 - p)**2"]], "0": [["p*(1 - p)"]], "1": [["p*(1 - p)"]]}
    von_neumann = ex.MealyHMM([1], tosses, parameters=["p"])
    assert ex.equivalent(von_neumann.hide({"again"}), ex.HMM([1], [[1]], [[HALF, HALF]], "01"))
    two_states = ex.stationary(ex.MarkovChain([["1 - p", "p"], ["q", "1 - q"]], parameters=["p", "q"]))
    assert ex.equivalent(two_states, two_states.reversed())


def test_hidden_steps_that_run_for_ever():
    chain = ex.MarkovChain([[0, HALF, HALF], [1, 0, 0], [0, 0, 1]], [1, 0, 0], "abc")
    with pytest.raises(ex.InputError, match="run for ever: from the state 'c'"):
        chain.hide("c")
    trapped = ex.QuantumHMM({"a": [[[1, 0], [0, 0]]], "b": [[[0, 0], [0, 1]]]}, [[HALF, 0], [0, HALF]])
    growing = ex.WeightedAutomaton([1], {"a": [[-2]], "b": [[3]]}, [1])
    for model, symbols in (chain.as_mealy(), "c"), (chain, "abc"), (trapped, "a"), (growing, "a"):
        with pytest.raises(ex.InputError, match="run for ever"):
            model.hide(symbols)
    with pytest.raises(ex.InputError, match="hide takes symbols"):
        chain.hide(["d"])


def test_a_trap_that_is_never_entered_does_no_harm():
    assert ex.MarkovChain([[1, 0], [0, 1]], [1, 0]).hide(1).probability([0, 0]) == 1
    plus, minus = [[HALF, HALF], [HALF, HALF]], [[HALF, -HALF], [-HALF, HALF]]
    assert ex.QuantumHMM({"+": [plus], "-": [minus]}, plus).hide("-").probability("++") == 1


@pytest.mark.parametrize("mealy", [False, True])
@pytest.mark.parametrize(
    "construct",
    [lambda m: m.rename({0: 1}), lambda m: m.hide([2]), lambda m: ex.stationary(m).reversed()],
)
def test_the_errors_of_a_construction_cover_that_of_the_true_model(construct, mealy):
    for seed in range(8):
        _, move, emit = positive_parts(seed)
        move = [[(x + Fraction(1, 3)) * Fraction(6, 7) / 2 + Fraction(1, 21) for x in row] for row in move]
        true = ex.HMM(move[0], move, emit)
        read = ex.HMM(*(np.array(x, np.float32) for x in (move[0], move, emit)))
        true, read = (construct(m.as_mealy() if mealy else m) for m in (true, read))
        for ball, exact in zip(rounding_of(read).parts, rounding_of(true).parts, strict=True):
            gaps, radii = (np.array(m.fractions()) for m in (ball.middle - exact.middle, ball.radius))
            assert (abs(gaps) <= radii).all() and radii.max() < 1e-3


def test_rounded_constructions_get_verdicts():
    laws = np.random.default_rng(0).dirichlet
    move = laws(np.ones(3), 3)
    fit = ex.stationary(ex.HMM(laws(np.ones(3)), move, laws(np.ones(3), 3)))
    other = ex.HMM([1], [[1]], [[HALF, HALF]])
    for model in fit, ex.minimize(fit).model:
        assert ex.equivalent(model, model.reversed()).verdict == "no"
        for made in model.hide([2]), model.rename({2: 0}):
            assert ex.equivalent(made, other).verdict == "no"
    assert ex.distance(ex.minimize(fit).model.hide([2]), fit.hide([2]), 100).bounds[1] < 1e-9
    # A reversible chain whose stationary law was computed in floats.
    weights = move + move.T
    chain = ex.MarkovChain(weights / weights.sum(1)[:, None], weights.sum(1) / weights.sum())
    assert ex.equivalent(chain, chain.reversed()).verdict != "no"


def test_densities_reverse_and_do_not_hide():
    move = [[0, 1, 0], [0, 0, 1], [1, 0, 0]]
    forward, backward = (ex.PoissonHMM(["1/3"] * 3, move, rates) for rates in ([1, 2, 3], [3, 2, 1]))
    assert ex.equivalent(forward.reversed(), backward) and not ex.equivalent(forward, backward)
    with pytest.raises(ex.InputError, match="emits numbers"):
        forward.hide([0])

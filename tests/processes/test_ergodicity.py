import random

import pytest
import sympy

import exactid as ex
from benchmarks import families
from benchmarks.equivalence import sparse_chains
from tests.processes.oracles import QUBIT, TALK, coarse_hmm, cycle_walk, exact, operators, weights, words

STAY = [[1, 0], [0, 1]]
ALIKE = ex.HMM(["1/3", "2/3"], STAY, [["1/4", "3/4"]] * 2)
UNLIKE = ex.HMM(["1/3", "2/3"], STAY, [["1/4", "3/4"], ["1/2", "1/2"]])


def is_stationary(model, below=3):
    letters = model.alphabet
    return all(
        sympy.simplify(sum(model.probability([a, *word]) for a in letters) - model.probability(word)) == 0
        for word in ([letters[i] for i in word] for word in words(len(letters), below))
    )


def future(plain, states):
    for _ in plain.start:
        states = states | {j for i in states for j, x in enumerate(plain.move[i]) if x}
    return frozenset(states)


def test_components_are_the_distinct_processes_of_the_reachable_closed_classes(cases):
    rng = random.Random(2)
    for _ in range(cases(quick=60)):
        plain = coarse_hmm(rng, size := rng.randint(1, 4))
        for state in rng.sample(range(size), rng.randrange(size)):
            plain.move[state] = [int(j == state) for j in range(size)]
        ahead = [future(plain, {state}) for state in range(size)]
        classes = sorted({states for states in ahead if all(ahead[j] == states for j in states)}, key=min)
        result = ex.ergodic(ex.HMM(*plain))
        laws = [exact(law)[0] for law in result.stationary_laws]
        assert [{i for i, x in enumerate(law) if x > 0} for law in laws] == classes
        for law in laws:
            assert sum(law) == 1
            assert law == [
                sum(x * row[j] for x, row in zip(law, plain.move, strict=True)) for j in range(size)
            ]
        reachable = future(plain, {i for i, x in enumerate(plain.start) if x})
        processes = {
            tuple(weights(operators(plain._replace(start=law)), size + 1).values())
            for law, states in zip(laws, classes, strict=True)
            if states <= reachable
        }
        assert result.components == len(processes)
        assert bool(result) == (len(processes) == 1)


def test_the_talks_model():
    result = ex.ergodic(TALK)
    assert result and exact(result.stationary_law * 12) == [[5, 7]]
    assert ex.stationary(TALK).startprob == ex.stationary(TALK.as_mealy()).startprob == result.stationary_law
    for each in result, result.stationary:
        assert ex.verify(each.certificate.to_json()) and "Let M be the sum" in str(each.explain())


def test_two_absorbing_states():
    assert ex.ergodic(ALIKE)
    assert not ex.ergodic(UNLIKE) and ex.ergodic(UNLIKE).components == 2


def test_one_of_several_laws_is_never_picked_silently():
    for ask in ex.stationary, lambda model: ex.ergodic(model).stationary_law:
        with pytest.raises(ex.InputError, match="2 extreme stationary laws"):
            ask(ALIKE)
    assert exact(ex.stationary(ALIKE, law=1).startprob) == [[0, 1]]
    for law in 2, -1, True, "first":
        with pytest.raises(ex.InputError, match="from 0 to 1"):
            ex.stationary(ALIKE, law=law)


def test_the_limit_weighs_each_class_by_the_chance_of_ending_there():
    moves = [["1/2", "1/8", "3/8", 0], [0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]
    model = ex.HMM([1, 0, 0, 0], moves, [[1]] * 4)
    assert exact(ex.stationary(model, "limit").startprob * 8) == [[0, 2, 3, 3]]


@pytest.mark.parametrize("model", [QUBIT, cycle_walk(3), cycle_walk(3, "fourier"), ex.minimize(QUBIT).model])
def test_other_classes_become_stationary(model):
    assert ex.ergodic(model) and not is_stationary(model)
    assert is_stationary(ex.stationary(model))


def test_a_complex_stationary_state():
    """Both operators prepare (|0⟩ + i|1⟩)/√2."""
    half, turned = "sqrt(2)/2", "I*sqrt(2)/2"
    model = ex.QuantumHMM({0: [[[half, 0], [turned, 0]]], 1: [[[0, half], [0, turned]]]}, [[1, 0], [0, 0]])
    assert 2 * ex.stationary(model).rho == sympy.Matrix([[1, -sympy.I], [sympy.I, 1]])


def test_a_quantum_model_with_many_laws():
    model = ex.QuantumHMM({0: [[[1, 0], [0, 0]]], 1: [[[0, 0], [0, 1]]]}, [["1/2", "1/2"], ["1/2", "1/2"]])
    assert ex.ergodic(model).components == 2
    with pytest.raises(ex.InputError, match="span 2 dimensions"):
        ex.stationary(model, law=0)
    assert 2 * ex.stationary(model, "limit").rho == sympy.eye(2)


def test_a_long_walk_becomes_an_automaton():
    model = ex.stationary(cycle_walk(29))
    assert isinstance(model, ex.WeightedAutomaton) and model.probability([3, 4]) == sympy.Rational(1, 58)


def test_parameters_and_surds():
    model = ex.HMM([1, 0], [["1 - p", "p"], ["sqrt(2)/2", "1 - sqrt(2)/2"]], STAY, parameters=["p"])
    assert ex.ergodic(model) and is_stationary(ex.stationary(model))
    assert ex.verify(ex.ergodic(model).certificate.to_json())


def test_what_minimize_makes_is_known_to_be_a_process():
    automaton = ex.minimize(ex.minimize(QUBIT).model).model
    assert ex.verify(ex.ergodic(automaton).certificate.to_json())
    copy = ex.WeightedAutomaton(automaton.initial, automaton.transitions, automaton.final.T)
    with pytest.raises(ex.InputError, match="not known to be a process"):
        ex.ergodic(copy)
    assert ex.ergodic(ex.minimize(ex.HMM(*families.redundant(8).first)).model)


@pytest.mark.parametrize(
    ("initial", "a", "b", "reason"),
    [
        (2, "1/2", "1/2", "empty word"),
        (1, "1/2", "1/3", "extensions"),
        (1, 2, -1, "negative"),
        (1, "I", "1 - I", "real"),
    ],
)
def test_other_automata_are_refused(initial, a, b, reason):
    automaton = ex.WeightedAutomaton([initial], {"a": [[a]], "b": [[b]]}, [1])
    for ask in ex.ergodic, ex.stationary, lambda model: ex.ergodic(ex.minimize(model).model):
        with pytest.raises(ex.InputError, match=reason):
            ask(automaton)


def test_a_non_negative_automaton_may_have_useless_states():
    automaton = ex.WeightedAutomaton(
        [2, 0], {"a": [["1/3", 0], [1, 1]], "b": [["2/3", 0], [0, 5]]}, ["1/2", 7]
    )
    assert ex.ergodic(automaton) and ex.equivalent(ex.stationary(automaton), automaton)


def test_a_chain_with_one_closed_class_needs_no_minimal_form():
    chain, _ = sparse_chains(6000, changed=False)  # a cycle runs through all its states
    assert "Every state leads to" in ex.ergodic(ex.HMM(*chain)).explain()

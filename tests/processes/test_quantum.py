"""Quantum models against a step-by-step collapse of the wave function, in 60-digit arithmetic."""

import random
from fractions import Fraction
from itertools import product

import mpmath
import networkx as nx
import numpy as np
import pytest
import scipy.sparse
import sympy
from sympy import I, Rational, sqrt

import exactid as ex
from benchmarks.walks import complete, cycle, rotated, torus
from exactid.kernel.check import check

PHASES = [1, -1, I, (3 + 4 * I) / 5, (1 + I) / sqrt(2), (-1 + sqrt(3) * I) / 2]
ANGLES = [(Rational(3, 5), Rational(4, 5)), (sqrt(2) / 2, sqrt(2) / 2), (Rational(1, 2), sqrt(3) / 2)]


def random_unitary(size, rng):
    unitary = sympy.diag(*rng.choices(PHASES, k=size))
    for _ in range(2 * size * (size > 1)):
        i, j = rng.sample(range(size), 2)
        (cos, sin), phase = rng.choice(ANGLES), rng.choice(PHASES)
        upper, lower = unitary[i, :], unitary[j, :]
        unitary[i, :], unitary[j, :] = (
            (cos * upper - sin * lower).expand(),
            (phase * (sin * upper + cos * lower)).expand(),
        )
    return unitary


def random_walk(rng):
    """Loops and parallel edges are likely."""
    edges = [(rng.choice("uvw"), rng.choice("uvw")) for _ in range(rng.randint(1, 4))]
    return edges, random_unitary(len(edges), rng), random_unitary(len(edges), rng)[:, 0]


def numeric(matrix):
    return mpmath.matrix(sympy.Matrix(matrix).evalf(60).tolist())


def collapse(edges, unitary, wave, word):
    probability = 1
    for vertex in word:
        wave = unitary * wave
        wave = mpmath.matrix([x if tail == vertex else 0 for x, (tail, _) in zip(wave, edges, strict=True)])
        chance = mpmath.norm(wave) ** 2
        if chance < 1e-90:
            return 0
        probability, wave = probability * chance, wave / mpmath.sqrt(chance)
    return probability


def close(exact, approximate):
    return abs(mpmath.mpmathify(exact.evalf(60)) - approximate) < 1e-45


@pytest.fixture(autouse=True)
def sixty_digits():
    with mpmath.workdps(60):
        yield


def test_probabilities_are_those_of_the_collapsing_wave(cases):
    rng = random.Random(0)
    for _ in range(min(cases(quick=8), 1000)):
        edges, unitary, state = random_walk(rng)
        walk, arrays = ex.QuantumWalk(edges, unitary, state), (numeric(unitary), numeric(state))
        for length in [*range(5), *range(1, 6)]:
            word = rng.choices(walk.alphabet, k=length)
            assert close(walk.probability(word), collapse(edges, *arrays, word))
        for vertex, chance in walk.position(2).items():
            assert close(chance, sum(collapse(edges, *arrays, [first, vertex]) for first in walk.alphabet))
        for vertex, chance in walk.position(3, measured=False).items():
            assert close(chance, collapse(edges, arrays[0] ** 3, arrays[1], [vertex]))


def test_a_walk_its_conjugate_and_its_kraus_operators_agree():
    rng = random.Random(1)
    for _ in range(4):
        edges, unitary, state = random_walk(rng)
        walk = ex.QuantumWalk(edges, unitary, state)
        kraus = {v: [sympy.diag(*(int(tail == v) for tail, _ in edges)) * unitary] for v in walk.alphabet}
        assert ex.equivalent(walk, ex.QuantumHMM(kraus, (state * state.H).expand()))
        assert ex.equivalent(walk, ex.QuantumWalk(edges, unitary.conjugate(), state.conjugate()))


def test_a_complex_change_of_basis_inside_the_vertices():
    rng = random.Random(2)
    walk = ex.QuantumWalk.coined(complete(4), "fourier", state={(0, 1): "3/5", (0, 2): "4*I/5"})
    change = sympy.diag(*(random_unitary(3, rng) for _ in range(4)))
    other = ex.QuantumWalk(
        walk.edges, (change * walk.unitary * change.H).expand(), (change * walk.state).expand()
    )
    result = ex.equivalent(walk, other)
    assert check(result.certificate.to_json())
    assert result and result.certificate.to_json()["claim"]["models"][0].keys() >= {"unitary", "state"}


@pytest.mark.parametrize(
    ("graph", "coin"), [(cycle(9), "hadamard"), (torus(3), "grover"), (complete(4), "fourier")]
)
def test_a_real_change_of_basis_inside_the_vertices(graph, coin):
    walk = ex.QuantumWalk.coined(graph, coin)
    assert ex.equivalent(walk, rotated(walk))


@pytest.mark.parametrize("shift", ["flipflop", "persistent"])
def test_the_measured_hadamard_walk_is_the_classical_one(shift):
    size = 7
    move = [[Fraction((i - j) % size in (1, size - 1), 2) for j in range(size)] for i in range(size)]
    classical = ex.HMM(move[0], move, sympy.eye(size))
    assert ex.equivalent(
        ex.QuantumWalk.coined(nx.cycle_graph(size), "hadamard", shift, {(0, 1): 1}), classical
    )


def test_a_phase_where_it_matters():
    def walk(phase):
        return ex.QuantumWalk.coined(cycle(5), state={(0, 1): "sqrt(2)/2", (0, 4): f"{phase}*sqrt(2)/2"})

    result = ex.equivalent(walk("1"), walk("exp(I*pi/4)"))
    assert (result.word, result.probabilities, result.shortest) == ((1,), (1, (2 + sqrt(2)) / 4), True)
    assert ex.equivalent(walk("I"), walk("-I"))


def test_a_difference_far_along_a_cycle():
    coins = dict.fromkeys(range(60), "hadamard")
    walk, other = (
        ex.QuantumWalk.coined(cycle(60), {**coins, 30: coin}) for coin in ("hadamard", [[0, 1], [1, 0]])
    )
    result = ex.equivalent(rotated(walk), rotated(other, seed=1))
    assert (len(result.word), result.shortest) == (31, True)


def test_the_unmeasured_hadamard_walk_drifts():
    # From H|right⟩ = (|right⟩ + |left⟩)/√2 and H|left⟩ = (|right⟩ − |left⟩)/√2.
    law = ex.QuantumWalk.coined(cycle(9), shift="persistent").position(3, measured=False)
    assert {v: 8 * p for v, p in law.items() if p} == {3: 1, 1: 5, 8: 1, 6: 1}


@pytest.mark.parametrize("side", [3, 4, 5])
def test_the_persistent_shift_keeps_its_direction(side):
    graph = nx.grid_2d_graph(side, side, periodic=True)
    walk = ex.QuantumWalk.coined(graph, sympy.eye(4), "persistent", {((0, 0), (0, side - 1)): 1})
    assert walk.probability([(0, -step % side) for step in range(1, 8)]) == 1
    bouncing = ex.QuantumWalk.coined(nx.path_graph(3), {0: [[1]], 1: sympy.eye(2), 2: [[1]]}, "persistent")
    assert bouncing.probability([1, 2, 1, 0, 1]) == 0 or bouncing.probability([1, 2, 1, 0, 1]) == 1


def test_graphs_in_every_form():
    arcs = [*cycle(4), *((v, u) for u, v in cycle(4))]
    walks = [ex.QuantumWalk.coined(graph) for graph in (cycle(4), arcs, nx.cycle_graph(4), nx.DiGraph(arcs))]
    assert len(set(walks)) == 1
    multigraph = ex.QuantumWalk.coined(nx.MultiGraph([(0, 1), (0, 1), (1, 1)]), "grover")
    assert multigraph.edges == ((0, 1), (0, 1), (1, 0), (1, 0), (1, 1))
    assert multigraph.probability([1, 1]) == Rational(4, 9)


def test_kraus_operators_act_on_a_mixed_state():
    rng = random.Random(3)
    isometry = random_unitary(6, rng)[:, :2]
    kraus = {"a": [isometry[:2, :], isometry[2:4, :]], "b": [isometry[4:, :]]}
    rho = sympy.Matrix([[2, 1 + I], [1 - I, 3]]) / 5
    model = ex.QuantumHMM(kraus, rho)
    for word in product("ab", repeat=3):
        state = numeric(rho)
        for symbol in word:
            state = sum((k * state * k.H for k in map(numeric, kraus[symbol])), mpmath.zeros(2))
        assert close(model.probability(word), state[0, 0] + state[1, 1])


def test_a_walk_with_a_parameter():
    cos, sin = "(1 - t**2)/(1 + t**2)", "2*t/(1 + t**2)"
    walks = [
        ex.QuantumWalk.coined(cycle(3), [[cos, f"{sign}{sin}"], [sin, f"-({sign}{cos})"]], parameters=["t"])
        for sign in "+-"
    ]
    assert ex.equivalent(*walks)
    assert walks[0].subs({"t": "1/2"}).probability([1]) == Rational(9, 25)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: ex.QuantumWalk(cycle(2), [[1, 1], [0, 1]], [1, 0]), "not unitary"),
        (
            lambda: ex.QuantumWalk(cycle(2), sympy.eye(2), ["1 + sqrt(2)", 0]),
            r"squared norm 3 \+ 2\*sqrt\(2\), not 1",
        ),
        (lambda: ex.QuantumWalk(cycle(3), sympy.eye(2), [1, 0]), "unitary is 2 × 2.*3 × 3"),
        (lambda: ex.QuantumWalk([(0, 1, 2)], [[1]], [1]), "item 0 of edges"),
        (lambda: ex.QuantumWalk(cycle(2), [[0.7071, 0.7071], [0.7071, -0.7071]], [1, 0]), r"sqrt\(2\)/2"),
        (lambda: ex.QuantumWalk.coined(cycle(3), state={(0, 0): 1}), "not an edge"),
        (lambda: ex.QuantumWalk.coined(complete(4)), "a Hadamard coin has 1, 2, 4"),
        (lambda: ex.QuantumWalk.coined(complete(4), "grover", "persistent"), "needs a path, a cycle"),
        (lambda: ex.QuantumWalk.coined(cycle(3), "dice"), "coin is 'dice'"),
        (lambda: ex.QuantumWalk.coined(cycle(3), shift="left"), "shift is 'left'"),
        (lambda: ex.QuantumWalk.coined(cycle(3), [[1, 0], [1, 0]]), "coin at vertex 0 is not unitary"),
        (lambda: ex.QuantumWalk.coined(cycle(3), [[1]]), "the vertex has 2 arcs"),
        (lambda: ex.QuantumWalk.coined(nx.DiGraph(cycle(3))), "has no reverse"),
        (lambda: ex.QuantumWalk.coined([]), "no edge"),
        (lambda: ex.QuantumWalk.coined(cycle(3)).position(-1), "steps is -1; give a whole number from 0"),
        (lambda: ex.QuantumHMM({"a": sympy.eye(2)}, [[1, 0], [0, 0]]), r"write a single operator K as \[K\]"),
        (lambda: ex.QuantumHMM({"a": [[["1/2"]]]}, [[1]]), "do not preserve the trace"),
        (lambda: ex.QuantumHMM({"a": [sympy.eye(2)]}, [[2, 0], [0, -1]]), "negative eigenvalue"),
    ],
)
def test_bad_input(build, message):
    with pytest.raises(ex.InputError, match=message):
        build()


def test_a_model_past_the_limits_is_refused():
    def loops(unitary):
        return ex.QuantumWalk([(0, 0)] * unitary.shape[0], unitary, {(0, 0): 1})

    with pytest.raises(ex.InputError, match="more than 1000000 coordinates"):
        loops(scipy.sparse.identity(1001, dtype=int)).probability([0])
    with pytest.raises(ex.InputError, match="more than 10000000 terms"):
        loops(np.full((60, 60), Fraction(1, 30)) - np.eye(60, dtype=int)).probability([0])
    with pytest.raises(ex.InputError, match="rho is too large"):
        ex.QuantumHMM({"a": [np.eye(60)]}, np.diag([1] + [0] * 59))

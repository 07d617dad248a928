"""Walks that are built to differ by a change of basis. The answer is multiplied out again in floats."""

import random

import numpy as np
import pytest
import sympy
from sympy import I, Matrix, Rational, cos, diag, exp, eye, sin, sqrt

import exactid as ex

TRIANGLE, SQUARE = [(0, 1), (1, 2), (2, 0)], [(0, 1), (1, 2), (2, 3), (3, 0)]
GRAPHS = [TRIANGLE, SQUARE, [*TRIANGLE, (2, 3)], [*TRIANGLE, (3, 4)]]
PHASES = [1, -1, I, (3 + 4 * I) / 5]


def random_unitary(rng, size):
    """A product of reflections and phases, over the Gaussian rationals."""
    v = Matrix([rng.randint(1, 3) + I * rng.randint(-2, 2) for _ in range(size)])
    return ((eye(size) - 2 * v * v.H / (v.H * v).expand()[0]) * diag(*rng.choices(PHASES, k=size))).expand()


def changed(walk, rng, phase=1, conjugated=False):
    """With its edges in another order too."""
    size = len(walk.edges)
    change, order = sympy.zeros(size), rng.sample(range(size), size)
    for vertex in walk.alphabet:
        rows = [i for i in range(size) if walk.edges[order[i]][0] == vertex]
        block = random_unitary(rng, len(rows))
        for (a, i), (b, j) in ((x, y) for x in enumerate(rows) for y in enumerate(rows)):
            change[i, order[j]] = block[a, b]
    unitary, state = (x.conjugate() if conjugated else x for x in (walk.unitary, walk.state))
    unitary = (phase * (change * unitary).expand() * change.H).expand()
    return ex.QuantumWalk([walk.edges[i] for i in order], unitary, list((change * state).expand()))


def assert_changes(first, second, values=()):
    change = ex.equivalent(first, second).basis_change

    def floats(matrix):
        return np.array(matrix.subs(values).evalf(), dtype=complex)

    w, unitary, state = map(floats, (change.matrix, first.unitary, first.state))
    if change.conjugated:
        unitary, state = unitary.conj(), state.conj()
    assert np.allclose(w @ w.conj().T, np.eye(len(w)))
    assert np.allclose(complex(change.phase.subs(values)) * w @ unitary @ w.conj().T, floats(second.unitary))
    assert np.allclose(w @ state, floats(second.state))
    assert all(second.edges[i][0] == first.edges[j][0] for i, j in zip(*w.nonzero(), strict=True))
    assert sum(block.rows for block in change.blocks.values()) == len(w)
    assert ex.verify(change.certificate.to_json(), against=[first, second], patient=True)
    return change


@pytest.mark.parametrize("conjugated", [False, True])
def test_random_block_unitaries(conjugated, cases):
    rng = random.Random(conjugated)
    for k in range(cases(quick=4)):
        graph = GRAPHS[k % len(GRAPHS)]
        ends = [vertex for edge in graph for vertex in edge]
        walk = ex.QuantumWalk.coined(graph, {v: random_unitary(rng, ends.count(v)) for v in set(ends)})
        change = assert_changes(walk, changed(walk, rng, PHASES[(k + k // 4 + 2) % 4], conjugated))
        assert conjugated or not change.conjugated


def test_a_conjugate_that_no_change_of_basis_gives():
    walk = ex.QuantumWalk.coined([(i, j) for i in range(4) for j in range(i)], "fourier")
    plain = ex.QuantumWalk(walk.edges, walk.unitary.conjugate(), list(walk.state))
    assert assert_changes(walk, plain).matrix == eye(12)
    assert str(ex.equivalent(walk, plain)).endswith("differ only by complex conjugation.")


def test_an_idle_degree_of_freedom():
    walk = ex.QuantumWalk.coined(TRIANGLE, "hadamard")
    edges = [edge for edge in walk.edges for _ in range(2)]
    doubled = ex.QuantumWalk(edges, sympy.kronecker_product(walk.unitary, eye(2)), [1] + [0] * 11)
    assert_changes(doubled, changed(doubled, random.Random(0), I))


def test_an_unreachable_part_may_need_a_root():
    edges, turn = [(0, 0), (1, 1), (1, 1)], Matrix([[1, 1], [1, -1]]) / sqrt(2)
    assert_changes(*(ex.QuantumWalk(edges, diag(1, x), [1, 0, 0]) for x in (turn, diag(1, -1))))


def test_a_symbolic_phase_and_angle():
    x, y = sympy.symbols("x y", real=True)
    coin = Matrix([[cos(x), sin(x)], [sin(x), -cos(x)]])
    pair = (ex.QuantumWalk.coined(SQUARE, each) for each in (coin, exp(I * y) * coin))
    assert assert_changes(*pair, {x: Rational(1, 3), y: 2}).matrix == eye(8)


@pytest.mark.parametrize(
    "pair",
    [
        lambda: (
            ex.QuantumWalk.coined(TRIANGLE, {0: c, 1: "hadamard", 2: "hadamard"})
            for c in ("hadamard", I * Matrix([[1, 1], [1, -1]]) / sqrt(2) * diag(1, I))
        ),
        lambda: (ex.QuantumWalk([(0, 0), (1, 1)], diag(1, x), [1, 0]) for x in (1, -1)),
        lambda: (ex.QuantumWalk([(0, 0)] * n, eye(n), [1] + [0] * (n - 1)) for n in (1, 2)),
    ],
)
def test_equivalent_walks_that_differ_by_more(pair):
    result = ex.equivalent(*pair())
    assert result and result.basis_change is None
    assert str(result) == "equivalent" and result.to_json()["basis_change"] is None


def test_it_is_found_only_when_wanted():
    walk = ex.QuantumWalk.coined(TRIANGLE, "hadamard")
    result = ex.equivalent(walk, changed(walk, random.Random(1), I))
    assert "basis_change" not in vars(result)
    assert "a change of basis inside the vertices and a global phase" in str(result)
    assert "W mixes only edges that leave one vertex" in str(result.explain())
    assert result.to_json()["basis_change"]["phase"] == "I"
    assert ex.equivalent(walk, ex.QuantumWalk.coined(TRIANGLE, "grover")).basis_change is None

"""Large sparse models, whose witnesses are of other forms than those of small ones."""

import json
import random
from fractions import Fraction
from itertools import product

import pytest
import sympy
from flint import fmpq, fmpq_mat

import exactid as ex
from benchmarks.families import random_hmm, redundant
from benchmarks.large_forms import hypercube
from benchmarks.realisation import markov_of_order


@pytest.fixture
def small_is_large(monkeypatch):
    monkeypatch.setattr("exactid.search.modular.sequence.FEW_STATES", 1)
    monkeypatch.setattr("exactid.fields.sparse.FEW_UNKNOWNS", 1)
    monkeypatch.setattr("exactid.search.modular.minors.FEW_COLUMNS", 1)
    monkeypatch.setattr("exactid.processes.minimization.MAX_SPELLED_ENTRIES", 1)


def coarse_chain(seed):
    """A chain of order 3 with few distinct laws, so that many states depend on others."""
    rng = random.Random(seed)
    laws = [Fraction(rng.randint(1, 3), 4) for _ in range(8)]
    move = [[{2 * i % 8: p, (2 * i + 1) % 8: 1 - p}.get(j, 0) for j in range(8)] for i, p in enumerate(laws)]
    return [1] + [0] * 7, move, [[1 - i % 2, i % 2] for i in range(8)]


def hankel_rank(start, move, emit):
    def exact(rows):
        return fmpq_mat([[fmpq(x.numerator, x.denominator) for x in row] for row in rows])

    steps = [exact([[e[a] * x for x in row] for e, row in zip(emit, move, strict=True)]) for a in (0, 1)]
    rows, columns = [exact([start])], [exact([[1]] * 8)]
    for _ in range(7):
        rows = [rows[0], *(row * step for row, step in product(rows, steps))]
        columns = [columns[0], *(step * column for column, step in product(columns, steps))]
    before, after = (fmpq_mat([v.entries() for v in side]) for side in (rows, columns))
    return (before.rref()[0] * after.rref()[0].transpose()).rank()


@pytest.mark.parametrize("seed", range(8))
def test_dimensions_agree_with_the_hankel_matrix(small_is_large, seed):
    model = ex.HMM(*coarse_chain(seed))
    result = ex.minimize(model)
    data = result.certificate.to_json()
    assert "mixtures" in data["witness"]["minor"]
    assert result.dimension == hankel_rank(*coarse_chain(seed)) == result.V.rank()
    assert ex.verify(data, against=[model, result.model])
    assert "g(i + j)" in str(result.explain())
    assert ex.markov_order(model).order <= 3
    assert ex.smallest_hmm(model).bounds[0] >= result.dimension


@pytest.mark.parametrize("entry", ["sqrt(2)", "I", "sqrt(3)*I + 1", "p", "1/(1 + p)"])
def test_a_sequence_over_other_fields(small_is_large, entry):
    # The weights are 1ᵏ + 3ᵏ + entryᵏ.
    moves = {"a": [[1, 0, 0], [0, 3, 0], [0, 0, entry]]}
    result = ex.minimize(ex.WeightedAutomaton([1] * 3, moves, [1] * 3, parameters=["p"] * ("p" in entry)))
    assert result.dimension == 3 and "mixtures" in result.certificate.witness["minor"]
    assert ex.verify(result.certificate.to_json())


@pytest.mark.parametrize("seed", range(4))
def test_laws_agree_with_sympy(small_is_large, seed):
    _, move, _ = arguments = coarse_chain(seed)
    (law,) = (sympy.Matrix(move).T - sympy.eye(8)).nullspace()
    assert ex.stationary(ex.HMM(*arguments)).startprob == law.T / sum(law)


@pytest.mark.parametrize("coin", ["fourier", "grover"])
def test_a_walk_on_the_cube_settles_on_the_uniform_law(coin):
    walk = ex.QuantumWalk.coined(hypercube(3), coin)
    laws = ex.ergodic(walk).stationary
    assert laws.law == sympy.eye(24) / 24
    assert laws.certificate.witness["others"]["singles"] and ex.verify(laws.certificate.to_json())


def test_a_long_line_has_a_geometric_law():
    size = 2500
    moves = [[i, min(i + 1, size - 1), "1/3"] for i in range(size)]
    moves += [[i, max(i - 1, 0), "2/3"] for i in range(size)]
    chain = ex.HMM([1] + [0] * (size - 1), {"shape": [size, size], "entries": moves}, [[1]] * size)
    assert ex.stationary(chain).startprob[0] == sympy.Rational(2 ** (size - 1), 2**size - 1)


@pytest.mark.parametrize("arguments", [markov_of_order(4, 4), random_hmm(12, 30, random.Random(0))])
def test_a_certificate_stays_near_the_size_of_its_model(arguments):
    data = ex.minimize(ex.HMM(*arguments)).certificate.to_json()
    assert len(json.dumps(data)) < 4 * len(json.dumps(data["claim"]["models"][0]))


def test_a_hankel_table_with_short_and_long_dependences():
    for plain in random_hmm(9, 3, random.Random(0)), redundant(6, letters=3)[0]:
        table = ex.hankel(ex.HMM(*plain))
        rows = fmpq_mat([[fmpq(x.p, x.q) for x in row] for row in table.matrix.T.tolist()]).rref()[0].tolist()
        pivots = [next(j for j, x in enumerate(row) if x) for row in rows if any(row)]
        assert table.basis_suffixes == tuple(table.suffixes[j] for j in pivots)


def test_the_limit_of_a_gamblers_ruin():
    size, start = 300, 100
    moves = [[i, i + step, "1/2"] for i in range(1, size) for step in (-1, 1)] + [[0, 0, 1], [size, size, 1]]
    move = {"shape": [size + 1] * 2, "entries": moves}
    chain = ex.HMM([int(i == start) for i in range(size + 1)], move, [[1]] * (size + 1))
    limit = ex.stationary(chain, "limit").startprob
    assert (limit[0], limit[size]) == (sympy.Rational(2, 3), sympy.Rational(1, 3))

"""Other libraries' objects, against the real packages."""

from fractions import Fraction
from itertools import product

import hiperwalk
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import sympy
from hmmlearn import hmm, vhmm

import exactid as ex

SOURCE = ex.HMM(
    [1, 0, 0],
    [[0.7, 0.2, 0.1], [0.1, 0.6, 0.3], [0.3, 0.1, 0.6]],
    [[0.8, 0.1, 0.1], [0.1, 0.7, 0.2], [0.1, 0.2, 0.7]],
)


def fit(seed, kind=hmm.CategoricalHMM):
    return kind(3, n_iter=40, random_state=seed).fit(ex.to_hmmlearn(SOURCE).sample(300, random_state=0)[0])


def categorical(start, move, emit):
    model = hmm.CategoricalHMM(len(start))
    model.startprob_, model.transmat_, model.emissionprob_ = start, move, emit
    return model


@pytest.fixture(scope="module", params=range(4))
def fitted(request):
    return fit(request.param)


def test_probability_agrees_with_score(fitted):
    model = ex.from_hmmlearn(fitted)
    assert model.lifting.rounded
    for word in [*product(range(3), repeat=2), (0, 1, 2, 2, 1, 0, 0, 2) * 3]:
        expected = np.exp(fitted.score(np.array(word)[:, None]))
        assert float(model.probability(word)) == pytest.approx(expected, rel=1e-11, abs=0)


def test_a_fit_is_equivalent_to_its_own_permutation(fitted):
    order = [2, 0, 1]
    moved = categorical(
        fitted.startprob_[order], fitted.transmat_[order][:, order], fitted.emissionprob_[order]
    )
    assert ex.equivalent(ex.from_hmmlearn(fitted), ex.from_hmmlearn(moved))


@pytest.mark.parametrize("share", [0.3, 1 / 3, 0.7310585786300049])
def test_a_state_split_in_floats_is_never_called_different(fitted, share):
    copies, shares = [0, 1, 2, 1], np.array([1, share, 1, 1 - share])
    split = categorical(
        fitted.startprob_[copies] * shares,
        fitted.transmat_[copies][:, copies] * shares,
        fitted.emissionprob_[copies],
    )
    assert ex.equivalent(ex.from_hmmlearn(fitted), ex.from_hmmlearn(split)).verdict != "no"


def test_a_fit_from_another_start_is_different_with_a_word(fitted):
    other = fit(99)
    result = ex.equivalent(ex.from_hmmlearn(fitted), ex.from_hmmlearn(other))
    assert result.verdict == "no"
    scores = [np.exp(model.score(np.array(result.word)[:, None])) for model in (fitted, other)]
    assert list(map(float, result.probabilities)) == pytest.approx(scores, rel=1e-9, abs=0)
    assert result.probabilities[0] != result.probabilities[1]


def test_the_way_back_keeps_the_parameters(fitted):
    back = ex.to_hmmlearn(ex.from_hmmlearn(fitted, "xyz"))
    for name in ("startprob_", "transmat_", "emissionprob_"):
        np.testing.assert_allclose(getattr(back, name), getattr(fitted, name), rtol=1e-14)


def test_the_way_back_takes_surds():
    back = ex.to_hmmlearn(ex.HMM([1], [[1]], [["sqrt(2)/2", "1 - sqrt(2)/2"]]))
    assert np.exp(back.score([[0], [0]])) == pytest.approx(0.5)


def test_variational_and_single_trial_models():
    fitted = fit(0, vhmm.VariationalCategoricalHMM)
    assert float(ex.from_hmmlearn(fitted).probability([0, 2])) == pytest.approx(
        np.exp(fitted.score([[0], [2]]))
    )
    counts = hmm.MultinomialHMM(1, n_trials=1).fit(np.array([[1, 0], [0, 1], [0, 1], [0, 1]]))
    assert ex.from_hmmlearn(counts).probability([1]) == Fraction(3, 4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ex.from_hmmlearn(hmm.MultinomialHMM(2, n_trials=5)), "emits counts"),
        (lambda: ex.from_hmmlearn(hmm.GaussianHMM(2)), "no startprob_; fit it"),
        (lambda: ex.from_hmmlearn(SOURCE), "no model of hmmlearn"),
        (lambda: ex.from_hmmlearn(hmm.CategoricalHMM(2)), "no startprob_; fit it"),
        (lambda: ex.to_hmmlearn(ex.HMM([1], [[1]], [["p", "1-p"]], parameters=["p"])), "subs"),
        (lambda: ex.to_hmmlearn(ex.WeightedAutomaton([1], {"a": [[2]]}, [1])), "give an HMM"),
        (lambda: ex.from_hiperwalk(hiperwalk.ContinuousTime(hiperwalk.Cycle(3)), [1, 0, 0]), "Coined"),
        (lambda: ex.from_hiperwalk(hiperwalk.Coined(hiperwalk.Cycle(2)), [1, 0, 0, 0]), "one number"),
        (lambda: ex.from_networkx(nx.path_graph(2), 0), "give a networkx DiGraph"),
        (lambda: ex.from_networkx(nx.DiGraph([(0, 0)]), 1), "not a node"),
        (lambda: ex.from_networkx(nx.DiGraph([(0, 0)]), 0), "has no 'weight'"),
        (lambda: ex.from_networkx(nx.DiGraph([(0, 0, {"weight": 1})]), 0), "label=None"),
    ],
)
def test_refusals_name_the_cause(call, message):
    with pytest.raises(ex.InputError, match=message):
        call()


def measured(walk, state, word):
    """The probability of a word by collapsing hiperwalk's own state at each step."""
    for vertex in word:
        state = walk.simulate(range=(1, 2), state=state)[0] * (walk.uniform_state(vertices=[vertex]) != 0)
    return np.linalg.norm(state) ** 2


WALKS = {
    "cycle": lambda: hiperwalk.Coined(hiperwalk.Cycle(4)),
    "flipflop": lambda: hiperwalk.Coined(hiperwalk.Cycle(5), shift="flipflop"),
    "adjacency": lambda: hiperwalk.Coined(hiperwalk.Graph(nx.cycle_graph(4))),
    "line": lambda: hiperwalk.Coined(hiperwalk.Line(4)),
    "fourier": lambda: hiperwalk.Coined(hiperwalk.Complete(4), coin="fourier"),
    "marked": lambda: hiperwalk.Coined(hiperwalk.Hypercube(3), coin="grover", marked=[1]),
    "grid": lambda: hiperwalk.Coined(hiperwalk.Grid(3)),
    "loop": lambda: hiperwalk.Coined(hiperwalk.Graph(np.array([[1, 1, 1], [1, 0, 1], [1, 1, 0]]))),
    "multigraph": lambda: hiperwalk.Coined(
        hiperwalk.Multigraph(np.array([[0, 2, 1], [2, 0, 1], [1, 1, 0]])),
        shift=np.eye(8)[[3, 4, 6, 0, 1, 7, 2, 5]],
    ),
}


@pytest.mark.parametrize("name", WALKS)
def test_a_walk_of_hiperwalk_keeps_its_law(name):
    walk = WALKS[name]()
    for state in (walk.ket(1), walk.state([(1, 0), (1j, 1), (-1, 2)])):
        model = ex.from_hiperwalk(walk, state)
        for word in product(model.alphabet[:4], repeat=2):
            assert float(model.probability(word)) == pytest.approx(measured(walk, state, word))


def test_a_graph_keeps_its_names():
    graph = nx.DiGraph()
    graph.add_nodes_from([("dry", {"label": {"warm", "bright"}}), ("wet", {"label": "rain"})])
    graph.add_weighted_edges_from([("dry", "dry", "1 - p"), ("dry", "wet", "p"), ("wet", "dry", 1)])
    model = ex.from_networkx(graph, {"wet": 0.25, "dry": 0.75}, parameters=["p"])
    assert model.states == ("dry", "wet")
    assert model.probability([("bright", "warm"), "rain"]) == 3 * sympy.Symbol("p") / 4


@pytest.mark.parametrize("kind", [np.array, np.float32, scipy.sparse.csr_array, sympy.Matrix, pd.DataFrame])
def test_each_container_gives_the_same_model(kind):
    move, emit = [[0.3, 0.7], [0.06, 0.94]], [[0.25, 0.75], [1, 0]]
    expected = ex.HMM([1, 0], [["3/10", "7/10"], ["3/50", "47/50"]], [["1/4", "3/4"], [1, 0]])
    assert ex.HMM([1, 0], kind(move), kind(emit)) == expected


def test_frames_are_matched_by_their_labels():
    move = pd.DataFrame([[0.7, 0.3], [1, 0]], index=["dry", "wet"], columns=["wet", "dry"])
    emit = pd.DataFrame([[0, 1], [1, 0]], index=["wet", "dry"], columns=["sun", "rain"])
    model = ex.HMM(pd.Series({"wet": 0, "dry": 1}), move, emit)
    assert model.probability(["sun", "rain"]) == Fraction(7, 10)


def test_a_fit_that_never_visits_a_state():
    fitted = hmm.CategoricalHMM(3, init_params="", n_iter=5)
    fitted.startprob_ = np.array([0.6, 0.4, 0])
    fitted.transmat_ = np.array([[0.7, 0.3, 0], [0.2, 0.8, 0], [0.3, 0.3, 0.4]])
    fitted.emissionprob_ = np.array([[0.9, 0.1], [0.2, 0.8], [0.5, 0.5]])
    fitted.fit(np.random.default_rng(0).integers(2, size=(60, 1)))
    assert not fitted.transmat_[2].any()
    model, emit = ex.from_hmmlearn(fitted), fitted.emissionprob_
    expected = (fitted.startprob_ * emit[:, 0]) @ fitted.transmat_ @ emit[:, 1]
    assert float(model.probability([0, 1])) == pytest.approx(expected, rel=1e-11)
    assert len(model.states) == 3 and ex.identifiable(model).verdict != "yes"

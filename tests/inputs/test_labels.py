"""However it is labelled and shuffled, a model is the one that plain lists give, or is refused."""

import random
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import exactid as ex

START = [0.5, 0.3, 0.2]
MOVE = [[0.1, 0.9, 0], [0.2, 0.3, 0.5], [0.6, 0, 0.4]]
EMIT = [[0.25, 0.75], [0.9, 0.1], [1, 0]]
SIGMA = [[4, 1, 2], [1, 5, 3], [2, 3, 6]]
ROTATION = [["2/3", "-1/3", "2/3"], ["2/3", "2/3", "-1/3"], ["-1/3", "2/3", "2/3"]]
STATE = ["3/5", 0, "4/5"]
EDGES = [(0, 1), (1, 0), (1, 1)]
LOADINGS = [[0.9, 0.3], [0.7, 0.5], [0.6, 0.4]]
CORRELATIONS = [[1, 0.5, 0.2], [0.5, 1, 0.1], [0.2, 0.1, 1]]


def shuffled(pairs, draw):
    pairs = list(pairs)
    return dict(draw.sample(pairs, len(pairs)))


def vector(values, labels, draw):
    return draw.choice([dict, pd.Series])(shuffled(zip(labels, values, strict=True), draw))


def matrix(rows, down, across, draw):
    """A frame, a dict of rows or a list of named Series, each in an order of its own."""
    keyed = shuffled(zip(down, (vector(row, across, draw) for row in rows), strict=True), draw)
    series = [pd.Series(row, name=name) for name, row in keyed.items()]
    return draw.choice([keyed, series, pd.DataFrame(series)])


@pytest.fixture(params=range(12))
def draw(request):
    return random.Random(request.param)


@pytest.mark.parametrize("states", ["xyz", [0, 1, 2]])
def test_an_hmm(draw, states):
    parts = vector(START, states, draw), matrix(MOVE, states, states, draw), matrix(EMIT, states, "ab", draw)
    plain = ex.HMM(START, MOVE, EMIT, "ab", states)
    assert ex.HMM(*parts, alphabet="ab", states=states) == plain
    assert ex.HMM(*parts).probability("abba") == plain.probability("abba")


def test_the_matrices_of_a_mealy_model_are_matched_before_their_rows_are_summed(draw):
    plain = ex.HMM(START, MOVE, EMIT, "ab", "xyz").as_mealy()
    moves = {a: matrix(move.tolist(), "xyz", "xyz", draw) for a, move in plain.transitions.items()}
    assert ex.MealyHMM(START, moves, states="xyz") == plain


def test_matrices_in_a_series_keep_their_symbols():
    moves = pd.Series({"b": [[0.25]], "a": [[0.75]]})
    assert ex.MealyHMM([1], moves, alphabet="ab").probability("a") == Fraction(3, 4)


def test_a_walk(draw):
    unitary, state = matrix(ROTATION, EDGES, EDGES, draw), vector(STATE, EDGES, draw)
    assert ex.QuantumWalk(EDGES, unitary, state) == ex.QuantumWalk(EDGES, ROTATION, STATE)


def test_kraus_operators(draw):
    keep, flip, rho = [["3/5", 0], [0, "4/5"]], [[0, "3/5"], ["4/5", 0]], [[1, 0], [0, 0]]
    first, second, start = (matrix(rows, "ge", "ge", draw) for rows in (keep, flip, rho))
    assert ex.QuantumHMM({"a": [first], "b": [second]}, start).probability("ba") == Fraction(256, 625)


def test_coins(draw):
    graph, heads = [("o", leaf) for leaf in "xyz"], "xyz"
    coins = dict.fromkeys(heads, "grover")
    plain = ex.QuantumWalk.coined(graph, {**coins, "o": ROTATION})
    for labels in (heads, graph, range(3)):
        coin = matrix(ROTATION, labels, labels, draw)
        assert ex.QuantumWalk.coined(graph, {**coins, "o": coin}) == plain


def test_a_coin_that_all_vertices_share():
    triangle, coin = [(0, 1), (1, 2), (2, 0)], [["3/5", "-4/5"], ["4/5", "3/5"]]
    plain = ex.QuantumWalk.coined(triangle, coin)
    named = pd.DataFrame(coin, ["on", "back"], ["on", "back"])
    assert ex.QuantumWalk.coined(triangle, pd.DataFrame(coin).loc[[1, 0]]) == plain
    assert ex.QuantumWalk.coined(triangle, named) == plain
    with pytest.raises(ex.InputError, match="neither by name nor surely by position"):
        ex.QuantumWalk.coined(triangle, named.loc[["back", "on"]])


def test_covariances_and_loadings(draw):
    assert ex.Covariance(matrix(SIGMA, "abc", "abc", draw), names="abc") == ex.Covariance(SIGMA, names="abc")
    assert ex.Star(vector(START, "abc", draw), names="abc") == ex.Star(START, names="abc")


def test_a_tree(draw):
    clusters = [vector(row, names, draw) for row, names in zip(LOADINGS, ["ab", "cd", "ef"], strict=True)]
    plain = ex.LatentTree(LOADINGS, CORRELATIONS, names="abcdef")
    assert ex.LatentTree(clusters, matrix(CORRELATIONS, range(3), range(3), draw), names="abcdef") == plain
    latent = matrix(CORRELATIONS, "FGH", "FGH", draw)
    assert ex.LatentTree(dict(zip("FGH", clusters, strict=True)), latent, names="abcdef") == plain
    series = [pd.Series(cluster, name=name) for name, cluster in zip("FGH", clusters, strict=True)]
    assert ex.LatentTree(series, latent, names="abcdef") == plain


def test_a_default_index_is_matched_to_shuffled_numbers():
    start, move, emit = pd.Series(START), pd.DataFrame(MOVE), pd.DataFrame(EMIT)
    assert ex.HMM(start, move[[1, 2, 0]], emit.loc[[2, 0, 1]]) == ex.HMM(START, MOVE, EMIT)
    assert ex.HMM(start, move, emit.loc[::-1], states="xyz") == ex.HMM(START, MOVE, EMIT, states="xyz")
    assert ex.Covariance(pd.DataFrame(SIGMA).loc[[2, 0, 1]]) == ex.Covariance(SIGMA)


def test_numbers_match_their_text_as_read_csv_gives_them():
    move = pd.DataFrame(MOVE, [1, 2, 3], ["1", "2", "3"]).loc[[3, 1, 2]]
    assert ex.HMM(START, move, EMIT, states=[1, 2, 3]) == ex.HMM(START, MOVE, EMIT, states=[1, 2, 3])


def test_the_columns_of_a_symmetric_frame_name_its_rows():
    for index in (None, ["1. a", "2. b", "3. c"]):
        frame = pd.DataFrame(SIGMA, index, list("abc"))
        assert ex.Covariance(frame, names="cab").matrix.tolist() == [[6, 2, 3], [2, 4, 1], [3, 1, 5]]


def test_other_names_rename_by_position():
    assert ex.Star(pd.Series(START, list("abc")), names="xbz") == ex.Star(START, names="xbz")
    assert ex.HMM(START, MOVE, pd.DataFrame(EMIT), alphabet=[1, 0]) == ex.HMM(START, MOVE, EMIT, [1, 0])


def test_the_dicts_of_a_law_may_leave_out_zeros():
    move = {"z": {"x": 0.6, "z": 0.4}, "x": {"y": 0.9, "x": 0.1}, "y": dict(zip("xyz", MOVE[1], strict=True))}
    emit = {"x": {"a": 0.25, "b": 0.75}, "z": {"a": 1}, "y": {"b": 0.1, "a": 0.9}}
    assert ex.HMM({"y": 1}, move, emit, "ab", "xyz") == ex.HMM([0, 1, 0], MOVE, EMIT, "ab", "xyz")
    assert ex.HMM({"y": 1}, move, emit).probability("bb") == Fraction(1, 10) * Fraction(18, 100)
    assert ex.HMM({2: 1}, MOVE, EMIT) == ex.HMM([0, 0, 1], MOVE, EMIT)


FRAME = pd.DataFrame(MOVE, list("xyz"), list("xyz"))
CROSSED = [pd.Series({"x": 0.3, "y": 0.7}), pd.Series({"y": 0.9, "x": 0.1})]


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: ex.HMM([1, 0], CROSSED, [[1], [1]]), "different orders.*states="),
        (lambda: ex.HMM([1, 0], [{"y": 1}, {"x": 1}], np.eye(2)), "different orders"),
        (lambda: ex.HMM([1, 0], [*CROSSED[:1], [1]], [[1], [1]]), "row 1 has 1 entries"),
        (lambda: ex.HMM(START, MOVE, pd.DataFrame(EMIT).loc[[2, 0, 1]]), "number the states out of order"),
        (lambda: ex.HMM(START, FRAME.loc[list("zxy")], EMIT, states="uvw"), "different orders"),
        (lambda: ex.HMM(START, FRAME, EMIT, states="yxw"), "neither by name"),
        (lambda: ex.HMM(START, FRAME, EMIT, states="ZXY"), "neither by name"),
        (lambda: ex.HMM({"w": 1}, FRAME, EMIT), r"entries of startprob are labelled \['w'\]"),
        (lambda: ex.Star(pd.Series(START).sort_values(), names="abc"), "neither by name"),
        (lambda: ex.Covariance([{"a": 1}, {"a": 0.5, "b": 1}]), "use the same labels"),
        (lambda: ex.LatentTree([{"a": 0.5}, {"b": 0.5}], np.eye(2), names="ba"), "cluster by cluster"),
    ],
)
def test_what_cannot_be_matched_is_refused(build, message):
    with pytest.raises(ex.InputError, match=message):
        build()

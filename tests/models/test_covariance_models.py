import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from math import prod
from random import Random
from statistics import mean

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import sympy
from sympy import Rational

import exactid as ex

SCORES = [[1, 2, 5], [2, 2, 3], [4, 5, 3], [3, 1, 1]]
EDGES = [("y", "a", 0.9), ("y", "b", "-1/3"), ("y", "z", 0.5), ("z", "c", 0.7), ("z", "d", 1)]

MODELS = {
    "matrix": lambda: ex.Covariance([[2, "sqrt(2)"], ["sqrt(2)", 3]], names=["x", 7]),
    "rounded": lambda: ex.Covariance(np.cov(np.random.default_rng(0).normal(size=(3, 9)))),
    "scores": lambda: ex.Covariance.from_scores([*SCORES, [1, None, 1]], notes=["From a survey."]),
    "rounded scores": lambda: ex.Covariance.from_scores(np.random.default_rng(0).normal(size=(9, 3))),
    "sparse": lambda: ex.Covariance(np.eye(60)),
    "star": lambda: ex.Star([0.9, "-sqrt(3)/2", 0], names="abc"),
    "symbolic star": lambda: ex.Star(["a", "1/(2 + a)"], parameters=["a"]),
    "tree": lambda: ex.LatentTree([[0.9, 0.3], ["p"]], [[1, "p"], ["p", 1]], parameters=["p"]),
    "rounded tree": lambda: ex.LatentTree([[2**-0.5, 0.3], [0.1]], [[1, 3**-0.5], [3**-0.5, 1]]),
    "edges": lambda: ex.LatentTree.from_edges(EDGES),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_model_survives_its_file_and_a_pickle(name, tmp_path):
    model = MODELS[name]()
    model.save(tmp_path / "model.json")
    assert str(pickle.loads(pickle.dumps(model))) == str(model)  # a file spells decimals as fractions
    for copy in ex.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model)):
        assert (copy, hash(copy)) == (model, hash(model))
        assert (copy.notes, copy.variables, copy.covariance) == (
            model.notes,
            model.variables,
            model.covariance,
        )


def test_notes_do_not_affect_equality():
    assert ex.Covariance([[1]], notes=["Typed in."]) == ex.Covariance([[1]]) != ex.Covariance([[2]])


def test_a_frame_keeps_its_labels_and_is_put_in_one_order():
    frame = pd.DataFrame([[1, 3], [2, 1]], index=["b", "a"], columns=["a", "b"])
    model = ex.Covariance(frame)
    assert (model.variables, model.matrix.tolist()) == (("a", "b"), [[2, 1], [1, 3]])
    assert ex.Covariance(frame, names=["b", "a"]).matrix.tolist() == [[3, 1], [1, 2]]


@pytest.mark.parametrize(
    ("above", "below", "kept"),
    [
        (0.1 + 0.2, 0.3, "0.3"),
        ("0.123456789012345", "0.123456789012346", "0.123456789012345"),
        (1e-17, 0, "0"),
        (np.float32(0.3), np.nextafter(np.float32(0.3), np.float32(1)), "0.3"),
    ],
)
def test_asymmetry_in_the_last_digit_is_mended_and_reported(above, below, kept):
    model = ex.Covariance([[1, above], [below, 1]])
    assert model.matrix[0, 1] == model.matrix[1, 0] == Rational(kept)
    assert model == ex.Covariance([[1, below], [above, 1]])
    assert "row 0 column 1" in model.notes[0]
    assert model.notes[0] in str(model)
    assert model.notes[0] in str(ex.cmtfa(model))


def test_two_spellings_of_one_number_need_no_note():
    assert ex.Covariance([[1, 0.1], ["1/10", 1]]).notes == ()


@pytest.mark.parametrize(
    ("above", "below"), [(0.31, 0.32), ("1/3", "0.333333333333"), (0.3, 0.3 + 1e-12), (1, "I")]
)
def test_real_asymmetry_is_refused_naming_the_cell(above, below):
    with pytest.raises(ex.InputError, match=r"not symmetric: row 1 column 2 is .* row 2 column 1 is"):
        ex.Covariance([[1, 0, 0], [0, 1, above], [0, below, 1]])


def by_definition(rows):
    centred = [[x - mean(column) for x in column] for column in zip(*rows, strict=True)]
    return sympy.Matrix(centred) * sympy.Matrix(centred).T / (len(rows) - 1)


def test_sample_covariances_are_exact(cases):
    random = Random(0)
    for _ in range(cases(quick=20)):
        width, below = random.randint(1, 5), random.choice([1, 10, 7])
        rows = [
            [Fraction(random.randint(-50, 50), below) for _ in range(width)]
            for _ in range(random.randint(2, 30))
        ]
        expected = by_definition(rows)
        assert ex.Covariance.from_scores(rows).matrix == expected
        assert ex.Covariance.from_scores(np.array(rows, float)).matrix == expected


@pytest.mark.parametrize(
    "missing", [None, float("nan"), "NA", "", " ", pd.NA, np.float32("nan"), Decimal("NaN")]
)
def test_rows_with_a_missing_score_are_left_out_and_counted(missing):
    rows = [[missing, 1, 1], *SCORES, [2, missing, missing]]
    for table in rows, pd.DataFrame(rows):
        model = ex.Covariance.from_scores(table)
        assert model == ex.Covariance.from_scores(SCORES)
        assert "left out 2 of 6 rows" in model.notes[0]


def test_scores_keep_the_names_of_their_items():
    frame = pd.DataFrame([*SCORES, [None, 1, 1]], columns=["p", "q", "r"]).astype("Int64")
    assert ex.Covariance.from_scores(frame) == ex.Covariance.from_scores(SCORES, names="pqr")


def test_right_and_wrong_score_one_and_zero():
    answers = np.array(SCORES) > 2
    assert ex.Covariance.from_scores(answers) == ex.Covariance.from_scores(answers.astype(int))


def test_scores_do_not_overflow():
    assert ex.Covariance.from_scores(np.array([[2**62], [-(2**62)]])).matrix[0] == 2**125


def test_dominance_with_symbols_is_a_condition():
    a = sympy.Symbol("a", positive=True)
    star = ex.Star([a, "3/10", "-1/10"])
    for value, expected in [("1/10", True), ("1/5", False), ("2/5", False), ("1/2", True)]:
        assert bool(star.dominant.subs(a, Rational(value))) is star.subs({a: value}).dominant is expected
    assert star.margin.subs(a, 1) == Rational(3, 5)
    assert star.covariance[0, 2] == -a / 10


def test_a_trees_covariances_are_its_path_products(cases):
    random = Random(1)
    for _ in range(cases(quick=15)):
        graph = nx.Graph()
        for node in range(1, random.randint(3, 12)):
            graph.add_edge(node, random.randrange(node), weight=Fraction(random.randint(-5, 5), 5))
        tree = ex.LatentTree.from_edges(graph)
        assert set(tree.variables) == {node for node in graph if graph.degree[node] == 1}
        for (i, a), (j, b) in combinations(enumerate(tree.variables), 2):
            steps = nx.utils.pairwise(nx.shortest_path(graph, a, b))
            assert tree.covariance[i, j] == prod(graph.edges[step]["weight"] for step in steps)


def test_an_edge_list_gives_the_same_tree_as_its_clusters():
    tree = ex.LatentTree([[0.9, "-1/3"], [0.7, 1]], [[1, 0.5], [0.5, 1]], names="abcd")
    assert ex.LatentTree.from_edges(EDGES) == tree
    assert ex.LatentTree([ex.Star([0.9, "-1/3"]), [0.7, 1]], tree.correlations, names="abcd") == tree
    assert tree.margins == (Rational(17, 30), Rational(3, 10))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: ex.Covariance([]), "square"),
        (lambda: ex.Covariance([[1, 0], [float("nan"), 1]]), "row 1 column 0"),
        (lambda: ex.Covariance([[1, "I"], ["I", 1]]), "not real"),
        (lambda: ex.Covariance([[1]], names="ab"), "2 names"),
        (lambda: ex.Covariance([[1]], notes="one"), "notes"),
        (lambda: ex.Covariance({"shape": [10**5, 10**5], "entries": []}), "the limit is 3,000"),
        (lambda: ex.Covariance.from_scores([[1, 2], [None, 3]]), "1 complete row out of 2"),
        (lambda: ex.Covariance.from_scores([[None, 2], [1, 2], [1, 3], [4, "x"]]), "row 3 column 1"),
        (lambda: ex.Covariance.from_scores([[1.0], [float("inf")]]), "row 1 column 0"),
        (lambda: ex.Star([]), "empty"),
        (lambda: ex.Star([0.5, 1.5]), "alpha entry 1 is 3/2"),
        (lambda: ex.Star(["I/2"]), "not real"),
        (lambda: ex.Star(["a"], parameters="a").subs({"a": 2}), "from -1 to 1"),
        (lambda: ex.LatentTree(3, [[1]]), "list of lists"),
        (lambda: ex.LatentTree([[0.5], [0.5]], [[1]]), "2 clusters"),
        (lambda: ex.LatentTree([[0.5], []], np.eye(2)), "cluster 1 is empty"),
        (lambda: ex.LatentTree([[0.5]], [[2]]), "not 1"),
        (lambda: ex.LatentTree([[1]] * 3, [[1, 0.9, 0.9], [0.9, 1, 0], [0.9, 0, 1]]), "not positive semi"),
        (lambda: ex.LatentTree([[1]] * 4, [[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1]]), "semi"),
        (lambda: ex.LatentTree.from_edges(EDGES[:1]), "at least two edges"),
        (lambda: ex.LatentTree.from_edges([*EDGES, ("a", "b", 1)]), "cycle"),
        (lambda: ex.LatentTree.from_edges([*EDGES, ("e", "f", 1)]), "no path joins 'y' and 'e'"),
        (lambda: ex.LatentTree.from_edges([*EDGES, ("z", "e", 2)]), "weight 2"),
        (lambda: ex.LatentTree.from_edges(nx.path_graph(3)), "two nodes and a weight"),
    ],
)
def test_bad_models(build, message):
    with pytest.raises(ex.InputError, match=message):
        build()

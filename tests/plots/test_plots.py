import pickle
import sys
from fractions import Fraction
from math import comb
from xml.etree import ElementTree

import pygraphviz
import pytest

import exactid as ex
from exactid import examples, plots
from tests.display.documents import AWKWARD_NAMES


def edges(diagram):
    """(tail's label, head's label) → the edge's label, as Graphviz reads the DOT."""
    graph = pygraphviz.AGraph(string=diagram.dot)
    return {tuple(end.attr["label"] for end in edge): edge.attr["label"].strip() for edge in graph.edges()}


def texts(diagram):
    return [element.text for element in ElementTree.fromstring(diagram.svg).iterfind(".//{*}text")]


def heights(figure):
    return [[bar.get_height() for bar in bars] for bars in figure.axes[0].containers]


def test_a_mealy_diagram_has_every_move_and_start():
    assert edges(plots.state_diagram(examples.golden_mean())) == {
        ("A", "A"): "0: 1/2",
        ("A", "B"): "1: 1/2",
        ("B", "A"): "0: 1",
        ("start", "A"): "2/3",
        ("start", "B"): "1/3",
    }


def test_an_hmm_state_lists_its_emissions():
    found = edges(plots.state_diagram(examples.talk_hmm()))
    assert found[r"state 1\na: 0.25\nb: 0.5\nc: 0.25", r"state 2\na: 0.25\nb: 0.3\nc: 0.45"] == "0.7"


def test_an_automaton_shows_final_weights_surds_and_parameters():
    model = ex.WeightedAutomaton(["p"], {"a": [["sqrt(2)"]]}, [-3], parameters=["p"])
    assert edges(plots.state_diagram(model)) == {
        ("start", "0"): "p",
        ("0", "0"): "a: sqrt(2)",
        ("0", "end"): "-3",
    }


def test_a_walk_is_drawn_with_its_first_amplitudes():
    found = edges(plots.state_diagram(examples.hadamard_walk(5)))
    assert len(found) == 10
    assert {edge: label for edge, label in found.items() if label} == {("0", "1"): "1"}


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_in_a_diagram(name):
    shown = texts(plots.state_diagram(ex.MealyHMM([1], {name: [[1]]}, states=[name])))
    assert name in shown and f"{name}: 1" in [text.strip() for text in shown]


def test_a_name_stays_text_in_a_figure():
    coin = ex.HMM([1], [[1]], [["1/2", "1/2"]], alphabet=[r"$\nosuch$", "b"])
    figure = plots.word_probabilities(coin, coin, 1, labels=["_hidden", "$x^$"])
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert figure.legends[0].texts[0].get_text() == "_hidden"


def test_a_tree_is_recovered_from_its_correlations():
    correlations = [[1, "1/2", "1/6"], ["1/2", 1, "1/3"], ["1/6", "1/3", 1]]
    tree = ex.LatentTree([["1/5"], ["1/7"], ["1/9"]], correlations, names="abc")
    assert edges(plots.latent_diagram(tree)) == {
        ("F₀", "F₁"): "1/2",
        ("F₁", "F₂"): "1/3",
        ("F₀", "a"): "1/5",
        ("F₁", "b"): "1/7",
        ("F₂", "c"): "1/9",
    }


OWN_TREE = {("u", "a"): "0.9", ("u", "b"): "0.3", ("g", "u"): "0.5", ("g", "v"): "0.4", ("v", "c"): "0.72"}


@pytest.mark.parametrize("order", [1, -1], ids=["parent first", "child first"])
def test_a_tree_from_edges_is_drawn_as_given(order):
    """The root g has no observed child, so the clusters alone do not show it."""
    tree = ex.LatentTree.from_edges([(*ends[::order], weight) for ends, weight in OWN_TREE.items()])
    for copy in tree, pickle.loads(pickle.dumps(tree)):
        assert edges(plots.latent_diagram(copy)) == OWN_TREE


def test_a_drawn_tree_follows_substitution():
    given = [("g", "u", "p"), ("g", "v", "q"), ("u", "a", "1/2"), ("v", "b", "1/3")]
    tree = ex.LatentTree.from_edges(given, parameters=["p", "q"]).subs({"p": 0}).subs({"q": "1/5"})
    assert list(edges(plots.latent_diagram(tree)).values()) == ["0", "1/5", "1/2", "1/3"]


def test_a_correlation_that_no_path_explains_is_dashed():
    tree = ex.LatentTree([[0.5, 0.5]] * 3, [[1, 0.5, 0.4], [0.5, 1, 0.3], [0.4, 0.3, 1]])
    (dashed,) = (line for line in plots.latent_diagram(tree).dot.splitlines() if "dashed" in line)
    assert "0.3" in dashed


def test_only_a_dominant_loading_is_stressed():
    (stressed,) = (
        line
        for line in plots.latent_diagram(ex.Star([0.2, -0.9, 0.3])).dot.splitlines()
        if "penwidth" in line
    )
    assert "-0.9" in stressed
    assert "penwidth" not in plots.latent_diagram(ex.Star([0.5, 0.3, 0.2])).dot


def test_row_words_grow_on_the_left_and_column_words_on_the_right():
    found = edges(plots.search_tree(examples.talk_hmm()))
    assert (found["b", "cb"], found["a", "ac"]) == ("c", "c")
    coin = ex.HMM(["1/2"] * 2, [["1/2"] * 2] * 2, [[1, 0], [0, 1]], alphabet="ab")
    assert "a (pruned)" in texts(plots.search_tree(ex.basis_search(coin)))


def test_word_probabilities_match_symbols_by_name_and_mark_exact_differences():
    first = ex.HMM([1], [[1]], [["1/2", "1/4", "1/4"]], alphabet="abc")
    second = ex.HMM([1], [[1]], [["1/4 - 1e-30", "1/2", "1/4 + 1e-30"]], alphabet="dab")
    figure = plots.word_probabilities(first, second, 1)
    assert heights(figure) == [[0.5, 0.25, 0.25, 0], [0.5, 0.25, 0, 0.25]]
    assert [text.get_position()[0] for text in figure.axes[0].texts] == [1, 2, 3]
    assert heights(pickle.loads(pickle.dumps(figure))) == heights(figure)


def test_the_measured_hadamard_walk_is_binomial_and_the_other_is_not():
    measured, unmeasured = heights(plots.walk_positions(examples.hadamard_walk(7), 3))
    assert measured[::2] == [comb(3, k) / 8 for k in range(4)]
    assert unmeasured[::2] == [1 / 8, 1 / 8, 5 / 8, 1 / 8]


def test_the_trace_curve_follows_the_closed_form():
    plot = plots.trace_curve([0.3, -0.2]).axes[0]
    for x, trace in plot.lines[1].get_xydata():
        assert trace == pytest.approx(x**2 + 0.13 - max(x - 0.5, 0.1 - x, 0) ** 2)
    assert [(span.get_x(), span.get_width()) for span in plot.patches] == [(0, 0.1), (0.5, 0.5)]


def test_a_star_lies_in_the_middle_triangle_exactly_when_it_is_not_dominant():
    stars = [[0.9, 0.3, 0.2], [0.1, -0.8, 0.2], [0.1, 0.1, 0.3], [0.7, 0.5, -0.3], [0.4, 0.4, 0.7]]
    plot = plots.dominance_region(*stars).axes[0]
    inside = [plot.patches[1].get_path().contains_point(line.get_xydata()[0]) for line in plot.lines]
    assert inside == [False, False, False, True, True]


@pytest.mark.parametrize(
    ("kind", "start"), [("dot", b"digraph"), ("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]
)
def test_a_diagram_is_saved_by_its_suffix(kind, start, tmp_path):
    plots.state_diagram(examples.golden_mean()).save(tmp_path / f"picture.{kind}")
    assert (tmp_path / f"picture.{kind}").read_bytes().startswith(start)


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    diagram = plots.state_diagram(examples.golden_mean())
    assert diagram.dot.startswith("digraph")
    with pytest.raises(ImportError, match=r'needs pygraphviz; run pip install "\.\[plot\]"'):
        diagram.svg  # noqa: B018
    with pytest.raises(ImportError, match=r'needs matplotlib; run pip install "\.\[plot\]"'):
        plots.dominance_region()


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: plots.state_diagram(examples.qubit_process()), "no states to draw"),
        (lambda: plots.state_diagram(examples.dominant_star()), "is a Star"),
        (lambda: plots.state_diagram(examples.hadamard_walk(200)), "200 nodes"),
        (
            lambda: plots.state_diagram(ex.HMM([Fraction(1, 30)] * 30, [["1/30"] * 30] * 30, [[1]] * 30)),
            "930 edge",
        ),
        (lambda: plots.state_diagram(examples.golden_mean()).save("picture.doc"), "end it in"),
        (lambda: plots.latent_diagram(examples.talk_hmm()), "give a Star"),
        (lambda: plots.walk_positions(examples.talk_hmm(), 2), "give a QuantumWalk"),
        (lambda: plots.word_probabilities(examples.talk_hmm(), examples.talk_hmm(), 30), "shorter length"),
        (lambda: plots.word_probabilities(examples.talk_hmm(), examples.talk_hmm(), labels="ab"), "one name"),
        (lambda: plots.dominance_region([0.5, 0.5]), "give three"),
        (lambda: plots.trace_curve(ex.Star(["p", 0.5], parameters=["p"])), r"\.subs"),
    ],
)
def test_what_cannot_be_drawn_is_refused(draw, message):
    with pytest.raises(ex.InputError, match=message):
        draw()

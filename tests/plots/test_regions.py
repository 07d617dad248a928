import numpy as np
import pytest
import sympy

import exactid as ex

a, b = sympy.symbols("a b", real=True)


def names_at(figure, points):
    """The legend's name for the colour at each point, or None where it is white."""
    (image,), (legend,) = figure.axes[0].images, figure.legends
    left, right, bottom, top = image.get_extent()
    colours = image.get_array()
    names = ["no formula found", *(text.get_text() for text in legend.get_texts())]
    size = len(colours)
    found = (
        colours[int((y - bottom) / (top - bottom) * size), int((x - left) / (right - left) * size)]
        for x, y in points
    )
    return [None if x is np.ma.masked else names[int(x)] for x in found]


def test_a_tree_has_the_regions_of_its_theorem():
    figure = ex.plots.case_regions(ex.LatentTree([[a, 0.1], [0.3, 0.1]], [[1, b], [b, 1]]), x=(0, 1.2))
    assert names_at(figure, [(0.9, 0.1), (0.9, -0.4), (0.9, 0.9), (0.15, 0.9), (1.1, 0)]) == [
        "loadings 0 and 2 dominate",
        "loading 0 dominates",
        "loading 0 overwhelms the other cluster",
        "loading 2 dominates",
        None,
    ]


def test_a_larger_matrix_is_derived_point_by_point():
    family = [[1, a, b, 0], [a, 1, a, b], [b, a, 1, a], [0, b, a, 1]]
    figure = ex.plots.case_regions(family, x=(0.2, 1), y=(-0.2, -0.1))
    assert names_at(figure, [(0.25, -0.15), (0.95, -0.15)]) == ["signs +-+-", None]


@pytest.mark.parametrize(
    ("family", "x", "words"), [([[a]], (0, 1), "give it two"), ([[a + b]], (1, 0), "smaller")]
)
def test_bad_input_is_refused(family, x, words):
    with pytest.raises(ex.InputError, match=words):
        ex.plots.case_regions(family, x)

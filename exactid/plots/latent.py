"""Diagrams of stars and latent trees."""

from __future__ import annotations

from itertools import combinations

from exactid.display.document import Name
from exactid.fields.errors import InputError
from exactid.fields.field import Number
from exactid.models.star import Star, constant_margin
from exactid.models.tree import LatentTree, Neighbours, path_weights
from exactid.plots.graph import GREY, ORANGE, PALE_ORANGE, Diagram, Graph, label, require_drawable

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def latent_diagram(model: Star | LatentTree) -> Diagram:
    """Latent variables as circles and observed ones as boxes. A dominant loading is orange.

    Correlations multiply along solid lines. A dashed line gives one that no such path explains.

    >>> import exactid as ex
    >>> "9/10" in ex.plots.latent_diagram(ex.Star([0.9, 0.3, 0.2])).dot
    True
    """
    if not isinstance(model, Star | LatentTree):
        raise InputError(f"the model is a {type(model).__name__}; give a Star or a LatentTree")
    field = model.field
    clusters = [model.data["alpha"]] if isinstance(model, Star) else model.data["clusters"]
    size = len(model.variables)
    require_drawable(
        size + len(clusters), size + len(clusters) * (len(clusters) - 1) // 2, "draw fewer variables"
    )
    graph, names = Graph("Latent variable diagram"), iter(model.variables)
    for k, row in enumerate(clusters):
        name = f"y{k}".translate(SUBSCRIPTS) if len(clusters) > 1 else "y"
        graph.node(k, name, shape="circle", fillcolor="white")
        (loadings,), margin = field.numbers(row), constant_margin(field, row)
        dominant = max(map(abs, loadings)) if margin is not None and margin > 0 else None
        for i, loading in enumerate(loadings):
            stressed = dominant is not None and abs(loading) == dominant
            box = {"color": ORANGE, "fillcolor": PALE_ORANGE} if stressed else {}
            line = {"color": ORANGE, "fontcolor": ORANGE, "penwidth": "2"} if stressed else {}
            graph.node((k, i), label(Name(next(names))), shape="box", width="0.5", **box)
            graph.edge(k, (k, i), label(loading), **line)
    if isinstance(model, LatentTree):
        join_latents(graph, field.numbers(model.data["correlations"]))
    return graph.diagram()


def join_latents(graph: Graph, correlations: list[list[Number]]) -> None:
    """The strongest correlations are joined first, which recovers the tree when they come from one."""

    def strength(pair: tuple[int, int]) -> float:
        constant = correlations[pair[0]][pair[1]].constant()
        return 1.0 if constant is None else abs(float(constant))

    solid: Neighbours = {k: {} for k in range(len(correlations))}
    for k, m in sorted(combinations(range(len(correlations)), 2), key=strength, reverse=True):
        value = correlations[k][m]
        implied = path_weights(solid, k, value.field.one).get(m)
        if implied is None and value:
            solid[k][m] = solid[m][k] = value
            graph.edge(k, m, label(value), dir="none", minlen="0")
        elif implied is not None and implied != value:
            graph.edge(k, m, label(value), dir="none", minlen="0", style="dashed", color=GREY, fontcolor=GREY)

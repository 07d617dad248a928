"""Diagrams of stars and latent trees."""

from collections.abc import Sequence
from itertools import combinations

from exactid.display.document import Name
from exactid.display.prose import indexed
from exactid.fields.errors import InputError
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import Symbol
from exactid.models.star import Star
from exactid.models.tree import Edges, LatentTree, Neighbours, path_weights
from exactid.plots.graph import DASHED, STRESSED_LINE, STRESSED_NODE, Diagram, Graph, label, require_drawable

LATENT, OBSERVED = {"shape": "circle", "fillcolor": "white"}, {"shape": "box", "width": "0.5"}


def latent_diagram(model: Star | LatentTree) -> Diagram:
    """Latent variables as circles and observed ones as boxes. A dominant loading is orange.

    A tree from edges is drawn as it was given, with its own names and its root on top.
    Correlations multiply along solid lines. A dashed line gives one that no such path explains.

    >>> import exactid as ex
    >>> "0.9" in ex.plots.latent_diagram(ex.Star([0.9, 0.3, 0.2])).dot
    True
    """
    if not isinstance(model, Star | LatentTree):
        raise InputError(f"the model is a {type(model).__name__}; give a Star or a LatentTree")
    clusters = [model.data["alpha"]] if isinstance(model, Star) else model.data["clusters"]
    graph, stressed = Graph("Latent variable diagram"), dominant_variables(model)
    if isinstance(model, LatentTree) and model._edges:
        draw_edges(graph, model, model._edges, stressed)
    else:
        draw_clusters(graph, model, clusters, stressed)
    return graph.diagram()


def dominant_variables(model: Star | LatentTree) -> set[Symbol]:
    stars = [model] if isinstance(model, Star) else model.stars
    return {star.leader for star in stars if star.leader is not None}


def draw_clusters(
    graph: Graph, model: Star | LatentTree, clusters: Sequence[Matrix], stressed: set[Symbol]
) -> None:
    size, count, names = len(model.variables), len(clusters), iter(model.variables)
    require_drawable(size + count, size + count * (count - 1) // 2, "draw fewer variables")
    for k, row in enumerate(clusters):
        graph.node(k, indexed("F", k) if count > 1 else "F", **LATENT)
        for loading in model.field.numbers(row)[0]:
            name = next(names)
            graph.node((k, name), label(Name(name)), **OBSERVED, **STRESSED_NODE if name in stressed else {})
            graph.edge(k, (k, name), label(loading, of=model), **STRESSED_LINE if name in stressed else {})
    if isinstance(model, LatentTree):
        join_latents(graph, model)


def draw_edges(graph: Graph, model: LatentTree, edges: Edges, stressed: set[Symbol]) -> None:
    require_drawable(len(edges.ends) + 1, len(edges.ends), "draw fewer variables")
    (weights,) = edges.field.numbers(edges.weights)
    neighbours: Neighbours = {}
    for (tail, head), weight in zip(edges.ends, weights, strict=True):
        neighbours.setdefault(tail, {})[head] = neighbours.setdefault(head, {})[tail] = weight
    drawn: list[Symbol] = []
    for node in path_weights(neighbours, root_of(edges, neighbours), edges.field.zero):
        shape = OBSERVED if len(neighbours[node]) == 1 else LATENT
        graph.node(node, label(Name(node)), **shape, **STRESSED_NODE if node in stressed else {})
        for parent in filter(neighbours[node].__contains__, drawn):
            line = STRESSED_LINE if stressed & {node, parent} else {}
            graph.edge(parent, node, label(neighbours[node][parent], of=model), **line)
        drawn.append(node)


def root_of(edges: Edges, neighbours: Neighbours) -> Symbol:
    """The node that all edges lead away from, or all towards, and otherwise the first inner one."""
    for ends in {head for _, head in edges.ends}, {tail for tail, _ in edges.ends}:
        if len(others := neighbours.keys() - ends) == 1:
            return others.pop()
    return next(node for node, near in neighbours.items() if len(near) > 1)


def join_latents(graph: Graph, model: LatentTree) -> None:
    """The strongest correlations are joined first, which recovers the tree when they come from one."""
    correlations = model.field.numbers(model.data["correlations"])

    def strength(pair: tuple[int, int]) -> float:
        constant = correlations[pair[0]][pair[1]].constant()
        return 1.0 if constant is None else abs(float(constant))

    solid: Neighbours = {k: {} for k in range(len(correlations))}
    for k, m in sorted(combinations(range(len(correlations)), 2), key=strength, reverse=True):
        value = correlations[k][m]
        implied = path_weights(solid, k, value.field.one).get(m)
        if implied is None and value:
            solid[k][m] = solid[m][k] = value
            graph.edge(k, m, label(value, of=model), dir="none", minlen="0")
        elif implied is not None and implied != value:
            graph.edge(k, m, label(value, of=model), dir="none", minlen="0", **DASHED)

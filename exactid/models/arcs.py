"""The arcs of an undirected graph, in the order in which a coin sees them, and the shifts that move them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from exactid.fields.errors import InputError
from exactid.inputs.containers import is_a
from exactid.inputs.names import as_edges, as_name
from exactid.kernel.reading import Symbol

Arc = tuple[Symbol, Symbol]
# An axis, and whether the arc runs backward along it.
Direction = tuple[int, bool]


class Arcs:
    """Both arcs of each edge, and one for a loop, grouped by tail.

    On a path, a cycle or a lattice a vertex's arcs go axis by axis, forward before backward, so that one
    coin means the same thing everywhere. On any other graph they go in the order of their heads.
    """

    def __init__(self, graph: Any) -> None:
        vertices, edges = read_graph(graph)
        if not edges:
            raise InputError("the graph has no edge; a walk needs at least one")
        arcs = [arc for u, v in edges for arc in dict.fromkeys([(u, v), (v, u)])]
        self.heads: dict[Symbol, list[Symbol]] = {vertex: [] for vertex in vertices}
        rank = {vertex: i for i, vertex in enumerate(vertices)}
        for tail, head in sorted(arcs, key=lambda arc: rank[arc[1]]):
            self.heads[tail].append(head)
        simple = len(set(arcs)) == len(arcs) == 2 * len(edges)
        self.directions = (lattice_directions(arcs) or line_directions(self.heads)) if simple else {}
        self.arcs = [(tail, head) for tail, heads in self.heads.items() for head in heads]
        if self.directions:
            self.arcs.sort(key=lambda arc: (rank[arc[0]], self.directions[arc]))

    def flipflop(self) -> list[int]:
        """Each arc goes to its reverse."""
        copies: dict[Arc, list[int]] = {}
        for place, arc in reversed(list(enumerate(self.arcs))):
            copies.setdefault(arc, []).append(place)
        return [copies[head, tail].pop() for tail, head in self.arcs]

    def persistent(self) -> list[int]:
        """Each arc goes to the next in its direction, and turns round at a boundary."""
        if not self.directions:
            raise InputError(
                "the persistent shift needs a path, a cycle, or a lattice on tuples of integers; "
                'use shift="flipflop" on this graph'
            )
        leaving = {(arc[0], self.directions[arc]): place for place, arc in enumerate(self.arcs)}
        return [
            leaving.get((arc[1], self.directions[arc]), reverse)
            for arc, reverse in zip(self.arcs, self.flipflop(), strict=True)
        ]


def read_graph(graph: Any) -> tuple[list[Symbol], list[Arc]]:
    """The vertices and the undirected edges. A list that has both arcs of every edge has each edge once."""
    if is_a(graph, "networkx", "Graph"):
        vertices = [as_name(vertex, "the graph") for vertex in graph]
        edges, directed = as_edges(list(graph.edges()), "the graph"), graph.is_directed()
    else:
        edges, directed = as_edges(graph, "the graph"), False
        vertices = list(dict.fromkeys(vertex for edge in edges for vertex in edge))
    one_way = Counter(edges) - Counter((head, tail) for tail, head in edges)
    if directed and one_way:
        raise InputError(
            f"the arc {next(iter(one_way))!r} has no reverse; a coined walk needs an undirected graph"
        )
    if all(type(vertex) is int for vertex in vertices):
        vertices.sort()
    rank = {vertex: i for i, vertex in enumerate(vertices)}
    return vertices, edges if one_way else [(u, v) for u, v in edges if rank[u] <= rank[v]]


def lattice_directions(arcs: list[Arc]) -> dict[Arc, Direction]:
    """If every arc is one step along one axis of integer coordinates, which may wrap round."""
    points: list[Any] = list({tail for tail, _ in arcs})
    if not all(type(p) is tuple and len(p) == len(points[0]) and set(map(type, p)) == {int} for p in points):
        return {}
    spans = [max(axis) - min(axis) for axis in zip(*points, strict=True)]
    directions = {}
    for arc in arcs:
        ends: Any = arc
        steps = [(axis, y - x) for axis, (x, y) in enumerate(zip(*ends, strict=True)) if x != y]
        axis, step = steps[0]
        if len(steps) > 1 or abs(step) not in (1, spans[axis]):
            return {}
        directions[arc] = axis, (step < 0) == (abs(step) == 1)
    return directions


def line_directions(heads: dict[Symbol, list[Symbol]]) -> dict[Arc, Direction]:
    """For paths and cycles. Forward is away from an end, or else from the first vertex."""
    if any(len(neighbours) > 2 for neighbours in heads.values()):
        return {}

    def onward(tail: Symbol) -> Iterator[Arc]:
        options = heads[tail]
        while options and (tail, options[0]) not in directions:
            yield tail, options[0]
            tail, options = options[0], [vertex for vertex in heads[options[0]] if vertex != tail]

    directions: dict[Arc, Direction] = {}
    for start in sorted(heads, key=lambda vertex: len(heads[vertex])):
        for tail, head in onward(start):
            directions[tail, head], directions[head, tail] = (0, False), (0, True)
    return directions

"""Clusters of observed variables whose latent variables are correlated, as in a Gaussian tree."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice
from reprlib import repr as brief
from typing import Any, NamedTuple, Self

from exactid.display.document import Document, Grid, Line
from exactid.fields import linear
from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.containers import read_table
from exactid.inputs.lift import Block, lift, lift_tables, spell
from exactid.inputs.names import as_name, as_names, counted
from exactid.inputs.squares import MAX_VARIABLES, mirrored, read_square, upper_triangle
from exactid.inputs.substitution import substitute
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import Symbol
from exactid.models.clusters import read_clusters
from exactid.models.covariance import CovarianceModel, Reading, relative_error
from exactid.models.star import Star, require_few_loadings

Neighbours = dict[Symbol, dict[Symbol, Number]]
SHOWN_CLUSTERS = 12


class Edges(NamedTuple):
    """The pairs of nodes, and a row of their weights."""

    ends: list[tuple[Symbol, Symbol]]
    field: Field
    weights: Matrix


class LatentTree(CovarianceModel):
    """Stars whose latent variables have the given correlations. Covariances multiply along paths.

    >>> import exactid as ex
    >>> tree = ex.LatentTree([[0.9, 0.3, 0.2], [0.7, 0.5, 0.3]], [[1, 0.5], [0.5, 1]])
    >>> tree.covariance[0, 3], tree.dominant
    (63/200, (True, False))
    """

    type = "latent-tree"
    _edges: Edges | None = None  # as the user gave them, for a picture

    def __init__(
        self, clusters: Any, correlations: Any, names: Any = None, parameters: Iterable[Any] = ()
    ) -> None:
        blocks, titles, variables = read_clusters(clusters, names)
        latent = Block("correlations", correlations)
        half, mended = upper_triangle(latent, read_square(latent, titles, "clusters", True), parameters)
        if half.width != len(blocks):
            raise InputError(
                f"correlations is {half.width} × {half.width}, for {counted(len(blocks), 'cluster')}; "
                "give it a row and a column for each"
            )
        lifted = lift_tables([*blocks, latent], [*map(read_table, blocks), half], parameters, False)
        *rows, upper = lifted.matrices
        variables = as_names(variables, "names", sum(row.width for row in rows))
        data = {"clusters": tuple(rows), "correlations": mirrored(upper)}
        self._hold(
            lifted.field, data, {"variables": variables, "reading": Reading(tuple(mended))}, lifted.lifting
        )
        self.validated()

    @classmethod
    def from_edges(cls, edges: Any, parameters: Iterable[Any] = ()) -> Self:
        """From (node, node, weight) triples or a networkx graph with weights. The leaves are observed.

        The leaves at one inner node form a cluster, and `variables` lists them cluster by cluster.

        >>> import exactid as ex
        >>> tree = ex.LatentTree.from_edges([("y", "a", .9), ("y", "b", .3), ("y", "z", .5), ("z", "c", .7)])
        >>> tree.variables, tree.covariance[0, 2]
        (('a', 'b', 'c'), 63/200)
        """
        triples = as_triples(edges)
        lifted = lift([Block("the edge weights", [weight for *_, weight in triples], 1)], parameters)
        field = lifted.field
        neighbours = as_tree(triples, field.numbers(lifted.matrices[0])[0])
        clusters: Neighbours = {}
        for node, near in neighbours.items():
            if len(near) == 1:
                ((parent, weight),) = near.items()
                clusters.setdefault(parent, {})[node] = weight
        if len(clusters) > MAX_VARIABLES:
            raise InputError(f"the tree has {len(clusters):,} clusters; the limit is {MAX_VARIABLES:,}")
        inner = {
            node: {other: weight for other, weight in near.items() if len(neighbours[other]) > 1}
            for node, near in neighbours.items()
        }
        products = (path_weights(inner, node, field.one) for node in clusters)
        data = {
            "clusters": tuple(field.matrix([list(cluster.values())]) for cluster in clusters.values()),
            "correlations": field.matrix([[row[node] for node in clusters] for row in products]),
        }
        names = {
            "variables": tuple(leaf for cluster in clusters.values() for leaf in cluster),
            "reading": Reading(),
        }
        given = Edges([(tail, head) for tail, head, _ in triples], field, lifted.matrices[0])
        return cls.assemble(field, data, names, lifted.lifting.derived(), _edges=given).validated()

    def subs(self, values: Mapping[Any, Any]) -> Self:
        """The tree with values in place of some of its parameters."""
        tree = super().subs(values)
        if edges := self._edges:
            field, (weights,) = substitute(edges.field, [edges.weights], values)
            vars(tree).update(_edges=Edges(edges.ends, field, weights))
        return tree

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {"_edges": self._edges}

    @property
    def clusters(self) -> Any:
        """The loadings of each cluster."""
        return self._sympy("clusters")

    @property
    def correlations(self) -> Any:
        """The matrix of correlations between the latent variables."""
        return self._sympy("correlations")

    @cached_property
    def stars(self) -> list[Star]:
        """Each cluster on its own. For the library's own use."""
        names = iter(self.variables)
        return [
            Star.assemble(
                self.field, {"alpha": row}, {"variables": tuple(islice(names, row.width))}, self.lifting
            )
            for row in self.data["clusters"]
        ]

    @property
    def margins(self) -> tuple[Any, ...]:
        """For each cluster, its largest absolute loading less all its others."""
        return tuple(star.margin for star in self.stars)

    @property
    def dominant(self) -> tuple[Any, ...]:
        """For each cluster, whether its margin is positive, or None if rounding could change that."""
        return tuple(star.dominant for star in self.stars)

    def _check(self) -> None:
        require_few_loadings(self.size)
        super()._check()
        # Errors of ε in m × m entries move no eigenvalue by more than m·ε.
        correlations = self.data["correlations"]
        size = correlations.height
        cushion = Matrix.identity(self.field.ring, size).times(size * relative_error(self.lifting))
        if not self.field.parameters and not is_semidefinite(self.field, correlations + cushion):
            raise InputError(
                "correlations is not positive semidefinite, so no latent variables have it; "
                f"correct an entry{advice(', or build the tree with LatentTree.from_edges')}"
            )

    def _arguments(self) -> dict[str, Any]:
        return {
            **self._spelled_names(),
            "clusters": [spell(self.field, row, 1) for row in self.data["clusters"]],
            "correlations": spell(self.field, self.data["correlations"]),
        }

    def _document(self) -> Document:
        sizes = f"{counted(len(self.stars), 'cluster')} and {counted(self.size, 'variable')}"
        document: Document = [self._heading(f"Latent tree with {sizes}")]
        for k, star in enumerate(self.stars[:SHOWN_CLUSTERS]):
            document += star.shown_as(f"cluster {k}")
        if rest := len(self.stars[SHOWN_CLUSTERS:]):
            document.append(Line(f"And {rest:,} more."))
        correlations = Line("correlations = ", Grid(self.field, self.data["correlations"]))
        return [*document, correlations, *map(Line, self.notes)]


def is_semidefinite(field: Field, matrix: Matrix) -> bool:
    """[A B; Bᵀ C] is semidefinite exactly when A is, some X has AX = B, and C − BᵀX is."""
    if matrix.height == 1:
        return field.scalar(matrix) >= 0
    head, tail = range(matrix.height // 2), range(matrix.height // 2, matrix.height)
    top, bottom = matrix.take(head), matrix.take(tail)
    if not is_semidefinite(field, top.columns(head)):
        return False
    solved = linear.solve(field, top.columns(head), top.columns(tail))
    return solved is not None and is_semidefinite(
        field, (bottom.columns(tail) - bottom.columns(head) @ solved).reduced()
    )


def as_triples(edges: Any) -> list[tuple[Symbol, Symbol, Any]]:
    if hasattr(edges, "edges"):
        edges = edges.edges(data="weight")
    if not isinstance(edges, Iterable) or isinstance(edges, str | Mapping):
        raise InputError(f"edges is a {type(edges).__name__}; give (node, node, weight) triples or a graph")
    triples = []
    for place, edge in enumerate(edges):
        if not isinstance(edge, list | tuple) or len(edge) != 3 or edge[2] is None:
            raise InputError(f"edge {place} is {brief(edge)}; give two nodes and a weight")
        triples.append((as_name(edge[0], f"edge {place}"), as_name(edge[1], f"edge {place}"), edge[2]))
    if len(triples) < 2:
        raise InputError("the tree has no inner node to be latent; give at least two edges")
    return triples


def as_tree(triples: list[tuple[Symbol, Symbol, Any]], weights: list[Number]) -> Neighbours:
    neighbours: Neighbours = {}
    for (tail, head, _), weight in zip(triples, weights, strict=True):
        if weight.imag or (weight.constant() is not None and abs(weight) > 1):
            raise InputError(f"the edge {brief((tail, head))} has the weight {weight}; give one from -1 to 1")
        neighbours.setdefault(tail, {})[head] = neighbours.setdefault(head, {})[tail] = weight
    first = next(iter(neighbours))
    reached = path_weights(neighbours, first, weights[0].field.zero)
    if len(reached) < len(neighbours):
        apart = next(node for node in neighbours if node not in reached)
        raise InputError(
            f"no path joins {brief(first)} and {brief(apart)}; join them, by a weight of 0 if need be"
        )
    if len(triples) >= len(neighbours):
        raise InputError(
            f"{len(triples):,} edges on {len(neighbours):,} nodes form a cycle; give a tree, each edge once"
        )
    return neighbours


def path_weights(neighbours: Neighbours, start: Symbol, factor: Number) -> dict[Symbol, Number]:
    """For each node that can be reached, the factor times the weights on the way there."""
    found, waiting = {start: factor}, [start]
    for node in waiting:
        for other, weight in neighbours[node].items():
            if other not in found:
                found[other] = found[node] * weight
                waiting.append(other)
    return found

"""Markov chains drawn as networkx graphs."""

from collections.abc import Mapping
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.formats.chains.chain import chain_model
from exactid.inputs.names import as_name
from exactid.models.classical import HMM


def from_networkx(
    graph: Any, start: Any, *, label: str | None = "label", weight: str = "weight", **options: Any
) -> HMM:
    """The sparse HMM of a `DiGraph` whose edges bear probabilities. The nodes are the names of its states.

    `start` is a node, or a dict from nodes to probabilities. A node emits its attribute `label` (a set as a
    sorted tuple), or its own name with `label=None`. `parameters=` and `normalize=` are those of `HMM`.

    >>> import exactid as ex, networkx as nx
    >>> graph = nx.DiGraph()
    >>> graph.add_weighted_edges_from([("sun", "sun", 0.9), ("sun", "rain", 0.1), ("rain", "sun", 1)])
    >>> ex.from_networkx(graph, "sun", label=None).probability(["sun", "sun", "rain"])
    9/100
    """
    if not hasattr(graph, "is_directed") or not graph.is_directed() or graph.is_multigraph():
        raise InputError(f"the graph is a {type(graph).__name__}; give a networkx DiGraph")
    place = {node: i for i, node in enumerate(graph)}
    startprob = [0] * len(place)
    for node, probability in start.items() if hasattr(start, "items") else [(start, 1)]:
        if node not in graph:
            raise InputError(
                f"start has {brief(node)}, which is not a node; choose from {brief(list(graph))}"
            )
        startprob[place[node]] = probability
    transitions = []
    for tail, head, probability in graph.edges(data=weight):
        if probability is None:
            raise InputError(f"the edge {brief((tail, head))} has no {weight!r}; give it its probability")
        transitions.append((place[tail], place[head], probability))
    symbols = [symbol_of(node, attributes, label) for node, attributes in graph.nodes(data=True)]
    return chain_model(
        startprob, transitions, symbols, list(dict.fromkeys(symbols)), states=list(graph), **options
    )


def symbol_of(node: Any, attributes: Mapping[str, Any], label: str | None) -> Any:
    if label is None:
        return as_name(node, "the graph")
    if label not in attributes:
        raise InputError(
            f"the node {brief(node)} has no {label!r}; give it the symbol that it emits, "
            "or pass label=None to observe the nodes themselves"
        )
    symbol = attributes[label]
    if isinstance(symbol, set | frozenset):
        symbol = sorted(symbol, key=str)
    return as_name(symbol, f"the {label!r} of the node {brief(node)}")

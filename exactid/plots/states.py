"""State diagrams with exact labels."""

from collections import defaultdict

from exactid.display.document import Name
from exactid.fields.errors import InputError
from exactid.kernel.views import entry_count
from exactid.models.process import ProcessModel, require_process
from exactid.models.walk import QuantumWalk
from exactid.plots.graph import (
    GREY,
    SPRINGS,
    STRESSED_LINE,
    STRESSED_NODE,
    Diagram,
    Graph,
    label,
    require_drawable,
)
from exactid.search.forms import step_matrices

SMALLER = "draw a smaller model, such as exactid.minimize(model).model"


def state_diagram(model: ProcessModel) -> Diagram:
    """The states and moves of a classical model, or the graph of a quantum walk with its first amplitudes.

    An HMM's state lists what it emits. Other models' edges read "symbol: weight".

    >>> import exactid as ex
    >>> "1: 1/2" in ex.plots.state_diagram(ex.examples.golden_mean()).dot
    True
    """
    model = require_process(model)
    if isinstance(model, QuantumWalk):
        return walk_diagram(model)
    if not model.has_states:
        raise InputError(
            f"a {type(model).__name__} has no states to draw; draw exactid.minimize(model).model"
        )
    field, process = model.field, model.process(model.field)
    require_drawable(process.size, sum(map(entry_count, step_matrices(process))), SMALLER)
    graph = Graph("State diagram", rankdir="LR", nodesep="0.35")
    emitted = field.entries(process.emission) if process.emission else [{}] * process.size
    for i, (state, row) in enumerate(zip(model.names["states"], emitted, strict=True)):
        lines = [label(Name(model.alphabet[a]), ": ", row[a], of=model) for a in sorted(row)]
        shape = {"shape": "box", "style": "filled,rounded"} if lines else {"shape": "circle"}
        graph.node(i, "\n".join([label("state " if lines else "", Name(state)), *lines]), **shape)
    moves: dict[tuple[int, int], list[str]] = defaultdict(list)
    for a, move in enumerate(process.moves):
        symbol = "" if process.emission else label(Name(model.alphabet[a]), ": ")
        for i, row in enumerate(field.entries(move)):
            for j in sorted(row):
                moves[i, j].append(symbol + label(row[j], of=model))
    for (i, j), lines in moves.items():
        graph.edge(i, j, "\n".join(lines))
    ends = {"start": process.initial} | ({"end": process.final.transposed()} if "final" in model.data else {})
    for end, weights in ends.items():
        graph.node(end, end, shape="plain", style="", fontcolor=GREY)
        for i, weight in sorted(field.entries(weights)[0].items()):
            tail, head = (end, i) if end == "start" else (i, end)
            graph.edge(tail, head, label(weight, of=model), color=GREY, fontcolor=GREY, style="dashed")
    return graph.diagram()


def walk_diagram(walk: QuantumWalk) -> Diagram:
    require_drawable(len(walk.alphabet), len(walk.data["edges"]), "draw a walk on a smaller graph")
    graph = Graph("Graph of a quantum walk", **SPRINGS)
    (state,) = walk.field.entries(walk.data["state"])
    occupied = {walk.data["edges"][e][0] for e in state}
    for v, vertex in enumerate(walk.alphabet):
        graph.node(v, label(Name(vertex)), shape="circle", **STRESSED_NODE if v in occupied else {})
    for e, (tail, head) in enumerate(walk.data["edges"]):
        if e in state:
            graph.edge(tail, head, label(state[e], of=walk), **STRESSED_LINE)
        else:
            graph.edge(tail, head)
    return graph.diagram()

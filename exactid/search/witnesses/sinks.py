"""The closed classes of a rounded Markov model, where an entry that rounding could make 0 is no edge."""

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.ergodicity import total_step
from exactid.kernel.processes.robust import sure_edges
from exactid.kernel.processes.rounding import Rounding
from exactid.search.proposal import Witness
from exactid.search.structure.support import closed_classes, reachable_states


def sure_classes(rounding: Rounding) -> list[list[int]]:
    rows = [dict.fromkeys(targets, 1) for targets in sure_edges(rounding)]
    return closed_classes(Matrix(rounding.process.ring, len(rows), rows))


def sink_witness(rounding: Rounding) -> Witness:
    """A state of each closed class that is reached, in a part that its sure edges do not leave."""
    process = rounding.process
    ends, reachable = {states[0] for states in sure_classes(rounding)}, reachable_states(process)
    classes = (states for states in closed_classes(total_step(process)) if states[0] in reachable)
    return {"sinks": [min(ends.intersection(states)) for states in classes]}

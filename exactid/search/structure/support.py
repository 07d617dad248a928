"""What follows from which weights are 0: the graph of a process."""

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.ergodicity import predecessors, reached
from exactid.kernel.processes.process import Process
from exactid.kernel.views import supports


def closed_classes(step: Matrix) -> list[list[int]]:
    """The sets of states that reach one another and nothing else.

    Search backwards from each state that is still unseen. Taken from last to first, such a state lies in a
    closed class unless it leads to one that was found before it.
    """
    ahead, behind = supports(step), predecessors(step)
    seen: set[int] = set()
    roots = [state for state in range(step.height) if state not in seen and reached([state], behind, seen)]
    seen.clear()
    closed = [root for root in reversed(roots) if root not in seen and reached([root], behind, seen)]
    return sorted(sorted(reached([root], ahead, set())) for root in closed)


def reachable_states(process: Process) -> set[int]:
    starts = supports(process.initial)[0]
    if len(starts) == process.size or not process.moves:
        return starts
    ahead = [set().union(*rows) for rows in zip(*map(supports, process.moves), strict=True)]
    return reached(starts, ahead, set())

"""Find a renaming of states that turns one process into another.

The states of both are refined together. Where that leaves a choice, one pair is matched and the refinement
goes on, and the choice is taken back if some block then has more states of one process than of the other.
"""

from collections import Counter
from collections.abc import Iterator

from exactid.kernel.matrix import beside, direct_sum, stack
from exactid.kernel.processes.process import Process
from exactid.search.structure.partition import Edges, Partition, fingerprints

# Only contrived, highly regular graphs need many choices taken back.
MAX_RETREATS = 20_000


def find_relabelling(first: Process, second: Process) -> list[int] | None:
    """For aligned processes: the state of the second that each state of the first is likely to be."""
    size = first.size
    if second.size != size:
        return None
    initial = next(fingerprints(beside([first.initial, second.initial])))
    starts = [initial.get(state, 0) for state in range(2 * size)]
    if sorted(starts[:size]) != sorted(starts[size:]):
        return None
    ends = [process.emission or process.final for process in (first, second)]
    colours = [(x, frozenset(row.items())) for x, row in zip(starts, fingerprints(stack(ends)), strict=True)]
    if Counter(colours[:size]) != Counter(colours[size:]):
        return None
    if len(partner := dict(zip(colours[size:], range(size), strict=True))) == size:
        return [partner[colour] for colour in colours[:size]]
    partition = Partition(colours, coloured_edges(first, second))
    if not refine_evenly(partition, size) or not match_all(partition, size):
        return None
    return [max(partition.members[block]) - size for block in partition.block_of[:size]]


def coloured_edges(first: Process, second: Process) -> Edges:
    """Each transition in both directions, hashed so that a sum tells which weights went into it."""
    edges: Edges = [{} for _ in range(2 * first.size)]
    for letter, move in enumerate(map(direct_sum, first.moves, second.moves)):
        for source, row in enumerate(fingerprints(move)):
            for target, weight in row.items():
                colour = hash((weight, letter))
                edges[target][source] = edges[target].get(source, 0) + colour**2
                edges[source][target] = edges[source].get(target, 0) + colour**3
    return edges


def refine_evenly(partition: Partition, size: int) -> bool:
    """Refine, for as long as each block has as many states of one process as of the other."""
    blocks = (partition.members[block] for fresh in partition.rounds() for block in fresh)
    return all(2 * sum(state < size for state in members) == len(members) for members in blocks)


def match_all(partition: Partition, size: int) -> bool:
    """Split every block down to a pair, by depth-first search."""
    spare: dict[int, list[int]] = {}

    def partners(block: int) -> Iterator[int]:
        # The first comes from a list kept between calls, or a block of n twins would take n² steps.
        members = partition.members[block]
        if block not in spare:
            spare[block] = sorted((state for state in members if state >= size), reverse=True)
        while (likely := spare[block].pop()) not in members:
            pass
        yield likely
        yield from sorted(state for state in members if state >= size and state != likely)

    choices: list[tuple[int, int, Iterator[int]]] = []
    state, retreats = 0, 0
    while state < size:
        if len(partition.members[partition.block_of[state]]) == 2:
            state += 1
            continue
        choices.append((state, len(partition.members), partners(partition.block_of[state])))
        while True:
            state, _, options = choices[-1]
            if (partner := next(options, None)) is None:
                choices.pop()
            else:
                partition.split_off(partition.block_of[state], [state, partner])
                if refine_evenly(partition, size):
                    break
            retreats += 1
            if not choices or retreats > MAX_RETREATS:
                return False
            partition.undo(choices[-1][1])
            spare.clear()
    return True

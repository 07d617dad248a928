"""The matching of two models' states under which the largest difference of an entry is least.

The problem holds graph isomorphism, so only small models are searched to the end. Floats guide the
search; whoever reports a difference computes it exactly.
"""

from typing import NamedTuple

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.processes.process import Process
from exactid.search.floats import LARGEST, Array, dense, floats
from exactid.search.forms import state_tables

EXHAUSTIVE_STATES = 8
# Past that size the branching stops after about this many comparisons of two entries.
BRANCHING_WORK = 20_000_000
WORK_OF_A_CALL = 5_000
MAX_DENSE_ENTRIES = 4_000_000
REASSIGNMENTS = 10
SPREADING_STEPS = 4


class FloatModel(NamedTuple):
    """A model in floats: one row of `traits` a state, for the entries that involve no other state."""

    traits: Array
    moves: Array


def nearest_relabelling(first: Process, second: Process, field: Field) -> list[int]:
    """Entry i is the second's state that best matches the first's state i.

    Both have one size and form, and their entries are real numbers.
    """
    size = first.size
    a, b = in_floats(first, field), in_floats(second, field)
    marks = signatures(a), signatures(b)
    if size == 0 or size * size * max(len(a.moves), 1) > MAX_DENSE_ENTRIES:
        return by_rank(*marks)
    a, b = (p._replace(moves=np.reshape([m.toarray() for m in p.moves], (-1, size, size))) for p in (a, b))
    tried = [list(range(size)), nearest_rows(*marks)]
    while len(tried) < REASSIGNMENTS and tried[-1] not in tried[1:-1]:
        tried.append(nearest_rows(surroundings(a, tried[0]), surroundings(b, tried[-1])))
    return branch_and_bound(a, b, min(tried, key=lambda matching: gap(a, b, matching)))


def in_floats(process: Process, field: Field) -> FloatModel:
    moves = [floats(move, field, LARGEST) for move in process.moves]
    traits = [dense(table, field) for table in state_tables(process)]
    return FloatModel(np.hstack(traits + [move.diagonal()[:, None] for move in moves]), moves)


def signatures(model: FloatModel) -> Array:
    """For each state, numbers that no relabelling changes: its traits and its neighbours'."""
    mix = np.random.default_rng(0).random
    layers = [model.traits]
    # Squares tell apart the rows of a stochastic matrix, which all have one sum.
    steps = [step for move in model.moves for step in (move, move.T, move**2, move.T**2)]
    spread = model.traits @ mix((model.traits.shape[1], 4))
    for _ in range(SPREADING_STEPS):
        spread = sum((step @ spread * mix(4) for step in steps), 0 * spread)
        spread = spread / max(1, abs(spread).max(initial=0))
        layers.append(spread)
    return np.hstack(layers)


def by_rank(first: Array, second: Array) -> list[int]:
    """Match the states in the order of one mixture of their signatures, with no square array."""
    weights = np.random.default_rng(0).random(first.shape[1])
    matching = np.empty(len(first), int)
    matching[np.argsort(first @ weights, kind="stable")] = np.argsort(second @ weights, kind="stable")
    return list(map(int, matching))


def surroundings(model: FloatModel, order: list[int]) -> Array:
    """Every entry that involves a state, with the other states in the given order."""
    return np.hstack([model.traits, *model.moves[:, :, order], *model.moves[:, order].transpose(0, 2, 1)])


def nearest_rows(first: Array, second: Array) -> list[int]:
    """The assignment of least squared distance. Every assignment pays the rows' own lengths alike."""
    from scipy.optimize import linear_sum_assignment

    return list(map(int, linear_sum_assignment(first @ second.T, maximize=True)[1]))


def gap(a: FloatModel, b: FloatModel, matching: list[int]) -> float:
    moves = abs(a.moves - b.moves[:, matching][:, :, matching]).max(initial=0)
    return float(max(moves, abs(a.traits - b.traits[matching]).max()))


def branch_and_bound(a: FloatModel, b: FloatModel, best: list[int]) -> list[int]:
    """Improve `best`. bounds[i, j] is a difference that adding the pair i, j to those chosen forces."""
    size, least = len(best), gap(a, b, best)
    step = WORK_OF_A_CALL + size * size * (1 + 2 * len(a.moves))
    steps = np.inf if size <= EXHAUSTIVE_STATES else BRANCHING_WORK // step
    if steps < size:
        return best

    def extend(bounds: Array, chosen: dict[int, int]) -> None:
        nonlocal best, least, steps
        if len(chosen) == size:
            best = [chosen[i] for i in range(size)]
            least = gap(a, b, best)
            return
        free = [i for i in range(size) if i not in chosen]
        i = free[(bounds[free] < least).sum(axis=1).argmin()]
        for j in map(int, bounds[i].argsort()):
            if steps <= 0 or max(bounds[i, j], bounds.min(axis=1).max(), bounds.min(axis=0).max()) >= least:
                return
            steps -= 1
            out = abs(a.moves[:, i, :, None] - b.moves[:, j, None, :]).max(axis=0, initial=0)
            back = abs(a.moves[:, :, i, None] - b.moves[:, None, :, j]).max(axis=0, initial=0)
            tighter = np.maximum(bounds, np.maximum(out, back))
            tighter[i] = tighter[:, j] = np.inf
            tighter[i, j] = bounds[i, j]
            extend(tighter, chosen | {i: j})

    extend(np.array([abs(row - b.traits).max(axis=1) for row in a.traits]), {})
    return best

"""A matrix S that nearly turns each step of one process into a step of the other."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array, issparse

from exactid.fields.field import Field
from exactid.kernel.processes.process import Process
from exactid.search.floats import Array, fixed_point
from exactid.search.proposal import Witness
from exactid.search.structure.matching import nearest_relabelling
from exactid.search.witnesses.float_process import FloatProcess

FUTURE_LENGTH = 12
FUTURES_OF_A_LENGTH = 4
# These count the entries that the kernel handles. A million take it about a second.
RESIDUAL_WORK = 200_000
SHARPENING_WORK = 2_000_000
MAX_SHARPENING_STEPS = 1_000
MAX_FITTED_ENTRIES = 150
MAX_FITTED_WORK = 500_000
MAX_MATCHED_STATES = 100
REWEIGHTINGS = 6
# A dense matrix costs more to check, so it must gain this much.
DENSE_GAIN = 1.2


class Simulation(NamedTuple):
    estimate: float
    source: int
    matrix: Array
    emissions: bool
    steps: int


@np.errstate(all="ignore")
def simulation_proof(
    processes: Sequence[Process],
    pair: Sequence[FloatProcess],
    markov: Sequence[bool],
    field: Field,
    length: int,
) -> Witness:
    """The candidate, in either direction, whose bound seems least. `markov` says which are Markov models."""
    tried, futures = [], shared_futures(pair)
    alike = 0 < pair[0].size == pair[1].size <= MAX_MATCHED_STATES
    order = nearest_relabelling(processes[0], processes[1], field) if alike else None
    for first in (0, 1):
        source, target = pair[first], pair[1 - first]
        steps = min(length, MAX_SHARPENING_STEPS, SHARPENING_WORK // (source.terms + 10 * source.size + 1))
        visits = source.visits(length, steps) if markov[first] else np.full(source.size, float(length))
        matrices = list(candidates(source, target, futures[first], futures[1 - first], visits))
        if order is not None:
            matrices.append(selection(np.argsort(order) if first else np.array(order), target.size))
        for matrix in matrices:
            if found := estimate(source, target, matrix, visits):
                tried.append(Simulation(found[0], first, matrix, found[1], steps if markov[first] else 0))
    best = min(tried, key=lambda each: each.estimate * (1 if issparse(each.matrix) else DENSE_GAIN))
    return {
        "method": "simulation",
        "bits": 70 + length.bit_length(),
        "source": best.source,
        "matrix": fixed_point(field, best.matrix),
        "emissions": best.emissions,
        "steps": best.steps,
    }


def shared_futures(pair: Sequence[FloatProcess]) -> list[Array]:
    """For each state of each process, the same random combinations of the weights of words from it."""
    width = FUTURES_OF_A_LENGTH + min(max(p.size for p in pair), 400) // FUTURE_LENGTH
    weights = np.random.default_rng(0).uniform(-1, 1, (FUTURE_LENGTH, pair[0].letters, width))
    layers = [[np.tile(p.final[:, None], width) for p in pair]]
    for mix in weights:
        layer = [p.mixed(columns, mix) for p, columns in zip(pair, layers[-1], strict=True)]
        scale = max(abs(columns).max(initial=1e-300) for columns in layer)
        # The part that stays keeps short words in view where long ones are rare.
        layers.append([x / scale + p.final[:, None] / 2 for p, x in zip(pair, layer, strict=True)])
    return [np.nan_to_num(np.hstack(side)) for side in zip(*layers, strict=True)]


def candidates(
    source: FloatProcess, target: FloatProcess, own: Array, other: Array, visits: Array
) -> Iterator[Array]:
    """Nothing at all; the same numbering; the state with the nearest future; and least-squares fits."""
    from scipy.spatial import KDTree

    yield csr_array((source.size, target.size))
    if not source.size or not target.size:
        return
    if source.size == target.size:
        yield eye_array(source.size, format="csr")
    view = np.random.default_rng(0).normal(size=(own.shape[1], 64 if target.is_dense else 8))
    yield selection(KDTree(other @ view).query(own @ view)[1], target.size)
    if source.is_dense and target.is_dense:
        for cutoff in (1e-12, 1e-6):
            yield own @ np.linalg.pinv(other, cutoff)
        entries = source.size * target.size
        if entries <= MAX_FITTED_ENTRIES and entries**2 * source.letters <= MAX_FITTED_WORK:
            yield fitted(source, target, visits)


def selection(columns: Array, width: int) -> Array:
    return csr_array((np.ones(len(columns)), columns, np.arange(len(columns) + 1)), (len(columns), width))


def fitted(source: FloatProcess, target: FloatProcess, visits: Array) -> Array:
    """The bound is a sum of absolute values, which reweighted least squares make small."""
    own, other = np.eye(source.size), np.eye(target.size)
    weights = np.repeat(np.minimum(visits, 1e6) + 1e-9, target.size)[:, None]
    steps = zip(source.steps, target.steps, strict=True)
    misfits = [weights * (np.kron(t, other) - np.kron(own, u.T)) for t, u in steps]
    system = np.vstack([np.kron(source.initial, other), np.kron(own, target.final), *misfits])
    wanted = np.zeros(len(system))
    wanted[: target.size + source.size] = [*target.initial, *source.final]
    scales = np.ones(len(system))
    for _ in range(REWEIGHTINGS):
        solution = np.linalg.lstsq(system * scales[:, None], wanted * scales)[0]
        misses = abs(system @ solution - wanted)
        scales = (misses / (misses.max() + 1e-300) + 1e-4) ** -0.5
    return solution.reshape(source.size, target.size)


def estimate(
    source: FloatProcess, target: FloatProcess, matrix: Array, visits: Array
) -> tuple[float, bool] | None:
    """The bound, and whether it takes emissions apart from moves. None if checking it would take long."""
    entries = matrix.nnz if issparse(matrix) else matrix.size
    fill = 0 if issparse(matrix) else 3 * entries * source.letters
    emissions = False
    if source.step_work + target.step_work + fill > RESIDUAL_WORK:
        emissions = source.emission is not None
        if not issparse(matrix) and (not emissions or entries * source.letters > RESIDUAL_WORK):
            return None

    def misses(own: Array, other: Array) -> Array:
        return abs(own @ matrix - matrix @ other).sum(axis=1)

    if emissions:
        pairs = csr_array(matrix).tocoo()
        costs = abs(source.emission[pairs.row] - target.emission[pairs.col]).sum(axis=1) * abs(pairs.data)
        residuals = misses(source.moves[0], target.moves[0]) + np.bincount(pairs.row, costs, source.size)
    else:
        residuals = sum(map(misses, source.steps, target.steps))
    start = abs(source.initial @ matrix - target.initial).sum()
    total = start + visits @ residuals + abs(source.final - matrix @ target.final).max(initial=0)
    if not entries:
        return float(np.nan_to_num(total, nan=np.inf)), emissions
    return (float(total), emissions) if np.isfinite(total) else None

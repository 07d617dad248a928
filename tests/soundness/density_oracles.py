"""Whether a claim about densities is true, from characteristic functions. Components are never named.

A state's characteristic function at a few points stands in for its emissions, with one more column that makes
each row sum to 1. A word then weighs what the characteristic function of the observations is at its points.
"""

import re
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from tests.integration import Floats, integrate
from tests.soundness import process_oracles as oracles
from tests.soundness.reader import (
    TINY,
    emitting,
    eye,
    fields,
    index,
    integer,
    is_nonnegative,
    is_semidefinite,
    is_zero,
    mp,
    read_process,
    require_laws,
    same,
    zeros,
)

KEYS = {"gaussian-hmm": "means covars", "poisson-hmm": "lambdas"}


class Model(NamedTuple):
    """A row of `components` holds the rates, or the means and then the whole covariance matrix."""

    kind: str
    features: int
    start: np.ndarray
    move: np.ndarray
    weights: np.ndarray
    components: np.ndarray


def read_components(data, kind, numbers):
    first, *rest = (numbers.matrix(data[key]) for key in KEYS[kind].split())
    if not rest:
        return first
    d = first.shape[1]
    return np.hstack([first, [(eye(d) * row if len(row) == d else row).reshape(d * d) for row in rest[0]]])


def read_model(data, numbers):
    kind = data["type"]
    start, move, first, *_ = fields(data, f"startprob transmat {KEYS[kind]} type", "weights")
    size, d = len(start := numbers.row(start)), first["columns"]
    weights = numbers.matrix(data["weights"], size) if "weights" in data else zeros(size, 1) + 1
    model = Model(
        kind, d, start, numbers.matrix(move, size, size), weights, read_components(data, kind, numbers)
    )
    for rows in [start], model.move, weights:
        require_laws(rows, True)
    assert len(model.components) == weights.size and d
    for row in model.components:
        if kind == "poisson-hmm":
            assert is_nonnegative(row) and "weights" not in data
        else:
            matrix = row[d:].reshape(d, d)
            assert same(matrix, matrix.T) and is_semidefinite(matrix - eye(d) * mp.mpf("1e-150"))
    return model


def characteristic(model, row, t):
    d = model.features
    if model.kind == "poisson-hmm":
        return mp.exp(sum(rate * (mp.expj(x) - 1) for rate, x in zip(row, t, strict=True)))
    return mp.exp(mp.j * (t @ row[:d]) - t @ row[d:].reshape(d, d) @ t / 2)


def transforms(models):
    (d,) = {model.features for model in models}
    assert len({model.kind for model in models}) == 1
    rows = {tuple(row) for model in models for row in model.components}
    scale = mp.sqrt(1 + max(abs(x) for row in rows for x in row))
    points = [np.array([mp.cos(1 + k * d + j) / scale for j in range(d)]) for k in range(len(rows))]
    found = []
    for model in models:
        values = np.array([[characteristic(model, row, t) for t in points] for row in model.components])
        table = (model.weights[:, :, None] * values.reshape(*model.weights.shape, -1)).sum(axis=1)
        table = np.hstack([table, 1 - table.sum(axis=1, keepdims=True)])
        found.append(emitting(model.start, model.move, table, zeros(len(table)) + 1, range(len(points) + 1)))
    return found


def collapsed(models, errors, numbers):
    """The models with each pair of components made equal that their radii allow."""
    models = [model._replace(components=model.components.copy()) for model in models]
    slots = [
        (row, radius)
        for model, item in zip(models, errors, strict=False)
        for row, radius in zip(
            model.components,
            0 * model.components if item is None else read_components(item, model.kind, numbers),
            strict=True,
        )
    ]
    for (x, r), (y, s) in combinations(slots, 2):
        if is_nonnegative(r + s - abs(x - y)):
            x[:] = y[:] = x + np.array(
                [(b - a) * u / (u + v or 1) for a, b, u, v in zip(x, y, r, s, strict=True)]
            )
            r[:] = s[:] = 0
    return models


def has_near_twin(model):
    """A search that can refute a claim: move a little probability, or mix two states that emit alike."""
    (process,), size, share = transforms([model]), len(model.start), mp.mpf("1e-30")
    rivals = []
    for i, j in permutations(range(size), 2):
        shift = (eye(size)[j] - eye(size)[i]) * share
        rivals.append((model.start + shift, model.move))
        rivals += [(model.start, model.move + np.outer(row, shift)) for row in eye(size)]
        shear = np.outer(eye(size)[i], shift)
        rivals.append(
            (
                model.start @ (eye(size) + shear),
                (eye(size) - shear / (1 - share)) @ model.move @ (eye(size) + shear),
            )
        )
    return any(
        oracles.is_twin(process, emitting(start, move, process.emission, process.final, list(process.steps)))
        for start, move in rivals
        if is_nonnegative(start) and is_nonnegative(move)
    )


def components_of(process):
    return oracles.hankel_rank(process) - oracles.hankel_rank(process, process.move - eye(len(process.move)))


def encloses(models, length, lower, upper):
    """Past the reach of a grid, a shorter length can still refute the upper bound."""
    d, plain = models[0].features, []
    for model in models:
        start, move, weights, rows = (np.array(part, float) for part in model[2:])
        spread = rows[:, d:].reshape(-1, d, d) if model.kind == "gaussian-hmm" else None
        plain.append(Floats(start, move, weights, rows[:, :d], spread))
    steps = min(length, 2 // d)
    found, error = integrate(*plain, steps)
    return length >= 0 and found - error <= upper and (lower <= found + error or steps < length)


def holds(claim, models, numbers, statement, as_read):
    pair = transforms(models)
    match claim["kind"]:
        case "equivalent":
            return oracles.first_difference(*pair) == oracles.NEVER
        case "relabelled":
            return oracles.is_relabelling(*pair)
        case "different":
            return oracles.first_difference(*pair) <= int(re.search(r"by step (\d+)", statement)[1])
        case "minimal" if as_read:
            size = len(read_process(claim["models"][1], numbers).final)
            return oracles.hankel_rank(*pair) == size and f"has dimension {size}." in statement
        case "minimal":
            return oracles.keeps_dimension(*pair, [], statement)
        case "ergodic":
            count = index(claim["components"])
            return components_of(*pair) == count if as_read else (components_of(*pair) > 1) == (count > 1)
        case "twin":
            return oracles.is_twin(*pair) if as_read else not oracles.is_relabelling(*pair)
        case "identifiable":
            return not has_near_twin(*models)
        case "density-distance":
            lower, upper = map(
                float, re.search(r"at least (\S+) and at most (\S+?)\.(\n|$)", statement).groups()[:2]
            )
            return encloses(models, integer(claim["length"]), lower, upper)
        case "stationary":
            laws = numbers.matrix(claim["laws"])
            return is_zero(laws @ models[0].move - laws) and abs(laws.sum() - len(laws)) < TINY
    return False


def density_oracle(claim, numbers, witness, statement):
    models = [
        read_model(data, numbers) for data in claim["models"][: 1 if claim["kind"] == "minimal" else None]
    ]
    return holds(claim, models, numbers, statement, True) and (
        "errors" not in claim
        or holds(claim, collapsed(models, claim["errors"], numbers), numbers, statement, False)
    )

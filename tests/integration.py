"""The total variation between two models of densities, by numerical integration with SciPy's densities."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import stats

GRID = 160_000


class Floats(NamedTuple):
    """`covars` is None for Poisson counts, whose `means` are their rates."""

    start: np.ndarray
    move: np.ndarray
    weights: np.ndarray
    means: np.ndarray
    covars: np.ndarray | None


def axis(models, feature, count):
    """Points and their widths. They lie densest where some component is narrow."""
    means = np.concatenate([model.means[:, feature] for model in models])
    if models[0].covars is None:
        counts = np.arange(min(count, int(means.max() + 8 * means.max() ** 0.5 + 12)))
        return counts, np.ones(len(counts))
    deviations = np.concatenate([model.covars[:, feature, feature] for model in models]) ** 0.5
    edges = np.unique(means + np.outer(np.linspace(-6, 6, count // len(means)), deviations))
    return np.array([(a + b) / 2 for a, b in pairwise(edges)]), np.diff(edges)


def masses(model, points, widths):
    """For each point and state."""
    if model.covars is None:
        each = [stats.poisson.pmf(points, rates).prod(axis=1) for rates in model.means]
    else:
        laws = zip(model.means, model.covars, strict=True)
        each = [
            stats.multivariate_normal(mean, covar, allow_singular=True).pdf(points) for mean, covar in laws
        ]
    return np.einsum("sm,smp,p->ps", model.weights, np.reshape(each, (*model.weights.shape, -1)), widths)


def integrate(first, second, length, grid=GRID):
    """The value and an estimate of its error, from the mass that the grid misses."""
    if not length:
        return 0, 0
    d = first.means.shape[1]
    axes = [axis([first, second], feature, int(grid ** (1 / (d * length)))) for feature in range(d)]
    points, widths = (
        np.stack(np.meshgrid(*part), axis=-1).reshape(-1, d) for part in zip(*axes, strict=True)
    )
    laws = []
    for model in first, second:
        rows, table = model.start[None], masses(model, points, widths.prod(axis=1))
        for _ in range(length - 1):
            rows = (rows[:, None] * table).reshape(-1, len(model.start)) @ model.move
        laws.append(rows @ table.T)
    value = abs(laws[0] - laws[1]).sum() / 2
    missed = sum(abs(law.sum() - 1) for law in laws)
    return value, missed + (1e-12 if first.covars is None else 0.01 * value + 1e-9)

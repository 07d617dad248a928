"""Gaussian models like those of a fit: reading them, and comparing one with a near copy."""

import numpy as np

import exactid as ex
from benchmarks.harness import expect, in_products


def arguments(states, features, full, seed=0):
    rng = np.random.default_rng(seed)
    start, *move = rng.dirichlet(np.ones(states), states + 1)
    factors = rng.normal(size=(states, features, 2 * features))
    covars = factors @ factors.transpose(0, 2, 1) / features
    means = 3 * rng.normal(size=(states, features))
    return start, np.array(move), means, covars if full else covars.diagonal(axis1=1, axis2=2)


def rows(states, features, full):
    start, move, means, covars = given = arguments(states, features, full)
    size = f"{states} states, {features} features, {'full' if full else 'diagonal'}"
    yield in_products(f"Read a Gaussian model of {size}", lambda: ex.GaussianHMM(*given))
    first, second = ex.GaussianHMM(*given), ex.GaussianHMM(start, move, means + 1e-6, covars)
    yield in_products(f"Tell two apart, {size}", lambda: expect(not ex.equivalent(first, second)))
    yield in_products(
        f"Bound their distance at length 1,000, {size}",
        lambda: expect(ex.distance(first, second, 1000).bounds[1] < 0.01),
    )


def cases():
    yield from rows(5, 39, True)
    yield from rows(50, 3, False)

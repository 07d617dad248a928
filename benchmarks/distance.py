"""Bounds on the distance at a great length, and the constructions."""

import numpy as np

import exactid as ex
from benchmarks.harness import expect, in_products


def fitted(size, seed):
    laws = np.random.default_rng(seed).dirichlet
    return laws(np.ones(size)), laws(np.ones(size), size), laws(np.ones(4), size)


def cases():
    start, move, emit = fitted(200, 0)
    model, other = ex.HMM(start, move, emit), ex.HMM(*fitted(200, 1))
    nudged = move * (1 + 1e-9 * np.random.default_rng(2).random(move.shape))
    close = ex.HMM(start, nudged / nudged.sum(axis=1, keepdims=True), emit)
    yield in_products(
        "distance at length 10⁶, 200 states, close",
        lambda: expect(ex.distance(model, close, 10**6).bounds[1] < 0.01),
        4,
    )
    yield in_products(
        "distance at length 10⁶, 200 states, unrelated",
        lambda: expect(ex.distance(model, other, 10**6).bounds[0] > 0.9),
        4,
    )
    small = ex.HMM(*fitted(30, 0))
    yield in_products("hide a symbol of 30 fitted states", lambda: expect(len(small.hide([0]).alphabet) == 3))

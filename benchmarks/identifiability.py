"""Identifiability of sparse models and of families."""

import random
from fractions import Fraction

import sympy

import exactid as ex
from benchmarks.harness import expect, in_products

# States, letters, successors of a state, and letters that a state emits.
SPARSE_SHAPES = [(3, 2, 2, 2), (4, 3, 2, 2), (5, 3, 2, 2), (10, 4, 3, 2), (20, 4, 3, 4)]


def sparse_law(size, rng, support=None):
    weights = [0] * size
    for place in rng.sample(range(size), support or size):
        weights[place] = rng.randint(1, 20)
    return [Fraction(weight, sum(weights)) for weight in weights]


def sparse_hmm(states, letters, successors, emitted, seed):
    rng = random.Random(seed)
    moves = [sparse_law(states, rng, successors) for _ in range(states)]
    return sparse_law(states, rng), moves, [sparse_law(letters, rng, emitted) for _ in range(states)]


def gilbert(labels):
    """A free chain that is seen through its labels, and starts from its stationary law."""
    size = len(labels)
    rows = [sympy.symbols(f"m{i}_:{size - 1}") for i in range(size)]
    emits = [[int(a == label) for a in range(max(labels) + 1)] for label in labels]
    return ex.stationary(ex.HMM([1] + [0] * (size - 1), [[*row, 1 - sum(row)] for row in rows], emits))


def cases():
    for verdict, successors, emitted in ("yes", 6, 2), ("no", 3, 4), ("undecided", 3, 2):
        plain = sparse_hmm(50, 4, successors, emitted, seed=1)
        yield in_products(
            f"identifiable, 50 states with {successors} successors: {verdict}",
            lambda plain=plain, v=verdict: expect(ex.identifiable(ex.HMM(*plain)).verdict == v),
            10,
        )
    yield in_products(
        "Gilbert's family, 12 parameters",
        lambda: expect(ex.identifiable(gilbert([0, 0, 1, 1])).independent_parameters == 8),
        10,
    )

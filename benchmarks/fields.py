"""Lifting alone: from the numbers that users give to exact matrices."""

import random
from fractions import Fraction

import numpy as np
import scipy.sparse
import sympy

from benchmarks.harness import expect, in_products
from exactid.inputs.lift import Block, lift


def fractions(rng, size):
    weights = [rng.randint(1, 100) for _ in range(size)]
    total = sum(weights)
    return [Fraction(weight, total) for weight in weights]


def surds(rng, size):
    """A law whose entries a + b·√2 are all different."""
    shifts = [Fraction(rng.randint(-1000, 1000), 10**10) for _ in range(size - 1)]
    pairs = zip(fractions(rng, size), [*shifts, -sum(shifts)], strict=True)
    return [sympy.Rational(a) + sympy.Rational(b) * sympy.sqrt(2) for a, b in pairs]


def case(name, data, rounded=False):
    def job():
        expect(lift([Block("transmat", data, 2, "move")]).lifting.rounded == rounded)

    return in_products(f"lift {name}", job)


def cases():
    rng = random.Random(0)
    yield case("1,000 × 1,000 fractions", [fractions(rng, 1000) for _ in range(1000)])
    weights = np.random.default_rng(0).random((1000, 1000))
    yield case("1,000 × 1,000 fitted floats", weights / weights.sum(axis=1, keepdims=True), rounded=True)
    expressions = [surds(rng, 100) for _ in range(100)]
    yield case("100 × 100 over Q(√2), SymPy", expressions)
    yield case("100 × 100 over Q(√2), text", [list(map(str, row)) for row in expressions])
    size = 100_000
    columns = [(i + step) % size for i in range(size) for step in (1, 7, 99)]
    chain = scipy.sparse.csr_array(([0.5, 0.25, 0.25] * size, columns, range(0, 3 * size + 1, 3)))
    yield case("a sparse chain of 100,000 states", chain)

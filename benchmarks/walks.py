"""Quantum walks as plain arguments, and pairs of them that a change of basis inside the vertices relates."""

import random
from fractions import Fraction

import exactid as ex
from exactid.inputs.lift import Exact


def cycle(size):
    return [(i, (i + 1) % size) for i in range(size)]


def torus(side):
    cells = [(x, y) for x in range(side) for y in range(side)]
    return [((x, y), end) for x, y in cells for end in [((x + 1) % side, y), (x, (y + 1) % side)]]


def complete(size):
    return [(i, j) for i in range(size) for j in range(i)]


def reflection(size, rng):
    """A dense rational orthogonal matrix: I − 2vvᵀ/vᵀv."""
    v = [rng.choice([-3, -2, -1, 1, 2, 3]) for _ in range(size - 1)] + [4]
    return [
        [(i == j) - Fraction(2 * v[i] * v[j], sum(x * x for x in v)) for j in range(size)]
        for i in range(size)
    ]


def arguments(walk):
    """The walk's edges, unitary and state, with entries as text, as a user might hand them over."""
    contents = walk.to_json()
    return walk.edges, contents["unitary"], contents["state"]


def rotated(walk, seed=0):
    """The walk (WUWᵀ, Wψ), where W is orthogonal and mixes only edges that leave one vertex."""
    rng, field, edges = random.Random(seed), walk.field, walk.edges
    rows = [{} for _ in edges]
    for vertex in walk.alphabet:
        block = [e for e, (tail, _) in enumerate(edges) if tail == vertex]
        for e, row in zip(block, reflection(len(block), rng) if block else [], strict=True):
            rows[e] = {f: x for f, x in zip(block, row, strict=True) if x}
    change = field.sparse(rows, len(edges))
    unitary = change @ walk.data["unitary"] @ change.transposed()
    return ex.QuantumWalk(
        edges, Exact(field, unitary), Exact(field, walk.data["state"] @ change.transposed())
    )

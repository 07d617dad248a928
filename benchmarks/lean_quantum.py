"""Lean's time for claims about quantum models."""

from fractions import Fraction

import exactid as ex
from benchmarks.lean_timing import in_lean
from benchmarks.walks import cycle


def against_the_random_walk(size):
    """Measured at each step, the Hadamard walk on a cycle goes left or right like a fair coin."""
    move = [[Fraction((i - j) % size in (1, size - 1), 2) for j in range(size)] for i in range(size)]
    identity = [[int(i == j) for j in range(size)] for i in range(size)]
    walk = ex.QuantumWalk.coined(cycle(size), "hadamard", "persistent", {(0, 1): 1})
    return ex.equivalent(walk, ex.HMM(move[0], move, identity))


def cases():
    yield in_lean(
        "Lean: the Hadamard walk on a cycle of 8 and its HMM", against_the_random_walk(8).certificate
    )
    yield in_lean(
        "Lean: the dimension of a qubit's process", ex.minimize(ex.examples.qubit_process()).certificate
    )

"""Certificates as theorems that Lean checks. The tests use the builders too."""

import random
import shutil
import sys

import sympy

import exactid as ex
from benchmarks import lean_factor, lean_quantum
from benchmarks.families import mixed, random_hmm, redundant, shuffled, similar
from benchmarks.harness import expect
from benchmarks.lean_timing import in_lean


def similar_with(states, first, second):
    """A pair as `similar` makes them, where both models hold both of these numbers."""
    rng = random.Random(0)
    plain = random_hmm(states, 4, rng, kinds=max(1, states // 3))
    for row in plain.move:
        row[0] += (first - second) / 1000
        row[1] -= (first - second) / 1000
    return plain, shuffled(mixed(mixed(plain, rng, first), rng, second), rng)


def equivalence(first, second):
    certificate = ex.equivalent(ex.HMM(*first), ex.HMM(*second)).certificate
    expect(certificate.claim["kind"] == "equivalent")
    return certificate


def cases():
    if shutil.which("lean") is None:
        print("There is no lean on the path, so its cases are left out.", file=sys.stderr)
        return
    root, (p, q) = sympy.sqrt(2), sympy.symbols("p q")
    yield in_lean("Lean: equivalent, 3 states", equivalence(*similar(3)[:2]))
    yield in_lean("Lean: equivalent, 100 states", equivalence(*similar(100)[:2]))
    yield in_lean("Lean: equivalent, 500 states, native", equivalence(*similar(500)[:2]), native=True)
    yield in_lean(
        "Lean: equivalent, 10 states over Q(sqrt 2)", equivalence(*similar_with(10, root, 1 - root))
    )
    yield in_lean("Lean: equivalent, 10 states, two parameters", equivalence(*similar_with(10, p, q)))
    minimal = ex.minimize(ex.HMM(*redundant(10).first))
    expect(minimal.dimension == 10)
    yield in_lean("Lean: minimal, dimension 10", minimal.certificate)
    yield from lean_quantum.cases()
    yield from lean_factor.cases()

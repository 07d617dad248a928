"""Quantum walks and algebraic entries, from the constructors' arguments to the checked result."""

import random
from fractions import Fraction

import exactid as ex
from benchmarks.families import similar
from benchmarks.harness import expect, in_products
from benchmarks.walks import arguments, complete, cycle, rotated, torus

GENERATORS = {
    2: "sqrt(2)",
    4: "(sqrt(2) + sqrt(3))/3",
    8: "(sqrt(2) + sqrt(3) + sqrt(5))/5",
    16: "(sqrt(2) + sqrt(3) + sqrt(5) + sqrt(7))/8",
}


def algebraic_pair(states, generator, seed=0):
    """Equivalent HMMs as text. Every transition holds the generator g, and so does the change of basis.

    The first has M = A + g·B, where B's rows sum to 0. The second has S⁻¹·M·S with S = I + g·N, where N
    mixes states that emit alike and N² = 0.
    """
    rng = random.Random(seed)
    start, move, emit = similar(states, seed=seed).first
    tiny = Fraction(1, 10 ** (len(str(states)) + 4))

    def wobbled(row):
        shifts = [rng.randint(1, 99) for _ in row]
        return [
            [x, tiny * (s - t), 0, 0] for x, s, t in zip(row, shifts, shifts[1:] + shifts[:1], strict=True)
        ]

    def plus(x, factor, y):
        return [a + factor * b for a, b in zip(x, [0, *y[:3]], strict=True)]

    def spelled(rows):
        return [
            [" + ".join(f"({c})*({generator})**{n}" for n, c in enumerate(x) if c) for x in row]
            for row in rows
        ]

    first = [wobbled(row) for row in (start, *move)]
    second = [row[:] for row in first]
    triples = [(i, i + 4, i + 8, Fraction(rng.randint(1, 3), 200)) for i in range(states - 8) if i % 12 < 4]
    for i, j, k, t in triples:
        for row in second:
            row[j], row[k] = plus(row[j], t, row[i]), plus(row[k], -t, row[i])
    for i, j, k, t in triples:
        rows = zip(second[1 + i], second[1 + j], second[1 + k], strict=True)
        second[1 + i] = [plus(plus(x, -t, y), t, z) for x, y, z in rows]
    files = [ex.HMM(rows[0], rows[1:], emit).to_json() for rows in map(spelled, (first, second))]
    return [(file["startprob"], file["transmat"], emit) for file in files]


def cases():
    for name, graph, coin, target in [
        ("Hadamard walks on a cycle of 100", cycle(100), "hadamard", 4),
        ("Grover walks on the 6 × 6 torus", torus(6), "grover", 8),
        ("Fourier walks on the complete graph on 6 vertices", complete(6), "fourier", 8),
    ]:
        walk = ex.QuantumWalk.coined(graph, coin)
        pair = arguments(walk), arguments(rotated(walk))
        yield in_products(
            name, lambda pair=pair: expect(ex.equivalent(*(ex.QuantumWalk(*w) for w in pair))), target
        )
    walk = ex.QuantumWalk.coined(torus(6), "grover")
    other = rotated(walk)
    yield in_products(
        "the change of basis of those Grover walks", lambda: expect(ex.equivalent(walk, other).basis_change)
    )
    coin = [["cos(x)", "sin(x)"], ["sin(x)", "-cos(x)"]]
    family, hadamard = (ex.QuantumWalk.coined(cycle(8), c, parameters="x") for c in (coin, "hadamard"))
    yield in_products(
        "the angles at which a walk on a cycle of 8 is Hadamard's",
        lambda: expect(ex.equivalence_conditions(family, hadamard).branches),
    )
    for degree, generator in GENERATORS.items():
        pair = algebraic_pair(100, generator)
        yield in_products(
            f"100-state HMMs over a field of degree {degree}",
            lambda pair=pair: expect(ex.equivalent(*(ex.HMM(*model) for model in pair))),
            2 if degree == 2 else None,
        )

"""The Markov order and the smallest model."""

import random

from flint import fmpq, fmpq_mat

import exactid as ex
from benchmarks import families
from benchmarks.harness import expect, in_products


def markov_of_order(order, letters, seed=0):
    """A chain that remembers `order` letters, as a sparse HMM whose state is those letters."""
    rng, size = random.Random(seed), letters**order
    laws = (families.random_law(letters, rng) for _ in range(size))
    moves = [[i, (i * letters + a) % size, p] for i, law in enumerate(laws) for a, p in enumerate(law)]
    emissions = [[i, i % letters, 1] for i in range(size)]
    return (
        [1] + [0] * (size - 1),
        {"shape": [size, size], "entries": moves},
        {"shape": [size, letters], "entries": emissions},
    )


def in_another_basis(plain, digits, seed=0):
    """The arguments of an automaton: the HMM in a dense basis whose entries have so many digits."""

    def exact(rows):
        return fmpq_mat([[fmpq(x.numerator, x.denominator) for x in row] for row in rows])

    rng, size, states = random.Random(seed), len(plain.start), list(zip(plain.emit, plain.move, strict=True))
    basis = fmpq_mat(size, size, [rng.randint(-(10**digits), 10**digits) for _ in range(size**2)])
    steps = [exact([[emit[a] * x for x in row] for emit, row in states]) for a in range(len(plain.emit[0]))]
    inverse = basis.inv()
    return (
        exact([plain.start]) * basis,
        [inverse * step * basis for step in steps],
        inverse * exact([[1]] * size),
    )


def cases():
    chain = markov_of_order(8, 2)
    yield in_products(
        "markov_order, 256 states", lambda: expect(ex.markov_order(ex.HMM(*chain)).order == 8), 10
    )
    plain = families.random_hmm(50, 3, random.Random(0))
    for name, automaton in (
        ("its minimal automaton", ex.minimize(ex.HMM(*plain)).model),
        ("a dense basis", ex.WeightedAutomaton(*in_another_basis(plain, 1))),
    ):
        yield in_products(
            f"An HMM of 50 states from {name}",
            lambda automaton=automaton: expect(ex.smallest_hmm(automaton).bounds == (50, 50)),
            10,
        )
    yield in_products("A walk that no finite HMM generates", ex.counterexamples.no_finite_hmm)

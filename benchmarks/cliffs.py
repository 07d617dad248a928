"""Ordinary inputs one step to the side of the other benchmarks."""

import logging
import random
from contextlib import suppress
from itertools import combinations

import numpy as np

import exactid as ex
from benchmarks import equivalence, families, peers
from benchmarks.harness import Row, expect, in_products, seconds
from benchmarks.parameters import general_hmm
from benchmarks.realisation import in_another_basis
from exactid.processes.conditions import drop_conditions


def left_to_right(states, last=None):
    """Floats. A state stays, or moves on by one or two. `last` replaces the last state's emissions."""
    draw, move = np.random.default_rng(0), np.zeros((states, states))
    for i in range(states):
        move[i, i : i + 3] = draw.dirichlet(np.ones(min(3, states - i)))
    emit = draw.dirichlet(np.ones(4), states)
    return np.eye(states)[0], move, emit if last is None else [*emit[:-1], last]


def fit(states, letters):
    """hmmlearn's fit to a sample of a 5-state model. Some entries are near 1e-200."""
    from hmmlearn.hmm import CategoricalHMM

    logging.getLogger("hmmlearn").setLevel(logging.CRITICAL)
    draw, source = np.random.default_rng(1), CategoricalHMM(5, n_features=letters, random_state=1)
    source.startprob_, source.transmat_ = np.full(5, 0.2), draw.dirichlet(np.full(5, 0.4), 5)
    source.emissionprob_ = draw.dirichlet(np.full(letters, 0.3), 5)
    found = CategoricalHMM(states, n_features=letters, n_iter=40, random_state=0, implementation="scaling")
    found.fit(source.sample(3000)[0])
    return found.startprob_, found.transmat_, found.emissionprob_


def is_refused(job):
    with suppress(ex.InputError):
        job()
        return False
    return True


def equivalence_cases():
    pairs = [
        (name, each)
        for name, pair in equivalence.dense_pairs(80)
        for each in (pair, pair._replace(first=pair.second, second=pair.first))
    ]
    rows = (
        equivalence.beside(f"80 states, the worst family and order: {name}", pair, peers.textbook, "textbook")
        for name, pair in pairs
    )
    yield max(rows, key=lambda row: row.ratio)._replace(target=1 / 250)
    a, b = left_to_right(120), left_to_right(120, [0.97, 0.01, 0.01, 0.01])
    yield in_products(
        "120 states left to right, in floats, different in the last",
        lambda: expect(ex.equivalent(ex.HMM(*a), ex.HMM(*b)).verdict == "no"),
        4,
    )
    plain = families.random_hmm(40, 3, random.Random(0))
    other = in_another_basis(plain, 20)
    builders = [lambda: ex.HMM(*plain), lambda: ex.WeightedAutomaton(*other)]
    for name, order in ("first", builders), ("second", builders[::-1]):
        yield in_products(
            f"40 states in a basis of 20 digits, the HMM {name}",
            lambda order=order: expect(ex.equivalent(*(build() for build in order))),
            2,
        )


def cases():
    yield from equivalence_cases()
    model, word = ex.HMM(*fit(5, 30)), random.Random(0).choices(range(30), k=1000)
    long, short = seconds(lambda: model.probability(word)), seconds(lambda: model.probability(word[:100]))
    yield Row("probability of 1,000 symbols on a fit", long, long / short, "100 symbols", 25)
    small, large = (list(combinations(range(size), 2)) for size in (30, 120))
    yield in_products(
        "Build the Fourier walk on the complete graph on 30 vertices",
        lambda: ex.QuantumWalk.coined(small, "fourier"),
        10,
    )
    yield in_products(
        "Refuse the Grover walk on the complete graph on 120",
        lambda: expect(is_refused(lambda: ex.QuantumWalk.coined(large, "grover"))),
        1,
    )
    general = general_hmm(3, 2)
    yield in_products(
        "Refuse drop_conditions of the general 3-state HMM",
        lambda: expect(is_refused(lambda: drop_conditions(general, 3))),
        4,
    )

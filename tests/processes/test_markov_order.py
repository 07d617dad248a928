"""The Markov order, against the ranks of blocks of probabilities."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy

import exactid as ex
from benchmarks.realisation import markov_of_order
from tests.forgery import altered, assert_rejected, matrix
from tests.processes.oracles import coarse_hmm, operators, weights, words

LONGEST = 4  # three states allow a finite order of at most 3


def brute_order(plain):
    weight, ends = weights(operators(plain), LONGEST + 5), words(2, 3)

    def forgets(word):
        rows = [[weight[u + word + v] for v in ends] for u in ends]
        first = next((row for row in rows if row[0]), rows[0])
        return all(x * first[0] == y * row[0] for row in rows for x, y in zip(row, first, strict=True))

    return next((k for k in range(LONGEST) if all(map(forgets, product(range(2), repeat=k)))), sympy.oo)


def test_against_brute_force(cases):
    rng, seen = random.Random(0), set()
    for _ in range(cases(quick=60)):
        plain = coarse_hmm(rng, rng.choice([2, 3, 3]))
        seen.add(order := ex.markov_order(ex.HMM(*plain)).order)
        assert order == brute_order(plain), plain
    assert seen >= {0, 1, 2, sympy.oo}


@pytest.mark.parametrize(("order", "letters"), [(1, 5), (2, 3), (3, 2), (6, 2)])
def test_a_chain_comes_back_with_its_order(order, letters):
    result = ex.markov_order(ex.HMM(*markov_of_order(order, letters)))
    assert result.order == order and len(result.word) == order - 1
    assert "not proportional" in result.explain()


def test_no_single_symbol_shows_an_infinite_order():
    """Only alternation keeps the two hidden copies apart."""
    half, third = Fraction(1, 2), Fraction(1, 3)
    zero = [0] * 5
    a = [[0, half, 0, 0, 0], zero, [0, 0, 0, third, 0], zero, zero]
    b = [zero, [1, 0, 0, 0, 0], zero, [0, 0, 1, 0, 0], zero]
    c = [[0, 0, 0, 0, half], zero, [0, 0, 0, 0, 1 - third], zero, [0, 0, 0, 0, 1]]
    result = ex.markov_order(ex.MealyHMM([half, 0, half, 0, 0], {"a": a, "b": b, "c": c}))
    assert result.order == sympy.oo and set(result.word) == {"a", "b"}


def test_parameters_number_fields_and_walks():
    chain = ex.HMM(
        [1, 0], [["p", "1 - p"], ["sqrt(2)/2", "1 - sqrt(2)/2"]], [[1, 0], [0, 1]], parameters=["p"]
    )
    assert "order 1, for generic values" in str(ex.markov_order(chain))
    assert ex.markov_order(chain.subs({"p": "sqrt(2)/2"})).order == 1  # the start is remembered for one step
    assert ex.markov_order(ex.examples.qubit_process()).order == sympy.oo


def test_rounding_decides_no_order():
    x = 0.3141592653589793
    moves = [[0.7, 0.3], [0.4, 0.6]]
    noise = ex.markov_order(ex.HMM([0.5, 0.5], moves, [[x, 1 - x], [np.nextafter(x, 1), 1 - x]]))
    assert noise.order is None and noise.lifted.order == sympy.oo and "undecided" in str(noise)
    assert noise.to_json()["verdict"] == "undecided"
    fit = ex.HMM([0.5, 0.5], moves, [[x, 1 - x], [x / 3, 1 - x / 3]])
    assert "rounding of model 1 has no finite order" in ex.verify(ex.markov_order(fit), against=fit).statement
    chain = ex.HMM([x, 1 - x], [[x, 1 - x], [x / 3, 1 - x / 3]], [[1, 0], [0, 1]])
    assert "has order at least 1" in ex.markov_order(chain).certificate.statement


FINITE = ex.markov_order(ex.HMM(*markov_of_order(2, 2))).certificate.to_json()
ENDLESS = ex.markov_order(ex.examples.even_process()).certificate.to_json()
COIN = ex.markov_order(ex.HMM([1], [[1]], [["1/2", "1/2"]])).certificate.to_json()


@pytest.mark.parametrize(
    ("data", "path", "value", "reason"),
    [
        (FINITE, "claim.order", 1, "need a greater order"),
        (FINITE, "claim.order", 3, "has 1 items, not 2"),
        (FINITE, "witness.block.prefixes", [[0], [0]], "rank below 2"),
        (FINITE, "witness.spaces", [], "not the whole one"),
        (FINITE, "witness.spaces.0.basis.rows.3", [0] * 4, "not the whole one"),
        (FINITE, "witness.spaces.0.next", [0, 0], "leads back"),
        (FINITE, "witness.spaces.0.next", [1, 1], "does not hold an image"),
        (FINITE, "witness.spaces.0.next", [1], "has 1 items, not 2"),
        (ENDLESS, "witness.word", [], "word is empty"),
        (ENDLESS, "witness.word", [0], "do not show two eigenvalues"),
        (ENDLESS, "witness.minor.inverse", matrix([[1, 1], [1, 1]]), "inverse of the minor"),
        (COIN, "witness.block", FINITE["witness"]["block"], "needs no block"),
    ],
)
def test_forgeries(data, path, value, reason):
    assert_rejected(altered(data, path, value), reason)

"""The weight of a long word, against plain fractions."""

import random
from fractions import Fraction

import numpy as np
import pytest

import exactid as ex


@pytest.mark.parametrize("length", [9, 40, 131])
@pytest.mark.parametrize("as_mealy", [False, True])
def test_a_long_word_on_a_fit(length, as_mealy):
    draw = np.random.default_rng(length)
    model = ex.HMM(draw.dirichlet([1] * 3), draw.dirichlet([1] * 3, 3), draw.dirichlet([1] * 2, 3))
    (vector,), move, emit = (
        [[Fraction(x.p, x.q) for x in row] for row in matrix.tolist()]
        for matrix in (model.startprob, model.transmat, model.emissionprob)
    )
    word = random.Random(length).choices(range(2), k=length)
    for a in word:
        vector = [sum(vector[i] * emit[i][a] * move[i][j] for i in range(3)) for j in range(3)]
    found = (model.as_mealy() if as_mealy else model).probability(word)
    assert (found.p, found.q) == sum(vector).as_integer_ratio()


def test_a_long_word_with_a_negative_weight_or_none():
    small = Fraction(-2, 3**100)
    automaton = ex.WeightedAutomaton([5], {"a": [[small]], "b": [[0]]}, ["1/7"])
    found = automaton.probability("a" * 101)
    assert (found.p, found.q) == (small**101 * Fraction(5, 7)).as_integer_ratio()
    assert automaton.probability("a" * 100 + "b") == 0

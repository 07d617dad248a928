import random
from fractions import Fraction
from math import comb

import pytest
from sympy import I, Rational, sqrt

import exactid as ex
from benchmarks.families import late, random_hmm, similar
from tests.processes.parameter_oracles import accepted, at, coin, p, random_family, weight, words


def test_against_brute_force(cases):
    rng = random.Random(2)
    for case in range(cases(quick=40)):
        a, b = (at(random_family(rng, (), 3), {}) if case % 4 else random_hmm(2, 2, rng) for _ in range(2))
        length = rng.randint(0, 7)
        gaps = {word: abs(weight(a, word) - weight(b, word)) for word in words(2, length)}
        result = ex.greatest_gap(ex.HMM(*a), ex.HMM(*b), length)
        assert result.total_variation == sum(
            gap for word, gap in gaps.items() if len(word) == length
        ) / Fraction(2)
        assert result.gap == max(gaps.values())
        if result.gap:
            assert gaps[result.word] == result.gap
            assert len(result.word) == len(max(gaps, key=gaps.get))
            assert result.probabilities == (weight(a, result.word), weight(b, result.word))
        else:
            assert result.word is None


def test_signed_and_algebraic_weights():
    rng = random.Random(3)
    for pool in ([-2, -1, 0, 1, Rational(1, 2)], [0, 1, sqrt(2), 1 - sqrt(2)]):
        for _ in range(4):
            a, b = (
                ex.WeightedAutomaton(
                    rng.choices(pool, k=2),
                    {x: [rng.choices(pool, k=2) for _ in range(2)] for x in range(2)},
                    rng.choices(pool, k=2),
                )
                for _ in range(2)
            )
            gaps = {w: abs(a.probability(w) - b.probability(w)) for w in words(2, 4)}
            result = ex.greatest_gap(a, b, 4)
            assert (2 * result.total_variation - sum(g for w, g in gaps.items() if len(w) == 4)).expand() == 0
            assert (result.gap - max(gaps.values())).expand() == 0
            assert accepted(result)


def test_a_quantum_model():
    qubit = ex.examples.qubit_process().rename({"0": 0, "1": 1})
    expected = sum(abs(qubit.probability(w) - Rational(1, 8)) for w in words(2, 3) if len(w) == 3) / 2
    assert ex.total_variation(qubit, coin(Rational(1, 2)), 3) == expected


def test_coins_reach_long_lengths():
    expected = sum(comb(200, k) * abs(Fraction(1, 2**200) - Fraction(2**k, 3**200)) for k in range(201)) / 2
    distance = ex.total_variation(coin(Rational(1, 2)), coin(Rational(1, 3)), 200)
    assert Fraction(distance.p, distance.q) == expected


def test_a_slow_leak_reaches_long_lengths():
    leaky = ex.HMM([1, 0], [["9/10", "1/10"], [0, 1]], [[1, 0], [0, 1]])
    assert ex.total_variation(coin(1), leaky, 1000) == 1 - Rational(9, 10) ** 999


def test_agreement_costs_nothing():
    a, b, _ = similar(9)
    result = ex.greatest_gap(ex.HMM(*a), ex.HMM(*b), 10**30)
    assert (result.total_variation, result.gap, result.word) == (0, 0, None)
    assert accepted(result)
    a, b, differs_at = late(21, 20)
    assert accepted(result := ex.greatest_gap(ex.HMM(*a), ex.HMM(*b), differs_at - 1))
    assert result.gap == 0
    assert "subspace" in result.explain()


def test_a_symbol_that_one_model_lacks():
    assert ex.total_variation(coin(Rational(1, 3)), ex.HMM([1], [[1]], [[1]]), 2) == Rational(8, 9)


def test_parameters_and_complex_weights_give_a_sum():
    fair = coin(Rational(1, 2))
    formula = ex.total_variation(coin(p), fair, 3)
    assert formula.subs(p, Rational(1, 3)) == ex.total_variation(coin(Rational(1, 3)), fair, 3)
    assert ex.total_variation(coin(p), coin(p), 10**9) == 0
    a, b = (ex.WeightedAutomaton([1], {"a": [[x]]}, [1]) for x in (I, 1))
    assert ex.total_variation(a, b, 1) == sqrt(2) / 2
    with pytest.raises(ex.InputError, match=r"model\.subs"):
        ex.greatest_gap(coin(p), fair, 3)
    with pytest.raises(ex.InputError, match="out of reach"):
        ex.total_variation(coin(p), fair, 30)


@pytest.mark.parametrize("length", [60, 10**9])
def test_a_length_out_of_reach_is_refused(length):
    a, b = (ex.HMM(*random_hmm(3, 2, random.Random(seed))) for seed in range(2))
    with pytest.raises(ex.InputError, match="out of reach"):
        ex.total_variation(a, b, length)


@pytest.mark.parametrize("length", [-1, 1.5, "3", None, True])
def test_a_bad_length(length):
    with pytest.raises(ex.InputError, match="length"):
        ex.total_variation(coin(1), coin(0), length)

import math
import random
from fractions import Fraction

import pytest
import sympy
from sympy import I, sqrt

import exactid as ex
from benchmarks.identifiability import gilbert
from benchmarks.parameters import general_hmm, general_mealy, symmetric
from exactid.processes.families import family_identifiability
from exactid.search.parametric import directions
from tests.processes.parameter_oracles import accepted, coin, p, q, r, random_family, rank, s, weight, words


@pytest.mark.parametrize(
    ("model", "independent", "total"),
    [
        # A change of basis that fixes the all-ones vector has n² − n free entries.
        (general_mealy(2, 2), 5, 7),
        (general_mealy(3, 2), 11, 17),
        (general_hmm(2, 2), 5, 5),
        (general_hmm(3, 3), 14, 14),
        (symmetric(p, q), 2, 2),
        (coin(p / (p + q)), 1, 2),
        (coin(sqrt(2) * p * q), 1, 2),
        (ex.HMM([p, 1 - p], [[q, 1 - q], [r, 1 - r]], [[s, 1 - s]] * 2), 1, 4),
        (ex.HMM([p, 1 - p], [[q, 1 - q], [r, 1 - r]], [[1], [1]]), 0, 3),
        (ex.WeightedAutomaton([1], {"a": [[p + I * q]]}, [1]), 2, 2),
        (ex.WeightedAutomaton([r], {"a": [[p + I * q]]}, [I * s]), 3, 4),
        (ex.QuantumHMM({0: [[[1, 0], [0, 0]]], 1: [[[0, 0], [0, 1]]]}, [[p, I * q], [-I * q, 1 - p]]), 1, 2),
    ],
)
def test_independent_parameters(model, independent, total):
    result = family_identifiability(model)
    assert (result.independent_parameters, bool(result)) == (independent, independent == total)
    assert f"{independent} of {total}" in result.explain()
    assert result.directions.shape == (total - independent, total)
    assert accepted(result)


def test_identifiable_takes_a_family():
    assert ex.identifiable(general_mealy(2, 2)).to_json()["independent_parameters"] == 5


def test_a_deficit_without_proof_is_undecided(monkeypatch):
    monkeypatch.setattr(directions, "MAX_GAUGE_STATES", 0)
    monkeypatch.setattr(directions, "MAX_MINOR_TERMS", 0)
    result = family_identifiability(general_mealy(2, 2))
    assert (result.verdict, result.independent_parameters, result.bounds) == ("undecided", None, (5, 7))


def test_a_model_without_parameters_is_refused():
    with pytest.raises(ex.InputError, match="no parameters"):
        family_identifiability(coin(1))


def test_against_the_jacobian_of_short_words(cases):
    rng = random.Random(6)
    point = {p: Fraction(123, 1009), q: Fraction(457, 997), r: Fraction(31, 101)}
    for _ in range(cases(quick=20)):
        start, move, emit = family = random_family(rng, (p, q, r))
        if (model := ex.HMM(*family)).parameters:
            rows = []
            for x in point:

                def dual(entry, x=x):
                    value, slope = (
                        Fraction(str(e.xreplace(point))) for e in (sympy.S(entry), sympy.diff(entry, x))
                    )
                    return Dual(value, slope)

                duals = (
                    list(map(dual, start)),
                    *([list(map(dual, row)) for row in part] for part in (move, emit)),
                )
                rows.append([weight(duals, word).slope for word in words(2, 4)])
            assert family_identifiability(model).independent_parameters == rank(rows)


class Dual:
    """A value with its derivative."""

    def __init__(self, value, slope):
        self.value, self.slope = value, slope

    def __add__(self, other):
        return Dual(self.value + other.value, self.slope + other.slope) if other else self

    __radd__ = __add__

    def __mul__(self, other):
        return Dual(self.value * other.value, self.value * other.slope + self.slope * other.value)


def test_gilberts_family():
    result = ex.identifiable(gilbert([0, 0, 1, 1]))
    assert (result.independent_parameters, result.count, result.equivalent_values) == (8, 12, math.inf)


def two_states(start, flip, back, first, second):
    moves = [[f"1 - {flip}", flip], [back, f"1 - {back}"]]
    emits = [[x, f"1 - ({x})"] for x in (first, second)]
    return ex.HMM(start, moves, emits, parameters=list("pqabs"))


@pytest.mark.parametrize(
    ("model", "count"),
    [
        (two_states(["s", "1 - s"], "p", "q", "a", "b"), 2),
        (two_states(["q/(p + q)", "p/(p + q)"], "p", "q", "a", "b"), 2),
        (two_states(["1/2", "1/2"], "p", "p", "a/2", "1 - a/2"), 2),  # a and 2 − a
        (two_states([1, 0], "p", "q", "a", "b"), 1),
        (two_states(["s", "1 - s"], "p", "q", "a", "a/2"), 1),
        (two_states(["s", "1 - s"], "p", "q", "1/3", "1/4"), 1),
        (two_states(["s", "1 - s"], "p", "q", "a**2", "b"), None),  # −a serves too
        (two_states(["s", "1 - s"], "p", "q", "a", "a"), math.inf),
    ],
)
def test_the_values_that_give_one_process(model, count):
    result = ex.identifiable(model)
    assert result.equivalent_values == count and ex.verify(result.certificate.to_json(), patient=True)

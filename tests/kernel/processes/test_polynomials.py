"""The steps of the rules for parameters and distances, each against a direct computation."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy

from exactid.kernel.check import check
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes import distance
from exactid.kernel.processes.cases import minors, substituted
from exactid.kernel.processes.conditions import mirrored, real_equations
from exactid.kernel.processes.jacobian import with_derivatives
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_matrix
from tests.forgery import ROOT_TWO, altered, assert_rejected, automaton, certificate, matrix
from tests.kernel.lopsided_models import LOPSIDED, WORDS
from tests.kernel.processes import parameter_claims as rules
from tests.kernel.processes.quantum_models import EVERYTHING, P, held


def test_minors_are_determinants():
    rows = [[2, 3, 5, 7], [1, -4, 9, 6], [8, 1, -2, 3], [5, 5, 1, -7]]
    for order in 1, 3, 4:
        found = list(minors(held(rows), order))
        assert len(found) == sympy.binomial(4, order) ** 2
        for above, beside, value in found:
            assert value.fractions() == [[int(sympy.Matrix(rows).extract(list(above), list(beside)).det())]]


def test_substitution():
    square, value = held([[[[3, 0, 1, 2]], 5]], EVERYTHING), held([[[*P, [1, 0, 0, 0]]]], EVERYTHING)
    assert spell_matrix(substituted(square, value)) == "[[3*I + 6*I*p + 3*I*p^2, 5]]"


def test_the_power_of_a_factor_is_limited(monkeypatch):
    monkeypatch.setattr("exactid.kernel.processes.cases.MAX_FACTOR_POWER", 2)
    assert check(rules.DROP)
    assert_rejected(altered(rules.DROP, "witness.necessary.0.powers", [3]), "from 0 to 2")
    assert_rejected(altered(rules.DROP, "witness.necessary.0.powers", [2, 0]), "has 2 items, not 1")


def test_a_mirrored_process_reads_words_backwards():
    process = read_process(LOPSIDED, Ring()).by_letters()
    assert all(mirrored(process).weight(word).equals(process.weight(word[::-1])) for word in WORDS)


def test_a_complex_polynomial_gives_two_equations():
    equations = real_equations(held([[[*P, [2, 0, 1, 0]]]], EVERYTHING))
    assert list(map(spell_matrix, equations)) == ["[[p]]", "[[2]]"]


def test_layers_may_stop_once_one_is_empty():
    """The initial vector is 0, so one empty layer serves two states."""
    data = altered(rules.DROP, "claim.models.0", automaton([0, 0], {"a": [[0, 0], [0, 0]]}, [0, 0]))
    nothing = {"basis": matrix([], 2), "cofactors": matrix([[]])}
    data["claim"] |= {"equations": rules.EMPTY, "branches": [rules.EMPTY]}
    done = [{"target": 0, "cofactors": matrix([], 0)}]
    branch = {"left": [nothing], "right": None, "cofactors": matrix([], 0)}
    data["witness"] = {"minors": [], "necessary": done, "cover": done, "branches": [branch]}
    assert "dimension below 2 exactly where all of [] are 0" in check(data).statement


def test_the_quotient_rule():
    """(p² / (1 + p))′ is 3/4 at p = 1."""
    quotient = held([[[[1, 0, 0, 2]]]], EVERYTHING, divisor=[*P, [1, 0, 0, 0]])
    _, derivative = with_derivatives(quotient, Matrix.identity(quotient.ring, 1))
    assert derivative.at([Fraction(1)], Ring()).fractions() == [[Fraction(3, 4)]]


def test_a_rank_that_is_not_pinned_down_is_stated_as_a_range():
    data = altered(rules.RANK, "claim.lower", 0)
    data["witness"]["rank"] = {"left": matrix([], 2), "right": matrix([[], []])}
    assert "has rank from 0 to 1.\n" in check(data).statement


def random_automaton(rng, size, entries):
    start, end, a, b = (
        np.array(rng.choices(entries, k=np.prod(shape)), dtype=object).reshape(shape)
        for shape in [size, size, (size, size), (size, size)]
    )

    def weight(word):
        vector = start
        for symbol in word:
            vector = vector @ (a if symbol == "a" else b)
        return vector @ end

    return automaton(start, {"a": a, "b": b}, end), weight


@pytest.mark.parametrize("field", [{}, ROOT_TWO], ids=["rational", "algebraic"])
def test_distances_with_classes_that_merge_and_words_grown_from_both_ends(field):
    rng = random.Random(0)
    for size, length, _ in product([1, 2, 3], [0, 2, 5], range(3)):
        entries = rng.choice([[0, 1, 2], [-5, -1, Fraction(1, 2), 2, 3], [Fraction(1, 3), 1]])
        (first, p), (second, q) = (random_automaton(rng, n, entries) for n in (size, 1))
        gaps = {w: abs(p(w) - q(w)) for n in range(length + 1) for w in product("ab", repeat=n)}
        values = check(certificate("distance", [first, second], None, field, length=length)).values
        total = sum(gap for word, gap in gaps.items() if len(word) == length)
        assert values["total_variation"].fractions() == [[Fraction(total, 2)]]
        widest = max(gaps, key=gaps.get)  # the first, and so one of the shortest
        assert values["gap"].fractions() == [[gaps[widest]]]
        if gaps[widest]:
            assert (gaps[tuple(values["word"])], len(values["word"])) == (gaps[widest], len(widest))


@pytest.mark.parametrize("end", [0, 1])
def test_nothing_is_left_to_add_once_every_weight_is_zero(end):
    models = [automaton([k * (1 - end)], {"a": [[1]]}, [k * end]) for k in (1, 2)]
    assert check(certificate("distance", models, None, length=10**9)).values["gap"].is_zero()


def test_a_class_keeps_its_greatest_multiple():
    rays = distance.Rays(held([[1], [1]]), [5, 2], [5, 2], ["first", "second"]).grown([held([[2], [6]])])
    assert (rays.totals, rays.peaks, rays.trails) == ([22], [12], [("second", 0)])


def test_a_gap_that_never_grows_is_given_on_the_empty_word():
    models = [automaton([k], {"a": [[1]]}, [1]) for k in (1, 2)]
    assert check(certificate("distance", models, None, length=2)).values["word"] == []


def test_a_distance_is_the_same_however_many_weights_are_taken_at_once(monkeypatch):
    data = certificate("distance", [LOPSIDED, rules.BENT], None, length=12)
    statement = check(data).statement
    monkeypatch.setattr(distance, "WEIGHTS_AT_ONCE", 0)
    assert check(data).statement == statement


def test_the_rows_of_minors_that_have_no_columns_are_not_listed():
    assert not list(minors(held([[1]] * 60), 30))

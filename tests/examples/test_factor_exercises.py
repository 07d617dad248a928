import re
from fractions import Fraction

import pytest
import sympy

import exactid as ex


def problems(kind):
    return [ex.examples.exercise("cmtfa", seed, kind=kind) for seed in range(12)]


def numbers(pattern, problem):
    return list(map(Fraction, re.search(pattern, problem.solution).groups()))


def test_successive_seeds_ask_different_things():
    assert len({str(ex.examples.exercise("cmtfa", seed)).splitlines()[1][:20] for seed in range(4)}) == 4


def test_the_boundary_is_where_recovery_ends():
    for problem in problems("boundary"):
        known = list(problem.models[0].alpha)[:-1]
        low, high = numbers(r"must be from (\S+) to (\S+),", problem)
        step = Fraction(1, 100)
        for c, recovered in (low - step, False), (low, True), (high, True), (high + step, False):
            alpha = sympy.Matrix([*known, c])
            assert (ex.cmtfa(ex.Star(alpha)).sigma_t == alpha * alpha.T) == recovered
        assert numbers(r"δ² = (\S+)\.", problem) == [problem.answer.trace]


def test_the_referee_rules_both_ways_and_as_the_checker_does():
    rulings = {(bool(problem.answer), "wrong" in problem.solution) for problem in problems("referee")}
    assert rulings == {(True, False), (False, True)}


def test_the_duality_exercise_is_no_star_and_has_the_stated_trace():
    for problem in problems("duality"):
        sigma = problem.models[0].covariance
        assert sigma[0, 1] * sigma[0, 2] * sigma[1, 2] < 0
        assert numbers(r"least trace is (\S+)\.$", problem) == [problem.answer.trace]


@pytest.mark.parametrize("kind", ["proof", 1, []])
def test_an_unknown_kind_is_refused(kind):
    with pytest.raises(ex.InputError, match="give one of loadings, boundary"):
        ex.examples.exercise("cmtfa", kind=kind)

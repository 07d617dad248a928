import re
from itertools import product

import pytest
import sympy

import exactid as ex
from exactid import examples


def words(alphabet, longest):
    return ["".join(word) for length in range(longest + 1) for word in product(alphabet, repeat=length)]


def weight(model, word):
    """By SymPy's matrices, not by the library."""
    row = model.startprob
    for symbol in word:
        row = row * sympy.diag(*model.emissionprob[:, model.alphabet.index(symbol)]) * model.transmat
    return sum(row)


@pytest.mark.parametrize(
    ("model", "forbidden"), [(examples.even_process, "01(11)*0"), (examples.golden_mean, "11")]
)
def test_a_classic_is_stationary_and_forbids_its_words(model, forbidden):
    process = model()
    for word in words("01", 5):
        assert (process.probability(word) == 0) == bool(re.search(forbidden, word))
        assert process.probability("0" + word) + process.probability("1" + word) == process.probability(word)


def test_the_casino_starts_from_its_stationary_law():
    casino = examples.dishonest_casino()
    assert casino.startprob * casino.transmat == casino.startprob


def test_the_grover_walk_spreads_evenly_to_the_four_neighbours():
    law = examples.grover_walk(4).position(1)
    assert {vertex: 4 * p for vertex, p in law.items() if p} == dict.fromkeys(
        [(0, 1), (1, 0), (0, 3), (3, 0)], 1
    )


def test_equivalence_exercises_have_both_answers_and_the_right_ones():
    answers = set()
    for seed in range(8):
        problem = examples.exercise("equivalence", seed)
        first, second = problem.models
        alike = all(weight(first, word) == weight(second, word) for word in words("ab", 4))
        assert bool(problem.answer) == alike
        assert ("\nequivalent" if alike else "\ndifferent") in problem.solution
        answers.add(alike)
    assert answers == {True, False}


def test_dimension_exercises_have_every_rank():
    ranks = set()
    for seed in range(8):
        problem, short = examples.exercise("dimension", seed), words("ab", 2)
        rank = sympy.Matrix([[weight(problem.models[0], w + v) for w in short] for v in short]).rank()
        assert problem.answer.dimension == rank
        ranks.add(rank)
    assert ranks == {1, 2, 3}


def test_cmtfa_exercises_solve_the_matrix_that_they_show():
    recovered = set()
    for seed in range(8):
        problem = examples.exercise("cmtfa", seed, kind="loadings")
        assert ex.check_cmtfa(problem.models[0], problem.answer.sigma_t)
        assert ("the star is recovered" in problem.solution) == (problem.answer.sigma_t.rank() == 1)
        recovered.add(problem.answer.rank == 1)
    assert recovered == {True, False}


@pytest.mark.parametrize("topic", ["equivalence", "dimension", "cmtfa"])
def test_a_seed_fixes_a_problem_with_small_numbers(topic):
    shown = [repr(examples.exercise(topic, seed)) for seed in (5, 5, 6)]
    assert shown[0] == shown[1] != shown[2]
    assert "Solution" not in shown[0] and not re.search(r"\d{4}", shown[0])


def test_bad_arguments_are_named():
    with pytest.raises(ex.InputError, match="topic is 'poetry'"):
        examples.exercise("poetry")
    with pytest.raises(ex.InputError, match="seed"):
        examples.exercise("cmtfa", seed=0.5)
    with pytest.raises(ex.InputError, match="from 3 to"):
        examples.hadamard_walk(2)

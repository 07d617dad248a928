import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from itertools import islice, product, takewhile
from multiprocessing import get_context

import pytest
from sympy import Rational

import exactid as ex
from exactid.counterexamples import hmm_pairs, hmms, stars
from tests.processes.parameter_oracles import accepted, dimension, rank, weight, words


def plain(model):
    start, move, emit = (m.tolist() for m in (model.startprob, model.transmat, model.emissionprob))
    return start[0], move, emit


def height(model):
    return max(x.q for part in (model.startprob, model.transmat, model.emissionprob) for x in part)


@pytest.mark.parametrize(("m", "n"), list(product(range(1, 5), repeat=2)))
def test_longest_agreement(m, n):
    a, b = example = ex.counterexamples.longest_agreement(m, n)
    assert (len(a.states), len(b.states), len(example.verdict.word)) == (m, n, m + n - 1)
    first, second = plain(a), plain(b)
    assert all(weight(first, w) == weight(second, w) for w in words(2, m + n - 2))
    assert a.probability(example.verdict.word) != b.probability(example.verdict.word)
    assert accepted(example)


def test_equivalent_but_not_bisimilar():
    example = ex.counterexamples.equivalent_not_bisimilar()
    a, b = map(plain, example)
    assert all(weight(a, w) == weight(b, w) for w in words(3, 4))
    assert all(map(ex.verify, example.certificates))
    assert "bisimilar" in example.explain()


@pytest.mark.parametrize("tolerance", [1, "1/7", 1e-9, 1e-300])
def test_fools_floats(tolerance):
    example = ex.counterexamples.fools_floats(tolerance)
    a, b = map(plain, example)
    assert 0 < max(abs(weight(a, w) - weight(b, w)) for w in words(2, 5)) < Rational(str(tolerance))
    assert example.verdict.verdict == "no"


def test_a_qubit_needs_three_states():
    example = ex.counterexamples.quantum_advantage()
    qubit = example.models[0].rename({"0": 0, "1": 1})
    short = words(2, 2)
    assert rank([[qubit.probability(u + v) for v in short] for u in short]) == example.verdict.dimension == 3


def test_families_list_each_model_once_and_simplest_first():
    models = list(takewhile(lambda model: height(model) <= 3, hmms(2, 1)))
    assert len(set(models)) == len(models) == 5**3
    assert list(map(height, models)) == sorted(map(height, models))
    assert len(list(takewhile(lambda pair: max(map(height, pair)) <= 4, hmm_pairs(1, 2)))) == 7**2
    assert [height(model) for model in islice(hmms(3, 3, positive=True), 2)] == [3, 4]
    loadings = [tuple(star.alpha) for star in islice(stars(2), 9)]
    assert set(loadings) == set(product([0, Rational(1, 2), Rational(-1, 2)], repeat=2))
    assert len(list(hmms(1, 1))) == 1


def test_the_first_counterexample_comes_with_its_certificates():
    finding = ex.find_counterexample(lambda a, b: not ex.equivalent(a, b) or a == b, hmm_pairs())
    a, b = finding.counterexample
    assert finding
    assert a != b
    assert [bool(ex.verify(c, against=[a, b])) for c in finding.certificates] == [True]
    assert "no certificate covers" in finding.explain()
    finding = ex.find_counterexample(lambda model: ex.minimize(model).dimension < 2, "hmms")
    assert [dimension(plain(model)) for model in islice(hmms(), finding.tried)] == [1] * (
        finding.tried - 1
    ) + [2]


def test_stars():
    finding = ex.find_counterexample(lambda star: ex.cmtfa(star).sigma_t.rank() == 1, stars(3, positive=True))
    top, *others = sorted(finding.counterexample.alpha, reverse=True)
    assert top > sum(others)
    assert ex.verify(finding.certificate)


def test_none_within_the_budget_is_undecided():
    finding = ex.find_counterexample(lambda model: True, hmms, budget=7)
    assert (finding.decided, finding.tried) == (False, 7)
    assert "none within the budget" in str(finding)
    assert ex.find_counterexample(lambda x: x < Fraction(9), range(5)).verdict == "no"
    skipping = ex.find_counterexample(lambda x: finding, range(5))
    assert (skipping.verdict, skipping.skipped) == ("undecided", 5)


@pytest.fixture(scope="module", params=["threads", "processes"])
def executor(request):
    pool = (
        ThreadPoolExecutor(3) if request.param == "threads" else ProcessPoolExecutor(2, get_context("spawn"))
    )
    with pool:
        yield pool


def test_an_executor_does_not_change_the_result(executor):
    for budget in (5, 1000):
        alone, shared = (
            ex.find_counterexample(lambda model: ex.ergodic(model), hmms(), budget, each)
            for each in (None, executor)
        )
        assert shared.to_json() == alone.to_json()
        assert [c.to_json() for c in shared.certificates] == [c.to_json() for c in alone.certificates]
    assert alone.tried > 16


def test_only_an_error_before_the_counterexample_counts(executor):
    assert (
        ex.find_counterexample(lambda x: 1 / (x - 40) and x != 20, range(99), executor=executor).tried == 21
    )
    with pytest.raises(ZeroDivisionError, match="candidate number 41"):
        ex.find_counterexample(lambda x: 1 / (x - 40), range(99), executor=executor)


def test_a_conjecture_that_cannot_travel():
    lock = threading.Lock()
    with (
        ProcessPoolExecutor(1, get_context("spawn")) as pool,
        pytest.raises(ex.InputError, match="cannot be sent"),
    ):
        ex.find_counterexample(lambda x: lock, range(3), executor=pool)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ex.find_counterexample(3, hmms()), "conjecture"),
        (lambda: ex.find_counterexample(bool, "walks"), "family"),
        (lambda: ex.find_counterexample(bool, hmms(), budget=-1), "budget"),
        (lambda: ex.find_counterexample(bool, hmms(), executor=4), "executor"),
        (lambda: ex.find_counterexample(lambda model: None, hmms()), "returned None"),
        (lambda: hmms(0), "states"),
        (lambda: ex.counterexamples.fools_floats(0), "positive"),
        (lambda: ex.counterexamples.longest_agreement(2, 10**6), "second"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ex.InputError, match=message):
        call()

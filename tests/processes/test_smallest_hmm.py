"""The bounds on the number of states, against the sizes of the models that the processes are built from."""

import random
from fractions import Fraction

import numpy as np
import pytest
from sympy import oo

import exactid as ex
from benchmarks import families
from tests.fixtures.make import commuting_not, four_cycle_of_zeros, negative_emission, singular_step
from tests.forgery import altered, assert_rejected, matrix
from tests.processes.oracles import coarse_hmm, coarse_law, operators_of, weights


def disguised(model, rng):
    """The minimal automaton, in a basis with no meaning."""
    minimal = ex.minimize(model).model
    size = len(minimal.states)
    basis = minimal.initial.eye(size).as_mutable()
    for _ in range(2 * size if size > 1 else 0):
        i, j = rng.sample(range(size), 2)
        basis[i, :] += rng.choice([-2, -1, 1]) * basis[j, :]
    steps = {a: basis.inv() * step * basis for a, step in minimal.transitions.items()}
    return ex.WeightedAutomaton(minimal.initial * basis, steps, basis.inv() * minimal.final)


def coarse_mealy(rng, size):
    rows = [coarse_law(2 * size, rng) for _ in range(size)]
    return ex.MealyHMM(coarse_law(size, rng), [[row[:size] for row in rows], [row[size:] for row in rows]])


def test_no_lower_bound_exceeds_a_model_that_exists(cases):
    rng, reasons = random.Random(0), set()
    for _ in range(cases(quick=60)):
        size, emitting = rng.randint(2, 4), rng.random() < 0.5
        model = ex.HMM(*coarse_hmm(rng, size)) if emitting else coarse_mealy(rng, size)
        given = model if rng.random() < 0.5 else disguised(model, rng)
        for kind, known in ("mealy", size), ("hmm", size if emitting else 2 * size):
            result = ex.smallest_hmm(given, kind)
            lower, upper = result.bounds
            assert lower <= min(known, upper) and (upper <= known or given is not model), model
            reasons.add(result.certificate.witness["reason"]["rule"])
            if result.model is not None and result.model.field.is_rational:
                assert len(result.model.states) == upper and result.model.type == kind
                assert weights(operators_of(result.model), 6) == weights(operators_of(model), 6)
    assert reasons >= {"dimension", "negative-path", "null-vector"}


@pytest.mark.parametrize("seed", range(3))
def test_a_mealy_model_with_long_fractions_needs_no_field_of_all_its_eigenvalues(seed):
    rng, size = random.Random(seed), 4
    counts = [[rng.getrandbits(50) for _ in range(2 * size)] for _ in range(size)]
    rows = [[Fraction(count, sum(row)) for count in row] for row in counts]
    model = ex.MealyHMM([Fraction(1, size)] * size, [[r[:size] for r in rows], [r[size:] for r in rows]])
    lower, upper = ex.smallest_hmm(model).bounds
    assert size <= lower <= upper <= 2 * size


def test_the_weather_and_the_even_process():
    assert ex.smallest_hmm(ex.load("examples/weather-three-states.json")).bounds == (2, 2)
    even = ex.examples.even_process()
    assert (ex.smallest_hmm(even).bounds, ex.smallest_hmm(even, "mealy").bounds) == ((3, 3), (2, 2))


@pytest.mark.parametrize("size", [2, 3, 5, 9])
def test_split_states_are_merged_and_a_minimal_automaton_gives_back_its_model(size):
    first, second = (ex.HMM(*plain) for plain in families.split(size)[:2])
    small, large = sorted([first, second], key=lambda model: len(model.states))
    for given in large, disguised(small, random.Random(size)):
        result = ex.smallest_hmm(given)
        assert result.bounds == (len(small.states),) * 2
    assert ex.equivalent(result.model, small).relabelling is not None


def test_emissions_may_be_irrational_in_a_rational_process():
    coins = [["1/2 + sqrt(2)/4", "1/2 - sqrt(2)/4"], ["1/2 - sqrt(2)/4", "1/2 + sqrt(2)/4"]]
    mixture = ex.HMM(["1/2", "1/2"], [[1, 0], [0, 1]], coins)
    steps = [[["1/2", "1/8"], [1, "1/2"]], [["1/2", "-1/8"], [-1, "1/2"]]]
    result = ex.smallest_hmm(ex.WeightedAutomaton([1, 0], steps, [1, 0]))
    assert result.bounds == (2, 2) and ex.equivalent(result.model, mixture).relabelling is not None


def test_a_dense_mealy_model_is_found_again_in_two_dimensions():
    model = ex.MealyHMM([1, 0], [[["1/7", "2/7"], ["1/9", "1/9"]], [["3/7", "1/7"], ["2/9", "5/9"]]])
    assert ex.smallest_hmm(disguised(model, random.Random(1)), "mealy").bounds == (2, 2)


def test_the_counterexamples():
    (walk,) = example = ex.counterexamples.no_finite_hmm()
    cosines = [Fraction(1), Fraction(3, 5), Fraction(-7, 25), Fraction(-117, 125)]
    for k, cosine in enumerate(cosines):
        assert walk.probability([0] * k + [1]) == Fraction(9, 25) ** k * Fraction(16, 25) * cosine**2
    assert example.verdict.bounds == (oo, oo) and example.verdicts[1].dimension == 5
    assert "no finite model exists" in example.explain()
    for count in 4, 7, 10:
        smallest, minimal = ex.counterexamples.needs_states(count).verdicts
        assert count <= smallest.bounds[0] <= smallest.bounds[1] < oo and minimal.dimension <= 5
    (process,) = example = ex.counterexamples.fox_and_rubin()
    gaps = [process.probability("a" * k + "b") for k in range(4)]
    assert [2**k * gap / (2 * gaps[1]) for k, gap in enumerate(gaps)] == [
        (1 - c) / Fraction(2, 5) for c in cosines
    ]
    assert example.verdict.bounds == (oo, oo) and example.verdicts[1].dimension == 3


def test_rounding_leaves_only_a_dimension_that_it_cannot_lower():
    x = 0.3141592653589793
    model = ex.HMM([0.5, 0.5], [[0.7, 0.3], [0.4, 0.6]], [[x, 1 - x], [np.nextafter(x, 1), 1 - x]])
    result = ex.smallest_hmm(model)
    assert (result.bounds, result.lifted.bounds) == ((1, 2), (2, 2)) and ex.verify(result, against=model)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([ex.WeightedAutomaton([1], {"a": [[2]]}, [1])], "no process"),
        ([ex.HMM([1], [[1]], [["p", "1 - p"]], parameters=["p"])], "values of the parameters"),
        ([ex.examples.even_process(), "moore"], '"hmm" or "mealy"'),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ex.InputError, match=message):
        ex.smallest_hmm(*arguments)


def proof(model, kind="hmm"):
    result = ex.smallest_hmm(model, kind)
    assert "dimension of a process" in result.explain()
    return result.certificate.to_json()


EVEN, NULL = proof(ex.examples.even_process()), proof(singular_step())
COMMUTE, NEGATIVE = proof(commuting_not()), proof(negative_emission())
FOOLING, NONE = proof(four_cycle_of_zeros(), "mealy"), proof(*ex.counterexamples.no_finite_hmm())
SEVEN = proof(*ex.counterexamples.needs_states(7))
TALK = proof(ex.examples.talk_hmm())
TALK_INVERSE = matrix([["-5/2", "7/2"], ["5/2", "-3/2"]])
REASON = "witness.reason"


@pytest.mark.parametrize(
    ("data", "path", "value", "reason"),
    [
        (TALK, "claim.lower", 3, "smaller bound"),
        (TALK, "claim.lower", None, "leaves room"),
        (TALK, "claim.type", "automaton", "not hmm or mealy"),
        (TALK, "claim.type", "mealy", "of another type"),
        (TALK, "claim.models.1.startprob", matrix([[1, 0]]), "differ on a basis vector"),
        (TALK, REASON, {"rule": "commutator", "inverse": TALK_INVERSE}, "operators commute"),
        (TALK, REASON, {"rule": "null-vector", "vector": matrix([[1], [0]])}, "does not annihilate"),
        (
            TALK,
            REASON,
            {"rule": "fooling-set", "prefixes": [[0], [1]], "suffixes": [[], []]},
            "share a state",
        ),
        (EVEN, "claim.type", "mealy", "whose states emit"),
        (EVEN, "claim.lower", 4, "smaller bound"),
        (EVEN, f"{REASON}.factors", [], "not negative"),
        (EVEN, REASON, {"rule": "fooling-set", "prefixes": [[0, 1, 0]], "suffixes": [[]]}, "weight 0"),
        (NULL, f"{REASON}.vector", matrix([[0], [0]]), "every matrix annihilates"),
        (COMMUTE, f"{REASON}.inverse", matrix([[1, 0], [0, 1]]), "inverse is wrong"),
        (NEGATIVE, f"{REASON}.weights", matrix([[0, 0]]), "not negative"),
        (FOOLING, "claim.lower", 5, "smaller bound"),
        (NONE, "witness.subspace", TALK["witness"]["subspace"], "needs a second model"),
        (NONE, f"{REASON}.scale", matrix([["-25/9"]]), "out of range"),
        (NONE, f"{REASON}.cosine", matrix([[1]]), "out of range"),
        (NONE, f"{REASON}.cosine", matrix([["1/3"]]), "recurrence fails"),
        (NONE, f"{REASON}.factors", [matrix([[-1]]), matrix([[-2]])], "further out"),
        (NONE, f"{REASON}.factors", [matrix([[-1]]), matrix([[2, 0]])], "further out"),
        (NONE, f"{REASON}.factors", [matrix([[-1]]), matrix([[1, 3]])], "further out"),
        (NONE, f"{REASON}.factors", [matrix([[-1]]), matrix([[1, "14/25"]])], "no part at the angle"),
        (SEVEN, "claim.lower", 8, "smaller bound"),
        (SEVEN, "claim.lower", None, "leaves room"),
    ],
)
def test_forgeries(data, path, value, reason):
    assert_rejected(altered(data, path, value), reason)


def test_a_square_must_be_of_a_real_polynomial():
    data = altered(TALK, "field", {"imaginary": True})
    reason = {"rule": "negative-path", "inverse": TALK_INVERSE, "weights": matrix([[1, 0, 0]])}
    assert_rejected(altered(data, REASON, {**reason, "factors": [matrix([[[[1, 0, 1]]]])]}), "not real")

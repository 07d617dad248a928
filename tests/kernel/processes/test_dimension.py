"""Certificates written out in full, and for each condition of a rule a forgery that only it rejects."""

import pytest

from exactid.kernel.check import check
from tests.forgery import ROOT_TWO, altered, assert_rejected, automaton, certificate, hmm, matrix
from tests.kernel.processes.dimension_claims import (
    ALTERNATING,
    ALTERNATING_AUTOMATON,
    ANCHORS,
    AS_IT_IS,
    COIN,
    EYE,
    FROM_LEFT,
    FROM_RIGHT,
    HALVES,
    HIDDEN_ZERO,
    KRUSKAL,
    LAWS,
    REDUCIBLE,
    SIMILARITY,
    SINGLE,
    SWAP,
    TRIVIAL,
    TWO_COINS,
    TWO_COMPONENTS,
    independent,
    mealy,
    minimal,
    minor,
    step,
)

THETA = [[1, 1, 0]]


ERGODIC = certificate(
    "ergodic",
    [ALTERNATING],
    {**AS_IT_IS["witness"], "fixed": matrix([[1, 1]]), "private": [0], "others": independent([[1, 0]])},
    components=1,
)
LAW = certificate("stationary", [ALTERNATING], {"private": [0]}, laws=matrix([HALVES]))
LIMIT = certificate(
    "stationary",
    [ALTERNATING_AUTOMATON],
    {"private": [0], "others": independent([[1, 0]]), "drift": matrix([[0, "1/2"]])},
    laws=matrix([HALVES]),
    limit=matrix([HALVES]),
)

CONSTANT = {"basis": matrix([[1]] * 4), "dual": matrix([[1, 0, 0, 0]]), "graded": False}
TWIN = certificate("twin", [TWO_COINS, hmm([1, 0], SWAP, [HALVES] * 2)], CONSTANT)


@pytest.mark.parametrize(
    ("data", "statement"),
    [
        (FROM_RIGHT, "dimension 1"),
        (FROM_LEFT, "dimension 1"),
        (altered(FROM_LEFT, "witness.reductions.0.graded", True), "dimension 1"),
        (AS_IT_IS, "dimension 2"),
        (ERGODIC, "model 1 is ergodic"),
        (altered(ERGODIC, "claim.models", [ALTERNATING_AUTOMATON]), "model 1 is ergodic"),
        (altered(ERGODIC, "claim.models", AS_IT_IS["claim"]["models"]), "models 1 and 2 is ergodic"),
        (TWO_COMPONENTS, "is not ergodic"),
        (LAW, "[[1/2, 1/2]]. These are its extreme"),
        (LAWS, "[[1, 0], [0, 1]]"),
        (LIMIT, "fixed part of its initial vector is [[1/2, 1/2]]"),
        (TWIN, "is not identifiable"),
        *((data, "Model 1 is identifiable") for data in (SINGLE, SIMILARITY, ANCHORS, KRUSKAL)),
    ],
)
def test_true_certificates(data, statement):
    assert statement in check(data).statement


@pytest.mark.parametrize(
    ("data", "path", "value", "reason"),
    [
        (FROM_RIGHT, "witness.reductions.0.basis", matrix([[1], [0]]), "does not hold the image"),
        (FROM_RIGHT, "witness.reductions.0", step([[1], [-1]], [[1, 0]]), "does not hold the final"),
        (FROM_LEFT, "claim.models.0.startprob", matrix([[1, 0]]), "does not hold the initial"),
        (FROM_LEFT, "claim.models.0.transmat", matrix([[1, 0], [1, 0]]), "does not hold the image"),
        (FROM_RIGHT, "claim.models.0.emissionprob", matrix([HALVES, [1, 0]]), "emit differently"),
        (FROM_RIGHT, "witness.reductions.0", step([[1, 0], [1, 0]], EYE, graded=True), "vector is 0"),
        (FROM_RIGHT, "claim.models.0", ALTERNATING_AUTOMATON, "only models whose states emit"),
        (FROM_RIGHT, "witness.reductions.0", step([[1, 0, 0]] * 2, [[1, 0]] * 3), "adds states"),
        (FROM_RIGHT, "witness.reductions", [], "has 1 items, not 2"),
        (FROM_RIGHT, "claim.models.1.initial", matrix([[2]]), "do not lead to model 2"),
        (FROM_RIGHT, "claim.models.1.final", matrix([[2]]), "do not lead to model 2"),
        (FROM_RIGHT, "claim.models.1.transitions.1", matrix([[2]]), "do not lead to model 2"),
        (FROM_RIGHT, "claim.models.1.alphabet", ["b", "a"], "different alphabets"),
        (AS_IT_IS, "claim.models.1", ALTERNATING, "not an automaton"),
        (AS_IT_IS, "witness.minor.suffixes", [[], []], "inverse of the minor is wrong"),
        (AS_IT_IS, "witness.minor.suffixes", [[]], "suffixes has 1 items"),
        (AS_IT_IS, "witness.minor.prefixes", [[], [2]], "from 0 to 1"),
        (AS_IT_IS, "witness.minor.inverse", matrix([[1]]), "wrong shape"),
        (AS_IT_IS, "witness.minor.modulus", 1, "less than 2"),
        (FROM_RIGHT, "witness.minor.modulus", 6, "shares a factor"),
        (AS_IT_IS, "witness.minor.point", [1], "has 1 items, not 0"),
        (AS_IT_IS, "claim.dimension", 1, "unknown key"),
        (ERGODIC, "witness.minor.inverse", matrix(EYE), "inverse of the minor is wrong"),
        (ERGODIC, "claim.components", 2, "wrong shape"),
        (ERGODIC, "witness.fixed", matrix([[1, 0]]), "not fixed"),
        (ERGODIC, "witness.fixed", matrix([[0, 0]]), "private state"),
        (ERGODIC, "witness.others.inverse", matrix([[0, 0]]), "other columns is wrong"),
        (ERGODIC, "claim.models", [ALTERNATING, COIN], "do not lead to model 2"),
        (ERGODIC, "claim.models", [ALTERNATING] * 3, "has 3 items"),
        (TWO_COMPONENTS, "witness.fixed", matrix([[1, 1], [1, 1]]), "private state"),
        (TWO_COMPONENTS, "witness.private", [0, 0], "private state"),
        (LAW, "claim.laws", matrix([[1, 0]]), "not fixed"),
        (LAW, "claim.laws", matrix([[1, 1]]), "total is not 1"),
        (LAW, "claim.models.0.transmat", matrix(EYE), "leads to no private state"),
        (LAWS, "claim.laws", matrix([HALVES, [0, 1]]), "private state"),
        (LAWS, "claim.laws", matrix([[1, 0], [0, 2]]), "total is not 1"),
        (LIMIT, "claim.laws", matrix([[1, 0]]), "not fixed"),
        (LIMIT, "claim.laws", matrix([[1, 1]]), "total is not 1"),
        (LIMIT, "witness.others.inverse", matrix([[0, 0]]), "other columns is wrong"),
        (LIMIT, "witness.drift", matrix([[0, 0]]), "does not drift"),
        (
            altered(LIMIT, "witness.drift", matrix([[0, 0]])),
            "claim.limit",
            matrix([[1, 0]]),
            "limit is not fixed",
        ),
        (TWIN, "claim.models.1", TWO_COINS, "no relabelling"),
        (TWIN, "claim.models.0", hmm([0, 1], SWAP, [HALVES] * 2), "no relabelling"),
        (TWIN, "claim.models.1.emissionprob", matrix(EYE), "does not hold"),
        (TWIN, "claim.models.1.startprob", matrix([[2, -1]]), "negative"),
        (TWIN, "claim.models.1", SINGLE["claim"]["models"][0], "numbers of states"),
        (TWIN, "claim.models.1.alphabet", ["b", "a"], "different alphabets"),
        (TWIN, "claim.models.1", mealy([1, 0], {a: [["1/4"] * 2] * 2 for a in "ab"}), "all hmm or all mealy"),
        (SINGLE, "claim.models.0", COIN, "all hmm or all mealy"),
        (SINGLE, "field", {"parameters": ["p"]}, "has parameters"),
        (SINGLE, "claim.models.0", TWO_COINS, "more than one state"),
        (SINGLE, "witness.rule", "obvious", "rule is not one of"),
        (SIMILARITY, "claim.models.0", TWO_COINS, "emit alike"),
        (SIMILARITY, "claim.models.0.transmat", matrix([[0, 1], [0, 1]]), "inverse of transmat is wrong"),
        (SIMILARITY, "claim.models.0.startprob", matrix([[0, 1]]), "inverse of the minor is wrong"),
        (SIMILARITY, "claim.models.0", mealy([1], {"a": [[1]]}), "whose states emit"),
        (ANCHORS, "claim.models.0.startprob", matrix([HALVES]), "a prefix does not"),
        (ANCHORS, "witness.prefixes.1", [1], "a prefix does not"),
        (ANCHORS, "witness.suffixes.1", [], "a suffix does not"),
        (ANCHORS, "witness.suffixes", [[0]], "has 1 items"),
        (
            KRUSKAL,
            "witness.factors.0",
            {"rank": 1, "subsets": [independent([row]) for row in EYE]},
            "less than 2n",
        ),
        (KRUSKAL, "witness.factors.0.subsets", [], "one proof for each subset"),
        (KRUSKAL, "witness.factors.0", {"rank": 3, "subsets": []}, "from 0 to 2"),
        (KRUSKAL, "witness.factors.2.subsets.0.inverse", matrix(EYE), "subset of columns is wrong"),
    ],
)
def test_forgeries(data, path, value, reason):
    assert_rejected(altered(data, path, value), reason)


@pytest.mark.parametrize(
    ("initial", "a", "b", "inverse", "reason"),
    [(2, "1/2", "1/2", 4, "empty word"), (1, 1, 1, 1, "extensions"), (1, 2, -1, 1, "negative")],
)
def test_an_automaton_must_be_a_process(initial, a, b, inverse, reason):
    model = automaton([initial], {"a": [[a]], "b": [[b]]}, [1])
    fixed = {"fixed": matrix([[1]]), "private": [0], "others": independent([], 1)}
    witness = {"reductions": [], "minor": minor([[]], [[]], [[inverse]]), **fixed}
    assert_rejected(certificate("ergodic", [model], witness, components=1), reason)


@pytest.mark.parametrize(
    ("data", "path"),
    [
        *(
            (data, part)
            for data in (ERGODIC, LAW, SINGLE, SIMILARITY, ANCHORS, KRUSKAL)
            for part in ("claim", "witness")
        ),
        (FROM_LEFT, "witness.reductions.0"),
        (FROM_LEFT, "witness.minor"),
        (ERGODIC, "witness.others"),
        (KRUSKAL, "witness.factors.0"),
    ],
)
def test_unknown_keys(data, path):
    assert_rejected(altered(data, f"{path}.extra", 0), "unknown key")


def test_an_automaton_is_a_process_if_its_minimal_form_has_no_negative_entry():
    model = automaton([-1], {"a": [[1]]}, [-1])
    fixed = {"fixed": matrix([[1]]), "private": [0], "others": independent([], 1)}
    witness = {"reductions": [step([[-1]], [[-1]])], "minor": TRIVIAL, **fixed}
    assert check(certificate("ergodic", [model], witness, components=1)).values["components"] == 1
    assert_rejected(
        certificate("ergodic", [model], witness, {"parameters": ["p"]}, components=1)
        | {"witness": {**witness, "minor": minor([[]], [[]], [[1]], [1])}},
        "negative",
    )


def test_twins_are_told_apart_by_any_of_their_parameters():
    moved = altered(TWIN, "claim.models.1", hmm(HALVES, [HALVES] * 2, [HALVES] * 2))
    assert check(moved).values["part"] == "transition probabilities"
    models = [hmm(HALVES, [HALVES] * 2, emissions) for emissions in (EYE, [HALVES] * 2)]
    basis = {
        "basis": matrix([[1, 2], [1, 0], [1, 1], [1, 1]]),
        "dual": matrix([[0, 1, 0, 0], ["1/2", "-1/2", 0, 0]]),
    }
    assert (
        check(certificate("twin", models, {**basis, "graded": False})).values["part"]
        == "emission probabilities"
    )


def scalar(entry, inverse, field, point=()):
    model = automaton([entry], {"a": [[1]]}, [1])
    return minimal([model, model], [], minor([[]], [[]], [[inverse]], point), field)


def test_an_inverse_must_hold_at_every_root_of_the_polynomial():
    assert check(scalar(THETA, [[4, 1, 0]], ROOT_TWO)).values["dimension"] == 1
    # Modulo 7, at the other root 5, θ² − 2 is 2 and has the inverse 4.
    assert_rejected(scalar(HIDDEN_ZERO, 4, REDUCIBLE), "inverse of the minor is wrong")


def test_a_minor_with_parameters_is_checked_at_the_point():
    data = scalar([[1, 0, 0, 1]], 4, {"parameters": ["p"]}, [2])
    assert "outside the zeros" in check(data).statement
    assert_rejected(altered(data, "witness.minor.point", [0]), "inverse of the minor is wrong")


def test_a_number_that_is_zero_only_at_the_root_is_never_taken_for_non_zero():
    def shifted(sign):
        return [["1/2", 0, 0], *([sign * c, *exponents] for c, *exponents in HIDDEN_ZERO)]

    alike = hmm(HALVES, SWAP, [HALVES, [shifted(1), shifted(-1)]])
    data = altered(altered(SIMILARITY, "claim.models.0", alike), "field", REDUCIBLE)
    assert_rejected(data, "could not be told from 0")
    data = altered(altered(ERGODIC, "witness.fixed", matrix([[HIDDEN_ZERO] * 2])), "field", REDUCIBLE)
    assert_rejected(data, "could not be told from 0")


def test_a_sink_proves_one_component():
    draining = hmm(HALVES, [HALVES, [0, 1]], EYE)
    valid = certificate("ergodic", [draining], {"sink": 1}, components=1)
    assert (
        check(valid).statement == "The process of model 1 is ergodic: its states have only one closed class."
    )
    for path, value, reason in [
        ("witness.sink", 0, "does not lead to the sink"),
        ("witness.sink", 2, "not an integer from 0 to 1"),
        ("witness.private", [], "unknown key"),
        ("claim.components", 2, "not an integer from 0 to 1"),
        ("claim.components", 0, "there is no component"),
        ("claim.models", [ALTERNATING_AUTOMATON], "only an hmm or a mealy model"),
        ("claim.models", [draining, draining], "has 2 items, not 1"),
    ]:
        assert_rejected(altered(valid, path, value), reason)

"""Certificates written out in full, and one forgery for each condition that the rules check."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from exactid.kernel.check import check
from exactid.kernel.theorem import Rejected
from tests.forgery import altered, assert_rejected, automaton, certificate, hmm, matrix
from tests.kernel.processes.parameter_claims import (
    DROP,
    EMPTY,
    FAIR,
    FIELD,
    PQ,
    RANK,
    SUMMED,
    P,
    Q,
    column,
    line,
    poly,
    power_of,
    target,
)


def over(data, divisor):
    return {**data, "divisor": divisor}


Q_LESS_1, PQ_LESS_P = poly((1, 0, 1), (-1, 0, 0)), poly((1, 1, 1), (-1, 1, 0))
NOTHING = {**automaton([], {"a": [[]]}, [0]), "transitions": [matrix([], 0)], "final": EMPTY}

# (pq)ⁿ = pⁿ exactly where p = 0, which is proved by values, or q = 1, which is proved by spans.
AGREEMENT = certificate(
    "agreement-conditions",
    [power_of(PQ), power_of(P)],
    {
        "minors": [{"prefixes": [[0]], "suffixes": [[]], "adjugate": matrix([[1]])}],
        "necessary": [target(0, [1])],
        "cover": [
            {"factors": column(P, Q_LESS_1), "powers": [1, 1], "cofactors": matrix([[1]])},
            target(0, [0, 1]),
            target(1, [0, 1]),
        ],
        "branches": [
            {"values": column(0, Q), "cofactors": column(1, 0), "smaller": NOTHING, "subspace": line(1, 1)},
            {
                "left": [
                    {"basis": matrix([[1, -1]]), "cofactors": matrix([[0, 0, 1]])},
                    {"basis": matrix([], 2), "cofactors": matrix([[P, 0, P]])},
                ],
                "right": [{"basis": matrix([[1, 1]]), "cofactors": matrix([[0, 0, 1]])}],
                "cofactors": column(0),
            },
        ],
    },
    FIELD,
    equations=column(PQ_LESS_P),
    branches=[column(P), column(Q_LESS_1)],
)


MIXTURE = hmm(["1/2", "1/2"], [[1, 0], [0, 1]], [[1, 0], [0, 1]])
EQUAL = certificate("distance", [FAIR, FAIR], line(1, 1), length=10**9)
EARLY = certificate("distance", [FAIR, MIXTURE], {"below": 2, "layers": None}, length=1)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            AGREEMENT,
            "all of [-p + p*q] are 0. That is exactly where all of one of these lists are 0: [[p], [-1 + q]]",
        ),
        (DROP, "dimension below 2 exactly where all of [p] are 0"),
        (RANK, "has rank 1."),
        (
            SUMMED,
            'length 2 is 7/36. Their greatest difference on a word up to that length is 7/36, on ["b", "b"]',
        ),
        (EQUAL, "length 1000000000 is 0."),
        (EARLY, "up to that length is 0."),
    ],
)
def test_a_certificate_is_accepted(data, words):
    assert words in check(data).statement


@pytest.mark.parametrize(
    ("data", "path", "value", "reason"),
    [
        (AGREEMENT, "claim.dimension", 1, "unknown key"),
        (AGREEMENT, "claim.equations", column(P), "do not give the target"),
        (AGREEMENT, "claim.equations", over(column(PQ_LESS_P), P), "has a divisor"),
        (AGREEMENT, "claim.branches.0", over(column(P), Q), "has a divisor"),
        (AGREEMENT, "claim.branches", [column(P)], "a step's target"),
        (AGREEMENT, "witness.minors.0.prefixes", [[0, 0]], "do not give the target"),
        (AGREEMENT, "witness.minors.0.prefixes", [[1]], "a word"),
        (AGREEMENT, "witness.minors.0.adjugate", over(matrix([[Q]]), Q), "has a divisor"),
        (AGREEMENT, "witness.necessary", [], "left open"),
        (AGREEMENT, "witness.necessary", [target(0, [1])] * 2, "follows the last case"),
        (AGREEMENT, "witness.cover.2", ..., "left open"),
        (AGREEMENT, "witness.cover.0.powers", [1, 0], "do not give the product"),
        (AGREEMENT, "witness.cover.0.powers", [1, -1], "powers"),
        (AGREEMENT, "witness.cover.0.factors", over(column(PQ, Q_LESS_1), Q), "has a divisor"),
        (
            AGREEMENT,
            "witness.cover.0",
            {"factors": EMPTY, "powers": [], "cofactors": column(1)},
            "the product",
        ),
        (AGREEMENT, "witness.cover.1", target(1, [0, 1]), "do not give the target"),
        (AGREEMENT, "witness.cover.1.cofactors", over(matrix([[1, 0]]), Q_LESS_1), "has a divisor"),
        (AGREEMENT, "witness.branches.1", ..., "the proofs has 1 items"),
        (AGREEMENT, "witness.branches.0.values", column(0, 1), "do not give the values"),
        (AGREEMENT, "witness.branches.0.values", over(column(0, PQ), P), "has a divisor"),
        (AGREEMENT, "witness.branches.0.smaller", automaton([0], {"a": [[0]]}, [0]), "not small enough"),
        (AGREEMENT, "witness.branches.0.subspace", line(0, 1), "differ on a basis vector"),
        (AGREEMENT, "witness.branches.1.left.1", ..., "stop short"),
        (AGREEMENT, "witness.branches.1.right", [], "stop short"),
        (AGREEMENT, "witness.branches.1.left.0.basis", matrix([[1, 1]]), "a layer's vectors"),
        (
            AGREEMENT,
            "witness.branches.1.left.0.basis",
            over(matrix([[P, poly((-1, 1, 0))]]), P),
            "has a divisor",
        ),
        (AGREEMENT, "witness.branches.1.left.1.cofactors", matrix([[0, 0, P]]), "a layer's vectors"),
        (AGREEMENT, "witness.branches.1.right.0.basis", matrix([[1, 0]]), "a layer's vectors"),
        (AGREEMENT, "witness.branches.1.left", None, "wrong shape"),
        (AGREEMENT, "witness.branches.1.cofactors", column(1), "do not give the minors"),
        (DROP, "claim.dimension", 0, "below 0"),
        (DROP, "claim.dimension", 3, "prefixes has 2 items"),
        (DROP, "witness.minors.0.adjugate", matrix([[0, P], [P, 0]]), "adjugate is wrong"),
        (DROP, "witness.branches.0.left.1", ..., "stop short"),
        (DROP, "witness.branches.0.cofactors", column(-1), "do not give the minors"),
        (RANK, "claim.lower", 2, "wrong shape"),
        (RANK, "claim.upper", 0, "wrong shape"),
        (RANK, "claim.upper", 3, "upper bound"),
        (RANK, "claim.models.0.final", over(column(1), Q_LESS_1), "denominator is 0"),
        (RANK, "witness.words", [[]], "the Jacobian lacks"),
        (RANK, "witness.point", [[2, 1], [0, 1]], "the Jacobian lacks"),
        (RANK, "witness.directions", matrix([[0, 0]]), "directions lacks"),
        (RANK, "witness.directions", matrix([[P, Q]]), "does not hold"),
        (RANK, "witness.directions", over(RANK["witness"]["directions"], Q), "has a divisor"),
        (RANK, "witness.subspaces", [], "the subspaces has 0 items"),
        (SUMMED, "claim.length", -1, "negative"),
        (SUMMED, "field", FIELD, "values for the parameters"),
        (SUMMED, "witness", line(1, 1), "does not hold"),
        (EARLY, "claim.length", 2, "do not reach"),
        (EARLY, "witness.below", 10**9, "do not reach"),
        (EARLY, "witness.below", 3, "shorter word"),
    ],
)
def test_a_forgery_is_rejected(data, path, value, reason):
    assert_rejected(altered(data, path, value), reason)


def test_a_direction_must_be_real():
    """(p + iq)ⁿ does not change along (1, i), though both parameters count."""
    one, i = [[1, 0, 0, 0, 0]], [[1, 0, 1, 0, 0]]
    data = altered(RANK, "field.imaginary", True)
    data["claim"]["models"] = [power_of([*P, [1, 0, 1, 0, 1]])]
    data["witness"] |= {
        "directions": matrix([[one, i]]),
        "independence": {"left": column(1), "right": column(1, 0)},
    }
    assert_rejected(data, "not real")


def test_a_rank_needs_parameters():
    assert_rejected(
        certificate("independent-parameters", [FAIR], RANK["witness"], lower=0, upper=0), "no parameters"
    )


def test_a_case_may_end_where_a_divisor_is_0():
    """The weights (p²/p)ⁿ and 0ⁿ agree nowhere, since p = 0 is excluded."""
    model = altered(power_of(P), "transitions.0", over(column(poly((1, 2, 0))), P))
    witness = {
        "minors": AGREEMENT["witness"]["minors"],
        "necessary": [{"factors": column(P), "powers": [2], "cofactors": column(1)}, target(0, [0, 1])],
        "cover": [target(0, [1])],
        "branches": [],
    }
    data = certificate(
        "agreement-conditions", [model, power_of(0)], witness, FIELD, equations=column(P), branches=[]
    )
    assert "are 0: []" in check(data).statement
    assert_rejected(altered(data, "claim.models.0", power_of(poly((1, 2, 0)))), "a step's target")


def test_a_distance_needs_real_weights():
    models = [power_of([[1, 0, 1]]), power_of(Fraction(1))]
    assert_rejected(
        certificate("distance", models, None, {"imaginary": True}, length=1), "not a real constant"
    )


def places(data, path=""):
    """The path of every part of some JSON."""
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, item in items:
        yield f"{path}{key}"
        yield from places(item, f"{path}{key}.")


@pytest.mark.parametrize("data", [AGREEMENT, DROP, RANK, SUMMED, EQUAL, EARLY])
def test_an_altered_witness_is_rejected_or_proves_the_same(data):
    rng, statement = Random(0), check(data).statement
    for path in places({"witness": data["witness"]}):
        for value in rng.sample([None, True, -1, 0, 2, 10**30, "x", [], {}, [[]], ...], 2):
            with suppress(Rejected):
                assert check(altered(data, path, value)).statement == statement

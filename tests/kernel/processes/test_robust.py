"""Forged claims with errors. Each is false, or unproved, for a model within the rounding that it states."""

import random
from fractions import Fraction

import pytest

from exactid.fields.field import RATIONALS
from exactid.kernel.processes.rounding import Ball
from tests.fixtures.make import certificate
from tests.forgery import altered, assert_rejected, matrix


def with_error(name, part, absolute):
    return altered(certificate(name), f"claim.errors.0.{part}", matrix([[0, absolute]]))


@pytest.mark.parametrize(
    ("name", "part", "error", "reason"),
    [
        ("different-absolute-errors", "emission", "1/2", "could explain the gap"),
        ("different-enclosed", "emission", "1/2", "could explain the gap"),
        ("different-from-a-source", "errors.emission", "1/2", "could explain the gap"),
        ("minimal-rounded", "emission", "1/6", "could lower the rank"),
        ("identifiable-rounded-similarity", "emission", "1/6", "emit alike"),
        ("identifiable-rounded-similarity", "moves.0", "1/40", "transmat dependent"),
        ("identifiable-rounded-similarity", "initial", 1, "could lower the rank"),
        ("identifiable-rounded-anchors", "moves.1", 1, "anchor impossible"),
        ("identifiable-rounded-kruskal", "emission", "1/5", "columns dependent"),
        ("ergodic-rounded-sinks", "moves.0", "3/4", "cut a state off"),
        ("ergodic-rounded-mixture", "initial", "1/2", "unreachable"),
        ("ergodic-rounded-mixture", "emission", "1/10", "explain the frequencies"),
    ],
)
def test_errors_that_reach_a_counterexample(name, part, error, reason):
    assert_rejected(with_error(name, part, error), reason)


def test_a_twin_within_the_errors():
    wide = matrix([[0, 1]])
    errors = {"initial": wide, "moves": [wide], "emission": wide, "final": wide}
    for place in "01":
        assert_rejected(
            altered(certificate("twin-rounded"), f"claim.errors.{place}", errors), "explain the twin"
        )


@pytest.mark.parametrize(
    ("name", "path", "value", "reason"),
    [
        ("minimal-rounded", "claim.errors", ..., "has no errors"),
        ("minimal-rounded", "witness.robust", ..., "unknown key 'errors'"),
        ("minimal-rounded", "claim.errors.0.initial", matrix([[0, -1]]), "an error is negative"),
        ("minimal-rounded", "claim.errors.0.initial", matrix([[0, 0, 0]]), "wrong shape"),
        ("minimal-rounded", "witness.robust.prefixes", [[], []], "could lower the rank"),
        (
            "identifiable-rounded-similarity",
            "witness.robust",
            {"rule": "single-state"},
            "more than one state",
        ),
        ("identifiable-rounded-anchors", "witness.robust.suffixes", [[], []], "does not single out"),
        (
            "identifiable-rounded-kruskal",
            "witness.robust.factors.0",
            {"rank": 0, "subsets": [matrix([], 3)]},
            "sum to less",
        ),
        ("ergodic-rounded-sinks", "witness.robust.sinks", [0, 1], "leads to another"),
        ("ergodic-rounded-sinks", "witness.robust.sinks", [], "cut a state off"),
        ("ergodic-rounded-mixture", "witness.robust.states", [0, 0], "explain the frequencies"),
        ("ergodic-rounded-mixture", "witness.robust.word", [], "explain the frequencies"),
    ],
)
def test_a_broken_proof(name, path, value, reason):
    assert_rejected(altered(certificate(name), path, value), reason)


def test_a_rank_below_the_size_shows_no_minimality():
    rank = {"prefixes": [[]], "suffixes": [[]], "left": matrix([[1]]), "right": matrix([[1]])}
    data = certificate("identifiable-rounded-similarity")
    assert_rejected(altered(data, "witness.robust.rank", rank), "not minimal")


def test_a_source_cannot_stand_for_a_model_with_states():
    data = certificate("identifiable-rounded-similarity")
    item = {"source": data["claim"]["models"][0], "errors": None}
    assert_rejected(altered(data, "claim.errors.0", item), "errors of its own")


def test_a_ball_holds_the_products_of_its_corners(cases):
    rng = random.Random(0)

    def draw(low):
        return [[Fraction(rng.randint(low, 9), rng.choice([1, 7, 10**40])) for _ in "ab"] for _ in "ab"]

    def corner(middle, radius):
        rows = zip(middle, radius, strict=True)
        return RATIONALS.matrix(
            [[x + rng.choice([-r, r]) for x, r in zip(*row, strict=True)] for row in rows]
        )

    for _ in range(cases(quick=100)):
        pairs = [(draw(-9), draw(0)) for _ in "ab"]
        first, second = (Ball(*map(RATIONALS.matrix, pair)).shortened() for pair in pairs)
        product = first @ second
        off = corner(*pairs[0]) @ corner(*pairs[1]) - product.middle
        assert (product.radius - off).negative_entry() is (product.radius + off).negative_entry() is None


def test_an_enclosed_difference_needs_each_of_its_conditions():
    honest = certificate("different-enclosed")
    assert_rejected(altered(honest, "claim.enclosed", 1), "enclosed is not true")
    assert_rejected(altered(honest, "claim.word", []), "could explain the gap")
    assert_rejected(altered(honest, "claim.word", honest["claim"]["word"] * 2), "differ on a shorter word")
    sourced = certificate("different-from-a-source")
    assert_rejected({**sourced, "claim": {**sourced["claim"], "enclosed": True}}, "that of a source")
    symbolic = certificate("different-at-a-point")
    claim = {key: value for key, value in symbolic["claim"].items() if key != "point"}
    assert_rejected(
        {**symbolic, "claim": {**claim, "enclosed": True, "errors": [None] * 2}}, "has parameters"
    )

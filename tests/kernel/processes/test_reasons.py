"""The reasons for a Markov order and for a least number of states, on small automata."""

from itertools import islice, product

import pytest

from exactid.kernel.check import check
from exactid.kernel.processes.classical import read_automaton
from exactid.kernel.processes.order import forgetting_time
from exactid.kernel.processes.realisation import REASONS, read_real_numbers, stays_in_the_disc
from exactid.kernel.theorem import Rejected
from tests.fixtures.make import certificate as fixture
from tests.forgery import altered, assert_rejected, certificate, matrix
from tests.kernel.expressions import ROOT_ONE, Formulas

F = Formulas(**ROOT_ONE)
HIDDEN = "theta - 1"
SAME = [[1, 0], [0, 1]]


def model(initial, moves, final, field=F):
    parts = {"initial": field.json([initial]), "final": field.json([[x] for x in final])}
    alphabet = list(range(len(moves)))
    return {"type": "automaton", "alphabet": alphabet, "transitions": list(map(field.json, moves)), **parts}


def process(*parts, field=F):
    return read_automaton(model(*parts, field), field.ring)


def space(basis, pivots, *targets):
    return {"basis": matrix(basis), "pivots": pivots, "next": targets}


def test_the_slowest_letter_sets_the_time_to_forget():
    shift, rows = [[0, 1, 0], [0, 0, 1], [0, 0, 0]], [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    spaces = [space(rows, [0, 1, 2], 2, 1), space(rows[1:], [1, 2], 2, 2), space(rows[2:], [2])]
    assert forgetting_time(process(rows[0], [[[0] * 3] * 3, shift], rows[2]), spaces) == 2
    assert forgetting_time(process([1, 0], [], [1, 0]), [space(SAME, [0, 1])]) == 1


def test_an_order_does_not_rest_on_a_hidden_0():
    words = {"prefixes": [[], [0]], "suffixes": [[], [0]]}
    minor = {"modulus": 7, "point": [], "inverse": matrix([[-1, 1], [1, 0]]), **words}
    endless = model([1, 0], [[[0, 1], [HIDDEN, 1]]], [0, 1]), {"minor": minor, "word": [0]}, None
    spaces = [space(SAME, [0, 1], 1), space([[0, 1]], [1])]
    first = (
        model([1, 0], [[[0, 1], [0, 0]]], [1, HIDDEN]),
        {"spaces": spaces, "block": words | {"word": []}},
        1,
    )
    for automaton, witness, order in endless, first:
        data = certificate("markov-order", [automaton], witness | {"reductions": []}, F.field, order=order)
        assert_rejected(data, "told from 0")


@pytest.mark.parametrize("names", ["", "p"])
def test_an_order_is_generic_only_with_parameters(names):
    witness, field = {"reductions": [], "spaces": [space([[1]], [0])], "block": None}, Formulas(names)
    data = certificate("markov-order", [model([1], [[[1]]], [1], field)], witness, field.field, order=0)
    assert ("outside the zeros" in check(data).statement) == bool(names)


def test_a_level_has_every_word():
    *_, level = islice(process([1], [[[1]], [[2]]], [1]).levels(), 3)
    assert sorted(level.words) == list(product((0, 1), repeat=2))


def fooling_set(*letters):
    """Only the words of one repeated letter, 0 or 1, have a weight."""
    words, moves = [[a] for a in letters], [[[1, 0], [0, 0]], [[0, 0], [0, 1]], [[0, 0], [0, 0]]]
    return process([1, 1], moves, [1, 1]), {"rule": "fooling-set", "prefixes": words, "suffixes": words}


def null_vector(x):
    return process([1], [[[0]], [[x]], [[f"-({x})"]]], [1]), {"rule": "null-vector", "vector": matrix([[1]])}


def commutator(x):
    moves = [[[0, 0], [0, 0]], [[0, x], [0, 0]], [[1, 0], [0, 0]], [[0, f"-({x})"], [0, 1]]]
    return process([1, 0], moves, [1, 1]), {"rule": "commutator", "inverse": matrix(SAME)}


def negative_path(*coefficients):
    """(N − 2)²·N is diag(0, −9)."""
    reason = {"rule": "negative-path", "inverse": matrix(SAME), "weights": matrix([[1, 0]])}
    moves = [[[2, 0], [0, -1]], [[-1, 0], [0, 2]]]
    return process([1, 1], moves, [1, 1]), reason | {"factors": [matrix([coefficients]), 0]}


def period(cosine, size=1, field=F, other=None, **change):
    """The sequence is a multiple of sin kφ."""
    reason = {"rule": "period", "words": [[], [0], []], "scale": matrix([[1]]), "factors": []}
    sine = process([1, 0], [[[0, 1], [-1, f"2*({cosine})"]]], [0, size], field=field)
    return other or sine, reason | {"cosine": field.json(cosine)} | change


ROOT_THREE = Formulas(root={"polynomial": [-3, 0, 1], "interval": [[3, 2], [2, 1]]})
LATE = process([1, 0, 0, 0], [[[int(j == i + 1) for j in range(4)] for i in range(4)]], [0, 0, 0, 1])


@pytest.mark.parametrize(
    ("case", "states"),
    [
        (fooling_set(0, 1), 2),
        (null_vector(1), 2),
        (commutator(1), 3),
        (negative_path(-2, 1), 3),
        (period("1/2"), 6),
        (period("theta/2", field=ROOT_THREE), 12),
        (period("3/5"), None),
    ],
)
def test_what_a_reason_gives(case, states):
    assert REASONS[case[1]["rule"]](*case) == states


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        (fooling_set(0, 2), "has weight 0"),
        (fooling_set(0, 1, 1), "share a state"),
        (null_vector(HIDDEN), "told from 0"),
        (commutator(HIDDEN), "told from 0"),
        (negative_path(0), "not negative"),
        (period("1/2", scale=matrix([[0]])), "out of range"),
        (period("1/2", factors=[matrix([[]])]), "further out"),
        (period("1/2", other=LATE), "recurrence fails"),
        (period("1/2", HIDDEN), "told from 0"),
        (period(HIDDEN), "told from 0"),
    ],
)
def test_a_forged_reason(case, reason):
    with pytest.raises(Rejected, match=reason):
        REASONS[case[1]["rule"]](*case)


def test_every_number_is_real():
    field = Formulas(imaginary=True)
    with pytest.raises(Rejected, match="not real"):
        read_real_numbers(field.json([[1, "i"]]), field.ring)


def test_a_double_root_on_the_circle_stays_in_the_disc():
    assert stays_in_the_disc([F(1), F(2)]) and not stays_in_the_disc([F(1), F("21/10")])


def test_the_claim_of_a_least_size():
    data = fixture("smallest-hmm-period")
    assert data["claim"]["lower"] is None
    statement = check(altered(data, "claim.lower", 99)).statement
    assert (
        statement.startswith("No model")
        and "fewer than 99 states, gives every word the same weight" in statement
    )
    assert_rejected(altered(data, "field.parameters", ["p"]), "has parameters")

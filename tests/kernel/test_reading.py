"""Malformed certificates, fields and numbers."""

from decimal import Decimal
from fractions import Fraction

import pytest

from exactid.kernel.check import check, full_statement
from exactid.kernel.reading import parse_json, read_fraction, read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected, Undecided, chosen
from tests.forgery import ROOT_TWO, altered, assert_rejected, automaton, certificate, matrix

ONE = automaton([1], {"a": [[1]]}, [1])
VALID = certificate("relabelled", [ONE, ONE], [0], {**ROOT_TWO, "parameters": ["p"]})
FINAL = "claim.models.0.final"


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        ("format", 2, "format 1 only"),
        ("format", True, "format 1 only"),
        ("witness", ..., "lacks the key 'witness'"),
        ("note", 1, "unknown key 'note'"),
        ("claim", [], "kind is not one of"),
        ("claim.kind", "true", "kind is not one of"),
        ("claim.kind", {}, "kind is not one of"),
        ("claim.models", {}, "is not a list"),
        ("claim.also", "P = NP", "unknown key 'also'"),
        ("field", [], "not an object"),
        ("field.imaginary", 1, "not true or false"),
        ("field.parameters", ["p", "p"], "distinct names"),
        ("field.parameters", [1], "distinct names"),
        ("field.parameters", [f"p{i}" for i in range(1001)], "at most 1000"),
        ("field.root.polynomial", [-4, 0, 2], "not monic"),
        ("field.root.polynomial", [-1, 1], "degree from 2"),
        ("field.root.polynomial", [-2] + [0] * 128 + [1], "degree from 2 to 128"),
        ("field.root.polynomial", [-(2**200_000), 0, 1], "too many digits"),
        ("field.root.interval", [[2, 1], [3, 1]], "does not change sign"),
        ("field.root.interval", [[3, 2], [1, 1]], "does not change sign"),
        ("field.root.interval", [[-2, 1], [2, 1]], "does not change sign"),
        ("field.root", {"polynomial": [-1, 0, 1], "interval": [[1, 1], [2, 1]]}, "does not change sign"),
        ("field.root", {"polynomial": [0, -1, 0, 1], "interval": [[-2, 1], [2, 1]]}, "only one root"),
        ("field.root", {"polynomial": [-6, 11, -6, 1], "interval": [[1, 2], [7, 2]]}, "only one root"),
        ("field.root.interval", [[1, 0], [2, 1]], "denominator that is not positive"),
        (f"{FINAL}.denominators", [0], "one positive denominator a row"),
        (f"{FINAL}.denominators", [-1], "one positive denominator a row"),
        (f"{FINAL}.denominators", [1, 1], "one positive denominator a row"),
        (f"{FINAL}.divisor", 0, "divisor"),
        (f"{FINAL}.divisor", -1, "divisor"),
        (f"{FINAL}.divisor", [[1, 0, 0, 1], [-1, 0, 0, 1]], "divisor"),
        (f"{FINAL}.divisor", [[1, 1, 0, 1]], "divisor"),
        (f"{FINAL}.columns", 10**9, "column count"),
        (f"{FINAL}.rows", [[1, 1]], "has 2 items, not 1"),
        (f"{FINAL}.rows", [{"1": 1}], "from 0 to 0"),
        (f"{FINAL}.rows", [{"0": 1, "00": 2}], "bad column"),
        (f"{FINAL}.rows", [[True]], "not an integer"),
        (f"{FINAL}.rows", [[Decimal("1.0")]], "not an integer"),
        (f"{FINAL}.rows", [["1e999999999"]], "not an integer"),
        (f"{FINAL}.rows", [["9**9**9"]], "not an integer"),
        (f"{FINAL}.rows", [["١"]], "not an integer"),
        (f"{FINAL}.rows", [["1" * 200_001]], "more than 200000 digits"),
        (f"{FINAL}.rows", [[[[1, 2, 0, 0]]]], "from 0 to 1"),
        (f"{FINAL}.rows", [[[[1, 0, 1, 0]]]], "from 0 to 0"),
        (f"{FINAL}.rows", [[[[1, 0, 0, 10_001]]]], "from 0 to 10000"),
        (f"{FINAL}.rows", [[[[1, 0, 0]]]], "has 3 items, not 4"),
        ("claim.models.0.alphabet", [parse_json("[" * 17 + "0" + "]" * 17)], "not a symbol"),
        ("claim.models.0.alphabet", [10**100], "not a symbol"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_part_is_named(path, value, reason):
    assert_rejected(altered(VALID, path, value), reason)


@pytest.mark.parametrize("row", [["1"], {"0": 1}, [[[3, 0, 0, 0], ["-2", 0, 0, 0], [0, 1, 0, 5]]]])
def test_each_spelling_of_a_row_means_the_same(row):
    assert check(altered(VALID, f"{FINAL}.rows", [row]))


def test_the_statement_explains_its_letters():
    lines = full_statement(VALID, check(VALID)).split("\n")
    assert lines[0].endswith("at all values of the parameters.")
    assert lines[1:3] == [
        'The parameters ["p"] are real.',
        "theta is the root of -2 + theta^2 between 1 and 3/2.",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"a": 1, "a": 2}', "occurs twice"),
        ("[NaN]", "not a number"),
        ("[" * 100_000, "nested too deeply"),
        ("1e9999999999999999999", "out of range"),
        ("{", "not JSON"),
        (b"\xff\xff\xff", "not JSON"),
    ],
    ids=range(6),
)
def test_json_is_strict(text, reason):
    with pytest.raises(Rejected, match=reason):
        parse_json(text)


@pytest.mark.parametrize("sign", [1, -1])
def test_long_integers_and_decimals_are_exact(sign):
    value = sign * (7**12_000 + 1)
    assert parse_json(f"[{Decimal(value)}, 0.1]") == [value, Decimal("0.1")]


def test_the_repeated_key_is_named():
    with pytest.raises(Rejected, match="'b' occurs twice"):
        parse_json('{"a": 0, "b": 0, "b": 0}')


def test_a_rational_number_may_be_a_term_or_a_fraction():
    assert read_matrix(matrix([[[[3, 0, 0]], 0]]), Ring(), "x").fractions() == [[3, 0]]
    assert read_fraction(Fraction(1, 3), "x") == read_fraction([1, 3], "x")


def test_a_checker_with_fewer_rules_does_not_reject_what_it_lacks(monkeypatch):
    monkeypatch.setattr("exactid.kernel.theorem.HAS_ALL_RULES", False)
    with pytest.raises(Undecided, match="export a full one"):
        chosen({}, "minimal", "the kind")

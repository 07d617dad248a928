"""Certificates past the limits on digits, exponents, size and nesting, and those just inside them."""

import json
from fractions import Fraction
from functools import reduce

import pytest

import exactid as ex
from exactid.kernel.check import RULES
from tests.fixtures.make import HERE, certificate, certificates_of, weather
from tests.forgery import altered
from tests.soundness.alterations import accepted

MATRIX = "claim.models.0.transmat"
ENTRY = f"{MATRIX}.rows.0.0"
HUGE = {"columns": 10**9, "rows": 10**9, "denominators": 1}
# Each is a place, the text that stands there, the exit status and the reason.
REFUSALS = {
    "tower as text": (ENTRY, '"9**9**9"', 1, "not an integer"),
    "tower": (ENTRY, "9**9**9", 2, "not JSON"),
    "exponent as text": (ENTRY, '"1e999999999"', 1, "not an integer"),
    "exponent": (ENTRY, "1e999999999", 1, "not an integer"),
    "longer exponent": (ENTRY, "1e" + "9" * 30, 2, "out of range"),
    "exponent for an index": (f"{MATRIX}.columns", "1e999999999", 1, "not an integer"),
    "exponent for a symbol": ("claim.models.0.alphabet.0", "1e999999999", 1, "not a symbol"),
    "exponent in a term": (ENTRY, "[[1, 999999999, 0]]", 1, "not an integer from 0 to 0"),
    "not a number": (ENTRY, "NaN", 2, "not a number"),
    "digits": (ENTRY, "9" * 10**6, 2, "digits"),
    "digits as text": (ENTRY, f'"{"9" * 10**6}"', 1, "digits"),
    "declared size": (MATRIX, json.dumps(HUGE), 1, "column count"),
    "declared height": (MATRIX, json.dumps({**HUGE, "columns": 2}), 1, "not a list"),
    "far column": (f"{MATRIX}.rows.0", '{"999999999": 1}', 1, "bad column"),
    "nested lists": ("witness", "[" * 100_000 + "]" * 100_000, 2, "nested too deeply"),
    "nested objects": ("claim", '{"a":' * 100_000 + "0" + "}" * 100_000, 2, "nested too deeply"),
    "many parameters": ("field", json.dumps({"parameters": list(map(str, range(10**5)))}), 1, "at most"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_every_reader_refuses(name, tmp_path, run_command, run_checker):
    place, text, status, reason = REFUSALS[name]
    path, model = tmp_path / "proof.json", HERE / "models" / "hmm.json"
    path.write_text(
        json.dumps(altered(certificate("equivalent-graded"), place, "HOLE")).replace('"HOLE"', text)
    )
    for against in None, weather():
        if status == 1:
            assert reason in ex.verify(path, against).reason
        else:
            with pytest.raises(ex.InputError, match=reason):
                ex.verify(path, against)
    for found, output in run_command(path), run_command(path, "--against", model), run_checker(path):
        assert found == status and reason in output and len(output) < 500


def in_lists(depth):
    return reduce(lambda inner, _: [inner], range(depth), 0)


def in_objects(depth):
    return reduce(lambda inner, _: {"0": inner}, range(depth), 0)


def roles(data, role=()):
    """Each part of some JSON, with the keys that lead to it. Items of one list have the same role."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            inner = (*role, key if isinstance(data, dict) else 0)
            yield inner, data, key
            yield from roles(data[key], inner)


@pytest.mark.parametrize("kind", RULES)
def test_no_part_may_be_deeply_nested_or_huge(kind):
    monsters, seen = [in_lists(500), in_objects(5000), -(10**5000)], set()
    for data in certificates_of(kind):
        for role, holder, key in list(roles(data)):
            # A basis that no component needs is not read.
            if role[-5:] not in seen and role != ("witness", "bases", 0, 0):
                seen.add(role[-5:])
                kept = holder[key]
                for holder[key] in monsters:
                    # A long integer is a fine entry or coefficient, but it must not break a message.
                    assert not accepted(data) or type(holder[key]) is int, role
                holder[key] = kept


def test_cases_may_not_be_deeply_nested():
    data = certificate("star-cases")
    tree = data["claim"]["solution"]
    data["claim"]["solution"] = reduce(lambda inner, _: {**tree, "else": inner}, range(5000), tree)
    assert "nested too deeply" in ex.verify(data).reason


LONG = Fraction(10**10_000 // 7, 10**10_000 + 1)
LONG_QUESTIONS = {
    "different": lambda model: ex.equivalent(model, weather()),
    "minimal": ex.minimize,
    "identifiable": ex.identifiable,
    "distance": lambda model: ex.greatest_gap(model, weather(), 2),
    "minimum-trace": ex.cmtfa,
}


@pytest.mark.parametrize("kind", LONG_QUESTIONS)
def test_ten_thousand_digits_are_written_read_and_printed(kind, tmp_path, run_command, run_checker):
    model = ex.HMM([1, 0], [[0, 1], ["1/2", "1/2"]], [[LONG, 1 - LONG], [1, 0]], "ab")
    model = ex.Star([LONG, "1/2", "1/2"]) if kind == "minimum-trace" else model
    path, spelled = tmp_path / "proof.json", "142857" * 1666 + "1428/1" + "0" * 9999 + "1"
    LONG_QUESTIONS[kind](model).certificate.save(path)
    model.save(tmp_path / "model.json")
    assert spelled in ex.verify(path, against=model).statement
    for status, output in run_command(path, "--against", tmp_path / "model.json"), run_checker(path):
        assert status == 0 and spelled in output

"""Every object, matrix and list in a stored certificate of each kind must have exactly its own form."""

import json
import re
from pathlib import Path

import pytest

from exactid.kernel.check import check
from exactid.kernel.theorem import Rejected

STORED = sorted((Path(__file__).parents[1] / "fixtures" / "certificates").glob("*.json"))
# Where the specification leaves a number of rows or columns open, and no other part has to agree with it.
OPEN_WIDTH = r"smallest-hmm/witness/reason/factors|cells/cuts"
OPEN_HEIGHT = r"trace-bounds/witness/vectors|-conditions/claim/(equations|branches/#)"


def parts(holder, path):
    """Each object and list, with its place. Of the items of a list, the first stands for all."""
    for key, part in holder.items() if isinstance(holder, dict) else enumerate(holder[:1]):
        if isinstance(part, dict | list):
            inner = f"{path}/{'#' if key == 0 else key}"
            yield inner, holder, key
            if "denominators" not in part:
                yield from parts(part, inner)


def outcome(data, holder, key, value):
    """The reason for the rejection once a part is replaced. Any other exception fails the test."""
    holder[key], kept = value, holder[key]
    try:
        check(data)
    except Rejected as error:
        return str(error)
    finally:
        holder[key] = kept
    return "accepted"


def taller(matrix):
    return {**matrix, "rows": [*matrix["rows"], {}], "denominators": [*matrix["denominators"], 1]}


def wider(matrix):
    rows = [[*row, 0] if isinstance(row, list) else row for row in matrix["rows"]]
    return {**matrix, "rows": rows, "columns": matrix["columns"] + 1}


def misfits(path, part):
    """Other forms of a part, each with a pattern for what must come of it."""
    if isinstance(part, list):
        yield 0, "not a list"
        yield [*part, *part[-1:]], ""
        return
    yield 0, "^(?!accepted)"
    yield {**part, "note": 0}, "unknown key 'note'"
    # A model's errors have one or two columns, and one row or many.
    if "denominators" in part and "/errors/#/" not in path:
        misshapen = (
            "wrong shape|not square|not Hermitian|adds states|items, not|neither variances|number of features"
            "|each variable once"
        )
        if not re.search(OPEN_WIDTH, path):
            yield wider(part), misshapen
        if not re.search(OPEN_HEIGHT, path):
            yield taller(part), misshapen


@pytest.mark.parametrize("file", STORED, ids=lambda file: file.stem)
def test_no_part_may_have_another_form(file):
    data = json.loads(file.read_text())
    assert check(data)
    unexpected = [
        (path, found)
        for path, holder, key in list(parts(data, data["claim"]["kind"]))
        for value, expected in misfits(path, holder[key])
        if not re.search(expected, found := outcome(data, holder, key, value))
    ]
    assert not unexpected

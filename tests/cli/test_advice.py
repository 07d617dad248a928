"""The command never sends its user to Python."""

import ast
import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import exactid as ex
from exactid.cli import group

PACKAGE = Path(ex.__file__).parent
PYTHON = re.compile(
    r"\bmodel\.[a-z_]+|\b[A-Z]\w+\.from_|=True|[ (]\.(lift|subs|near|case|assum|branch|model)"
    r"|\bex\.[A-Z]|\(exactid\.load|with parameters="
)
# No command reaches these messages.
LIBRARY_ONLY = {"plots", "examples", "counterexamples", "errata", "lean", "hmmlearn.py", "branch.py"}


def unguarded_texts(node):
    """The strings under a node, but for docstrings and what `advice` says in Python."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "advice":
        children = node.args[1:]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        children = []
    else:
        children = ast.iter_child_nodes(node)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    for child in children:
        yield from unguarded_texts(child)


def test_python_is_named_only_through_advice():
    paths = (
        path
        for path in sorted(PACKAGE.rglob("*.py"))
        if not LIBRARY_ONLY & set(path.relative_to(PACKAGE).parts)
    )
    texts = (text for path in paths for text in unguarded_texts(ast.parse(path.read_text("utf-8"))))
    # That note is saved in model files, and records what was done.
    assert list(filter(PYTHON.search, texts)) == ["{} divided by {}, as normalize=True asks"]


def coin(path, emissions, **more):
    model = {"type": "hmm", "startprob": [1], "transmat": [[1]], "emissionprob": [emissions], **more}
    path.write_text(json.dumps(model))
    return str(path)


def test_an_undecided_answer_names_attributes_only_in_python(tmp_path):
    paths = (
        coin(tmp_path / "a.json", [0.333333] * 3),
        coin(tmp_path / "b.json", [0.333333, 0.333333, 0.333334]),
    )
    printed = CliRunner().invoke(group, ["equivalent", *paths]).output
    assert "For the numbers as read, the answer is no." in printed and not PYTHON.search(printed)
    assert "(.lifted)" in str(ex.equivalent(*map(ex.load, paths)))


@pytest.mark.parametrize(
    "emissions, more, mend",
    [
        ([1, 1], {}, '"normalize": true'),
        (["p", "1 - p"], {}, '"parameters": ["p"]'),
        ([0.5, 0.5], {"alphabet": "xy"}, 'under "alphabet"'),
    ],
)
def test_a_refusal_says_what_to_change_in_the_file(tmp_path, emissions, more, mend):
    paths = coin(tmp_path / "a.json", emissions, **more), coin(tmp_path / "b.json", [0.5, 0.5])
    assert mend in str(CliRunner().invoke(group, ["equivalent", *paths]).exception)

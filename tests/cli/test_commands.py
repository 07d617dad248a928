"""The `equivalent`, `verify` and `checker` commands, and the exported checker."""

import ast
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import exactid as ex
from exactid.cli import main
from exactid.results.export import checker_source

COIN = ex.HMM([1], [[1]], [["1/2", "1/2"]], "ab")
FILES = {
    "coin": COIN,
    "twins": ex.HMM(["1/3", "2/3"], [[0, 1], [1, 0]], [["1/2", "1/2"]] * 2, "ab"),
    "stuck": ex.HMM(["1/2", "1/2"], [[1, 0], [0, 1]], [[1, 0], [0, 1]], "ab"),
    "noisy": ex.HMM([1], [[1]], [[0.5000001, 0.5]], "ab"),
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, model in FILES.items():
        model.save(f"{name}.json")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["exactid", *line.split()])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, "".join(capsys.readouterr())

    return run


def test_the_three_verdicts(run):
    assert run("equivalent coin.json twins.json") == (0, "equivalent\n")
    status, output = run("equivalent coin.json stuck.json")
    assert status == 1 and all(
        part in output for part in ('shortest separating word: "aa"', ": 1/4", ": 1/2")
    )
    status, output = run("equivalent coin.json noisy.json --certificate none.json")
    assert status == 3 and "no certificate was written" in output and not Path("none.json").exists()


def test_json(run):
    assert json.loads(run("equivalent coin.json stuck.json --json")[1]) == {
        "verdict": "no",
        "word": ["a", "a"],
        "shortest": True,
        "probabilities": ["1/4", "1/2"],
        "relabelling": None,
        "rounded": False,
    }


def test_verify_prints_its_statement_and_ties_it_to_files(run):
    run("equivalent coin.json stuck.json --certificate proof.json")
    status, output = run("verify proof.json")
    assert status == 0 and 'The word ["a", "a"] has weight 1/4 in model 1 and 1/2 in model 2.' in output
    status, output = run("verify proof.json --against stuck.json coin.json")
    assert status == 0 and "Given model 1 is model 2" in output
    for files in "coin.json twins.json", "coin.json coin.json", "coin.json stuck.json coin.json":
        status, output = run(f"verify proof.json --against {files}")
        assert status == 1 and "not about given model" in output
    Path("forged.json").write_text(Path("proof.json").read_text().replace('"word":["a","a"]', '"word":["a"]'))
    assert run("verify forged.json") == (1, "rejected: the models agree on the word\n")
    for text in "[]", "3", '"coin.json"', "null":
        Path("other.json").write_text(text)
        assert json.loads(run("verify other.json --json")[1])["verdict"] == "no"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("equivalent coin.json missing.json", "cannot read missing.json"),
        ("equivalent coin.json", "Missing argument"),
        ("equivalent coin.json coin.json --certificate nowhere/proof.json", "cannot write"),
        ("verify broken.json", "not JSON"),
        ("verify deep.json", "nested too deeply"),
        ("verify coin.json coin.json", "after --against"),
        ("prove", "No such command"),
    ],
)
def test_bad_input_exits_with_2(run, line, message):
    Path("broken.json").write_text("{")
    Path("deep.json").write_text("[" * 100_000 + "]" * 100_000)
    status, output = run(line)
    assert status == 2 and message in output


@pytest.mark.parametrize(
    ("error", "status"), [(ZeroDivisionError, 70), (EOFError, 70), (KeyboardInterrupt, 130)]
)
def test_a_crash_is_never_a_no(run, monkeypatch, error, status):
    def crash(*models):
        raise error

    monkeypatch.setattr("exactid.cli.equivalent.equivalent", crash)
    assert run("equivalent coin.json coin.json")[0] == status


def test_the_exported_checker_needs_only_python(run):
    def checker(path):
        done = subprocess.run(
            [sys.executable, "-I", "-S", "checker.py", path], capture_output=True, text=True
        )
        return done.returncode, done.stdout

    assert run("checker -o checker.py")[0] == 0
    run("equivalent coin.json twins.json --certificate proof.json")
    assert checker("proof.json") == run("verify proof.json")
    assert checker("coin.json") == (1, "rejected: the certificate lacks the key 'field'\n")
    assert checker("missing.json")[0] == 2


def test_the_kernel_is_one_namespace_on_the_standard_library():
    tree = ast.parse(checker_source())
    nodes = list(ast.walk(tree))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert {module.split(".")[0] for module in modules} <= sys.stdlib_module_names - {"random", "secrets"}
    assert not any(isinstance(node, ast.Assert) or type(getattr(node, "value", 0)) is float for node in nodes)
    defined = [node.name for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    defined += [target.id for node in tree.body if isinstance(node, ast.Assign) for target in node.targets]
    defined += [node.target.id for node in tree.body if isinstance(node, ast.AnnAssign)]
    defined += {
        alias.name for node in nodes if isinstance(node, ast.Import | ast.ImportFrom) for alias in node.names
    }
    assert [name for name, count in Counter(defined).items() if count > 1] == []


def test_rational_work_imports_no_heavy_library(run):
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import exactid.__main__"
    command = [
        sys.executable,
        "-c",
        script,
        "equivalent",
        "coin.json",
        "stuck.json",
        "--certificate",
        "proof.json",
    ]
    loaded = subprocess.run(command, capture_output=True, text=True).stdout.split()
    assert "flint" in loaded and not {"sympy", "scipy", "numpy", "tqdm"} & set(loaded)

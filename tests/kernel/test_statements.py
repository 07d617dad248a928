"""What the checker prints. A reader trusts these words, so a slip in them would be a wrong answer."""

import json
from unittest.mock import Mock

import pytest

from exactid.kernel import main
from exactid.kernel.check import RULES, check, full_statement
from exactid.kernel.extension import Extension
from exactid.kernel.reading import map_matrices, read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_matrix, spell_number
from exactid.kernel.theorem import Rejected, Undecided
from tests.forgery import altered, assert_rejected, certificate, hmm, matrix
from tests.kernel.factor.covariance_claims import ONES, better, refutation
from tests.kernel.smallest_claim import VALID


def spelled(entry, name="p", **more):
    return spell_number(read_matrix({**matrix([[entry]]), **more}, Extension(parameters=[name]), "x"))


@pytest.mark.parametrize("name", ["theta", "I", "1 + p", "é"])
def test_a_name_that_could_be_misread_is_quoted(name):
    assert spelled([[1, 0, 0, 1]], name) == json.dumps(name)


def test_signs_and_divisors_are_spelled():
    divisor = [[1, 0, 0, 0], [3, 0, 0, 1]]
    assert spelled([[-1, 0, 0, 1], ["1/2", 0, 0, 2]]) == "-p + 1/2*p^2"
    assert spelled("-2/5", divisor=divisor) == "(-2/5)/(1 + 3*p)"
    assert spelled(0, divisor=divisor) == "0"


def test_a_large_matrix_is_only_named():
    def zeros(height, width):
        return spell_matrix(read_matrix(matrix([[0] * width] * height), Ring(), "x"))

    assert zeros(10, 15).count("0") == 150
    assert zeros(8, 19) == "the 8 x 19 matrix in the certificate"


@pytest.mark.parametrize(("size", "ending"), [(60, "59]"), (61, "59, ...]"), (70, "59, ...]")])
def test_a_long_list_is_cut_short_and_says_so(size, ending):
    model = hmm([1], [[1]], [[1] + [0] * (size - 1)], range(size))
    data = certificate("relabelled", [model, model], [0])
    assert full_statement(data, check(data)).split("\n")[3].endswith(", 58, " + ending)


def test_matrices_in_memory_are_spelled_as_their_json_is():
    held = map_matrices(VALID, lambda data: read_matrix(data, Ring(), "x"))
    assert full_statement(held, check(held)) == full_statement(VALID, check(VALID))
    assert "  transitions = [[[1]]]\n" in full_statement(held, check(held))
    assert map_matrices([held["claim"]["models"][0]["final"], "denominators", 1], spell_matrix) == (
        "[[1]]",
        "denominators",
        1,
    )


def test_a_better_decomposition_is_spelled():
    statement = check(refutation([[2, 1], [1, 3]], better=better([1, 2], ONES))).statement
    assert statement.endswith(": d = [[1, 2]] gives a trace smaller by 3.")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "true.json").write_text(json.dumps(VALID))
    (tmp_path / "false.json").write_text(json.dumps(altered(VALID, "é", 0)))
    return lambda *arguments: (main.run_checker(list(arguments)), *capsys.readouterr())


def test_the_checker_accepts_and_rejects(run):
    assert run("true.json") == (0, f"accepted\n{full_statement(VALID, check(VALID))}\n", "")
    assert run("false.json") == (1, "rejected: the certificate has the unknown key '\\xe9'\n", "")


@pytest.mark.parametrize(
    ("arguments", "start"),
    [([], "usage"), (["-h"], "usage"), (["true.json"] * 2, "usage"), (["no.json"], "cannot read no.json")],
)
def test_the_checker_gives_no_verdict_without_one_readable_file(run, arguments, start):
    status, output, errors = run(*arguments)
    assert (status, output) == (2, "") and errors.startswith(start)


def test_a_crash_of_the_checker_is_no_verdict(run, monkeypatch):
    monkeypatch.setattr(main, "check", lambda certificate: 1 // 0)
    status, output, errors = run("true.json")
    assert (status, output) == (70, "") and "ZeroDivisionError" in errors


@pytest.mark.parametrize(
    ("error", "expected"),
    [(Rejected("no"), (1, "no")), (Undecided("open"), (3, "open")), (MemoryError(), (3, main.AT_THE_LIMIT))],
)
def test_each_outcome_has_its_status(error, expected):
    assert main.outcome(Mock(side_effect=error)) == expected
    assert main.outcome(Mock(side_effect=KeyError))[0] == 70


def test_only_a_patient_check_passes_the_limit(run, monkeypatch):
    monkeypatch.setattr(main, "within_limit", lambda job, size: None)
    assert run("true.json") == (3, f"undecided: {main.AT_THE_LIMIT}\n", "")
    assert run("--patient", "true.json")[0] == 0


def test_a_rule_that_runs_out_of_stack_rejects(monkeypatch):
    monkeypatch.setitem(RULES, VALID["claim"]["kind"], Mock(side_effect=RecursionError))
    assert_rejected(VALID, "nested too deeply")


def test_no_parameters_are_announced_where_there_are_none():
    assert check(altered(VALID, "field", {"parameters": []})).statement == check(VALID).statement

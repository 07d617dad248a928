"""A small certificate that asks for great time or memory stops at the limit, and is then undecided."""

import json
import os
import resource
import signal
from fractions import Fraction

import pytest

import exactid as ex
from benchmarks import families
from exactid.kernel import limit, main
from tests.soundness import greedy

AT_THE_LIMIT = "--patient lifts it"


@pytest.fixture
def small_limit(monkeypatch, request):
    if not request.config.getoption("--thorough"):
        monkeypatch.setattr(limit, "FREE_SECONDS", 1)
        monkeypatch.setattr(limit, "FREE_BYTES", 100 << 20)


def test_none_is_left_to_run(small_limit, request):
    for make in greedy.GREEDY if request.config.getoption("--thorough") else greedy.ENDLESS:
        verdict = ex.verify(make())
        assert AT_THE_LIMIT in verdict.reason or (verdict.decided and make not in greedy.ENDLESS), make


def test_the_command_and_the_checker_are_undecided_too(tmp_path, small_limit, run_command, capsys):
    (path := tmp_path / "proof.json").write_text(json.dumps(greedy.many_words_one_by_one()))
    status, output = run_command(path)
    assert status == main.run_checker([str(path)]) == 3
    assert output == capsys.readouterr().out and output.startswith("undecided: ")


def test_patience_lifts_the_limit(tmp_path, monkeypatch, run_command):
    # The child ends as it does at the limit. A low limit on memory would not do: the heap may have room left.
    monkeypatch.setattr(limit, "limit_this_process", lambda _: signal.raise_signal(signal.SIGKILL))
    (path := tmp_path / "proof.json").write_text(json.dumps(greedy.true_but_many_words()))
    assert not ex.verify(path).decided
    assert ex.verify(path, patient=True)
    assert run_command(path, "--patient")[0] == main.run_checker(["--patient", str(path)]) == 0


def test_the_limit_grows_with_the_size(monkeypatch):
    def allowed(size):
        return limit.within_limit(lambda: resource.getrlimit(resource.RLIMIT_CPU)[0], size)

    assert allowed(100) == limit.FREE_SECONDS < allowed(10**6) < allowed(10**7) // 2
    monkeypatch.setattr(limit, "FREE_BYTES", 0)
    assert limit.within_limit(lambda: len(bytearray(200 << 20)), 10**6) == 200 << 20


def test_a_crash_in_the_child_is_no_verdict_and_no_child_is_left(monkeypatch):
    monkeypatch.setattr("exactid.results.verification.check", lambda *_: 1 // 0)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        ex.verify({})
    child = limit.within_limit(os.getpid, 0)
    with pytest.raises(ChildProcessError):
        os.waitpid(child, os.WNOHANG)


def test_an_honest_certificate_with_a_long_word_needs_no_patience():
    models = families.late(300, 299, advance=Fraction(1, 2))[:2]
    assert ex.verify(ex.equivalent(*(ex.HMM(*model) for model in models)).certificate.to_json())

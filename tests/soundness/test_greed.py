"""A small certificate that asks for great time or memory is refused before it gets them."""

import json
from fractions import Fraction

import pytest

import exactid as ex
from benchmarks import families
from exactid.kernel import budget
from exactid.kernel.factor import inequality
from tests.fixtures.make import HERE, coin, weather
from tests.soundness import greedy

TOO_MUCH = "more work than its size explains"


@pytest.mark.parametrize("make", greedy.GREEDY)
def test_it_is_refused(make, monkeypatch, request):
    if not request.config.getoption("--thorough"):
        # A smaller allowance meets the same checks sooner.
        monkeypatch.setattr(budget, "FREE_WORK", budget.FREE_WORK // 30)
        monkeypatch.setattr(budget.Budget, "earn", lambda *_: None)
        monkeypatch.setattr(inequality, "MAX_PROOF_WORK", inequality.MAX_PROOF_WORK // 10)
    reason = ex.verify(make(), against=weather()).reason
    assert TOO_MUCH in reason or greedy.OTHER_LIMITS[make] in reason


def test_the_command_and_the_checker_refuse_too(tmp_path, run_command, run_checker):
    (path := tmp_path / "proof.json").write_text(json.dumps(greedy.high_power_at_a_long_point()))
    for status, output in run_command(path, "--against", HERE / "models" / "hmm.json"), run_checker(path):
        assert status == 1 and TOO_MUCH in output


def test_patience_lifts_the_limit(tmp_path, run_command, run_checker):
    """The powers are long, but they cancel."""
    power = greedy.scalars(greedy.number([[1, 0, 0, *[10_000] * 160]]))
    point = [[2, 1], [1, 2]] * 80
    data = greedy.different(power, greedy.scalars(greedy.ZERO), [0], greedy.parameters(160), point=point)
    (path := tmp_path / "proof.json").write_text(json.dumps(data))
    assert TOO_MUCH in ex.verify(path).reason
    assert "the weights there are 1 and 0" in ex.verify(path, patient=True).statement
    assert run_command(path, "--patient")[0] == run_checker("--patient", path)[0] == 0


def test_an_honest_certificate_with_a_long_word_needs_no_patience():
    models = families.late(300, 299, advance=Fraction(1, 2))[:2]
    assert ex.verify(ex.equivalent(*(ex.HMM(*model) for model in models)).certificate.to_json())


def test_a_divisor_of_high_degree_is_compared_without_cancelling():
    divisor = [[1, 0, 0, 9999, 1, 0], [1, 0, 0, 0, 9999, 1], [3, 0, 0, 1, 0, 9999]]
    model = greedy.scalars(greedy.number([[1, 0, 0, *[10_000] * 3], [1, 0, 0, 0, 0, 0]], divisor=divisor))
    data = greedy.certificate("relabelled", [model, model], [0], greedy.parameters(3))
    assert "not about given model" in ex.verify(data, against=weather()).reason


def test_a_model_with_a_divisor_is_still_recognised():
    other = ex.HMM([1], [[1]], [["a", "1 - a"]], "ab", parameters=["a"])
    proof = HERE / "certificates" / "different-at-a-point.json"
    assert ex.verify(proof, against=coin("p/(p + q)", "qp"))
    assert not ex.verify(proof, against=coin("q/(p + q)", "qp")) and not ex.verify(proof, against=other)

import pytest

import exactid as ex
from exactid.lean.runner import run
from tests.lean.prover import require_lean

END = "\n#print axioms main\n"


@pytest.mark.parametrize(
    ("source", "verdict", "reason"),
    [
        ("theorem main : 1 = 1 := rfl" + END, "yes", "no axioms"),
        ("theorem main : 1 = 2 := sorry" + END, "no", "sorry"),
        ("axiom bad : False\ntheorem main : 1 = 2 := bad.elim" + END, "no", "the axiom bad"),
        ("def memory : Nat := memory_of_it\ntheorem main : 1 = 1 := rfl" + END, "no", "line 1"),
        ("theorem main : 1 = 1 := rfl", "no", "did not list"),
        (
            "set_option maxRecDepth 20\ntheorem main : (List.range 99).length = 99 := by decide" + END,
            "undecided",
            "limit",
        ),
    ],
)
def test_verdicts(source, verdict, reason):
    require_lean()
    report = run(source)
    assert report.verdict == verdict
    assert reason in report.reason


def test_a_limit_is_no_verdict():
    require_lean()
    assert run("#eval IO.sleep 60000", seconds=0.2).verdict == "undecided"
    hungry = "theorem main : (List.range 2000).length = 2000 := by decide +kernel"
    assert run(hungry + END, megabytes=1).verdict == "undecided"


def test_without_lean_it_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ex.InputError, match=r"conda-forge lean4"):
        run("")

"""The file as a user gets it."""

import json
import re

import pytest
from click.testing import CliRunner

import exactid as ex
from exactid.cli import group
from exactid.lean import export, text
from tests.lean.claims import FIXTURES, HOSTILE, altered, saved, true_claims
from tests.lean.prover import require_lean


def test_a_file_opens_with_what_must_be_believed_and_ends_with_its_axioms():
    source = export.to_lean(saved("equivalent-graded"))
    places = [
        source.index(f"/-! # The {part} -/") for part in ("definitions", "models", "statement", "proof")
    ]
    assert places == sorted(places)
    assert len([line for line in source[places[0] : places[1]].split("\n") if line]) < 50
    assert "theorem" not in source[: places[3]]
    assert re.findall(r"^theorem (\S+)", source, re.MULTILINE)[-1] == "main"
    assert source.endswith("\n#print axioms main\n")
    assert not re.search(r"^import|sorry|native_decide", source, re.MULTILINE)


def test_a_file_takes_only_the_parts_that_it_needs():
    assert not re.search("Mealy|Ball|Packed|hankel|Regular", export.to_lean(saved("equivalent-graded")))


def test_the_command_writes_what_verify_has_lean_prove(tmp_path):
    require_lean()
    certificate, output = FIXTURES / "relabelled-hmm.json", tmp_path / "claim.lean"
    assert CliRunner().invoke(group, ["lean", str(certificate), "-o", str(output)]).exit_code == 0
    assert output.read_text(encoding="utf-8") == export.to_lean(saved("relabelled-hmm"))
    verification = ex.verify(certificate, lean=True)
    assert verification
    assert verification.axioms == ("propext", "Classical.choice", "Quot.sound")


def test_the_command_writes_nothing_for_a_certificate_that_proves_nothing(tmp_path):
    forged, output = tmp_path / "forged.json", tmp_path / "claim.lean"
    forged.write_text(json.dumps(altered("relabelled", ("witness", lambda order: [0] * len(order)))))
    assert CliRunner().invoke(group, ["lean", str(forged), "-o", str(output)]).exit_code == 1
    assert not output.exists()


def test_another_kind_is_refused_with_the_kinds_that_work():
    with pytest.raises(ex.InputError, match=r"'ergodic'.*equivalent, relabelled, different, minimal"):
        export.to_lean(saved("ergodic-yes"))


def test_another_type_of_model_is_refused_with_the_types_that_work():
    densities = ex.PoissonHMM([1], [[1]], [[2]])
    with pytest.raises(ex.InputError, match="hmm, mealy, automaton"):
        ex.equivalent(densities, densities).certificate.to_lean()


@pytest.mark.parametrize(
    "change",
    [
        ("format", lambda _: 2),
        ("claim", "models", lambda models: models[:1]),
        ("claim", "models", 0, "startprob", "rows", 0, 0, lambda _: "1); axiom bad : False"),
        ("claim", "models", 0, "startprob", "denominators", 0, lambda _: 0),
        ("field", "root", "interval", lambda _: [[5, 1], [6, 1]]),
        ("witness", lambda _: None),
    ],
)
def test_a_malformed_certificate_is_a_no_without_lean_being_asked(change):
    report = export.check_with_lean(altered("equivalent-algebraic", change))
    assert report.verdict == "no"
    assert "malformed" in report.reason


def test_a_matrix_too_large_to_write_out_is_refused():
    wide = altered("equivalent-algebraic", ("witness", "basis", "columns", lambda _: 10**12))
    with pytest.raises(ex.InputError, match="too large"):
        export.to_lean(wide)


def test_names_stay_text():
    literals = list(text.symbol_names(json.loads(json.dumps(HOSTILE))).values())
    assert len(set(literals)) == len(HOSTILE)
    for literal in [*literals, *(text.string(name) for name in HOSTILE if isinstance(name, str))]:
        assert literal.isprintable()
        assert not re.search('"|-/|/-', literal[1:-1])
    source = export.to_lean(true_claims()["names"])
    source.encode()
    assert not re.search("^(axiom|#eval)", source, re.MULTILINE)


def test_a_parameter_cannot_take_a_name_that_the_file_uses():
    names = ["p", "K", "i", "θ", "λ", "first", "word", "x7", "p : K) (h", "α1"]
    assert text.identifiers(names) == ["p", "K'", "i'", "x4''", "x5''", "first'", "word'", "x7", "x9''", "α1"]


def test_a_theorem_that_leaves_out_the_rounding_says_so_first():
    fitted = ex.HMM([1], [[1]], [[0.3141592653589793, 0.6858407346410207]])
    assert "numbers as they stand" in " ".join(
        ex.minimize(fitted).certificate.to_lean().split()[:80]
    ).replace("-- ", "")

"""Real Lean on claims about classical models. One run serves the whole file."""

from dataclasses import replace
from fractions import Fraction

import pytest

import exactid as ex
from benchmarks.families import similar
from exactid.lean import assembly, export, runner
from exactid.lean.text import listed, string
from tests.lean.claims import compared, false_claims, p, true_claims
from tests.lean.prover import parts_of, run_sections, section

TRUE, FALSE = true_claims(), false_claims()
# What a reader sees is edited, and the rest of the file is left alone.
EDITED = {
    "a number of a model": ("alphabets in two orders", "models", "1 / 3, 2 / 3]]", "2 / 3, 1 / 3]]"),
    "a higher dimension": ("minimal-divisor", "statement", "2 ≤ states", "3 ≤ states"),
    "longer words": ("different-word-by-word", "statement", "word.length < ", "word.length ≤ "),
    "any value of θ": ("equivalent-algebraic", "statement", " = 0 →", " = 1 →"),
}
MODELS = {
    "hmm": (ex.examples.talk_hmm(), ""),
    "mealy": (ex.examples.even_process(), ""),
    "automaton": (
        ex.WeightedAutomaton([1, -2], {"a": [[1, 2], [3, "1/4"]], "b": [[0, 1], [-1, 5]]}, [3, 7]),
        "",
    ),
    "parameter": (
        ex.HMM([p, 1 - p], [[0, 1], ["1/4", "3/4"]], [[1 / (1 + p), p / (1 + p)], [1, 0]]),
        "(1 / 3)",
    ),
    "rows of integers": (ex.HMM(*similar(12, letters=2).first), ""),
}


def edited(name, part, old, new):
    theorem = export.theorem(TRUE[name])
    assert old in getattr(theorem, part)
    return replace(theorem, **{part: getattr(theorem, part).replace(old, new)})


def evaluations(model, arguments):
    """The model's definition in Lean, and equations between its values and those of `probability`."""
    theorem = export.theorem(compared(model, model))
    numeric = model.subs({p: Fraction(1, 3)}) if arguments else model
    function = "weight" if isinstance(model, ex.WeightedAutomaton) else "probability"
    a, b = model.alphabet[:2]
    values = {word: numeric.probability(word) for word in [(), (a,), (a, b), (b, a), (a, b, b)]}
    equations = [
        f"(first Rat {arguments}).{function} {listed(string(str(x)) for x in word)} = {value}"
        for word, value in [*values.items(), ((a, "stranger"), 0)]
    ]
    return theorem, f"{theorem.models}\nexample : {' ∧ '.join(equations)} := by decide +kernel"


@pytest.fixture(scope="module")
def said():
    theorems = {name: export.theorem(certificate) for name, certificate in (TRUE | FALSE).items()}
    theorems |= {name: edited(*edit) for name, edit in EDITED.items()}
    theorems["native"] = export.theorem(TRUE["minimal-divisor"], native=True)
    sections = {name: section(theorem) for name, theorem in theorems.items()}
    for name, (model, arguments) in MODELS.items():
        theorems[name], sections[name] = evaluations(model, arguments)
    return run_sections(parts_of(theorems.values()), sections)


@pytest.mark.parametrize("name", TRUE)
def test_lean_proves_a_true_claim_from_the_standard_axioms(said, name):
    assert ex.verify(TRUE[name], patient=True)
    report = runner.judge(said[name])
    assert report.verdict == "yes", report.reason
    assert set(report.axioms) <= {"propext", "Classical.choice", "Quot.sound"}


@pytest.mark.parametrize("name", FALSE)
def test_lean_refuses_an_altered_model_or_witness(said, name):
    assert ex.verify(FALSE[name], patient=True).verdict == "no"
    report = runner.judge(said[name])
    assert report.verdict == "no"
    assert report.reason.endswith("a check of the witness is false")


@pytest.mark.parametrize("name", EDITED)
def test_the_proof_is_tied_to_what_the_reader_sees(said, name):
    assert runner.judge(said[name]).verdict == "no"


@pytest.mark.parametrize("name", MODELS)
def test_the_definitions_give_the_probabilities_of_the_library(said, name):
    assert said[name] == []


def test_native_decide_passes_only_if_allowed_and_is_reported(said):
    assert runner.judge(said["native"]).verdict == "no"
    report = runner.judge(said["native"], native=True)
    assert report.verdict == "yes"
    assert "trusted its compiler" in report.reason
    assert (
        "native_decide"
        in assembly.assemble(export.theorem(TRUE["large"], native=True)).partition("set_option")[0]
    )


def test_the_claims_reach_each_kind_of_proof():
    parts = set(assembly.with_imports(parts_of(map(export.theorem, TRUE.values()))))
    wanted = (
        "Continuity GenericDimension Levels PackedLaw RelabelledHMM RoundedAutomaton RoundedHMM RoundedMealy"
    )
    assert {f"Proofs.{name}" for name in wanted.split()} <= parts
    assert "firstSource" in export.to_lean(TRUE["stands for a rounded source"])
    assert {step["left"] for step in TRUE["reduced from both sides"]["witness"]["reductions"]} == {
        False,
        True,
    }

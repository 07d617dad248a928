"""Real Lean on the claims about covariance matrices. They share one run, and so one copy of the library."""

import re

import pytest

import exactid as ex
from exactid.lean import assembly, export, runner
from tests.forgery import altered, matrix
from tests.lean import prover
from tests.lean.factor_examples import RESULTS, certificate, result


def squares(weights, vectors):
    return {"weights": matrix([[weight] for weight in weights]), "vectors": matrix(vectors)}


def forged(name, changes):
    """A certificate with new values at some paths, such as "claim.models.0"."""
    data = certificate(name)
    for path, value in changes.items():
        data = altered(data, path, value)
    return data


TREE = {"type": "latent-tree", "clusters": [matrix([[1]])] * 2, "correlations": matrix([[1, 2], [2, 1]])}
ONE, ZERO = matrix([[1]]), matrix([[0]])
# In each of these one condition fails, and the others hold as far as they can.
FORGERIES = {
    "other weights": ("weighted", {"claim.weights": matrix([[4], [10]])}),
    "asymmetric matrix": ("indefinite", {"claim.models.0.matrix": matrix([[1, 2], [3, 1]])}),
    "loading above 1": ("indefinite", {"claim.models.0": {"type": "star", "alpha": matrix([[2, 1]])}}),
    "latent variance of 0": (
        "indefinite",
        {"claim.models.0": {**TREE, "correlations": matrix([[0, 2], [2, 1]])}},
    ),
    "singular is not indefinite": ("indefinite", {"claim.models.0.matrix": matrix([[1, 1], [1, 1]])}),
    "errors explain the sign": ("indefinite", {"claim.errors": matrix([[1], [1]])}),
    "another covariance": ("yes", {"claim.models.0.matrix": matrix([[3, 2], [2, 3]])}),
    "negative d": ("yes", {"claim.models.0.matrix": matrix([[0, 1], [1, 2]])}),
    "wrong squares": ("yes", {"witness.semidefinite.squares": squares([2], [[1, 1]])}),
    "dual outside the null space": ("yes", {"witness.dual": squares([1], [[1, 1]])}),
    "dual above 1 where d is not 0": ("yes", {"witness.dual": squares([2], [[1, -1]])}),
    "negative weight": (
        "yes",
        {
            "claim.models.0.matrix": matrix([[2, -1], [-1, 2]]),
            "claim.sigma_t": matrix([[-1, -1], [-1, -1]]),
            "witness.semidefinite.squares": squares([-1], [[1, 1]]),
        },
    ),
    "a Heywood case without its constraint": ("matrix", {"claim.constrained": False}),
    "another glb": ("matrix", {"claim.glb": matrix([["170/180"]])}),
    "the other root": (
        "vector",
        {"field.root.interval": [[-23, 16], [-11, 8]], "claim.sigma_t.rows.0.0": [[-2, 1, 0]]},
    ),
    "lower bound too high": ("pair bounds", {"claim.lower": [21, 10]}),
    "upper bound too low": ("pair bounds", {"claim.upper": [21, 10]}),
    "d past semidefinite": ("pair bounds", {"claim.d": matrix([["11/10"], ["11/10"]])}),
    "nearby is not": ("nearby", {"claim.errors": matrix([[0], [0], [0]])}),
    "entry on the diagonal": ("variable", {"witness": {"entry": [0, 0]}}),
    "errors explain the entry": ("entry above", {"claim.errors": matrix([["3/4"], ["3/4"]])}),
    "negative d is allowed": ("variable", {"claim.constrained": False}),
    "errors explain the gap": ("better beyond rounding", {"claim.errors": matrix([["3/10"], ["3/10"]])}),
    "an assumption is dropped": ("symbolic yes", {"claim.assumptions.2.value": ONE}),
    "another formula": ("symbolic yes", {"claim.solution.sigma_t.rows.2.2": 2}),
    "a point outside the assumptions": ("symbolic yes", {"witness.point": [[1, 8], [1, 8]]}),
    "a counterexample outside the assumptions": (
        "symbolic no",
        {"claim.assumptions": [{"value": ZERO, "strict": True}]},
    ),
    "a counterexample in another branch": ("symbolic no", {"claim.solution.if.value": matrix([[-1]])}),
}
# Each case takes half a second, so only these run without --thorough: every kind, and a forgery of each.
QUICK = {
    *("surds", "tree", "bounds", "nearby", "indefinite beyond rounding", "yes", "better", "theorem"),
    *("identities", "cases", "symbolic no", "loading above 1", "another covariance"),
    *("dual outside the null space", "another glb", "lower bound too high", "errors explain the gap"),
    *("another formula", "a counterexample in another branch"),
}


def chosen(config, names):
    return [name for name in names if name in QUICK or config.getoption("--thorough")]


def pytest_generate_tests(metafunc):
    for argument, names in {"honest": RESULTS, "forgery": FORGERIES}.items():
        if argument in metafunc.fixturenames:
            metafunc.parametrize(argument, chosen(metafunc.config, names))


@pytest.fixture(scope="module")
def said(request):
    """Lean's messages about each case."""
    theorems = {name: export.theorem(certificate(name)) for name in chosen(request.config, RESULTS)}
    theorems |= {name: export.theorem(forged(*FORGERIES[name])) for name in chosen(request.config, FORGERIES)}
    theorems["native"] = export.theorem(certificate("surds"), native=True)
    sections = {name: prover.section(theorem) for name, theorem in theorems.items()}
    sections |= {f"meaning {name}": meaning(name) for name in ("star", "tree")}
    return prover.run_sections(prover.parts_of(theorems.values()), sections)


def meaning(name):
    """That Lean's matrices, over the rationals, have the entries that the library gives its users."""
    found, theorem = result(name), export.theorem(certificate(name))
    indices = f"(List.range {found.model.size})"
    return theorem.models + "".join(
        f"\nexample : {indices}.map (fun i => {indices}.map ({term} Rat i)) = {value.tolist()} :="
        " by decide +kernel"
        for term, value in [("sigma", found.model.covariance), ("sigma_t", found.sigma_t)]
    )


def test_lean_proves_it_from_the_standard_axioms(said, honest):
    report = runner.judge(said[honest])
    assert report.verdict == "yes", report.reason
    assert set(report.axioms) <= {"propext", "Classical.choice", "Quot.sound"}


def test_a_native_proof_shows_in_the_axioms(said):
    assert runner.judge(said["native"], native=True).verdict == "yes"
    assert "native_decide" in runner.judge(said["native"]).reason


def test_lean_and_the_kernel_refuse_a_forgery(said, forgery):
    report = runner.judge(said[forgery])
    assert report.verdict == "no"
    assert "checkIsFalse" in said[forgery][0]["data"], "a check must be false, and not the file unreadable"
    assert not ex.verify(forged(*FORGERIES[forgery]), patient=True)


@pytest.mark.parametrize("name", ["star", "tree"])
def test_the_definitions_mean_the_models(said, name):
    assert said[f"meaning {name}"] == []


def test_the_examples_reach_every_kind_and_option():
    claims = [certificate(name)["claim"] for name in RESULTS]
    kinds = {kind for kind, exporter in export.EXPORTERS.items() if ".factor." in exporter.__module__}
    assert {claim["kind"] for claim in claims} == kinds
    assert {"glb", "errors", "nearby", "weights", "d_radii"} <= {key for claim in claims for key in claim}


@pytest.mark.parametrize("name", RESULTS)
def test_the_reader_is_shown_every_definition_in_the_statement(name):
    def defined(parts):
        source = assembly.library(assembly.with_imports(part for part in parts if ".Factor." in part))
        return set(re.findall(r"\b(?:def|structure) (?:Factor\.)?(\w+)", source))

    theorem = export.theorem(certificate(name))
    used = set(re.findall(r"\w\w+", re.sub("--.*", "", theorem.models + theorem.statement)))
    own = set(re.findall(r"def (\w+)", theorem.models))
    assert (used - own) & defined(theorem.lemmas) <= defined(theorem.definitions)


def test_a_file_stands_alone(cases):
    prover.require_lean()
    for name in ["theorem", *RESULTS][: cases(quick=1)]:
        assert export.check_with_lean(certificate(name)).verdict == "yes", name


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("yes", {"claim.sigma_t": ONE}),
        ("yes", {"claim.glb": ONE}),
        ("yes", {"claim.models.0.matrix": matrix([[1, 2]])}),
        ("yes", {"claim.constrained": "true) := sorry"}),
        ("yes", {"field": {"parameters": ["p"]}}),
        ("indefinite", {"claim.models.0": {**TREE, "correlations": ONE}}),
        ("entry above", {"witness.entry": [0, 2]}),
        ("symbolic yes", {"witness.cases": []}),
    ],
)
def test_a_malformed_certificate_is_not_exported(name, changes):
    with pytest.raises(export.Malformed):
        export.to_lean(forged(name, changes))


def test_what_lean_leaves_out_is_said():
    assert "d_radii" in export.theorem(certificate("bounds")).caveat
    with pytest.raises(ex.InputError, match="weighted"):
        export.to_lean(forged("better", {"claim.weights": matrix([[1], [1], [1]])}))


def test_the_names_of_parameters_stay_text():
    names = ["-/ #eval IO.exit 0\n", "sigma_t"]
    text = export.to_lean(forged("symbolic yes", {"field.parameters": names}))
    assert [line[:2] for line in text.split("\n") if "#eval" in line] == ["--"]
    assert "sigma_t R x1'' sigma_t'" in text

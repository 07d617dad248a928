"""Quantum models in real Lean. All the cases share one run, and `--thorough` adds more."""

import re
from dataclasses import replace

import numpy as np
import pytest
import sympy

import exactid as ex
from exactid.fields.errors import InputError
from exactid.lean import export, runner
from exactid.lean.text import listed, string
from tests.forgery import altered, certificate, matrix
from tests.kernel.processes.quantum_models import PROJECTIONS, TURN, WAVE
from tests.lean.prover import parts_of, run_sections, section

LOOP = [("a", "b"), ("b", "a")]
COSINE, SINE = "(1 - t**2)/(1 + t**2)", "2*t/(1 + t**2)"
WORDS = ["", "a", "b", "ab", "ba", "aab", "bba", "ac", "z", "az"]


def exact(numerators, denominator):
    return sympy.Matrix(numerators).applyfunc(sympy.nsimplify) / denominator


def complex_walk():
    return ex.QuantumWalk([("a", "a"), *LOOP], exact(TURN, 25), list(exact(WAVE, 3)))


def walk_as_kraus():
    operators = {v: [exact(projection @ TURN, 25)] for v, projection in zip("ab", PROJECTIONS, strict=True)}
    return ex.QuantumHMM(operators, exact(WAVE.T @ WAVE.conj(), 9))


def noisy_qubit():
    """A mixed complex state. One symbol has two operators, and another has none."""
    kraus = {
        "a": [[["3/5", 0], [0, "4*I/13"]], [[0, "3/13"], [0, 0]]],
        "b": [[["12/25", "-48/65"], ["16*I/25", "36*I/65"]]],
        "c": [],
    }
    return ex.QuantumHMM(kraus, [["2/3", "1/5 + I/4"], ["1/5 - I/4", "1/3"]])


def hadamard(state=(1, 0)):
    return ex.QuantumWalk(LOOP, [["sqrt(2)/2", "sqrt(2)/2"], ["sqrt(2)/2", "-sqrt(2)/2"]], state)


def chain(stay, start=None, **more):
    move = [[stay, f"1 - {stay}"], [f"1 - {stay}", stay]]
    return ex.HMM(start or move[0], move, [[1, 0], [0, 1]], alphabet=["a", "b"], **more)


def rotation():
    return ex.QuantumWalk(LOOP, [[COSINE, f"I*{SINE}"], [f"I*{SINE}", COSINE]], [1, 0], parameters=["t"])


def tilted():
    return ex.QuantumWalk(LOOP, [["3/5", "4/5"], ["4/5", "-3/5"]], [1, 0])


def turning_qubit():
    rho = [[f"({COSINE})**2", f"I*{COSINE}*{SINE}"], [f"-I*{COSINE}*{SINE}", f"({SINE})**2"]]
    return ex.QuantumHMM(ex.examples.qubit_process().kraus, rho, parameters=["t"])


def measured_mixture():
    kraus = {"a": [[[1, 0], [0, 0]]], "b": [[[0, 0], [0, 1]]]}
    return ex.QuantumHMM(kraus, [["p", "I*p/2"], ["-I*p/2", "1 - p"]], parameters=["p"])


def proof_of(result):
    return result.certificate.to_json()


def with_itself(model, states):
    """The witness is sound for any model, so only its validity can fail."""
    identity = np.eye(states, dtype=int)
    basis, dual = np.vstack([identity, identity]), np.hstack([identity, 0 * identity])
    witness = {"basis": matrix(basis.tolist()), "dual": matrix(dual.tolist()), "graded": False}
    return certificate("equivalent", [model, model], witness)


def walk(unitary=((0, 1), (1, 0)), state=(1, 0)):
    parts = {"edges": [[0, 1], [1, 0]], "unitary": matrix(unitary), "state": matrix([state])}
    return with_itself({"type": "quantum-walk", "alphabet": ["a", "b"], **parts}, 2)


def qubit(rho=((0, 0), (0, 1)), operator=((0, 1), (1, 0))):
    parts = {"kraus": [[matrix(operator)]], "rho": matrix(rho)}
    return with_itself({"type": "quantum-hmm", "alphabet": ["a"], **parts}, 4)


def changed(name, path, value):
    return lambda: altered(HONEST[name](), path, value)


HONEST = {
    "a walk over a number field and an HMM": lambda: proof_of(ex.equivalent(hadamard(), chain("1/2"))),
    "a shortest word at a point": lambda: proof_of(ex.equivalent(measured_mixture(), tilted())),
    "a minimal walk": lambda: proof_of(ex.minimize(hadamard(["sqrt(2)/2", "I*sqrt(2)/2"]))),
}
MORE_HONEST = {
    "a complex walk and its Kraus model": lambda: proof_of(ex.equivalent(complex_walk(), walk_as_kraus())),
    "a walk with a parameter and a divisor": lambda: proof_of(
        ex.equivalent(rotation(), chain(f"({COSINE})**2", parameters=["t"]))
    ),
    "a longer shortest word": lambda: proof_of(ex.equivalent(hadamard(), chain("1/3", ["1/2", "1/2"]))),
    "a minimal Kraus model": lambda: proof_of(ex.minimize(noisy_qubit())),
    "a pure state whose signs cancel": lambda: proof_of(ex.minimize(turning_qubit())),
    "a walk and a complex automaton": lambda: proof_of(
        ex.equivalent(hadamard(), ex.WeightedAutomaton(["I"], {"a": [["1/2"]], "b": [["1/2"]]}, ["-I"]))
    ),
    "a walk and itself": walk,
    "a qubit and itself": qubit,
}
# Each with the test in Lean that must fail first.
FORGED = {
    "a matrix that is not unitary": (lambda: walk(unitary=[[1, 1], [0, 0]]), "isValid"),
    "operators that lose trace": (lambda: qubit(operator=[[0, 1], [0, 0]]), "isNormalised"),
    "a point where rho is not semidefinite": (
        changed("a shortest word at a point", "claim.point", [[9, 10]]),
        "isSemidefinite",
    ),
    "another basis": (lambda: altered(walk(), "witness.basis.rows.3", [1, 1]), "reduces"),
}
MORE_FORGED = {
    "a state of another norm": (lambda: walk(state=[1, 1]), "isValid"),
    "a rho of another trace": (lambda: qubit(rho=[[1, 0], [0, 1]]), "isNormalised"),
    "a rho that is not Hermitian": (lambda: qubit(rho=[[1, 1], [0, 0]]), "isNormalised"),
    "a rho with a negative eigenvalue": (lambda: qubit(rho=[[0, 1], [1, 1]]), "isSemidefinite"),
    "another valid state": (
        changed("a walk over a number field and an HMM", "claim.models.0.state", matrix([["3/5", "4/5"]])),
        "sameProduct",
    ),
    "a word of equal weights": (changed("a shortest word at a point", "claim.word", []), "equal"),
    "another minimal form": (changed("a minimal walk", "claim.models.1.initial", matrix([[7]])), "reduces"),
}
EVALUATED = {"walk": complex_walk, "kraus": noisy_qubit}


def evaluation(model):
    """The exported definition, evaluated over the rationals."""
    source = export.theorem(proof_of(ex.equivalent(model, model))).models
    words = listed(listed(map(string, word)) for word in WORDS)
    return f'{source}\n#eval IO.println (" ".intercalate ({words}.map (toString ∘ (first Rat).probability)))'


def with_another_representation():
    """The representation that the proof uses is doubled in one entry, and the model is left alone."""
    theorem = export.theorem(walk())
    before, after = theorem.witness.split("first.form", 1)
    return replace(theorem, witness=f"{before}first.form{after.replace('(.nat 1)', '(.nat 2)', 1)}")


@pytest.fixture(scope="module")
def said(pytestconfig):
    honest, forged = HONEST, FORGED
    if pytestconfig.getoption("--thorough"):
        honest, forged = honest | MORE_HONEST, forged | MORE_FORGED
    theorems = {name: export.theorem(make()) for name, make in honest.items()}
    theorems |= {name: export.theorem(make()) for name, (make, _) in forged.items()}
    theorems["representation"] = with_another_representation()
    sections = {name: section(theorem) for name, theorem in theorems.items()}
    sections |= {name: evaluation(make()) for name, make in EVALUATED.items()}
    return run_sections(parts_of(theorems.values()), sections)


def assert_fails_at(test, messages):
    assert runner.judge(messages).verdict == "no"
    error = next(message["data"] for message in messages if message["severity"] == "error")
    assert "checkIsFalse" in error
    assert test in error.partition("⊢")[2]


def test_lean_proves_each_claim_from_the_standard_axioms(said):
    for name in said.keys() & (HONEST | MORE_HONEST).keys():
        report = runner.judge(said[name])
        assert report.verdict == "yes", (name, said[name])
        assert set(report.axioms) <= {"propext", "Classical.choice", "Quot.sound"}


def test_lean_refuses_each_forgery_for_its_own_fault(said):
    for name, (_, test) in (FORGED | MORE_FORGED).items():
        if name in said:
            assert_fails_at(test, said[name])


def test_lean_does_not_take_the_representation_on_trust(said):
    assert_fails_at("hasForm", said["representation"])


@pytest.mark.parametrize("name", EVALUATED)
def test_the_definitions_give_the_models_probabilities(said, name):
    model = EVALUATED[name]()
    expected = [model.probability(word) if set(word) <= set(model.alphabet) else 0 for word in WORDS]
    (message,) = said[name]
    assert list(map(sympy.Rational, message["data"].split())) == expected
    assert len(set(expected)) == 8


def test_a_complex_model_needs_no_i_in_the_field_and_is_said_to_be_valid():
    statement = export.theorem(MORE_HONEST["a complex walk and its Kraus model"]()).statement
    assert "(i : " not in statement
    assert "(first K).Valid" in statement
    assert "(second R).Valid" in statement


def test_only_the_signs_of_rho_that_hold_a_parameter_are_assumed():
    mixed, pure = (export.theorem(proof_of(ex.minimize(m))) for m in (measured_mixture(), turning_qubit()))
    assumed = re.search(r"∀ entry ∈ \(\[(.*)\] : List R\), 0 ≤ entry", mixed.statement)[1]
    assert sympy.sympify(assumed).expand() == sympy.sympify("p*(1 - p) - p**2/4").expand()
    assert "entry" not in pure.statement


def test_a_matrix_of_the_wrong_shape_is_refused_before_lean_runs():
    with pytest.raises(InputError, match="wrong shape, 1 × 1"):
        export.theorem(walk(unitary=[[1]]))

"""Certificates whose every equation holds, but whose statement could say more than those equations do."""

import json

import pytest
import sympy

import exactid as ex
from exactid.kernel.check import check
from tests.fixtures.make import certificate as fixture
from tests.forgery import altered, assert_rejected, automaton, certificate, hmm, matrix
from tests.kernel.processes import density_claims

FAIR, HEADS = hmm([1], [[1]], [["1/2", "1/2"]]), hmm([1], [[1]], [[1, 0]])
NO_ERROR = matrix([[0]])


def errors(**given):
    return {"initial": NO_ERROR, "moves": [NO_ERROR], "emission": NO_ERROR, "final": NO_ERROR, **given}


def polynomial(*coefficients):
    return [[c, 0, 0, power] for power, c in enumerate(coefficients)]


def test_bounds_that_rest_on_a_source_are_about_that_source(run_checker, tmp_path):
    """The models are 1/2 apart."""
    proofs = [{"method": "sum", "length": 1, "witness": None}]
    items = [{"source": FAIR, "errors": errors()}, None]
    data = certificate("distance-bounds", [HEADS, FAIR], proofs, length=1, errors=items)
    statement = ex.verify(data).statement
    assert "within the roundings of source 1 and model 2 on" in statement
    assert "not checked that they give the same weights" in statement
    assert "emissionprob = [[1/2, 1/2]]" in statement.split("Source 1:")[1].split("Model 1:")[0]
    (path := tmp_path / "source.json").write_text(json.dumps(data))
    assert run_checker(path) == (0, f"accepted\n{statement}\n")
    heads = ex.HMM([1], [[1]], [[1, 0]], "ab")
    assert "do not hold with the errors" in ex.verify(data, against=heads).reason


def test_a_source_does_not_lend_its_dimension_to_the_model():
    two = ex.HMM([0.5, 0.5], [[1, 0], [0, 1]], [[0.3141592653589793, 0.6858407346410207], [0.5, 0.5]], "ab")
    large = ex.minimize(two).certificate.to_json()
    data = ex.minimize(ex.HMM([1], [[1]], [[1, 0]], "ab")).certificate.to_json()
    source = {"source": large["claim"]["models"][0], "errors": large["claim"]["errors"][0]}
    data["claim"]["errors"], data["witness"]["robust"] = [source, None], large["witness"]["robust"]
    statement = check(data).statement
    assert "Model 1 has dimension 1." in statement
    assert "within the rounding of source 1 has dimension at least 2" in statement


def test_a_gap_beyond_rounding_names_the_source():
    assert (
        "the roundings of source 1 and model 2 differ" in check(fixture("different-from-a-source")).statement
    )


def test_a_gap_beyond_rounding_at_one_point_is_not_claimed_at_all():
    """At p = 1/2 the coins are the same."""
    coin = hmm([1], [[1]], [[polynomial(0, 1), polynomial(1, -1)]])
    claim = {"word": ["a"], "shortest": False, "point": [[1, 4]], "errors": [errors(), None]}
    data = certificate("different", [coin, FAIR], None, {"parameters": ["p"]}, **claim)
    assert "At that point, any two models within their roundings differ" in check(data).statement


@pytest.mark.parametrize("as_source", [False, True])
def test_a_quantum_model_has_no_errors(as_source):
    """They would bound the squares of its entries. Amplitudes 3/5 and 4/5, each off by 1/4, can meet."""

    def coin(*amplitudes):
        kraus = [[matrix([[x]])] for x in amplitudes]
        return {"type": "quantum-hmm", "alphabet": ["a", "b"], "kraus": kraus, "rho": matrix([[1]])}

    first, second = coin("3/5", "4/5"), coin("4/5", "3/5")
    item = {"initial": NO_ERROR, "moves": [matrix([[0, "1/4"]])] * 2, "final": NO_ERROR}
    items = [{"source": first, "errors": item} if as_source else item, None]
    models = [FAIR if as_source else first, second]
    data = certificate("different", models, None, word=["a"], shortest=False, errors=items)
    assert_rejected(data, "a quantum model has errors")


def test_an_automaton_with_emissions_has_no_errors():
    """They would bound the products of its entries, and each of the two factors may move."""
    model = {"type": "automaton", "alphabet": ["a", "b"], "initial": matrix([[1]]), "final": matrix([[1]])}
    model |= {"transitions": [matrix([[1]])], "emissions": matrix([["1/3", "2/3"]])}
    item = {"initial": NO_ERROR, "moves": [matrix([["1/4", 0]])] * 2, "final": NO_ERROR}
    data = certificate("different", [model, FAIR], None, word=["a"], shortest=False, errors=[item, None])
    assert_rejected(data, "with emissions has errors")


def test_an_automaton_with_emissions_is_valid_by_their_products():
    """Every printed transition and emission is negative where the model is said to be valid."""
    model = {**automaton([1], {"a": [[-1]]}, [1]), "alphabet": ["a", "b"]}
    model["emissions"] = matrix([[polynomial(0, -1), polynomial(-1, 1)]])
    residue = {"modulus": 7, "point": [1]}
    minor = {**residue, "prefixes": [[]], "suffixes": [[]], "inverse": matrix([[1]])}
    witness = {"reductions": [], "minor": minor, "fixed": matrix([[1]]), "private": [0]}
    witness["others"] = {**residue, "inverse": matrix([], 1)}
    data = certificate("ergodic", [model], witness, {"parameters": ["p"]}, components=1)
    assert "valid where its vectors and each symbol's matrix" in check(data).statement


@pytest.mark.parametrize("order", [1, -1])
def test_an_automaton_with_emissions_is_no_relabelling(order):
    """The printed transitions are 1 and −1."""
    shared = {**automaton([1], {"a": [[-1]]}, [1]), "emissions": matrix([[-1]])}
    models = [automaton([1], {"a": [[1]]}, [1]), shared][::order]
    assert_rejected(certificate("relabelled", models, [0]), "has emissions")


def test_relabelled_mixtures_need_only_have_the_same_densities():
    """The first has a component that the second lacks."""
    first = density_claims.gaussian([[0], [5]], [[1], [1]], weights=[[1, 0]])
    data = certificate("relabelled", [first, density_claims.gaussian([[0]], [[1]])], [0])
    assert check(data).statement.startswith("Models 1 and 2 have the same start, transitions and states' den")


def test_components_do_not_rule_out_a_twin_with_mixtures():
    """The observations are independent, so two states that both draw the even mixture give them too."""
    even = ["1/2"] * 2
    model = density_claims.gaussian([[0], [5]], [[1], [1]], even, [even, even])
    item = density_claims.errors([[0], [0]], [[0], [0]])
    statement = check(certificate("identifiable", [model], {"rule": "components"}, errors=[item])).statement
    assert "with one component a state" in statement and "is identifiable in that sense." in statement


def test_a_shortest_word_of_groups_is_not_called_one_of_names():
    """The first rates differ as read, so the names already differ on a word of length 1."""
    first, second = (
        ex.PoissonHMM([1, 0], [[0, 1], [0, 1]], [[x], [y]]) for x, y in (("1", 5), ("1001/1000", 9))
    )
    data = ex.equivalent(first, second).certificate.to_json()
    item = dict.fromkeys(["startprob", "transmat", "weights"], NO_ERROR) | {
        "lambdas": matrix([["1/100"]] * 2)
    }
    data["claim"].update(word=["Poisson(rates 1)", "Poisson(rates 5)"], shortest=True, errors=[item, item])
    statement = check({**data, "witness": None}).statement
    assert "They agree on every shorter word" in statement
    assert "In all that is said of words, components that rounding may make equal" in statement


def test_the_printed_errors_of_weights_are_for_their_sums():
    """With a = 1/100 for each of four weights, 1/25 bounds a pair of equal components, and not each one."""
    model = {"type": "gaussian-hmm", "startprob": matrix([[1]]), "transmat": matrix([[1]])}
    model |= {"means": matrix([[0], [0], [9], [9]]), "covars": matrix([[1]] * 4)}
    model["weights"] = matrix([["1/4"] * 4])
    item = dict.fromkeys(["startprob", "transmat"], NO_ERROR) | {"weights": matrix([[0, "1/100"]])}
    item |= dict.fromkeys(["means", "covars"], matrix([[0]] * 4))
    witness = {"bases": [[None] * 4] * 2, "targets": [[0, 1, 2, 3]] * 2, "upper": [], "cells": None}
    data = certificate("density-distance", [model, model], witness, length=1, errors=[item, None])
    statement = check(data).statement
    assert "emission r = 0, a = 4e-2" in statement and "its weights, added up over components" in statement


def mirror_family(x):
    """Negating x swaps the states."""
    return ex.HMM(
        ["1/2"] * 2, [["2/3", "1/3"], ["1/3", "2/3"]], [[(1 + s * x) / 2, (1 - s * x) / 2] for s in (1, -1)]
    )


@pytest.mark.parametrize("name", ["sqrt(`x`)", "tan(`x`/2)"])
def test_values_are_not_counted_through_a_root_or_an_angle(name):
    """Each process has two values of t, but one x with √x = t, and infinitely many with tan(x/2) = t."""
    plain = ex.identifiable(mirror_family(sympy.Symbol("x", real=True)))
    assert plain.equivalent_values == 2
    data = altered(plain.certificate.to_json(), "field.parameters", [name])
    assert_rejected(altered(data, "witness.interior", [[1, 2]]), "not counted")


def test_a_family_with_a_root_is_answered_without_a_count():
    result = ex.identifiable(mirror_family(sympy.sqrt(sympy.Symbol("x", real=True))))
    assert result and result.equivalent_values is None


def test_a_generic_answer_assumes_a_process_on_an_open_set():
    """Only at p = 0 is no weight negative, and there the process is ergodic."""
    p = sympy.Symbol("p", real=True)
    model = ex.WeightedAutomaton([1 + p**2, -(p**2)], {"a": [[1, 0], [0, 0]], "b": [[0, 0], [0, 1]]}, [1, 1])
    result = ex.ergodic(model, assume_process=True)
    statement = result.certificate.statement
    assert statement.startswith("Assume that, on some open set of values of the parameters, model 1 gives")
    assert "is valid" not in statement
    assert "on some open set of values" in str(result)


def test_a_term_that_is_0_at_the_root_makes_no_pole_of_an_end():
    """θ = 1, so both models give every word the weight 1, where the tangent has no value too."""
    one = automaton([1], {"a": [[1]]}, [1])
    padded = automaton([[[1, 0, 0, 0], [1, 1, 0, 1], [-1, 0, 0, 1]]], {"a": [[1]]}, [1])
    root = {"polynomial": [-1, 0, 1], "interval": [[3, 4], [5, 4]]}
    gap = matrix([[[[1, 1, 0, 1], [-1, 0, 0, 1]]]])
    unit = matrix([[1]])
    steps = [{"target": 0, "cofactors": unit}]
    witness = {
        "minors": [{"prefixes": [[]], "suffixes": [[]], "adjugate": unit}],
        "necessary": steps,
        "cover": steps,
        "branches": [
            {"left": None, "right": [{"basis": matrix([[1, 1]]), "cofactors": matrix([[0, 0, 1]])}]}
        ],
        "ends": [None],
    }
    witness["branches"][0] |= {
        "left": [
            {"basis": matrix([[1, -1]]), "cofactors": matrix([[1, 0, 1]])},
            {"basis": matrix([], 2), "cofactors": matrix([[0, 0, 1]])},
        ],
        "cofactors": matrix([[0]]),
    }
    field = {"root": root, "parameters": ["tan(`x`/2)"]}
    data = certificate(
        "agreement-conditions", [padded, one], witness, field, equations=gap, branches=[gap], ends=[None]
    )
    assert_rejected(data, "could not be told from 0")


def fit(x):
    return ex.HMM([1], [[1]], [[x, 1 - x]], "ab")


def test_a_check_with_the_users_errors_is_not_also_called_one_without():
    models = fit(0.3141592653589793), fit(0.2718281828459045)
    text = str(ex.verify(ex.equivalent(*models).certificate, against=models))
    assert "also holds with the errors" in text and "as read" not in text
    text = str(ex.verify(ex.equivalent(models[0], models[0]).certificate, against=models[0]))
    assert text.count("as read") == 1 and "also holds" not in text


def test_the_errors_of_a_second_model_are_not_said_to_be_checked():
    x = 0.3141592653589793
    model = ex.HMM([x, 1 - x], [[1, 0], [0, 1]], [[0.5, 0.5], [0.5, 0.5]])
    result = ex.identifiable(model)
    assert "errors" in result.certificate.claim and result.verdict == "no"
    for given in [model, result.twin], [result.twin]:
        assert "Model 2 of the statement is taken as read" in ex.verify(result.certificate, given).statement
    assert "taken as read" not in ex.verify(result.certificate, model).statement

"""A forged certificate for each condition of the reduction from densities to names."""

import pytest

from exactid.kernel.check import check
from tests.fixtures import make
from tests.forgery import ROOT_TWO, altered, assert_rejected, certificate, hmm, matrix
from tests.kernel.processes.density_claims import NO_ERRORS, errors, gaussian, poisson

NAME = "Gaussian(mean 0; variances 1)"
HALVES = ["1/2", "1/2"]


def different(first, second, **claim):
    return certificate("different", [first, second], None, word=[NAME], shortest=False, **claim)


STANDARD = gaussian([[0]], [[1]])


@pytest.mark.parametrize(
    ("model", "reason"),
    [
        (gaussian([[0]], [[0]]), "not positive definite"),
        (gaussian([[0, 0]], [[1, 1, 1, 1]]), "not positive definite"),
        (gaussian([[0, 0]], [[2, 1, 0, 2]]), "not symmetric"),
        (gaussian([[0, 0]], [[1, 1, 1]]), "neither variances nor matrices"),
        (gaussian([[0], [1]], [[1]]), "means has the wrong shape"),
        (gaussian([[0]], [[1], [1]]), "covars has the wrong shape"),
        (gaussian([[]], [[]]), "no features"),
        (gaussian([[0], [1]], [[1], [1]], weights=[[2, -1]]), "weights row 0 column 1"),
        (gaussian([[0]], [[1]], start=[2]), "startprob row 0 sums to 2"),
        (gaussian([[0]], [[1]], move=[[2]]), "transmat row 0 sums to 2"),
        (poisson([[-1]]), "negative rate"),
        (poisson([[1]]) | {"weights": matrix([[1]])}, "unknown key 'weights'"),
    ],
)
def test_a_model_must_be_valid(model, reason):
    assert_rejected(certificate("relabelled", [model, model], [0]), reason)


def test_the_field_is_rational():
    assert_rejected(certificate("relabelled", [STANDARD] * 2, [0], ROOT_TWO), "field of the rationals")


def test_one_law_has_one_name_however_it_is_written():
    models = [gaussian([[0, 0]], [[1, 2]]), gaussian([[0, 0]], [[1, 0, 0, 2]])]
    models[1]["covars"] = {"columns": 4, "rows": [[3, 0, 0, 6]], "denominators": [3]}
    assert "give the observations the same law" in check(certificate("relabelled", models, [0])).statement


def test_symbols_cannot_pose_as_components():
    posing = hmm([1], [[1]], [[1]], [NAME])
    for models in [STANDARD, posing], [posing, STANDARD]:
        assert_rejected(certificate("relabelled", models, [0]), "type is not one of")


def test_families_do_not_mix():
    for other in poisson([[0]]), gaussian([[0, 0]], [[1, 1]]):
        assert_rejected(different(STANDARD, other), "not of one type with one number of features")


def test_a_claim_about_words_is_not_one_about_densities():
    assert_rejected(certificate("distance", [STANDARD] * 2, None, length=1), "a claim about densities")


@pytest.mark.parametrize(
    ("other", "radii"),
    [
        (gaussian([[1]], [[1]]), lambda r: errors([[r]], [[0]])),
        (gaussian([[0]], [[2]]), lambda r: errors([[0]], [[r]])),
    ],
)
def test_components_whose_radii_touch_are_one(other, radii):
    assert (
        "not an observable event"
        in check(different(STANDARD, other, errors=[radii("1/2"), radii("0.49")])).statement
    )
    assert_rejected(different(STANDARD, other, errors=[radii("1/2")] * 2), "agree on the word")
    assert_rejected(different(STANDARD, other, errors=[None, radii(1)]), "agree on the word")
    assert_rejected(different(STANDARD, other, errors=[None, radii(-1)]), "an error is negative")


def test_a_wide_interval_joins_those_that_it_covers():
    pair = gaussian([[1], [5]], [[1], [1]], weights=[HALVES])
    assert_rejected(different(STANDARD, pair, errors=[errors([[5]], [[0]]), None]), "agree on the word")


def test_the_errors_of_merged_weights_add_up():
    first, second = (
        gaussian([[0], [0], [7], [7]], [[1]] * 4, weights=[[x, x, y, y]])
        for x, y in [("1/4", "1/4"), ("0.15", "0.35")]
    )
    item = errors([[0]] * 4, [[0]] * 4) | {"weights": matrix([[0, "1/10"]])}
    assert_rejected(different(first, second, errors=[item, None]), "rounding could explain the gap")


@pytest.mark.parametrize(
    ("model", "item", "reason"),
    [
        (poisson([[1], [1]], HALVES, [HALVES] * 2), None, "the same component"),
        (poisson([[1], [2]], [1, 0], [[1, 0], HALVES]), None, "out of reach"),
        (poisson([[1], [2]], HALVES, [HALVES] * 2), {"lambdas": matrix([[1], [0]])}, "the same component"),
        (
            poisson([[1], [2]], [1, 0], [["9/10", "1/10"], HALVES]),
            {"lambdas": matrix([[0], [0]]), "transmat": matrix([[0, "1/10"]])},
            "out of reach",
        ),
        (gaussian([[0], [1]], [[1], [1]], weights=[HALVES]), None, "no mixtures"),
    ],
)
def test_identifiability_by_components(model, item, reason):
    claim = {"errors": [NO_ERRORS | item]} if item else {}
    assert_rejected(certificate("identifiable", [model], {"rule": "components"}, **claim), reason)


def test_a_twin_has_the_same_components():
    data = altered(make.certificate("twin-poisson"), "claim.models.1.lambdas", matrix([[2], [3]]))
    assert_rejected(data, "the twin has other components")


def test_a_robust_proof_uses_the_groups():
    data = altered(make.certificate("ergodic-poisson-rounded"), "claim.errors.0.lambdas", matrix([[1], [1]]))
    assert_rejected(data, "a list of words|rounding could explain")


def test_an_unknown_robust_rule_is_refused():
    data = certificate(
        "identifiable", [STANDARD], {"rule": "single-state", "robust": {"rule": "new"}}, errors=[None]
    )
    assert_rejected(data, "not known to hold for densities")

"""No answer about floats rests on their last bit."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy

import exactid as ex
from tests.forgery import altered, matrix

ROOT = 2**0.5  # its square is a little above 2


def scores(seed, cases=60, items=5):
    random = np.random.default_rng(seed)
    return random.integers(0, 9, (cases, items)) + random.integers(0, 9, (cases, 1))


@pytest.mark.parametrize("compute", [np.cov, np.corrcoef])
@pytest.mark.parametrize("width", [np.float64, np.float32])
def test_fewer_cases_than_variables_give_a_glb_of_one(compute, width, cases):
    for seed in range(cases(quick=3)):
        model = ex.Covariance(compute(np.random.default_rng(seed).normal(size=(20, 10))).astype(width))
        result = ex.cmtfa(model)
        assert abs(result.glb - 1) < 100 * np.finfo(width).eps
        assert abs(np.array(result.nearby - model.matrix, dtype=float)).max() < 200 * np.finfo(width).eps
        assert result.sigma_t + sympy.diag(*result.d) == result.nearby
        assert ".nearby" in str(result)
        assert ex.verify(result.certificate.to_json(), against=model)


@pytest.mark.parametrize("weights", [[1, 0, 0, 0, 0], [3, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, -2, 1, 0, 0]])
def test_a_dependent_item_gives_the_glb_of_the_exact_scores(weights, cases):
    for seed in range(cases(quick=4)):
        table = np.column_stack([scores(seed), scores(seed) @ weights])
        exact, rounded = ex.cmtfa(ex.Covariance.from_scores(table)), ex.cmtfa(np.cov(table.T * 0.1 * ROOT))
        assert abs(exact.glb - rounded.glb) < 1e-9
        assert "glb" in rounded.to_json()


def test_indefinite_is_said_only_beyond_rounding():
    assert ex.cmtfa([[1, ROOT], [ROOT, 2]]).glb == 1
    with pytest.raises(ex.InputError, match="not positive semidefinite") as caught:
        ex.cmtfa([[1, ROOT], [ROOT, 2 - 1e-9]])
    assert "Nor is any matrix" in caught.value.certificate.statement
    with pytest.raises(ex.InputError, match="not positive semidefinite"):
        ex.cmtfa([[1, Fraction(ROOT)], [Fraction(ROOT), 2]])


def test_errors_are_compared_with_the_model():
    model = ex.Covariance([[1, ROOT], [ROOT, 2]])
    data = ex.cmtfa(model).certificate.to_json()
    wide = altered(data, "claim.errors", matrix([[1], [1]]))
    assert ex.verify(data, against=model) and ex.verify(wide)
    assert "errors do not fit" in ex.verify(wide, against=model).reason
    assert "errors do not fit" in ex.verify(data, against=ex.Covariance(model.matrix)).reason
    refutation = ex.check_cmtfa(model, [[1, 1], [1, 1]]).certificate.to_json()
    narrow = altered(refutation, "claim.errors", matrix([[0], [0]]))
    assert ex.verify(refutation, against=model) and ex.verify(narrow)
    assert "errors do not fit" in ex.verify(narrow, against=model).reason


def test_a_tree_may_have_singular_correlations():
    for seed in range(3):
        correlations = np.corrcoef(np.random.default_rng(seed).normal(size=(4, 3)))
        np.fill_diagonal(correlations, 1)
        result = ex.cmtfa(ex.LatentTree([[0.5, 0.5, 0.5]] * 4, correlations))
        assert abs(result.trace - 3) < 1e-9
        assert result.rank is None
    with pytest.raises(ex.InputError, match="not positive semidefinite"):
        ex.LatentTree([[0.5]] * 2, [[1, 1 + ROOT * 1e-9], [1 + ROOT * 1e-9, 1]])


@pytest.mark.parametrize(
    ("shift", "dominant", "rank"),
    [(1e-9, True, 2), (-1e-9, False, 1), (3e-16, None, None), (-3e-16, None, None)],
)
def test_a_star_on_the_boundary(shift, dominant, rank):
    b, c = ROOT / 4, np.pi / 10
    star = ex.Star([b + c + shift, b, c])
    result = ex.cmtfa(star)
    assert (star.dominant, result.rank, result.lifted.rank) == (dominant, rank, 2 if shift > 0 else 1)
    assert ex.cmtfa(star.covariance).rank == result.lifted.rank
    verdict = ex.check_cmtfa(star, result.sigma_t)
    assert verdict.lifted if dominant is None else verdict
    assert ex.LatentTree([[b + c + shift, b, c], [0.5] * 3], np.eye(2)).dominant == (dominant, False)


def test_loadings_that_are_written_alike_are_alike():
    assert ex.Star([ROOT / 2, -ROOT / 2]).dominant is False


def test_noise_adds_no_rank():
    alpha = np.random.default_rng(0).uniform(0.5, 0.9, 4)
    sigma = np.outer(alpha, alpha)
    np.fill_diagonal(sigma, 1)
    result = ex.cmtfa(sigma)
    assert (result.rank, result.lifted.rank) == (None, 2)
    assert "undecided" in str(result)
    assert ex.cmtfa(np.array([[1, 0.8, 0.8], [0.8, 1, 0.5], [0.8, 0.5, 1]]) * ROOT).rank == 2


def test_a_trace_is_refuted_beyond_rounding_at_a_heywood_case():
    sigma = np.array([[1, 0.8, 0.8], [0.8, 1, 0.5], [0.8, 0.5, 1]]) * ROOT
    claim = sigma - np.diag([0, 0.22 * ROOT - 1e-9, 0.22 * ROOT - 1e-9])
    verdict = ex.check_cmtfa(sigma, claim)
    assert verdict.condition == "minimal trace"
    assert abs(verdict.gap / 2e-9 - 1) < 1e-3
    assert "Nor is it after" in verdict.certificate.statement


def test_floats_in_a_symbolic_claim():
    a, b = sympy.Symbol("a", positive=True), ROOT / 2
    star = ex.Star([a, b, b, b])
    claim = (star.alpha.T * star.alpha).as_mutable()
    for shift, verdict in (3e-16, "undecided"), (1e-9, "no"):
        claim[1, 2] = claim[2, 1] = sympy.Float(b * b * (1 + shift))
        assert ex.check_cmtfa(star, claim).verdict == verdict


def test_labels_of_a_symbolic_claim_are_matched_by_name():
    a = sympy.Symbol("a", positive=True)
    alpha = sympy.Matrix([a, a / 2, 3 * a / 4])
    frame = pd.DataFrame((alpha * alpha.T).tolist(), list("xyz"), list("xyz"))
    assert ex.check_cmtfa(ex.Star(alpha, names="xyz"), frame.loc[list("zxy"), list("yzx")])


def test_long_dependences_become_exact():
    noise = np.random.default_rng(1).normal(size=(40, 35))
    assert ex.cmtfa(np.corrcoef(noise + np.random.default_rng(2).normal(size=35))).glb == 1


def test_a_nearby_matrix_is_reversed_with_its_items():
    table = np.column_stack([scores(0), -2 * scores(0)[:, 0]])
    results = (ex.cmtfa(np.cov(table.T * ROOT * k)) for k in range(1, 30))
    reversal = next(result for result in results if result.nearby is not None).to_json()["reversal"]
    assert reversal["items"] == [5]
    assert abs(float(reversal["glb_decimal"]) - ex.cmtfa(ex.Covariance.from_scores(abs(table))).glb) < 1e-9


def test_the_referee_on_a_singular_matrix():
    sigma = np.cov(np.random.default_rng(0).normal(size=(8, 5)))
    assert not ex.check_cmtfa(sigma, sigma).decided
    assert ex.check_cmtfa(sigma, sigma + np.eye(8) / 10, constrained=False).condition == "minimal trace"

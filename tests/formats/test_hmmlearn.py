import numpy as np
import pytest
from hmmlearn import hmm

import exactid as ex
from tests.fits import FITS, fit, moved, permuted, sample

ORDER = [2, 0, 1]


@pytest.mark.parametrize("name", FITS)
def test_a_fit_is_answered_and_comes_back_with_its_score(name, tmp_path):
    model = ex.from_hmmlearn(fitted := fit(name))
    model.save(tmp_path / "fit.json")
    assert ex.load(tmp_path / "fit.json") == model and model.lifting.rounded
    back = ex.to_hmmlearn(ex.load(tmp_path / "fit.json"))
    assert back.score(sample(name)) == pytest.approx(fitted.score(sample(name)), rel=1e-12)
    assert getattr(back, "covariance_type", None) == getattr(fitted, "covariance_type", None)
    assert back.sample(2, random_state=0)[0].shape == (2, 3)
    results = [ex.ergodic(model), ex.identifiable(model), ex.minimize(model)]
    assert results[0] and results[1] and results[2].dimension_bounds == (3, 3)
    assert all(ex.verify(r.certificate.to_json(), against=model, patient=True) for r in results)
    start = np.array(ex.stationary(model).startprob, float)[0]
    assert start @ fitted.transmat_ == pytest.approx(start)


@pytest.mark.parametrize("name", FITS)
def test_a_fit_is_its_own_relabelling(name):
    first, second = ex.from_hmmlearn(fit(name)), ex.from_hmmlearn(permuted(fit(name), ORDER))
    result = ex.equivalent(second, first)
    assert result and result.relabelling == dict(enumerate(ORDER)) and result.nearest.difference == 0
    back = ex.to_hmmlearn(second, like=first)
    np.testing.assert_allclose(back.transmat_, fit(name).transmat_, atol=1e-15)
    assert back.score(sample(name)) == pytest.approx(fit(name).score(sample(name)), rel=1e-12)


@pytest.mark.parametrize("name", FITS)
def test_one_unit_in_the_last_place_is_no_difference_but_a_billionth_is(name):
    model, other = ex.from_hmmlearn(fit(name)), permuted(fit(name), ORDER)
    for towards in (np.inf, 0):
        result = ex.equivalent(ex.from_hmmlearn(moved(other, lambda x, y=towards: np.nextafter(x, y))), model)
        assert result.verdict == "undecided" and result.lifted.verdict == "no"
        assert result.nearest.relabelling == dict(enumerate(ORDER)) and result.nearest.difference < 1e-14
    result = ex.equivalent(model, ex.from_hmmlearn(moved(other, lambda x: x + 1e-9)))
    assert result.verdict == "no" and float(result.nearest.difference) == pytest.approx(1e-9, rel=1e-4)


@pytest.mark.parametrize("kind", ["spherical", "diag", "full", "tied"])
def test_what_covars_returns_can_be_passed_on(kind):
    """For a spherical fit that is nine matrices, for three states."""
    fitted = fit(f"gaussian {kind}")
    given = ex.GaussianHMM(fitted.startprob_, fitted.transmat_, fitted.means_, fitted.covars_, kind)
    assert given.covars == ex.from_hmmlearn(fitted).covars
    assert ex.equivalent(
        given, ex.GaussianHMM(fitted.startprob_, fitted.transmat_, fitted.means_, fitted.covars_)
    )


def test_a_fit_far_from_the_origin_is_unsymmetric_and_still_read():
    data = sample("gaussian") + 1e4 / 3
    fitted = hmm.GaussianHMM(3, "full", random_state=0).fit(data)
    assert (fitted.covars_ != fitted.covars_.transpose(0, 2, 1)).any()
    model = ex.from_hmmlearn(fitted)
    assert "lower triangle" in str(model.lifting)
    assert ex.to_hmmlearn(model).score(data) == pytest.approx(fitted.score(data), rel=1e-12)
    turned = ex.GaussianHMM(
        fitted.startprob_, fitted.transmat_, fitted.means_, fitted.covars_.transpose(0, 2, 1)
    )
    assert ex.equivalent(model, turned).verdict != "no"


def test_fitting_goes_on_from_the_model():
    for name in ("gaussian spherical", "mixtures tied", "poisson"):
        back = ex.to_hmmlearn(ex.from_hmmlearn(fit(name))).set_params(n_iter=1).fit(sample(name))
        assert back.monitor_.history[0] == pytest.approx(fit(name).score(sample(name)))


def test_a_categorical_model_is_put_in_the_order_of_another():
    first = ex.HMM([1, 0], [[0.9, 0.1], [0.3, 0.7]], [[0.8, 0.2], [0.1, 0.9]])
    second = ex.HMM([0, 1], [[0.71, 0.29], [0.1, 0.9]], [[0.1, 0.9], [0.79, 0.21]])
    back = ex.to_hmmlearn(second, like=first)
    assert back.startprob_.tolist() == [1, 0] and back.transmat_.tolist() == [[0.9, 0.1], [0.29, 0.71]]
    assert back.emissionprob_.tolist() == [[0.79, 0.21], [0.1, 0.9]]
    with pytest.raises(ex.InputError, match="like must have the model's type and size"):
        ex.to_hmmlearn(second, like=ex.HMM([1], [[1]], [[0.5, 0.5]]))


@pytest.mark.parametrize(
    "ask",
    [
        ex.ergodic,
        ex.minimize,
        ex.identifiable,
        ex.stationary,
        ex.basis_search,
        ex.to_hmmlearn,
        lambda m: ex.distance(m, m, 2),
        lambda m: ex.verify(ex.ergodic(ex.from_hmmlearn(m)).certificate, against=m),
        lambda m: ex.hankel(m, 2),
        lambda m: ex.equivalent(m, m),
        lambda m: ex.equivalent(ex.from_hmmlearn(m), m),
        lambda m: ex.total_variation(m, m, 2),
        lambda m: ex.equivalence_conditions(m, m),
        lambda m: ex.to_hmmlearn(ex.from_hmmlearn(m), like=m),
    ],
)
def test_an_object_of_hmmlearn_is_sent_to_the_converter(ask):
    with pytest.raises(ex.InputError, match="hmmlearn's own GaussianHMM; convert it with from_hmmlearn"):
        ask(fit("gaussian diag"))


def test_refusals():
    with pytest.raises(ex.InputError, match="leave out alphabet"):
        ex.from_hmmlearn(fit("poisson"), "abc")
    with pytest.raises(ex.InputError, match="means row 0 column 0"):
        ex.from_hmmlearn(moved(fit("gaussian diag"), lambda x: x * np.nan))
    with pytest.raises(ex.InputError, match="MultinomialHMM emits counts"):
        ex.from_hmmlearn(hmm.MultinomialHMM(2, random_state=0).fit(np.array([[1, 2], [3, 0], [0, 3]] * 3)))

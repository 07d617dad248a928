import numpy as np
import pytest
from scipy import stats

import exactid as ex
from tests.fits import fit, moved, permuted
from tests.fixtures.make import gaussian, poisson
from tests.integration import Floats, integrate


def random_model(rng, states, mixed, d, is_gaussian):
    def laws(height, width):
        return rng.dirichlet(np.ones(width), height)

    count, covars = states * mixed, None
    means = rng.normal(size=(count, d)) * 2 if is_gaussian else rng.choice([0, 0.01, 1, 4], (count, d))
    if is_gaussian:
        factors = rng.normal(size=(count, d, d)) * rng.integers(2) + np.eye(d)
        covars = factors @ factors.transpose(0, 2, 1) + np.eye(d) / 2
    return Floats(laws(1, states)[0], laws(states, states), laws(states, mixed), means, covars)


def blend(first, second, shares):
    parts = zip(first, second, shares, strict=True)
    return Floats(*(x if x is None else x + share * (y - x) for x, y, share in parts))


def exact(model):
    if model.covars is None:
        return ex.PoissonHMM(model.start, model.move, model.means)
    shape, d = model.weights.shape, model.means.shape[1]
    means, covars = model.means.reshape(*shape, d), model.covars.reshape(*shape, d, d)
    return ex.GaussianHMM(model.start, model.move, means, covars, weights=model.weights)


def test_bounds_enclose_numerical_integration(cases, record_property):
    ratios = []
    for seed in range(cases(quick=16)):
        rng = np.random.default_rng(seed)
        is_gaussian, (d, length) = seed % 3 > 0, [(1, 1), (1, 2), (2, 1), (1, 2)][seed % 4]
        length += not is_gaussian and d == 1
        shape = rng.integers(1, 4), rng.integers(1, 2 + is_gaussian), d, is_gaussian
        first, second = random_model(rng, *shape), random_model(rng, *shape)
        second = blend(first, second, rng.choice([0, 1e-3, 0.03, 0.3, 1], 5))
        found, error = integrate(first, second, length)
        lower, upper = map(float, ex.distance(exact(first), exact(second), length).bounds)
        assert lower - error <= found <= upper + error, seed
        ratios += [(lower / found, upper / found)] if found > 1e-6 else []
    record_property("ratios", np.percentile(ratios, [5, 50, 95], axis=0).tolist())
    assert np.median(ratios, axis=0) == pytest.approx([1, 1.5], rel=0.4)


@pytest.mark.parametrize(("shift", "length"), [(0.001, 1), (0.01, 1000), (0.001, 10**6), (1, 10**20)])
def test_independent_draws_have_a_closed_form(shift, length):
    first, second = (ex.GaussianHMM([1], [[1]], [[x, 0]], [[[2, 1], [1, 1]]]) for x in (0, shift))
    truth = 2 * stats.norm.cdf(shift * length**0.5 / 2) - 1
    lower, upper = map(float, ex.distance(first, second, length).bounds)
    assert truth / 2 < lower <= truth <= upper < 1.4 * truth


def test_a_rate_near_zero_costs_its_size_and_not_its_root():
    lower, upper = ex.distance(*(ex.PoissonHMM([1], [[1]], [x]) for x in (0, "1e-8")), 10).bounds
    assert 0.9e-7 < lower <= -np.expm1(-1e-7) <= upper < 1.1e-7


def test_equivalent_models_are_at_distance_zero():
    result = ex.distance(poisson([2, 2]), ex.PoissonHMM([1], [[1]], [2]), 10**9)
    assert result.exact and result.bounds == (0, 0) and ex.distance(gaussian(), gaussian([5, 6]), 0).exact


@pytest.mark.parametrize("name", ["gaussian full", "mixtures diag", "poisson"])
def test_bounds_for_fits_cover_their_rounding(name):
    other = moved(permuted(fit(name), [2, 0, 1]), lambda x: np.nextafter(x, np.inf))
    models = [ex.from_hmmlearn(fit(name)), ex.from_hmmlearn(other)]
    result = ex.distance(*models, 1000)
    assert result.bounds[0] == 0 and 1e-13 < result.bounds[1] < 1e-9
    assert "Kullback" in str(result.explain())
    assert "No event in 1,000 observations differs by more than" in str(ex.equivalent(*models))
    assert ex.verify(result.certificate.to_json(), against=models, patient=True)


@pytest.mark.parametrize("size", ["1e-400", "1e-200", "1e200", "1e400"])
def test_numbers_past_the_range_of_floats_still_get_bounds(size):
    full = [[[size, 0], [0, 1]], [[2, 1], [1, 2]]]
    for first, second in (
        (gaussian([0, size], [size, 1]), gaussian()),
        (gaussian([[0, size], [1, 1]], full), gaussian([[0, 0], [1, 1]], full)),
        (poisson([0, size]), poisson()),
    ):
        lower, upper = ex.distance(first, second, 1).bounds
        assert 0 <= lower <= upper <= 1 and str(ex.equivalent(first, second)).startswith("different")

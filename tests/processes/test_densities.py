import numpy as np
import pytest

import exactid as ex
from tests.fixtures.make import HALVES, STAY, gaussian, poisson

E = 2.718281828459045
NEXT = np.nextafter(E, 3)
ALIKE = [HALVES, HALVES]


def test_a_split_state_changes_nothing():
    move = [["1/3", "1/3", "1/3"], ["1/2", "1/2", 0], ["1/2", "1/4", "1/4"]]
    split = ex.GaussianHMM(["1/2", "1/8", "3/8"], move, [0, 3, 3], [1, "1/4", "1/4"])
    assert ex.equivalent(gaussian(), split) and ex.minimize(split).dimension == 2
    twin = ex.identifiable(split).twin
    assert type(twin) is ex.GaussianHMM and ex.equivalent(twin, split).relabelling is None


def test_a_cycle_runs_backwards():
    cycle, start = [[0, 1, 0], [0, 0, 1], [1, 0, 0]], ["1/3"] * 3
    forwards, backwards = (ex.PoissonHMM(start, cycle, rates) for rates in ([1, 2, 3], [3, 2, 1]))
    assert ex.equivalent(forwards.reversed(), backwards) and not ex.equivalent(forwards, backwards)


def test_a_mixture_is_a_chain_with_no_memory():
    mixture = ex.GaussianHMM([1], [[1]], [[3, 0]], [["1/4", 1]], weights=[HALVES])
    assert ex.equivalent(mixture, gaussian(move=ALIKE)) and not ex.equivalent(mixture, gaussian())


def test_a_component_that_is_never_drawn_is_no_difference():
    assert ex.equivalent(*(ex.PoissonHMM([1, 0], STAY, [1, rate]) for rate in (2, 3)))


def test_identifiability_is_among_models_of_densities():
    """On its two symbols this model has twins, whose states mix the components."""
    model = gaussian(move=ALIKE)
    assert ex.identifiable(model).rule == "components" and ex.minimize(model).dimension == 1
    assert ex.identifiable(model.on_symbols).lifted.verdict == "no"


def test_mixtures_that_could_trade_components_are_not_called_identifiable():
    first, second = (
        ex.GaussianHMM(HALVES, ALIKE, means, [[1, 1], [1, 1]], weights=ALIKE)
        for means in ([[0, 1], [2, 3]], [[0, 2], [1, 3]])
    )
    assert ex.equivalent(first, second).relabelling is None and ex.identifiable(first).verdict != "yes"


def test_a_no_names_the_component_that_one_model_lacks():
    result = ex.equivalent(gaussian(), gaussian(means=[0, 4]))
    assert "Only the first model has a component with mean 3 and variance 1/4 (state 1)" in str(result)
    assert "Only the second model has a component with mean 4" in str(result) and "off by 1." in str(result)
    assert "absent" in str(result.explain()) and "linearly independent" in str(result.explain())
    assert result.probabilities == (pytest.approx(1 / 2), 0) and result.nearest == ({0: 0, 1: 1}, 1)


def test_a_no_names_the_order():
    text = str(ex.equivalent(poisson(), poisson(move=STAY)))
    assert "the same components, but differ in the order in which they follow one another" in text
    assert "rate 0; then from the component with rate 0." in text and "1/6; in the second: 1/2" in text
    assert "which one comes first" in str(ex.equivalent(poisson(), ex.stationary(poisson())))


def test_a_covariance_alone_tells_models_apart():
    first, second = (ex.GaussianHMM([1], [[1]], [[0, 0]], [[[2, c], [c, 2]]]) for c in (1, 0))
    assert "variances (2, 2) and covariances 1 (state 0)" in str(ex.equivalent(first, second))


@pytest.mark.parametrize("width", [np.float64, np.float32])
@pytest.mark.parametrize("means", [[0, 5], [0.1, 0.7], [E, 0], [1e-300, 1e30], [1 / 3, 0.123456789]])
def test_the_next_float_is_never_different(means, width):
    means = np.array(means, width)
    for towards in map(width, (np.inf, -np.inf)):
        assert ex.equivalent(gaussian(means), gaussian(np.nextafter(means, towards))).verdict != "no"
    assert ex.equivalent(poisson(means), poisson(np.nextafter(means, width(np.inf)))).verdict != "no"
    variances = means + 1
    assert (
        ex.equivalent(gaussian(covars=variances), gaussian(covars=np.nextafter(variances, 0))).verdict != "no"
    )


def test_a_real_difference_shows_through_components_that_rounding_confuses():
    result = ex.equivalent(gaussian([E, 5]), gaussian([NEXT, 5], move=STAY))
    assert result.verdict == "no" and len(result.word) == 2 and len(result.lifted.word) == 1
    assert "the order in which" in str(result)
    assert ex.verify(result.certificate.to_json(), against=result.models, patient=True)


def test_no_answer_rests_on_components_that_rounding_confuses():
    model = poisson([E, NEXT], STAY)
    for result, as_read in (ex.ergodic(model), "no"), (ex.identifiable(model), "yes"):
        assert (result.verdict, result.lifted.verdict) == ("undecided", as_read)
    assert ex.minimize(model).dimension_bounds == (1, 2)
    assert ex.ergodic(poisson([E, 3], STAY)).verdict == "no" and ex.ergodic(poisson([E, E], STAY)).lifted
    assert ex.identifiable(poisson([E, E])).verdict == "no"


def test_a_certificate_for_the_numbers_as_read_is_not_one_for_the_fits():
    models = [gaussian([E, 5]), gaussian([NEXT, 5])]
    assert not ex.verify(ex.equivalent(*models).lifted.certificate.to_json(), against=models, patient=True)


def test_minimal_forms_keep_their_components_apart():
    first, second = (ex.minimize(gaussian(means)).model for means in ([0, 3], [0, 4]))
    assert not ex.equivalent(first, second) and ex.ergodic(first)
    first, second = (ex.minimize(gaussian([0, x])).model for x in (E, NEXT))
    assert not ex.equivalent(first, second).decided


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (ex.HMM([1], [[1]], [[1]]), "and the second symbols"),
        (ex.GaussianHMM([1], [[1]], [0], [1]), "and the second Gaussian observations with 1 feature"),
        (ex.PoissonHMM([1], [[1]], [[0, 0]]), "and the second Poisson observations with 2 features"),
    ],
)
def test_other_kinds_of_observation_are_not_compared(other, message):
    with pytest.raises(ex.InputError, match=message):
        ex.equivalent(ex.PoissonHMM([1], [[1]], [0]), other)


@pytest.mark.parametrize(
    "ask", [ex.basis_search, lambda m: ex.hankel(m, 1), lambda m: ex.greatest_gap(m, m, 1)]
)
def test_questions_about_words_are_refused(ask):
    with pytest.raises(ex.InputError, match="this question is about words of symbols"):
        ask(gaussian())


@pytest.mark.parametrize("model", [gaussian(), poisson()])
def test_lean_refuses(model):
    other = ex.stationary(model)
    for result in (
        ex.equivalent(model, model),
        ex.equivalent(model, other),
        ex.minimize(model),
        ex.ergodic(model),
    ):
        with pytest.raises(ex.InputError, match=r"Lean (cannot prove|has no model of type)"):
            result.certificate.to_lean()

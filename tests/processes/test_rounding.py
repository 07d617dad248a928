"""Verdicts about models made of rounded floats."""

import numpy as np
import pytest

import exactid as ex


def fitted(size, seed, dtype=np.float64):
    rng = np.random.default_rng(seed)
    return [
        rng.dirichlet(np.ones(n), shape).astype(dtype) for n, shape in [(size, None), (size, size), (3, size)]
    ]


def reordered(arrays, order):
    start, move, emit = arrays
    return start[order], move[np.ix_(order, order)], emit[order]


def jittered(arrays, seed):
    """Each entry moved by a unit in the last place, as another order of summation would."""
    rng = np.random.default_rng(seed)
    return [np.nextafter(array, rng.integers(0, 2, array.shape).astype(array.dtype)) for array in arrays]


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("convert", [lambda model: model, ex.HMM.as_mealy], ids=["hmm", "mealy"])
def test_rounding_is_never_called_a_difference(dtype, convert):
    for seed in range(5):
        arrays, order = fitted(4, seed, dtype), [2, 0, 3, 1]
        model, copy = convert(ex.HMM(*arrays)), reordered(arrays, order)
        expected = {old: new for new, old in enumerate(order)}
        assert ex.equivalent(model, convert(ex.HMM(*copy))).relabelling == expected
        result = ex.equivalent(model, convert(ex.HMM(*jittered(copy, seed))))
        assert (result.decided, result.reason) == (False, "no difference beyond rounding found")
        assert not result.lifted and result.rounded and "rounded" in str(result)
        assert result.nearest.relabelling == expected
        assert 0 < result.nearest.difference < 4 * np.finfo(dtype).eps


def test_a_real_difference_behind_a_word_that_shows_only_noise():
    arrays = fitted(3, 0)
    start, move, emit = jittered(arrays, 0)
    move[0] += [1e-11, -1e-11, 0]
    result = ex.equivalent(ex.HMM(*arrays), ex.HMM(start, move, emit))
    assert (bool(result), len(result.lifted.word), len(result.word), result.shortest) == (False, 1, 2, False)
    assert "within their roundings differ" in ex.verify(result.certificate.to_json()).statement
    assert result.nearest.difference == pytest.approx(1e-11, rel=1e-3)
    assert result.to_json()["nearest"]["relabelling"] == [(0, 0), (1, 1), (2, 2)]


def test_the_mark_survives_a_file(tmp_path):
    arrays = fitted(3, 1)
    ex.HMM(*arrays).save(tmp_path / "fit.json")
    assert not ex.equivalent(ex.load(tmp_path / "fit.json"), ex.HMM(*jittered(arrays, 0))).decided


def test_signed_weights():
    rng = np.random.default_rng(0)
    arrays = [rng.normal(size=shape) for shape in [3, (2, 3, 3), 3]]
    model = ex.WeightedAutomaton(*arrays)
    assert not ex.equivalent(model, ex.WeightedAutomaton(*jittered(arrays, 0))).decided
    assert not ex.equivalent(model, ex.WeightedAutomaton(*jittered([arrays[0], -arrays[1], arrays[2]], 0)))


def test_a_model_computed_from_a_rounded_one_has_no_bound_to_pass():
    arrays = fitted(3, 2)
    small = ex.minimize(ex.HMM(*arrays)).model
    assert ex.equivalent(small, ex.HMM(*arrays))
    assert not ex.equivalent(small, ex.HMM(*jittered(arrays, 0))).decided

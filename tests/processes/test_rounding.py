"""Verdicts about models made of rounded floats."""

from fractions import Fraction

import numpy as np
import pytest

import exactid as ex
from benchmarks.cliffs import left_to_right
from exactid.kernel.check import check
from exactid.processes import robust_difference
from tests.forgery import altered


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


def test_derived_models_show_a_real_difference_and_no_other():
    arrays = fitted(3, 2)
    start, move, emit = jittered(arrays, 0)
    noisy = ex.HMM(start, move, emit)
    move[0] += [1e-9, -1e-9, 0]
    for derive in (ex.stationary, ex.HMM.as_mealy, lambda model: ex.minimize(model).model):
        model = derive(ex.HMM(*arrays))
        assert not ex.equivalent(model, derive(noisy)).decided
        result = ex.equivalent(model, derive(ex.HMM(start, move, emit)))
        assert result.verdict == "no" and check(result.certificate.to_json())


def test_a_model_with_no_bound_on_its_errors_is_never_called_different(tmp_path):
    ex.minimize(ex.HMM(*fitted(3, 2))).model.save(tmp_path / "small.json")
    result = ex.equivalent(ex.load(tmp_path / "small.json"), ex.HMM(*fitted(3, 3)))
    assert "no bound on its errors" in result.reason and result.lifted.verdict == "no"


def printed(spelling, parse=float):
    return lambda array: np.vectorize(lambda x: parse(spelling % x), otypes=[object])(array).tolist()


JOURNEYS = {
    "subtraction": lambda a: 1 - (1 - a),
    "last by subtraction": lambda a: np.concatenate(
        [a[..., :-1], 1 - a[..., :-1].sum(-1, keepdims=True)], -1
    ),
    "logarithms": lambda a: np.exp(np.log(a)),
    "float32": lambda a: a.astype("float32"),
    "float32 as a list": lambda a: a.astype("float32").tolist(),
    "float32 logarithms": lambda a: np.exp(np.log(a.astype("float32"))).tolist(),
    "savetxt": printed("%.18e", str),
    "repr": printed("%s", str),
    "15 digits": printed("%.15g", str),
    "14 digits": printed("%.14g"),
    "10 digits": printed("%.10g"),
    "8 places": printed("%.8f", str),
}


@pytest.mark.parametrize("journey", JOURNEYS)
def test_a_model_never_differs_from_itself_after_a_journey(journey, cases):
    rng = np.random.default_rng(1)
    for _ in range(min(cases(quick=15), 300)):
        size, spread = rng.integers(3, 7), rng.choice([0.3, 1, 10])
        shapes = [(size, None), (size, size), (4, size)]
        arrays = [rng.dirichlet(np.full(n, spread), shape) for n, shape in shapes]
        copy = ex.HMM(*map(JOURNEYS[journey], arrays))
        if journey == "8 places" and min(map(np.min, arrays)) < 1e-8:
            continue  # an entry that is written as 0 is exact
        if copy.lifting.rounded:  # short decimals whose laws all sum to 1 look typed
            assert ex.equivalent(ex.HMM(*arrays), copy).verdict != "no"
        else:
            assert journey in ("10 digits", "8 places")


@pytest.mark.parametrize(
    "journey", ["subtraction", "last by subtraction", "logarithms", "float32 as a list", "14 digits"]
)
def test_nor_does_a_coin_or_an_automaton(journey, cases):
    rng = np.random.default_rng(2)
    for _ in range(min(cases(quick=25), 500)):
        p = rng.random() * 10.0 ** -rng.integers(0, 6)
        row = np.array([[1 - p, p]])
        for make in (
            lambda m: ex.HMM([1], [[1]], m),
            lambda m: ex.WeightedAutomaton([1], [[[x]] for x in m[0]], [1]),
        ):
            assert ex.equivalent(make(row), make(JOURNEYS[journey](row))).verdict != "no"


@pytest.mark.parametrize("place", range(3))
def test_a_billionth_is_seen_among_fifty_states(place):
    arrays, changed = fitted(50, 0), fitted(50, 0)
    np.atleast_2d(changed[place])[0, :2] += [1e-9, -1e-9]
    assert ex.equivalent(ex.HMM(*arrays), ex.HMM(*changed)).verdict == "no"


def test_printed_digits_are_errors_of_the_transitions_alone():
    def chain(stay, leave):
        return ex.HMM([1, 0], [[stay, leave], [0, 1]], [[1, 0], [0, 1]])

    export = chain("0.3333333333", "0.6666666667").printed_at(10)
    assert export.lifting.errors["transmat"] == (Fraction(5, 10**11), 0)
    assert not any(export.lifting.errors["emissionprob"])
    assert not ex.equivalent(export, chain("1/3", "2/3")).decided
    assert ex.equivalent(export, chain("0.333333334", "0.666666666")).verdict == "no"


X = 0.3141592653589793
MOVE = [[0.7, 0.3], [0.4, 0.6]]
ALIKE = ex.HMM([0.5, 0.5], MOVE, [[X, 1 - X], [np.nextafter(X, 1), 1 - X]])
APART = [[X, 1 - X], [0.9, 0.1]]


@pytest.mark.parametrize("size", range(2, 11))
def test_a_fit_is_identifiable_and_keeps_its_dimension(size):
    model = ex.HMM(*fitted(size, size))
    assert ex.identifiable(model).verdict == ex.ergodic(model).verdict == "yes"
    assert ex.minimize(model).dimension_bounds == (size, size)


def test_the_last_bit_decides_nothing():
    same_moves = ex.HMM([0.9, 0.1], [[X, 1 - X], [np.nextafter(X, 1), 1 - X]], APART)
    for model in (ALIKE, same_moves):
        result = ex.identifiable(model)
        assert (result.verdict, result.lifted.verdict, result.to_json()["lifted"]) == (
            "undecided",
            "yes",
            "yes",
        )
    for result in (ex.minimize(ALIKE), ex.basis_search(ALIKE)):
        assert (result.dimension_bounds, result.lifted.dimension_bounds) == ((1, 2), (2, 2))
        assert "from 1 to 2" in str(result) and "as read" in str(result.lifted)
    assert (ex.hankel(ALIKE).rank_bounds, ex.hankel(ALIKE).lifted.rank_bounds) == ((1, 2), (2, 2))


def test_a_split_state_is_not_counted(cases):
    rng = np.random.default_rng(3)
    for seed in range(cases(quick=5)):
        start, move, emit = fitted(size := 2 + seed % 5, seed)
        split = np.eye(size, size + 1)
        split[-1, -2:] = rng.dirichlet([1, 1])
        rows = [*range(size), size - 1]
        model = ex.HMM(*jittered([start @ split, (move @ split)[rows], emit[rows]], seed))
        assert ex.minimize(model).dimension_bounds[0] == size
        assert ex.identifiable(model).verdict != "yes"


def test_a_twin_must_lie_beyond_the_rounding():
    assert ex.identifiable(ex.HMM([0.5, 0.5], MOVE, [[X, 1 - X]] * 2)).verdict == "no"
    tiny = 1e-20
    pinned = ex.MealyHMM([1.0, tiny], {"a": [[tiny, 1.0], [tiny, tiny]], "b": [[tiny, tiny], [1.0, tiny]]})
    result = ex.identifiable(pinned)
    assert (result.verdict, result.lifted.verdict) == ("undecided", "no")


@pytest.mark.parametrize(
    ("start", "move", "emit", "verdict", "lifted"),
    [
        ([1, 0], [[1.0, 1e-20], [1e-20, 1.0]], APART, "undecided", "yes"),
        ([1, 0], [[1.0, 1e-20], [0.5, 0.5]], APART, "yes", "yes"),
        ([1, 0], np.eye(2), APART, "yes", "yes"),
        ([0.5, 0.5], np.eye(2), [[X, 1 - X]] * 2, "yes", "yes"),
        ([0.5, 0.5], np.eye(2), APART, "no", "no"),
        ([1.0, 1e-20], np.eye(2), APART, "undecided", "no"),
        ([0.5, 0.5], np.eye(2), [[X, 1 - X], [np.nextafter(X, 1), 1 - X]], "undecided", "no"),
        ([0.5, 0, 0.5], [[0, 1, 0], [X, 1 - X, 0], [0, 0, 1]], [[1, 0], [0, 1], [0.5, 0.5]], "no", "no"),
    ],
)
def test_ergodicity_uses_only_what_rounding_cannot_remove(start, move, emit, verdict, lifted):
    model = ex.HMM(start, move, emit)
    for form in (model, model.as_mealy(), ex.minimize(model).model):
        result = ex.ergodic(form)
        assert (result.verdict, result.lifted.verdict) == (verdict, lifted)
        as_read = result.lifted.certificate
        assert "errors" not in as_read.claim and (as_read.values["components"] == 1) == (lifted == "yes")
        assert str(result.explain()).startswith(
            {"yes": "ergodic", "no": "not", "undecided": "undecided"}[verdict]
        )


def test_a_stationary_law_that_hangs_on_noise_must_be_asked_for():
    model = ex.HMM([1, 0], [[1.0, 1e-20], [3e-20, 1.0]], APART)
    with pytest.raises(ex.InputError, match="rounding could make 0"):
        ex.stationary(model)
    assert ex.stationary(model, law=0).lifting.errors["startprob"] == (1,)


def test_a_stationary_start_lies_within_its_error():
    arrays = fitted(5, 4)
    first, second = (ex.stationary(ex.HMM(*each)) for each in (arrays, [a.astype("float32") for a in arrays]))
    error = second.lifting.errors["startprob"][0]
    assert 0 < max(abs(first.startprob - second.startprob)) < error < 1e-4


def test_a_rounded_family_is_identifiable_only_as_read():
    result = ex.identifiable(
        ex.HMM([1, 0], [[X, 1 - X], [0.5, 0.5]], [["p", "1 - p"], [1, 0]], parameters=["p"])
    )
    assert (result.verdict, result.lifted.verdict) == ("undecided", "yes")


def test_against_uses_the_errors_of_the_given_models():
    fit, exact = ex.HMM([1], [[1]], [[0.333333, 0.666666]]), ex.HMM([1], [[1]], [["0.333334", "0.666666"]])
    data = ex.equivalent(fit, exact).lifted.certificate.to_json()
    for forged in (data, altered(data, "claim.errors", [None, None])):
        assert check(forged) and not ex.verify(forged, against=[fit, exact], patient=True)
    assert "model 1 is exact" in check(forged).statement
    data = ex.identifiable(ex.HMM([0.5, 0.5], MOVE, APART)).lifted.certificate.to_json()
    assert "as read" in ex.verify(data, against=ex.HMM([0.5, 0.5], MOVE, APART), patient=True).statement


def forward(arrays, word):
    row, move, emit = map(np.array, arrays)
    for letter in word:
        row = row * emit[:, letter] @ move
    return row.sum()


@pytest.mark.parametrize("states", [24, 90])
def test_a_difference_at_the_end_of_a_long_line(states, monkeypatch):
    monkeypatch.setattr(robust_difference, "MAX_EXACT_WORK", 0)
    pair = left_to_right(states), left_to_right(states, [0.97, 0.01, 0.01, 0.01])
    result = ex.equivalent(*(ex.HMM(*arrays) for arrays in pair))
    facts = result.to_json()
    assert (facts["verdict"], facts["lifted"], facts["probabilities"]) == ("no", "no", None)
    for arrays, (low, high) in zip(pair, facts["probability_bounds"], strict=True):
        assert float(low) < forward(arrays, result.word) < float(high) < 1.001 * float(low)
    assert "do not meet" in str(result.explain())
    if states == 24:
        exact = list(map(float, result.probabilities))
        assert exact == pytest.approx([forward(arrays, result.word) for arrays in pair], rel=1e-12, abs=0)
        # The last state is 12 double steps away, and then emits.
        assert (len(result.lifted.word), result.lifted.shortest) == (13, True)
        assert "errors" not in result.lifted.certificate.claim


def test_noise_at_the_end_of_a_long_line_is_no_difference(monkeypatch):
    monkeypatch.setattr(robust_difference, "MAX_EXACT_WORK", 0)
    arrays = left_to_right(20)
    other = left_to_right(20, np.nextafter(arrays[2][-1], [0, 1, 0, 1]))
    result = ex.equivalent(ex.HMM(*arrays), ex.HMM(*other))
    assert (result.verdict, result.lifted.verdict) == ("undecided", "no")

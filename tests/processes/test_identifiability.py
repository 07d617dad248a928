import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import pytest

import exactid as ex
from benchmarks import families
from benchmarks.families import Plain
from benchmarks.identifiability import SPARSE_SHAPES, sparse_hmm
from exactid.processes.identifiability import first_twin, local_proof
from exactid.search.witnesses.reduction import Reducer
from exactid.search.witnesses.twins import TwinSearch
from tests.processes import sparse_models
from tests.processes.oracles import (
    QUBIT,
    TALK,
    canonical,
    coarse_hmm,
    coarse_law,
    grid_laws,
    hankel_rank,
    operators,
    operators_of,
    rank,
    weights,
)
from tests.processes.twin_oracle import has_twin, small_model

KRUSKAL = ex.HMM(
    ["1/4"] * 4,
    [[Fraction(x, 10) for x in row] for row in [[4, 3, 2, 1], [1, 2, 3, 4], [3, 1, 4, 2], [2, 4, 1, 3]]],
    [["7/10" if i == j else "1/10" for j in range(4)] for i in range(4)],
)
ALTERNATING = ex.MealyHMM([1, 0], {"a": [[0, 1], [0, 0]], "b": [[0, 0], [1, 0]]})


def mealy(start, rows):
    size = len(start)
    return ex.MealyHMM(start, {a: [row[a * size : (a + 1) * size] for row in rows] for a in range(2)})


def assert_twin(model, result):
    twin = result.twin
    assert result.verdict == "no" and type(twin) is type(model) and twin.states == model.states
    ours, theirs = operators_of(model), operators_of(twin)
    assert sum(theirs[0]) == 1 and min(theirs[0]) >= 0
    for state in range(size := len(model.states)):
        row = [x for matrix in theirs[1] for x in matrix[state]]
        assert sum(row) == 1 and min(row) >= 0
    assert weights(ours, 2 * size) == weights(theirs, 2 * size)
    assert canonical(ours) != canonical(theirs)


def test_the_talks_model_has_a_twin_only_as_a_mealy_model():
    assert ex.identifiable(TALK).rule == "similarity"
    result = ex.identifiable(TALK.as_mealy())
    assert_twin(TALK.as_mealy(), result)
    assert max(x.q for matrix in result.twin.transitions.values() for x in matrix) <= 100


@pytest.mark.parametrize(
    ("model", "rule"),
    [(KRUSKAL, "kruskal"), (ALTERNATING, "anchors"), (ex.HMM([1], [[1]], [["1/3", "2/3"]]), "single-state")],
)
def test_other_proofs(model, rule):
    result = ex.identifiable(model)
    assert result and result.rule == rule and result.twin is None
    assert ex.verify(result.certificate.to_json()) and len(str(result.explain())) > len(str(result))


def test_not_minimal_is_not_enough_for_a_no():
    assert ex.minimize(KRUSKAL).dimension == 3 and ex.identifiable(KRUSKAL)


def test_random_models_get_the_promised_answers_and_true_twins(cases):
    rng = random.Random(3)
    for case in range(cases(quick=90)):
        size, positive = rng.randint(2, 3), rng.random() < 0.5
        if case % 3:
            plain = coarse_hmm(rng, size, positive=positive)
            model, minimal = ex.HMM(*plain), hankel_rank(operators(plain)) == size
            invertible, distinct = rank(plain.move) == size, len(set(map(tuple, plain.emit))) == size
            no = positive and (not distinct or (invertible and not minimal))
            promised = "yes" if minimal and invertible and distinct else "no" if no else None
        else:
            model = mealy(coarse_law(size, rng), [coarse_law(2 * size, rng, positive) for _ in range(size)])
            promised = "no" if positive else None
        result = ex.identifiable(model)
        assert promised in (None, result.verdict)
        if result.verdict == "no":
            assert_twin(model, result)


def grid(kind):
    if kind == "mealy":
        for start, *rows in product(grid_laws(2, 2), grid_laws(4, 2), grid_laws(4, 2)):
            yield (start, [[row[a : a + 2] for row in rows] for a in (0, 2)], [1, 1]), (mealy, start, rows)
        return
    for start, *rows in product(grid_laws(2, 3), repeat=5):
        plain = Plain(start, rows[:2], rows[2:])
        yield operators(plain), (ex.HMM, *plain)


@pytest.mark.parametrize("kind", ["hmm", "mealy"])
def test_no_model_with_a_twin_on_a_grid_is_called_identifiable(kind, cases):
    by_process = defaultdict(dict)
    for form, recipe in grid(kind):
        by_process[tuple(weights(form, 4).values())][canonical(form)] = recipe
    ambiguous = [recipe for group in by_process.values() if len(group) > 1 for recipe in group.values()]
    assert len(ambiguous) > 50
    for build, *arguments in random.Random(4).sample(ambiguous, min(len(ambiguous), cases(quick=120))):
        assert ex.identifiable(build(*arguments)).verdict != "yes"


def test_an_unreachable_state():
    model = ex.HMM([1, 0], [[1, 0], [0, 1]], [[1, 0], [0, 1]], states=["on", "off"])
    result = ex.identifiable(model)
    assert_twin(model, result)
    assert "unreachable state off" in str(result)


def independent_symbols(*terms):
    """Uniform transitions, plus products of a column and a row that sums to 0."""
    size = len(terms[0][0])
    move = [
        [Fraction(1, size) + Fraction(sum(c[i] * d[j] for c, d in terms), 100) for j in range(size)]
        for i in range(size)
    ]
    emit = [[Fraction(i + 1, size + 1), Fraction(size - i, size + 1)] for i in range(size)]
    return ex.HMM([Fraction(1, size)] * size, move, emit)


@pytest.mark.parametrize(
    ("terms", "how"),
    [
        # The row, or else each column, is orthogonal to the emission probabilities.
        ([([0, 1, 3], [1, -2, 1])], "no word can detect"),
        ([([1, -1, -1, 1], [1, -1, 0, 0]), ([1, -3, 3, -1], [0, 1, -1, 0])], "cancels in every law"),
    ],
)
def test_twins_where_no_states_emit_or_move_alike(terms, how):
    model = independent_symbols(*terms)
    result = ex.identifiable(model)
    assert_twin(model, result)
    assert how in str(result)


def test_large_fitted_and_algebraic_models():
    assert ex.identifiable(ex.HMM(*families.relabelled(30).first))
    assert not ex.identifiable(ex.HMM(*families.redundant(20).first))
    faint = ex.HMM(
        [1e-200, 1.0], [[0.123456789012345678, 0.876543210987654322], [1e-90, 1.0]], [[0.5, 0.5]] * 2
    )
    assert ex.identifiable(faint).twin.lifting.rounded
    surd = ex.HMM([1, 0], [["1/3", "2/3"], [1, 0]], [["sqrt(2)/2", "1 - sqrt(2)/2"], ["1/2", "1/2"]])
    for model, verdict in (surd, "yes"), (surd.as_mealy(), "no"):
        result = ex.identifiable(model)
        assert result.verdict == verdict and ex.verify(result.certificate.to_json())


def test_a_twin_on_a_conic():
    moves = [["1/2", "1/4", "1/4"], ["1/4", "1/4", "1/2"], ["3/8", "1/4", "3/8"]]
    model = ex.HMM([1, 0, 0], moves, [["1/5", "4/5"], ["1/2", "1/2"], ["1/3", "2/3"]])
    assert_twin(model, ex.identifiable(model))


@pytest.mark.parametrize(
    ("build", "rule"),
    [
        (sparse_models.left_to_right, "blocks"),
        (sparse_models.mixture_of_chains, "blocks"),
        (sparse_models.simple_nonunifilar_source, "blocks"),
        (sparse_models.meeting_routes, "blocks"),
        (sparse_models.entered_once, "similarity"),
        (sparse_models.beyond_kruskal, "compound"),
    ],
)
def test_models_with_zeros(build, rule):
    result = ex.identifiable(build())
    assert result.rule == rule and result.locally_identifiable
    assert ex.verify(result.certificate.to_json(), patient=True) and len(str(result.explain())) > len(
        str(result)
    )


def test_profiles_are_decided():
    assert all(ex.identifiable(sparse_models.profile(length)).decided for length in (1, 2, 6))


def test_two_states_that_are_entered_alike_exchange_their_work():
    moves = [[0, 0, "1/2", "1/2"], [0, 0, 1, 0], [0, 0, "1/3", "2/3"], [0, 0, "4/5", "1/5"]]
    model = ex.HMM(["1/3", "2/3", 0, 0], moves, [["1/5", "4/5"], ["3/5", "2/5"], [1, 0], [0, 1]])
    process = model.process(model.field)
    search = TwinSearch(process, model.field).hidden(Reducer(process, model.field))
    assert_twin(model, first_twin(model, (c for c in search if c.construction == "exchange")))


def test_few_sparse_models_are_undecided(cases):
    seeds = range(1000, 1000 + cases(quick=12))
    models = [ex.HMM(*sparse_hmm(*shape, seed)) for shape in SPARSE_SHAPES for seed in seeds]
    assert sum(not ex.identifiable(model).decided for model in models) <= len(models) / 20


def test_every_model_of_two_states_is_decided(cases):
    rng = random.Random(5)
    for case in range(cases(quick=200)):
        model = small_model(rng, 2, is_mealy=case % 3)
        result = ex.identifiable(model)
        assert result.decided
        if not result:
            assert_twin(model, result)


def test_verdicts_agree_with_z3(cases):
    rng, compared = random.Random(6), Counter()
    for case in range(cases(quick=16)):
        model = small_model(rng, 2, is_mealy=case % 2)
        if (expected := has_twin(model, seconds=0.3)) is not None:
            assert bool(ex.identifiable(model)) != expected
            compared[expected] += 1
    assert compared[True] and compared[False]


def test_rounded_models_with_zeros():
    x = 0.3141592653589793
    for model in sparse_models.left_to_right(x, 1 - x), sparse_models.entered_once(x, 1 - x):
        result = ex.identifiable(model)
        assert result and "within the rounding of model 1 is identifiable" in result.certificate.statement


def test_rounded_counts_with_a_repeated_rate():
    moves = [["1/2", "1/2", 0], [0, *sparse_models.ROUNDED], [0, 0, 1]]
    result = ex.identifiable(ex.PoissonHMM([1, 0, 0], moves, [1, 2, 1]))
    assert result.rounded and result.rule == "blocks"


def test_a_tie_that_rounding_could_break_proves_nothing():
    """The state 1 is a limit only while it stays at least as long as the state 0."""
    x = 0.3141592653589793
    result = ex.identifiable(ex.MealyHMM([1, 0], {0: [[x, 1 - x], [0, x]], 1: [[0, 0], [1 - x, 0]]}))
    assert not result.decided and result.lifted.verdict == "yes"


def test_undecided_says_what_is_known():
    result = ex.identifiable(sparse_models.only_locally())
    assert not result.decided and result.certificate is None and "is minimal" in result.reason
    assert result.locally_identifiable and "locally identifiable" in str(result)
    assert ex.verify(result.local_certificate.to_json(), patient=True)
    assert "distant" in str(result.explain())


def test_no_model_with_a_near_twin_is_locally_identifiable(cases):
    rng, tried = random.Random(7), 0
    for case in range(cases(quick=40)):
        model = small_model(rng, 2 + case % 2, is_mealy=case % 3)
        if ex.identifiable(model).verdict == "no":  # each twin lies on a curve through the model
            tried += 1
            assert local_proof(model, model.process(model.field)) is None
    assert tried


def test_other_classes_are_refused():
    for model in QUBIT, ex.minimize(TALK).model:
        with pytest.raises(ex.InputError, match=r"give an HMM, .*MealyHMM"):
            ex.identifiable(model)

import random

import pytest
import sympy

import exactid as ex
from tests.processes.oracles import QUBIT, TALK, coarse_hmm, cycle_walk, hankel_rank, operators, weights

FAMILY = ex.HMM([1, 0], [["1 - p", "p"], ["p", "1 - p"]], [[1, 0], ["q", "1 - q"]], parameters=["p", "q"])


@pytest.mark.parametrize(
    "model", [TALK, TALK.as_mealy(), QUBIT, cycle_walk(3), FAMILY, ex.minimize(QUBIT).model]
)
def test_every_step_is_true(model):
    search = ex.basis_search(model)
    for steps in search.rows, search.columns:
        kept = {step.word: step.vector for step in steps if step.kept}
        assert len(steps) == 1 + len(kept) * len(model.alphabet)
        for step in steps:
            if not step.kept:
                total = sum((c * kept[word] for word, c in step.combination.items()), -step.vector)
                assert total.applyfunc(sympy.cancel).is_zero_matrix
    for step in search.columns:
        assert list(step.vector) == [model.probability(step.word + v) for v in search.row_words]
    assert search.V.shape == (search.dimension,) * 2 and search.V.det() != 0
    assert search.dimension == ex.hankel(model).rank
    assert search.compare(ex.minimize(model).model)
    assert "kept" in str(search.explain())


def test_random_searches_tables_and_comparisons(cases):
    rng = random.Random(1)
    for _ in range(cases(quick=40)):
        first, second = coarse_hmm(rng, rng.randint(1, 3)), coarse_hmm(rng, rng.randint(1, 2))
        model, form = ex.HMM(*first), operators(first)
        search, table, known = ex.basis_search(model), ex.hankel(model), weights(form, 5)
        assert search.dimension == table.rank == hankel_rank(form)
        assert table.matrix.tolist() == [[known[w + v] for w in table.prefixes] for v in table.suffixes]
        assert all(search.compare(ex.HMM(*second)).checks) == (known == weights(operators(second), 5))


def test_pruning_keeps_independent_rows_and_not_the_first():
    """The start cannot tell "a" from ε, since both reachable states emit it alike."""
    emissions = [["1/2", "1/4", "1/4"], ["1/2", "1/2", 0], [1, 0, 0]]
    model = ex.HMM([1, 0, 0], [[0, 1, 0], [1, 0, 0], [0, 0, 1]], emissions, alphabet="abc")
    search = ex.basis_search(model)
    assert (search.row_words, search.pruned) == (((), ("a",), ("b",)), (("a",),))
    assert search.suffixes == ((), ("b",))


def test_combinations_read_as_sums():
    assert '= 0.75·h(ε) − h("b")' in str(ex.basis_search(TALK))


def test_comparison_stops_at_the_first_failure():
    coin = ex.HMM([1], [[1]], [["1/3"] * 3], alphabet="abc")
    assert ex.basis_search(TALK).compare(coin).checks == (False,)
    assert ex.basis_search(TALK).compare(ex.stationary(TALK)).checks == (True, False)


def test_the_table_marks_a_basis():
    table = ex.hankel(TALK, 1)
    assert (table.basis_suffixes, table.basis_prefixes) == (((), ("b",)), ((), ("a",)))
    assert "0.092*" in str(table)


def test_limits_and_bad_words():
    with pytest.raises(ex.InputError, match="minimize takes large"):
        ex.basis_search(cycle_walk(30))
    with pytest.raises(ex.InputError, match="more than 400"):
        ex.hankel(TALK, 300)
    with pytest.raises(ex.InputError, match="list of words"):
        ex.hankel(TALK, prefixes="ab")
    with pytest.raises(ex.InputError, match="not in the alphabet"):
        ex.hankel(TALK, suffixes=["z"])

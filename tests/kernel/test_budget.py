"""The allowance of work: who pays into it, who is paid from it, and where it ends."""

from itertools import islice

import pytest

from exactid.kernel.budget import FREE_WORK, LARGE_SIZE, Budget, bulk
from exactid.kernel.check import check
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.distance import Gaps
from exactid.kernel.processes.meaning import read_process
from exactid.kernel.processes.quantum import Blocks, conjugation
from exactid.kernel.reading import read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.terms import pack
from exactid.kernel.theorem import Rejected
from tests.forgery import matrix
from tests.kernel.lopsided_models import LOPSIDED
from tests.kernel.smallest_claim import VALID

LONG = 2**25_600  # as long as 100 short integers


def dense(ring, size=60):
    return Matrix.constant(ring, 1, size, size)


def row(ring, entry=1, denominator=1):
    return Matrix(ring, 100, [dict.fromkeys(range(100), entry)], [denominator])


def test_the_allowance_grows_with_the_size_and_ends_for_a_large_certificate():
    budget = Budget(0)
    budget.earn(60)
    budget.earn(40)
    budget.spend(FREE_WORK)
    budget.spend(10 * 100 * 10)
    with pytest.raises(Rejected, match="more work than its size explains"):
        budget.spend(1)
    budget.earn(LARGE_SIZE - 101)
    assert budget.counts
    budget.earn(1)
    budget.spend(10**30)
    assert not budget.counts and not Budget().counts


def test_a_long_integer_counts_as_several():
    assert bulk([1, -1], [2**2560]) == 3 + 10


@pytest.mark.parametrize(
    ("action", "steps"),
    [
        (lambda ring: dense(ring) @ dense(ring), 60**3),
        (lambda ring: row(ring) @ Matrix(ring, 1, [{}] * 100, [1] * 99 + [LONG]), 100_000),
        (lambda ring: Matrix(ring, 1, [{0: 1}] * 50 + [{}], [1] * 50 + [LONG]).transposed(), 150_000),
        (lambda ring: row(ring, LONG, LONG).reduced(), 100**3),
        (lambda ring: ring.times({0: LONG}, {0: LONG}), 100**2),
        (lambda ring: ring.shift(row(ring).rows[0], pack([0, 0, 1])), 3000),
    ],
    ids=["product", "common denominator", "transpose", "lowest terms", "polynomials", "monomial"],
)
def test_arithmetic_pays_for_its_steps(action, steps):
    ring = Ring(budget=Budget(0))
    action(ring)
    assert steps <= ring.budget.spent <= 3 * steps


@pytest.mark.parametrize(
    "action",
    [
        lambda ring: list(islice(read_process(LOPSIDED, ring).levels(), 9)),
        lambda ring: Gaps(read_process(LOPSIDED, ring)).measure(6),
        lambda ring: conjugation([dense(ring, 6)], Blocks([0] * 6), Blocks([0] * 6)),
    ],
    ids=["words", "distance", "quantum step"],
)
def test_work_that_has_a_limit_of_its_own_is_free(action):
    ring = Ring(budget=Budget(0))
    action(ring)
    assert ring.budget.spent <= 0


def test_reading_earns_by_rows_integers_and_terms():
    """Three rows and five integers, of which two belong to a parameter and count 12 more each."""
    ring, entry = Ring(parameters="p", budget=Budget(0)), [[1, 0, 0, 0], [1, 0, 0, 1], [1, 0, 0, 2]]
    read_matrix(matrix([[1], [1], [entry]]), ring, "x")
    assert ring.budget.size == 3 + 5 + 2 * 12


def test_the_librarys_own_checks_are_not_counted(monkeypatch):
    monkeypatch.setattr("exactid.kernel.budget.FREE_WORK", 0)
    assert check(VALID)

"""The error of each operation, worked by hand. It is too small to see in a bound with many places."""

from fractions import Fraction
from types import SimpleNamespace

import pytest

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.fixed_point import FixedPoint, rational_rows
from exactid.kernel.terms import ROOT, plain_product
from exactid.kernel.theorem import Rejected
from tests.forgery import ROOT_TWO
from tests.kernel.expressions import Formulas

F = Formulas("p", imaginary=True)


def quarters(rows, error):
    return FixedPoint(rows, 2, error, 2, plain_product)


def parts(x):
    return x.rows, x.width, x.error


A, B = quarters([{0: 8}, {0: 16, 1: 16}], 3), quarters([{0: 4}, {0: 8, 1: -12}], 5)


def test_each_entry_may_lose_two_units():
    assert parts(FixedPoint.of(F([["1/3", 0, 0], ["1/3", "-1/3", 1]]), 2)) == (
        [{0: 1}, {0: 1, 1: -2, 2: 4}],
        3,
        6,
    )
    assert parts(FixedPoint.of(Formulas(**ROOT_TWO)("theta"), 10)) == ([{0: 1448}], 1, 2)


@pytest.mark.parametrize("matrix", [F(1, over="p"), F([[1], ["i"]]), F([[1, "p"]])])
def test_only_real_constants_have_places(matrix):
    with pytest.raises(Rejected, match="not a real constant"):
        FixedPoint.of(matrix, 8)


def test_the_error_counts_in_a_norm():
    assert A.row_bounds() == [Fraction(11, 4), Fraction(35, 4)] and A.norm() == Fraction(35, 4)


def test_a_product_carries_both_errors():
    """⌊(3·(20 + 5) + 32·5)/4⌋ + 1, and a unit for each of two entries."""
    assert parts(A @ B) == ([{0: 8}, {0: 48, 1: -48}], 2, 61)


def test_rearrangements():
    assert parts(B.times_i()) == ([{1: 4}, {1: 8, 0: 12}], 2, 5)
    assert parts(A.above(B)) == (A.rows + B.rows, 2, 5)
    assert parts(A.take([0]).left_of(B.take([0]), A.take([0]))) == ([{0: 8, 2: 4, 4: 8}], 6, 11)
    assert parts(A.zero()) == ([{}, {}], 2, 0)


@pytest.mark.parametrize(("coefficient", "bits"), [(6, 6), (8, 5)])
def test_the_root_has_places_enough_for_the_largest_row(coefficient, bits):
    """An error of 4 in 2¹⁰, times ⌊coefficient/2⌋ + 1, is at most 2^−bits."""
    ring = SimpleNamespace(root=SimpleNamespace(enclosures=lambda: [(10, [1024, 1448], 4)]))
    matrix = Matrix(ring, 1, [{}, {ROOT: coefficient}], [1, 2])
    assert rational_rows(matrix, bits) == ([{}, {0: 1448 * coefficient}], [1024, 2048])
    with pytest.raises(Rejected, match="enough places"):
        rational_rows(matrix, bits + 1)

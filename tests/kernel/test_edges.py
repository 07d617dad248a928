"""Arithmetic at the edges: cancellation, the largest exponents and sizes, and unlike divisors."""

import pytest

from exactid.kernel.charts import at_infinity
from exactid.kernel.extension import Extension
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.theorem import Rejected
from tests.kernel.expressions import Formulas

F = Formulas("pq", imaginary=True, root={"polynomial": [-1, -1, 1], "interval": [[3, 2], [2, 1]]})


@pytest.mark.parametrize(
    ("left", "right", "product"),
    [("theta", "theta - 1", 1), ("theta*p", "q", "theta*p*q"), ("i*p**2", "i", "-p**2")],
)
def test_a_product_is_reduced(left, right, product):
    assert (F(left) @ F(right)).equals(F(product))


def test_an_extension_by_nothing_is_the_rationals():
    ring = Extension()
    assert ring.degree == 1 and ring.is_rational and not ring.is_nonzero({})


def test_an_exponent_never_spills_into_the_next():
    power = Formulas("pq")("p")
    for _ in range(62):
        power @= power
    with pytest.raises(Rejected, match="exponent is too large"):
        power @ power


def test_rows_and_columns_have_the_same_limit(monkeypatch):
    monkeypatch.setattr("exactid.kernel.matrix.COLUMN", 3)
    assert Matrix(Ring(), 3, [{}] * 3).shape == (3, 3)
    for height, width in (3, 4), (4, 3):
        with pytest.raises(Rejected, match="rows or columns"):
            Matrix(Ring(), width, [{}] * height)


def test_a_zero_is_seen_in_a_sum_and_a_non_zero_in_any_row():
    assert Matrix(Ring(), 2, [{0: 1, 1: -1}]).row_sums().is_zero()
    assert F([[0], ["p"]]).is_nonzero()


def test_a_sum_over_unlike_divisors():
    assert (F(1, over="p") + F(1, over="q")).rows == F("p + q").rows
    assert not F(1, over="p").equals(F(1, over="q"))


def test_a_limit_keeps_the_other_parameters():
    limit = at_infinity(F([["p*q**2 + 1"], ["3*p"]], over="p*q + p + 5"), [0])
    expected = F([["q**2"], [3]], over="q + 1")
    assert (limit.rows, limit.divisor) == (expected.rows, expected.divisor)
    assert at_infinity(F([[1], ["p**2"]], over="p"), [0]) is None

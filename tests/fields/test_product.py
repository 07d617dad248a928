"""The library's product against FLINT's, on the shapes that have a route of their own."""

from random import Random

import pytest
from flint import fmpz_mat

from exactid.fields.product import fast_product


def sparse(rows):
    return [{j: int(x) for j, x in enumerate(row) if x} for row in rows]


def assert_right(left, right):
    assert fast_product(sparse(left), sparse(right)) == sparse((fmpz_mat(left) * fmpz_mat(right)).tolist())


@pytest.fixture(autouse=True, params=[0, 4], ids=["FLINT", "limbs"])
def route(request, monkeypatch):
    pytest.importorskip("numpy")
    monkeypatch.setattr("exactid.fields.product.MOST_LIMBS", request.param)


@pytest.mark.parametrize("height", [1, 7, 12, 13, 41])
@pytest.mark.parametrize("bits", [5, 63, 100])
def test_thin_and_wide_products(height, bits):
    random, largest = Random(bits), 2**bits - 1
    for entries in [largest], [-largest, largest], [0, 1, -largest, largest, largest // 3]:
        left = [random.choices([*entries, *entries, *entries], k=40) for _ in range(height)]
        right = [random.choices(entries, k=40) for _ in range(40)]
        assert_right(left, right)
        assert_right([[-x for x in left[0]], [0] * 40, *left[2:]], right)


@pytest.mark.parametrize("shift", [0, 1])
def test_a_triangle_times_its_transpose_or_nearly_so(shift):
    random = Random(0)
    left = [[random.randint(-(2**55), 2**55) if j <= i else 0 for j in range(60)] for i in range(60)]
    right = list(map(list, zip(*left, strict=True)))
    right[58][59] += shift
    assert_right(left, right)


def test_a_single_term_reaches_a_column_that_no_other_row_does():
    left = [[*range(i + 1, i + 41), 0] for i in range(39)] + [[0] * 40 + [1]]
    right = [[i * j + 1 for j in range(40)] + [0] for i in range(40)] + [[0] * 40 + [7]]
    assert_right(left, right)


def test_rows_and_columns_with_gaps():
    random = Random(0)
    left, right = ([[random.getrandbits(70) * (j % 3) for j in range(90)] for _ in range(90)] for _ in "lr")
    assert_right(left, right)


def test_one_long_entry_among_short_ones():
    square = [[i * j + 1 for j in range(60)] for i in range(60)]
    square[2][3] = 7**50_000
    assert_right(square, [[i + j for j in range(60)] for i in range(60)])

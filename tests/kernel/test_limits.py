"""Each stated limit lets through what lies exactly on it. Large limits are lowered for the test."""

import pytest

from exactid.kernel.extension import Extension
from exactid.kernel.matrix import beside
from exactid.kernel.reading import parse_integer, read_matrix, read_ring
from exactid.kernel.terms import COLUMN, plain_product
from exactid.kernel.theorem import Rejected
from tests.forgery import ROOT_TWO

RING = Extension(imaginary=True)


@pytest.mark.parametrize(
    ("limit", "needed", "action"),
    [
        ("reading.MAX_DIGITS", 700, lambda: parse_integer("1" * 700)),
        ("reading.MAX_PARAMETERS", 2, lambda: read_ring({"parameters": ["p", "q"]}, plain_product)),
        ("root.MAX_DEGREE", 2, lambda: read_ring(ROOT_TWO, plain_product)),
        ("reading.MAX_FIELD_BITS", 2 * 3, lambda: read_ring(ROOT_TWO, plain_product)),
    ],
)
def test_a_limit_is_exact(monkeypatch, limit, needed, action):
    monkeypatch.setattr(f"exactid.kernel.{limit}", needed)
    assert action()
    monkeypatch.setattr(f"exactid.kernel.{limit}", needed - 1)
    with pytest.raises(Rejected):
        action()


def test_the_last_column():
    data = {"columns": COLUMN, "rows": [{}], "denominators": [1]}
    widest = read_matrix(data, RING, "x")
    assert widest.padded(0, 0).width == beside([widest]).width == COLUMN
    with pytest.raises(Rejected, match="column count"):
        read_matrix({**data, "columns": COLUMN + 1}, RING, "x")

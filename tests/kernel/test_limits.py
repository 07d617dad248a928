"""Each stated limit lets through what lies exactly on it. Large limits are lowered for the test."""

import pytest

from exactid.kernel.check import check
from exactid.kernel.factor.gaussian import bounded_product, read_gaussian
from exactid.kernel.factor.gershgorin import negated_square
from exactid.kernel.matrix import Matrix, beside
from exactid.kernel.reading import parse_integer, read_matrix, read_ring
from exactid.kernel.ring import Ring
from exactid.kernel.terms import COLUMN, plain_product
from exactid.kernel.theorem import Rejected
from tests.forgery import ROOT_TWO, altered, assert_rejected
from tests.kernel.factor.covariance_claims import star
from tests.kernel.factor.star_claims import MINUS_ONE, ONE, cases, square, term, theorem

RING = Ring(imaginary=True)
ROW, TALL = Matrix.constant(RING, 1, 1, 3), Matrix.constant(RING, 1, 3)
TWO_OF_THREE = Matrix(RING, 1, [{0: 1}, {}, {0: 1}])


@pytest.mark.parametrize(
    ("limit", "needed", "action"),
    [
        ("factor.gaussian.MAX_PRODUCT_ENTRIES", 6, lambda: bounded_product(TWO_OF_THREE, ROW)),
        ("factor.gaussian.MAX_PRODUCT_ENTRIES", 1, lambda: bounded_product(ROW, TALL)),
        ("factor.gaussian.MAX_LOADINGS", 2, lambda: read_gaussian(star(0, 0), RING)),
        ("reading.MAX_DIGITS", 700, lambda: parse_integer("1" * 700)),
        ("reading.MAX_PARAMETERS", 2, lambda: read_ring({"parameters": ["p", "q"]}, plain_product)),
        ("root.MAX_DEGREE", 2, lambda: read_ring(ROOT_TWO, plain_product)),
        ("reading.MAX_FIELD_BITS", 2 * 3, lambda: read_ring(ROOT_TWO, plain_product)),
        # Sixteen bytes an entry are allowed, and 4 × 4 entries of 17 bytes take 17 of those.
        (
            "factor.gershgorin.MAX_PRODUCT_ENTRIES",
            17,
            lambda: negated_square(Matrix.constant(RING, 2**63, 4, 4)),
        ),
        ("factor.inequality.MAX_FACTORS", 2, lambda: check(theorem())),
        ("factor.star_proof.MAX_STAR_LENGTH", 2, lambda: check(theorem())),
        ("factor.star_theorem.MAX_STAR_LENGTH", 2, lambda: check(theorem())),
        ("factor.star_cases.MAX_STAR_LENGTH", 2, lambda: check(cases())),
        ("factor.star_cases.MAX_CASE_DEPTH", 1, lambda: check(cases())),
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


def test_a_list_of_squares_may_be_twice_the_length():
    quarter = square([[[1, 4], []]], ONE, MINUS_ONE)
    assert check(altered(theorem(), "witness.dominant.dual", [quarter] * 4))


def test_even_an_empty_term_counts_as_a_factor():
    lemmas = [[term()], [term(*[6] * 64)]]
    assert check(altered(theorem(), "witness.dominant.lemmas", lemmas))
    assert_rejected(altered(theorem(), "witness.dominant.lemmas", [[term()], [term(*[6] * 65)]]), "than 64")

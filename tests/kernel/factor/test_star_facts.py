"""What a proof about a star may take for granted. One false fact here would prove anything."""

import pytest

import exactid as ex
from exactid.kernel.check import check
from exactid.kernel.extension import Extension
from exactid.kernel.factor import star_proof
from exactid.kernel.factor.inequality import read_expression, read_factor
from exactid.kernel.factor.star_cases import StarCases
from exactid.kernel.factor.star_claim import StarClaim
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_matrix
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_number
from tests.forgery import altered, assert_rejected, certificate
from tests.kernel.factor.star_claims import OUTER, M, cases, matrix, polynomial, term

RING = Extension(parameters=["m", "p"])


def test_the_facts_are_the_hypotheses_and_then_the_sizes():
    star = StarCases(StarClaim(cases()["claim"], RING), cases()["witness"]["sizes"])
    assert [spell_number(fact.value) for fact in star.facts] == [
        *("1 - p", "1 + p", "1/2", "3/2"),
        *("m", "m - p", "m + p"),
        "1 + p",
        *("m", "1/2", "1", "1 - m", "1/2"),
    ]
    assert [number for number, fact in enumerate(star.facts) if fact.strict] == [7]


@pytest.mark.parametrize(
    ("terms", "vanishes"),
    [
        ([(1, 2, 0), (-1, 0, 2)], True),
        ([(1, 2, 0), (1, 0, 2)], False),
        ([(1, 5, 0), (1, 4, 0), (-1, 1, 4), (-1, 0, 4)], True),
        ([(1, 5, 0), (1, 4, 0), (-1, 0, 4)], False),
        ([(1, 128, 0), (-1, 0, 128)], True),
        ([], True),
    ],
)
def test_the_square_of_a_magnitude_is_replaced(terms, vanishes):
    star = StarClaim(cases()["claim"], RING)
    assert star.vanishes(read_matrix(matrix([polynomial(*terms)]), RING, "x")) == vanishes


def test_an_inequality_that_is_not_strict_is_not_stated_as_strict():
    statement = check(altered(cases(), "claim.solution.if.strict", False)).statement
    assert "if -1/2 + m >= 0;" in statement and "if -1/2 + m < 0.\n" in statement


def test_a_positive_constant_is_a_strict_fact():
    assert read_factor({"constant": matrix([3])}, RING, []).strict


@pytest.mark.parametrize("factor", [{"square": matrix([M], [M])}, {"constant": matrix([1, 1])}])
def test_a_factor_is_one_number(factor):
    assert_rejected(altered(cases(), "witness.sizes.2.proof.0", term(factor)), "wrong shape")


def test_the_boundary_is_not_dominant():
    """With m = 1/2 the two loadings are equal in size, so only a strict excess can be refuted."""
    data = cases()
    above = {**data["claim"]["solution"]["if"], "strict": False}
    below = {"value": matrix([polynomial((-2, 1, 0), (1, 0, 0))], below=2), "strict": False}
    data["claim"] |= {"assumptions": [above, below], "solution": OUTER}
    for size in data["witness"]["sizes"]:
        size["proof"][1][1] = [9]
    data["witness"]["cases"] = [{"dominant": None, "proofs": [[term(k), term(14)] for k in (8, 7)]}]
    assert "\n  Sigma_t = [[p^2, 1/2*p], [1/2*p, 1/4]].\n" in check(data).statement


def test_the_identities_are_expanded_before_they_are_stated(monkeypatch):
    monkeypatch.setitem(star_proof.STAR_IDENTITIES, "nothing", "a == b")
    assert_rejected(certificate("star-identities", [], {}), "identity for nothing is false")


@pytest.mark.parametrize("length", [1, 6])
def test_the_coordinates_are_those_that_the_search_uses(length):
    assert check(ex.star_theorem(length).certificate.to_json()).values["length"] == length


def test_the_magnitude_of_zero_does_not_make_everything_vanish():
    star = StarClaim(altered(cases(), "claim.magnitudes.0.of", matrix([0]))["claim"], RING)
    assert not star.vanishes(Matrix.constant(RING, 1))


def test_every_term_of_an_expression_counts():
    assert read_expression([term(), term(times=-3)], Ring(), []).fractions() == [[-2]]

"""Magnitudes, divisors and points: what could make a statement about a symbolic star false or empty."""

import pytest
import sympy

import exactid as ex
from exactid.kernel.check import check
from exactid.kernel.extension import Extension
from exactid.kernel.factor.star_claim import StarClaim
from exactid.kernel.reading import read_matrix
from tests.forgery import altered, assert_rejected, certificate
from tests.kernel.factor.star_claims import OUTER, M, P, cases, matrix, polynomial

SQUARES = polynomial((1, 2, 0), (-1, 0, 2))
ZERO_DIVISORS = [SQUARES, polynomial((1, 1, 0), (-1, 0, 1)), polynomial((1, 1, 1), (1, 0, 2))]


@pytest.mark.parametrize("divisor", ZERO_DIVISORS)
@pytest.mark.parametrize("place", ["solution.then.sigma_t", "solution.if.value", "assumptions.0.value"])
def test_a_divisor_that_a_sign_makes_zero_is_refused(place, divisor):
    assert_rejected(altered(cases(), f"claim.{place}.divisor", divisor), "identically 0")


def test_a_zero_matrix_over_a_zero_divisor_is_no_solution():
    nothing = {**matrix([0, 0], [0, 0]), "divisor": SQUARES}
    assert_rejected(altered(cases(), "claim.solution.then.sigma_t", nothing), "identically 0")


def test_a_magnitude_may_divide():
    square, product = polynomial((1, 2, 0)), polynomial((1, 1, 1))
    leaf = {**matrix([square, product], [product, square], below=2), "divisor": M}
    assert "denominators is 0: m." in check(altered(cases(), "claim.solution.then.sigma_t", leaf)).statement


@pytest.mark.parametrize(
    ("magnitudes", "reason"),
    [
        ([(0, P), (0, 2)], "defined twice"),
        ([(0, polynomial((1, 1, 0), (1, 0, 0)))], "before it is defined"),
        ([(0, P), (1, M)], "before it is defined"),
        ([(1, M)], "occurs in the model"),
    ],
)
def test_a_magnitude_is_a_definition(magnitudes, reason):
    listed = [{"parameter": k, "of": matrix([value])} for k, value in magnitudes]
    assert_rejected(altered(cases(), "claim.magnitudes", listed), reason)


def test_nested_magnitudes_are_reduced_from_the_outside():
    """With m = |−2| and p = |m − 1|, p² is 5 − 2m. At m = 2 the divisor p − 1 is 0."""
    ring, claim = Extension(parameters="mp"), altered(cases(), "claim.models.0.alpha", matrix([1]))["claim"]
    inner = polynomial((1, 1, 0), (-1, 0, 0))
    claim["magnitudes"] = [{"parameter": 0, "of": matrix([-2])}, {"parameter": 1, "of": matrix([inner])}]
    zero = polynomial((1, 0, 2), (2, 1, 0), (-5, 0, 0))
    assert StarClaim(claim, ring).vanishes(read_matrix(matrix([0], [zero]), ring, "x"))
    data = {**cases(), "claim": claim}
    divisor = polynomial((1, 0, 1), (-1, 0, 0))
    assert_rejected(altered(data, "claim.assumptions.0.value.divisor", divisor), "identically 0")


def test_the_statement_says_whether_the_hypotheses_can_be_met():
    assert "it is not proved that there are any" in check(cases()).statement
    assert "such as p = 1/3" in check(altered(cases(), "witness.point", [[1, 3]])).statement
    for point in [-1, 1], [2, 1]:
        assert_rejected(altered(cases(), "witness.point", [point]), "does not meet the hypotheses")


def test_a_large_solution_is_written_out():
    a = sympy.Symbol("a", positive=True)
    assert f"[{', '.join(['a^2'] * 13)}] on it" in ex.cmtfa(ex.Star([a] * 13)).certificate.statement


def counterexample(**changes):
    """At p = −1/4 the star (p, 1/2) has the solution with 1/8 on its diagonal, and not ααᵀ."""
    claim = {**cases()["claim"], "solution": OUTER, "constrained": True, "point": [[-1, 4]], **changes}
    squares = {"weights": matrix([1], below=8), "vectors": matrix([1, -1])}
    better = {"d": matrix([7], [7], below=8), "semidefinite": {"squares": squares}}
    witness = {"sigma_t": matrix([1, -2], [-2, 4], below=16), "reason": {"better": better}}
    del claim["kind"]
    return certificate("star-counterexample", claim.pop("models"), witness, cases()["field"], **claim)


def test_a_counterexample_states_its_point_and_hypotheses():
    statement = check(counterexample()).statement
    assert statement.startswith(
        "At p = -1/4, the loadings of model 1 are from -1 to 1, m = abs(p), 1 + p > 0"
    )
    assert "smaller by 1/16" in statement


def inequality(*terms, strict=True):
    return {"value": matrix([polynomial(*terms)]), "strict": strict}


def test_a_counterexample_is_about_the_leaf_that_its_point_reaches():
    right, quarter = cases()["claim"]["solution"]["then"], [(4, 1, 0), (-1, 0, 0)]
    assert check(counterexample(solution={"if": inequality(*quarter), "then": right, "else": OUTER}))
    tree = {"if": inequality(*quarter, strict=False), "then": right, "else": OUTER}
    assert_rejected(counterexample(solution=tree), "not the claimed matrix")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"assumptions": [inequality((1, 0, 1))]}, "does not meet"),
        ({"assumptions": [inequality((-4, 1, 0), (1, 0, 0))]}, "does not meet"),
        ({"point": [[-5, 4]], "assumptions": []}, "does not meet"),
        (
            {"solution": {"sigma_t": {**OUTER["sigma_t"], "divisor": polynomial((4, 1, 0), (-1, 0, 0))}}},
            "divisor 0",
        ),
        ({"point": [[1, 4], [-1, 4]]}, "2 items"),
        ({"point": [[1, 4]]}, "not the claimed matrix"),
        ({"errors": matrix([1], [1], below=10)}, "smaller trace"),
    ],
)
def test_forged_counterexamples(changes, reason):
    assert_rejected(counterexample(**changes), reason)

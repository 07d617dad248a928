"""Claims with errors, each just inside and just outside its condition, and claims with a glb."""

import pytest

from exactid.kernel.check import check
from tests.forgery import altered, assert_rejected
from tests.kernel.factor.covariance_claims import (
    ACROSS,
    ONES,
    PAIR,
    better,
    certificate,
    column,
    matrix,
    plain,
    refutation,
    squares,
)


def with_errors(data, *radii):
    return altered(data, "claim.errors", column(*radii))


@pytest.mark.parametrize(
    ("data", "inside", "outside"),
    [
        # x = (1, −2) gives −1, and may move by (r₀ + 2r₁)².
        (
            certificate("indefinite", plain([3, 2], [2, 1]), {"vector": matrix([1, -2])}),
            ("1/2", "0.24"),
            ("1/2", "1/4"),
        ),
        (refutation([[3, 2], [2, 1]], vector=matrix([1, -2])), ("1/2", "0.24"), ("1/2", "1/4")),
        (refutation([[1, 2], [1, 1]], entry=[0, 1]), (2, "0.24"), (2, "1/4")),
        (refutation([[1, 0], [1, 1]], entry=[0, 1]), ("0.24", 2), ("1/4", 2)),
        (refutation([[1, 1], [1, 5]], variable=1), (9, "0.99"), (0, 1)),
        # The trace is smaller by 1, and 4·Σr² of that may be lost.
        (refutation([[2, 1], [1, 1]], better=better((1, 2), ONES)), ("0.3", "0.39"), ("0.3", "0.4")),
    ],
)
def test_a_refutation_must_outlast_the_errors(data, inside, outside):
    assert "by at most r_i r_j, where r = [" in check(with_errors(data, *inside)).statement
    assert_rejected(with_errors(data, *outside), "not negative|agrees|smaller trace")
    assert_rejected(with_errors(data, 0, "-1/100"), "an error is negative")
    assert_rejected(altered(data, "claim.errors", None), "not an object")


def test_a_better_d_must_stay_non_negative():
    model = plain(["1.02", 1], [1, 9])
    data = refutation([[1, 1], [1, 9]], model=model, better=better(("0.02", 8), ONES))
    assert check(with_errors(data, "0.1", 1))
    assert_rejected(with_errors(data, "0.11", 0), "no room for the errors")
    assert check(with_errors(altered(data, "claim.constrained", False), "0.11", 0))


def optimum(model=PAIR, **claim):
    witness = {"semidefinite": {"squares": squares(ONES)}, "dual": squares(ACROSS)}
    return certificate("minimum-trace", model, witness, constrained=True, d=column(1, 2), **claim)


def bounds(model=PAIR, **claim):
    witness = {"semidefinite": {"squares": squares(ONES)}, "vectors": matrix([1, -1])}
    ends = {"lower": [1, 1], "upper": [3, 1]}
    return certificate("trace-bounds", model, witness, constrained=True, d=column(1, 2), **ends, **claim)


@pytest.mark.parametrize("build", [optimum, bounds])
@pytest.mark.parametrize("covariance", ["0.9", "1.1"])
def test_a_nearby_matrix_is_within_the_errors(build, covariance):
    data = build(plain([2, covariance], [covariance, 3]), nearby=PAIR["matrix"], errors=column("1/2", "1/5"))
    assert "not about model 1 itself: Sigma = [[2, 1], [1, 3]]" in check(data).statement
    assert_rejected(with_errors(data, "1/2", "0.19"), "not within the errors")
    assert_rejected(altered(data, "claim.nearby", matrix([2, 1], [covariance, 3])), "not symmetric")
    for key in "nearby", "errors":
        assert_rejected(altered(data, f"claim.{key}", ...), "must come together")


def test_the_glb_is_checked_and_stated():
    assert check(optimum(glb=matrix(["4/7"]))).statement.endswith("is 4/7.")
    assert check(bounds(glb=matrix(["3/7", "5/7"]))).statement.endswith("at least 3/7 and at most 5/7.")
    assert_rejected(optimum(glb=matrix(["3/7"])), "does not belong")
    for ends in ["4/7", "5/7"], ["3/7", "4/7"]:
        assert_rejected(bounds(glb=matrix(ends)), "does not belong")


@pytest.mark.parametrize(("variance", "glb"), [(1, 5), (0, 0)])
def test_there_is_no_glb_unless_the_total_is_positive(variance, glb):
    witness = {"semidefinite": {"squares": squares(ACROSS)}, "dual": squares(ONES)}
    model, d = plain([variance, -1], [-1, variance]), column(variance - 1, variance - 1)
    data = certificate("minimum-trace", model, witness, constrained=False, d=d)
    assert check(data)
    assert_rejected(altered(data, "claim.glb", matrix([glb])), "no glb")

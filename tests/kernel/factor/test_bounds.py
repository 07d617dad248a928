"""Bounds and dominant forms written out in full, and one forgery for each condition that the rules check."""

from fractions import Fraction

import pytest

from exactid.kernel.check import check
from exactid.kernel.factor.gershgorin import require_dominant_form
from exactid.kernel.reading import read_matrix, read_ring
from exactid.kernel.terms import plain_product
from exactid.kernel.theorem import Rejected
from tests.kernel.factor.covariance_claims import ROOT_TWO, certificate, column, matrix, plain, star

PAIR = plain([2, 1], [1, 2])
HEYWOOD = plain([1, ".8", ".8"], [".8", 1, ".5"], [".8", ".5", 1])
SINGULAR = plain([1, 1, ".5"], [1, 1, ".5"], [".5", ".5", 1])


def bounds(model=PAIR, d=(".9", ".9"), lower=2, upper="11/5", vectors=([1, -1],), form=None, **more):
    witness = {"semidefinite": {"dominant": form or {}}, "vectors": matrix(*vectors)}
    ends = {"lower": Fraction(lower).as_integer_ratio(), "upper": Fraction(upper).as_integer_ratio()}
    return certificate(
        "trace-bounds", model, witness, **{"constrained": True, "d": column(*d), **ends, **more}
    )


def rejects(data, reason):
    with pytest.raises(Rejected, match=reason):
        check(data)


def dominant(data, witness, field=None):
    ring = read_ring(field or {}, plain_product)
    require_dominant_form(read_matrix(data, ring, "S"), witness)


def with_root(*rows):
    """Each entry is a pair (a, b) for a + b·√2."""
    entries = [[[[a, 0, 0], [b, 1, 0]] for a, b in row] for row in rows]
    return {"columns": len(rows[0]), "rows": entries, "denominators": [1] * len(rows)}


def test_the_statement_gives_the_bounds_and_d():
    theorem = check(bounds())
    assert "and d >= 0, the least trace of Sigma_t is at least 2 and at most 11/5" in theorem.statement
    assert "d = [[9/10, 9/10]]" in theorem.statement
    assert theorem.values["trace"].fractions() == [[Fraction(11, 5)]]
    assert "d >= 0" not in check(bounds(constrained=False)).statement


def test_bounds_may_be_loose_but_not_tighter_than_the_witness():
    check(bounds(lower=-1, upper=3))
    rejects(bounds(lower="2.000001"), "does not prove the lower bound")
    rejects(bounds(upper="2.199999"), "above the upper bound")


@pytest.mark.parametrize("constrained", [True, False])
def test_short_vectors_pay_for_the_missing_diagonal(constrained):
    # Y = [[1, -1/4], [-1/4, 1]] has ⟨Σ, Y⟩ = 7/2.
    check(bounds(vectors=[[".5", "-.5"]], lower=".5", constrained=constrained))
    rejects(bounds(vectors=[[".5", "-.5"]], lower=".51", constrained=constrained), "lower bound")


def test_long_vectors_earn_nothing():
    # Y = [[4, -2], [-2, 1]] has ⟨Σ, Y⟩ = 6. A refund for its excess would give the false bound 4.
    check(bounds(vectors=[[2, -1]], lower=-2))
    rejects(bounds(vectors=[[2, -1]], lower="-1.9"), "lower bound")


def test_several_vectors_add_up():
    vectors = [[".6", "-.6"], [".8", "-.8"]]
    check(bounds(vectors=vectors, constrained=False))
    rejects(bounds(vectors=vectors, lower="2.01", constrained=False), "lower bound")


def test_the_dual_of_cmtfa_proves_nothing_about_mtfa():
    # The minimum traces are 2.56 and 2.28.
    parts = {"d": (0, 0, 0), "lower": "2.56", "upper": 3, "vectors": [["-1.6", 1, 1]]}
    form = {"congruence": matrix([1, 0, 0], ["-.8", 1, 0], ["-.8", 0, 1])}
    check(bounds(HEYWOOD, form=form, **parts))
    rejects(bounds(HEYWOOD, form=form, constrained=False, **parts), "diagonal entry of the dual is above 1")


def test_d_must_be_feasible():
    check(bounds(d=(-1, 0), upper=5, constrained=False))
    rejects(bounds(d=(-1, 0), upper=5), "an entry of d is negative")
    rejects(bounds(d=("1.1", "1.1")), "row 0 of the dominant form")


def test_a_singular_matrix_needs_only_a_basis_and_a_null_vector():
    form = {"basis": [0, 2], "relations": matrix([1, 0]), "weights": [11, 20]}
    parts = {"d": (0, 0, ".7"), "upper": "2.3", "form": form}
    check(bounds(SINGULAR, lower="2.25", vectors=[["-.5", 0, 1], [1, -1, 0]], **parts))
    rejects(bounds(SINGULAR, lower="2.25", vectors=[["-.5", 0, 1]], **parts), "lower bound")
    parts["d"] = (0, ".1", ".7")
    rejects(bounds(SINGULAR, lower=0, vectors=[[0, 0, 0]], **parts), "relations do not give the rows")


def test_a_star_and_algebraic_entries():
    check(bounds(star(".5", ".5"), d=(".7", ".7"), lower=".5", upper=".6"))
    model = {"type": "covariance", "matrix": with_root([(2, 0), (0, 1)], [(0, 1), (2, 0)])}
    parts = {"d": (".5", ".5"), "upper": 3, "field": ROOT_TWO}
    check(bounds(model, lower="2.828", **parts))
    rejects(bounds(model, lower="2.829", **parts), "lower bound")


@pytest.mark.parametrize(
    ("part", "key", "value", "reason"),
    [
        ("claim", "d", column(1), "d has the wrong shape"),
        ("claim", "d", matrix([0, 0], [0, 0]), "d has the wrong shape"),
        ("claim", "lower", 2, "the lower bound is not a list"),
        ("claim", "upper", [3, 0], "the upper bound has a denominator"),
        ("claim", "rank", 1, "unknown key 'rank'"),
        ("witness", "vectors", matrix([1, -1, 0]), "the vectors of the dual has the wrong shape"),
        ("witness", "weights", [1], "unknown key 'weights'"),
    ],
)
def test_malformed_parts(part, key, value, reason):
    data = bounds()
    data[part][key] = value
    rejects(data, reason)


UNBALANCED = matrix([1, 2], [2, 5])


@pytest.mark.parametrize(
    ("data", "witness"),
    [
        (matrix([2, -1], [-1, 2]), {}),
        (UNBALANCED, {"weights": [9, 4]}),
        (UNBALANCED, {"congruence": matrix([1, 0], [-2, 1])}),
        (UNBALANCED, {"factor": matrix([".9", 0], ["2.2", 0])}),
        (UNBALANCED, {"congruence": matrix([1, 0], [-1, 1]), "factor": matrix([".8", 0], ["1.2", 0])}),
        (matrix([1, 0, 1], [0, 2, 4], [1, 4, 9]), {"basis": [1, 0], "relations": matrix([2, 1])}),
        (matrix([0]), {"basis": [], "relations": {"columns": 0, "rows": [[]], "denominators": [1]}}),
    ],
)
def test_dominant_forms(data, witness):
    assert dominant(data, witness) is None


@pytest.mark.parametrize(
    ("data", "witness", "reason"),
    [
        (matrix([1, 1], [1, 1]), {}, "row 0 of the dominant form is not dominant"),
        (matrix([5, -2], [-2, 1]), {}, "row 1 of"),
        (matrix([-5, 1], [1, 5]), {}, "row 0 of"),
        (matrix([0, 1], [1, 5]), {}, "row 0 of"),
        (matrix([1, 0], [0, -1]), {"congruence": matrix([1, 0], [0, 0])}, "row 1 of"),
        (matrix([1, 0], [0, -1]), {"congruence": matrix([1, 0])}, "the congruence has the wrong shape"),
        (matrix([1]), {"congruence": matrix([1, 0])}, "the congruence has the wrong shape"),
        (matrix([-1]), {"factor": matrix([2])}, "row 0 of"),
        (matrix([2]), {"factor": matrix([1, 0])}, "the factor has the wrong shape"),
        (matrix([2]), {"factor": column(1, 0)}, "the factor has the wrong shape"),
        (matrix([1, 2], [2, 1]), {"weights": [1, -1]}, "not positive"),
        (matrix([1, 0], [0, 1]), {"weights": [1, 0]}, "not positive"),
        (matrix([1, 0], [0, 1]), {"weights": [1]}, "has 1 items, not 2"),
        (UNBALANCED, {"weights": [2, 1]}, "row 0 of"),
        (UNBALANCED, {"weights": [5, 2]}, "row 1 of"),
        (matrix([1, 2], [2, 1]), {"basis": [0], "relations": matrix([2])}, "relations do not give the rows"),
        (matrix([1, 1], [1, 1]), {"basis": [0, 0], "relations": matrix([1, 0])}, "repeats a row"),
        (matrix([1, 1], [1, 1]), {"basis": [2], "relations": matrix([1])}, "not an integer from 0 to 1"),
        (matrix([1, 1], [1, 1]), {"basis": [0], "relations": matrix([1, 0])}, "wrong shape"),
        (matrix([1, 1], [1, 1]), {"basis": [0], "relations": column(1, 1)}, "wrong shape"),
        (matrix([-1, 1], [1, -1]), {"basis": [0], "relations": matrix([-1])}, "row 0 of"),
        (matrix([1]), {"basis": [0]}, "must come together"),
        (matrix([1]), {"relations": matrix([1])}, "must come together"),
        (matrix([1]), {"margin": 1}, "unknown key"),
    ],
)
def test_forged_dominant_forms(data, witness, reason):
    with pytest.raises(Rejected, match=reason):
        dominant(data, witness)


def test_dominance_uses_the_signs_of_algebraic_entries():
    # 1 − √2 is negative and about 0.41; its coefficients say neither.
    assert dominant(with_root([(2, -1), (1, -1)], [(1, -1), (1, 0)]), {}, ROOT_TWO) is None
    unbalanced = with_root([(3, -2), (1, -1)], [(1, -1), (2, 0)])
    assert dominant(unbalanced, {"weights": [3, 1]}, ROOT_TWO) is None
    for data in (unbalanced, with_root([(1, -1)]), with_root([(0, 1), (0, 1)], [(0, 1), (2, 0)])):
        with pytest.raises(Rejected, match="row 0 of"):
            dominant(data, {}, ROOT_TWO)


@pytest.mark.parametrize("field", [{"imaginary": True}, {"parameters": ["p"]}])
def test_dominance_needs_real_constants(field):
    # With L = (2i), the negative matrix (−1) less LLᵀ would be positive.
    with pytest.raises(Rejected, match="real constants"):
        dominant(matrix([1]), {}, field)


def test_a_factor_may_be_irrational():
    assert dominant(matrix([3]), {"factor": with_root([(0, 1)])}, ROOT_TWO) is None
    with pytest.raises(Rejected, match="not dominant"):
        dominant(matrix([2]), {"factor": with_root([(0, 1)])}, ROOT_TWO)


def test_radii_reach_the_optimal_d_and_no_less_will_do():
    # Σt = [[2, 1], [1, 1/2]] has the trace 5/2, and d₀ is exactly √(2·(5/2 − 2)) from the optimal 1.
    form = {"basis": [0], "relations": matrix([".5"])}
    edge = {"d": (0, "1.5"), "upper": "5/2", "form": form}
    assert "by at most [[1, 1/2]]" in check(bounds(**edge, d_radii=column(1, ".5"))).statement
    rejects(bounds(**edge, d_radii=column(".999", ".5")), "radius of d is too small")
    rejects(bounds(**edge, d_radii=column(1, ".499")), "radius of d is too small")
    rejects(bounds(**edge, d_radii=column(-1, ".5")), "radius of d is negative")


def test_weights_enter_both_bounds_and_the_radii():
    weighted = {"weights": column(4, 4), "vectors": [[2, -2]], "lower": 8, "upper": "44/5"}
    assert "for w = [[4, 4]]" in check(bounds(**weighted, d_radii=column(".47", ".47"))).statement
    rejects(bounds(**weighted, d_radii=column(".46", ".47")), "radius of d is too small")
    rejects(bounds(**weighted | {"lower": "8.01"}), "does not prove the lower bound")
    rejects(bounds(**weighted | {"upper": "8.79"}), "above the upper bound")
    rejects(bounds(**weighted, glb=matrix([1, 1])), "gives no glb")
    rejects(bounds(weights=column(1, 0)), "weight is not positive")
    rejects(bounds(weights=column(".25", ".25"), lower=0, constrained=False), "above 1")

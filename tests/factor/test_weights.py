from fractions import Fraction
from random import Random

import numpy as np
import pytest
import sympy

import exactid as ex

STAR = ex.Star([0.9, 0.3, 0.2], names="xyz")


def test_two_variables_by_hand():
    """The least w₀x + w₁y with xy = r² is 2|r|√(w₀w₁)."""
    result = ex.cmtfa([[1, "1/2"], ["1/2", 1]], weights=[1, 2])
    assert (result.trace, result.glb, list(result.weights)) == (sympy.sqrt(2), None, [1, 2])
    assert "weighted trace" in str(result) and "w = [[1, 2]]" in result.certificate.statement
    capped = ex.cmtfa([[1, "1/2"], ["1/2", 1]], weights=[1, 9])
    assert (capped.trace, capped.heywood) == (1 + Fraction(9, 4), (0,))


def random_model(random):
    size = random.choice([3, 5, 14])
    if random.random() < 0.5:
        rows = [[random.randint(-4, 4) for _ in range(size)] for _ in range(random.choice([size - 1, 30]))]
        return ex.Covariance([[sum(r[i] * r[j] for r in rows) for j in range(size)] for i in range(size)])
    small = [Fraction(random.randint(-3, 3), 50) for _ in range(size)]
    if random.random() < 0.4:
        return ex.Star([random.choice([0.9, 0.01]), *small])
    return ex.LatentTree([[0.9, *small], [0.8, 0.1], [-0.7]], [[1, 0.5, 0.3], [0.5, 1, 0.2], [0.3, 0.2, 1]])


def test_the_weighted_trace_is_the_plain_one_of_the_rescaled_matrix(cases):
    random = Random(0)
    for _ in range(cases(quick=12)):
        model, constrained, power = random_model(random), random.random() < 0.7, random.choice([1, 2])
        weights = [Fraction(random.randint(1, 30), 10) ** power for _ in range(model.size)]
        result = ex.cmtfa(model, constrained=constrained, weights=weights)
        roots = sympy.diag(*(sympy.Rational(float(w) ** 0.5) for w in weights))
        plain = ex.cmtfa(roots * model.covariance * roots, constrained=constrained)
        lower, upper = map(float, result.trace_bounds)
        assert upper - lower <= 1e-12 * upper
        assert upper == pytest.approx(float(plain.trace), rel=1e-11)
        d = np.array(result.d, float)[:, 0] * np.array(weights, float)
        assert d == pytest.approx(np.array(plain.d, float)[:, 0], abs=1e-4 * upper)
        assert ex.verify(result.certificate.to_json(), against=[model], patient=True)


def test_a_claim_is_judged_by_its_weights():
    weights = {"z": 16, "x": 1, "y": 4}
    plain, weighted = ex.cmtfa(STAR), ex.cmtfa(STAR, weights=weights)
    assert weighted.rank == 1  # 0.9, 0.6 and 0.8 form a triangle
    assert ex.check_cmtfa(STAR, weighted.sigma_t, weights=weights)
    assert not ex.check_cmtfa(STAR, weighted.sigma_t)
    verdict = ex.check_cmtfa(STAR, plain.sigma_t, weights=weights)
    assert verdict.gap == Fraction(45 + 4 * 21 + 16 * 12 - 81 - 4 * 9 - 16 * 4, 100)


@pytest.mark.parametrize(
    "weights", [[1, 2], [1, 0, 1], [1, -1, 1], [1, "sqrt(2)", 1], {"x": 1, "y": 1, "w": 1}, 3]
)
def test_bad_weights(weights):
    with pytest.raises(ex.InputError, match="weight"):
        ex.cmtfa(STAR, weights=weights)


@pytest.mark.parametrize(
    ("model", "weights", "near"),
    [
        (ex.Covariance([[1, "r"], ["r", 1]], parameters=["r"]), [1, 2], None),
        (ex.Covariance([[1, "r", 0.3], ["r", 1, 0.2], [0.3, 0.2, 1]], parameters=["r"]), [1, 4, 9], None),
        (ex.Star(["r", 0.3, 0.1], parameters=["r"]), [1, 4, 1], None),
        (ex.Star(["r", 0.3, 0.1], parameters=["r"]), [4, 1, 9], {"r": "4/5"}),
        (ex.LatentTree([["r", 0.1], [0.8, 0.2]], [[1, 0.5], [0.5, 1]], parameters=["r"]), [1, 4, 1, 1], None),
    ],
)
def test_weighted_formulas_agree_with_the_numbers(model, weights, near):
    result, met = ex.cmtfa(model, weights=weights, near=near), 0
    assert (
        "weighted" in result.certificate.statement and "weighted" in result.explain() and result.glb is None
    )
    for r in map(sympy.Rational, ["-3/5", "-1/5", "1/10", "3/5", "4/5"]):
        point = dict.fromkeys(model.parameters, r)
        for case in result.cases:
            if case.condition.subs(point):
                met += 1
                numbers = ex.cmtfa(model.subs(point), weights=weights)
                assert float(case.trace.subs(point)) == pytest.approx(float(numbers.trace), rel=1e-11)
    assert met >= (1 if near else 4)


def test_a_symbolic_claim_is_judged_by_its_weights():
    family = ex.Covariance([[1, "r"], ["r", 1]], parameters=["r"])
    verdict = ex.check_cmtfa(family, [["2*r", "r"], ["r", "r/2"]], weights=[1, 4])
    assert not verdict and verdict.assuming("r >= 0", "r <= 1/2") and verdict.subs({"r": "1/4"})
    assert not ex.check_cmtfa(family, [["r", "r"], ["r", "r"]], weights=[1, 4]).assuming("r >= 0")

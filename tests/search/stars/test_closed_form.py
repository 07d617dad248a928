import json
from fractions import Fraction
from random import Random

import pytest
import sympy
from sympy import Rational, sqrt

import exactid as ex
from exactid.factor.methods import by_method
from exactid.factor.optimum import Problem
from exactid.factor.proposals import from_formula, from_solver
from exactid.kernel.check import check
from tests.factor.optimality import assert_optimal, path_product_matrix, random_loadings

HALF = Fraction(1, 2)


def random_tree(random):
    count = random.randint(2, 4)
    clusters = [random_loadings(random, random.randint(1, 4))]
    for _ in range(count - 1):
        even = [Fraction(random.choice([-1, 1]) * random.randint(4, 8), 8) for _ in range(3)]
        clusters.append(even if random.random() < 0.7 else random_loadings(random, random.randint(1, 3)))
    random.shuffle(clusters)
    links = [Fraction(random.randint(-4, 4), 4) for _ in range(count)]
    return clusters, [[1 if i == j else a * b for j, b in enumerate(links)] for i, a in enumerate(links)]


def test_the_dominant_example():
    result = ex.cmtfa(ex.Star([0.9, 0.3, 0.2]))
    assert (result.trace, result.rank) == (Rational(39, 50), 2)
    assert list(result.sigma_t.diagonal()) == [Rational(45, 100), Rational(21, 100), Rational(12, 100)]
    assert (list(result.T), list(result.mu), result.I_D) == ([1, -1, -1], [0, 0, 0], ())
    assert result.trace_bounds == (result.trace, result.trace)


@pytest.mark.parametrize(
    ("alpha", "rank"),
    [
        ([0], 0),
        ([1], 0),
        ([0, 0, 0], 0),
        ([HALF, -HALF], 1),
        ([1, -1], 1),
        ([Fraction(1, 3), -1], 1),
        ([HALF] * 3, 1),
        ([1, 1, 1, 1], 1),
        ([HALF, 1, HALF], 1),
        ([HALF, Fraction(1, 8), Fraction(1, 8), 0], 2),
    ],
)
def test_degenerate_stars(alpha, rank):
    result = ex.cmtfa(ex.Star(alpha))
    assert_optimal(path_product_matrix([alpha], [[1]]), result)
    assert result.rank == rank


def test_random_stars_meet_the_optimality_theorem(cases):
    random = Random(1)
    for _ in range(cases(quick=60)):
        alpha, constrained = random_loadings(random, random.randint(1, 6)), random.random() < 0.5
        star, sigma = ex.Star(alpha), path_product_matrix([alpha], [[1]])
        result = by_method(from_formula, Problem(star, constrained), 12)
        assert_optimal(sigma, result, constrained)
        delta = 2 * max(map(abs, alpha)) - sum(map(abs, alpha))
        assert (star.dominant, star.margin) == (delta > 0, delta)
        assert result.trace == sum(a * a for a in alpha) - max(delta, 0) ** 2
        recognised = by_method(from_formula, Problem(ex.Covariance(sigma), constrained), 12)
        assert_optimal(sigma, recognised, constrained)
        assert recognised.d == result.d


def test_closed_forms_lie_within_the_general_solvers_bounds(cases):
    random = Random(2)
    for _ in range(cases(quick=15)):
        for model in ex.Star(random_loadings(random, 5)), ex.LatentTree(*random_tree(random)):
            if result := by_method(from_formula, Problem(model, True), 12):
                lower, upper = by_method(
                    from_solver, Problem(ex.Covariance(model.covariance), True), 12
                ).trace_bounds
                assert lower <= result.trace <= upper


def test_random_trees_meet_the_optimality_theorem(cases):
    random, corrected = Random(3), 0
    for _ in range(cases(quick=50)):
        clusters, correlations = random_tree(random)
        tree = ex.LatentTree(clusters, correlations)
        if result := by_method(from_formula, Problem(tree, True), 12):
            assert_optimal(path_product_matrix(clusters, correlations), result)
            corrected += any(tree.dominant)
        else:
            assert any(tree.dominant)
    assert corrected >= 10


def test_the_tree_with_one_dominant_cluster():
    tree = ex.LatentTree([[0.9, 0.3, 0.2], [0.7, 0.5, 0.3]], [[1, 0.5], [0.5, 1]])
    assert by_method(from_formula, Problem(tree, True), 12).trace == Rational(33, 20)


def test_a_tree_with_no_formula_goes_to_the_solver():
    tree = ex.LatentTree([[0.9, 0.1, 0.2], [0.9, 0.2, 0.1]], [[1, 0.5], [0.5, 1]])
    assert by_method(from_formula, Problem(tree, True), 12) is None
    lower, upper = ex.cmtfa(tree).trace_bounds
    assert 0 <= upper - lower < 1e-11
    assert upper < 2 * Rational(86, 100)


@pytest.mark.parametrize(
    ("alpha", "trace"),
    [
        (["sqrt(2)/2", "1/4", "-1/4"], Rational(5, 8) - (sqrt(2) / 2 - HALF) ** 2),
        (["sqrt(2)/2", "-sqrt(3)/3", "1/2"], Rational(13, 12)),
        (["sqrt(2)/4", "sqrt(2)/2", "sqrt(2)/4"], Rational(3, 4)),
    ],
)
def test_algebraic_loadings(alpha, trace):
    star = ex.Star(alpha)
    assert sympy.expand(ex.cmtfa(star).trace - trace) == 0
    assert (
        sympy.expand(by_method(from_formula, Problem(ex.Covariance(star.covariance), True), 12).trace - trace)
        == 0
    )


def test_an_algebraic_tree():
    tree = ex.LatentTree([[0.9, 0.3, 0.2], ["sqrt(2)/2", 0.5, 0.3]], [[1, "sqrt(2)/2"], ["sqrt(2)/2", 1]])
    assert (
        by_method(from_formula, Problem(tree, True), 12).trace
        == Rational(94 + 84, 100) - Rational(16, 100) / 2
    )


def test_a_matrix_whose_loadings_are_square_roots_keeps_a_rational_certificate():
    sigma = sympy.Matrix(5, 5, lambda i, j: 1 if i == j else Rational((-1) ** (i + j), 3))
    result = by_method(from_formula, Problem(ex.Covariance(sigma), True), 12)
    assert_optimal(sigma, result)
    assert (result.trace, result.certificate.to_json()["field"]) == (Rational(5, 3), {})


def test_a_matrix_that_is_nearly_a_stars_is_not_taken_for_one():
    sigma = sympy.Matrix(6, 6, lambda i, j: 1 if i == j else Rational(1, 3 + (i + j == 9)))
    assert by_method(from_formula, Problem(ex.Covariance(sigma), True), 12) is None
    assert (
        by_method(from_formula, Problem(ex.Covariance([[3, -1, -1], [-1, 3, -1], [-1, -1, 3]]), True), 12)
        is None
    )
    assert (
        by_method(from_formula, Problem(ex.Covariance([[3, 1, 0], [1, 3, 1], [0, 1, 3]]), True), 12) is None
    )


def test_a_heywood_star_has_a_formula_for_mtfa_only():
    model = ex.Covariance([[1, 0.8, 0.8], [0.8, 1, 0.5], [0.8, 0.5, 1]])
    assert by_method(from_formula, Problem(model, True), 12) is None
    assert sum(by_method(from_formula, Problem(model, False), 12).d) == Rational(72, 100)


def test_a_star_too_large_to_write_out_is_still_solved():
    result = ex.cmtfa(ex.Star([HALF] * 3200))
    assert result.trace == 800
    assert "optimality theorem" in result.explain()
    with pytest.raises(ex.InputError, match="the limit is 3,000"):
        result.sigma_t  # noqa: B018


def test_the_certificate_of_a_long_star_is_short_and_checks_from_its_json():
    result = ex.cmtfa(ex.Star([1] + [Fraction(k, 10**6) for k in range(1, 1000)]))
    text = json.dumps(result.certificate.to_json())
    assert result.rank == 999
    assert len(text) < 300_000
    assert check(json.loads(text)).values["trace"].fractions() == [[result.trace]]

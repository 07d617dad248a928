"""The general solver against an independent oracle, closed forms and the invariances of the problem."""

import json
import random
import shutil
from fractions import Fraction

import numpy as np
import pytest
import sympy

import exactid as ex
from benchmarks.factor import csdp, sample_correlations
from exactid.factor.methods import by_method
from exactid.factor.optimum import Problem
from exactid.factor.proposals import from_solver
from exactid.kernel.check import check
from tests.search.semidefinite.semidefinite_oracle import is_semidefinite, minimum_trace

both = pytest.mark.parametrize("constrained", [True, False])


def rational(number):
    return Fraction(int(number.p), int(number.q))


def solved(matrix, digits=12, constrained=True):
    """The result, after checking its feasibility and its digits by other means than the kernel."""
    model = matrix if hasattr(matrix, "covariance") else ex.Covariance(matrix)
    result = by_method(from_solver, Problem(model, constrained), digits) or ex.cmtfa(
        model
    )  # which refuses it
    for ends in filter(None, [result.trace_bounds, result.glb_bounds]):
        assert result.exact or 0 < ends[1] - ends[0] < abs(ends[0]) / 10**digits
    if model.size <= 12 and all(entry.is_Rational for entry in (*result.d, *model.covariance)):
        assert is_semidefinite(
            [map(rational, row) for row in (model.covariance - sympy.diag(*result.d)).tolist()]
        )
        assert not constrained or min(result.d) >= 0
    return result


def gram(size, rank, seed, largest=9, ridge=0):
    vectors = np.random.default_rng(seed).integers(-largest, largest + 1, (size, rank))
    return ((vectors @ vectors.T).astype(object) + ridge * np.eye(size, dtype=object)).tolist()


def scaled(matrix, scales):
    return [
        [x * s * t for x, t in zip(row, scales, strict=True)] for row, s in zip(matrix, scales, strict=True)
    ]


def encloses(result, value, error=0):
    lower, upper = result.trace_bounds
    return lower - error <= value <= upper + error


def test_random_matrices_against_the_oracle(cases):
    for seed in range(cases(quick=60)):
        choose = random.Random(seed)
        size, constrained = choose.randint(2, 8), choose.random() < 0.6
        matrix = gram(
            size, choose.randint(1, size + 3), seed, choose.choice([1, 2, 9]), choose.choice([0, 1, 3])
        )
        result = solved(matrix, choose.choice([3, 12, 30]), constrained)
        # The oracle needs an interior. A ridge ε changes the value by about √ε at most.
        ridge = 0 if np.linalg.matrix_rank(matrix) == size else 1e-10 * (1 + np.trace(matrix))
        value, error = minimum_trace(
            np.array(matrix) + (ridge if constrained else 1) * np.eye(size), constrained
        )
        error += 1e-3 * np.trace(matrix) * bool(ridge) * constrained
        lower, upper = map(float, result.trace_bounds)
        assert lower - error <= value <= upper + error, seed
        assert result.exact or size > 4, seed


def test_random_matrices_are_refused_exactly_when_indefinite(cases):
    for seed in range(cases(quick=60)):
        choose = random.Random(seed)
        size = choose.randint(1, 5)
        matrix = gram(size, choose.randint(1, size), seed, largest=2)
        i, j = choose.randrange(size), choose.randrange(size)
        matrix[i][j] = matrix[j][i] = matrix[i][j] + Fraction(
            choose.randint(-1, 1), 10 ** choose.choice([0, 9, 30])
        )
        try:
            solved(matrix, constrained=seed % 2 == 0)
            assert is_semidefinite(matrix), seed
        except ex.InputError as error:
            vector = np.array(error.vector, dtype=object)
            assert vector @ np.array(matrix) @ vector < 0, seed


@pytest.mark.parametrize(
    ("matrix", "vector"),
    [
        ([[1, 0], [0, "-1e-50"]], (0, 1)),
        ([[1, 0, 1.5], [0, 1, 0], [1.5, 0, 1]], (1, 0, -1)),
        ([[1, 1 + Fraction(1, 10**60)], [1 + Fraction(1, 10**60), 1]], (1, -1)),
        ([[0, "1e400"], ["1e400", 0]], (1, -1)),
        ([[1, -0.6, -0.6], [-0.6, 1, -0.6], [-0.6, -0.6, 1]], (1, 1, 1)),
        ([[29**2, 29 * 37], [29 * 37, 37**2 - Fraction(1, 10**30)]], (37, -29)),
    ],
)
def test_the_vector_of_a_refusal_is_simple(matrix, vector):
    with pytest.raises(ex.InputError, match="not positive semidefinite") as refusal:
        solved(matrix)
    assert refusal.value.vector == vector


@pytest.mark.parametrize(
    ("matrix", "constrained", "d"),
    [
        ([[1, 0.8, 0.8], [0.8, 1, 0.5], [0.8, 0.5, 1]], True, [0, "11/50", "11/50"]),
        ([[1, 0.8, 0.8], [0.8, 1, 0.5], [0.8, 0.5, 1]], False, ["-7/25", "1/2", "1/2"]),
        ([[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]], True, [0, 0, "3/4"]),
        ([[5]], False, [5]),
        ([[0, 0], [0, 0]], True, [0, 0]),
        ([[2, 0, 0], [0, 0, 0], [0, 0, 3]], False, [2, 0, 3]),
        ([[1, 2], [2, 4]], True, [0, 0]),
        ([[1, 2], [2, 4]], False, [-1, 2]),
        ([[3, 0, 1, 0], [0, 1, 0, 0], [1, 0, 2, 0], [0, 0, 0, 0]], True, [2, 1, 1, 0]),
        ([[1, 0, 1, 0], [0, 7, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0]], True, [0, 7, 0, 0]),
    ],
)
def test_small_exact_optima(matrix, constrained, d):
    result = solved(matrix, constrained=constrained)
    assert result.exact and list(result.d) == list(map(sympy.Rational, d))


@pytest.mark.parametrize("excess", [0, "1e-3", "-1e-3", "1e-10", "-1e-10", "1e-40", "-1e-40"])
@pytest.mark.parametrize("rest", [[".4", "-.3", ".2"], [".4", "-.2", ".1", ".1", ".1"]])
def test_stars_near_the_dominance_boundary(excess, rest):
    loadings = [Fraction(9, 10) + Fraction(excess), *map(Fraction, rest)]
    result = solved(ex.Star(loadings), digits=50)
    assert encloses(result, sum(a * a for a in loadings) - max(Fraction(excess), 0) ** 2)
    assert result.exact or len(loadings) > 4


def test_random_stars_are_recovered(cases):
    for seed in range(cases(quick=25)):
        choose = random.Random(seed)
        loadings = [
            Fraction(choose.randint(-10, 10), choose.choice([10, 50])) for _ in range(choose.randint(1, 7))
        ]
        excess = 2 * max(map(abs, loadings)) - sum(map(abs, loadings))
        result = solved(ex.Star(loadings))
        assert result.exact and result.trace == sum(a * a for a in loadings) - max(excess, 0) ** 2, seed


@both
@pytest.mark.parametrize("size", [20, 80])
def test_an_exact_factor_model_is_recovered(size, constrained):
    common = np.array(gram(size, 3, seed=1, largest=5))
    result = solved(common + np.diag(np.arange(1, size + 1)), constrained=constrained)
    assert result.exact and list(result.d) == list(range(1, size + 1))


@pytest.mark.parametrize("decimals", [2, 17])
def test_four_variables_give_an_algebraic_optimum(decimals):
    matrix = [[1, 0.31, 0.12, -0.27], [0.31, 1, 0.35, 0.2], [0.12, 0.35, 1, 0.29], [-0.27, 0.2, 0.29, 1]]
    matrix = (np.array(matrix) * np.pi / 3).round(decimals)
    result = solved(matrix)
    value, error = minimum_trace(matrix, True)
    assert result.exact and result.certificate.field.degree == 6
    assert abs(float(result.trace) - value) < error


def test_a_cycle_has_an_optimum_in_the_golden_field():
    # By symmetry d is constant, so it is the least eigenvalue, 3 + 2·cos(4π/5).
    result = solved([[3 * (i == j) + ((i - j) % 5 in (1, 4)) for j in range(5)] for i in range(5)])
    assert result.exact and sympy.expand(result.d[0] - (5 - sympy.sqrt(5)) / 2) == 0


@both
@pytest.mark.parametrize("power", [-200, -5, 5, 200])
def test_scaling_leaves_the_glb_unchanged(power, constrained):
    matrix = gram(7, 12, seed=2)
    reference = solved(matrix, 40, constrained).glb
    lower, upper = solved(scaled(matrix, [Fraction(10) ** power] * 7), 12, constrained).glb_bounds
    assert lower <= reference <= upper


HARD = {
    "eigenvalue 1e-10": gram(8, 6, seed=3, ridge=Fraction(1, 10**10)),
    "eigenvalue 1e-40": gram(8, 6, seed=3, ridge=Fraction(1, 10**40)),
    "wild scales": scaled(gram(8, 12, seed=4), [Fraction(10) ** k for k in (-10, 9, 0, 10, 10, 10, -3, 10)]),
    "nearly diagonal": gram(7, 9, seed=5, ridge=10**30),
    "few observations": gram(9, 4, seed=6),
    "a repeated variable": np.array(gram(8, 12, seed=7))[np.ix_(*[[0, 1, 2, 3, 4, 5, 6, 7, 0]] * 2)],
    "blocks": np.kron(np.diag([1, 3]), gram(6, 12, seed=8)),
    "rounded factor model": np.array(gram(9, 2, seed=9)) / 7 + np.eye(9),
    "hilbert": [[Fraction(1, i + j + 1) for j in range(14)] for i in range(14)],
}


@both
@pytest.mark.parametrize("name", HARD)
def test_hard_matrices_get_their_digits(name, constrained):
    coarse, fine = solved(HARD[name], 12, constrained), solved(HARD[name], 60, constrained)
    ends = zip(coarse.trace_bounds, reversed(fine.trace_bounds), strict=True)
    below, above = (sympy.N(a - b, 80) for a, b in ends)
    assert below <= 0 <= above


def test_a_glb_near_or_at_zero():
    # A weighted Laplacian has Σt·1 = 0, so with any diagonal added its glb is 0.
    weights = np.abs(gram(14, 3, seed=10)).astype(object) * Fraction(10**20 + 39, 10**20)
    matrix = np.diag(weights.sum(axis=0) + 1) - weights
    assert solved(matrix).glb == 0
    # Two factors whose loadings nearly cancel, with too many digits for the optimum VVᵀ to be recovered.
    choose = random.Random(11).randint
    vectors = np.array([[Fraction(choose(-(10**60), 10**60), 10**60) for _ in range(2)] for _ in range(14)])
    vectors += Fraction(1, 10**10) - vectors.sum(axis=0) / 14
    common = vectors @ vectors.T
    result = solved(common + np.eye(14, dtype=object))
    lower, upper = result.glb_bounds
    assert not result.exact and lower <= common.sum() / (common.sum() + 14) <= upper < 1e-18


@both
def test_algebraic_entries(constrained):
    clusters = [["sqrt(3)/2", ".2", ".1"], ["sqrt(2)/2", ".1", ".2"], [".9", "sqrt(2)/10", ".2"]]
    tree = ex.LatentTree(clusters, [[1, ".8", ".7"], [".8", 1, ".6"], [".7", ".6", 1]])
    result = solved(tree, 30, constrained)
    value, error = minimum_trace(tree.covariance.evalf().tolist(), constrained)
    assert abs(float(result.trace_bounds[0]) - value) < error


def test_a_singular_matrix_with_algebraic_entries():
    vectors = sympy.Matrix(np.random.default_rng(12).integers(-5, 6, (8, 14)))
    first = solved(vectors * vectors.T)
    vectors = vectors.col_join(sympy.sqrt(2) * vectors[0, :] + vectors[1, :])
    result = solved((vectors * vectors.T).expand(), 20)
    assert [result.d[i] for i in (0, 1, 8)] == [0, 0, 0]
    assert 0 < sum(result.d) <= sum(first.d) + 1e-9


def test_thousands_of_digits_survive_the_standard_library_checker():
    result = solved(gram(6, 10, seed=13), digits=5000)
    assert not result.exact
    assert "at least" in check(json.loads(json.dumps(result.certificate.to_json()))).statement


@both
@pytest.mark.parametrize(("observations", "digits"), [(500, 12), (500, 30), (110, 12)])
def test_a_hundred_variables(observations, digits, constrained):
    matrix = sample_correlations(100, observations=observations)
    assert encloses(solved(matrix, digits, constrained), *minimum_trace(matrix, constrained))


@pytest.mark.skipif(not shutil.which("csdp"), reason="CSDP is not installed")
def test_against_csdp():
    for size in (10, 40, 120):
        matrix = sample_correlations(size, seed=size, observations=2 * size)
        assert encloses(solved(matrix), csdp(matrix)[0], 1e-6 * size)

from fractions import Fraction
from random import Random

import numpy as np
import pytest

import exactid as ex
from exactid.factor.methods import by_method
from exactid.factor.optimum import Problem
from exactid.factor.proposals import from_clusters, from_solver


def random_cluster(random, more):
    others = [Fraction(random.randint(0, 4), random.choice([20, 40])) for _ in range(random.randint(0, 4))]
    top = random.choice([sum(others), 1, *(Fraction(random.randint(0, 20), 20) for _ in range(4))])
    cluster = [x * random.choice([1, -1]) for x in (top, *others)]
    cluster += [Fraction(random.randint(-9, 9), 1000) for _ in range(more)]
    random.shuffle(cluster)
    return cluster


def random_correlations(random, count):
    """The Gram matrix of rational unit vectors, which is singular if they have few coordinates."""
    vectors, length = [], random.randint(1, count + 1)
    for _ in range(count):
        x = [Fraction(random.randint(-3, 3), 2) for _ in range(length)]
        norm = sum(t * t for t in x)
        vectors.append([t / (norm + 1) for t in (*(2 * t for t in x), norm - 1)])
    return [[sum(a * b for a, b in zip(u, v, strict=True)) for v in vectors] for u in vectors]


def test_merged_leaves_agree_with_the_general_solver(cases):
    random = Random(0)
    for _ in range(cases(quick=12)):
        count, more = random.randint(2, 5), random.choice([0, 0, 11])
        tree = ex.LatentTree(
            [random_cluster(random, more) for _ in range(count)], random_correlations(random, count)
        )
        problem = Problem(tree, random.random() < 0.7)
        merged, general = by_method(from_clusters, problem, 12), by_method(from_solver, problem, 12)
        assert ex.verify(merged.certificate, against=[tree])
        pairs = zip(
            (merged.trace_bounds, *merged.d_bounds), (general.trace_bounds, *general.d_bounds), strict=True
        )
        for own, other in pairs:
            assert (own[0] - other[1]).evalf(30, chop=True) <= 0 <= (own[1] - other[0]).evalf(30, chop=True)
            assert float(own[1] - own[0]) < 1e-4
        if merged.exact and general.exact:
            assert merged.rank == general.rank
        values = np.linalg.eigvalsh(np.array(general.sigma_t, float))
        assert (values > 1e-3).sum() <= merged.factors <= (values > 1e-10).sum()


@pytest.mark.parametrize("constrained", [True, False])
def test_two_dominant_clusters_past_the_size_of_any_matrix(constrained):
    """With margins x and y that are both above |ρ| times the other, the trace is ‖α‖² − x² − y² + 2|ρ|xy."""
    small = Fraction(1, 10_000)
    clusters = [[Fraction(9, 10), *[small] * 1500], [Fraction(-4, 5), *[small, -small] * 800]]
    x, y = Fraction(3, 4), Fraction(16, 25)
    result = ex.cmtfa(ex.LatentTree(clusters, [[1, "1/2"], ["1/2", 1]]), constrained=constrained)
    assert result.trace == sum(a * a for row in clusters for a in row) - x * x - y * y + x * y
    assert result.rank == 3101


def test_a_heywood_case_in_a_tree():
    """Three independent strong leaves overwhelm a fourth cluster, whose largest leaf runs out of variance."""
    r = "11/20"
    psi = [[1, 0, 0, r], [0, 1, 0, r], [0, 0, 1, r], [r, r, r, 1]]
    tree = ex.LatentTree([[1], [1], [1], ["9/10", "1/20", "1/25"]], psi)
    merged, general = (
        by_method(from_clusters, Problem(tree, True), 12),
        by_method(from_solver, Problem(tree, True), 12),
    )
    assert min(ex.cmtfa(tree, constrained=False).d) < 0
    assert merged.heywood == general.heywood == (3,)
    assert float(merged.trace) == pytest.approx(float(general.trace), rel=1e-11)

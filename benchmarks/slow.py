"""The cases that are known to be slow. docs/performance.md gives the cause of each."""

import numpy as np

import exactid as ex
from benchmarks import densities, equivalence, factor, families, peers, symbolic
from benchmarks.cliffs import fit
from benchmarks.harness import expect, in_products


def dense_floats(states, letters=4):
    draw = np.random.default_rng(0)
    start, *move = draw.dirichlet(np.ones(states), states + 1)
    return start, move, draw.dirichlet(np.ones(letters), states)


def nearly_dependent(size):
    """Scores of half the rank but for noise of a millionth, on scales from 1 to 100."""
    draw = np.random.default_rng(0)
    scores = draw.standard_normal((5 * size, size // 2)) @ draw.standard_normal((size // 2, size))
    return np.cov(((scores + 1e-6 * draw.standard_normal(scores.shape)) * np.logspace(0, 2, size)).T)


def cases():
    yield equivalence.beside(
        "Cycles of 3 and 2 states, different on a word of 4", families.late(3, 2), peers.textbook, "textbook"
    )
    fitted = fit(25, 4)
    yield in_products("basis_search, 25-state fit", lambda: ex.basis_search(ex.HMM(*fitted)))
    rounded = dense_floats(150)
    yield in_products("Print minimize, 150 rounded states", lambda: repr(ex.minimize(ex.HMM(*rounded))))
    sparse, _ = equivalence.sparse_chains(1000, changed=False)
    yield in_products("minimize, random sparse chain of 1,000 states", lambda: ex.minimize(ex.HMM(*sparse)))
    dependent = nearly_dependent(100)
    yield factor.beside_usual(
        "cmtfa, 100 variables, all nearly dependent",
        lambda: ex.cmtfa(dependent),
        factor.sample_correlations(100),
        None,
    )
    yield in_products("Two symbolic clusters of eight", lambda: symbolic.two_clusters(8))
    start, move, means, covars = densities.arguments(5, 39, full=True)
    close = [ex.GaussianHMM(start, move, means + shift, covars) for shift in (0, 1e-6)]
    yield in_products(
        "Print equivalent, close Gaussian fits, 39 features", lambda: repr(ex.equivalent(*close))
    )
    loadings = np.random.default_rng(0).uniform(0.1, 0.9, 1000)
    yield in_products(
        "sigma_t of a star of 1,000 floats", lambda: expect(ex.cmtfa(ex.Star(loadings)).sigma_t.rows == 1000)
    )

"""Minimum trace factor analysis of any matrix, from its floats to a checked result, beside CSDP."""

import os
import resource
import shutil
import subprocess
import tempfile
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

import exactid as ex
from exactid.factor.optimum import roots_above
from exactid.kernel.factor.bounds import require_near_optimum
from exactid.kernel.factor.optimality import read_objective

from .harness import Row, expect, in_products, seconds


def sample_correlations(size, seed=0, factors=3, observations=None):
    """The correlations, as full-precision floats, of a sample from a factor model."""
    random = np.random.default_rng(seed)
    observations = observations or 5 * size
    loadings = random.uniform(-0.2, 0.55, (size, factors))
    noise = random.standard_normal((observations, size)) * np.sqrt(1 - (loadings**2).sum(axis=1))
    matrix = np.corrcoef((random.standard_normal((observations, factors)) @ loadings.T + noise).T)
    matrix = (matrix + matrix.T) / 2
    np.fill_diagonal(matrix, 1)
    return matrix


def csdp(matrix):
    """The unproven minimum trace from the program `csdp` on one thread, and the CPU seconds that it took.

    It minimises the sum of x subject to diag(x) + offdiag(Σ) ⪰ 0 and diag(Σ) − x ≥ 0.
    """
    size, entries = len(matrix), matrix.tolist()
    lines = [str(size), "2", f"{size} {-size}", " ".join(["1"] * size)]
    lines += [f"0 1 {j + 1} {i + 1} {-entries[i][j]!r}" for i in range(size) for j in range(i)]
    for i in range(1, size + 1):
        lines += [f"0 2 {i} {i} {-entries[i - 1][i - 1]!r}", f"{i} 1 {i} {i} 1", f"{i} 2 {i} {i} -1"]
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "problem").write_text("\n".join(lines) + "\n")
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run = subprocess.run(["csdp", "problem"], cwd=folder, env=environment, capture_output=True, text=True)
        taken = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return float(run.stdout.split("Dual objective value:")[1].split()[0]), taken


def beside_csdp(case, matrix, target=None):
    if not shutil.which("csdp"):
        return in_products(case, lambda: ex.cmtfa(matrix))
    runs = [csdp(matrix) for _ in range(3 if len(matrix) < 800 else 1)]
    expect(abs(ex.cmtfa(matrix).trace / runs[0][0] - 1) < 1e-6)
    taken = seconds(lambda: ex.cmtfa(matrix))
    return Row(case, taken, taken / min(time for _, time in runs), "CSDP", target)


def nearly_singular(size):
    """The last variable is the mean of three others, but for noise of a ten-millionth."""
    random = np.random.default_rng(0)
    scores = random.standard_normal((5 * size, size)) + random.standard_normal((5 * size, 1))
    scores[:, -1] = scores[:, :3].mean(axis=1) + 1e-7 * random.standard_normal(5 * size)
    return np.corrcoef(scores.T)


def near_copies(size, copies):
    """The last variables repeat the first ones, but for noise of a hundred-thousandth."""
    random = np.random.default_rng(0)
    scores = random.standard_normal((5 * size, size)) + random.standard_normal((5 * size, 1))
    scores[:, -copies:] = scores[:, :copies] + 1e-5 * random.standard_normal((5 * size, copies))
    return np.corrcoef(scores.T)


def large_tree(clusters=20, leaves=500, dominant=5):
    """A chain of latent variables, of which every fourth has one strong leaf among weak ones."""
    random = np.random.default_rng(0)
    rows = [(random.integers(100, 900, leaves) / 1000).tolist() for _ in range(clusters)]
    for k in range(0, clusters, clusters // dominant):
        rows[k] = [0.9, *(random.integers(-999, 999, leaves - 1) / 10**6).tolist()]
    return ex.LatentTree(
        rows, [[Fraction(4, 5) ** abs(i - j) for j in range(clusters)] for i in range(clusters)]
    )


def beside_usual(case, job, matrix, target):
    taken = seconds(job)
    return Row(case, taken, taken / seconds(lambda: ex.cmtfa(matrix)), "cmtfa", target)


def enclosures(matrix):
    """Making the radii of d, and checking them."""
    result = ex.cmtfa(matrix)
    field, claim, common = result.certificate.field, result.certificate.claim, result.common.variances
    objective, gap = read_objective(claim, field.ring, len(matrix)), claim["upper"] - claim["lower"]
    return lambda: require_near_optimum(roots_above(field, common.times(gap)), common.times(gap), objective)


def cases():
    for size in (200, 400, 800):
        yield beside_csdp(f"cmtfa, {size} variables, 12 digits", sample_correlations(size), target=0.667)
    yield beside_csdp("cmtfa, 400 variables to 3 decimals", sample_correlations(400).round(3), target=1)
    heywood = sample_correlations(400, observations=500)
    yield beside_csdp("cmtfa, 400 variables, many Heywood cases", heywood, target=1)
    hundred, few = sample_correlations(100), sample_correlations(24)
    yield in_products("cmtfa, 100 variables, 30 digits", lambda: ex.cmtfa(hundred, digits=30), target=0.5)
    yield beside_usual("the enclosures of d, 100 variables", enclosures(hundred), hundred, 0.1)
    close = nearly_singular(100)
    yield beside_usual("cmtfa, 100 variables, nearly singular", lambda: ex.cmtfa(close), hundred, 5)
    for copies in (25, 50):
        job = partial(ex.cmtfa, near_copies(100, copies))
        yield beside_usual(f"cmtfa, 100 variables, {copies} near copies", job, hundred, 5)
    yield in_products("cmtfa, a tree of 20 clusters of 500, 5 dominant", lambda: ex.cmtfa(large_tree()), 10)
    yield in_products("cmtfa, 24 variables, 1,000 digits", lambda: ex.cmtfa(few, digits=1000))

"""A quick start for Newton's method on a large problem, which uses the low rank of Y = TTᵀ.

With a ridge ρ, the condition (Σ − D)T = 0 reads T = (Σ + ρ)⁻¹(D + ρ)T. This is iterated with momentum, like
the power method, while d is steered so that the rows of T keep their norms. A step is one thin product, and
a hundred cost as much as one of the interior-point method. Nothing guarantees that they converge.
"""

import math

import numpy as np

from .arithmetic import FLOAT, Array, log2, whitener, with_diagonal
from .problem import Point, Problem

RIDGE, STEERING, MOMENTUM = 0.2, 0.45, 0.85  # the best compromise on sample matrices of many shapes
ROUND, MAX_ROUNDS = 10, 30
WANTED_BITS, USEFUL_BITS = 15, 9


def quick_start(problem: Problem) -> Point | None:
    """A point of a few digits, for a semidefinite matrix whose variables are all free."""
    sigma, weights = problem.at(FLOAT)
    size, variances, norms = problem.size, sigma.diagonal(), np.sqrt(weights)
    white = whitener(with_diagonal(sigma, variances * (1 + RIDGE)))
    # Single precision is enough. The rows of T are divided by the norms that they should have.
    inverse = (white.T @ white * norms / norms[:, None]).astype(np.float32)
    steering = STEERING / inverse.diagonal()
    least = ((RIDGE if problem.constrained else 0) * variances).astype(np.float32)
    raised = np.maximum(steering, least)  # d + ρ
    t: Array = np.random.default_rng(0).standard_normal((size, math.isqrt(size) + 2), dtype=np.float32)
    ahead = t = t / row_norms(t)[:, None]
    for rounds in range(MAX_ROUNDS):
        for step in range(rounds * ROUND, (rounds + 1) * ROUND):
            start, image = ahead, inverse @ (ahead * raised[:, None])
            lengths = row_norms(image)
            raised = np.maximum(raised + steering * (1 - lengths), least)
            previous, t = t, image / np.where(raised > least, lengths, np.minimum(lengths, 1))[:, None]
            ahead = t + min(step / (step + 3), MOMENTUM) * (t - previous)
        bits = -log2(float(np.sqrt(np.mean(row_norms(image - start) ** 2))))
        if bits >= WANTED_BITS or bits < min(rounds - 2, USEFUL_BITS):
            break
    if bits < USEFUL_BITS:
        return None
    x = variances * (1 + RIDGE) - raised
    inside = (raised > least) | (not problem.constrained)
    return Point(x, t * norms[:, None], inside, min(bits, WANTED_BITS), FLOAT)


def row_norms(matrix: Array) -> Array:
    norms: Array = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    return norms

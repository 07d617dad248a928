"""Minimum trace factor analysis by a plain barrier method, which shares nothing with the library."""

from fractions import Fraction

import numpy as np


def is_semidefinite(matrix):
    """By exact elimination."""
    rows = [list(map(Fraction, row)) for row in matrix]
    while rows:
        (pivot, *first), *rest = rows
        if pivot < 0 or (pivot == 0 and any(first)):
            return False
        rows = [[b - row[0] * a / (pivot or 1) for a, b in zip(first, row[1:], strict=True)] for row in rest]
    return True


def minimum_trace(matrix, constrained):
    """The minimum trace for a well-scaled definite matrix, and a bound on its error.

    Damped Newton steps maximise Σd/μ + log det(Σ − D) + Σ log d, whose maximiser is within 2nμ of optimal.
    """
    sigma = np.array(matrix, dtype=float)
    size = len(sigma)
    d = np.full(size, np.linalg.eigvalsh(sigma)[0] / 2)
    for mu in sigma.trace() * 10.0 ** -np.arange(10):
        decrement = 1
        while decrement > 1e-2:
            inverse = np.linalg.inv(sigma - np.diag(d))
            gradient = 1 / mu - inverse.diagonal() + constrained / d
            step = np.linalg.solve(inverse**2 + np.diag(constrained / d**2), gradient)
            decrement = np.sqrt(abs(step @ gradient))
            d += step / (1 + decrement)
    return sigma.trace() - d.sum(), 3 * size * mu

"""Whether formulas for the least trace are right, by a barrier method at many points of their parameters."""

from itertools import product

import numpy as np

from tests.soundness.reader import (
    TINY,
    Pole,
    eye,
    fields,
    flag,
    fraction,
    index,
    is_nonnegative,
    is_semidefinite,
    is_zero,
    read_covariance,
)

VALUES = (0, 1, 0.25, 0.75, -0.5, -0.875, 3)


def largest_sum(sigma, weights, constrained):
    """The largest w·d with Σ − diag(d) ⪰ 0, in floats. A small cushion gives a singular Σ an inside."""
    cushion = 1e-9 * (1 + abs(sigma).max())
    lowest = -cushion if constrained else -np.inf
    sigma = sigma + cushion * np.eye(len(sigma))
    d = np.full(len(sigma), -cushion / 2 if constrained else np.linalg.eigvalsh(sigma)[0] - 1)
    for pull in np.geomspace(1, 1e6, 7):
        for _ in range(200):
            inverse, near = np.linalg.inv(sigma - np.diag(d)), 1 / (d - lowest)
            slope = pull * weights - inverse.diagonal() + near
            step = np.linalg.lstsq(inverse**2 + np.diag(near**2), slope, rcond=1e-30)[0]
            d += step / (1 + (size := np.sqrt(max(step @ slope, 0))))
            if size < 0.01:
                break
    return weights @ d


def holds(inequality, numbers):
    value, strict = fields(inequality, "value strict")
    return numbers.row(value, 1)[0] > (TINY if flag(strict) else -TINY)


def cases_at(claim, numbers):
    """Those that hold at a point, once it has its magnitudes. None if the claim excludes the point."""
    sizes = [(index(k), of) for k, of in (fields(item, "parameter of") for item in claim["magnitudes"])]
    for k, of in sizes:
        numbers.point[k] = abs(numbers.row(of, 1)[0])
    assert is_zero([numbers.point[k] - abs(numbers.row(of)[0]) for k, of in sizes])
    if not all(holds(item, numbers) for item in claim["assumptions"]):
        return None
    return [case for case in claim["cases"] if all(holds(x, numbers) for x in fields(case, "when", "d")[0])]


def is_right_at(claim, numbers):
    if (cases := cases_at(claim, numbers)) is None:
        return True
    if not cases or any("d" not in case for case in cases):
        return not cases and not claim["complete"]
    (model,), constrained = claim["models"], flag(claim["constrained"])
    sigma = read_covariance(model, numbers, bounded=False)
    weights = numbers.column(claim["weights"], len(sigma)) if "weights" in claim else np.ones(len(sigma))
    for case in cases:
        above, below = fields(case["d"], "above below")
        if is_zero(below := numbers.row(below, 1)[0]):
            return False
        d = numbers.column(above, len(sigma)) / below
        if not is_semidefinite(sigma - eye(len(d)) * d) or (constrained and not is_nonnegative(d)):
            return False
        best = largest_sum(sigma.astype(float), weights.astype(float), constrained)
        if min(weights) <= 0 or best > weights @ d + 2e-3 * (1 + abs(sigma).max()):
            return False
    return True


def trace_cases(claim, numbers, witness, _):
    *_, complete, _ = fields(
        claim, "models constrained magnitudes assumptions cases complete kind", "weights"
    )
    flag(complete)
    points = []
    for case, proof in zip(claim["cases"], witness["cases"], strict=True):
        if proof.get("point") is not None:
            points.append(point := list(map(fraction, proof["point"])))
            if case not in (cases_at(claim, numbers.at(point)) or ()):
                return False
    bound = {item["parameter"] for item in (*claim["magnitudes"], *witness["signs"])}
    grid = list(product(*([0] if k in bound else VALUES for k in range(len(numbers.point)))))
    for point in [*points, *grid[:: 1 + 2 * (len(grid) // 20)]]:
        try:
            if not is_right_at(claim, numbers.at(point)):
                return False
        except Pole:
            continue
    return True

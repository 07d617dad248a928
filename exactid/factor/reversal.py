"""Items that are worded the other way: which to reverse, and what the glb is then.

With signs S = diag(±1), Σ − D ⪰ 0 exactly if SΣS − D ⪰ 0. So both matrices have the same optimal d, and
only the denominator of the glb changes, from 1ᵀΣ1 to sᵀΣs. No second solution or proof is needed.
"""

from collections.abc import Sequence
from heapq import nlargest
from math import lcm
from operator import mul
from typing import NamedTuple

from exactid.fields.field import Number
from exactid.kernel.factor.gaussian import Gaussian
from exactid.kernel.reading import Symbol
from exactid.models.covariance import Covariance, CovarianceModel

# Making sᵀΣs largest is the maximum cut problem, so past this size the search is local.
LARGEST_EXHAUSTED = 11
STARTS = 6
GUIDING_BITS = 60

Weights = Sequence[Sequence[int]]


class Reversal(NamedTuple):
    """The items to reverse, and the variance of the total score once they are."""

    items: tuple[Symbol, ...]
    total: Number


def better_reversal(model: CovarianceModel, sigma: Gaussian) -> Reversal | None:
    """A reversal that raises the variance of the total score. Σ is the model's, or a matrix near it."""
    if not isinstance(model, Covariance) or model.sigma.negative_entry() is None:
        return None
    field, signs = model.field, best_signs(guiding_weights(model))
    total = field.scalar(sigma.value(field.matrix([signs])))
    if total <= field.scalar(sigma.total()):
        return None
    return Reversal(tuple(name for name, sign in zip(model.variables, signs, strict=True) if sign < 0), total)


def guiding_weights(model: Covariance) -> Weights:
    """Whole numbers in the proportions of the entries off the diagonal, or nearly so."""
    sigma, places = model.sigma, range(model.size)
    if model.field.is_rational:
        common = lcm(*sigma.denominators)
        scales = [common // denominator for denominator in sigma.denominators]
        rows = [[row.get(j, 0) * k for j in places] for row, k in zip(sigma.rows, scales, strict=True)]
    else:
        numbers = model.field.numbers(sigma)
        largest = max(abs(entry) for row in numbers for entry in row)
        rows = [[int(float(entry / largest) * 2**GUIDING_BITS) for entry in row] for row in numbers]
    for i in places:
        rows[i][i] = 0
    return rows


def best_signs(weights: Weights) -> list[int]:
    """Signs s with a large sᵀWs, of which at most half are negative."""
    if len(weights) <= LARGEST_EXHAUSTED:
        signs = exhaust(weights)
    else:
        # An item that is strongly tied to the others shows, by its own row, which way they face.
        leading = nlargest(STARTS, weights, key=lambda row: sum(map(abs, row)))
        starts = {(1,) * len(weights), *(tuple(-1 if x < 0 else 1 for x in row) for row in leading)}
        signs = max(climb(weights, start) for start in starts)[1]
    return signs if (sum(signs), signs[0]) > (0, 0) else [-sign for sign in signs]


def exhaust(weights: Weights) -> list[int]:
    """The best signs, by a Gray code, in which each step turns one sign."""
    signs = [1] * len(weights)
    gain, best, chosen = 0, 0, signs[:]
    for step in range(1, 1 << len(weights) - 1):
        i = (step & -step).bit_length()
        gain -= signs[i] * sum(map(mul, weights[i], signs))
        signs[i] *= -1
        if gain > best:
            best, chosen = gain, signs[:]
    return chosen


def climb(weights: Weights, start: Sequence[int]) -> tuple[int, list[int]]:
    """sᵀWs and s, after turning one sign at a time while that raises it."""
    signs = list(start)
    pulls = [sum(map(mul, row, signs)) for row in weights]
    for _ in range(4 * len(signs)):
        agreements = list(map(mul, signs, pulls))
        if (worst := min(agreements)) >= 0:
            break
        i = agreements.index(worst)
        signs[i] *= -1
        turn = 2 * signs[i]
        pulls = [pull + turn * weight for pull, weight in zip(pulls, weights[i], strict=True)]
    return sum(map(mul, signs, pulls)), signs

"""Items that are worded the other way: which to reverse, and the proof for the reversed matrix.

With signs S = diag(±1), Σ − D ⪰ 0 exactly if SΣS − D ⪰ 0. So both matrices have the same optimal d, and
only the denominator of the glb changes, from 1ᵀΣ1 to sᵀΣs.
"""

from collections.abc import Sequence
from heapq import nlargest
from math import lcm
from operator import mul
from typing import Any, NamedTuple

from exactid.factor.optimum import Problem
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import Symbol
from exactid.models.covariance import Covariance, CovarianceModel
from exactid.results.certificate import Certificate

# Making sᵀΣs largest is the maximum cut problem, so past this size the search is local.
LARGEST_EXHAUSTED = 11
STARTS = 6
GUIDING_BITS = 60

Weights = Sequence[Sequence[int]]


class Reversal(NamedTuple):
    """The items to reverse, the model once they are, and its certificate."""

    items: tuple[Symbol, ...]
    model: Covariance
    certificate: Certificate


def better_reversal(model: CovarianceModel, certificate: Certificate) -> Reversal | None:
    """A reversal that raises the glb, from the certificate of the optimum or of bounds on it."""
    if not isinstance(model, Covariance) or model.sigma.negative_entry() is None:
        return None
    signs = best_signs(guiding_weights(model))
    gain = model.gaussian.value(model.field.matrix([signs])) - model.gaussian.total()
    if gain.sign() <= 0 or certificate.claim["d"].is_zero():
        return None
    items = tuple(name for name, sign in zip(model.variables, signs, strict=True) if sign < 0)
    turned = model.with_reversed(items)
    field = certificate.field
    own = certificate.claim
    nearby = own.get("nearby")
    if nearby is not None:
        column = field.matrix([[sign] for sign in signs])
        nearby = model.field.embed(nearby.scale_rows(column) @ column.as_diagonal(), field)
    bounds = {key: own[key] for key in ("lower", "upper") if key in own}
    claim = Problem(turned, own["constrained"], nearby).claim(field, own["kind"], own["d"], **bounds)
    witness = reversed_witness(certificate.witness, field.matrix([[sign] for sign in signs]))
    return Reversal(items, turned, Certificate(field, claim, witness))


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


def reversed_witness(witness: dict[str, Any], signs: Matrix) -> dict[str, Any]:
    """Every vector over the variables is multiplied by the signs."""
    turned = dict(witness)
    for key, part in witness.items():
        if key == "vectors":
            turned[key] = part @ signs.as_diagonal()
        elif key == "dominant":
            turned[key] = reversed_dominant_form(part, signs)
        elif isinstance(part, dict):
            turned[key] = reversed_witness(part, signs)
    return turned


def reversed_dominant_form(form: dict[str, Any], signs: Matrix) -> dict[str, Any]:
    """A congruence absorbs the signs. With none, the rest R becomes SRS, which is as dominant."""
    turned = dict(form)
    basis = form.get("basis", range(signs.height))
    inside = signs.take(basis)
    if "relations" in form:
        outside = signs.take(sorted(set(range(signs.height)).difference(basis)))
        turned["relations"] = form["relations"].scale_rows(outside) @ inside.as_diagonal()
    if "congruence" in form:
        turned["congruence"] = form["congruence"] @ inside.as_diagonal()
    elif "factor" in form:
        turned["factor"] = form["factor"].scale_rows(inside)
    return turned

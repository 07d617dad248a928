"""Eliminate the variables of a near dependence, which leave almost no room for a unique variance.

No feasible dᵢ exceeds 1/(Σ⁻¹)ᵢᵢ. If d is 0 on a set H, the rest is the same problem for the Schur complement
of Σ_HH, which floats can solve. The dual extends to H by t_H = −Σ_HH⁻¹Σ_HR·t, and proves as much if those
rows are long enough. That is a guess, so the kernel may reject it. For many variables Σ_HH⁻¹Σ_HR is rounded,
as its exact entries are long.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

import numpy as np

from exactid.fields.field import Field
from exactid.fields.linear import solve
from exactid.fields.precision import working_precision
from exactid.kernel.factor.gaussian import column_total
from exactid.kernel.matrix import Matrix, direct_sum, stack
from exactid.search.splits import Proposal

from .answers import answers
from .arithmetic import FLOAT, rounded_rows, solution
from .barrier import answers_by_barrier
from .definite import Semidefinite, complement, examine, prove_semidefinite
from .dual import Optimum
from .problem import approximate
from .recovery import MEDIUM, SMALL
from .reduction import Reduction

NEAR_BITS = 14  # a variable is held if the others explain all but 2^-NEAR_BITS of its variance
GUARD_BITS = 40
TRIES = 2


def held_variables(split: Semidefinite) -> list[int]:
    values, vectors = np.linalg.eigh(split.core.at(FLOAT))
    inverse_diagonal = vectors**2 @ (1 / np.maximum(values, 2.0**-FLOAT))
    held: list[int] = np.flatnonzero(inverse_diagonal > 2**NEAR_BITS).tolist()
    return held


def answers_by_elimination(
    field: Field, sigma: Matrix, split: Semidefinite, digits: int, exact: bool
) -> Iterator[Optimum | Proposal]:
    """For CMTFA. Nothing unless Σ is definite and nearly singular."""
    size = sigma.height
    if size <= SMALL or len(split.basis) < size or split.condition < NEAR_BITS + 6 or not field.is_rational:
        return
    held = held_variables(split)
    if len(held) == size > MEDIUM:
        yield from answers_by_barrier(split, digits)
        return
    rest, units = complement(held, size), Matrix.identity(sigma.ring, size)
    block, across = (sigma.take(held).columns(part) for part in (held, rest))
    solved = None
    if size > MEDIUM and len(held) > SMALL:
        solved, exact = rounded_solution(field, block, across, split, digits), False
    elif 0 < 2 * len(held) < size:
        solved = solve(field, block, across)
    if solved is None:
        return
    spread = (units.take(rest) - solved.transposed() @ units.take(held)).reduced()
    small = (spread @ sigma @ spread.transposed()).reduced()
    inner, proof = examine(field, small), prove_semidefinite(field, block)
    if isinstance(inner, list) or isinstance(proof, list):
        return
    lost = column_total(sigma.diagonal()) - column_total(small.diagonal())
    ((shift,),), back = lost.fractions(), units.take(rest).transposed()
    for answer in islice(answers(Reduction(field, small, inner, True), digits, exact), TRIES):
        if isinstance(answer, Optimum):
            if answer.field == field:
                yield answer._replace(d=back @ answer.d, vectors=answer.vectors @ spread)
        elif answer.bounds and "basis" not in (own := answer.witness["semidefinite"]["dominant"]):
            form = joined_forms([(proof, units.take(held)), (own, spread)])
            witness = {"semidefinite": {"dominant": form}, "vectors": answer.witness["vectors"] @ spread}
            lower, upper = answer.bounds
            yield Proposal(field, back @ answer.d, witness, (lower + shift, upper + shift))


def rounded_solution(field: Field, block: Matrix, across: Matrix, split: Semidefinite, digits: int) -> Matrix:
    """Σ_HH⁻¹Σ_HR, so closely that what still ties the two blocks is below the margins of their proofs."""
    exponents, condition = split.core.exponents, math.ceil(split.condition)
    bits = max(4 * digits, condition) + GUARD_BITS + 3 * (max(exponents) - min(exponents))
    with working_precision(bits + 2 * condition):
        return rounded_rows(field.ring, solution(approximate(field, block), approximate(field, across)), bits)


def below_one(matrix: Matrix) -> Matrix:
    bits = max(abs(x).bit_length() for row in matrix.rows for x in row.values())
    return matrix.times(Fraction(1, 1 << bits))


def joined_forms(parts: list[tuple[dict[str, Any], Matrix]]) -> dict[str, Any]:
    """The dominant form of a matrix that two sets of rows split into blocks, from that of each block."""
    factors = (
        form.get("factor", Matrix.constant(rows.ring, 0, rows.height, rows.height)) for form, rows in parts
    )
    return {
        "congruence": stack(
            [below_one(form["congruence"]) @ rows if "congruence" in form else rows for form, rows in parts]
        ),
        "factor": direct_sum(*factors),
        "weights": [v for form, rows in parts for v in form.get("weights", [1] * rows.height)],
    }

"""The matrix T of the optimality theorem, as a formula in loadings whose order is not known."""

from collections.abc import Sequence
from typing import Any

import sympy

from exactid.search.stars.derivation import ALTERNATING, FIRST, SUM, derive_non_dominant


def sign_column(length: int, dominant: int) -> list[int]:
    return [1 if i == dominant else -1 for i in range(length)]


def unit_rows(sizes: Sequence[Any]) -> list[list[Any]]:
    """The two columns of T for non-negative loadings, piecewise.

    If no loading reaches the sum of the others, take the one at which the running sum passes half the total.
    It is at least the difference A of the sums before and after it, which is all that the derivation needs.
    """
    length, total, derived = len(sizes), sympy.Add(*sizes), derive_non_dominant()
    pieces = [
        ([[sign, 0] for sign in sign_column(length, k)], 2 * size >= total) for k, size in enumerate(sizes)
    ]
    for k in range(1, length - 1):
        before, after = sympy.Add(*sizes[:k]), sympy.Add(*sizes[k + 1 :])
        if 0 in (before, after, sizes[k]):
            continue
        values = {FIRST.sympy(): sizes[k], SUM.sympy(): before + after, ALTERNATING.sympy(): before - after}
        p, q, weight = (
            x.sympy().xreplace(values) for x in (derived.p_first, derived.q_first, derived.weight)
        )
        rows = [[1, 1]] * k + [[p, q]] + [[1, -1]] * (length - 1 - k)
        scaled = [[x * sympy.sqrt(weight), y * sympy.sqrt(1 - weight)] for x, y in rows]
        pieces.append((scaled, before + sizes[k] >= after))
    return [
        [sympy.Piecewise(*((rows[i][j], when) for rows, when in pieces)) for j in (0, 1)]
        for i in range(length)
    ]

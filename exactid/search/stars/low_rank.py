"""The shape in which M has low rank: its diagonal follows from minors, and the dual from linear equations."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations, islice
from typing import Any

import numpy as np

from exactid.fields import linear
from exactid.fields.field import Number
from exactid.search.stars.shapes import Form, NoShape, Role, Rows, Shape, dot

MINORS_TRIED = 300
ROUNDS = 400
INSIDE = 0.02  # the least eigenvalue that the numeric dual aims at


def completed(form: Form, known: set[int], rank: int, there: Any) -> Rows:
    """Ψ with the diagonal that gives it this rank. `there` is that matrix at a point, in floats."""
    field, rows, size = form.field, [list(row) for row in form.core], len(form.core)
    known = set(known)
    while len(known) < size:
        choices = (
            (i, left, right)
            for i in range(size)
            if i not in known
            for left in islice(combinations([k for k in range(size) if k != i], rank), MINORS_TRIED)
            for right in combinations(
                [k for k in range(size) if k != i and (k in known or k not in left)], rank
            )
            if np.linalg.matrix_rank(there[np.ix_(left, right)], 1e-7 * abs(there).max()) == rank
        )
        if (choice := next(choices, None)) is None:
            raise NoShape
        i, left, right = choice
        block = field.matrix([[rows[k][m] for m in right] for k in left])
        if (solved := linear.solve(field, block, field.matrix([[rows[k][i]] for k in left]))) is None:
            raise NoShape
        rows[i][i] = dot([rows[i][m] for m in right], [x for (x,) in field.numbers(solved)])
        known.add(i)
    return rows


def inner_dual(there: Any, rank: int, lengths: Any, exact: Sequence[bool]) -> Any:
    """In floats, a dual that is well inside its constraints if one is, by alternating projections."""
    null = np.linalg.eigh(there * np.outer(lengths, lengths))[1][:, : len(there) - rank]
    squares = np.array([np.outer(row, row).ravel() for row in null])
    inverse, core = np.linalg.pinv(squares), np.eye(null.shape[1])
    for _ in range(ROUNDS):
        values, vectors = np.linalg.eigh(core)
        core = (vectors * np.maximum(values, INSIDE)) @ vectors.T
        gap = 1 - squares @ core.ravel()
        core += (inverse @ np.where(exact, gap, np.maximum(gap + INSIDE, 0))).reshape(core.shape)
    return null @ core @ null.T


def low_rank(form: Form, roles: Sequence[Role], rank: int, there: Any, guess: Any = None) -> Shape:
    """No group is free. Where the equations leave the dual open, its correlations are those of `guess`."""
    field, size = form.field, len(roles)
    reduced = completed(form, {k for k, role in enumerate(roles) if not role.is_tight}, rank, there)
    echelon, pivots = linear.rref(field, field.matrix(reduced))
    if len(pivots) != rank:
        raise NoShape
    lengths = [form.length(k, role) for k, role in enumerate(roles)]
    others = [k for k in range(size) if k not in pivots]
    null = {k: [field.number(int(k == m)) for m in others] for k in others}
    null |= {k: [-row[m] for m in others] for k, row in zip(pivots, field.numbers(echelon), strict=True)}

    def guessed(k: int, m: int) -> Number:
        if k == m and roles[k].is_tight:
            return lengths[k] ** 2
        value = 0 if guess is None else Fraction(guess[k, m]).limit_denominator(200)
        return lengths[k] * lengths[m] * value

    core = [[guessed(min(k, m), max(k, m)) for m in others] for k in others]

    def entry(k: int, m: int) -> Number:
        return dot(null[k], [dot(row, null[m]) for row in core])

    pairs = list(combinations(range(len(others)), 2))
    if tight := [k for k in pivots if roles[k].is_tight]:
        equations = field.matrix([[2 * null[k][p] * null[k][q] for p, q in pairs] for k in tight], len(pairs))
        solved = linear.solve(
            field, equations, field.matrix([[lengths[k] ** 2 - entry(k, k)] for k in tight])
        )
        if solved is None:
            raise NoShape
        for (p, q), (change,) in zip(pairs, field.numbers(solved), strict=True):
            core[p][q] = core[q][p] = core[p][q] + change
    r = [form.scale(k, role) for k, role in enumerate(roles)]
    if not all(r):
        raise NoShape
    multipliers = [(form.core[k][k] - reduced[k][k]) * r[k] for k in range(size)]
    dual = [[entry(k, m) / (r[k] * r[m]) for m in range(size)] for k in range(size)]
    return Shape(form, roles, multipliers, dual, {})

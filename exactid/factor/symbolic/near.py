"""The case that holds at one point: read its shape from the optimum there, and solve for that shape."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from typing import Any

import numpy as np

from exactid.factor.symbolic.catalogue import shape_name
from exactid.factor.symbolic.certifier import Candidate, Certifier, Point, Proved, Solution
from exactid.factor.symbolic.conditions import conditions_near, prove_briefly
from exactid.factor.symbolic.two_clusters import TwoClusters
from exactid.fields.field import Number
from exactid.search.stars.low_rank import inner_dual, low_rank
from exactid.search.stars.shapes import (
    ALIGNED,
    FREE,
    HEYWOOD,
    SINGLE,
    NoShape,
    Role,
    Shape,
    by_elimination,
    rank_one,
)

NEGLIGIBLE = 1e-7
SIGNS_TRIED = 4_096
SHAPES_TRIED = 6


class Neighbourhood:
    """A family at a point, with the floats `d` of its optimum there. Floats only suggest shapes."""

    def __init__(self, certifier: Certifier, point: Point, d: Sequence[float]) -> None:
        self.certifier, self.point, self.form = certifier, point, certifier.family.form
        self._d = np.array(d)

    def floats(self, numbers: Sequence[Number]) -> Any:
        return np.array([float(self.certifier.value(x, self.point)) for x in numbers])

    def sign(self, number: Number) -> int:
        return -1 if self.certifier.value(number, self.point) < 0 else 1

    def case(self) -> Proved | None:
        certifier = self.certifier
        if certifier.family.has_theorem:
            for candidate in TwoClusters(certifier.family, closed=True).cases.values():
                if certifier.meets(self.point, candidate.conditions):
                    candidate.point = self.point
                    with suppress(NoShape):
                        return prove_briefly(certifier, candidate)
            return None
        for name, build in islice(self._shapes(), 2 * SHAPES_TRIED):
            with suppress(NoShape, ZeroDivisionError):
                if proved := self._proved(name, build()):
                    return proved
        return None

    def _proved(self, name: str, shape: Shape) -> Proved | None:
        certifier, point = self.certifier, self.point
        # The cheap inequalities go first, as most wrong shapes fail one of them.
        conditions_near(certifier, Solution(shape, ()), point)
        pivots = [
            by_elimination(self.form.field, rows, lambda _, x: not certifier.value(x, point), self.sign)
            for rows in (shape.reduced, shape.dual)
        ]
        solution = Solution(shape, pivots)
        conditions = conditions_near(certifier, solution, point)
        return prove_briefly(certifier, Candidate(name, conditions, lambda: solution, point=point))

    def _roles(self) -> tuple[list[Role], Any]:
        """The role of each group, and M for r = 1."""
        form, roles = self.form, []
        variances, sizes, weights = map(self.floats, (form.variances, form.sizes, form.weights))
        shifts, reduced = self.floats(form.spare) - self._d, np.array(list(map(self.floats, form.core)))
        for k, group in enumerate(map(list, form.groups)):
            shift, small = shifts[group], NEGLIGIBLE * variances[group]
            if form.is_plain:
                is_zero = self.certifier.family.constrained and abs(shift[0]) < small[0]
                role = HEYWOOD if is_zero else SINGLE
            elif (abs(shift) <= small).all():
                role = FREE
            else:
                role = Role("scaled", int(shift.argmin())) if (shift < -small).any() else ALIGNED
            if role.is_tight and (length := self.floats([form.length(k, role)])[0]):
                reduced[k, k] += (shift * weights[group] * (sizes[group] > 0)).sum() / length**2
            roles.append(role)
        if [role.kind for role in roles if role.is_tight] == ["scaled"]:
            roles = [Role("dominant", role.place) if role.is_tight else role for role in roles]
        return roles, reduced

    def _shapes(self) -> Iterator[tuple[str, Any]]:
        form, (roles, reduced) = self.form, self._roles()
        scales = np.sqrt(abs(self.floats([row[k] for k, row in enumerate(form.core)])))
        scales[scales == 0] = 1
        values, vectors = np.linalg.eigh(reduced / np.outer(scales, scales))
        null = vectors[:, abs(values) < 100 * NEGLIGIBLE] / scales[:, None]
        # A unique variance may be 0 at the point without staying so, as at a singular matrix.
        variants = [
            roles,
            *([*roles[:k], SINGLE, *roles[k + 1 :]] for k, x in enumerate(roles) if x == HEYWOOD),
        ]
        found = ((each, signs) for each in variants for signs in self._signs(each, null))
        for each, signs in islice(found, SHAPES_TRIED):
            for far in (0, 10**6) if HEYWOOD in each and null.shape[1] > 1 else (0,):
                build = partial(rank_one, form, each, signs, lambda z: z * self.sign(z), far)
                yield shape_name(form, each, signs), build
        rank = len(roles) - null.shape[1]
        if FREE not in roles and 0 < rank < len(roles) - 1:
            lengths = self.floats([form.length(k, role) for k, role in enumerate(roles)])
            for each in variants[:SHAPES_TRIED]:
                guess = inner_dual(reduced, rank, lengths, [role.is_tight for role in each])
                yield shape_name(form, each, None, rank), partial(low_rank, form, each, rank, reduced, guess)

    def _signs(self, roles: Sequence[Role], null: Any) -> Iterator[list[int]]:
        """The signs of vectors in the null space that have the right size at every tight group."""
        tight = [k for k, role in enumerate(roles) if role.is_tight]
        if not tight:
            if FREE in roles:
                yield [1] * len(roles)
            return
        lengths = self.floats([self.form.length(k, roles[k]) for k in tight])
        basis: list[int] = []
        for place in range(len(tight)) if null.size else ():
            if np.linalg.matrix_rank(null[tight][[*basis, place]], 1e-5 * abs(null).max()) > len(basis):
                basis.append(place)
        if basis:
            spread = null[tight] @ np.linalg.pinv(null[tight][basis], 1e-9)
            for choice in islice(product([1], *[[1, -1]] * (len(basis) - 1)), SIGNS_TRIED):
                vector = spread @ (lengths[basis] * choice)
                if np.allclose(abs(vector), lengths, rtol=1e-4):
                    signs = dict(zip(tight, np.sign(vector * vector[0]), strict=True))
                    yield [int(signs.get(k, 1)) or 1 for k in range(len(roles))]

"""The formulas that the optimum of Σ = FᵀΨF + diag(x) has, once its shape is known.

`kernel/factor/grouped.py` defines the roles, the multipliers e, the matrix M and the dual W. Every function
here takes numbers with or without parameters.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from exactid.fields import linear
from exactid.fields.field import Field, Number
from exactid.search.stars.refutation import Known

Rows = list[list[Number]]
MAX_PIVOT_TERMS = 12_000


class NoShape(Exception):
    """The matrix has no solution of this shape."""


class TooLarge(Exception):
    """The conditions would have too many terms to be worked out."""


class Role(NamedTuple):
    """`kind` is "single", "heywood", "free", "dominant", "scaled" or "aligned"."""

    kind: str
    place: int = 0  # of the dominant variable, within its group

    @property
    def is_tight(self) -> bool:
        """Whether the dual is fixed at this group, and not its multiplier."""
        return self.kind not in ("free", "heywood")


SINGLE, HEYWOOD, FREE, ALIGNED = map(Role, ("single", "heywood", "free", "aligned"))


@dataclass(frozen=True)
class Form:
    """`sizes` are the |αᵢ|√wᵢ. The core may hold `signs`, which are parameters with the square 1."""

    field: Field
    groups: Sequence[Sequence[int]]
    loadings: Sequence[Number]
    sizes: Sequence[Number]
    core: Rows
    variances: Sequence[Number]
    weights: Sequence[Number]
    signs: Sequence[Number] = ()

    @classmethod
    def plain(cls, field: Field, sigma: Rows, roots: Sequence[Number]) -> Form:
        """With the roots of the weights."""
        ones, groups = [field.one] * len(sigma), [[i] for i in range(len(sigma))]
        sizes, variances = list(map(field.number, roots)), [row[i] for i, row in enumerate(sigma)]
        return cls(field, groups, ones, sizes, sigma, variances, [x * x for x in sizes])

    @cached_property
    def is_plain(self) -> bool:
        return len(self.groups) == len(self.loadings) and not any(self.spare)

    @cached_property
    def totals(self) -> list[Number]:
        """h for each group."""
        return [sum((self.sizes[i] for i in group), self.field.zero) for group in self.groups]

    @cached_property
    def excesses(self) -> Rows:
        """δ for each variable, by group."""
        return [
            [2 * self.sizes[i] - h for i in group] for group, h in zip(self.groups, self.totals, strict=True)
        ]

    @cached_property
    def spare(self) -> list[Number]:
        """x: the unique variances of the form itself."""
        owner = {i: k for k, group in enumerate(self.groups) for i in group}
        return [
            variance - self.core[owner[i]][owner[i]] * self.sizes[i] ** 2 / self.weights[i]
            for i, variance in enumerate(self.variances)
        ]

    def length(self, k: int, role: Role) -> Number:
        """The length of the dual's vector for a tight group."""
        return self.excesses[k][role.place] if role.kind in ("dominant", "scaled") else self.totals[k]

    def scale(self, k: int, role: Role) -> Number:
        return self.length(k, role) if role.kind in ("scaled", "aligned") else self.field.one

    def tidy(self, number: Number) -> Number:
        for sign in self.signs:
            if number.field is sign.field:
                number = Number(number.field, number.real % (sign * sign - 1).real, number.imag, number.below)
        return number


def cluster_shifts(sizes: Sequence[Number], role: Role, multiplier: Number) -> list[Number]:
    """What Σt adds to the diagonal of FᵀΨF in one group, times the weights.

    With e a multiplier of Ψ itself, give e for "dominant", e·δ for "scaled" and e·h for "aligned".
    """
    if role.kind == "aligned":
        return [-multiplier * size for size in sizes]
    if role.kind in ("single", "heywood"):
        return [-multiplier * size * size for size in sizes]
    if role.kind == "dominant":
        multiplier *= 2 * sizes[role.place] - sum(sizes)
    return [(-size if i == role.place else size) * multiplier for i, size in enumerate(sizes)]


class Pivots(NamedTuple):
    """The kernel's proof that a matrix is semidefinite, if the `goals` hold. Minors need no rows."""

    goals: list[Known]
    order: Sequence[int] = ()
    rows: Rows | None = None


@dataclass(frozen=True)
class Shape:
    """A candidate for the optimum. `lengths` has the root L of Wₖₖ for each free group."""

    form: Form
    roles: Sequence[Role]
    multipliers: Sequence[Number]
    dual: Rows
    lengths: Mapping[int, Number]

    @cached_property
    def shifts(self) -> list[Number]:
        """Σt less FᵀΨF, on the diagonal."""
        form, found = self.form, dict[int, Number]()
        for group, role, e in zip(form.groups, self.roles, self.multipliers, strict=True):
            found.update(zip(group, cluster_shifts([form.sizes[i] for i in group], role, e), strict=True))
        return [found[i] / weight for i, weight in enumerate(form.weights)]

    @cached_property
    def d(self) -> list[Number]:
        return [x - shift for x, shift in zip(self.form.spare, self.shifts, strict=True)]

    @cached_property
    def reduced(self) -> Rows:
        """M."""
        r = [self.form.scale(k, role) for k, role in enumerate(self.roles)]
        rows = [[x * r[k] * r[m] for m, x in enumerate(row)] for k, row in enumerate(self.form.core)]
        for k, e in enumerate(self.multipliers):
            rows[k][k] -= e * r[k]
        return rows

    def goals(self, constrained: bool) -> list[Known]:
        """What the kernel asks of the roles and of d, in its order."""
        form, goals = self.form, list[Known]()
        for k, (role, e) in enumerate(zip(self.roles, self.multipliers, strict=True)):
            square = self.dual[k][k]
            if role.kind == "free":
                length = self.lengths[k]
                bounds = [length, form.field.zero, form.totals[k] ** 2 - length * length]
                goals += [(x, False) for x in (*bounds, *(length - delta for delta in form.excesses[k]))]
            elif role.kind == "aligned":
                goals.append((-e, False))
            elif role.kind in ("single", "heywood"):
                goals.append((square - form.weights[form.groups[k][0]], False))
            else:
                goals += [(e, False), (form.length(k, role), role.kind == "scaled")]
        order = [i for group in form.groups for i in group] if constrained else []
        return goals + [(self.d[i] * form.weights[i], False) for i in order]


def rank_one(
    form: Form, roles: Sequence[Role], signs: Sequence[Any], size: Callable[[Number], Number], far: int = 0
) -> Shape:
    """The shape whose dual is zzᵀ. At a tight group z is ± its length, and elsewhere Ψz is 0.

    `size` gives an absolute value. Where the equations leave z open, it is moved `far` along their solutions.
    """
    field, core, count = form.field, form.core, len(roles)
    z = [form.length(k, role) * signs[k] if role.is_tight else field.zero for k, role in enumerate(roles)]
    if (loose := [k for k, role in enumerate(roles) if not role.is_tight]) and (any(z) or far):
        block = field.matrix([[core[k][m] for m in loose] for k in loose])
        right = field.matrix([[-dot(core[k], z)] for k in loose])
        if (solved := linear.solve(field, block, right)) is None:
            raise NoShape
        open_ways = field.numbers(linear.nullspace(field, block)) if far else []
        for place, (k, (value,)) in enumerate(zip(loose, field.numbers(solved), strict=True)):
            z[k] = value + sum(far * (n + 1) * way[place] for n, way in enumerate(open_ways))
    multipliers, vector = [field.zero] * count, list(z)
    for k, role in enumerate(roles):
        if role.is_tight:
            multipliers[k] = form.tidy(dot(core[k], z) * signs[k])
            if role.kind in ("scaled", "aligned"):
                vector[k] = field.one * signs[k]
            elif length := form.length(k, role):
                multipliers[k] /= length
            else:
                raise NoShape
    dual = [[form.tidy(x * y) for y in vector] for x in vector]
    lengths = {k: size(z[k]) if z[k] else z[k] for k, role in enumerate(roles) if role.kind == "free"}
    return Shape(form, roles, multipliers, dual, lengths)


def dot(first: Sequence[Number], second: Sequence[Number]) -> Number:
    return sum((x * y for x, y in zip(first, second, strict=True) if x and y), first[0].field.zero)


def by_minors(form: Form, matrix: Rows) -> Pivots:
    """Every principal minor of a matrix of up to three rows."""

    def minor(rows: Sequence[int], columns: Sequence[int]) -> Number:
        if len(rows) == 1:
            return matrix[rows[0]][columns[0]]
        rests = ([*columns[:n], *columns[n + 1 :]] for n in range(len(columns)))
        cofactors = [minor(rows[1:], rest) * (-1) ** n for n, rest in enumerate(rests)]
        return dot([matrix[rows[0]][j] for j in columns], cofactors)

    places = range(len(matrix))
    return Pivots([(form.tidy(minor(s, s)), False) for n in places for s in combinations(places, n + 1)])


def by_elimination(
    field: Field, matrix: Rows, doubt: Callable[[int, Number], Any], orient: Callable[[Number], Any]
) -> Pivots:
    """Pivots of least `doubt` go first. `orient` gives a factor that makes a polynomial positive."""
    size, rest = len(matrix), {i: dict(enumerate(row)) for i, row in enumerate(matrix)}
    steps = {i: {i: field.one} for i in range(size)}
    order, rows, goals = [], [], []
    while rest:
        k = min(rest, key=lambda i: (not rest[i][i], doubt(i, rest[i][i]), len(rest[i][i].real)))
        top, step = rest.pop(k), steps.pop(k)
        if len(top[k].real) > MAX_PIVOT_TERMS:
            raise TooLarge
        for i, row in rest.items():
            if top[i]:
                if not top[k]:
                    raise NoShape
                ratio = top[i] / top[k]
                for j in rest:
                    row[j] = rest[j][i] if j < i else row[j] - ratio * top[j]
                for j, x in step.items():
                    steps[i][j] = steps[i].get(j, field.zero) - ratio * x
        below = field.one
        for x in step.values():
            below *= (x * below).denominator()
        below *= orient(below)
        order.append(k)
        rows.append([step.get(j, field.zero) * below for j in range(size)])
        goals += [(below, True), (top[k] * below, False)]
    return Pivots(goals, order, rows)

"""Every case of a star or of a tree with two clusters, with the sums that prove it.

For a dominant loading, δ is its size less the other sizes of its cluster. h is the sum of a cluster's sizes,
and m = |ρ|. A loading is named by its cluster and its place there.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any

from exactid.factor.symbolic.certifier import Candidate, Solution
from exactid.factor.symbolic.cover import Cover, Grow
from exactid.factor.symbolic.family import Family
from exactid.factor.symbolic.hypotheses import Comparison, Inequality
from exactid.fields.field import Number
from exactid.search.stars.prover import Sum
from exactid.search.stars.shapes import ALIGNED, FREE, Form, Role, Shape, rank_one


def others(form: Form, k: int, *left_out: int) -> list[list[Number]]:
    """The sizes of a cluster but some, as terms of a sum."""
    return [[form.sizes[i]] for place, i in enumerate(form.groups[k]) if place not in left_out]


def dominant_sums(form: Form, k: int, j: int, force: Number, gap: Sequence[Number]) -> list[Sum]:
    """d ≥ 0 in a cluster that adds `force`·aᵢ to Σt, where δ − force is the product `gap`."""
    sizes = [form.sizes[i] for i in form.groups[k]]
    top = 1 - sizes[j]
    sums: list[Sum] = [[[1 - sizes[j] ** 2], [force, sizes[j]]]]
    for i, a in enumerate(sizes):
        if i != j:
            sums.append([[1 - a], *([a, *term] for term in ([top], gap, *others(form, k, i, j)))])
    return sums


def free_sums(form: Form, k: int, length: Number) -> list[Sum]:
    total = form.totals[k]
    return [[[total], [length]], [[total - length, total + length]]]


class TwoClusters:
    """With `closed`, a case includes its boundary δ = 0 wherever its proof does."""

    def __init__(self, family: Family, closed: bool = False) -> None:
        self.form, self.m, self.sign, self.closed = family.form, family.strength, family.sign, closed
        self.delta, self.count = self.form.excesses, len(self.form.groups)
        self.cases: dict[tuple[Any, ...], Candidate] = {}
        loadings = [(k, j) for k, row in enumerate(self.delta) for j in range(len(row))]
        for k, j in loadings:
            self.cases["one", k, j] = self.one(k, j)
        if self.count == 2:
            for k, j in loadings:
                self.cases["overwhelms", k, j] = self.overwhelms(k, j)
            for i, j in product(*map(range, map(len, self.delta))):
                self.cases["both", i, j] = self.both(i, j)
        short = [Inequality(-x, False) for row in self.delta for x in row]
        self.cases["none",] = Candidate("non-dominant", short, self.none)

    def _shape(self, k: int, roles: Sequence[Role]) -> Shape:
        """The first role is that of cluster k. The two vectors of the dual point against the correlation."""
        order = 1 - 2 * k
        signs = [1, -self.sign][: self.count][::order]
        return rank_one(
            self.form, roles[: self.count][::order], signs, lambda z: self.form.tidy(-self.sign * z)
        )

    def none(self) -> Solution:
        return Solution.of(self._shape(0, [FREE, FREE]), [[[h, h]] for h in self.form.totals])

    def one(self, k: int, j: int) -> Candidate:
        """The other cluster can close a polygon with a side of the length mδ."""
        form, m, delta = self.form, self.m if self.count == 2 else 0 * self.m, self.delta[k][j]
        conditions = [Inequality(delta, not self.closed)]
        if self.count == 2:
            conditions.append(Comparison.of([form.totals[1 - k]], [m, delta], False))
            conditions += [Comparison.of([m, delta], [x], False) for x in self.delta[1 - k]]

        def solve() -> Solution:
            force = (1 - m * m) * delta
            sums: list[Sum] = [
                [[m, delta]],
                [[1 - m * m, delta]],
                *dominant_sums(form, k, j, force, [m, m, delta]),
            ]
            sums += free_sums(form, 1 - k, m * delta) if self.count == 2 else []
            return Solution.of(self._shape(k, [Role("dominant", j), FREE]), sums)

        return Candidate(f"loading {form.groups[k][j]} dominates", conditions, solve)

    def overwhelms(self, k: int, j: int) -> Candidate:
        """Even in a straight line, the other cluster does not reach the length mδ."""
        form, m, delta, h = self.form, self.m, self.delta[k][j], self.form.totals[1 - k]

        def solve() -> Solution:
            sums: list[Sum] = [[[1 - m * m, delta], [m, m * delta - h]], [[m, delta, h]]]
            sums += dominant_sums(form, k, j, delta - m * h, [m, h])
            room = [[1 - form.sizes[form.groups[k][j]]], [1 - m, delta], *others(form, k, j)]
            for place, i in enumerate(form.groups[1 - k]):
                a = form.sizes[i]
                sums.append([[1 - a], *([a, *term] for term in (*room, *others(form, 1 - k, place)))])
            return Solution.of(self._shape(k, [Role("scaled", j), ALIGNED]), sums)

        conditions = [Inequality(delta, True), Comparison.of([m, delta], [h], not self.closed)]
        return Candidate(f"loading {form.groups[k][j]} overwhelms the other cluster", conditions, solve)

    def both(self, i: int, j: int) -> Candidate:
        form, m, x, y = self.form, self.m, self.delta[0][i], self.delta[1][j]

        def solve() -> Solution:
            sums: list[Sum] = [[[m, x, y]], *dominant_sums(form, 0, i, x - m * y, [m, y])]
            sums += dominant_sums(form, 1, j, y - m * x, [m, x])
            return Solution.of(self._shape(0, [Role("scaled", i), Role("scaled", j)]), sums)

        conditions = [Inequality(x, True), Inequality(y, True)]
        conditions += [
            Comparison.of([x], [m, y], not self.closed),
            Comparison.of([y], [m, x], not self.closed),
        ]
        return Candidate(f"loadings {form.groups[0][i]} and {form.groups[1][j]} dominate", conditions, solve)

    def cover(self, cover: Cover) -> dict[str, Any]:
        """Find the dominant loading of the first cluster, or else of the second, and compare the other."""
        number, m, delta = {key: place for place, key in enumerate(self.cases)}, self.m, self.delta

        def leaf(*key: Any, sums: Sequence[Sum] = ()) -> Grow:
            return partial(cover.leaf, case=number[key], sums=sums)

        def test(value: Number, holds: Grow, fails: Grow) -> Grow:
            return partial(cover.branch, test=Inequality(value, True), holds=holds, fails=fails)

        def alone(k: int, j: int, sums: Sequence[Sum] = ()) -> Grow:
            if self.count == 1:
                return leaf("one", k, j)
            reach = m * delta[k][j] - self.form.totals[1 - k]
            return test(reach, leaf("overwhelms", k, j, sums=sums[:1]), leaf("one", k, j, sums=sums))

        def first(i: int) -> Grow:
            tree, x = alone(0, i), delta[0][i]
            for j, y in enumerate(delta[1] if self.count == 2 else []):
                sums: list[Sum] = [[[y - m * x], [m, x]]]
                for other in set(range(len(delta[0]))) - {i}:
                    sums.append([[m * y - x], *[[x], *others(self.form, 0, i, other)] * 2])
                tree = test(
                    y - m * x, test(x - m * y, leaf("both", i, j, sums=sums[:1]), alone(1, j, sums)), tree
                )
            return tree

        tree = leaf("none")
        for j, y in enumerate(delta[1] if self.count == 2 else []):
            tree = test(y, alone(1, j, [[[y]], *([[m, y], [-x]] for x in delta[0])]), tree)
        for i, x in enumerate(delta[0]):
            tree = test(x, first(i), tree)
        return tree(())

"""A latent tree as one of at most three leaves a cluster, which has the same optimum.

A cluster matters only through the lengths that Σαᵢtᵢ can have for unit vectors tᵢ: from its margin, or 0,
to the sum of its absolute loadings. Merging leaves into one, whose loading b is the sum of their sizes,
keeps both ends if a dominant leaf stays alone, and if otherwise the three parts form a triangle. Each leaf
then takes the vector t of its group, with its own sign, and the share |αᵢ|/b of the group's correction.
"""

from __future__ import annotations

from collections.abc import Collection
from fractions import Fraction
from itertools import zip_longest
from math import ceil, floor, isqrt
from typing import Any

from exactid.fields.field import Field, Number
from exactid.kernel.factor.gaussian import Gaussian, row_products
from exactid.kernel.matrix import Matrix
from exactid.kernel.views import from_integers
from exactid.search.splits import Proposal
from exactid.search.stars.closed_form import Solution, Square, Vector, feasible_split, with_idle

Groups = list[list[list[int]]]  # for each cluster, the leaves of each of its groups
Row = tuple[Number, Matrix]  # a weight w and a row v, which stand for w·vᵀv

# A dual of few rows repays its search if a group has this many leaves, and half the number of groups.
LEAVES_A_GROUP = 4


def groups_of(field: Field, loadings: Matrix, apart: Collection[int]) -> Groups:
    """Each leaf, from the largest down, joins the lightest part. Those in `apart` then leave it again."""
    groups = []
    for row in loadings.rows if field.is_rational else field.entries(loadings):
        sizes: dict[int, Any] = {i: abs(x) for i, x in row.items()}
        order = sorted(sizes, key=sizes.__getitem__, reverse=True)
        count = 2 if order and 2 * sizes[order[0]] >= sum(sizes.values()) else 3
        parts: list[list[int]] = [[] for _ in range(count)]
        totals = [0] * count
        for i in order:
            lightest = totals.index(min(totals))
            parts[lightest].append(i)
            totals[lightest] += sizes[i]
        kept = ([i for i in part if i not in apart] for part in parts)
        groups.append([*filter(None, kept), *([i] for i in order if i in apart)])
    return groups


def peeled(field: Field, gram: Matrix, directions: Matrix, noise: Fraction | int) -> tuple[list[Row], Matrix]:
    """Squares taken from a semidefinite matrix until it is within the noise on these rows, and the rest."""
    squares: list[Row] = []
    while directions.height:
        images = directions @ gram
        pivots = [x for (x,) in field.numbers(row_products(images, directions))]
        if (pivot := max(pivots)) <= noise:
            break
        row = images.take([pivots.index(pivot)]).times(field.matrix([[pivot.inverse()]])).reduced()
        squares.append((pivot, row))
        gram = (gram - row.transposed() @ row.times(field.matrix([[pivot]]))).reduced()
    return squares, gram


class Merged:
    """`small` is the merged tree. If `bounded`, d ≥ 0 is asked of it, and binds only its single leaves."""

    def __init__(self, field: Field, sigma: Gaussian, groups: Groups, bounded: bool) -> None:
        self.field, self.sigma = field, sigma
        self.groups = [group for cluster in groups for group in cluster]
        owners = [k for k, cluster in enumerate(groups) for _ in cluster]
        self.places: list[list[int]] = [[] for _ in groups]
        for place, k in enumerate(owners):
            self.places[k].append(place)
        self.alpha = {i: a for row in field.entries(sigma.loadings) for i, a in row.items()}
        signs = [{i: self.alpha[i].sign() for i in group} for group in self.groups]
        self.signs = Matrix(field.ring, sigma.size, signs)
        loadings = sigma.loadings @ self.signs.transposed()
        self.sizes = [b for (b,) in field.numbers(loadings.transposed().row_sums())]
        self.spare = [b * b for b in self.sizes]
        if bounded:
            (extra,) = field.numbers(sigma.extra.transposed())
            self.spare = [
                b * max(extra[i] / abs(self.alpha[i]) for i in group) * 2 + b * b
                if group[1:]
                else extra[group[0]]
                for group, b in zip(self.groups, self.sizes, strict=True)
            ]
        self.small = Gaussian(sigma.core, loadings, field.matrix([[x] for x in self.spare], 1))

    def _split_dual(self, vectors: Matrix, noise: Fraction) -> list[list[Row]]:
        """Y as a few squares that give FYFᵀ, and then for each cluster squares on its own leaves alone.

        What is dropped are the blocks between clusters of a remainder that F annihilates, up to the noise.
        """
        field, units = self.field, Matrix.identity(self.field.ring, self.small.size)
        shared, rest = peeled(field, vectors.transposed() @ vectors, self.small.loadings, noise)
        parts = [shared]
        for pick in map(units.take, self.places):
            block = pick.transposed() @ (pick @ rest @ pick.transposed()) @ pick
            parts.append(peeled(field, block, pick, noise)[0])
        return parts

    def short_vectors(self, vectors: Matrix, gap: Fraction) -> Matrix:
        """Few rows for a dual of the merged tree that proves nearly as much, and has no larger diagonal."""
        field, size = self.field, self.small.size
        if self.sigma.size < max(LEAVES_A_GROUP, size // 2) * size or not field.is_rational:
            return vectors
        noise = gap / (4 * size * size)
        shared, *private = self._split_dual(vectors, noise)
        (longest,) = max(row_products(self.small.loadings, self.small.loadings).fractions())
        unit = 1 << ceil((1 + longest) / noise).bit_length()
        # The clusters' own squares can share rows, since F annihilates each.
        rows = []
        for squares in [*([square] for square in shared), *zip_longest(*private)]:
            row = [0] * size
            for weight, vector in filter(None, squares):
                scale = (weight.fraction() or 0) * unit * unit
                for j, x in enumerate(vector.fractions()[0]):
                    row[j] += isqrt(floor(scale * x * x)) * (1 if x > 0 else -1)
            rows.append(row)
        return from_integers(field.ring, size, rows, [unit] * len(rows))

    def dual(self, squares: dict[str, Matrix]) -> dict[str, Matrix]:
        return with_idle(self.field, self.sigma, {**squares, "vectors": squares["vectors"] @ self.signs})

    def lift(self, small_d: Matrix, noise: Fraction | int) -> Proposal | None:
        """Σt = FᵀΨF + diag(c), as Ψ − diag(e) plus squares. A cluster's c is dropped if within the noise."""
        field, sigma = self.field, self.sigma
        corrections = [x - d for x, (d,) in zip(self.spare, field.numbers(small_d), strict=True)]
        shifts: Vector = {}
        squares: list[Square] = []
        multipliers, e, added = dict[int, Vector](), [], 0
        for k, places in enumerate(self.places):
            own = {place: corrections[place] for place in places}
            cluster: Vector = {}
            if self._is_needed(own, noise):
                for place, c in own.items():
                    share = c / self.sizes[place]
                    cluster |= {i: share * abs(self.alpha[i]) for i in self.groups[place]}
            reach = (
                sum(self.sizes[p] ** 2 / c for p, c in own.items()) if cluster and all(own.values()) else 0
            )
            e.append(-1 / reach if reach else field.zero)
            terms, multipliers[k] = self._squares(k, cluster, e[k])
            squares += terms
            shifts |= cluster
            added += max(len(cluster) - 1, 0)
            if not places:
                # Such a cluster has y = 0, so a multiplier can cancel its row and column of Ψ.
                (row,) = field.entries(sigma.core.take([k]))
                multipliers[k] = {j: -x if self.places[j] else -x / 2 for j, x in row.items()}
        live = Matrix(field.ring, 1, [{0: 1} if places else {} for places in self.places]).as_diagonal()
        rest = live @ sigma.core @ live - field.matrix([[x] for x in e]).as_diagonal()
        return feasible_split(field, sigma, Solution(shifts, rest, squares, multipliers, rest, added))

    def _is_needed(self, corrections: dict[int, Number], noise: Fraction | int) -> bool:
        """A negative correction can lower the trace only at a dominant leaf. Elsewhere 0 is no worse."""
        total = sum(self.sizes[place] for place in corrections)
        negative = [place for place, c in corrections.items() if c < 0]
        if negative:
            return not self.groups[negative[0]][1:] and 2 * self.sizes[negative[0]] > total
        return sum(corrections.values()) > noise

    def _squares(self, k: int, c: Vector, e: Number) -> tuple[list[Square], Vector]:
        """Σcᵢxᵢ² + ey² as squares, and the multiplier of y − Σαᵢxᵢ in that identity. Here −1/e = Σαᵢ²/cᵢ."""
        count, one, alpha = len(self.places), self.field.one, self.alpha
        top = next((i for i, x in c.items() if x < 0), None)
        if top is None or not e:
            return [(x, {count + i: one, k: e * alpha[i] / x}) for i, x in c.items() if x], {k: -e}
        slope = c[top] / alpha[top]
        squares: list[Square] = [(e, {k: one, count + top: slope / e})]
        squares += [
            (x, {count + i: one, count + top: -slope * alpha[i] / x}) for i, x in c.items() if i != top
        ]
        return squares, {count + top: slope}

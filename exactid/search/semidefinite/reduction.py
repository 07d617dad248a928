"""Remove the variables that have no choice, so that the problem which is left has an interior.

A variable that is correlated with no other has dᵢ = Σᵢᵢ. In CMTFA, dᵢ = 0 wherever a null vector of Σ is
not 0; the dependent variables are dropped, and those they depend on stay with their dᵢ fixed.
"""

import random

import numpy as np

from exactid.fields.field import Field
from exactid.fields.precision import kept_property
from exactid.kernel.factor.gaussian import column_total
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.views import support, supports

from .definite import Semidefinite, complement
from .problem import Problem, Scaled


class Reduction:
    """In Σ − D, the rows outside `variables` are `relations` times the rows in it."""

    def __init__(self, field: Field, sigma: Matrix, split: Semidefinite, constrained: bool) -> None:
        self.field, self.sigma, self.constrained = field, sigma, constrained
        size, ring = sigma.height, sigma.ring
        self.isolated = [
            i for i, row in enumerate(sigma.rows) if len(row) <= field.degree and support(sigma, i) <= {i}
        ]
        dependent = complement([*split.basis, *self.isolated], size) if constrained else []
        self.variables = complement([*self.isolated, *dependent], size)
        self.others = complement(self.variables, size)
        self.relations = Matrix(ring, len(self.variables), [{} for _ in self.others])
        if dependent:
            place = {i: k for k, i in enumerate(complement(split.basis, size))}
            padded = stack([split.relations, Matrix.constant(ring, 0, 1, len(split.basis))])
            kept = complement(map(split.basis.index, set(self.isolated) & set(split.basis)), len(split.basis))
            self.relations = padded.take(place.get(i, -1) for i in self.others).columns(kept)
        fixed = set[int]().union(*supports(self.relations))
        self.free = np.array([k not in fixed for k in range(len(self.variables))], dtype=bool)
        self.dependent, self._split = dependent, split

    @property
    def condition(self) -> float:
        return self._split.condition if self.constrained else 0

    @kept_property
    def problem(self) -> Problem:
        scaled = self._split.core
        if self.variables != self._split.basis:
            scaled = Scaled(self.field, self.sigma.take(self.variables).columns(self.variables))
        return Problem(scaled, self.free, self.constrained)

    @kept_property
    def totals(self) -> tuple[Matrix, Matrix]:
        """1ᵀΣ1, and the part of 1ᵀ(Σ − D)1 that is not the reduced trace."""
        total = column_total(self.sigma.row_sums())
        return total, total - column_total(self.sigma.diagonal().take(self.variables + self.isolated))

    def spread(self, rows: Matrix) -> Matrix:
        """Row vectors on the reduced variables, with zeros for the others."""
        return rows @ Matrix.identity(rows.ring, self.sigma.height).take(self.variables)

    def full_d(self, field: Field, d: Matrix) -> Matrix:
        """The column d of all variables, from that of the reduced ones over a field that holds Σ."""
        variances = field.embed(self.sigma.diagonal(), self.field)
        parts = stack([d, variances.take(self.isolated), Matrix.constant(field.ring, 0)])
        place = {i: k for k, i in enumerate(self.variables + self.isolated)}
        return parts.take(place.get(i, -1) for i in range(self.sigma.height))

    @kept_property
    def null_vector(self) -> Matrix:
        """A row v with Σv = 0 and |vᵢ| ≥ 1 on every dependent or fixed variable, if there are any."""
        ring, size = self.sigma.ring, self.sigma.height
        if not self.dependent:
            return Matrix(ring, size, [])
        basis = Matrix.identity(ring, size).take(self.others) - self.spread(self.relations)
        involved = len(self.dependent) + int((~self.free).sum())
        choose, largest = random.Random(0).randint, 1
        places = [self.others.index(i) for i in self.dependent]
        while True:
            vector = Matrix(ring, len(self.others), [{k: choose(1, largest) for k in places}]) @ basis
            if len(entries := self.field.entries(vector)[0]) == involved:
                break
            largest *= 2
        smallest = min(entry * entry.sign() for entry in entries.values())
        return vector.times(self.field.matrix([[smallest.inverse()]])).reduced()

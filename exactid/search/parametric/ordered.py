"""FLINT's polynomials in a term order of our choice, to and from kernel matrices.

Buchberger's algorithm needs that choice, and i and θ as variables. All other code uses numbers of a field.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import lcm
from operator import sub
from typing import Any

from flint import fmpq_mat, fmpq_mpoly_ctx

from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring

Polynomial = Any  # an fmpq_mpoly


class OrderedRing:
    """The variables are the parameters, i and θ. The `relations` are what i and θ satisfy."""

    def __init__(self, ring: Ring, order: str) -> None:
        self.ring, self.order, self.count = ring, order, len(ring.parameters)
        self.context = fmpq_mpoly_ctx.get(("x", self.count + 2), order)
        *self.parameters, i, theta = self.context.gens()
        self.zero, self.one = self.context.constant(0), self.context.constant(1)
        self.relations: list[Polynomial] = [i * i + 1] if ring.imaginary else []
        if ring.root:
            self.relations.append(sum(c * theta**k for k, c in enumerate(ring.root.polynomial)))

    def rows(self, matrix: Matrix) -> list[list[Polynomial]]:
        """The entries of a matrix that has no divisor."""
        table = []
        for row, denominator in enumerate(matrix.denominators):
            entries = [self.zero] * matrix.width
            for column, terms in views.row_entries(matrix, row).items():
                exponents = (views.exponents(key, self.count) for key in terms)
                spelled = {(*e[2:], e[1], e[0]): c for e, c in zip(exponents, terms.values(), strict=True)}
                entries[column] = self.context.from_dict(spelled) / denominator
            table.append(entries)
        return table

    def scalar(self, matrix: Matrix) -> Polynomial:
        return self.rows(matrix)[0][0]

    def sparse(self, rows: Iterable[Mapping[int, Polynomial]], width: int) -> Matrix:
        built, denominators = [], []
        for row in rows:
            terms = [
                (column, views.monomial([int(theta), int(i), *map(int, exponents)]), coefficient)
                for column, entry in row.items()
                for (*exponents, i, theta), coefficient in self.canonical(entry).terms()
            ]
            common = lcm(*{int(c.q) for _, _, c in terms})
            built.append([(column, name, int(c * common)) for column, name, c in terms])
            denominators.append(common)
        return views.from_terms(self.ring, width, built, denominators)

    def matrix(self, rows: Iterable[Sequence[Polynomial]], width: int) -> Matrix:
        return self.sparse((dict(enumerate(row)) for row in rows), width)

    def column(self, entries: Iterable[Polynomial]) -> Matrix:
        return self.sparse(({0: entry} for entry in entries), 1)

    def raising(self, polynomial: Polynomial, monomial: Sequence[int]) -> Polynomial:
        """The term that takes the leading term to a monomial that it divides."""
        gaps = tuple(map(sub, monomial, polynomial.monomial(0)))
        return self.context.term(1 / polynomial.leading_coefficient(), gaps)

    def homogeneous(self, polynomial: Polynomial) -> Polynomial:
        """Over ℚ the variable θ is idle, so it can fill up the degrees. It stands for 1."""
        degree = polynomial.total_degree()
        return self.context.from_dict({(*m[:-1], degree - sum(m[:-1])): c for m, c in polynomial.terms()})

    def canonical(self, polynomial: Polynomial) -> Polynomial:
        if not self.ring.root and polynomial.degrees()[-1] > 0:
            polynomial = polynomial.subs({self.count + 1: 1})
        for relation in self.relations:
            polynomial %= relation
        return polynomial


def primitive(polynomial: Polynomial) -> Polynomial:
    """The multiple with coprime integer coefficients, of which the leading one is positive."""
    monic = polynomial / polynomial.leading_coefficient()
    return monic * lcm(*(int(c.q) for c in monic.coeffs()))


def rational_relations(vectors: Sequence[Sequence[Polynomial]]) -> tuple[list[int], list[list[Any]]]:
    """The first vectors that are independent over ℚ, and the coordinates of every vector in those."""
    places: dict[object, int] = {}
    entries = [
        (places.setdefault((column, monomial), len(places)), index, coefficient)
        for index, vector in enumerate(vectors)
        for column, entry in enumerate(vector)
        for monomial, coefficient in entry.terms()
    ]
    matrix = fmpq_mat(len(places), len(vectors))
    for place, index, coefficient in entries:
        matrix[place, index] = coefficient
    echelon, rank = matrix.rref()
    coordinates = [[echelon[row, index] for row in range(rank)] for index in range(len(vectors))]
    kept: list[int] = []
    for index, column in enumerate(coordinates):
        if len(kept) < rank and column[len(kept)]:
            kept.append(index)
    return kept, coordinates

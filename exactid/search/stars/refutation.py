"""Search for a proof that some polynomial inequalities contradict each other.

The proof is a combination of their products, with positive weights, that adds up to 0. Floats choose the
products, the weights are then solved for exactly, and the kernel checks the sum. Finding none proves nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, islice
from math import prod
from typing import Any, NamedTuple

from exactid.fields import linear
from exactid.fields.field import Field, Number
from exactid.fields.polynomials import scaled, spelling

Proof = list[tuple[Fraction, Sequence[Any]]]
Known = tuple[Number, bool]  # a polynomial that is not negative, and whether it is positive
MAX_FACTORS = 64
MAX_PRODUCTS = 1_500
MAX_CELLS = 300_000


class Product(NamedTuple):
    """A product of facts. It is a column of the linear system, in which its coefficients are over `scale`."""

    value: Number
    key: str
    scale: Number
    coefficients: dict[tuple[int, ...], Number]
    floats: dict[tuple[int, ...], float]
    degree: int
    variables: set[int]
    strict: bool = False
    factors: Sequence[Any] = ()


class Refuter:
    """Refutes its base facts together with some more, which are numbered on from them."""

    def __init__(
        self,
        field: Field,
        facts: Sequence[Known],
        columns: dict[str, Product] | None = None,
        most_products: int = MAX_PRODUCTS,
    ) -> None:
        """Refuters over one field may share their `columns`."""
        self.field, self._most = field, most_products
        self._columns = {} if columns is None else columns
        self.base = self._products(facts, 0)
        self._alone: dict[tuple[str, bool], Proof | None] = {}

    def refute(self, extra: Sequence[Known] = ()) -> Proof | None:
        first = len(self.base)
        more = self._products(extra, first)
        if not more:
            return self._search(self.base)
        *path, last = more
        for other in path:
            if (other.strict or last.strict) and not other.value + last.value:
                return [(Fraction(1), other.factors), (Fraction(1), last.factors)]
        # What refutes the last fact alone does so in every case, whatever its number there.
        key = last.key, last.strict
        if key not in self._alone:
            self._alone[key] = self._search([*self.base, last._replace(factors=[first])])
        if proof := self._alone[key]:
            return [(c, [last.factors[0] if f == first else f for f in factors]) for c, factors in proof]
        return self._search([*self.base, *more]) if path else None

    def _product(self, value: Number, strict: bool, factors: Sequence[Any]) -> Product:
        if (key := spelling(value)) not in self._columns:
            scale, coefficients = scaled(value)
            floats = {powers: float(c) for powers, c in coefficients.items()}
            variables = {i for powers in floats for i, power in enumerate(powers) if power}
            degree = max(map(sum, floats), default=0)
            self._columns[key] = Product(value, key, scale, coefficients, floats, degree, variables)
        return self._columns[key]._replace(strict=strict, factors=factors)

    def _products(self, facts: Sequence[Known], first: int) -> list[Product]:
        return [self._product(value, strict, [i]) for i, (value, strict) in enumerate(facts, first)]

    def _search(self, facts: list[Product]) -> Proof | None:
        strictest = {fact.key: fact for fact in sorted(facts, key=lambda fact: fact.strict)}
        distinct = list(strictest.values())
        if proof := self._combine(distinct):
            return proof
        degree = max(fact.degree for fact in facts)
        if degree < 2:
            return None
        varying = [fact for fact in distinct if fact.degree]
        near = [fact for fact in varying if fact.variables <= facts[-1].variables]
        for chosen in [near, varying] if len(near) < len(varying) else [varying]:
            products = list(islice(self._multiples(chosen, degree), self._most))
            if proof := self._combine(distinct + products):
                return proof
        return None

    def _multiples(self, facts: list[Product], degree: int) -> Iterator[Product]:
        """Products of several facts, up to a degree and with the fewest factors first."""
        for count in range(2, min(degree, MAX_FACTORS) + 1):
            for chosen in islice(combinations_with_replacement(facts, count), 20 * self._most):
                if sum(fact.degree for fact in chosen) <= degree:
                    value = prod((fact.value for fact in chosen), start=self.field.one)
                    factors = [fact.factors[0] for fact in chosen]
                    yield self._product(value, all(fact.strict for fact in chosen), factors)

    def _monomials(self, products: list[Product]) -> Iterator[Product]:
        """The monomials that occur and have a known sign: squares, times parameters of known sign."""
        signed: dict[int, Product] = {}
        for product in sorted(products, key=lambda product: product.strict):
            if product.degree == len(product.floats) == 1:
                signed[min(product.variables)] = product
        for powers in dict.fromkeys(powers for product in products for powers in product.floats):
            if not 2 <= sum(powers) <= MAX_FACTORS:
                continue
            known = [signed[i] for i, power in enumerate(powers) if i in signed for _ in range(power)]
            free = {
                self.field.parameters[i]: power for i, power in enumerate(powers) if power and i not in signed
            }
            if any(power % 2 for power in free.values()):
                continue
            root = prod(
                (self.field.parameter(x) ** (power // 2) for x, power in free.items()), start=self.field.one
            )
            value = prod((fact.value for fact in known), start=root * root)
            factors = [fact.factors[0] for fact in known]
            if free:
                factors.append({"square": self.field.matrix([[root]])})
            yield self._product(value, not free and all(fact.strict for fact in known), factors)

    def _combine(self, products: list[Product]) -> Proof | None:
        """Weights under which the products add up to 0, and those of the strict ones to 1."""
        import numpy
        from scipy.optimize import nnls

        products = [
            self._product(self.field.one, True, []),
            *products,
            *self._monomials(products),
        ]
        rows = dict.fromkeys(powers for product in products for powers in product.floats)
        if len(rows) * len(products) > MAX_CELLS + 3_000 * len(self.field.parameters):
            return None
        place = {powers: i for i, powers in enumerate(rows)}
        table, target = numpy.zeros((len(rows) + 1, len(products))), numpy.zeros(len(rows) + 1)
        for j, product in enumerate(products):
            for powers, value in product.floats.items():
                table[place[powers], j] = value
            table[-1, j] = product.strict
        target[-1] = 1
        try:
            weights, residual = nnls(table, target)
        except RuntimeError:
            return None
        if residual > 1e-7:
            return None
        # The constant comes last. It takes up a margin that is too thin for floats.
        return self._exact([products[j] for j in numpy.flatnonzero(weights > 1e-11) if j] + products[:1])

    def _exact(self, products: list[Product]) -> Proof | None:
        constants = self.field.constants
        monomials = dict.fromkeys(powers for product in products for powers in product.floats)
        rows: list[list[Any]] = [[p.coefficients.get(powers, 0) for p in products] for powers in monomials]
        rows.append([int(product.strict) for product in products])
        target = constants.matrix([[0]] * len(monomials) + [[1]])
        solution = linear.solve(constants, constants.matrix(rows), target)
        if solution is None or solution.negative_entry():
            return None
        proof: Proof = []
        for product, (found,) in zip(products, constants.numbers(solution), strict=True):
            weight = found / product.scale
            if fraction := weight.fraction():
                proof.append((fraction, product.factors))
            elif weight:
                proof.append((Fraction(1), [*product.factors, {"constant": self.field.matrix([[weight]])}]))
        return proof

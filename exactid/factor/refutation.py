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
from exactid.kernel.factor.inequality import MAX_FACTORS

Proof = list[tuple[Fraction, list[Any]]]
Known = tuple[Number, bool]  # a polynomial that is not negative, and whether it is positive
MAX_PRODUCTS = 1_500
MAX_CELLS = 300_000


class Polynomial:
    """A polynomial divided by its `scale`, so that its largest coefficient has size 1."""

    def __init__(self, value: Number) -> None:
        coefficients = value.coefficients()
        self.value = value
        self.scale = max(map(abs, coefficients.values()), default=value.field.constants.one)
        self.coefficients = {powers: c / self.scale for powers, c in coefficients.items()}
        self.floats = {powers: float(c) for powers, c in self.coefficients.items()}
        self.degree = max(map(sum, coefficients), default=0)
        self.variables = {i for powers in coefficients for i, power in enumerate(powers) if power}


class Product(NamedTuple):
    polynomial: Polynomial
    strict: bool
    factors: list[Any]


class Refuter:
    """Refutes its base facts together with some more, which are numbered on from them."""

    def __init__(self, field: Field, facts: Sequence[Known]) -> None:
        self.field, self._polynomials = field, dict[str, Polynomial]()
        self.base = self._products(facts, 0)
        self._alone: dict[tuple[int, bool], Proof | None] = {}

    def refute(self, extra: Sequence[Known] = ()) -> Proof | None:
        first = len(self.base)
        more = self._products(extra, first)
        if not more:
            return self._search(self.base)
        *path, last = more
        for other in path:
            if (other.strict or last.strict) and not other.polynomial.value + last.polynomial.value:
                return [(Fraction(1), other.factors), (Fraction(1), last.factors)]
        # What refutes the last fact alone does so in every case, whatever its number there.
        key = id(last.polynomial), last.strict
        if key not in self._alone:
            self._alone[key] = self._search([*self.base, last._replace(factors=[first])])
        if proof := self._alone[key]:
            return [(c, [last.factors[0] if f == first else f for f in factors]) for c, factors in proof]
        return self._search([*self.base, *more]) if path else None

    def _polynomial(self, value: Number) -> Polynomial:
        text = str(value.real)
        if text not in self._polynomials:
            self._polynomials[text] = Polynomial(value)
        return self._polynomials[text]

    def _products(self, facts: Sequence[Known], first: int) -> list[Product]:
        return [
            Product(self._polynomial(value), strict, [i]) for i, (value, strict) in enumerate(facts, first)
        ]

    def _search(self, facts: list[Product]) -> Proof | None:
        strictest = {id(fact.polynomial): fact for fact in sorted(facts, key=lambda fact: fact.strict)}
        distinct = list(strictest.values())
        if proof := self._combine(distinct):
            return proof
        degree = max(fact.polynomial.degree for fact in facts)
        if degree < 2:
            return None
        varying = [fact for fact in distinct if fact.polynomial.degree]
        near = [fact for fact in varying if fact.polynomial.variables <= facts[-1].polynomial.variables]
        for chosen in [near, varying][len(near) == len(varying) :]:
            products = list(islice(self._multiples(chosen, degree), MAX_PRODUCTS))
            if proof := self._combine(distinct + products):
                return proof
        return None

    def _multiples(self, facts: list[Product], degree: int) -> Iterator[Product]:
        """Products of several facts, up to a degree and with the fewest factors first."""
        for count in range(2, min(degree, MAX_FACTORS) + 1):
            for chosen in islice(combinations_with_replacement(facts, count), 20 * MAX_PRODUCTS):
                if sum(fact.polynomial.degree for fact in chosen) <= degree:
                    value = prod((fact.polynomial.value for fact in chosen), start=self.field.one)
                    factors = [fact.factors[0] for fact in chosen]
                    yield Product(self._polynomial(value), all(fact.strict for fact in chosen), factors)

    def _monomials(self, products: list[Product]) -> Iterator[Product]:
        """The monomials that occur and have a known sign: squares, times parameters of known sign."""
        signed: dict[int, Product] = {}
        for product in sorted(products, key=lambda product: product.strict):
            if product.polynomial.degree == len(product.polynomial.floats) == 1:
                signed[min(product.polynomial.variables)] = product
        for powers in dict.fromkeys(powers for product in products for powers in product.polynomial.floats):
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
            value = prod((fact.polynomial.value for fact in known), start=root * root)
            factors = [fact.factors[0] for fact in known] + [{"square": self.field.matrix([[root]])}] * bool(
                free
            )
            yield Product(self._polynomial(value), not free and all(fact.strict for fact in known), factors)

    def _combine(self, products: list[Product]) -> Proof | None:
        """Weights under which the products add up to 0, and those of the strict ones to 1."""
        import numpy
        from scipy.optimize import nnls

        products = [
            Product(self._polynomial(self.field.one), True, []),
            *products,
            *self._monomials(products),
        ]
        rows = dict.fromkeys(powers for product in products for powers in product.polynomial.floats)
        if len(rows) * len(products) > MAX_CELLS + 3_000 * len(self.field.parameters):
            return None
        place = {powers: i for i, powers in enumerate(rows)}
        table, target = numpy.zeros((len(rows) + 1, len(products))), numpy.zeros(len(rows) + 1)
        for j, product in enumerate(products):
            for powers, value in product.polynomial.floats.items():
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
        monomials = dict.fromkeys(powers for product in products for powers in product.polynomial.floats)
        rows: list[list[Any]] = [
            [p.polynomial.coefficients.get(powers, 0) for p in products] for powers in monomials
        ]
        rows.append([int(product.strict) for product in products])
        target = constants.matrix([[0]] * len(monomials) + [[1]])
        solution = linear.solve(constants, constants.matrix(rows), target)
        if solution is None or solution.negative_entry():
            return None
        proof: Proof = []
        for product, (found,) in zip(products, constants.numbers(solution), strict=True):
            weight = found / product.polynomial.scale
            if fraction := weight.fraction():
                proof.append((fraction, product.factors))
            elif weight:
                proof.append((Fraction(1), [*product.factors, {"constant": self.field.matrix([[weight]])}]))
        return proof

"""Split an element of a real field into the terms that a person would write."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import Any

from flint import fmpq, fmpq_poly, fmpz, fmpz_mat, nmod_mat

from exactid.fields.precision import kept_property
from exactid.fields.rationals import as_fraction
from exactid.fields.real import Cosine, Radical, RealField, surd, surd_product
from exactid.fields.univariate import coordinates, powers, small_factors

PRIME = (1 << 62) - 57


@dataclass(frozen=True)
class Angle:
    """cos(turn·π) or sin(turn·π)."""

    name: str
    turn: Fraction


@dataclass(frozen=True)
class Power:
    atom: Any
    exponent: int


Factor = Angle | Power
Product = tuple[tuple[Factor, ...], fmpq_poly]


class Basis:
    """Products of square roots of integers, cosines and powers of other atoms, the simplest first."""

    def __init__(self, field: RealField) -> None:
        self.field = field
        one: Product = ((), fmpq_poly([1]))
        surds: list[Product] = [((Power(surd(n), 1),), field.value(surd(n))) for n in _radicands(field)]
        self.products = _independent([one, *surds], field.degree)
        self.by_direction = {_direction(product[1]): product for product in self.products[1:]}
        for atom in field.atoms:
            if isinstance(atom, Cosine):
                family = _angles(field, atom.order)
            elif isinstance(atom, Radical) and atom.is_surd:
                continue
            else:
                length = len(atom.polynomial(field)) - 1
                values = powers(field.value(atom), length, field.modulus)
                family = [((Power(atom, k),), values[k]) for k in range(1, length)]
            grown = [
                ((*factors, *more), value * other % field.modulus)
                for more, other in family
                for factors, value in self.products
            ]
            for product in sorted(grown, key=lambda product: len(product[0])):
                if product[1].degree() > 0:
                    self.by_direction.setdefault(_direction(product[1]), product)
            self.products = _independent(self.products + grown, field.degree)

    @kept_property
    def inverse(self) -> tuple[fmpz_mat, fmpz]:
        """From coordinates in powers of θ to coordinates in the products, over one denominator."""
        return coordinates([value for _, value in self.products], self.field.degree).inv().numer_denom()

    def decompose(self, element: fmpq_poly) -> list[tuple[fmpq, tuple[Factor, ...]]]:
        """A rational number plus a multiple of one product, if that is possible; else in the basis."""
        if single := self.by_direction.get(_direction(element)):
            factors, value = single
            multiple = element.leading_coefficient() / value.leading_coefficient()
            return [(element[0] - multiple * value[0], ()), (multiple, factors)]
        inverse, denominator = self.inverse
        weights = coordinates([element.numer()], self.field.degree).numer_denom()[0] * inverse
        return [
            (fmpq(weight, denominator * element.denom()), factors)
            for weight, (factors, _) in zip(weights.entries(), self.products, strict=True)
        ]


_basis = lru_cache(maxsize=256)(Basis)


def decompose(field: RealField, element: fmpq_poly) -> list[tuple[Fraction, tuple[Factor, ...]]]:
    terms = [(element[0], ())] if element.degree() < 1 else _basis(field).decompose(element)
    return [(as_fraction(c), factors) for c, factors in terms if c]


def _direction(element: fmpq_poly) -> tuple[fmpz, ...]:
    """The same for two elements if each is a rational number plus a multiple of the other."""
    tail = element.numer().right_shift(1)
    return tuple((tail // (tail.content() if tail.leading_coefficient() > 0 else -tail.content())).coeffs())


def _independent(products: list[Product], degree: int) -> list[Product]:
    """Each product that is independent of those before it modulo a large prime, and so over ℚ."""
    numerators = [value.numer() for _, value in products]
    echelon, rank = nmod_mat([[value[k] for value in numerators] for k in range(degree)], PRIME).rref()
    return [products[next(j for j in range(i, len(products)) if echelon[i, j])] for i in range(rank)]


def _radicands(field: RealField) -> list[int]:
    """The integers whose square roots plainly lie in the field."""
    found = {1}
    for atom in field.atoms:
        new = []
        if isinstance(atom, Cosine):
            # √n lies in a cyclotomic field exactly when its discriminant divides the order.
            candidates = (n for n in range(2, atom.order + 1) if fmpz(n).moebius_mu())
            new = [n for n in candidates if atom.order % (n if n % 4 == 1 else 4 * n) == 0]
        elif isinstance(atom, Radical) and not atom.needs and atom.index % 2 == 0:
            new = [prod(p for p, n in small_factors(atom.coefficients[0]) if n % 2)]
        for n in new:
            found |= {surd_product(n, other)[0] for other in found}
    return sorted(found - {1})


def _angles(field: RealField, order: int) -> list[Product]:
    """The cosines of the multiples of 2π/order, each as the cosine or sine of the simplest acute angle."""
    found: dict[Angle, fmpq_poly] = {}
    first = field.value(Cosine(order))
    previous, current = fmpq_poly([2]), first
    for multiple in range(1, order // 2 + 1):
        turn = Fraction(2 * multiple, order)
        acute = min(turn, 1 - turn)
        other = Fraction(1, 2) - acute
        if current.degree() > 0:
            angle = Angle("sin", other) if other.denominator < acute.denominator else Angle("cos", acute)
            found.setdefault(angle, current / (2 if acute == turn else -2))
        previous, current = current, (current * first - previous) % field.modulus
    simplest = sorted(found, key=lambda angle: (angle.turn.denominator, angle.name, angle.turn))
    return [((angle,), found[angle]) for angle in simplest]

"""Real number fields ℚ(θ), each built by adjoining atoms one at a time.

An atom is a real algebraic number. It gives a squarefree monic polynomial that it satisfies, with
coefficients in any field that holds its `needs`, and balls of any accuracy that tell it from the other roots.

An element is an `fmpq_poly` in θ of lower degree than θ's minimal polynomial, so it is zero exactly when
it is the zero polynomial. Balls only choose among roots and give the signs of non-zero elements.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import count
from math import gcd, lcm
from typing import Any

from flint import arb, arb_poly, fmpq, fmpq_poly, fmpz, fmpz_poly

from exactid.fields.limits import (
    MAX_ALGEBRA_BITS,
    MAX_ALGEBRA_DEGREE,
    MAX_FIELD_DEGREE,
    MAX_POLYNOMIAL_BITS,
    field_too_large,
    polynomial_too_long,
)
from exactid.fields.precision import kept_property, working_precision
from exactid.fields.roots import root_ball
from exactid.fields.univariate import (
    X,
    combine,
    coordinates,
    evaluate,
    factors_exceed,
    generate_algebra,
    integers,
    integral_scale,
    powers,
    precisions,
    vanishing_factor,
)
from exactid.kernel.reading import MAX_FIELD_BITS
from exactid.kernel.root import RealRoot
from exactid.kernel.theorem import Rejected


@dataclass(frozen=True)
class Cosine:
    """2·cos(2π/order)."""

    order: int
    needs = ()

    def polynomial(self, field: RealField) -> list[fmpq_poly]:
        return [fmpq_poly([c]) for c in fmpz_poly.cos_minpoly(self.order).coeffs()]

    def ball(self, bits: int) -> arb:
        with working_precision(bits):
            return 2 * arb.cos_pi_fmpq(fmpq(2, self.order))

    def rank(self) -> tuple[Any, ...]:
        return 0, 0, -self.order


@dataclass(frozen=True)
class Radical:
    """The positive root of a positive element of `base` with these integer coefficients and denominator."""

    base: RealField
    coefficients: tuple[int, ...]
    denominator: int
    index: int

    @property
    def needs(self) -> tuple[Atom, ...]:
        return self.base.atoms

    @property
    def radicand(self) -> fmpq_poly:
        return fmpq_poly(list(self.coefficients), self.denominator)

    @property
    def is_surd(self) -> bool:
        """Whether this is the square root of an integer."""
        return self.index == 2 and not self.needs

    def is_power_of(self, other: Radical) -> bool:
        return other.index % self.index == 0 and self.base is other.base and self.radicand == other.radicand

    def polynomial(self, field: RealField) -> list[fmpq_poly]:
        radicand = field.embed(self.radicand, self.base)
        return [-radicand, *[fmpq_poly()] * (self.index - 1), fmpq_poly([1])]

    def ball(self, bits: int) -> arb:
        with working_precision(bits):
            return self.base.ball(self.radicand, bits).root(self.index)

    def rank(self) -> tuple[Any, ...]:
        """A radical comes after all that it needs."""
        below = [atom.rank() for atom in self.needs]
        depth = max((rank[0] + 1 for rank in below), default=0)
        return depth, 1 if self.is_surd else 2, -self.index, self.coefficients, self.denominator, below


@dataclass(frozen=True)
class PolynomialRoot:
    """A real root of an irreducible integer polynomial, counted from the lowest."""

    coefficients: tuple[int, ...]
    position: int
    needs = ()

    def polynomial(self, field: RealField) -> list[fmpq_poly]:
        return [fmpq_poly([c], self.coefficients[-1]) for c in self.coefficients]

    def ball(self, bits: int) -> arb:
        return root_ball(self.coefficients, self.position, bits)

    def rank(self) -> tuple[Any, ...]:
        """A root of high degree goes first: its field most likely holds the other atoms."""
        return (
            0,
            -1 if len(self.coefficients) > 32 else 3,
            -len(self.coefficients),
            self.coefficients,
            self.position,
        )


Atom = Cosine | Radical | PolynomialRoot


class RealField:
    """The field that `atoms` generate. θ is the sum of weights[k]·atoms[k], an algebraic integer."""

    def __init__(self, atoms: tuple[Atom, ...], weights: Sequence[int], modulus: fmpq_poly) -> None:
        self.atoms, self.weights, self.modulus = atoms, tuple(weights), modulus
        self.degree: int = modulus.degree()
        self.parent: RealField | None = None  # the field of all atoms but the last
        self._values: dict[Atom, fmpq_poly] = {}
        self._thetas: dict[int, arb] = {}
        self._powers: dict[RealField, list[fmpq_poly]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return tower, (self.atoms,)

    @kept_property
    def root(self) -> RealRoot | None:
        """θ as the kernel names it, on the first interval of a fixed sequence that the kernel accepts."""
        if self.degree == 1:
            return None
        polynomial = integers(self.modulus.numer())
        for bits in precisions(4):
            below = self._floor(X * (1 << bits))
            if max(map(int.bit_length, [*polynomial, below, 1 << bits])) * len(polynomial) >= MAX_FIELD_BITS:
                break
            try:
                return RealRoot(polynomial, Fraction(below, 1 << bits), Fraction(below + 1, 1 << bits))
            except Rejected:
                continue
        raise polynomial_too_long()

    @kept_property
    def generator(self) -> tuple[Any, ...]:
        """Fields with the same generator spell every element alike, whatever their atoms."""
        return (self.root.polynomial, self.root.low, self.root.high) if self.root else ()

    def _floor(self, irrational: fmpq_poly) -> int:
        for bits in precisions():
            with working_precision(bits):
                floor = self.ball(irrational, bits).floor().unique_fmpz()
            if floor is not None:
                break
        return int(floor or 0)

    def theta(self, bits: int) -> arb:
        if bits not in self._thetas:
            with working_precision(bits):
                terms = (w * atom.ball(bits) for w, atom in zip(self.weights, self.atoms, strict=True) if w)
                self._thetas[bits] = sum(terms, arb(0))
        return self._thetas[bits]

    def ball(self, element: fmpq_poly, bits: int) -> arb:
        """A ball around the element, with a relative accuracy of at least `bits`."""
        for working in precisions():
            if working > bits:
                with working_precision(working):
                    ball = arb_poly(element.numer())(self.theta(working)) / element.denom()
                if ball.rel_accuracy_bits() >= bits:
                    break
        return ball

    def sign(self, element: fmpq_poly) -> int:
        value = arb_poly(element.numer())(self.theta(64))
        if element and value.contains(0):
            value = self.ball(element, 2)
        return (value > 0) - (value < 0)

    def inverse(self, element: fmpq_poly) -> fmpq_poly:
        inverse: fmpq_poly = element.xgcd(self.modulus)[1]
        return inverse

    def cosine(self, multiple: int, order: int) -> fmpq_poly:
        """2·cos(2π·multiple/order)."""
        chebyshev = fmpq_poly(fmpz_poly.chebyshev_t(multiple))
        return 2 * evaluate(chebyshev, self.value(Cosine(order)) / 2, self.modulus)

    def value(self, atom: Atom) -> fmpq_poly:
        """An atom that lies in this field, as an element."""
        if not self._recall(atom) and extend(self, atom) is not self:
            raise ValueError("the field does not hold the number")
        return self._values[atom]

    def _recall(self, atom: Atom) -> bool:
        """Whether the atom follows at once from those of the field, which spares a factorisation."""
        if atom in self._values:
            return True
        below = self.parent
        while below and atom not in below._values:
            below = below.parent
        if below:
            self._values[atom] = self.embed(below._values[atom], below)
            return True
        for known, value in list(self._values.items()):
            match atom, known:
                case Cosine(), Cosine() if known.order % atom.order == 0:
                    self._values[atom] = self.cosine(known.order // atom.order, known.order)
                    return True
                case Radical(), Radical() if atom.is_power_of(known):
                    self._values[atom] = value ** (known.index // atom.index) % self.modulus
                    return True
                case Radical(is_surd=True), Radical(is_surd=True):
                    other, common = surd_product(atom.coefficients[0], known.coefficients[0])
                    if surd(other) in self._values:
                        factor = known.coefficients[0] // common
                        self._values[atom] = value * self._values[surd(other)] % self.modulus / factor
                        return True
        return False

    def join(self, other: RealField) -> RealField:
        if other is self or other.degree == 1:
            return self
        if self.degree == 1:
            return other
        return self if self.generator == other.generator else generated(frozenset(self.atoms + other.atoms))

    def embed(self, element: fmpq_poly, source: RealField) -> fmpq_poly:
        """An element of a subfield, as an element of this field."""
        if source is self or element.degree() < 1 or source.generator == self.generator:
            return element
        if source not in self._powers:
            terms = (w * self.value(atom) for w, atom in zip(source.weights, source.atoms, strict=True) if w)
            self._powers[source] = powers(sum(terms, fmpq_poly()), source.degree, self.modulus)
        return combine(element, self._powers[source])


BASE = RealField((), (), X)


def surd(radicand: int) -> Radical:
    return Radical(BASE, (radicand,), 1, 2)


def surd_product(first: int, second: int) -> tuple[int, int]:
    """(n, c) with √first·√second = c·√n."""
    common = gcd(first, second)
    return first * second // common**2, common


def join_reals(fields: Iterable[RealField]) -> RealField:
    """The largest go first, so that few are built on the way."""
    return reduce(RealField.join, sorted(dict.fromkeys(fields), key=lambda field: -field.degree), BASE)


def tower(atoms: Iterable[Atom]) -> RealField:
    return reduce(extend, atoms, BASE)


@lru_cache(maxsize=1024)
def generated(atoms: frozenset[Atom]) -> RealField:
    """The field of a set of atoms, whose θ does not depend on the order in which they were met.

    The cosines of two orders with a common factor above 2 generate the cosines of their least common
    multiple, and that field is known without any algebra.
    """
    orders: set[int] = set()
    for order in (atom.order for atom in atoms if isinstance(atom, Cosine)):
        while linked := {other for other in orders if gcd(order, other) > 2}:
            orders -= linked
            order = lcm(order, *linked)
        orders.add(order)
    degree = 1
    for order in orders:
        if order > 16 * MAX_FIELD_DEGREE:
            raise field_too_large()
        degree *= int(fmpz(order).euler_phi()) // 2
    if degree > MAX_FIELD_DEGREE:
        raise field_too_large()
    radicals = [atom for atom in atoms if isinstance(atom, Radical)]
    implied = {atom for atom in radicals for other in radicals if atom != other and atom.is_power_of(other)}
    others = [atom for atom in atoms - implied if not isinstance(atom, Cosine)]
    return tower(sorted([*map(Cosine, orders), *others], key=lambda atom: atom.rank()))


@lru_cache(maxsize=4096)
def extend(field: RealField, atom: Atom) -> RealField:
    """The field with one more atom, or the field itself if it holds the atom already.

    With g the atom's polynomial, some γ = x + c·θ generates the algebra field[x]/g. The factor of γ's
    polynomial that vanishes at the atom + c·θ gives the new field, with θ and x as polynomials in γ.
    """
    if field._recall(atom):
        return field
    relation = atom.polynomial(field)
    size = field.degree * (len(relation) - 1)
    room = MAX_FIELD_DEGREE // field.degree
    if size > MAX_FIELD_DEGREE and (
        size > MAX_ALGEBRA_DEGREE or factors_exceed(field.modulus, relation, room)
    ):
        raise field_too_large()
    bits = max(c.numer().height_bits() + c.denom().bit_length() for c in atom.polynomial(tower(atom.needs)))
    bits = max(bits, field.modulus.numer().height_bits() // field.degree)
    if bits * size > MAX_POLYNOMIAL_BITS or bits * size**2 > MAX_ALGEBRA_BITS:
        raise polynomial_too_long()
    shifts = count(0 if atom.needs or field is BASE else 1)
    shift, (polynomial, theta, value) = next(
        (shift, found) for shift in shifts if (found := generate_algebra(field.modulus, relation, shift))
    )
    factor = vanishing_factor(polynomial.numer(), lambda bits: atom.ball(bits) + shift * field.theta(bits))
    degree, modulus = factor.degree(), fmpq_poly(factor) / factor.leading_coefficient()
    if degree > MAX_FIELD_DEGREE:
        raise field_too_large()
    theta, value = theta % modulus, value % modulus
    if degree == field.degree:
        basis = coordinates(powers(theta, degree, modulus), degree).transpose()
        field._values[atom] = fmpq_poly(basis.solve(coordinates([value], degree).transpose()).entries())
        return field
    scale = integral_scale(modulus)
    weights = [scale * shift * weight for weight in field.weights]
    larger = RealField((*field.atoms, atom), [*weights, scale], modulus(X / scale) * scale**degree)
    larger.parent = field
    images = larger._powers[field] = powers(theta(X / scale), field.degree, larger.modulus)
    larger._values = {known: combine(element, images) for known, element in list(field._values.items())}
    larger._values[atom] = value(X / scale)
    return larger

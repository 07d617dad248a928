"""Real number fields ℚ(θ), each built by adjoining atoms one at a time.

An element is an `fmpq_poly` in θ of lower degree than θ's minimal polynomial, so it is zero exactly when
it is the zero polynomial. Balls only choose among roots and give the signs of non-zero elements.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from itertools import count
from math import gcd, lcm
from typing import Any

from flint import acb, acb_poly, arb, arb_poly, ctx, fmpq_mat, fmpq_poly, fmpz, fmpz_poly, nmod_poly

from exactid.fields.atoms import Atom, Cosine, Radical
from exactid.fields.errors import InputError
from exactid.fields.limits import (
    MAX_ALGEBRA_BITS,
    MAX_ALGEBRA_DEGREE,
    MAX_FIELD_DEGREE,
    MAX_POLYNOMIAL_BITS,
    field_too_large,
)
from exactid.kernel.reading import MAX_FIELD_BITS
from exactid.kernel.root import RealRoot
from exactid.kernel.theorem import Rejected

X = fmpq_poly([0, 1])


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

    @cached_property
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

    @cached_property
    def generator(self) -> tuple[Any, ...]:
        """Fields with the same generator spell every element alike, whatever their atoms."""
        return (self.root.polynomial, self.root.low, self.root.high) if self.root else ()

    def _floor(self, irrational: fmpq_poly) -> int:
        for bits in precisions():
            with ctx.workprec(bits):
                floor = self.ball(irrational, bits).floor().unique_fmpz()
            if floor is not None:
                break
        return int(floor or 0)

    def theta(self, bits: int) -> arb:
        if bits not in self._thetas:
            with ctx.workprec(bits):
                terms = (w * atom.ball(bits) for w, atom in zip(self.weights, self.atoms, strict=True) if w)
                self._thetas[bits] = sum(terms, arb(0))
        return self._thetas[bits]

    def ball(self, element: fmpq_poly, bits: int) -> arb:
        """A ball around the element, with a relative accuracy of at least `bits`."""
        for working in precisions():
            if working > bits:
                with ctx.workprec(working):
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
    if size > MAX_FIELD_DEGREE and (size > MAX_ALGEBRA_DEGREE or _surely_too_large(field, relation)):
        raise field_too_large()
    bits = max(c.numer().height_bits() + c.denom().bit_length() for c in atom.polynomial(tower(atom.needs)))
    bits = max(bits, field.modulus.numer().height_bits() // field.degree)
    if bits * size > MAX_POLYNOMIAL_BITS or bits * size**2 > MAX_ALGEBRA_BITS:
        raise polynomial_too_long()
    shifts = count(0 if atom.needs or field is BASE else 1)
    shift, (polynomial, theta, value) = next(
        (shift, found) for shift in shifts if (found := _generate_algebra(field, relation, shift))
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
    scale = _integral_scale(modulus)
    weights = [scale * shift * weight for weight in field.weights]
    larger = RealField((*field.atoms, atom), [*weights, scale], modulus(X / scale) * scale**degree)
    larger.parent = field
    images = larger._powers[field] = powers(theta(X / scale), field.degree, larger.modulus)
    larger._values = {known: combine(element, images) for known, element in list(field._values.items())}
    larger._values[atom] = value(X / scale)
    return larger


def _surely_too_large(field: RealField, relation: Sequence[fmpq_poly]) -> bool:
    """Whether every factor of the relation would give too large a field, which makes a refusal quick.

    Where θ has a simple root modulo a prime, a factor's degree is a sum of the degrees of factors there.
    """
    possible, tries = set(range(1, MAX_FIELD_DEGREE // field.degree + 1)), 0
    for prime in filter(lambda n: fmpz(n).is_prime(), range(1001, 20_000, 2)):
        roots = [root for root, repeats in nmod_poly(field.modulus.numer(), prime).roots() if repeats == 1]
        if not roots or any(c.denom() % prime == 0 for c in relation):
            continue
        for root in roots[:4]:
            image = [nmod_poly(c.numer(), prime)(root) / int(c.denom() % prime) for c in relation]
            sums = {0}
            for factor, repeats in nmod_poly(image, prime).factor()[1]:
                for _ in range(repeats):
                    sums |= {total + factor.degree() for total in sums}
            possible &= sums
            tries += 1
        if not possible or tries >= 16:
            break
    return not possible


def _generate_algebra(field: RealField, relation: Sequence[fmpq_poly], shift: int) -> list[fmpq_poly] | None:
    """The polynomial of γ = x + shift·θ, then θ and x in terms of γ; None if γ generates too little."""
    zero, length = fmpq_poly(), len(relation) - 1
    size, step = field.degree * length, shift * X

    def times_x(element: list[fmpq_poly]) -> list[fmpq_poly]:
        return [lower - element[-1] * c for lower, c in zip([zero, *element[:-1]], relation, strict=False)]

    one = [fmpq_poly([1]), *[zero] * (length - 1)]
    elements = [one]
    for _ in range(size):
        last = elements[-1]
        elements.append([(a + b * step) % field.modulus for a, b in zip(times_x(last), last, strict=True)])
    elements += [[X % field.modulus, *one[1:]], times_x(one)]

    def columns(chosen: list[list[fmpq_poly]]) -> fmpq_mat:
        entries = [part[k] for element in chosen for part in element for k in range(field.degree)]
        return fmpq_mat(len(chosen), size, entries).transpose()

    try:
        solution = columns(elements[:size]).solve(columns(elements[size:]))
    except ZeroDivisionError:
        return None
    top, theta, value = map(fmpq_poly, solution.transpose().tolist())
    return [X**size - top, theta, value]


def _integral_scale(monic: fmpq_poly) -> int:
    """A small integer whose product with a root of the polynomial is an algebraic integer."""
    scale, degree = 1, monic.degree()
    for power in range(1, degree + 1):
        for prime, exponent in small_factors(int((monic[degree - power] * scale**power).q)):
            scale *= prime ** -(-exponent // power)
    return scale


def small_factors(number: int) -> list[tuple[int, int]]:
    """Coprime factors with their exponents: the small primes, and what is left as a square if it is one."""
    found = []
    for factor, exponent in fmpz(number).factor(trial_limit=1000):
        while factor.is_square():
            factor, exponent = factor.isqrt(), 2 * exponent
        found.append((int(factor), int(exponent)))
    return found


def vanishing_factor(polynomial: fmpz_poly, ball: Callable[[int], arb | acb]) -> fmpz_poly:
    """The irreducible factor that vanishes at one of the polynomial's roots, which the balls close in on."""
    factors = [factor for factor, _ in polynomial.factor()[1]]
    for bits in precisions():
        if len(factors) <= 1:
            break
        with ctx.workprec(bits):
            point = acb(ball(bits))
            factors = [factor for factor in factors if acb_poly(factor)(point).contains(0)]
    return factors[0]


def precisions(start: int = 64) -> Iterator[int]:
    return (start << doubling for doubling in count())


def powers(element: fmpq_poly, length: int, modulus: fmpq_poly) -> list[fmpq_poly]:
    found = [fmpq_poly([1])]
    for _ in range(length - 1):
        found.append(found[-1] * element % modulus)
    return found


def combine(weights: fmpq_poly, elements: Sequence[fmpq_poly]) -> fmpq_poly:
    terms = (c * element for c, element in zip(weights.numer().coeffs(), elements, strict=False) if c)
    return sum(terms, fmpq_poly()) / weights.denom()


def evaluate(polynomial: fmpq_poly, element: fmpq_poly, modulus: fmpq_poly) -> fmpq_poly:
    return combine(polynomial, powers(element, polynomial.length(), modulus))


def coordinates(elements: Sequence[fmpq_poly | fmpz_poly], degree: int) -> fmpq_mat:
    """One row an element."""
    return fmpq_mat(len(elements), degree, [element[k] for element in elements for k in range(degree)])


def integers(polynomial: fmpz_poly) -> tuple[int, ...]:
    return tuple(map(int, polynomial.coeffs()))


def polynomial_too_long() -> InputError:
    return InputError("the numbers under the roots have too many digits for their field; use shorter ones")

"""The real algebraic numbers that generate fields.

An atom gives a squarefree monic polynomial that it satisfies, with coefficients in any field that holds
its `needs`, and balls of any accuracy that tell it from the other roots.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from flint import arb, ctx, fmpq, fmpq_poly, fmpz_poly

from exactid.fields.roots import root_ball

if TYPE_CHECKING:
    from exactid.fields.real import RealField


@dataclass(frozen=True)
class Cosine:
    """2·cos(2π/order)."""

    order: int
    needs = ()

    def polynomial(self, field: RealField) -> list[fmpq_poly]:
        return [fmpq_poly([c]) for c in fmpz_poly.cos_minpoly(self.order).coeffs()]

    def ball(self, bits: int) -> arb:
        with ctx.workprec(bits):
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
        with ctx.workprec(bits):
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

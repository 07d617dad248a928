"""One scalar of a field: (real + imag·i) / below.

Without parameters the two parts are `fmpq_poly` in θ. With them they are `fmpq_mpoly` in θ and the
parameters, and `below` is a monic polynomial in the parameters alone that shares no factor with both parts,
or None for 1. So each number has one spelling in its field.
"""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from flint import acb, ctx, fmpq, fmpq_poly

from exactid.fields.rationals import exact_midpoint as exact_midpoint
from exactid.fields.rationals import rational as rational
from exactid.fields.real import precisions

if TYPE_CHECKING:
    from exactid.fields.field import Field


NATIVE = (int, fmpq)  # what FLINT's polynomials take as they are


class Number:
    """An exact number. Arithmetic on numbers of two fields happens in their join."""

    __slots__ = ("_inverse", "below", "field", "imag", "real")

    def __init__(self, field: Field, real: Any, imag: Any, below: Any = None) -> None:
        if below is not None:
            common = below.gcd(real).gcd(imag) * below.leading_coefficient()
            real, imag, below = real / common, imag / common, below / common
            if below.is_one():
                below = None
        self.field, self.real, self.imag, self.below = field, real, imag, below
        self._inverse: Number | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self.field).from_terms, (self.field, *self.field.terms(self))

    def _with(self, other: Scalar) -> tuple[Number, Number]:
        """Both numbers in one field."""
        if not isinstance(other, Number):
            return self, self.field.number(other)
        if other.field is self.field:
            return self, other
        field = self.field.join(other.field)
        return field.number(self), field.number(other)

    # Arithmetic

    def __add__(self, other: Scalar) -> Number:
        if type(other) in NATIVE and self.below is None:
            return Number(self.field, self.real + other, self.imag)
        a, b = self._with(other)
        if a.below is None and b.below is None:
            return Number(a.field, a.real + b.real, a.imag + b.imag)
        first, second = a.below or a.field.one.real, b.below or a.field.one.real
        common = first.gcd(second)
        x, y = second / common, first / common
        return Number(a.field, a.real * x + b.real * y, a.imag * x + b.imag * y, first * x)

    __radd__ = __add__

    def __neg__(self) -> Number:
        return Number(self.field, -self.real, -self.imag, self.below)

    def __sub__(self, other: Scalar) -> Number:
        return self + -other

    def __rsub__(self, other: Scalar) -> Number:
        return -self + other

    def __mul__(self, other: Scalar) -> Number:
        if type(other) in NATIVE:
            return Number(self.field, self.real * other, self.imag and self.imag * other, self.below)
        a, b = self._with(other)
        field = a.field
        real, imag = a.real * b.real, a.imag
        if field.imaginary:
            real, imag = real - a.imag * b.imag, a.real * b.imag + a.imag * b.real
        if field.degree > 1:
            real, imag = real % field.modulus, imag % field.modulus
        below = b.below if a.below is None else a.below if b.below is None else a.below * b.below
        return Number(field, real, imag, below)

    __rmul__ = __mul__

    def inverse(self) -> Number:
        if self._inverse is None:
            self._inverse = self._invert()
        return self._inverse

    def _invert(self) -> Number:
        field = self.field
        if not self:
            raise ZeroDivisionError("division by zero")
        if self.imag:
            return self.conjugate() / (self * self.conjugate())
        if not field.parameters:
            return Number(field, field.reals.inverse(self.real), self.imag)
        # Faddeev and LeVerrier: the product reaches the norm, which is free of θ, within `degree` steps.
        # The trace of a is the top coefficient of a·f′ modulo f.
        cofactor, product, step = field.one.real, self.real, 1
        while product.degrees()[0] > 0:
            top = field.context.gen(0) ** (field.degree - 1)
            trace = product * field.modulus.derivative(0) % field.modulus // top
            cofactor, step = product - trace / step, step + 1
            product = cofactor * self.real % field.modulus
        return Number(field, cofactor * (self.below or 1), self.imag, product)

    def __truediv__(self, other: Scalar) -> Number:
        a, b = self._with(other)
        if a.field.parameters and a.below is None and b.below is None and b.real and not (a.imag or b.imag):
            # Fraction-free elimination divides exactly, which costs far less than a gcd.
            quotient, remainder = divmod(a.real, b.real)
            if not remainder:
                return Number(a.field, quotient, a.imag)
        return a * b.inverse()

    def __rtruediv__(self, other: Scalar) -> Number:
        return self.inverse() * other

    def __pow__(self, exponent: int) -> Number:
        if exponent < 0:
            return self.inverse() ** -exponent
        if exponent < 2:
            return self if exponent else self.field.one
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __abs__(self) -> Number:
        return -self if self.sign() < 0 else self

    def conjugate(self) -> Number:
        """Parameters are real."""
        return Number(self.field, self.real, -self.imag, self.below)

    def real_part(self) -> Number:
        return Number(self.field, self.real, self.field.zero.imag, self.below)

    def imaginary_part(self) -> Number:
        return Number(self.field, self.imag, self.field.zero.imag, self.below)

    # As a function of the parameters

    def parameters(self) -> list[str]:
        """The parameters that really occur."""
        if not self.field.parameters:
            return []
        degrees = [part.degrees()[1:] for part in (self.real, self.imag, self.below) if part]
        return [name for k, name in enumerate(self.field.parameters) if any(row[k] for row in degrees)]

    def numerator(self) -> Number:
        """A polynomial in the parameters: the number times its denominator."""
        return self * self.denominator()

    def denominator(self) -> Number:
        """The least primitive integer polynomial in the parameters that makes the number a polynomial."""
        if self.below is None:
            return self.field.one
        return self.field.from_terms(self.field.terms(self)[2])

    def coefficients(self) -> dict[tuple[int, ...], Number]:
        """The constant at each exponent vector of the parameters, for a number with no denominator."""
        constants = self.field.constants
        if not self.field.parameters:
            return {(): self} if self else {}
        parts: dict[tuple[int, ...], list[fmpq_poly]] = {}
        for side, part in enumerate((self.real, self.imag)):
            for (power, *exponents), value in part.terms():
                parts.setdefault(tuple(map(int, exponents)), [fmpq_poly(), fmpq_poly()])[side][power] = value
        return {exponents: Number(constants, *pair) for exponents, pair in parts.items()}

    def derivative(self, name: str) -> Number:
        if name not in self.field.parameters:
            return self.field.zero
        place, below = 1 + self.field.parameters.index(name), self.below or self.field.one.real
        slope = below.derivative(place)
        real, imag = (part.derivative(place) * below - part * slope for part in (self.real, self.imag))
        return Number(self.field, real, imag, below * below)

    def constant(self) -> Number | None:
        """The same number in `field.constants`, or None if a parameter occurs in it."""
        if not self.field.parameters:
            return self
        if self.below is not None or max(self.real.degrees()[1:] + self.imag.degrees()[1:]) > 0:
            return None
        return next(iter(self.coefficients().values()), self.field.constants.zero)

    def fraction(self) -> Fraction | None:
        """The number as a Fraction, or None if it is not rational."""
        if not self.real.is_constant() or self.imag or self.below is not None:
            return None
        value = self.real.leading_coefficient()
        return Fraction(int(value.p), int(value.q))

    # Comparison

    def __bool__(self) -> bool:
        return bool(self.real or self.imag)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Number | int | Fraction):
            return NotImplemented
        a, b = self._with(other)
        return bool(a.real == b.real and a.imag == b.imag and (a.below or 1) == (b.below or 1))

    def __hash__(self) -> int:
        """Made only from what is the same in every field that holds the number."""
        if (fraction := self.fraction()) is not None:
            return hash(fraction)
        if self.constant() is not None:
            return hash(complex(self))
        names = self.field.parameters
        return hash(
            frozenset(
                (tuple(pair for pair in zip(names, exponents, strict=True) if pair[1]), value)
                for exponents, value in self.numerator().coefficients().items()
            )
        )

    def sign(self) -> int:
        """The sign of a real constant: −1, 0 or 1."""
        constant = self.constant()
        if constant is None or constant.imag:
            raise ValueError(f"{self} is not a real constant")
        return self.field.reals.sign(constant.real)

    def __lt__(self, other: Scalar) -> bool:
        return (self - other).sign() < 0

    def __le__(self, other: Scalar) -> bool:
        return (self - other).sign() <= 0

    def __gt__(self, other: Scalar) -> bool:
        return (self - other).sign() > 0

    def __ge__(self, other: Scalar) -> bool:
        return (self - other).sign() >= 0

    # Other forms

    def ball(self, bits: int = 64) -> Any:
        """An `arb` around a real constant or an `acb` around a complex one, each part accurate to `bits`."""
        constant = self.constant()
        if constant is None:
            raise TypeError(f"{self} has no value until its parameters have")
        real = self.field.reals.ball(constant.real, bits)
        return acb(real, self.field.reals.ball(constant.imag, bits)) if constant.imag else real

    def __float__(self) -> float:
        """The nearest float. An irrational number is never a tie, so the loop ends."""
        if self.imag:
            raise TypeError(f"{self} is not real")
        if (fraction := self.fraction()) is not None:
            return float(fraction)
        for bits in precisions(80):
            ball = self.ball(bits)
            with ctx.workprec(2 * bits):
                low, high = float(ball.lower()), float(ball.upper())
            if low == high:
                break
        return low

    def __complex__(self) -> complex:
        return complex(float(self.real_part()), float(self.imaginary_part()))

    def sympy(self) -> Any:
        from exactid.fields.writing import as_sympy

        return as_sympy(self)

    def __str__(self) -> str:
        from exactid.fields.writing import as_text

        return as_text(self)

    __repr__ = __str__


Scalar = Number | Fraction | int | fmpq

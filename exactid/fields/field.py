"""The fields K(i)(parameters), with K a real number field: their numbers, and those as kernel matrices.

A number knows its field and a field makes numbers, so the two share this file.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import chain, compress
from math import lcm, prod
from typing import Any, TypeVar

from flint import acb, fmpq, fmpq_mpoly_ctx, fmpq_poly

from exactid.fields import notation
from exactid.fields.cancelling import cancelled
from exactid.fields.charts import Rate, Turn, bare_angle, chart_of, merged, symbol_of
from exactid.fields.errors import InputError
from exactid.fields.expansion import expanded
from exactid.fields.limits import MAX_PARAMETER_DEGREE, MAX_PARAMETERS
from exactid.fields.precision import kept_property, working_precision
from exactid.fields.product import fast_product
from exactid.fields.radicals import radical
from exactid.fields.rationals import as_fraction, fraction_text, rational
from exactid.fields.real import BASE, RealField, join_reals
from exactid.fields.univariate import precisions
from exactid.kernel import views
from exactid.kernel.extension import Extension
from exactid.kernel.matrix import Matrix
from exactid.kernel.views import Coefficients

NATIVE = (int, fmpq)  # what FLINT's polynomials take as they are
ONE: Coefficients = {views.CONSTANT: 1}
T = TypeVar("T")


class Number:
    """(real + imag·i) / below. Arithmetic on numbers of two fields happens in their join.

    Without parameters the two parts are `fmpq_poly` in θ. With them they are `fmpq_mpoly` in θ and the
    parameters, and `below` is a monic polynomial in the parameters alone that shares no factor with both
    parts, or None for 1. So each number has one spelling in its field.
    """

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
        return Field.from_terms, (self.field, *self.field.terms(self))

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
        return as_fraction(value)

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
            with working_precision(2 * bits):
                low, high = float(ball.lower()), float(ball.upper())
            if low == high:
                break
        return low

    def __complex__(self) -> complex:
        return complex(float(self.real_part()), float(self.imaginary_part()))

    def _written(self) -> notation.Quotient:
        if self.below is None and not self.field.charts:
            return notation.Quotient(notation.terms_of(self.coefficients()))
        polynomials = self.numerator().coefficients(), self.denominator().coefficients()
        if self.field.charts:
            return notation.in_symbols(*expanded(self.field.parameters, polynomials, rational_root))
        above, below = map(notation.terms_of, polynomials)
        return notation.Quotient(above, below)

    def sympy(self) -> Any:
        from exactid.fields import symbolic

        if (fraction := self.fraction()) is not None:
            return symbolic.of_fraction(fraction)
        return symbolic.of_quotient(self._written(), self.field.symbol_table)

    def __str__(self) -> str:
        if (fraction := self.fraction()) is not None:
            return fraction_text(fraction.numerator, fraction.denominator)
        return self._written().text(self.field.names)

    __repr__ = __str__


Scalar = Number | Fraction | int | fmpq


class Field:
    """Get one from `field_of`, `join` or `lift`. Equal fields spell every number alike.

    Unequal fields may still hold the same numbers, so compare numbers in the join.
    """

    def __init__(
        self, reals: RealField, imaginary: bool, parameters: tuple[str, ...], given: frozenset[Any]
    ) -> None:
        self.reals, self.imaginary, self.parameters, self._given = reals, imaginary, parameters, given
        self.degree = reals.degree
        # The user's symbol for each parameter, and what the parameters are that are not that symbol itself.
        self.names = tuple(map(symbol_of, parameters))
        self.charts = {name: chart for name in parameters if (chart := chart_of(name))}
        self.ring = Extension(reals.root, imaginary, parameters, fast_product)
        self.is_rational = self.ring.is_rational
        self._key = (reals.generator, imaginary, parameters)
        self._hash = hash(self._key)
        self.modulus: Any = reals.modulus
        self._polynomial: Any = fmpq_poly
        if parameters:
            self.context = fmpq_mpoly_ctx.get(("x", 1 + len(parameters)), "lex")
            self.modulus, self._polynomial = self._in_theta(reals.modulus), self.context.constant
        self._basis = views.monomial_basis(self.degree, imaginary=True)
        self._places = {name: place for place, name in enumerate(self._basis)}
        self._nothing = self._polynomial(0)
        self.zero, self.one = self.number(0), self.number(1)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Field) and self._key == other._key)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return field_of, (self.reals, self.imaginary, self.parameters, self._given)

    def __repr__(self) -> str:
        return notation.field_text(self.reals, self.imaginary, self.parameters)

    @kept_property
    def symbols(self) -> tuple[Any, ...]:
        """The `names` as SymPy symbols: the user's own, where they gave any."""
        from sympy import Symbol

        given = {symbol.name: symbol for symbol in self._given}
        return tuple(given.get(name) or Symbol(name) for name in self.names)

    @kept_property
    def symbol_table(self) -> dict[str, Any]:
        return dict(zip(self.names, self.symbols, strict=True))

    @kept_property
    def constants(self) -> Field:
        return field_of(self.reals, self.imaginary)

    @kept_property
    def real(self) -> Field:
        """The same field without i."""
        return field_of(self.reals, False, self.parameters, self._given)

    def restricted(self, names: Iterable[str]) -> Field:
        """The same constants with only these of the parameters."""
        kept = set(names)
        symbols = set(map(symbol_of, kept))
        return field_of(self.reals, self.imaginary, kept, [s for s in self._given if s.name in symbols])

    def spec(self) -> dict[str, Any]:
        """The "field" of a certificate."""
        data: dict[str, Any] = {}
        if root := self.ring.root:
            data["root"] = {"polynomial": list(root.polynomial), "interval": [root.low, root.high]}
        if self.imaginary:
            data["imaginary"] = True
        if self.parameters:
            data["parameters"] = list(self.parameters)
        return data

    # Other fields

    def join(self, other: Field) -> Field:
        """The smallest field that holds both. Arithmetic calls it often, and `join_all` is thrice as slow."""
        if other is self or other is RATIONALS:
            return self
        if self is RATIONALS:
            return other
        given = {symbol.name: symbol for symbol in (*other._given, *self._given)}
        imaginary, names = self.imaginary or other.imaginary, self.parameters + other.parameters
        return field_of(self.reals.join(other.reals), imaginary, names, given.values())

    def embed(self, matrix: Matrix, source: Field) -> Matrix:
        """A matrix over a subfield, or one that uses no other parameters, as a matrix over this field."""
        if matrix.ring is self.ring and source is self:
            return matrix
        same_root = source.degree == 1 or source.reals.generator == self.reals.generator
        if same_root and source.parameters == self.parameters[: len(source.parameters)]:
            return Matrix(self.ring, matrix.width, matrix.rows, matrix.denominators, matrix.divisor)
        values = [self.parameter(name) if name in self.parameters else None for name in source.parameters]
        if self.charts:
            found = (
                views.exponents(name, len(values))[2:] for name in views.monomials(matrix) | {*matrix.divisor}
            )
            degrees = map(max, zip(*found, strict=True))
            values = [
                self._image(x, n) if n else None for x, n in zip(source.parameters, degrees, strict=True)
            ]
        return self.evaluate(matrix, source.theta, values)

    def _image(self, name: str, degree: int) -> Number:
        """The parameter of a subfield, which may be the bare symbol or have a coarser chart."""
        own = self.parameters[self.names.index(symbol_of(name))]
        t, old, new = self.parameter(own), chart_of(name), chart_of(own)
        if own == name:
            return t
        if isinstance(new, Rate):
            return self.number(old.image(new, t, rational_root) if isinstance(old, Rate) else new.value(t))
        if not (isinstance(old, Turn) and new):
            raise bare_angle(symbol_of(name))
        if degree * new.parts > MAX_PARAMETER_DEGREE * old.parts:
            raise InputError(f"the multiples of {old.symbol} are too far apart; use fewer different ones")
        return self.number(old.image(new, t))

    def evaluate(self, matrix: Matrix, theta: Scalar, values: Sequence[Scalar | None]) -> Matrix:
        """A matrix over any ring, with numbers of this field in the place of θ and of each parameter.

        A parameter that does not occur may have None. Raises ZeroDivisionError if the divisor becomes 0.
        """
        monomials = list(views.monomials(matrix) | matrix.divisor.keys())
        bases = [theta, self.i if self.imaginary else None, *values]

        @cache
        def power(place: int, exponent: int) -> Number:
            if (base := bases[place]) is None:
                raise ValueError("the field does not hold the matrix")
            return self.number(base) ** exponent

        images = {
            key: prod(
                (power(k, n) for k, n in enumerate(views.exponents(key, len(values))) if n), start=self.one
            )
            for key in monomials
        }
        below = sum((images[key] * value for key, value in matrix.divisor.items()), self.zero).inverse()
        row = self.matrix([[images[key] * below for key in monomials]])
        return self.lowest_terms(views.with_monomials(matrix, monomials, row))

    # Numbers

    def number(self, value: Scalar) -> Number:
        """A rational number, or a number of a subfield, as a number of this field."""
        if not isinstance(value, Number):
            return Number(
                self,
                self._polynomial(value if type(value) in NATIVE else rational(value)),
                self._nothing,
            )
        source = value.field
        if source is self:
            return value
        if value.imag and not self.imaginary:
            raise ValueError("the field does not hold the number")
        if source.parameters:
            if (constant := value.constant()) is not None:
                return self.number(constant)
            return self.scalar(self.embed(source.matrix([[value]]), source))
        real, imag = self.reals.embed(value.real, source.reals), self.reals.embed(value.imag, source.reals)
        if self.parameters:
            return Number(self, self._in_theta(real), self._in_theta(imag))
        return Number(self, real, imag)

    def _in_theta(self, element: fmpq_poly) -> Any:
        zeros = [0] * len(self.parameters)
        return self.context.from_dict({(power, *zeros): c for power, c in enumerate(element.coeffs()) if c})

    def parameter(self, name: str) -> Number:
        return Number(self, self.context.gen(1 + self.parameters.index(name)), self._nothing)

    @kept_property
    def theta(self) -> Number:
        return self.from_terms({views.monomial([1, 0]): 1} if self.degree > 1 else {})

    @kept_property
    def i(self) -> Number:
        return Number(self, self._nothing, self.one.real)

    def from_terms(self, terms: Coefficients, denominator: int = 1, divisor: Coefficients = ONE) -> Number:
        """The kernel's polynomial `terms` over denominator·divisor."""
        if not self.parameters:
            degree = self.degree
            dense = [0] * (2 * degree)
            for name, value in terms.items():
                dense[self._places[name]] = value
            return Number(
                self, fmpq_poly(dense[:degree], denominator), fmpq_poly(dense[degree:], denominator)
            )
        parts: list[dict[tuple[int, ...], int]] = [{}, {}]
        for key, value in terms.items():
            power, side, *exponents = views.exponents(key, len(self.parameters))
            parts[side][power, *exponents] = value
        real, imag = (self.context.from_dict(part) / denominator for part in parts)
        return Number(self, real, imag, None if divisor == ONE else self.from_terms(divisor).real)

    def terms(self, value: Scalar) -> tuple[Coefficients, int, Coefficients]:
        """The arguments of `from_terms` that give the number, in lowest terms."""
        if not isinstance(value, Number):
            return {0: int(value.numerator)} if value else {}, int(value.denominator), ONE
        number = self.number(value)
        real, imag, divisor = number.real, number.imag, ONE
        if not self.parameters:
            common = real.denom().lcm(imag.denom()) if imag else real.denom()
            terms: Coefficients = {}
            for part, first in ((real, 0), (imag, self.degree)) if imag else ((real, 0),):
                coefficients = (part * common if imag else part).numer().coeffs()
                terms.update(
                    compress(zip(self._basis[first:], map(int, coefficients), strict=False), coefficients)
                )
            return terms, int(common), ONE
        if number.below is not None:
            divisor, scale, _ = self.terms(Number(self, number.below, self._nothing))
            real, imag = real * scale, imag * scale
        found = {
            views.monomial([int(power), side, *map(int, exponents)]): c
            for side, part in enumerate((real, imag))
            for (power, *exponents), c in part.terms()
        }
        common = lcm(*(int(c.q) for c in found.values()))
        return {key: int(c * common) for key, c in found.items()}, common, divisor

    # Matrices

    def matrix(self, rows: Iterable[Sequence[Scalar]], width: int | None = None) -> Matrix:
        table = list(rows)
        if width is None:
            width = len(table[0]) if table else 0
        return self.sparse([{j: x for j, x in enumerate(row) if x} for row in table], width)

    def sparse(self, rows: Sequence[Mapping[int, Scalar]], width: int) -> Matrix:
        """The matrix with these entries by column, each row in lowest terms, over the least divisor."""
        divisor = self.one
        if self.charts:  # an entry's denominator depends on the chart
            rows = [{j: self.number(entry) for j, entry in row.items()} for row in rows]
        if self.parameters:
            for below in denominators_of(entry for row in rows for entry in row.values()):
                divisor *= (divisor / below).denominator()
            if divisor != 1:
                rows = [{j: divisor * entry for j, entry in row.items()} for row in rows]
        quotients = (dict(zip(row, map(self.terms, row.values()), strict=True)) for row in rows)
        matrix = views.from_quotients(self.ring, width, quotients)
        return matrix if divisor is self.one else views.divided(matrix, self.matrix([[divisor]]))

    def lowest_terms(self, matrix: Matrix) -> Matrix:
        """The same matrix with every common factor cancelled, those of the divisor too."""
        return (
            self.sparse(self.entries(matrix), matrix.width)
            if views.has_divisor(matrix)
            else cancelled(matrix)
        )

    def entries(self, matrix: Matrix) -> list[dict[int, Number]]:
        """The non-zero entries of each row, by column."""
        return [
            {
                j: self.from_terms(terms, denominator, matrix.divisor)
                for j, terms in views.row_entries(matrix, i).items()
            }
            for i, denominator in enumerate(matrix.denominators)
        ]

    def numbers(self, matrix: Matrix) -> list[list[Number]]:
        return [[row.get(j, self.zero) for j in range(matrix.width)] for row in self.entries(matrix)]

    def scalar(self, matrix: Matrix, i: int = 0, j: int = 0) -> Number:
        return self.from_terms(views.coefficients(matrix, i, j), matrix.denominators[i], matrix.divisor)

    def cells(
        self, matrix: Matrix, of_fraction: Callable[[int, int], T], of_number: Callable[[Number], T]
    ) -> list[dict[int, T]]:
        """Each non-zero entry by row and column, with every distinct value converted once."""
        fraction = cache(of_fraction)

        @cache
        def number(terms: frozenset[tuple[int, int]], below: int) -> T:
            numerator = dict(terms)
            if numerator.keys() == ONE.keys() and not views.has_divisor(matrix):
                return fraction(numerator[views.CONSTANT], below)
            return of_number(self.from_terms(numerator, below, matrix.divisor))

        if self.is_rational:
            rows = zip(matrix.rows, matrix.denominators, strict=True)
            return [{j: fraction(value, below) for j, value in row.items()} for row, below in rows]
        return [
            {j: number(frozenset(terms.items()), below) for j, terms in views.row_entries(matrix, i).items()}
            for i, below in enumerate(matrix.denominators)
        ]

    def sympy(self, matrix: Matrix) -> Any:
        """An immutable SymPy matrix; a sparse one if it is large and mostly zeros."""
        from exactid.fields.symbolic import of_matrix

        return of_matrix(matrix, partial(self.cells, matrix, of_number=Number.sympy))


RATIONALS = Field(BASE, False, (), frozenset())
_field = lru_cache(maxsize=4096)(Field)


def denominators_of(entries: Iterable[Scalar]) -> list[Number]:
    """The distinct denominators that hold a parameter."""
    fractions = (entry for entry in entries if isinstance(entry, Number) and entry.below is not None)
    distinct = {(entry.field.parameters, str(entry.below)): entry for entry in fractions}
    return [entry.denominator() for entry in distinct.values()]


def field_of(
    reals: RealField = BASE,
    imaginary: bool = False,
    parameters: Iterable[str] = (),
    given: Iterable[Any] = (),
) -> Field:
    """The field with these parameters; `given` holds SymPy symbols to use for some of them."""
    names, squares = merged(parameters)
    for square in sorted(squares):
        reals = reals.join(radical(square, 2)[0])
    if len(names) > MAX_PARAMETERS:
        raise InputError(f"there are {len(names):,} parameters; the limit is {MAX_PARAMETERS:,}")
    if reals is BASE and not imaginary and not names:
        return RATIONALS
    return _field(reals, imaginary, names, frozenset(given))


@lru_cache(maxsize=4096)
def rational_root(value: Fraction, index: int = 2) -> Number:
    """The positive root of a positive fraction."""
    reals, element = radical(value, index)
    return Number(field_of(reals), element, fmpq_poly())


def join_all(fields: Iterable[Field]) -> Field:
    """The smallest field that holds them all. Of two symbols of one name, the earlier is kept."""
    distinct = list({id(field): field for field in fields if field is not RATIONALS}.values())
    if len(distinct) < 2:
        return distinct[0] if distinct else RATIONALS
    reals = join_reals(field.reals for field in distinct)
    given = {symbol.name: symbol for field in reversed(distinct) for symbol in field._given}
    names = chain.from_iterable(field.parameters for field in distinct)
    return field_of(reals, any(field.imaginary for field in distinct), names, given.values())

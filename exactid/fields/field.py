"""The fields K(i)(parameters), with K a real number field, and their numbers as kernel matrices."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import chain, compress, count
from math import lcm, prod
from typing import Any

from flint import fmpq_mpoly_ctx, fmpq_poly

from exactid.fields.errors import InputError
from exactid.fields.limits import MAX_PARAMETERS
from exactid.fields.number import NATIVE, Number, Scalar, rational
from exactid.fields.product import fast_product
from exactid.fields.real import BASE, RealField
from exactid.kernel.matrix import Matrix, moved_row
from exactid.kernel.ring import Ring
from exactid.kernel.terms import (
    COLUMN,
    IMAGINARY,
    ONE,
    ROOT,
    ROOT_SHIFT,
    Terms,
    by_column,
    combination,
    pack,
    scaled_row,
    unpack,
)

__all__ = ["RATIONALS", "Field", "Number", "Scalar", "field_of", "join_all"]


class Field:
    """Get one from `field_of`, `join` or `lift`. Equal fields spell every number alike.

    Unequal fields may still hold the same numbers, so compare numbers in the join.
    """

    def __init__(
        self, reals: RealField, imaginary: bool, parameters: tuple[str, ...], given: frozenset[Any]
    ) -> None:
        self.reals, self.imaginary, self.parameters, self._given = reals, imaginary, parameters, given
        self.degree = reals.degree
        self.ring = Ring(reals.root, imaginary, parameters, fast_product)
        self.is_rational = self.ring.is_rational
        self._key = (reals.generator, imaginary, parameters)
        self._hash = hash(self._key)
        self.modulus: Any = reals.modulus
        self._polynomial: Any = fmpq_poly
        if parameters:
            self.context = fmpq_mpoly_ctx.get(("x", 1 + len(parameters)), "lex")
            self.modulus, self._polynomial = self._in_theta(reals.modulus), self.context.constant
        self._nothing = self._polynomial(0)
        self.zero, self.one = self.number(0), self.number(1)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Field) and self._key == other._key)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return field_of, (self.reals, self.imaginary, self.parameters, self._given)

    def __repr__(self) -> str:
        from exactid.fields.writing import field_text

        return field_text(self)

    @cached_property
    def symbols(self) -> tuple[Any, ...]:
        """The parameters as SymPy symbols: the user's own, where they gave any."""
        from sympy import Symbol

        given = {symbol.name: symbol for symbol in self._given}
        return tuple(given.get(name) or Symbol(name) for name in self.parameters)

    @cached_property
    def constants(self) -> Field:
        return field_of(self.reals, self.imaginary)

    @cached_property
    def real(self) -> Field:
        """The same field without i."""
        return field_of(self.reals, False, self.parameters, self._given)

    def restricted(self, names: Iterable[str]) -> Field:
        """The same constants with only these of the parameters."""
        kept = set(names)
        return field_of(self.reals, self.imaginary, kept, [s for s in self._given if s.name in kept])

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
        """The smallest field that holds both."""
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
        return self.evaluate(matrix, source.theta, values)

    def evaluate(self, matrix: Matrix, theta: Scalar, values: Sequence[Scalar | None]) -> Matrix:
        """A matrix over any ring, with numbers of this field in the place of θ and of each parameter.

        A parameter that does not occur may have None. Raises ZeroDivisionError if the divisor becomes 0.
        """
        keys = set(chain.from_iterable(matrix.rows))
        monomials = list({key & ~COLUMN for key in chain(keys, matrix.divisor)})
        bases = [theta, self.i if self.imaginary else None, *values]

        @cache
        def power(place: int, exponent: int) -> Number:
            if (base := bases[place]) is None:
                raise ValueError("the field does not hold the matrix")
            return self.number(base) ** exponent

        images = {
            key: prod((power(k, n) for k, n in enumerate(unpack(key, len(values))) if n), start=self.one)
            for key in monomials
        }
        below = sum((images[key] * value for key, value in matrix.divisor.items()), self.zero).inverse()
        row = self.matrix([[images[key] * below for key in monomials]])
        terms = by_column(row.rows[0])
        spelled = {key: terms.get(place, {}) for place, key in enumerate(monomials)}
        moved = {key: moved_row(spelled[key & ~COLUMN], key & COLUMN) for key in keys}
        rows = [combination(old, moved) for old in matrix.rows]
        denominators = [d * row.denominators[0] for d in matrix.denominators]
        return self.lowest_terms(Matrix(self.ring, matrix.width, rows, denominators, row.divisor))

    @staticmethod
    def from_ring(ring: Ring) -> tuple[Field, Callable[[Matrix], Matrix]]:
        """The field of an accepted certificate, and the function that moves its matrices there."""
        root, theta = ring.root, RATIONALS.zero
        if root:
            _, theta = RATIONALS.adjoin_root(root.polynomial, (root.low, root.high))
        field = theta.field.join(field_of(BASE, ring.imaginary, ring.parameters))
        values = [field.parameter(name) for name in ring.parameters]
        return field, lambda matrix: field.evaluate(matrix, theta, values)

    def adjoin_sqrt(self, number: Scalar) -> tuple[Field, Number]:
        """The principal square root of a constant, in a field that holds this one."""
        from exactid.fields.algebraic import principal_root

        return self._adjoin(principal_root(self.number(number), 2))

    def adjoin_root(
        self, polynomial: Iterable[Any], interval: Sequence[Fraction | int]
    ) -> tuple[Field, Number]:
        """The only root in a closed interval of an integer polynomial, constant coefficient first."""
        from exactid.fields.algebraic import root_between

        return self._adjoin(root_between([int(c) for c in polynomial], *interval))

    def _adjoin(self, number: Number) -> tuple[Field, Number]:
        field = self.join(number.field)
        return field, field.number(number)

    def substitute(self, matrices: Iterable[Matrix], values: Mapping[Any, Any]) -> tuple[Field, list[Matrix]]:
        """The matrices with a user's values for some parameters, over the field that is left."""
        from exactid.inputs.substitution import substitute

        return substitute(self, matrices, values)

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

    @cached_property
    def theta(self) -> Number:
        return self.from_terms({ROOT: 1} if self.degree > 1 else {})

    @cached_property
    def i(self) -> Number:
        return Number(self, self._nothing, self.one.real)

    def from_terms(self, terms: Terms, denominator: int = 1, divisor: Terms = ONE) -> Number:
        """The kernel's polynomial `terms` over denominator·divisor."""
        if not self.parameters:
            dense = [0] * self.degree, [0] * self.degree
            for key, value in terms.items():
                dense[key >= IMAGINARY][key % IMAGINARY >> ROOT_SHIFT] = value
            return Number(self, fmpq_poly(dense[0], denominator), fmpq_poly(dense[1], denominator))
        parts: list[dict[tuple[int, ...], int]] = [{}, {}]
        for key, value in terms.items():
            power, side, *exponents = unpack(key, len(self.parameters))
            parts[side][power, *exponents] = value
        real, imag = (self.context.from_dict(part) / denominator for part in parts)
        return Number(self, real, imag, None if divisor == ONE else self.from_terms(divisor).real)

    def terms(self, value: Scalar) -> tuple[Terms, int, Terms]:
        """The arguments of `from_terms` that give the number, in lowest terms."""
        if not isinstance(value, Number):
            return {0: int(value.numerator)} if value else {}, int(value.denominator), ONE
        number = self.number(value)
        real, imag, divisor = number.real, number.imag, ONE
        if not self.parameters:
            common = real.denom().lcm(imag.denom()) if imag else real.denom()
            terms: Terms = {}
            for part, first in ((real, 0), (imag, IMAGINARY))[: 2 if imag else 1]:
                coefficients = (part * common if imag else part).numer().coeffs()
                terms.update(compress(zip(count(first, ROOT), map(int, coefficients)), coefficients))
            return terms, int(common), ONE
        if number.below is not None:
            divisor, scale, _ = self.terms(Number(self, number.below, self._nothing))
            real, imag = real * scale, imag * scale
        found = {
            pack([int(power), side, *map(int, exponents)]): c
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
        if self.parameters:
            for below in denominators_of(entry for row in rows for entry in row.values()):
                divisor *= (divisor / below).denominator()
            if divisor != 1:
                rows = [{j: divisor * entry for j, entry in row.items()} for row in rows]
        built, denominators = [], []
        for row in rows:
            parts = list(map(self.terms, row.values()))
            common = lcm(*{part[1] for part in parts})
            built.append(
                {
                    key + j: value
                    for j, (terms, denominator, _) in zip(row, parts, strict=True)
                    for key, value in scaled_row(terms, common // denominator).items()
                }
            )
            denominators.append(common)
        return Matrix(
            self.ring, width, built, denominators, self.terms(divisor)[0] if self.parameters else ONE
        )

    def lowest_terms(self, matrix: Matrix) -> Matrix:
        """The same matrix with every common factor cancelled, those of the divisor too."""
        return matrix.reduced() if matrix.divisor == ONE else self.sparse(self.entries(matrix), matrix.width)

    def entries(self, matrix: Matrix) -> list[dict[int, Number]]:
        """The non-zero entries of each row, by column."""
        return [
            {j: self.from_terms(terms, denominator, matrix.divisor) for j, terms in by_column(row).items()}
            for row, denominator in zip(matrix.rows, matrix.denominators, strict=True)
        ]

    def numbers(self, matrix: Matrix) -> list[list[Number]]:
        return [[row.get(j, self.zero) for j in range(matrix.width)] for row in self.entries(matrix)]

    def scalar(self, matrix: Matrix, i: int = 0, j: int = 0) -> Number:
        terms = {key - j: value for key, value in matrix.rows[i].items() if key & COLUMN == j}
        return self.from_terms(terms, matrix.denominators[i], matrix.divisor)

    def sympy(self, matrix: Matrix) -> Any:
        """An immutable SymPy matrix; a sparse one if it is large and mostly zeros."""
        from exactid.fields.writing import matrix_as_sympy

        return matrix_as_sympy(self, matrix)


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
    names = tuple(sorted(set(parameters)))
    if len(names) > MAX_PARAMETERS:
        raise InputError(f"there are {len(names):,} parameters; the limit is {MAX_PARAMETERS:,}")
    if reals is BASE and not imaginary and not names:
        return RATIONALS
    return _field(reals, imaginary, names, frozenset(given))


def join_all(fields: Iterable[Field]) -> Field:
    """The smallest field that holds them all. The largest go first, so that few are built on the way."""
    distinct = list({id(field): field for field in fields if field is not RATIONALS}.values())
    if len(distinct) < 2:
        return distinct[0] if distinct else RATIONALS
    reals = BASE
    for field in sorted(distinct, key=lambda field: -field.degree):
        reals = reals.join(field.reals)
    given = {symbol.name: symbol for field in reversed(distinct) for symbol in field._given}
    names = chain.from_iterable(field.parameters for field in distinct)
    return field_of(reals, any(field.imaginary for field in distinct), names, given.values())

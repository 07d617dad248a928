"""Arithmetic on what users write, with every size bounded before the operation that would reach it.

Both readers of expressions, for text and for SymPy, compute with these operations alone.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from math import comb, prod
from typing import Any, NamedTuple

from flint import fmpq

from exactid.fields import algebraic
from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS, Field, Number, denominators_of
from exactid.fields.limits import (
    MAX_BITS,
    MAX_PARAMETER_DEGREE,
    MAX_PRODUCT_BITS,
    MAX_PRODUCT_TERMS,
    MAX_TERMS,
    MAX_WORK,
    too_long,
)
from exactid.fields.rationals import rational
from exactid.inputs.functions import linear_parts, phase_of, root_factors

Finite = fmpq | Number
# What one term of one operation, and a new field, cost beside the bits of their numbers.
STEP_WORK = 256
FIELD_WORK = 1024


class Angle(NamedTuple):
    """multiple·π + rest + Σ weight·atan(x), which only a circular function can make algebraic."""

    multiple: Finite
    rest: Finite = fmpq(0)
    arcs: tuple[tuple[Finite, Finite], ...] = ()  # each weight with its x


Value = Finite | Angle
PI = Angle(fmpq(1))


def transcendental(what: str) -> InputError:
    return InputError(
        f"{what} is transcendental, or not known to be algebraic; use fractions, roots, "
        "and cos, sin or exp(I*...) of rational multiples of pi or of a parameter"
    )


def finite(value: Value) -> Finite:
    if not isinstance(value, Angle):
        return value
    if value.multiple or value.arcs:
        raise transcendental("a number made with pi" if value.multiple else "a value of atan, asin or acos")
    return value.rest


def as_angle(value: Value) -> Angle:
    return value if isinstance(value, Angle) else Angle(fmpq(0), value)


def as_number(value: Value) -> Number:
    plain = finite(value)
    return plain if isinstance(plain, Number) else RATIONALS.number(plain)


def as_fraction(value: Value) -> Fraction | None:
    plain = finite(value)
    return plain.fraction() if isinstance(plain, Number) else Fraction(int(plain.p), int(plain.q))


class Arithmetic:
    """The operations of one expression, which share a bound on their total work."""

    def __init__(self) -> None:
        self.work = 0
        self.fields: set[Field] = set()

    def _charge(self, value: Finite) -> Finite:
        """The value, once it is paid for; a rational one leaves its field, to keep later fields small."""
        bits, terms = size(value)
        self.work += (bits + STEP_WORK) * terms
        if bits > MAX_BITS:
            raise too_long()
        if terms > MAX_TERMS:
            raise _polynomial_too_large()
        if isinstance(value, Number):
            self.work += STEP_WORK * len(value.field.parameters) // 4
            if value.field not in self.fields:
                self.fields.add(value.field)
                self.work += FIELD_WORK * (value.field.degree + 8) ** 2
            if (fraction := value.fraction()) is not None:
                value = rational(fraction)
        if self.work > MAX_WORK:
            raise InputError("the expression takes too much work to evaluate; write it out more simply")
        return value

    def total(self, values: Sequence[Value]) -> Value:
        """By halves, so that a long polynomial is not copied once for each of its terms."""
        half = len(values) // 2
        return self.add(self.total(values[:half]), self.total(values[half:])) if half else values[0]

    def product_of(self, values: Sequence[Value]) -> Value:
        return reduce(self.multiply, values)

    def add(self, a: Value, b: Value) -> Value:
        if isinstance(a, Angle) or isinstance(b, Angle):
            a, b = as_angle(a), as_angle(b)
            multiple, rest = self.add(a.multiple, b.multiple), self.add(a.rest, b.rest)
            return Angle(finite(multiple), finite(rest), a.arcs + b.arcs)
        x, y = _number_first(finite(a), finite(b))
        if isinstance(x, Number) and (x.below is not None or getattr(y, "below", None) is not None):
            _bound_product(x, as_number(y))
        return self._charge(x + y)

    def negate(self, a: Value) -> Value:
        return self.multiply(a, fmpq(-1)) if isinstance(a, Angle) else -a

    def multiply(self, a: Value, b: Value) -> Value:
        if isinstance(b, Angle):
            a, b = b, a
        if isinstance(a, Angle):
            parts = (a.multiple, a.rest, *(weight for weight, _ in a.arcs))
            multiple, rest, *weights = (finite(self.multiply(part, finite(b))) for part in parts)
            return Angle(multiple, rest, tuple(zip(weights, (x for _, x in a.arcs), strict=True)))
        x, y = _number_first(a, finite(b))
        if isinstance(y, Number):
            _bound_product(x, y)
        return self._charge(x * y)

    def divide(self, a: Value, b: Value) -> Value:
        if isinstance(a, Angle) and isinstance(b, Angle) and not (a.rest or a.arcs or b.rest or b.arcs):
            a, b = a.multiple, b.multiple
        divisor = finite(b)
        if not divisor:
            raise InputError("it divides by zero")
        if isinstance(divisor, Number) and divisor.fraction() is None:
            # The inverse has the norm as its denominator.
            bound_power(divisor, divisor.field.degree * (2 if divisor.imag else 1))
        return self.multiply(a, 1 / divisor)

    def power(self, base: Value, exponent: Value) -> Value:
        fraction = as_fraction(exponent)
        if fraction is None:
            raise transcendental("a power whose exponent is not rational")
        if fraction == 1:
            return base
        value = finite(base)
        if fraction.denominator == 2 and isinstance(value, Number) and value.constant() is None:
            value = finite(self.product_of(root_factors(value)))
        elif fraction.denominator > 1:
            value = self._charge(algebraic.principal_root(as_number(value), fraction.denominator))
        if fraction < 0:
            value = finite(self.divide(fmpq(1), value))
        times = abs(fraction.numerator)
        if times.bit_length() > 1000:
            raise InputError("the exponent is too large")
        if not isinstance(value, Number) or value.field.parameters:
            bound_power(as_number(value), times)
        # By squaring, so that a power grows past the limit by one step at most, and a root of unity never.
        result: Value = value if times else fmpq(1)
        for digit in bin(times)[3:]:
            result = self.multiply(result, result)
            if digit == "1":
                result = self.multiply(result, value)
        return result

    def call(self, name: str, argument: Value) -> Value:
        """A function of one argument, from `FUNCTIONS`."""
        if name in ROOTS:
            return self.power(argument, fmpq(1, ROOTS[name]))
        if name in PARTS:
            number = as_number(argument)
            if name.lower() == "abs" and number.constant() is None:
                raise InputError("abs of a parameter is not a rational function; use its sign instead")
            return self._charge(PARTS[name](number))
        if name in INVERSES:
            return self._inverse(name, as_number(argument))
        angle = as_angle(self.multiply(argument, -algebraic.IMAGINARY_UNIT) if name == "exp" else argument)
        turn = as_fraction(angle.multiple)
        if turn is None:
            raise transcendental(f"this value of {name}")
        if angle.rest or angle.arcs:
            phase = as_number(self.product_of([algebraic.phase(turn), *self._phases(name, angle)]))
            above, below = (OF_PHASE[function](phase) if function else fmpq(1) for function in CIRCULAR[name])
        else:
            above, below = (function(turn) if function else fmpq(1) for function in CIRCULAR[name])
        return self.divide(self._charge(above), self._charge(below))

    def _inverse(self, name: str, x: Number) -> Value:
        if x.imag or x.constant() is None or (name != "atan" and abs(x) > 1):
            raise transcendental(f"this value of {name}")
        if name == "atan":
            return Angle(fmpq(0), arcs=((fmpq(1), x),))
        cosine = self.call("sqrt", self.add(fmpq(1), self.multiply(x, -x)))
        half = finite(self.divide(x, self.add(fmpq(1), cosine)))
        return (
            Angle(fmpq(0), arcs=((fmpq(2), half),))
            if name == "asin"
            else Angle(fmpq(1, 2), arcs=((fmpq(-2), half),))
        )

    def _phases(self, name: str, angle: Angle) -> Iterator[Value]:
        """exp(i·x) for each term x of an angle, but for its multiple of π."""
        parts = linear_parts(as_number(angle.rest))
        if parts is None or parts[0]:
            raise transcendental(f"this value of {name}")
        for symbol, slope in parts[1].items():
            phase = phase_of(symbol, slope.denominator)
            yield self.power(phase if slope > 0 else phase.conjugate(), fmpq(abs(slope.numerator)))
        for weight, x in angle.arcs:
            rising = algebraic.IMAGINARY_UNIT * x + 1
            yield self.power(self.divide(rising, rising.conjugate()), self.divide(weight, fmpq(2)))


def _absolute(number: Number) -> Number:
    return algebraic.principal_root(number * number.conjugate(), 2) if number.imag else abs(number)


ROOTS = {"sqrt": 2, "cbrt": 3}
PARTS: dict[str, Callable[[Number], Number]] = {
    "conjugate": Number.conjugate,
    "conj": Number.conjugate,
    "re": Number.real_part,
    "im": Number.imaginary_part,
    "abs": _absolute,
    "Abs": _absolute,
}
CIRCULAR: dict[str, tuple[Callable[[Fraction], Number] | None, ...]] = {
    "cos": (algebraic.cosine, None),
    "sin": (algebraic.sine, None),
    "tan": (algebraic.sine, algebraic.cosine),
    "cot": (algebraic.cosine, algebraic.sine),
    "sec": (None, algebraic.cosine),
    "csc": (None, algebraic.sine),
    "exp": (algebraic.phase, None),
}
OF_PHASE: dict[Any, Callable[[Number], Number]] = {
    algebraic.cosine: Number.real_part,
    algebraic.sine: Number.imaginary_part,
    algebraic.phase: lambda phase: phase,
}
INVERSES = ("atan", "asin", "acos")
FUNCTIONS = {*ROOTS, *PARTS, *CIRCULAR, *INVERSES}


def _number_first(a: Finite, b: Finite) -> tuple[Any, Any]:
    return (b, a) if isinstance(b, Number) else (a, b)


def size(value: Finite) -> tuple[int, int]:
    """The bits of the longest coefficient, and the number of terms."""
    if not isinstance(value, Number):
        return value.height_bits(), 1
    bits = terms = 0
    for part in (value.real, value.imag, value.below):
        if not part:
            continue
        if value.field.parameters:
            bits = max(bits, *map(fmpq.height_bits, part.coeffs()))
        else:
            bits = max(bits, part.numer().height_bits(), part.denom().bit_length())
        terms += len(part)
    return bits, terms


def short_sum(terms: Iterable[tuple[int, int, Finite | None]]) -> Finite:
    """The sum of a few short fractions, each times a polynomial or alone. It is too small to need bounds."""
    total: Any = None
    for above, below, factor in terms:
        term = fmpq(above, below) if factor is None else factor * fmpq(above, below)
        total = term if total is None else term + total if type(term) is Number else total + term
    return total  # type: ignore[no-any-return]


def divisor_terms(numbers: Iterable[Number]) -> int:
    """The number of terms in the numbers' least common denominator, which is refused if it is too large."""
    arithmetic, divisor = Arithmetic(), RATIONALS.one
    for below in denominators_of(numbers):
        missing = as_number(arithmetic.divide(divisor, below)).denominator()
        divisor = as_number(arithmetic.multiply(divisor, missing))
    return size(divisor)[1]


def _degrees(number: Number) -> dict[str, int]:
    if not number.field.parameters:
        return {}
    columns = zip(
        *(part.degrees()[1:] for part in (number.real, number.imag, number.below) if part), strict=True
    )
    degrees = zip(number.field.parameters, map(max, columns), strict=False)
    return {name: int(degree) for name, degree in degrees if degree}


def _polynomial_too_large() -> InputError:
    return InputError(f"a polynomial would be too large; the limit is {MAX_TERMS:,} terms, so simplify it")


def _bound(degrees: list[int], terms: int, bits: int, constants: int) -> None:
    """Refuse a polynomial with these degrees and at most this many terms, unless it is cheap to make."""
    if max(degrees, default=0) > MAX_PARAMETER_DEGREE:
        raise InputError(f"a parameter's exponent would pass the limit of {MAX_PARAMETER_DEGREE:,}")
    terms = min(terms, constants * prod(degree + 1 for degree in degrees))
    if terms > MAX_PRODUCT_TERMS or terms * bits > MAX_PRODUCT_BITS:
        raise _polynomial_too_large()


def _bound_product(a: Number, b: Number) -> None:
    if a.field.parameters or b.field.parameters:
        first, second = _degrees(a), _degrees(b)
        (bits, terms), (more_bits, more_terms) = size(a), size(b)
        degrees = [first.get(name, 0) + second.get(name, 0) for name in first.keys() | second.keys()]
        _bound(degrees, terms * more_terms, bits + more_bits, 2 * a.field.degree * b.field.degree)
        # Cancelling can add terms: (pⁿ − 1)/(p − 1) has n.
        if a.below is not None or b.below is not None:
            reach = (max(first.get(name, 0), second.get(name, 0)) for name in first.keys() | second.keys())
            if prod(max(1, degree - 1) for degree in reach) > MAX_PRODUCT_TERMS:
                raise _polynomial_too_large()


def bound_power(number: Number, times: int) -> None:
    bits, terms = size(number)
    if (bits - (terms == 1)) * times > MAX_BITS:
        raise too_long()
    if degrees := [degree * times for degree in _degrees(number).values()]:
        _bound(
            degrees,
            comb(terms + min(times, MAX_PARAMETER_DEGREE) - 1, terms - 1),
            bits * times,
            2 * number.field.degree,
        )

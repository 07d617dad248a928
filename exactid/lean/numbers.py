"""A certificate's numbers, read from its JSON into FLINT.

The variables are numbered as in the Lean file: θ (0 if there is none), i if it may occur, the parameters,
and the inverse of each irreducible factor of a divisor. A rational number is always an `fmpq`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly, fmpz

from exactid.fields.errors import InputError
from exactid.lean.polynomials import ATOM, Entry, Written, written
from exactid.lean.text import identifiers

Matrix = list[list[Entry]]
ZERO, ONE = fmpq(0), fmpq(1)
INTEGER = re.compile(r"-?[0-9]+")
MAX_ENTRIES = 4_000_000
MAX_EXPONENT = 10_000
MAX_DEGREE = 128


def integer(value: Any) -> fmpz:
    if type(value) is int or (isinstance(value, str) and INTEGER.fullmatch(value)):
        return fmpz(value)
    raise ValueError("an integer is expected")


def index(value: Any, bound: int) -> int:
    if type(value) is not int or not 0 <= value < bound:
        raise ValueError(f"an index below {bound} is expected")
    return value


def fraction(value: Any) -> fmpq:
    top, bottom = map(integer, value)
    return fmpq(top, bottom)


def require_size(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise InputError(
            f"this is too large for Lean: it has more than {MAX_ENTRIES:,} entries, zeros included"
        )


def matrices_in(value: Any) -> Iterator[Mapping[str, Any]]:
    if isinstance(value, dict) and "rows" in value:
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from matrices_in(item)


def minimal_polynomial(coefficients: Sequence[Any], low: fmpq, high: fmpq) -> fmpq_poly:
    """The irreducible factor that has θ as its root. Modulo it, a number that is not 0 has an inverse."""
    index(len(coefficients) - 1, MAX_DEGREE + 1)
    factors = fmpq_poly(list(map(integer, coefficients))).factor()[1]
    crossing = [factor for factor, _ in factors if low < high and factor(low) * factor(high) < 0]
    if len(crossing) != 1 or crossing[0].leading_coefficient() != 1:
        raise ValueError("the interval does not name a root of a monic polynomial")
    return crossing[0]


def transposed(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix, strict=True)]


class Numbers:
    def __init__(self, certificate: Mapping[str, Any]) -> None:
        field = certificate["field"]
        self.imaginary = field.get("imaginary") is True
        self.given_names: list[str] = field.get("parameters", [])
        self.constants = ["θ", "i"][: 1 + self.imaginary]
        self.parameters = identifiers(self.given_names)
        if len(set(self.given_names)) < len(self.given_names):
            raise ValueError("the parameters are not distinct")
        self.size = len(self.constants) + len(self.parameters)
        self.interval = [fraction(end) for end in field["root"]["interval"]] if "root" in field else []
        self.root = minimal_polynomial(field["root"]["polynomial"], *self.interval) if self.interval else None

        require_size(
            sum(len(m["rows"]) * index(m["columns"], 1 << 62) for m in matrices_in(dict(certificate)))
        )
        self.context = fmpq_mpoly_ctx.get(("x", self.size), "lex")
        claimed = self._factors(certificate["claim"], [])
        divisors = self._factors(certificate["witness"], claimed)
        self.context = fmpq_mpoly_ctx.get(("x", self.size + len(divisors)), "lex")
        self.divisors = [divisor.project_to_context(self.context) for divisor in divisors]
        self.claimed = len(claimed)
        """How many of the divisors are the claim's. The others are the witness's alone."""

        self.variables = [
            Written(name, f"(.var {k})") for k, name in enumerate(self.constants + self.parameters)
        ]
        self.variables += [
            Written(f"{written(divisor, self.variables).within(ATOM)}⁻¹", f"(.var {k})")
            for k, divisor in enumerate(divisors, self.size)
        ]
        self.relations = [self.of_root(self.root)] if self.root else []
        self.relations += [self.context.gen(1) ** 2 + 1] if self.imaginary else []

    def _factors(self, value: Any, known: list[fmpq_mpoly]) -> list[fmpq_mpoly]:
        found = list(known)
        for matrix in matrices_in(value):
            for factor, _ in self._divisor(matrix).factor()[1]:
                if factor not in found:
                    found.append(factor)
        return found

    def _divisor(self, matrix: Mapping[str, Any]) -> fmpq_mpoly:
        divisor = self.polynomial(self._entry(matrix.get("divisor", 1)))
        if divisor.is_zero() or any(divisor.degrees()[: len(self.constants)]):
            raise ValueError("a divisor is not a polynomial in the parameters")
        return divisor

    def _entry(self, entry: Any) -> Entry:
        if not isinstance(entry, list):
            return fmpq(integer(entry))
        total = self.context.constant(0)
        for coefficient, a, b, *rest in entry:
            if len(rest) != len(self.parameters):
                raise ValueError("a term has the wrong number of exponents")
            constants = [index(a, MAX_DEGREE if self.root else 1), index(b, 1 + self.imaginary)]
            exponents = [*constants[: len(self.constants)], *(index(e, MAX_EXPONENT + 1) for e in rest)]
            padding = [0] * (self.context.nvars() - self.size)
            total += self.context.term(fmpq(integer(coefficient)), (*exponents, *padding))
        return total

    def matrix(self, data: Mapping[str, Any]) -> Matrix:
        width, rows = data["columns"], []
        for given, denominator in zip(data["rows"], data["denominators"], strict=True):
            row: list[Entry] = [ZERO] * width
            if isinstance(given, list) and len(given) != width:
                raise ValueError("a row has the wrong length")
            bottom = integer(denominator)
            for place, entry in given.items() if isinstance(given, dict) else enumerate(given):
                if entry != 0:
                    row[index(int(place), width)] = self.reduced(self._entry(entry) / bottom)
            rows.append(row)
        if "divisor" not in data:
            return rows
        scale, factors = self._divisor(data).factor()
        return [[self._divided(entry / scale, factors) for entry in row] for row in rows]

    def _divided(self, entry: Entry, factors: Iterable[tuple[fmpq_mpoly, int]]) -> Entry:
        for factor, multiplicity in factors:
            inverse = self.context.gen(self.size + self.divisors.index(factor))
            for _ in range(multiplicity):
                quotient, remainder = divmod(self.polynomial(entry), factor)
                entry = quotient if remainder.is_zero() else entry * inverse
        return self.reduced(entry)

    @property
    def is_rational(self) -> bool:
        return self.root is None and self.size == 1

    def polynomial(self, entry: Entry) -> fmpq_mpoly:
        return self.context.constant(entry) if isinstance(entry, fmpq) else entry

    def of_root(self, polynomial: fmpq_poly) -> fmpq_mpoly:
        root = self.context.gen(0)
        return sum((c * root**k for k, c in enumerate(polynomial.coeffs())), self.context.constant(0))

    def reduced(self, entry: Entry) -> Entry:
        """Modulo θ's polynomial and i² + 1."""
        if isinstance(entry, fmpq):
            return entry
        for relation in self.relations:
            entry %= relation
        return sum(entry.coeffs(), ZERO) if entry.is_constant() else entry

    def real(self, entry: Entry) -> Entry:
        return self.reduced(self.polynomial(entry).subs({1: 0})) if self.imaginary else entry

    def imaginary_part(self, entry: Entry) -> Entry:
        return self.reduced(self.polynomial(entry).derivative(1)) if self.imaginary else ZERO

    def inverse(self, entry: Entry) -> Entry:
        """Of a number with no parameter."""
        if isinstance(entry, fmpq):
            return 1 / entry
        if self.imaginary_part(entry) != 0:
            conjugate = 2 * self.real(entry) - entry
            return self.reduced(conjugate * self.inverse(self.reduced(entry * conjugate)))
        coefficients = fmpq_poly()
        for exponents, coefficient in entry.terms():
            coefficients[int(exponents[0])] = coefficient
        return self.reduced(self.of_root(coefficients.xgcd(self.root or 1)[1]))

    def at(self, point: Sequence[fmpq], entry: Entry) -> Entry:
        """With the point for the parameters."""
        if isinstance(entry, fmpq):
            return entry
        values: dict[Any, Any] = dict(zip(range(len(self.constants), self.size), point, strict=True))
        for k, divisor in enumerate(self.divisors, self.size):
            if entry.degrees()[k] > 0:
                values[k] = self.inverse(self.at(point, divisor))
        return self.reduced(entry.subs(values))

    def multiply(self, left: Matrix, right: Matrix) -> Matrix:
        if self.is_rational and left and right and right[0]:
            return (fmpq_mat(left) * fmpq_mat(right)).tolist()  # type: ignore[arg-type, return-value]
        columns = [[(k, y) for k, y in enumerate(column) if y != 0] for column in transposed(right)]
        return [
            [self.reduced(sum((row[k] * y for k, y in column), ZERO)) for column in columns] for row in left
        ]

    def used(self, entries: Iterable[Entry]) -> list[int]:
        """The variables that occur, with an inverse standing for the parameters of its divisor."""
        polynomials = [entry for entry in entries if isinstance(entry, fmpq_mpoly)]
        found = {k for entry in polynomials for k, degree in enumerate(entry.degrees()) if degree > 0}
        below = [self.divisors[k - self.size] for k in found if k >= self.size]
        return sorted({k for k in found if k < self.size}.union(self.used(below) if below else []))

    def has_parameter(self, entry: Entry) -> bool:
        return any(k >= len(self.constants) for k in self.used([entry]))

    def written(self, entry: Entry) -> Written:
        return written(entry, self.variables, len(self.divisors))

    def term(self, entry: Entry) -> str:
        """For the reader, in any field."""
        return self.written(entry).term

    def data(self, entry: Entry) -> str:
        """A `Number`, in brackets."""
        return self.written(entry).data

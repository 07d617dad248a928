"""A certificate's numbers, in FLINT.

The variables are numbered as in the Lean file: θ (0 if there is none), i if it may occur, the parameters,
and the inverse of each irreducible factor of a divisor. A rational number is always an `fmpq`.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from flint import fmpq, fmpq_mat, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

from exactid.fields.errors import InputError
from exactid.fields.product import fast_product
from exactid.fields.rationals import rational
from exactid.kernel import views
from exactid.kernel.reading import decode_row, matrices_in, read_fraction, read_matrix, read_ring
from exactid.lean.polynomials import ATOM, Entry, Written, written
from exactid.lean.text import identifiers

Matrix = list[list[Entry]]
ZERO, ONE = fmpq(0), fmpq(1)
MAX_ENTRIES = 4_000_000


def fraction(value: Any) -> fmpq:
    return rational(read_fraction(value, "a fraction"))


def require_size(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise InputError(
            f"this is too large for Lean: it has more than {MAX_ENTRIES:,} entries, zeros included"
        )


def minimal_polynomial(coefficients: Sequence[int], low: fmpq, high: fmpq) -> fmpq_poly:
    """The irreducible factor that has θ as its root. Modulo it, a number that is not 0 has an inverse."""
    factors = fmpq_poly(list(coefficients)).factor()[1]
    return next(factor for factor, _ in factors if factor(low) * factor(high) < 0)


def transposed(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix, strict=True)]


class Numbers:
    def __init__(self, certificate: Mapping[str, Any], divided: bool = True) -> None:
        """Unless `divided`, no divisor gets an inverse, and only a matrix's `numerators` can be read."""
        self.ring = read_ring(certificate["field"], fast_product)
        self.imaginary, root = self.ring.imaginary, self.ring.root
        self.constants = ["θ", "i"][: 1 + self.imaginary]
        self.parameters = identifiers(self.ring.parameters)
        self.is_rational = self.ring.is_rational
        self.size = len(self.constants) + len(self.parameters)
        self.interval = [rational(root.low), rational(root.high)] if root else []
        self.root = minimal_polynomial(root.polynomial, *self.interval) if root else None

        require_size(sum(len(m["rows"]) * abs(m["columns"]) for m in matrices_in(dict(certificate))))
        self.context = fmpq_mpoly_ctx.get(("x", self.size), "lex")
        claimed = self._factors(certificate["claim"], []) if divided else []
        divisors = self._factors(certificate["witness"], claimed) if divided else []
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
            for factor, _ in self.polynomial(self.divisor(matrix)).factor()[1]:
                if factor not in found:
                    found.append(factor)
        return found

    def divisor(self, matrix: Mapping[str, Any]) -> Entry:
        return self._entry(decode_row([matrix.get("divisor", 1)], self.ring, "a divisor", 1), 1)

    def _entry(self, terms: views.Coefficients, denominator: int) -> Entry:
        if terms.keys() == {views.CONSTANT}:
            return fmpq(terms[views.CONSTANT], denominator)
        found, padding = {}, [0] * (self.context.nvars() - self.size)
        for monomial, coefficient in terms.items():
            powers = views.exponents(monomial, len(self.parameters))
            found[*powers[: len(self.constants)], *powers[2:], *padding] = coefficient
        return self.context.from_dict(found) / denominator

    def numerators(self, data: Any, height: int | None = None, width: int | None = None) -> Matrix:
        """The matrix without its divisor."""
        given = read_matrix(data, self.ring, "a matrix", height, width)
        rows: Matrix = [[ZERO] * given.width for _ in given.rows]
        for i, denominator in enumerate(given.denominators):
            for j, terms in views.row_entries(given, i).items():
                rows[i][j] = self.reduced(self._entry(terms, denominator))
        return rows

    def matrix(self, data: Any, height: int | None = None, width: int | None = None) -> Matrix:
        """It must have that many rows and columns. `None` allows any number of them."""
        rows = self.numerators(data, height, width)
        if "divisor" not in data:
            return rows
        scale, factors = self.polynomial(self.divisor(data)).factor()
        return [[self._divided(entry / scale, factors) for entry in row] for row in rows]

    def column(self, data: Any, height: int) -> list[Entry]:
        return [entry for (entry,) in self.matrix(data, height, 1)]

    def _divided(self, entry: Entry, factors: Iterable[tuple[fmpq_mpoly, int]]) -> Entry:
        for factor, multiplicity in factors:
            inverse = self.context.gen(self.size + self.divisors.index(factor))
            for _ in range(multiplicity):
                quotient, remainder = divmod(self.polynomial(entry), factor)
                entry = quotient if remainder.is_zero() else entry * inverse
        return self.reduced(entry)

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

    def reduced_rows(self, matrix: Iterable[Iterable[Entry]]) -> Matrix:
        return [list(map(self.reduced, row)) for row in matrix]

    def real(self, entry: Entry) -> Entry:
        return self.reduced(self.polynomial(entry).subs({1: 0})) if self.imaginary else entry

    def imaginary_part(self, entry: Entry) -> Entry:
        return self.reduced(self.polynomial(entry).derivative(1)) if self.imaginary else ZERO

    def conjugate(self, entry: Entry) -> Entry:
        return self.reduced(2 * self.real(entry) - entry)

    def inverse(self, entry: Entry) -> Entry:
        """Of a number with no parameter."""
        if isinstance(entry, fmpq):
            return 1 / entry
        if self.imaginary_part(entry) != 0:
            conjugate = self.conjugate(entry)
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
        products = ((sum((row[k] * y for k, y in column), ZERO) for column in columns) for row in left)
        return self.reduced_rows(products)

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

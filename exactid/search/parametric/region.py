"""Look for simple rational points in a region given by polynomial inequalities.

Three methods follow each other, cheapest first: moving one parameter at a time, exactly; rounding the
point that floats find deepest inside; and, where the region has no inside, solving for a parameter.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, pairwise
from math import floor
from random import Random
from typing import Any

from flint import fmpq_poly

from exactid.fields.field import Field, Number
from exactid.fields.number import exact_midpoint, rational

Point = list[Fraction]

SIMPLE = list(map(Fraction, "1/2 1/3 2/3 1/4 3/4 1/5 2 3 4 5 6 7 -1 -2 1 0".split()))  # noqa: SIM905
FLOAT_STARTS = 6
# A scaled inequality that floats cannot lift above this may be an equation in disguise.
FLAT = 1e-6
MAX_EQUATIONS_TRIED = 4


class Region:
    """Where each `signed` polynomial is at least 0, no `nonzero` one is 0, and the symbols' assumptions hold.

    The polynomials are FLINT's, in θ and the parameters. Each `nonzero` one has a real and an imaginary part.
    """

    def __init__(self, field: Field, signed: Iterable[Any], nonzero: Iterable[tuple[Any, Any]]) -> None:
        self.field = field
        self.signed = list({str(p): p for p in signed}.values())
        self.nonzero = list(nonzero)
        self.size = len(field.parameters)

    @classmethod
    def of(cls, field: Field, signed: Iterable[Number], nonzero: Iterable[Number]) -> Region:
        signed, nonzero = [x for x in signed if x.parameters()], list(nonzero)
        for symbol in field.symbols:
            x = field.parameter(symbol.name)
            signed += [x] * bool(symbol.is_nonnegative) + [-x] * bool(symbol.is_nonpositive)
            nonzero += [x] * (symbol.is_zero is False)
        return cls(field, (x.real * (x.below or 1) for x in signed), ((x.real, x.imag) for x in nonzero))

    def points(self) -> Iterator[Point]:
        for start in self._simple_starts():
            if (point := self._walk(start)) is not None:
                yield point
        for centre, flat in self._centres():
            for digits in (1, 2, 3, 4, 6, 9, 12):
                if (point := self._walk([x.limit_denominator(10**digits) for x in centre])) is not None:
                    yield point
            if flat:
                yield from self._on_boundary(flat)
                return

    def holds(self, point: Point) -> bool:
        values = list(map(rational, point))
        return (
            all(self._sign(p, values) >= 0 for p in self.signed)
            and all(any(self._sign(p, values) for p in parts) for parts in self.nonzero)
            and all(map(self._allows, range(self.size), point))
        )

    def _sign(self, polynomial: Any, values: Sequence[Any]) -> int:
        if self.field.degree == 1:
            value = polynomial(rational(0), *values)
            return int(value > 0) - int(value < 0)
        constant = polynomial.subs(dict(enumerate(values, 1)))
        return Number(self.field, constant, self.field.zero.imag).sign()

    def _allows(self, place: int, value: Fraction) -> bool:
        number = self.field.number(value).sympy()
        facts = self.field.symbols[place].assumptions0
        return all(getattr(number, f"is_{fact}", truth) in (truth, None) for fact, truth in facts.items())

    # One parameter at a time

    def _simple_starts(self) -> Iterator[Point]:
        yield [Fraction(1, 2)] * self.size
        yield [Fraction(1, place + 3) for place in range(self.size)]
        yield [Fraction(1, 2 * self.size + place) for place in range(self.size)]
        yield [Fraction(0)] * self.size

    def _walk(self, point: Point) -> Point | None:
        """Move each parameter in turn to the simplest value that suits the conditions it occurs in."""
        for place in chain(range(self.size), range(self.size)):
            if self.holds(point):
                return point
            point = self._moved(point, place)
        return point if self.holds(point) else None

    def _moved(self, point: Point, place: int) -> Point:
        others = {k + 1: rational(x) for k, x in enumerate(point) if k != place}

        def on_line(polynomials: Iterable[Any]) -> list[Any]:
            return [p.subs(others) for p in polynomials if p.degrees()[place + 1] > 0]

        signed = on_line(self.signed)
        # A polynomial that is 0 all along this line needs another parameter to move, and maybe this too.
        stuck = any(not any(p.subs(others) for p in parts) for parts in self.nonzero)
        avoided = [p for parts in self.nonzero for p in [*filter(None, on_line(parts))][:1]]
        for value in chain(
            [point[place]] * (not stuck), SIMPLE[place % 5 * stuck :], self._cells(signed, place)
        ):
            values = [rational(value)] * self.size
            if (
                all(self._sign(p, values) >= 0 for p in signed)
                and all(self._sign(p, values) for p in avoided)
                and self._allows(place, value)
            ):
                return [*point[:place], value, *point[place + 1 :]]
        return point

    def _cells(self, polynomials: Sequence[Any], place: int) -> Iterator[Fraction]:
        """Simple values between the roots of polynomials in one parameter, and then the roots."""
        roots = sorted({root for p in polynomials for root in self._roots(p, place)})
        if roots:
            inside = []
            for low, high in pairwise([roots[0] - 9, *roots, roots[-1] + 9]):
                middle = simplest_between(low, high)
                inside += [middle, simplest_between(low, middle), simplest_between(middle, high)]
            yield from sorted(inside, key=lambda x: (x.denominator, abs(x)))
            yield from roots

    def _roots(self, polynomial: Any, place: int) -> Iterator[Fraction]:
        """The real roots, and those of the conjugates: exactly where they are rational."""
        if polynomial.degrees()[0] > 0:
            polynomial = polynomial.resultant(self.field.modulus, 0)
        dense: Any = fmpq_poly()
        for exponents, coefficient in polynomial.terms():
            dense[int(exponents[place + 1])] = coefficient
        for factor, _ in dense.numer().factor()[1]:
            if factor.degree() == 1:
                yield Fraction(-int(factor[0]), int(factor[1]))
            else:
                yield from (exact_midpoint(z.real) for z, _ in factor.complex_roots() if z.imag.is_zero())

    # All parameters at once

    def _centres(self) -> Iterator[tuple[Point, list[Any]]]:
        """Points where the least of the scaled polynomials is greatest, with those that are about 0 there."""
        import numpy as np
        from scipy.optimize import minimize

        signed = [p for p in self.signed if any(p.degrees()[1:]) and p]
        if not signed:
            return
        owners = np.repeat(np.arange(len(signed)), list(map(len, signed)))
        exponents = np.array([list(map(int, m)) for p in signed for m in p.monoms()])
        scaled = [float(c / top) for p in signed for top in [max(map(abs, p.coeffs()))] for c in p.coeffs()]
        coefficients = np.array(scaled) * float(self.field.theta) ** exponents[:, 0]

        def slacks(x: Any) -> Any:
            return np.bincount(owners, coefficients * (x[:-1] ** exponents[:, 1:]).prod(axis=1)) - x[-1]

        draw = Random(0)
        for attempt in range(FLOAT_STARTS):
            start = [draw.uniform(-attempt, 1 + attempt**2) for _ in range(self.size)]
            with np.errstate(all="ignore"):
                found = minimize(
                    lambda x: -x[-1],
                    [*start, -1.0],
                    method="SLSQP",
                    bounds=[(None, None)] * self.size + [(None, 1)],
                    constraints={"type": "ineq", "fun": slacks},
                    options={"ftol": 1e-14},
                ).x
                values = slacks(found) + found[-1]
            if np.isfinite(values).all() and values.min() > -FLAT:
                flat = [p for p, value in zip(signed, values, strict=True) if value < FLAT]
                yield list(map(Fraction, found[:-1].tolist())), flat

    def _on_boundary(self, flat: Sequence[Any]) -> Iterator[Point]:
        """Points at which a factor of one of the polynomials is 0, if that gives a parameter's value."""
        solutions = (
            (place, variable - factor / slope)
            for polynomial in flat
            for factor, _ in polynomial.factor()[1]
            for place, variable in enumerate(self.field.context.gens()[1:])
            if (slope := factor.derivative(place + 1)) and slope.is_constant() and not factor.degrees()[0]
        )
        for place, value in islice(solutions, MAX_EQUATIONS_TRIED if self.size <= 4 else 1):
            images = list(self.field.context.gens())
            images[place + 1] = value
            face = Region(
                self.field,
                (p.compose(*images) for p in self.signed),
                ((real.compose(*images), imag.compose(*images)) for real, imag in self.nonzero),
            )
            for point in face.points() if all(map(any, face.nonzero)) else ():
                solved = value(rational(0), *map(rational, point))
                point[place] = Fraction(int(solved.p), int(solved.q))
                if self.holds(point):
                    yield point


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """A fraction of least denominator strictly between two others, by continued fractions."""
    wholes = []
    while (whole := floor(low)) + 1 >= high:
        wholes.append(whole)
        low, high = 1 / (high - whole), 1 / (low - whole) if low > whole else 1 / (high - whole) + 2
    value = Fraction(whole + 1)
    for whole in reversed(wholes):
        value = whole + 1 / value
    return value

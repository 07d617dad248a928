"""Look for simple rational points in a region given by polynomial inequalities.

Three methods follow each other, cheapest first: moving one parameter at a time, exactly; rounding the
point that floats find deepest inside; and, where the region has no inside, solving for a parameter.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from fractions import Fraction
from itertools import chain, islice, pairwise
from random import Random
from typing import Any

from flint import fmpq

from exactid.fields import polynomials
from exactid.fields.charts import Rate
from exactid.fields.field import Field, Number
from exactid.fields.polynomials import is_constant, occurs, value_at, with_values
from exactid.fields.rationals import as_fraction, rational, simplest_between
from exactid.fields.values import symbol_value
from exactid.kernel import views
from exactid.kernel.matrix import Matrix

Point = list[Fraction]  # a value for each of a field's parameters

SIMPLE = list(map(Fraction, "1/2 1/3 2/3 1/4 3/4 1/5 2 3 4 5 6 7 -1 -2 1 0".split()))  # noqa: SIM905
FLOAT_STARTS = 6
# A scaled inequality that floats cannot lift above this may be an equation in disguise.
FLAT = 1e-6
MAX_EQUATIONS_TRIED = 4


def interior_point(field: Field, matrices: Iterable[Matrix]) -> Point | None:
    """A point at which each entry that is not identically 0 is positive, and no divisor is 0.

    None does not prove that there is no such point.
    """
    matrices = list(matrices)
    positive = [x for matrix in matrices for row in field.entries(matrix) for x in row.values()]
    if any(x.imag for x in positive):
        return None
    divisors = [field.scalar(views.divisor(matrix)) for matrix in matrices]
    region = Region(field, positive=positive, nonzero=divisors)
    # Any point will do, and a walk from a start that is far outside is slow to fail.
    return next(chain(filter(region.holds, region.simple_starts()), region.points()), None)


class Region:
    """Where some real rational functions are ≥ 0 or > 0, others are not 0, and all of them have a value.

    The assumptions of the parameters' symbols hold there too.
    """

    def __init__(
        self,
        field: Field,
        nonnegative: Iterable[Number] = (),
        positive: Iterable[Number] = (),
        nonzero: Iterable[Number] = (),
    ) -> None:
        self.field, self.size = field, len(field.parameters)
        strict = list(map(field.number, positive))
        signed, avoided = [*map(field.number, nonnegative), *strict], [*map(field.number, nonzero), *strict]
        self.assumptions = [symbol.assumptions0 for symbol in field.symbols]
        for name, facts in zip(field.parameters, self.assumptions, strict=True):
            sign = own = field.parameter(name)  # an angle gets the sign of its tangent
            if isinstance(chart := field.charts.get(name), Rate):
                sign, ends = chart.value(own), [own, 1 - own][: len(chart.radicands)]
                signed += ends
                avoided += ends
            if facts.get("nonnegative"):
                signed.append(sign)
            if facts.get("nonpositive"):
                signed.append(-sign)
            if facts.get("zero") is False:
                avoided.append(sign)
        poles = [x.denominator() for x in signed + avoided if x.below is not None]
        self._set_polynomials(
            [x if x.below is None else x * x.denominator() ** 2 for x in signed],
            [x if x.below is None else x.numerator() for x in avoided] + poles,
        )

    def _set_polynomials(self, signed: Iterable[Number], nonzero: Iterable[Number]) -> None:
        signed, nonzero = distinct(signed), distinct(nonzero)
        self.empty = not all(nonzero) or any(is_constant(p) and p < 0 for p in signed)
        self.signed = [p for p in signed if not is_constant(p)]
        self.nonzero = [p for p in nonzero if not is_constant(p)]

    def points(self) -> Iterator[Point]:
        """Some points of the region, the simplest first. One may come twice."""
        if self.empty:
            return
        for start in self.simple_starts():
            if (point := self.walk(start)) is not None:
                yield point
        for centre, flat in self._centres():
            for digits in (1, 2, 3, 4, 6, 9, 12):
                if (point := self.walk([x.limit_denominator(10**digits) for x in centre])) is not None:
                    yield point
            if flat:
                yield from self._on_boundary(flat)
                return

    def holds(self, point: Point) -> bool:
        return (
            not self.empty
            and meets(self.signed, self.nonzero, list(map(rational, point)))
            and all(map(self._allows, range(self.size), point))
        )

    def _allows(self, place: int, value: Fraction) -> bool:
        number = symbol_value(self.field.parameters[place], self.field.constants.number(value))
        facts = self.assumptions[place]
        return all(getattr(number, f"is_{fact}", truth) in (truth, None) for fact, truth in facts.items())

    # One parameter at a time

    def simple_starts(self) -> Iterator[Point]:
        yield [Fraction(1, 2)] * self.size
        yield [Fraction(1, place + 3) for place in range(self.size)]
        yield [Fraction(1, 2 * self.size + place) for place in range(self.size)]
        yield [Fraction(0)] * self.size

    def walk(self, point: Point) -> Point | None:
        """From any start, move each parameter in turn to the simplest value that suits its conditions."""
        if self.holds(point):
            return point
        start = point
        for _ in range(2):
            for place in range(self.size):
                before, point = point, self._moved(point, place)
                if point != before and self.holds(point):
                    return point
            if point == start:
                break
        return None

    def _moved(self, point: Point, place: int) -> Point:
        values = list(map(rational, point))
        others = {k: x for k, x in enumerate(values) if k != place}
        signed = [with_values(p, others) for p in self.signed if occurs(p, place)]
        on_line = [with_values(p, others) for p in self.nonzero if occurs(p, place)]
        # A polynomial that is 0 all along this line needs another parameter to move, and maybe this too.
        stuck = not all(on_line) or not all(value_at(p, values) for p in self.nonzero if not occurs(p, place))
        first = SIMPLE[place % 5 :] if stuck else [point[place], *SIMPLE]
        avoided = [p for p in on_line if p]
        for value in chain(first, cell_samples(signed, place)):
            values[place] = rational(value)
            if meets(signed, avoided, values) and self._allows(place, value):
                return [*point[:place], value, *point[place + 1 :]]
        return point

    # All parameters at once

    def _centres(self) -> Iterator[tuple[Point, list[Number]]]:
        """Points where the least of the scaled polynomials is greatest, with those that are about 0 there."""
        if not self.signed:
            return
        import numpy as np
        from scipy.optimize import minimize

        terms = [polynomials.scaled(p)[1] for p in self.signed]
        owners = np.repeat(np.arange(len(terms)), list(map(len, terms)))
        exponents = np.array([powers for p in terms for powers in p])
        coefficients = np.array([float(c) for p in terms for c in p.values()])

        def slacks(x: Any) -> Any:
            return np.bincount(owners, coefficients * (x[:-1] ** exponents).prod(axis=1)) - x[-1]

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
                flat = [p for p, value in zip(self.signed, values, strict=True) if value < FLAT]
                yield list(map(Fraction, found[:-1].tolist())), flat

    def _on_boundary(self, flat: Sequence[Number]) -> Iterator[Point]:
        """Points at which a factor of one of the polynomials is 0, if that gives a parameter's value."""
        factors = (factor for p in flat for factor in distinct(polynomials.factors(p)[1]))
        solutions = chain.from_iterable(map(polynomials.solutions, factors))
        for place, value in islice(solutions, MAX_EQUATIONS_TRIED if self.size <= 4 else 1):
            face = copy(self)
            face._set_polynomials(
                (polynomials.composed(p, place, value) for p in self.signed),
                (polynomials.composed(p, place, value) for p in self.nonzero),
            )
            for point in face.points():
                point[place] = as_fraction(value_at(value, list(map(rational, point))))
                if self.holds(point):
                    yield point


def distinct(group: Iterable[Number]) -> list[Number]:
    return list({polynomials.spelling(p): p for p in group}.values())


def meets(signed: Iterable[Number], nonzero: Iterable[Number], values: Sequence[fmpq]) -> bool:
    return all(value_at(p, values) >= 0 for p in signed) and all(value_at(p, values) for p in nonzero)


def cell_samples(on_line: Sequence[Number], place: int) -> Iterator[Fraction]:
    """Simple values between the roots of polynomials in one parameter, and then the roots."""
    roots = sorted({root for p in on_line for root in polynomials.real_roots(p, place)})
    if roots:
        inside = []
        for low, high in pairwise([roots[0] - 9, *roots, roots[-1] + 9]):
            middle = simplest_between(low, high)
            inside += [middle, simplest_between(low, middle), simplest_between(middle, high)]
        yield from sorted(inside, key=lambda x: (x.denominator, abs(x)))
        yield from roots

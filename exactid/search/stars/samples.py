"""Many points of the parameters at once, in floats. They suggest examples, and spare hopeless searches."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq

from exactid.fields.field import Field, Number

SAMPLES = 6_000
GRID = 128  # coordinates are multiples of 1/GRID, so that floats evaluate small polynomials exactly
CLEARLY = 1e-10


class Samples:
    """Points of all sizes and signs, or some of them around a `centre`. Magnitudes follow from the rest."""

    def __init__(
        self, field: Field, magnitudes: Mapping[int, Number], centre: Sequence[Fraction] | None = None
    ) -> None:
        self.field, self.magnitudes = field, magnitudes
        random, shape = np.random.default_rng(0), (len(field.parameters), SAMPLES)
        # A high power leaves a few coordinates that dwarf the others, as dominance needs.
        powers = np.where(random.random(shape) < 0.25, 1, random.choice([0.5, 1, 3, 8], SAMPLES))
        table = random.random(shape) ** powers * random.choice([1, 1, 1, 1, 4], SAMPLES)
        table *= np.where(random.random(shape) < random.choice([0, 0.2, 0.5], SAMPLES), -1, 1)
        for row, symbol in zip(table, field.symbols, strict=True):
            if symbol.is_nonnegative or symbol.is_nonpositive:
                row[:] = abs(row) if symbol.is_nonnegative else -abs(row)
        if centre is not None:
            steps = random.normal(size=shape) * random.choice([0.02, 0.1, 0.5], SAMPLES)
            table[:, ::2] = (np.array(centre, dtype=float)[:, None] + steps)[:, ::2]
        self.table = np.ceil(table * GRID) / GRID
        self._values: dict[str, Any] = {}
        self._powers: dict[tuple[int, int], Any] = {}
        for place, value in magnitudes.items():
            self.table[place] = abs(self.values(value))

    def _power(self, place: int, exponent: int) -> Any:
        if (place, exponent) not in self._powers:
            base = self.table[place - 1] if place else float(self.field.theta)
            self._powers[place, exponent] = base**exponent
        return self._powers[place, exponent]

    def _evaluated(self, polynomial: Any) -> Any:
        total, largest = np.zeros(SAMPLES), max(map(abs, polynomial.coeffs()), default=fmpq(1))
        scale = largest if abs(largest.p.bit_length() - largest.q.bit_length()) > 30 else 1
        for exponents, coefficient in polynomial.terms():
            term = float(coefficient / scale)
            for place, exponent in enumerate(exponents):
                if exponent:
                    term = term * self._power(place, int(exponent))
            total += term
        return total

    def values(self, number: Number) -> Any:
        """The value at each point, up to a positive factor if its coefficients are extreme. NaN at a pole."""
        if not number:
            return np.zeros(SAMPLES)
        number = self.field.number(number)
        if (key := f"{number.real}/{number.below}") not in self._values:
            with np.errstate(all="ignore"):
                found = self._evaluated(number.real)
                if number.below is not None:
                    below = self._evaluated(number.below)
                    found = np.where(below == 0, np.nan, found / below)
            self._values[key] = found
        return self._values[key]

    def meeting(self, facts: Sequence[tuple[Number, bool]]) -> Any:
        """Which points meet all the inequalities."""
        mask = np.ones(SAMPLES, dtype=bool)
        for value, strict in facts:
            mask &= self.values(value) > CLEARLY if strict else self.values(value) >= 0
        return mask

    def failing(self, value: Number, strict: bool) -> Any:
        values = self.values(value)
        return (values < -CLEARLY) | (strict & (values == 0))

    def points(self, mask: Any, most: int) -> list[list[Fraction]]:
        """Some of the marked points, those with no zeros first."""
        marked = np.flatnonzero(mask)[: 20 * most]
        marked = marked[np.argsort((self.table[:, marked] == 0).sum(axis=0), kind="stable")[:most]]
        return [[Fraction(round(x * GRID), GRID) for x in self.table[:, k]] for k in marked]

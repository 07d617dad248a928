"""Polynomials in the parameters of charts, rewritten in the user's own symbols.

Above and below, a quotient is divided by one power of 1 + t². An angle then gives a sum of the cosines and
sines of its multiples, and a rate gives a polynomial in it and its roots. Neither depends on the chart.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from flint import fmpq_poly, fmpz_poly

from exactid.fields.charts import Linear, Rate, SquareRoot, Turn, chart_of
from exactid.fields.rationals import as_fraction, rational

Polynomial = Mapping[tuple[int, ...], Any]  # a constant for each exponent vector


class Call(NamedTuple):
    """A function of a symbol, or with no function the symbol itself."""

    argument: Linear
    function: str = ""

    def __str__(self) -> str:
        symbol, constant, slope = self.argument
        if not self.function:
            return symbol
        times = "" if abs(slope.numerator) == 1 else f"{abs(slope.numerator)}*"
        term = f"{times}`{symbol}`" + ("" if slope.denominator == 1 else f"/{slope.denominator}")
        sign = (" + " if constant else "") if slope > 0 else " - " if constant else "-"
        return f"{self.function}({constant or ''}{sign}{term})"

    def sympy(self, symbols: Mapping[str, Any]) -> Any:
        import sympy

        symbol, constant, slope = self.argument
        argument = sympy.Rational(constant) + sympy.Rational(slope) * symbols[symbol]
        return getattr(sympy, self.function)(argument) if self.function else argument


Product = tuple[tuple[Call, int], ...]


def expanded(
    names: Sequence[str], polynomials: Sequence[Polynomial], sqrt: SquareRoot, tangents: bool = True
) -> tuple[list[Call], list[Polynomial]]:
    """The functions that occur, and the polynomials in them, all divided by one thing that is never 0.

    With `tangents`, an angle that is not in the last polynomial, the denominator, stays a tangent.
    """
    sums: list[dict[tuple[Any, ...], Any]] = [dict(polynomial) for polynomial in polynomials]
    for place, name in enumerate(names):
        degree = max((powers[place] for polynomial in polynomials for powers in polynomial), default=0)
        if tangents and isinstance(chart_of(name), Turn) and not any(p[place] for p in polynomials[-1]):
            degree = -1
        for k, terms in enumerate(sums):
            new: dict[tuple[Any, ...], Any] = {}
            for powers, value in terms.items():
                for weight, square, product in _power(name, powers[place], degree):
                    key = (*powers[:place], product, *powers[place + 1 :])
                    new[key] = (value if square == 1 else value * sqrt(Fraction(square))) * weight + new.get(
                        key, 0
                    )
            sums[k] = {key: value for key, value in new.items() if value}
    found = {call for terms in sums for key in terms for product in key for call, _ in product}
    calls = sorted(
        found, key=lambda c: (c.argument.symbol, c.function, c.argument.constant, -c.argument.slope)
    )

    def exponents(key: tuple[Product, ...]) -> tuple[int, ...]:
        powers = dict(pair for product in key for pair in product)
        return tuple(powers.get(call, 0) for call in calls)

    return calls, [{exponents(key): value for key, value in terms.items()} for terms in sums]


@lru_cache(maxsize=4096)
def _power(name: str, power: int, degree: int) -> list[tuple[Fraction, Fraction | int, Product]]:
    """One power of a parameter, as terms weight·√square·product."""
    chart = chart_of(name)
    if isinstance(chart, Rate):
        return list(_roots(chart, power, degree))
    if chart and degree >= 0:
        return list(_waves(chart, power, degree))
    call = Call(Linear(chart.symbol, slope=Fraction(1, chart.parts)), "tan") if chart else Call(Linear(name))
    return [(Fraction(1), 1, ((call, power),) if power else ())]


def _waves(chart: Turn, power: int, degree: int) -> Iterator[tuple[Fraction, int, Product]]:
    """cos^(degree − power)·sin^power, by Euler's formula and the binomial theorem."""
    binomials = (fmpz_poly([1, 1]) ** (degree - power) * fmpz_poly([1, -1]) ** power).coeffs()
    for m, binomial in enumerate(binomials[: degree // 2 + 1]):
        weight = Fraction((-1) ** (power // 2) * int(binomial), 2**degree)
        if multiple := Fraction(degree - 2 * m, chart.parts):
            call = Call(Linear(chart.symbol, slope=multiple), "sin" if power % 2 else "cos")
            yield 2 * weight, 1, ((call, 1),)
        else:
            yield weight, 1, ()


def _roots(chart: Rate, power: int, degree: int) -> Iterator[tuple[Fraction, Fraction, Product]]:
    """With u = √L and v = √(1 − L), dividing 2, 2t and 2t² by 1 + t² gives 1 + v, u and 1 − v."""
    symbol, constant, slope = chart.radicand
    radicand, (half, odd) = fmpq_poly([rational(constant), rational(slope)]), divmod(power, 2)
    parts = [radicand**half]
    if chart.paired:
        top = (degree + 1) // 2
        in_v = (fmpq_poly([1, -1]) ** half * fmpq_poly([1, 1]) ** (top - half - odd) / 2**top).coeffs()
        parts = [fmpq_poly(in_v[parity::2])(1 - radicand) for parity in (0, 1)]
    for parity, part in enumerate(parts):
        square, roots = Fraction(1), []
        for under, present in zip(chart.radicands, (odd, parity), strict=False):
            if present:
                square *= under.slope / under.usual().slope
                roots.append((Call(under.usual(), "sqrt"), 1))
        for n, weight in enumerate(part.coeffs()):
            yield as_fraction(weight), square, (*([(Call(Linear(symbol)), n)] if n else []), *roots)

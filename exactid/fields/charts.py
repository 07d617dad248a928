"""Angles and roots of rates, as rational functions of one parameter for each of the user's symbols.

A chart says what such a parameter is, and its name spells that out as the kernel reads it. The functions
that take the parameter `t` work on numbers of any field that has it.
"""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from exactid.fields.errors import InputError
from exactid.fields.limits import MAX_ANGLE_PARTS, MAX_RADICAND_BITS
from exactid.kernel.charts import read_chart

SquareRoot = Callable[[Fraction], Any]
NAME = r"[^\W\d]\w*"


class Linear(NamedTuple):
    """constant + slope·symbol."""

    symbol: str
    constant: Fraction = Fraction(0)
    slope: Fraction = Fraction(1)

    def __str__(self) -> str:
        term = f"`{self.symbol}`" if abs(self.slope) == 1 else f"{abs(self.slope)}*`{self.symbol}`"
        if self.constant:
            return f"{self.constant} {'+' if self.slope > 0 else '-'} {term}"
        return term if self.slope > 0 else f"-{term}"

    @property
    def zero(self) -> Fraction:
        return -self.constant / self.slope

    def complement(self) -> "Linear":
        return Linear(self.symbol, 1 - self.constant, -self.slope)

    def usual(self) -> "Linear":
        """The positive multiple that people write: p, 1 − p or 1 − 3p/4."""
        scale = abs(self.constant or self.slope)
        return Linear(self.symbol, self.constant / scale, self.slope / scale)


class Turn(NamedTuple):
    """t = tan(symbol/parts). It spans the multiples of 2·symbol/parts, and misses where that angle is π."""

    symbol: str
    parts: int

    @property
    def name(self) -> str:
        return f"tan(`{self.symbol}`/{self.parts})"

    def image(self, target: "Turn", t: Any) -> Any:
        """This chart's parameter, from that of a finer one, by the addition theorem of the tangent."""
        above, below = t, t.field.one
        for _ in range(target.parts // self.parts - 1):
            above, below = above + t * below, below - t * above
        return above / below


class Rate(NamedTuple):
    """t = √L for a linear L, or if `paired` t = √L/(1 + √(1 − L)), which gives both of those roots."""

    radicand: Linear
    paired: bool = False

    @property
    def symbol(self) -> str:
        return self.radicand.symbol

    @property
    def name(self) -> str:
        return f"tan(asin(sqrt({self.radicand}))/2)" if self.paired else f"sqrt({self.radicand})"

    @property
    def radicands(self) -> tuple[Linear, ...]:
        return (self.radicand, self.radicand.complement()) if self.paired else (self.radicand,)

    def roots(self, t: Any) -> tuple[Any, ...]:
        """Those of the `radicands`."""
        return (2 * t / (1 + t * t), (1 - t * t) / (1 + t * t)) if self.paired else (t,)

    def from_roots(self, roots: Iterable[Any]) -> Any:
        first, *rest = roots
        return first / (1 + rest[0]) if rest else first

    def value(self, t: Any) -> Any:
        """That of the symbol."""
        return (self.roots(t)[0] ** 2 - self.radicand.constant) / self.radicand.slope

    def place(self, radicand: Linear) -> tuple[int, Fraction]:
        """Which of the `radicands` another is a positive multiple of, and that multiple."""
        k = [own.usual() for own in self.radicands].index(radicand.usual())
        return k, radicand.slope / self.radicands[k].slope

    def image(self, target: "Rate", t: Any, sqrt: SquareRoot) -> Any:
        """This chart's parameter, from that of one with at least its roots."""
        places = map(target.place, self.radicands)
        return self.from_roots(target.roots(t)[k] * sqrt(multiple) for k, multiple in places)

    def range_text(self) -> str:
        lows = [f"{x.zero} <= " for x in self.radicands if x.slope > 0]
        highs = [f" <= {x.zero}" for x in self.radicands if x.slope < 0]
        return "".join([*lows, self.symbol, *highs])


Chart = Turn | Rate


def chart_of(name: str) -> Chart | None:
    """None for a parameter that is itself the user's symbol, whose name has no backtick."""
    return _read(name) if "`" in name else None


@lru_cache(maxsize=4096)
def _read(name: str) -> Chart:
    kind, symbol, inner = read_chart(name)
    before, _, after = inner.split("`")
    if kind == "angle":
        return Turn(symbol, int(after[1:]))
    constant, sign, slope = re.split(
        r"(?: |^(?=-[^ ]*$))([-+]) ?|^(?=[^ ]*$)", before.rstrip("*"), maxsplit=1
    )
    slope = Fraction(slope or 1) * (-1 if sign == "-" else 1)
    return Rate(Linear(symbol, Fraction(constant or 0), slope), kind == "roots")


def symbol_of(name: str) -> str:
    return chart.symbol if (chart := chart_of(name)) else name


def shown_name(name: str) -> str:
    """A parameter, or a function of one in backticks, with backticks only where the parser needs them."""
    quoted = name if "`" in name else f"`{name}`"
    return re.sub("`([^`]*)`", lambda found: found[1] if re.fullmatch(NAME, found[1]) else found[0], quoted)


def merged(names: Iterable[str]) -> tuple[tuple[str, ...], set[Fraction]]:
    """One parameter for each symbol, in order, and the fractions whose square roots the change needs."""
    names = tuple(sorted(set(names)))
    if "`" not in "".join(names):
        return names, set()
    groups: dict[str, list[Chart]] = {}
    for name in names:
        groups.setdefault(symbol_of(name), []).extend(filter(None, [chart_of(name)]))
    kept, squares = [], set()
    for symbol, charts in sorted(groups.items()):
        chart = charts[0] if len(charts) == 1 else _common(symbol, charts) if charts else None
        kept.append(chart.name if chart else symbol)
        if isinstance(chart, Rate):
            squares |= {chart.place(x)[1] for own in charts if isinstance(own, Rate) for x in own.radicands}
    return tuple(kept), squares


def _common(symbol: str, charts: list[Chart]) -> Chart:
    turns = [chart.parts for chart in charts if isinstance(chart, Turn)]
    if len(turns) == len(charts):
        return turn(symbol, lcm(*turns))
    if turns:
        raise bare_angle(symbol)
    radicands = {x.usual() for chart in charts if isinstance(chart, Rate) for x in chart.radicands}
    if len(radicands) == 1:
        return Rate(radicands.pop())
    falling, *_, rising = ordered = sorted(radicands, key=lambda x: x.slope)
    if len(ordered) > 2 or not falling.slope < 0 < rising.slope or falling.zero <= rising.zero:
        listed = ", ".join(shown_name(f"sqrt({x})") for x in reversed(ordered))
        raise InputError(
            f"the roots {listed} cannot be taken together: a symbol may have two, one that rises with it and "
            "one that falls, on a common range; give one of the rates a symbol of its own"
        )
    width = falling.zero - rising.zero
    return Rate(Linear(symbol, -rising.zero / width, 1 / width), True)


def turn(symbol: str, parts: int) -> Turn:
    if parts > 2 * MAX_ANGLE_PARTS:
        raise InputError(
            f"the multiples of {symbol} have a common denominator past the limit of {MAX_ANGLE_PARTS}; "
            "name a smaller angle"
        )
    return Turn(symbol, parts)


def rate(radicand: Linear) -> Rate:
    if max(map(int.bit_length, radicand.zero.as_integer_ratio())) > MAX_RADICAND_BITS:
        raise InputError(f"the numbers beside {radicand.symbol} under a root are too long; use shorter ones")
    return Rate(radicand.usual())


def bare_angle(symbol: str) -> InputError:
    return InputError(
        f"{symbol} is an angle, and also occurs outside cos, sin and exp(I*...), where it is no algebraic "
        "function of those; use another symbol there"
    )

"""Parameters that stand for a function of one of the user's symbols, and whose name is that function.

With t = tan(x/2), cos x = (1 − t²)/(1 + t²) and sin x = 2t/(1 + t²). With x = asin √L, these are √(1 − L)
and √L. Each symbol has one parameter, so the symbols are as independent as the parameters are.
"""

import json
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import gt
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.terms import Terms, pack, unpack
from exactid.kernel.theorem import Rejected, require

POSITIVE = "[1-9][0-9]{0,99}(?:/[1-9][0-9]{0,99})?"
LINEAR = rf"(?P<inner>(?:-?{POSITIVE} [-+] |-)?(?:{POSITIVE}\*)?`(?P<symbol>[^`]+)`)"
CHARTS = {
    "angle": r"tan\((?P<inner>`(?P<symbol>[^`]+)`/[1-9][0-9]{0,99})\)",
    "root": rf"sqrt\({LINEAR}\)",
    "roots": rf"tan\(asin\(sqrt\({LINEAR}\)\)/2\)",
}
RANGES = {
    "angle": "It takes every real value, and has none where {} is an odd multiple of pi/2. A model there is "
    "its limit, if it has one, and weights that are equal at all other values are equal there too.",
    "root": "It takes the values from 0 up, and nothing is said of where {} is below 0.",
    "roots": "It takes the values from 0 to 1, and nothing is said of where {} is below 0 or above 1.",
}


def read_chart(name: str) -> tuple[str, str, str]:
    """The kind of a parameter, its symbol, and the multiple or linear function of that in its name."""
    if "`" not in name:
        return "plain", name, name
    for kind, pattern in CHARTS.items():
        if found := re.fullmatch(pattern, name):
            return kind, found["symbol"], found["inner"]
    raise Rejected("a parameter's name has a backtick, but is no known function of a symbol")


def explain_charts(claim: Any, ring: Ring) -> Iterator[str]:
    charts = list(map(read_chart, ring.parameters))
    require(len({symbol for _, symbol, _ in charts}) == len(charts), "two parameters stand for one symbol")
    for k, (name, (kind, symbol, inner)) in enumerate(zip(ring.parameters, charts, strict=True), 1):
        if kind != "plain":
            # The rules for covariances pick values of the parameters, and do not know their ranges.
            types = {model["type"] for model in claim["models"]}
            require(types and not types & {"covariance", "star", "latent-tree"}, "only a process has angles")
            what = f"t[{k}] is {json.dumps(name)}, a function of the real number {json.dumps(symbol)}."
            yield f"{what} {RANGES[kind].format(json.dumps(inner))}"


def require_in_range(point: Sequence[Fraction], ring: Ring) -> None:
    """At these values, and near them, the roots that the parameters stand for are the positive ones."""
    for name, value in zip(ring.parameters, point, strict=True):
        inside = {"root": value > 0, "roots": 0 < value < 1}.get(read_chart(name)[0], True)
        require(inside, "the point is not inside the range of a root")


def at_infinity(matrix: Matrix, places: Sequence[int]) -> Matrix | None:
    """The limit as some parameters grow, where its own divisor is not 0. None at a pole.

    Divide above and below by each of them to its degree in the divisor. What is left of them is in powers
    of their inverses, which go to 0.
    """

    def degrees(key: int) -> list[int]:
        powers = unpack(key, len(matrix.ring.parameters))
        return [power if k - 2 in places else 0 for k, power in enumerate(powers)]

    def leading(row: Terms) -> Terms:
        return {key - pack(top): value for key, value in row.items() if degrees(key) == top}

    def above(row: Terms) -> Terms:
        return {key: value for key, value in row.items() if any(map(gt, degrees(key), top))}

    top = [max(column) for column in zip(*map(degrees, matrix.divisor), strict=True)]
    excess = Matrix(matrix.ring, matrix.width, list(map(above, matrix.rows)))
    if excess.is_nonzero() or not (divisor := leading(matrix.divisor)):
        return None
    return Matrix(matrix.ring, matrix.width, list(map(leading, matrix.rows)), matrix.denominators, divisor)

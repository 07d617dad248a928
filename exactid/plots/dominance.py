"""Where a star's loading dominates, and what that does to the minimum trace."""

from fractions import Fraction
from itertools import cycle
from typing import Any

from exactid.factor.cmtfa import cmtfa
from exactid.fields.errors import InputError
from exactid.models.star import Star
from exactid.plots.canvas import new_figure, require_values
from exactid.plots.graph import BLUE, GREY, ORANGE, PALE_BLUE, PALE_ORANGE, label

CURVE_POINTS = 50


def dominance_region(*stars: Any) -> Any:
    """A figure of all stars of three loadings, by each one's share of |α₁| + |α₂| + |α₃|.

    Dominance depends on those shares alone. Each star, or list of three loadings, is marked.

    >>> import exactid as ex
    >>> ex.plots.dominance_region([0.9, 0.3, 0.2], [0.7, 0.5, 0.3]).savefig("region.pdf")
    """
    figure, plot = new_figure(5.6, 4.9, aspect="equal")
    plot.set_axis_off()
    corners = [(1, 0, 0), (0, 1, 0), (0, 0, 1)]
    plot.fill(*zip(*(projected(*corner) for corner in corners), strict=True), fc=PALE_ORANGE, ec=ORANGE)
    middles = [projected(*(1 - x for x in corner)) for corner in corners]
    plot.fill(*zip(*middles, strict=True), fc=PALE_BLUE, ec=BLUE)
    centred = {"ha": "center", "va": "center"}
    plot.text(*projected(1, 1, 1), "non-dominant:\n" + r"$\Sigma_t = \alpha\alpha^T$", color=BLUE, **centred)
    for i, corner in enumerate(corners, 1):
        inside = projected(*(1 + 4 * x for x in corner))
        outside = projected(*(1.12 * x - 0.04 for x in corner))
        plot.text(*inside, f"$\\alpha_{i}$\ndominates", color=ORANGE, **centred)
        plot.text(*outside, rf"only $\alpha_{i}$", color=GREY, **centred)
    for place, (star, marker) in enumerate(zip(map(as_star, stars), cycle("osD^vPX*"))):
        (loadings,) = star.field.numbers(star.data["alpha"])
        if len(loadings) != 3 or not any(loadings):
            raise InputError(f"star {place} has {len(loadings)} loadings; give three, of which one is not 0")
        name = f"({', '.join(label(x, of=star) for x in loadings)})"
        plot.plot(*projected(*(abs(float(x)) for x in loadings)), marker, color="black", label=name)
    if stars:
        plot.legend(loc="upper left", frameon=False, handletextpad=0, borderaxespad=0, fontsize="small")
    return figure


def projected(first: float, second: float, third: float) -> tuple[float, float]:
    total = first + second + third
    return (first / 2 + third) / total, first * 3**0.5 / 2 / total


def trace_curve(others: Any) -> Any:
    """A figure of the minimum trace as one more loading runs from 0 to 1 beside the given ones.

    Each point is a certified optimum. The curve leaves ‖α‖² wherever a loading is dominant.

    >>> import exactid as ex
    >>> ex.plots.trace_curve([0.3, 0.2]).savefig("trace.pdf")
    """
    star = as_star(others)
    sizes = [abs(x) for x in star.field.numbers(star.data["alpha"])[0]]
    total = sum(sizes, star.field.zero)
    low, high = 2 * max(sizes) - total, total
    steps = [star.field.number(Fraction(k, CURVE_POINTS)) for k in range(CURVE_POINTS + 1)]
    points = sorted({*steps, *(end for end in (low, high) if 0 < end < 1)})
    traces = [float(cmtfa(Star([x.sympy(), *star.alpha])).trace) for x in points]
    xs, squares = list(map(float, points)), sum(float(x) ** 2 for x in sizes)
    figure, plot = new_figure(xlim=(0, 1), xlabel=r"the loading $\alpha_1$", ylabel="trace")
    plot.plot(xs, [x**2 + squares for x in xs], "--", color=GREY, label=r"$\|\alpha\|^2$, the star's own")
    plot.plot(xs, traces, color=BLUE, linewidth=2, label="minimum trace")
    spans = [(0.0, float(low)), (float(high), 1.0)]
    for place, span in enumerate(span for span in spans if span[0] < span[1]):
        plot.axvspan(*span, color=PALE_ORANGE, zorder=0, label=None if place else "a loading is dominant")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    more = ", …" if len(sizes) > 6 else ""
    plot.set_title(f"Other loadings: {', '.join(label(x, of=star) for x in sizes[:6])}{more}", size="medium")
    return figure


def as_star(loadings: Any) -> Star:
    star = loadings if isinstance(loadings, Star) else Star(loadings)
    require_values(star)
    return star

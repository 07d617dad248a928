"""Where each formula for the minimum trace holds, in a family with two parameters."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import sympy

from exactid.factor.cmtfa import cmtfa
from exactid.fields.errors import InputError
from exactid.inputs.containers import describe
from exactid.inputs.lift import lift_number
from exactid.models.covariance import Covariance, CovarianceModel, as_covariance_model
from exactid.plots.canvas import literal, new_figure
from exactid.plots.extras import extra
from exactid.plots.graph import GREY

PIXELS = 301
POINTS_TRIED = 30
MOST_NAMED = 18


def case_regions(family: Any, x: Any = (-1, 1), y: Any = (-1, 1), constrained: bool = True) -> Any:
    """A figure of the cases of a star, tree or matrix with two parameters, over their ranges `x` and `y`.

    The parameters are in alphabetical order. Each colour is a proved condition, drawn in floats. White is
    where the family is not valid, and grey where no formula was found. Beyond the cases that `cmtfa` lists,
    formulas are derived near points of the picture.

    >>> import exactid as ex
    >>> tree = ex.LatentTree([["a", 0.1], [0.3, 0.1]], [[1, "r"], ["r", 1]], parameters=["a", "r"])
    >>> ex.plots.case_regions(tree, x=(0, 1)).savefig("regions.pdf")
    """
    model = as_covariance_model(family)
    if len(model.parameters) != 2:
        raise InputError(
            f"the model has {len(model.parameters)} parameters; give it two, or values for the rest"
        )
    plane = Plane(model, [read_range(x, "x"), read_range(y, "y")])
    colours = np.where(plane.valid, -1.0, np.nan)
    names: list[str] = []
    for name, condition in plane.cases(constrained, colours):
        if (inside := plane.where(condition) & (colours == -1)).any():
            names += [] if name in names else [name]
            colours[inside] = names.index(name)
    figure, plot = new_figure(
        8, 4.6, xlabel=literal(model.parameters[0].name), ylabel=literal(model.parameters[1].name)
    )
    palette = extra("matplotlib").colormaps["tab20"].colors
    palette = [x for x in (*palette[1::2], *palette[::2]) if len(set(x)) > 1]  # the pale first, and no grey
    shades = [GREY, *(palette[k % len(palette)] for k in range(len(names)))]
    plot.imshow(
        colours + 1,
        cmap=extra("matplotlib.colors").ListedColormap(shades),
        vmin=-0.5,
        vmax=len(names) + 0.5,
        origin="lower",
        extent=[float(end) for ends in plane.ranges for end in ends],
        aspect="auto",
        interpolation="nearest",
    )
    entries = [*zip(names[:MOST_NAMED], shades[1:], strict=False)]
    if (colours == -1).any():
        entries.append(("no formula found", GREY))
    patches = [extra("matplotlib.patches").Patch(color=shade, label=name) for name, shade in entries]
    figure.legend(handles=patches, loc="outside right upper", frameon=False, fontsize="small")
    return figure


def read_range(ends: Any, name: str) -> list[Fraction]:
    if isinstance(ends, list | tuple) and len(ends) == 2:
        low, high = (lift_number(end, f"an end of {name}").fraction() for end in ends)
        if low is not None and high is not None and low < high:
            return [low, high]
    raise InputError(f"{name} is {describe(ends)}; give two rational numbers, the smaller first")


class Plane:
    """The centres of the pixels, moved by unequal steps so that none lies on a simple boundary."""

    def __init__(self, model: CovarianceModel, ranges: Sequence[Sequence[Fraction]]) -> None:
        self.model, self.ranges = model, ranges
        self.axes = [
            [low + (high - low) * (k + offset) / PIXELS for k in range(PIXELS)]
            for (low, high), offset in zip(ranges, (Fraction(9, 19), Fraction(12, 23)), strict=True)
        ]
        self.grid = np.meshgrid(*(np.array(axis, dtype=float) for axis in self.axes))
        inner = (
            model.covariance
            if isinstance(model, Covariance)
            else getattr(model, "correlations", sympy.eye(1))
        )
        entries = np.nan_to_num(np.stack(list(map(self.values, inner)), axis=-1))
        matrices = entries.reshape(PIXELS, PIXELS, *inner.shape)
        self.valid = np.linalg.eigvalsh(matrices)[..., 0] >= -1e-12 * abs(entries).max(axis=-1)
        loadings = getattr(model, "alpha", None) or [x for row in getattr(model, "clusters", ()) for x in row]
        for loading in loadings:
            self.valid &= abs(self.values(loading)) <= 1
        for symbol, values in zip(model.parameters, self.grid, strict=True):
            if symbol.is_nonnegative:
                self.valid &= values > 0
            if symbol.is_nonpositive:
                self.valid &= values < 0

    def values(self, expression: Any) -> Any:
        with np.errstate(all="ignore"):
            found = sympy.lambdify(self.model.parameters, expression, "numpy", dummify=True)(*self.grid)
        return np.broadcast_to(found, self.grid[0].shape)

    def where(self, condition: Any) -> Any:
        inside = self.valid.copy()
        for part in sympy.And.make_args(condition):
            inside &= self.values(part).astype(bool)
        return inside

    def cases(self, constrained: bool, colours: Any) -> Iterator[tuple[str, Any]]:
        """Each name and condition. The caller fills in `colours`, which is −1 where a case is missing."""
        try:
            result = cmtfa(self.model, constrained=constrained)
            yield from ((case.name, sympy.And(case.condition, *result.assumptions)) for case in result.cases)
        except InputError:
            pass  # there is no list of cases, so they are found one at a time
        random = np.random.default_rng(0)
        for _ in range(POINTS_TRIED):
            if not len(missing := np.argwhere(colours == -1)):
                return
            row, column = random.choice(missing)
            point = dict(zip(self.model.parameters, (self.axes[0][column], self.axes[1][row]), strict=True))
            try:
                result = cmtfa(self.model, constrained=constrained, near=point)
            except InputError:
                continue
            yield result.cases[0].name, sympy.And(result.holds_when, *result.assumptions)

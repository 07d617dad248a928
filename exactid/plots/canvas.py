"""Matplotlib figures that show themselves in a notebook and leave pyplot's state alone."""

from functools import partial
from io import BytesIO
from typing import Any

from exactid.fields.errors import InputError
from exactid.models.base import Model
from exactid.plots.extras import extra


def new_figure(width: float = 6.4, height: float = 3.6, **axes: Any) -> tuple[Any, Any]:
    figure = extra("matplotlib.figure").Figure(figsize=(width, height), layout="constrained")
    figure._repr_png_ = partial(png, figure)
    plot = figure.add_subplot(**axes)
    plot.spines[["top", "right"]].set_visible(False)
    return figure, plot


def png(figure: Any) -> bytes:
    picture = BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()


def literal(text: str) -> str:
    """Matplotlib would read text between dollars as mathematics."""
    return text.replace("$", r"\$")


def name_ticks(plot: Any, names: list[str], most: int) -> None:
    """Label the bars at 0, 1, 2, …, or some of them when there are many."""
    step = -(-len(names) // most) or 1
    shown = names[::step]
    upright = len(shown) * (1 + max(map(len, shown), default=0)) > 70
    plot.set_xticks(range(0, len(names), step), map(literal, shown), rotation=90 * upright)


def require_values(model: Model) -> None:
    if model.field.parameters:
        raise InputError(
            f"the model has the parameters {', '.join(model.field.names)}; give them values with .subs"
        )

"""The shapes in which hmmlearn holds covariances."""

from collections.abc import Sequence
from math import prod
from typing import Any

from exactid.fields.errors import InputError
from exactid.inputs.arrays import Array
from exactid.inputs.containers import describe

Shape = tuple[int, ...]


def covariance_shapes(components: Shape, d: int) -> dict[str, Shape]:
    """`components` is (states,), or (states, components a state). Of two equal shapes, the first is meant."""
    return {
        "spherical": components,
        "diag": (*components, d),
        "full": (*components, d, d),
        "tied": (*components[:-1], d, d),
    }


def covariance_rows(covars: Array, components: Shape, d: int, kind: Any) -> tuple[str, list[list[Any]]]:
    """The type, and a row for each component: its d variances, or its d² covariances."""
    shapes, count = covariance_shapes(components, d), prod(components)
    if kind is not None and not (isinstance(kind, str) and kind in shapes):
        raise InputError(f"covariance_type is {describe(kind)}; give one of {', '.join(shapes)}")
    rows = covars.rows(max(1, len(covars.entries) // count))
    if covars.shape == (count * d, d, d) and d > 1:
        # For a spherical fit, hmmlearn's covars_ repeats each state's matrix once for each feature.
        blocks = covars.rows(d * d)
        if all(block == blocks[k - k % d] for k, block in enumerate(blocks)):
            covars, rows = Array(shapes["full"], []), blocks[::d]
    if covars.shape == (*components, 1) and kind in (None, "spherical") and (d, kind) != (1, None):
        covars = covars._replace(shape=components)
    # hmmlearn gives any type as full matrices, and holds a spherical fit as diagonals.
    allowed = shapes if kind is None else (kind, "full", "diag" if kind == "spherical" else kind)
    found = next((name for name in allowed if shapes[name] == covars.shape), None)
    if found is None:
        wanted = ", ".join(f"{shape} if {name}" for name, shape in shapes.items() if kind in (None, name))
        raise InputError(f"covars has the shape {covars.shape}, but the means call for {wanted}")
    if found == "spherical":
        rows = [row * d for row in rows]
    if found == "tied":
        rows = [block for block in covars.rows(d * d) for _ in range(components[-1])]
    return kind or found, rows


def has_type(rows: Sequence[Sequence[Any]], d: int, kind: str, sharing: int) -> bool:
    """Of rows of exact numbers. If the type is tied, each run of `sharing` rows holds one matrix."""
    if kind == "tied":
        return all(row == rows[k - k % sharing] for k, row in enumerate(rows))
    if kind == "full":
        return True
    step = 1 if len(rows[0]) == d else d + 1
    is_diagonal = not any(x for row in rows for place, x in enumerate(row) if place % step)
    return is_diagonal and (kind == "diag" or all(len(set(row[::step])) == 1 for row in rows))

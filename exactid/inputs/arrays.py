"""Arguments with any number of axes, such as a stack of covariance matrices."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from exactid.fields.errors import InputError
from exactid.fields.limits import MAX_ENTRIES
from exactid.inputs.containers import NO_LABELS, Block, Table, as_list, is_a, is_sequence, read_table

MAX_AXES = 4


class Array(NamedTuple):
    """The entries are not yet read as numbers. The last axis runs fastest."""

    shape: tuple[int, ...]
    entries: list[Any]

    def rows(self, width: int) -> list[list[Any]]:
        return [self.entries[start : start + width] for start in range(0, len(self.entries), width)]


def labelled_axes(data: Any) -> int:
    """The number of axes of a frame, Series or dict, and 0 for anything else."""
    if isinstance(data, Mapping) and "shape" not in data:
        return 1 + any(is_sequence(row) or isinstance(row, Mapping) for row in data.values())
    return int(data.ndim) if is_a(data, "pandas", "DataFrame", "Series") else 0


def from_table(table: Table, ndim: int) -> Array:
    if len(table.rows) * table.width > MAX_ENTRIES:
        raise InputError(f"an array has more than {MAX_ENTRIES:,} entries, which is the limit")
    rows = (dict(zip(table.columns_of(i), row, strict=True)) for i, row in enumerate(table.rows))
    entries = [row.get(j, 0) for row in rows for j in range(table.width)]
    return Array((len(table.rows), table.width)[2 - ndim :], entries)


def read_array(data: Any, name: str, depth: int = 0) -> Array:
    if ndim := labelled_axes(data):
        table = read_table(Block(name, data, ndim), keyed=True)
        if table.labels != NO_LABELS:
            raise InputError(f"{name} has labels, which would be ignored here; give a plain array")
        return from_table(table, ndim)
    matrices = [("sympy", "MatrixBase"), ("numpy", "matrix"), ("scipy.sparse", "sparray", "spmatrix")]
    if isinstance(data, Mapping) or any(is_a(data, *kind) for kind in matrices):
        return from_table(read_table(Block(name, data)), 2)
    if not is_sequence(data):
        return Array((), [data])
    if depth == MAX_AXES:
        raise InputError(f"{name} has more than {MAX_AXES} axes; check its shape")
    items = as_list(data, name, "an array")
    if all(isinstance(item, float | int | str) for item in items):
        return Array((len(items),), list(items))
    parts = [read_array(item, f"{name}[{i}]", depth + 1) for i, item in enumerate(items)]
    for i, part in enumerate(parts):
        if part.shape != parts[0].shape:
            raise InputError(
                f"{name}[{i}] has the shape {part.shape}, but {name}[0] has {parts[0].shape}; make them agree"
            )
    return Array((len(parts), *parts[0].shape), [entry for part in parts for entry in part.entries])


def nested(entries: list[Any], shape: tuple[int, ...]) -> list[Any]:
    """The entries as lists in lists."""
    for width in reversed(shape[1:]):
        entries = Array(shape, entries).rows(width)
    return entries

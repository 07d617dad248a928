"""Make the shapes and the labels of a model's arguments agree. axes.py has the rule."""

from collections.abc import Mapping, Sequence
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.memory import without_collection
from exactid.inputs.axes import OPTIONS, Names, match
from exactid.inputs.containers import NO_LABELS, Block, read_tables
from exactid.inputs.names import as_sequence
from exactid.kernel.matrix import Matrix


def require_shape(name: str, matrix: Matrix, height: int, width: int, source: str) -> None:
    if matrix.shape != (height, width):
        raise InputError(
            f"{name} is {matrix.height} × {matrix.width}, but the size of {source} calls for "
            f"{height} × {width}; make their sizes agree"
        )


@without_collection
def align(
    blocks: Sequence[Block],
    kinds: Sequence[tuple[str | None, str | None]],
    given: Mapping[str, Any],
    were_labels: bool = False,
) -> tuple[list[Block], dict[str, Names | None]]:
    """The blocks, ready to be lifted, with all axes of one kind in one order; and the names of each kind.

    `kinds` says what the rows and the columns of each block list, such as "states". `given` has the names
    that the user passed for a kind. Sizes are left for the caller to check.
    """
    tables = read_tables(blocks, keyed=True)
    names: dict[str, Names | None] = {kind: None for pair in kinds for kind in pair if kind}
    for kind in names:
        if (own := given.get(kind)) is not None:
            names[kind] = as_sequence(own, OPTIONS.get(kind, kind))
    labelled = were_labels or any(table.labels != NO_LABELS for table in tables)
    for kind in names if labelled else ():
        # Columns come first, so that they give a frame its order.
        sides = [(i, side) for i, pair in enumerate(kinds) for side in (1, 0) if pair[side] == kind]
        found = match([tables[i].axis(blocks[i], side) for i, side in sides], kind, names[kind], were_labels)
        names[kind] = found.names
        size = max(len(found.names or ()), *(max(places) + 1 if places else 0 for places in found.places))
        for (i, side), places in zip(sides, found.places, strict=True):
            if places is not None:
                tables[i] = tables[i].rearranged(side, places, size)
    return [Block(b.name, table, b.ndim, b.law) for b, table in zip(blocks, tables, strict=True)], names

"""Make the shapes and the labels of a model's arguments agree."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.inputs.lift import Block, Lifted, Lifting
from exactid.inputs.names import as_names
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import Symbol


def require_shape(name: str, matrix: Matrix, height: int, width: int, source: str) -> None:
    if matrix.shape != (height, width):
        raise InputError(
            f"{name} is {matrix.height} × {matrix.width}, but the size of {source} calls for "
            f"{height} × {width}; make their sizes agree"
        )


def align(
    blocks: Sequence[Block],
    lifted: Lifted,
    axes: Sequence[tuple[str | None, str | None]],
    given: Mapping[str, tuple[Any, int]],
) -> tuple[list[Matrix], dict[str, tuple[Symbol, ...]], Lifting]:
    """The matrices with every labelled axis in one order, and the names along each kind of axis.

    `axes` has the kind, such as "states", of each block's rows and columns. `given` has for each kind the
    names that the user passed, or None, and their number. Labels are matched by name, never by position.
    """
    names = {kind: as_names(values, kind, count) for kind, (values, count) in given.items()}
    matrices, lifting = list(lifted.matrices), lifted.lifting
    if not any(labels is not None for pair in lifted.labels for labels in pair):
        return matrices, names, lifting
    orders: dict[str, tuple[Symbol, ...]] = {}
    bare, reordered = set(), set()
    for place, (block, kinds, pair) in enumerate(zip(blocks, axes, lifted.labels, strict=True)):
        for side, (kind, labels) in enumerate(zip(kinds, pair, strict=True)):
            if kind is None:
                continue
            if labels is None:
                bare.add(kind)
                continue
            own = as_names(labels, f"the labels of {block.name}")
            if kind not in orders:
                named = given[kind][0] is not None
                orders[kind] = names[kind] if named and set(names[kind]) == set(own) else own
                names[kind] = names[kind] if named else own
            if own == orders[kind]:
                continue
            if set(own) != set(orders[kind]):
                raise InputError(
                    f"the {('rows', 'columns')[side]} of {block.name} are labelled {brief(list(own))}, "
                    f"but the {kind} are {brief(list(orders[kind]))}; use the same labels throughout"
                )
            reordered.add(kind)
            position = {label: i for i, label in enumerate(own)}
            order = [position[label] for label in orders[kind]]
            matrices[place] = matrices[place].columns(order) if side else matrices[place].take(order)
            if not side and (errors := lifting.errors.get(block.name)):
                lifting = with_errors(
                    lifting, {**lifting.errors, block.name: tuple(errors[i] for i in order)}
                )
    if doubtful := {kind for kind in bare & reordered if given[kind][0] is None}:
        raise InputError(
            f"the labelled arguments list the {min(doubtful)} in different orders, and another has no "
            f"labels; label it too, or give the order with {min(doubtful)}="
        )
    return matrices, names, lifting


def with_errors(lifting: Lifting, errors: Mapping[str, tuple[Fraction, ...]]) -> Lifting:
    return replace(lifting, bounds=tuple(sorted(errors.items())))

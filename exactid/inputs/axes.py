"""The one rule by which labels are matched, for all the axes that list the same things, such as the states.

- Labels are matched by name, to each other and to the names that the user gives. 1 matches "1".
- pandas' default index counts as labels if the other labels are the same numbers, and otherwise as none.
- An axis with no labels, and names that are not the labels, are matched by position. That needs the labels
  to have one order, so it is refused where they have several.
"""

from collections.abc import Callable, Sequence
from enum import Flag, auto
from itertools import chain
from reprlib import repr as brief
from typing import Any, NamedTuple

from exactid.fields.errors import InputError
from exactid.inputs.names import as_names, as_sequence
from exactid.kernel.reading import Symbol

Names = tuple[Symbol, ...]
OPTIONS = {"states": "states", "alphabet": "alphabet", "variables": "names"}


class Mark(Flag):
    NONE = 0
    NUMBERED = auto()  # pandas' default index
    PARTIAL = auto()  # the keys of a dict, which may leave out zeros
    DISPUTED = auto()  # gathered from rows that list them in different orders


class Axis(NamedTuple):
    place: str
    size: int
    labels: Sequence[Any] | None = None
    mark: Mark = Mark.NONE


class Match(NamedTuple):
    """The names in order, if there are any, and where the items of each axis go, unless they stay."""

    names: Names | None
    places: list[list[int] | None]
    disputed: bool = False


def match(axes: Sequence[Axis], kind: str, names: Names | None = None, were_labels: bool = False) -> Match:
    """`were_labels` says that the names are those of a model, and so are matched to a default index too."""
    own = {i: labels_of(axis, names) for i, axis in enumerate(axes) if axis.labels is not None}
    if not own and not (were_labels and names and is_numbering(names)):
        return Match(names, [None] * len(axes))
    key = spelling([*own.values(), names or ()])
    order, settled = choose_order(axes, own, names, key)
    numbered = [i for i, axis in enumerate(axes) if Mark.NUMBERED in axis.mark and axis.size == len(order)]
    if by_number := bool(numbered) and is_numbering(order):
        own.update(dict.fromkeys(numbered, tuple(range(len(order)))))
        order = order if settled else tuple(sorted(order, key=lambda label: int(str(label))))
    position = {key(label): i for i, label in enumerate(order)}
    places: list[list[int] | None] = [None] * len(axes)
    for i, labels in own.items():
        if labels != order:
            places[i] = places_of(axes[i], labels, [position.get(key(x), -1) for x in labels], order, kind)
    if settled:
        return Match(order, places)
    disputed = (
        any(Mark.DISPUTED in axis.mark for axis in axes)
        or any(found != sorted(found) for found in places if found)
        or all(len(labels) < len(order) for labels in own.values())
    )
    # Shuffled numbers have two orders: that in which they stand, and that in which they count.
    shuffled = is_numbering(order) and list(map(str, order)) != list(map(str, range(len(order))))
    if (disputed or shuffled) and len(own) < len(axes):
        bare = next(axis.place for i, axis in enumerate(axes) if i not in own)
        fault = "list the {} in different orders" if disputed else "number the {} out of order"
        option = f", or give the order with {OPTIONS[kind]}=" if kind in OPTIONS else ""
        raise InputError(
            f"the labelled arguments {fault.format(kind)}, and another has no labels ({bare}); "
            f"label it too{option}"
        )
    if names is None:
        return Match(order, places, disputed)
    if shuffled or (disputed and not by_number) or contradict(names, order):
        raise InputError(
            f"{axes[min(own)].place} are labelled {brief(list(own[min(own)]))}, but the {kind} are "
            f"{brief(list(names))}, which match neither by name nor surely by position; use the same labels"
        )
    return Match(names, places)


def order_of(labels: Names, names: Names, place: str) -> list[int]:
    """For each of a model's variables, its position among the labels of another matrix, if sizes agree."""
    (places,) = match([Axis(place, len(labels), labels)], "variables", names).places
    return sorted(range(len(labels)), key=places.__getitem__) if places else list(range(len(labels)))


def labels_of(axis: Axis, names: Names | None) -> Names:
    """They may repeat only as the names do, which parallel edges can."""
    labels = as_sequence(axis.labels, f"the labels of {axis.place}")
    return labels if labels == names else as_names(labels, f"the labels of {axis.place}")


def spelling(lists: Sequence[Names]) -> Callable[[Symbol], str]:
    """A file gives the rows of a frame numbers and its columns text. They match, unless one axis has both."""
    return str if all(len(set(map(str, labels))) == len(set(labels)) for labels in lists) else repr


def is_numbering(labels: Names) -> bool:
    return set(map(str, labels)) == set(map(str, range(len(labels))))


def choose_order(
    axes: Sequence[Axis], own: dict[int, Names], names: Names | None, key: Callable[[Symbol], str]
) -> tuple[Names, bool]:
    """All the labels, and whether their order is settled by more than that in which they happen to stand."""
    whole = next((labels for i, labels in own.items() if Mark.PARTIAL not in axes[i].mark), None)
    found: dict[str, Symbol] = {}
    for label in whole or chain(*sorted(own.values(), key=len, reverse=True)):
        found.setdefault(key(label), label)
    listed = set(map(key, names or ()))
    if names is not None and (listed >= found.keys() if whole is None else listed == found.keys()):
        return names, True
    if whole is None and names is None:
        size = next((axis.size for axis in axes if axis.labels is None), 0)
        if size and set(found.values()) <= set(range(size)):
            return tuple(range(size)), True
    return tuple(found.values()), False


def places_of(axis: Axis, labels: Names, places: list[int], order: Names, kind: str) -> list[int]:
    if -1 in places or (len(places) < len(order) and Mark.PARTIAL not in axis.mark):
        raise InputError(
            f"{axis.place} are labelled {brief(list(labels))}, but the {kind} are {brief(list(order))}; "
            "use the same labels throughout"
        )
    return places


def contradict(names: Names, labels: Names) -> bool:
    """Whether a name stands in one place, and a label that is spelled much like it in another."""
    if names == tuple(range(len(names))):
        return False
    place = {str(label).strip().casefold(): i for i, label in enumerate(labels)}
    return any(
        place.get(str(name).strip().casefold(), i) != i and name != label
        for i, (name, label) in enumerate(zip(names, labels, strict=False))
    )

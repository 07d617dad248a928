"""Users' names for symbols, states and variables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from reprlib import repr as brief
from typing import Any

from exactid.fields.errors import InputError
from exactid.kernel.reading import MAX_SYMBOL_DEPTH, Symbol

LONG_NAME = 10**100


def as_name(value: Any, place: str, depth: int = MAX_SYMBOL_DEPTH) -> Symbol:
    """A name is text, an integer or a tuple of names: what a JSON file can keep apart."""
    if isinstance(value, str):
        return str(value)
    if type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool)):
        if abs(int(value)) >= LONG_NAME:
            raise InputError(f"{place} holds an integer of over 100 digits; write it as text")
        return int(value)
    if (isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1) and depth:
        return tuple(as_name(part, place, depth - 1) for part in value)
    raise InputError(f"{place} holds {brief(value)}; a name must be text, an integer or a tuple of those")


def as_sequence(values: Any, place: str) -> tuple[Symbol, ...]:
    """Names in order. A string stands for its characters."""
    if not isinstance(values, Iterable) or isinstance(values, set | frozenset | Mapping):
        raise InputError(f"{place} is a {type(values).__name__}; give a string or a list, in order")
    return tuple(as_name(value, place) for value in values)


def as_names(values: Any, place: str, count: int | None = None) -> tuple[Symbol, ...]:
    """Distinct names, `count` of them. None stands for 0, 1, …"""
    if values is None and count is not None:
        return tuple(range(count))
    names = as_sequence(values, place)
    if len(set(names)) < len(names):
        raise InputError(
            f"{place} repeats {brief(Counter(names).most_common(1)[0][0])}; make the names distinct"
        )
    if count is not None and len(names) != count:
        raise InputError(
            f"{place} has {len(names)} names, but the matrices call for {count}; give one for each"
        )
    return names


def by_symbol(values: Any, alphabet: Any, place: str) -> dict[Symbol, Any]:
    """From a mapping of symbols, or from a sequence in the order of the alphabet."""
    series = hasattr(values, "to_dict") and getattr(values, "ndim", 0) == 1
    if series and list(values.index) != list(range(len(values))):
        values = dict(zip(as_names(values.index, place), values, strict=True))
    if not isinstance(values, Mapping):
        if not isinstance(values, Iterable) or isinstance(values, str):
            raise InputError(
                f"{place} is a {type(values).__name__}; give a dict with an entry for each symbol"
            )
        items = list(values)
        return dict(zip(as_names(alphabet, "alphabet", len(items)), items, strict=True))
    found = dict(zip(as_names(list(values), place), values.values(), strict=True))
    if alphabet is None:
        return found
    symbols = as_names(alphabet, "alphabet", len(found))
    # The keys of a JSON object are text, so there the alphabet gives each its type.
    keys = [symbol if symbol in found else str(symbol) for symbol in symbols]
    if set(keys) != found.keys():
        raise InputError(
            f"alphabet is {brief(list(symbols))}, but {place} has {brief(list(found))}; make them agree"
        )
    return {symbol: found[key] for symbol, key in zip(symbols, keys, strict=True)}


def spell_by_symbol(key: str, alphabet: Sequence[Symbol], values: Sequence[Any]) -> dict[str, Any]:
    """The arguments of `by_symbol`, for a model file."""
    if all(isinstance(symbol, str) for symbol in alphabet):
        return {key: dict(zip(alphabet, values, strict=True))}
    return {"alphabet": alphabet, key: values}


def as_edges(values: Any, place: str) -> list[tuple[Symbol, Symbol]]:
    """(tail, head) pairs of names."""
    edges = []
    for number, edge in enumerate(as_sequence(values, place)):
        if not isinstance(edge, tuple) or len(edge) != 2:
            raise InputError(f"item {number} of {place} is {brief(edge)}; give a (tail, head) pair")
        edges.append((edge[0], edge[1]))
    return edges


def as_count(value: Any, place: str, limit: int, least: int = 0) -> int:
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if whole and least <= int(value) <= limit:
        return int(value)
    shown = "out of range" if whole and abs(int(value)) >= 10**30 else brief(int(value) if whole else value)
    raise InputError(f"{place} is {shown}; give a whole number from {least} to {limit:,}")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"

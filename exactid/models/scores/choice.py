"""The user's choice of items, of those to reverse, and of the codes for a missing score."""

from __future__ import annotations

import math
import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.inputs.containers import describe
from exactid.inputs.names import as_name
from exactid.kernel.reading import Symbol
from exactid.models.scores.values import is_missing, is_number, rough

NO_OTHER_CODE = "none"


@dataclass(frozen=True)
class Choice:
    """Names are those that a result prints, so columns with no header are 0, 1, 2, …"""

    items: tuple[Symbol, ...] | None
    drop: tuple[Symbol, ...]
    reverse: tuple[Symbol, ...]
    missing: tuple[Any, ...] | None

    @classmethod
    def of(cls, items: Any = None, drop: Any = None, reverse: Any = None, missing: Any = None) -> Choice:
        return cls(
            None if items is None else names_in(items, "items"),
            names_in(drop, "drop"),
            names_in(reverse, "reverse"),
            None if missing is None else tuple(map(as_code, one_or_many(missing, "missing"))),
        )

    @cached_property
    def number_codes(self) -> set[float]:
        return {code for code in self.missing or () if isinstance(code, float)}

    @cached_property
    def text_codes(self) -> set[str]:
        return {code for code in self.missing or () if isinstance(code, str)} - {NO_OTHER_CODE}

    @property
    def lists_all_codes(self) -> bool:
        return self.missing is not None and (not self.missing or NO_OTHER_CODE in self.missing)

    def marks_missing(self, value: Any) -> bool:
        """Codes that are numbers are compared apart, by value."""
        return is_missing(value) or (isinstance(value, str) and value.strip() in self.text_codes)

    def not_items(self, reasons: str, names: Sequence[Any]) -> InputError:
        return InputError(
            f"{reasons}; leave out what is no item with {spell_option('drop', [*self.drop, *names])}, "
            "or name all the items with items= (--items)"
        )

    def select(self, names: Sequence[Symbol], aliases: Mapping[str, int] | None = None) -> Selection:
        """`aliases` gives the places of other spellings of the names."""
        known: dict[Any, int] = {**(aliases or {}), **{str(name): j for j, name in enumerate(names)}}
        known |= {name: j for j, name in enumerate(names)}

        def places(option: str, wanted: Iterable[Symbol]) -> list[int]:
            found = []
            for name in wanted:
                if (place := known.get(name, known.get(str(name)))) is None:
                    raise InputError(
                        f"{option} names {describe(name)}, but the columns are {listed(names, 200)}"
                    )
                found.append(place)
            if len(set(found)) < len(found):
                repeated = next(place for place, count in Counter(found).items() if count > 1)
                raise InputError(f"{option} names {describe(names[repeated])} twice; name it once")
            return found

        dropped, turned = set(places("drop", self.drop)), places("reverse", self.reverse)
        chosen = range(len(names)) if self.items is None else places("items", self.items)
        if not (kept := [place for place in chosen if place not in dropped]):
            raise InputError("no column is left; keep some with items (--items), or drop fewer")
        if unused := [names[place] for place in turned if place not in kept]:
            raise InputError(
                f"reverse names {listed(unused)}, which is left out; keep it, or do not reverse it"
            )
        return Selection(tuple(names), kept, tuple(names[place] for place in turned))


@dataclass(frozen=True)
class Selection:
    """A choice, applied to the names of a table's columns."""

    columns: tuple[Symbol, ...]
    kept: list[int]
    reversed: tuple[Symbol, ...]

    @property
    def names(self) -> tuple[Symbol, ...]:
        return tuple(self.columns[place] for place in self.kept)

    @property
    def notes(self) -> list[str]:
        others = [self.columns[place] for place in sorted(set(range(len(self.columns))) - set(self.kept))]
        parts = {"Left out": others, "Reversed": self.reversed}
        return [f"{what}: {listed(names, 400)}." for what, names in parts.items() if names]


def one_or_many(values: Any, option: str) -> list[Any]:
    if values is None:
        return []
    if isinstance(values, Mapping):
        raise InputError(f"{option} is a {type(values).__name__}; give a list")
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def names_in(values: Any, option: str) -> tuple[Symbol, ...]:
    return tuple(as_name(value, option) for value in one_or_many(values, option))


def as_code(code: Any) -> float | str:
    if isinstance(code, str) and not is_number(code.strip()):
        return code.strip()
    if math.isnan(number := rough(code)):
        return ""
    return number


def listed(names: Iterable[Any], length: int = 80) -> str:
    return shorten(", ".join(map(repr, names)), length)


def spell_option(option: str, values: Sequence[Any]) -> str:
    """An option as Python and the command line take it."""
    words = shlex.quote(shorten(",".join(f'"{v}"' if "," in str(v) else str(v) for v in values), 120))
    return f"{option}=[{listed(values, 120)}] (--{option} {words})"

"""The record of what lifting did to a model's floats and decimals."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_CEILING, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.rationals import Notation, rounded

TINY = Fraction(1, 10**900)


class Error(Fraction):
    """A fraction that takes formats such as ".3f", which those of Python 3.11 refuse."""

    def __format__(self, spec: str) -> str:
        return format(rounded(self, 17), spec) if spec else str(self)

    def __repr__(self) -> str:
        return repr(Fraction(self))


@dataclass(frozen=True, repr=False)
class Lifting:
    """What changed when a model's floats and decimals became exact numbers, and by how much.

    >>> import exactid as ex
    >>> ex.HMM([1], [[1]], [[1 / 3] * 3]).lifting.rounded
    False
    >>> print(ex.HMM([1], [[1]], [[0.333333] * 3]).lifting)
    Rounded: each entry is known to within 1.51e-06.
    emissionprob: 1 row missed 1 and was divided by its sum; row 0 changed most, by 1e-06.
    """

    rounded: bool = False
    """Whether the model stands for every model within its rounding."""
    bounds: tuple[tuple[str, tuple[Fraction, ...]], ...] = ()
    """The items of `errors`, as a tuple."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What was changed, in sentences."""

    notation: Notation = field(default=Notation.FRACTIONS, compare=False)
    """How the model's numbers are shown, which follows how they were given. It changes no value."""

    def written_in(self, notation: Notation) -> Lifting:
        """The same record, with the numbers shown in another notation."""
        return self if notation is self.notation else replace(self, notation=notation)

    @property
    def errors(self) -> dict[str, tuple[Fraction, ...]]:
        """For each matrix of a rounded model, the error of each row's entries that are not 0.

        It is absolute in a law, and relative in any other matrix.
        """
        return dict(self.bounds)

    @property
    def worst(self) -> Fraction:
        """The largest error of any row, or 0."""
        return Error(max((max(set(rows), default=NO_ERROR) for _, rows in self.bounds), default=NO_ERROR))

    def with_errors(self, errors: Mapping[str, Iterable[Fraction | float]]) -> Lifting:
        """The same record for the same model, with its matrices arranged another way."""
        bounds = tuple((name, tuple(map(round_up, errors[name]))) for name in sorted(errors))
        return replace(self, bounds=bounds if self.rounded else ())

    def derived(self, errors: Mapping[str, Iterable[Fraction]] | None = None) -> Lifting:
        """The mark for a model computed from this one, with bounds for its own rows where some are known."""
        mark = Lifting(True, (), ("It was computed from a rounded model.",))
        return mark.with_errors(errors or {}) if self.rounded else EXACT.written_in(self.notation)

    def printed_at(self, digits: int, name: str, cut: Sequence[bool]) -> Lifting:
        """The record once the marked laws of one matrix are known to be rounded at so many digits."""
        half = Fraction(1, 2 * 10**digits)
        known = self.errors.get(name, [NO_ERROR] * len(cut))
        errors = [error + half if marked else error for error, marked in zip(known, cut, strict=True)]
        note = f"{name}: its numbers were printed with {digits} significant digits."
        return Lifting(True, (), (*self.notes, note)).with_errors({**self.errors, name: errors})

    def __str__(self) -> str:
        if not self.rounded:
            return "\n".join(["Exact: nothing was rounded.", *self.notes])
        known = f": each entry is known to within {float(self.worst):.3g}" if self.bounds else ""
        return "\n".join([f"Rounded{known}.", *self.notes])

    __repr__ = __str__

    def to_json(self) -> dict[str, Any]:
        """The record as a model file holds it."""
        errors = {name: [_spell(bound) for bound in rows] for name, rows in self.bounds}
        return {"rounded": self.rounded, "errors": errors, "notes": list(self.notes)}

    @classmethod
    def from_json(cls, data: Any) -> Lifting:
        """Read `to_json`'s data."""
        if not isinstance(data, dict) or not data.keys() <= {"rounded", "errors", "notes"}:
            raise InputError('lifting is not an object with the keys "rounded", "errors" and "notes"')
        rounded, errors, notes = data.get("rounded"), data.get("errors", {}), data.get("notes", [])
        if not isinstance(rounded, bool):
            raise InputError('lifting needs "rounded": true or false')
        if not isinstance(notes, list) or not all(isinstance(x, str) and x.isprintable() for x in notes):
            raise InputError("the notes of lifting are not a list of lines of text")
        if not isinstance(errors, dict) or not all(isinstance(rows, list) for rows in errors.values()):
            raise InputError("the errors of lifting are not an object with a list for each matrix")
        if errors and not rounded:
            raise InputError('lifting has errors, so it needs "rounded": true')
        bounds = tuple((name, tuple(map(_read, errors[name]))) for name in sorted(errors))
        return cls(rounded, bounds, tuple(notes))


EXACT = Lifting()
NO_ERROR = Fraction(0)


@lru_cache(maxsize=1024)
def round_up(bound: Fraction | float) -> Fraction:
    """A bound of three digits, which keeps later arithmetic with it cheap."""
    return (
        Fraction(_upward(Fraction(str(bound)) if isinstance(bound, float) else bound)) if bound else NO_ERROR
    )


def _upward(bound: Fraction) -> Decimal:
    return rounded(max(bound, TINY), 3, ROUND_CEILING)


def _spell(bound: Fraction) -> int | str:
    return f"{_upward(bound):e}" if bound else 0


def _read(data: Any) -> Fraction:
    written = type(data) in (str, Decimal) or (type(data) is int and 0 <= data < 1000)
    if written and (bound := _bound(str(data))) is not None:
        return bound
    raise InputError('an error of lifting is not a short, non-negative decimal such as "1.78e-15"')


@lru_cache(maxsize=1024)
def _bound(text: str) -> Fraction | None:
    matched = re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,30})?([eE](-[0-9]{1,3}|\+?[0-9]))?", text)
    return round_up(Fraction(text)) if matched else None


class Record:
    """Collects the changes to one model as its rows are lifted."""

    def __init__(self) -> None:
        self.changes: dict[tuple[str, str], list[tuple[float, int]]] = {}
        self.rounded = False

    def keep(self, title: str, row: int, change: str, amount: float, rounded: bool) -> None:
        """A change to a row; its text has {} for "was" and for "its sum"."""
        self.changes.setdefault((title, change), []).append((amount, row))
        self.rounded |= rounded

    def lifting(self, errors: Mapping[str, Iterable[float]]) -> Lifting:
        if not self.changes:
            return EXACT
        notes = []
        for (name, change), rows in self.changes.items():
            amount, row = max(rows, key=lambda pair: pair[0])
            count = f"{len(rows):,} rows" if len(rows) > 1 else "1 row"
            happened = change.format(*(("were", "their sums") if len(rows) > 1 else ("was", "its sum")))
            most = f"; row {row} changed most, by {amount:.3g}" if amount else ""
            notes.append(f"{name}: {count} {happened}{most}.")
        return Lifting(self.rounded, (), tuple(notes)).with_errors(errors if self.rounded else {})

"""Read one entry of any type as an exact number, a decimal or a float."""

from __future__ import annotations

import math
import numbers
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from flint import fmpq, fmpz

from exactid.fields.algebraic import IMAGINARY_UNIT
from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS, Field, Number, field_of
from exactid.fields.limits import LONG_BITS, MAX_DIGITS, MAX_MODEL_BITS, model_too_long, too_long
from exactid.fields.real import BASE
from exactid.inputs.bounded import Finite, as_number, size
from exactid.inputs.containers import Block, SingleComplex, Table, describe, is_a
from exactid.inputs.floats import NARROW, WIDTHS, Single, Written, exact_value, from_decimal, from_sympy
from exactid.inputs.parser import DECIMAL, SIGNS, parse

Entry = int | Fraction | float | Number
EXACT_KINDS, FLOAT_KINDS = {int, Fraction, Written}, {int, *WIDTHS}
# A long number that a short text stands for counts this many times, as it is slow to make.
AMPLIFIED = 64
PLAIN = re.compile(rf"\s*(?:([-+]?[0-9]{{1,600}})(?:/([1-9][0-9]{{0,600}}))?|([-+]?{DECIMAL}))\s*")
COMPLEX = re.compile(rf"\s*\(?(?:[-+]?{DECIMAL}(?=[-+]))?[-+]?{DECIMAL}j\)?\s*")


def declared(parameters: Any) -> Field:
    """The field of the `parameters` argument: names, SymPy symbols, or a text of names."""
    if parameters is None or (type(parameters) is tuple and not parameters):
        return RATIONALS
    if isinstance(parameters, str):
        parameters = parameters.replace(",", " ").split()
    elif is_a(parameters, "sympy", "Symbol"):
        parameters = [parameters]
    if not isinstance(parameters, Iterable) or isinstance(parameters, dict):
        raise InputError(f'parameters is {describe(parameters)}; give a list of names, such as ["p"]')
    listed = list(parameters)
    given = {item.name: item for item in listed if is_a(item, "sympy", "Symbol")}
    names = [*given, *(item for item in listed if not is_a(item, "sympy", "Symbol"))]
    for name in names:
        if not isinstance(name, str) or not re.fullmatch(r"[^`]{1,200}", name) or not name.isprintable():
            raise InputError(f'{describe(name)} cannot name a parameter; use a short name such as "p"')
    return field_of(parameters=names, given=given.values())


class Reader:
    """Reads the entries of one model, and each distinct text or expression once."""

    def __init__(self, tables: Sequence[Table], field: Field) -> None:
        self.tables, self.declared, self.field, self.bits = tables, field, field, 0
        self.reals, self.joined = BASE, {BASE}
        self.kinds: set[type] = set()  # of the entries as they were given
        self.texts: dict[str, Entry] = {}
        self.objects: dict[int, Entry] = {}  # by id; the tables keep the objects alive

    def charge(self, bits: int) -> None:
        self.bits += bits
        if self.bits > MAX_MODEL_BITS:
            raise model_too_long()

    def row(self, block: Block, table: Table, i: int) -> Sequence[Entry]:
        row = table.rows[i]
        kinds = set(map(type, row))
        self.kinds |= kinds
        if kinds <= EXACT_KINDS or (kinds <= FLOAT_KINDS and _all_finite(row)):
            return row
        try:
            if kinds <= {str, int}:
                texts = self.texts
                return [texts[x] if x in texts else self.entry(x) for x in row]
            objects = self.objects
            return [objects[id(x)] if id(x) in objects else self._remember(x) for x in row]
        except InputError:
            for j, value in zip(table.columns_of(i), row, strict=True):
                self.placed(value, block.place(i, j))
            raise

    def met_decimals(self) -> bool:
        kinds = self.kinds.union(map(type, chain(self.texts.values(), self.objects.values())))
        return any(issubclass(kind, float | Written) for kind in kinds)

    def _remember(self, value: Any) -> Entry:
        entry = self.objects[id(value)] = self.entry(value)
        return entry

    def placed(self, value: Any, place: str) -> Entry:
        try:
            return self.entry(value)
        except InputError as error:
            raise InputError(f"{place} is {describe(value)}: {error}") from None

    def entry(self, value: Any) -> Entry:
        kind = type(value)
        if kind in EXACT_KINDS:
            return value  # type: ignore[no-any-return]
        if isinstance(value, str | Decimal):
            text = str(value)
            if text not in self.texts:
                self.texts[text] = self._text(text)
            return self.texts[text]
        if is_a(value, "sympy", "Expr"):
            if value.is_Rational:
                return int(value.p) if value.q == 1 else Fraction(value.p, value.q)
            try:
                return from_sympy(value) if value.is_Float else self._exact(self._symbolic.read(value))
            except RecursionError:
                raise InputError("it is nested too deeply; write it more simply") from None
        if isinstance(value, Number | fmpq):
            return self._exact(value)
        if isinstance(value, bool):
            raise InputError("a truth value is not a number; write 0 or 1")
        if isinstance(value, numbers.Integral | fmpz):
            return int(value)
        if isinstance(value, numbers.Rational):
            return Fraction(int(value.numerator), int(value.denominator))
        if is_a(value, "mpmath", "mpf"):
            return self.entry(float(value) if float(value) == value else str(value))
        if isinstance(value, numbers.Real):
            if not math.isfinite(value):
                raise InputError("it is not a finite number")
            width = kind if kind in WIDTHS else NARROW.get(getattr(value, "itemsize", 8), float)
            return width(value)
        if isinstance(value, numbers.Complex):
            return self._complex(value)
        if (
            is_a(value, "numpy", "ndarray")
            and not value.ndim
            and value.dtype != object
            and value[()] is not value
        ):
            return self.entry(value[()])
        raise InputError('it is not a number; write one such as 0, 0.25, "1/3" or "sqrt(2)/2"')

    def _complex(self, value: Any) -> Entry:
        """A complex float is read only where nothing about it needs rounding."""
        width = Single if isinstance(value, SingleComplex) or getattr(value, "itemsize", 0) == 8 else float
        real, imag = (self.entry(width(part)) for part in (value.real, value.imag))
        return IMAGINARY_UNIT * exact_value(imag) + exact_value(real) if imag else real

    def _exact(self, value: Finite) -> Entry:
        """Fields are joined as they appear, so that the entry which makes the join too large is named."""
        number = as_number(value)
        if (fraction := number.fraction()) is not None:
            return fraction.numerator if fraction.denominator == 1 else fraction
        if number.field.reals not in self.joined:
            self.reals = self.reals.join(number.field.reals)
            self.joined.add(number.field.reals)
        return number

    def _text(self, text: str) -> Entry:
        simple = plain(text) if len(text) < 100 else plain.__wrapped__(text)
        # Only an exponent or an expression can make a number much longer than its text.
        if simple is not None and (isinstance(simple, float) or "e" not in text.lower()):
            return simple
        if simple is None:
            value = parse(text, self.declared)
            entry, bits = self._exact(value), math.prod(size(value))
        else:
            entry, bits = simple, max(map(int.bit_length, simple.as_integer_ratio()))
        if bits > LONG_BITS + 16 * len(text):
            self.charge(bits * (1 if isinstance(entry, Number) and entry.field.degree > 1 else AMPLIFIED))
        return entry

    @cached_property
    def _symbolic(self) -> Any:
        from exactid.inputs.expressions import SymbolicReader

        return SymbolicReader(lambda: self._with_symbols)

    @cached_property
    def _with_symbols(self) -> Field:
        """All symbols are gathered at the first, so that every entry is read in one field."""
        from exactid.inputs.expressions import symbols_in

        entries = chain.from_iterable(row for table in self.tables for row in table.rows)
        symbols = [x for x in symbols_in(entries) if is_a(x, "sympy", "Symbol")]
        self.field = declared(sorted(symbols, key=lambda x: len(x.assumptions0))).join(self.field)
        return self.field


def _all_finite(row: Sequence[Any]) -> bool:
    try:
        return all(map(math.isfinite, row))
    except OverflowError:
        return False


@lru_cache(maxsize=1 << 14)
def plain(text: str) -> int | Fraction | float | None:
    """An integer, a fraction or a decimal; None for any other text."""
    matched = len(text) <= 2 * MAX_DIGITS and PLAIN.fullmatch(
        text if text.isascii() else text.translate(SIGNS)
    )
    if not matched:
        return None
    above, below, decimal = matched.groups()
    if decimal is None:
        return Fraction(int(above), int(below)) if below else int(above)
    if decimal.lstrip("+-").isdigit():
        return None
    if len(decimal.lower().partition("e")[2]) > 12:
        raise too_long()
    return from_decimal(Decimal(decimal))

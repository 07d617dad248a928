"""Lift amplitudes. A float becomes a surd or a root of unity only if the model is then exactly valid."""

import cmath
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import chain, compress
from typing import Any, NamedTuple

from exactid.fields.advice import advice
from exactid.fields.algebraic import IMAGINARY_UNIT
from exactid.fields.errors import InputError
from exactid.fields.field import Number
from exactid.inputs.assembly import Lifted, lift_tables
from exactid.inputs.containers import Block, SingleComplex, Table, describe, is_a, read_tables
from exactid.inputs.entries import COMPLEX, plain
from exactid.inputs.floats import WIDTHS, Single, Written, fits_single, printed_digits, shortest, widened
from exactid.inputs.record import Lifting
from exactid.inputs.surds import DOUBLE, SINGLE, Reach, guess

NUMERIC = {int, float, complex, Single, SingleComplex}
SHORTFALL = 4  # a float hardly ever prints in more digits fewer than its width has


class Inexact(NamedTuple):
    """A float or decimal amplitude. `written` is its value as a decimal, unless it has full precision."""

    value: complex
    reach: Reach
    written: tuple[Fraction, Fraction] | None


def lift_amplitudes(blocks: Sequence[Block], accept: Callable[[Lifted], Any], parameters: Any = ()) -> Lifted:
    """As `lift`. If a float had to be guessed, `accept` must find the result exactly unitary.

    `accept` refuses by returning False or by raising `InputError`, whose message is then passed on.
    """
    tables = read_tables(blocks)
    narrow = widened(map(_parts, chain.from_iterable(filter(None, row) for row in _plain_rows(tables))))
    guesses = _Guesses(narrow, 0)
    try:
        return _lift_guessed(blocks, tables, guesses, accept, parameters)
    except InputError:
        # A float that looks like a decimal may be a root that happens to print short, as √0.99 does.
        if guesses.decimals:
            with suppress(InputError):
                return _lift_guessed(blocks, tables, _Guesses(narrow, SHORTFALL), accept, parameters)
        raise


def _plain_rows(tables: Sequence[Table]) -> Iterator[Sequence[Any]]:
    rows = chain.from_iterable(table.rows for table in tables)
    return (row for row in rows if set(map(type, row)) <= {*NUMERIC, Decimal})


def _parts(entry: Any) -> tuple[Any, ...]:
    if type(entry) is Decimal:
        return (float(entry),)
    return (entry.real, entry.imag) if type(entry) is complex else (entry,)


def _lift_guessed(
    blocks: Sequence[Block],
    given: Sequence[Table],
    guesses: "_Guesses",
    accept: Callable[[Lifted], Any],
    parameters: Any,
) -> Lifted:
    tables = list(map(guesses.replace, blocks, given))
    lifted = lift_tables(blocks, tables, parameters, False)
    if not guesses.made and not guesses.decimals:
        return lifted
    try:
        if accept(lifted) is False:
            raise InputError("the amplitudes are not exactly unitary, or the state's norm is not exactly 1")
    except InputError as error:
        raise InputError(f"{error}{guesses.advice()}") from None
    notes = [
        f"{place}: {describe(entry)} was read as {number}." for number, (place, entry) in guesses.made.items()
    ]
    return lifted._replace(lifting=Lifting(notes=tuple(notes[:8])))


class _Guesses:
    def __init__(self, narrow: bool, shortfall: int) -> None:
        self.narrow, self.shortfall = narrow, shortfall
        self.seen: dict[Any, Any] = {}
        self.zeros: set[int] = set()  # the ids of entries that are plainly 0
        self.tables: list[Table] = []  # kept alive, so that no other object can take an entry's id
        self.made: dict[Number, tuple[str, Any]] = {}
        self.decimals: list[tuple[str, Any, Inexact]] = []

    def replace(self, block: Block, table: Table) -> Table:
        """The table with an exact number for each float."""
        rows, columns = [], []
        self.tables.append(table)
        for i, row in enumerate(table.rows):
            places = table.columns_of(i)
            kept = self._not_zero(row)
            places, row = list(compress(places, kept)), list(compress(row, kept))
            rows.append([self._exact(entry, block, i, j) for j, entry in zip(places, row, strict=True)])
            columns.append(places)
        return Table(table.width, rows, columns, table.labels)

    def _not_zero(self, row: Sequence[Any]) -> Sequence[Any]:
        """Something false for each entry that is plainly 0, as most entries of a walk's matrix are."""
        kinds = set(map(type, row))
        if kinds <= NUMERIC:
            return row
        if kinds <= {str, int}:
            return [entry not in (0, "0") for entry in row]
        return [id(entry) not in self.zeros for entry in row]

    def _exact(self, entry: Any, block: Block, i: int, j: int) -> Any:
        symbolic = is_a(entry, "sympy", "Expr")
        key = (type(entry), entry) if symbolic or isinstance(entry, float | complex | str) else id(entry)
        if (symbolic or type(entry) in (int, Fraction)) and entry == 0:
            self.zeros.add(id(entry))
        if key not in self.seen:
            try:
                inexact = _inexact(entry, self.narrow, self.shortfall)
                self.seen[key] = entry if inexact is None else self._guess(entry, inexact, block.place(i, j))
            except InputError as error:
                raise InputError(f"{block.place(i, j)} is {describe(entry)}: {error}") from None
        return self.seen[key]

    def _guess(self, entry: Any, inexact: Inexact, place: str) -> Any:
        if inexact.written is not None:
            real, imag = inexact.written
            if max(real.denominator, imag.denominator) > 10:
                self.decimals.append((place, entry, inexact))
            return IMAGINARY_UNIT * imag + real if imag else real
        number = guess(inexact.value, inexact.reach)
        if number is None:
            raise InputError(
                "it is near no simple surd or root of unity, and rounded amplitudes are not unitary; "
                f"write it exactly, {_spelling()}"
            )
        self.made.setdefault(number, (place, entry))
        return number

    def advice(self) -> str:
        """The exact spelling of a decimal that looks cut short, or else how the floats were read."""
        for place, entry, (value, _, written) in self.decimals[:50]:
            digits = max(_places(part) for part in written or ())
            for reach in (
                Reach(10.0**-digits, 4, 8, 1),
                Reach(10.0**-digits, min(10 ** (digits // 2), 100), 12, 2),
            ):
                number = guess(value, reach)
                if number is not None and abs(complex(number) - value) > 1e-15 and digits > 2:
                    return f'. {place} is {describe(entry)}; if it stands for {number}, write "{number}"'
        read = [f'{describe(entry)} as "{number}"' for number, (_, entry) in self.made.items()]
        return (
            f". Floats were read, {', '.join(read[:3])}" if read else ""
        ) + f"; write amplitudes exactly, {_spelling()}"


def _spelling() -> str:
    declaration = advice('parameters=["theta", "p"]', '"parameters": ["theta", "p"]')
    return (
        'such as "sqrt(2)/2", "exp(2*pi*I/3)" or "sqrt(3/10)", or for any angle or rate "cos(theta)" or '
        f'"sqrt(1 - p)" with {declaration}'
    )


def _places(value: Fraction) -> int:
    return next((k for k in range(15) if 10**k % value.denominator == 0), 15)


def _inexact(entry: Any, was_narrow: bool, shortfall: int) -> Inexact | None:
    """None for an entry that is exact, or that is no number at all."""
    if isinstance(entry, str | Decimal):
        text = str(entry)
        if COMPLEX.fullmatch(text):
            return _inexact(complex(text), was_narrow, shortfall)
        entry = plain(text)
        if isinstance(entry, Written) and abs(entry) < 2:
            return Inexact(complex(entry), DOUBLE, (Fraction(entry), Fraction(0)))
    elif is_a(entry, "sympy", "Expr"):
        import sympy

        parts = [] if entry.is_Rational or entry.free_symbols else entry.atoms(sympy.Float)
        return _inexact(complex(entry), was_narrow, shortfall) if parts and entry.is_number else None
    if not isinstance(entry, float | complex) and not is_a(entry, "numpy", "inexact"):
        return None
    value = complex(entry)
    if not cmath.isfinite(value):
        raise InputError("it is not a finite number")
    narrow = isinstance(entry, Single | SingleComplex) or is_a(entry, "numpy", "float32", "complex64")
    narrow = narrow or (was_narrow and fits_single(value.real) and fits_single(value.imag))
    reach, width = (SINGLE, Single) if narrow else (DOUBLE, float)
    real, imag = width(value.real), width(value.imag)
    digits = max(WIDTHS[width].full_digits - shortfall, 4)
    if any(printed_digits(part) >= digits or 0 < abs(part) < reach.tolerance for part in (real, imag)):
        return Inexact(value, reach, None)
    return Inexact(value, reach, (Fraction(shortest(real)), Fraction(shortest(imag))))

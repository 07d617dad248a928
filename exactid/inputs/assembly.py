"""Turn tables of entries into kernel matrices over one field, checking each law on the way."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, compress, count
from math import gcd
from typing import Any, NamedTuple

from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, join_all
from exactid.fields.limits import LONG_BITS, MAX_BITS, too_long
from exactid.fields.rationals import Notation
from exactid.inputs.bounded import divisor_terms
from exactid.inputs.containers import Block, Labels, Table
from exactid.inputs.entries import Entry, Reader, declared
from exactid.inputs.floats import narrowed, widened
from exactid.inputs.record import Lifting, Record
from exactid.inputs.rows import (
    DIVIDED,
    Row,
    WrongSum,
    cleared,
    cut_error,
    free_rows,
    is_noise,
    law_row,
    spell_entry,
    written_digits,
)
from exactid.kernel.matrix import Matrix

# Large sparse chains repeat a few short rows many times, so those are lifted once each.
SHORT_ROW = 12
MANY_ROWS = 32
BITS_PER_TERM = 1024
ZEROED = "had rounding noise below 0, which became 0, and {} then lifted"


class Lifted(NamedTuple):
    """One matrix and one pair of labels for each block, with every row in lowest terms."""

    field: Field
    matrices: list[Matrix]
    labels: list[Labels]
    lifting: Lifting


class _Part:
    """One block on its way to a matrix. Rows that are not rational wait until the field is known."""

    __slots__ = ("block", "denominators", "errors", "narrow", "rows", "table", "waiting")

    def __init__(self, block: Block, table: Table) -> None:
        self.block, self.table = block, table
        self.rows: list[dict[int, Any]] = [{}] * len(table.rows)
        self.denominators = [1] * len(table.rows)
        self.waiting: dict[int, dict[int, Any]] = {}
        self.errors: list[float] = [0.0] * len(table.rows)
        self.narrow = False

    def entries(self, reader: Reader, i: int) -> Sequence[Entry]:
        row = reader.row(self.block, self.table, i)
        return list(map(narrowed, row)) if self.narrow else row

    def put(self, i: int, numerators: Sequence[Any], denominator: int) -> None:
        columns = self.table.columns
        pairs = enumerate(numerators) if columns is None else zip(columns[i], numerators, strict=True)
        row = dict(pairs if all(numerators) else compress(pairs, numerators))
        if denominator > 1 or set(map(type, numerators)) == {int}:
            self.rows[i], self.denominators[i] = row, denominator
        else:
            self.waiting[i] = row

    def numbers(self) -> list[Number]:
        return [entry for row in self.waiting.values() for entry in row.values() if type(entry) is Number]

    def matrix(self, field: Field, reader: Reader) -> Matrix:
        width = self.table.width
        if not self.waiting:
            return Matrix(field.ring, width, self.rows, self.denominators)
        if field.parameters:
            entries = sum(map(len, chain(self.rows, self.waiting.values())))
            reader.charge(BITS_PER_TERM * entries * divisor_terms(self.numbers()))
        waited = field.sparse(list(self.waiting.values()), width)
        rows = [field.ring.multiply(row, waited.divisor) for row in self.rows]
        for i, row, denominator in zip(self.waiting, waited.rows, waited.denominators, strict=True):
            rows[i], self.denominators[i] = row, denominator
            _check_length(reader, list(row.values()), denominator)
        return Matrix(field.ring, width, rows, self.denominators, waited.divisor)


def lift_tables(blocks: Sequence[Block], tables: Sequence[Table], parameters: Any, normalize: bool) -> Lifted:
    reader = Reader(tables, declared(parameters))
    parts = list(map(_Part, blocks, tables))
    try:
        record = _lift_rows(parts, reader, normalize)
    except InputError:  # what is noise in float32 is a negative entry in doubles
        if not _find_widened(parts, reader):
            raise
        record = _lift_rows(parts, reader, normalize)
    else:
        if record.changes and _find_widened(parts, reader):
            record = _lift_rows(parts, reader, normalize)
    field = reader.field
    if numbers := [number for part in parts if part.waiting for number in part.numbers()]:
        field = join_all([field, *(number.field for number in numbers)])
        field = field if any(number.imag for number in numbers) else field.real
    matrices = []
    for part in parts:
        try:
            matrices.append(part.matrix(field, reader))
        except InputError as error:
            raise InputError(f"{part.block.name}: {error}") from None
    notation = Notation.DECIMALS if reader.met_decimals() else Notation.FRACTIONS
    lifting = record.lifting({part.block.name: part.errors for part in parts}).written_in(notation)
    return Lifted(field, matrices, [table.labels for table in tables], lifting)


def _lift_rows(parts: Sequence[_Part], reader: Reader, normalize: bool) -> Record:
    record, laws = Record(), defaultdict(list)
    for part in parts:
        part.waiting.clear()
        if part.block.law is None:
            _lift_free(part, reader, record)
        else:
            laws[part.block.law].append(part)
    missed = [row for group in laws.values() for row in _lift_law(group, reader, record, normalize)]
    if digits := max(map(written_digits, missed), default=0):
        for group in laws.values():
            _allow_for_cutting(group, reader, digits)
    return record


def _find_widened(parts: Sequence[_Part], reader: Reader) -> bool:
    """Mark the arguments that were float32. One with no double of full precision goes with the others."""
    arguments: dict[str, list[_Part]] = {}
    for part in parts:
        arguments.setdefault(part.block.name.partition("[")[0], []).append(part)

    def was_narrow(group: Sequence[_Part]) -> bool:
        return widened(row for part in group for row in _distinct_rows(part, reader))

    if narrow := [group for group in arguments.values() if was_narrow(group)]:
        for part in parts if was_narrow(parts) else chain.from_iterable(narrow):
            part.narrow = True
    return bool(narrow)


def _distinct_rows(part: _Part, reader: Reader) -> Iterator[Sequence[Entry]]:
    """Most arguments show their width in the first row. A large chain repeats a few rows many times."""
    rows, seen = part.table.rows, set()
    key_of = _row_key([part]) if len(rows) > MANY_ROWS else None
    for i in compress(count(), rows):
        if (key := key_of(rows[i]) if key_of and len(rows[i]) <= SHORT_ROW else i) not in seen:
            seen.add(key)
            with suppress(InputError):  # lifting names the first fault
                yield reader.row(part.block, part.table, i)


def _check_length(reader: Reader, numerators: Sequence[int], denominator: int) -> None:
    bits = max(denominator, max(numerators, default=0), -min(numerators, default=0)).bit_length()
    if bits > MAX_BITS:
        raise too_long()
    if bits > LONG_BITS:
        reader.charge(bits * len(numerators))


def _lift_free(part: _Part, reader: Reader, record: Record) -> None:
    block = part.block
    filled = list(compress(count(), part.table.rows))
    entries = [part.entries(reader, i) for i in filled]
    has_floats = any(issubclass(kind, float) for kind in set(map(type, chain.from_iterable(entries))))
    try:
        rows = free_rows(entries) if has_floats else (Row(*cleared(values)) for values in entries)
        for i, row in zip(filled, rows, strict=True):
            part.put(i, row.numerators, row.denominator)
            if i not in part.waiting:
                _check_length(reader, row.numerators, row.denominator)
            part.errors[i] = row.error
            if row.change:
                record.keep(block.name, i, row.change, row.amount, row.rounded)
    except InputError as error:
        raise InputError(f"{block.name}: {error}") from None


def _lift_law(
    group: Sequence[_Part], reader: Reader, record: Record, normalize: bool
) -> list[Sequence[Entry]]:
    """Returns the entries of the laws that missed 1."""
    first, names = group[0], [part.block.name for part in group]
    for part in group:
        if len(part.rows) != len(first.rows):
            raise InputError(
                f"{part.block.name} has {len(part.rows)} rows, but {first.block.name} has {len(first.rows)}; "
                "give each one row for each state"
            )
    # transitions['a'] and transitions['b'] together are transitions.
    name = names[0] if len(names) == 1 else " and ".join(dict.fromkeys(n.partition("[")[0] for n in names))
    key_of = _row_key(group) if len(first.rows) > MANY_ROWS else None
    seen: dict[Any, Row] = {}
    missed: dict[Any, Sequence[Entry]] = {}
    for part in group:
        part.errors = first.errors
    for i in range(len(first.rows)):
        present = group if len(group) == 1 else [part for part in group if part.table.rows[i]] or [first]
        if key_of is None or len(given := _given(present, i)) > SHORT_ROW:
            row = _law(name, present, i, reader, normalize)
        elif (row := seen.get(key := key_of(given))) is None:  # type: ignore[assignment]
            row = seen[key] = _law(name, present, i, reader, normalize)
        if len(present) == 1:
            present[0].put(i, row.numerators, row.denominator)
        else:
            _share(row, present, i)
        first.errors[i] = row.error
        if row.change:
            record.keep(name, i, row.change, row.amount, row.rounded)
            if row.change == DIVIDED and row.amount not in missed:
                missed[row.amount] = _entries(present, reader, i)
    return list(missed.values())


def _given(parts: Sequence[_Part], i: int) -> Sequence[Any]:
    return parts[0].table.rows[i] if len(parts) == 1 else [x for part in parts for x in part.table.rows[i]]


def _entries(parts: Sequence[_Part], reader: Reader, i: int) -> Sequence[Entry]:
    if len(parts) == 1:
        return parts[0].entries(reader, i)
    return [entry for part in parts for entry in part.entries(reader, i)]


def _allow_for_cutting(group: Sequence[_Part], reader: Reader, digits: int) -> None:
    errors = group[0].errors
    for i in range(len(errors)):
        if error := cut_error(_entries(group, reader, i), digits):
            errors[i] += error


def _row_key(group: Sequence[_Part]) -> Callable[[Sequence[Any]], tuple[Any, ...]]:
    """Entries that are equal lift alike only if their types cannot be confused, as 1 and True can."""
    short = (row for part in group for row in part.table.rows if len(row) <= SHORT_ROW)
    kinds = set(map(type, chain.from_iterable(short)))
    return tuple if kinds <= {str, int} or kinds == {float} else lambda row: tuple(map(id, row))


def _share(row: Row, parts: Sequence[_Part], i: int) -> None:
    """Hand each block its own piece of a law."""
    start = 0
    for part in parts:
        end = start + len(part.table.rows[i])
        numerators, denominator, start = row.numerators[start:end], row.denominator, end
        if denominator > 1 and (common := gcd(denominator, *numerators)) > 1:
            numerators, denominator = [n // common for n in numerators], denominator // common
        part.put(i, numerators, denominator)


def _law(name: str, parts: Sequence[_Part], i: int, reader: Reader, normalize: bool) -> Row:
    values = _entries(parts, reader, i)
    try:
        row = law_row(values, normalize)
        if row.denominator.bit_length() > LONG_BITS:
            _check_length(reader, row.numerators, row.denominator)
    except InputError as error:
        _check_signs(parts, values, i)
        place = f"{name} row {i}" if parts[0].block.ndim == 2 else name
        raise InputError(f"{place} {error}" if isinstance(error, WrongSum) else f"{place}: {error}") from None
    if (row.denominator <= 1 or min(row.numerators) < 0) and _check_signs(parts, values, i):
        row = law_row([0 if is_noise(value, values) else value for value in values], normalize)
        return row._replace(change=ZEROED)
    return row


def _check_signs(parts: Sequence[_Part], values: Sequence[Entry], i: int) -> bool:
    """Whether a negative entry is noise; any other is refused. The signs of parameters are not known."""
    noisy = False
    for k, value in enumerate(values):
        if not isinstance(value, Number):
            fault = value < 0 and "negative"
        elif value.imag:
            fault = "not real"
        else:
            fault = value.constant() is not None and value.sign() < 0 and "negative"
        if fault and not (noisy := is_noise(value, values)):
            places = [part.block.place(i, j) for part in parts for j in part.table.columns_of(i)]
            small = isinstance(value, float) and value > -1e-12
            mend = "if it is rounding noise, set it to 0" if small else "a probability lies between 0 and 1"
            raise InputError(f"{places[k]} is {spell_entry(value)}, which is {fault}; {mend}")
    return noisy

"""Square and symmetric matrices as users give them, up to the point where they are lifted."""

import math
from collections.abc import Sequence
from operator import or_
from typing import Any

from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.fields.field import Number
from exactid.inputs.axes import Mark, contradict, is_numbering
from exactid.inputs.containers import Block, Table, read_table
from exactid.inputs.entries import Entry, Reader, declared
from exactid.inputs.floats import ERROR_ULPS, WIDTHS, is_full
from exactid.inputs.labels import align
from exactid.inputs.names import as_names, counted
from exactid.inputs.rows import spell_entry
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import Symbol
from exactid.kernel.views import scaled_row

MAX_VARIABLES = 3_000
LAST_PRINTED_DIGIT = 1e-14  # R and spreadsheets print 15 significant digits


def dense_rows(table: Table) -> Sequence[Sequence[Any]]:
    if table.columns is None:
        return table.rows
    rows = [[0] * table.width for _ in table.rows]
    for row, columns, values in zip(rows, table.columns, table.rows, strict=True):
        for j, value in zip(columns, values, strict=True):
            row[j] = value
    return rows


def require_few_variables(place: str, count: int) -> None:
    if count > MAX_VARIABLES:
        raise InputError(f"{place} has {count:,} variables; the limit is {MAX_VARIABLES:,}")


def read_square(
    block: Block, order: Sequence[Symbol] | None = None, kind: str = "variables", were_labels: bool = False
) -> Table:
    """A dense square table, with its labels matched to each other and to `order`, which then name it."""
    table = read_table(block, keyed=True)
    if len(table.rows) != table.width or not table.width:
        scores = advice("pass raw scores to Covariance.from_scores", "give raw scores as a CSV file")
        mend = f", or {scores}" if block.name == "matrix" else ""
        raise InputError(f"{block.name} is {len(table.rows)} × {table.width}; give a square matrix{mend}")
    require_few_variables(block.name, table.width)
    table = with_shared_labels(block, table)
    (block,), names = align([block._replace(data=table)], [(kind, kind)], {kind: order}, were_labels)
    return Table(table.width, dense_rows(block.data), None, (names[kind], names[kind]))


def with_shared_labels(block: Block, table: Table) -> Table:
    """Rows are often unnamed, or named more fully than columns. Symmetry then confirms their positions."""
    down, across = (labels and as_names(labels, f"the labels of {block.name}") for labels in table.labels)
    if not (labels := across or down) or any(Mark.DISPUTED in mark for mark in table.marks):
        return table
    if down and across:
        shared = set(map(str, down)) != set(map(str, across)) and not contradict(down, across)
    else:
        shared = not (is_numbering(labels) and any(Mark.NUMBERED in mark for mark in table.marks))
    return table._replace(labels=(labels, labels), marks=(Mark.NONE, Mark.NONE)) if shared else table


def upper_triangle(block: Block, table: Table, parameters: Any) -> tuple[Table, list[str]]:
    """Half of a symmetric table, which is half the work to lift, and a note if floats were mended."""
    reader, size = Reader([table], declared(parameters)), table.width
    rows = [tuple(reader.row(block, table, i)) for i in range(size)]
    half, mended = [], []
    for i, column in enumerate(zip(*rows, strict=True)):
        kept = list(rows[i][i:])
        if rows[i][i:] != column[i:]:
            for j in range(i + 1, size):
                above, below = rows[i][j], column[j]
                if above != below:
                    kept[j - i] = reconciled(block, rows, i, j)
                    if gap := abs(float(above) - float(below)):
                        mended.append((gap, i, j))
        half.append(kept)
    notes = []
    if mended:
        gap, i, j = max(mended)
        notes.append(
            f"Mended an asymmetry in the last digit of {counted(len(mended), 'pair')} of floats; "
            f"the largest was {gap:.2g}, at row {i} column {j}."
        )
    return Table(size, half, [range(i, size) for i in range(size)], table.labels), notes


def reconciled(block: Block, rows: Sequence[Sequence[Entry]], i: int, j: int) -> Entry:
    """One of two mirrored entries that differ by rounding alone. Which one does not depend on their order."""
    pair = rows[i][j], rows[j][i]
    floats = [entry for entry in pair if isinstance(entry, float)]
    numbers = [as_float(entry) for entry in (*pair, rows[i][i], rows[j][j])]
    if floats and all(map(math.isfinite, numbers)):
        above, below, first, second = numbers
        scale = max(abs(above), abs(below), math.sqrt(abs(first)) * math.sqrt(abs(second)))
        bits = min(WIDTHS[type(entry)].bits for entry in floats)
        if abs(above - below) <= scale * (LAST_PRINTED_DIGIT + ERROR_ULPS * 2.0 ** (1 - bits)):
            return min(pair, key=lambda x: (isinstance(x, float) and is_full(x), abs(float(x)), float(x)))
    raise InputError(
        f"{block.name} is not symmetric: row {i} column {j} is {spell_entry(pair[0])}, "
        f"but row {j} column {i} is {spell_entry(pair[1])}; make them equal"
    )


def as_float(entry: Entry) -> float:
    """NaN for a number that no float is near."""
    try:
        return math.nan if isinstance(entry, Number) and entry.constant() is None else float(entry)
    except (OverflowError, TypeError):
        return math.nan


def mirrored(upper: Matrix) -> Matrix:
    """The symmetric matrix with this upper triangle. The two halves agree where they overlap."""
    common = math.lcm(*set(upper.denominators))
    rows = [scaled_row(row, common // own) for row, own in zip(upper.rows, upper.denominators, strict=True)]
    lower = Matrix(upper.ring, upper.width, rows).transposed()
    return Matrix(
        upper.ring, upper.width, list(map(or_, lower.rows, rows)), [common] * len(rows), upper.divisor
    )

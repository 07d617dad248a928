"""The exact sample covariance of raw scores."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import compress
from typing import Any

from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS
from exactid.fields.limits import MAX_ENTRIES
from exactid.inputs.containers import Block, Table, describe, read_table
from exactid.inputs.entries import Reader
from exactid.inputs.lift import Lifted, lift_tables
from exactid.inputs.names import counted
from exactid.inputs.squares import dense_rows, require_few_variables

MISSING_TEXTS = {"", "NA", "NAN", "N/A"}
EXACT_FLOATS = 2**53


def sample_covariance(rows: Any) -> tuple[Lifted, str]:
    """The covariance of the complete rows, with the divisor N − 1, and a note on how many those are."""
    block = Block("scores", rows)
    table = read_table(block)
    height = len(table.rows)
    require_few_variables("scores", table.width)
    if not table.width or height * table.width > MAX_ENTRIES:
        raise InputError(f"scores is {height:,} × {table.width}; give from 2 to {MAX_ENTRIES:,} scores")
    columns = list(zip(*dense_rows(table), strict=True))
    incomplete = set().union(*map(missing_rows, columns))
    if (count := height - len(incomplete)) < 2:
        raise InputError(
            f"scores has {counted(count, 'complete row')} out of {height:,}; a covariance needs at least 2"
        )
    complete = [i not in incomplete for i in range(height)]
    items = Table(count, [simplified(list(compress(column, complete))) for column in columns])
    try:
        # By item, since an item's scores share their denominator, and items are far fewer than cases.
        lifted = lift_tables([block], [items], (), False)
    except InputError:
        require_numbers(table)
        raise
    (scores,) = lifted.matrices
    sums = scores.row_sums()
    scatter = scores @ scores.transposed() - (sums @ sums.transposed()).times(Fraction(1, count))
    covariance = lifted.field.lowest_terms(scatter.times(Fraction(1, count - 1)))
    note = f"The sample covariance of {count:,} cases, with the divisor {count - 1:,}."
    if incomplete:
        note += f" Listwise deletion left out {len(incomplete):,} of {height:,} rows, for missing scores."
    return Lifted(lifted.field, [covariance], [table.labels], lifted.lifting.derived()), note


def missing_rows(column: Sequence[Any]) -> Sequence[int]:
    kinds = set(map(type, column))
    if kinds == {int}:
        return []
    if kinds == {float}:
        return list(compress(range(len(column)), map(math.isnan, column)))
    if kinds == {str} and not any(map(is_missing, set(column))):
        return []
    return [i for i, value in enumerate(column) if is_missing(value)]


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().upper() in MISSING_TEXTS
    if isinstance(value, Decimal):
        return value.is_nan()
    if isinstance(value, float) or type(value).__name__ in ("float16", "float32"):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "MaskedConstant")


def require_numbers(table: Table) -> None:
    """Name a bad score by its place in the user's table, which has other rows than the one that is lifted."""
    reader = Reader([table], RATIONALS)
    for i, row in enumerate(dense_rows(table)):
        for j, value in enumerate(row):
            try:
                if not is_missing(value) and not isinstance(value, bool):
                    reader.entry(value)
            except InputError:
                raise InputError(
                    f"scores row {i} column {j} is {describe(value)}, which cannot be read as a score; "
                    "write NA for a missing one, and leave out columns that are not items"
                ) from None


def simplified(column: list[Any]) -> list[Any]:
    """Right and wrong score 1 and 0. One NaN turns whole scores into floats, which are slower to lift."""
    kinds = set(map(type, column))
    if bool in kinds:
        return [int(value) if isinstance(value, bool) else value for value in column]
    whole = kinds == {float} and all(map(float.is_integer, column))
    return list(map(int, column)) if whole and max(map(abs, column)) < EXACT_FLOATS else column

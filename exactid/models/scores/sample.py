"""The exact sample covariance of raw scores."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import Any

from flint import fmpz_mat

from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS
from exactid.fields.limits import MAX_ENTRIES, shorten
from exactid.fields.rationals import Notation
from exactid.inputs.containers import NO_LABELS, Block, Table, describe, is_a, read_table
from exactid.inputs.entries import Reader
from exactid.inputs.labels import align
from exactid.inputs.lift import EXACT, Lifted, lift_tables
from exactid.inputs.names import as_names, counted
from exactid.inputs.squares import dense_rows, require_few_variables
from exactid.models.scores.choice import NO_OTHER_CODE, Choice, Selection, listed, spell_option
from exactid.models.scores.codes import likely_codes
from exactid.models.scores.summaries import summary_rows
from exactid.models.scores.values import is_no_score, roughly

EXACT_FLOATS = 2**53
SHORT_TEXT = 15
NAMED_DOUBTS = 5


@dataclass(frozen=True)
class Sample:
    """The chosen columns of a table of scores, and how messages point into that table.

    `screened` says that the table is one that people made, which may hold other things than scores. Then
    `keeping_rows` is the option that vouches for every row, or None if it was given.
    """

    selection: Selection
    columns: Sequence[Sequence[Any]]
    labels: Sequence[Any] | None
    row_name: Callable[[int], str]
    column_name: Callable[[int], str]
    screened: bool
    keeping_rows: str | None
    sure_items: Collection[int] = ()


def sample_of(rows: Any, names: Any, choice: Choice) -> Sample:
    """From any kind of matrix. One without names is taken to hold nothing but cases and items."""
    block = Block("scores", read_table(Block("scores", with_dates_as_objects(rows))))
    (block,), found = align([block], [(None, "names")], {"names": names})
    table: Table = block.data
    height = len(table.rows)
    if not table.width or height * table.width > MAX_ENTRIES:
        raise InputError(f"scores is {height:,} × {table.width}; give from 2 to {MAX_ENTRIES:,} scores")
    variables = as_names(found["names"], "names", table.width)
    selection = choice.select(variables)
    columns = list(zip(*dense_rows(table), strict=True)) or [()] * table.width
    return Sample(
        selection,
        [columns[place] for place in selection.kept],
        table.labels[0],
        "scores row {}".format,
        lambda j: f"column {describe(selection.names[j])}",
        any(isinstance(name, str) for name in variables),
        "items= with the names of the items" if choice.items is None else None,
    )


def with_dates_as_objects(rows: Any) -> Any:
    """NumPy would hand over a date or a duration as its count of nanoseconds."""
    if is_a(rows, "pandas", "DataFrame"):
        dates = {name: object for name, kind in rows.dtypes.items() if kind.kind in "mM"}
        return rows.astype(dates) if dates else rows
    if isinstance(rows, list | tuple):
        return [row if type(row) in (list, tuple) else with_dates_as_objects(row) for row in rows]
    return rows.astype(str) if getattr(getattr(rows, "dtype", None), "kind", "O") in "mM" else rows


def sample_covariance(sample: Sample, choice: Choice) -> tuple[Lifted, list[str]]:
    """The covariance of the complete cases, with the divisor N − 1, and notes on what was left out."""
    require_few_variables("scores", len(sample.columns))
    height = len(sample.columns[0])
    floats = list(roughly(sample.columns))
    odd = [odd_cells(*pair) for pair in zip(sample.columns, floats, strict=True)]
    gaps = [missing_rows(*pair, choice) for pair in zip(odd, floats, strict=True)]
    if any(is_no_score(cells[i]) for cells, rows in zip(odd, gaps, strict=True) for i in cells.keys() - rows):
        require_numbers(sample, gaps)
    skipped, notes = rows_to_skip(sample, floats) if sample.screened else ((), [])
    incomplete = set().union(*gaps).difference(skipped)
    cases, count = height - len(skipped), height - len(skipped) - len(incomplete)
    if count < 2:
        emptiest = max(range(len(gaps)), key=lambda j: len(gaps[j]))
        mend = f", and {sample.column_name(emptiest)} lacks {counted(len(gaps[emptiest]), 'score')}"
        raise InputError(
            f"scores has {counted(count, 'complete row')} out of {cases:,}{mend if incomplete else ''}; "
            "a covariance needs at least 2"
        )
    complete = [i not in incomplete and i not in skipped for i in range(height)]

    def of_cases(column: Sequence[Any]) -> Sequence[Any]:
        return column if count == height else list(compress(column, complete))

    columns = [simplified(of_cases(column)) for column in sample.columns]
    try:
        covariance = covariance_of(columns)
    except InputError:
        require_numbers(sample, gaps)
        raise
    require_only_scores(sample, choice, list(map(of_cases, floats)))
    note = f"The sample covariance of {count:,} cases, with the divisor {count - 1:,}."
    if incomplete:
        note += f" Listwise deletion left out {len(incomplete):,} of {cases:,} rows, for missing scores."
    return covariance, [*notes, *sample.selection.notes, note]


def covariance_of(columns: Sequence[Sequence[Any]]) -> Lifted:
    count = len(columns[0])
    if all(set(map(type, column)) == {int} and max(map(abs, column)) < EXACT_FLOATS for column in columns):
        # Whole scores need no lifting, which would take most of the time.
        whole, totals = fmpz_mat(columns), fmpz_mat([[sum(column)] for column in columns])
        products = whole * whole.transpose() * count - totals * totals.transpose()
        field, lifting = RATIONALS, EXACT
        scatter = field.matrix([list(map(int, row)) for row in products.tolist()]).times(Fraction(1, count))
    else:
        # By item, since an item's scores share their denominator, and items are far fewer than cases.
        lifted = lift_tables([Block("scores", columns)], [Table(count, columns)], (), False)
        field, lifting, (scores,) = lifted.field, lifted.lifting.derived(), lifted.matrices
        sums = scores.row_sums()
        scatter = scores @ scores.transposed() - (sums @ sums.transposed()).times(Fraction(1, count))
    covariance = field.lowest_terms(scatter.times(Fraction(1, count - 1)))
    return Lifted(field, [covariance], [NO_LABELS], lifting.written_in(Notation.DATA))


def odd_cells(column: Sequence[Any], floats: Sequence[float]) -> dict[int, Any]:
    """By row, all that is missing or no score."""
    return dict(compress(enumerate(column), map(math.isnan, floats))) if math.isnan(sum(floats)) else {}


def missing_rows(odd: Mapping[int, Any], floats: Sequence[float], choice: Choice) -> set[int]:
    rows = set(compress(odd, map(choice.marks_missing, odd.values())))
    if choice.number_codes:
        rows.update(compress(range(len(floats)), map(choice.number_codes.__contains__, floats)))
    return rows


def require_numbers(sample: Sample, gaps: Sequence[Collection[int]]) -> None:
    """Name a bad score by its place in the user's table, which has other rows than the one that is lifted."""
    reader = Reader([], RATIONALS)
    for j, column in enumerate(sample.columns):
        for i, value in enumerate(column):
            if i in gaps[j] or isinstance(value, bool):
                continue
            try:
                if not is_no_score(value):
                    reader.entry(value)
                    continue
                cause = "it is not a plain number"
            except InputError as error:
                cause = str(error).partition(";")[0]
            raise InputError(
                f"{sample.row_name(i)} {sample.column_name(j)} is {describe(value)}, which cannot be read "
                f"as a score ({cause}); write NA for a missing one, or leave the column out with "
                f"{spell_option('drop', [sample.selection.names[j]])}"
            )


def simplified(column: Sequence[Any]) -> Sequence[Any]:
    """Right and wrong score 1 and 0. Whole scores are slower to lift as text, or as the floats of one NaN."""
    kinds = set(map(type, column))
    if bool in kinds:
        return [int(value) if isinstance(value, bool) else value for value in column]
    if kinds == {str} and all(t.isdecimal() and len(t) < SHORT_TEXT for t in set(column)):
        return list(map(cache(int), column))
    whole = kinds == {float} and all(map(float.is_integer, column))
    return list(map(int, column)) if whole and max(map(abs, column)) < EXACT_FLOATS else column


def rows_to_skip(sample: Sample, floats: Sequence[Sequence[float]]) -> tuple[Sequence[int], list[str]]:
    if not (summary := summary_rows(floats, sample.labels)):
        return (), []
    first = sample.row_name(summary.rows[0])
    if summary.certain:
        more = f" and the {counted(len(summary.rows) - 1, 'row')} below it" if len(summary.rows) > 1 else ""
        return summary.rows, [f"Left out {first}{more}, which {summary.reason}."]
    doubt = f"{first} {shorten(summary.reason)}, so it may not be a case"
    if sample.keeping_rows:
        raise InputError(f"{doubt}; remove it, or give {sample.keeping_rows} to keep it as data")
    return (), [f"Kept as data: {doubt}."]


def require_only_scores(sample: Sample, choice: Choice, columns: Sequence[Sequence[float]]) -> None:
    """Stop at columns that may be no items, and at values that may be codes, unless the user has said."""
    names = sample.selection.names
    codes = [] if choice.lists_all_codes else likely_codes(columns)
    if sample.screened and choice.items is None:
        from exactid.models.scores.columns import column_doubts

        doubts = column_doubts(names, columns, codes)
        if places := [j for j in doubts if j not in sample.sure_items]:
            reasons = "; ".join(
                f"{sample.column_name(j)} {shorten(doubts[j])}" for j in places[:NAMED_DOUBTS]
            )
            raise choice.not_items(reasons, [names[j] for j in places])
    if codes:
        spelled = [int(code) for code in codes]
        j = next(j for j, column in enumerate(columns) if codes[0] in column)
        i = next(roughly([sample.columns[j]])).index(codes[0])
        known = [
            int(code) if isinstance(code, float) and code % 1 == 0 else code for code in choice.missing or ()
        ]
        raise InputError(
            f"{sample.row_name(i)}, {sample.column_name(j)} holds {spelled[0]}, far from the other scores, "
            f"so {listed(spelled)} may stand for a missing score; "
            f"give {spell_option('missing', known + spelled)}, "
            f"or {spell_option('missing', [*known, NO_OTHER_CODE])} to keep every value"
        )

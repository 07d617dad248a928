"""Read a table as item scores, one row a case."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.formats.tables.cells import is_word
from exactid.formats.tables.layout import AS_SCORES, QUALTRICS, Table, counts, is_index, is_qualtrics, rises
from exactid.formats.tables.numbers import with_plain_numbers
from exactid.formats.tables.shapes import TELLING_ITEMS
from exactid.kernel.reading import Symbol
from exactid.models.covariance import Covariance
from exactid.models.scores.choice import Choice, spell_option
from exactid.models.scores.naming import roles
from exactid.models.scores.sample import Sample
from exactid.models.scores.values import is_number

# Real scores rise strictly over this many cases only rarely.
TELLING_CASES = 6


def from_scores(whole: Table, choice: Choice, vouched: bool) -> Covariance:
    """`vouched` says that the user has called the table one of scores."""
    if whole.short:
        raise InputError(
            f"line {whole.short} has fewer cells than the table has columns; write NA for a missing score, "
            "give a triangle its diagonal, and remove rows that are not data"
        )
    columns = variables_of(whole)
    if whole.corner not in choice.drop and choice.items is None:
        require_case_names(whole)
    selection = effective(choice, whole).select(columns)
    table = whole.with_columns(selection.kept)

    def mend(place: int, cell: str) -> str:
        texts = [j for j in range(table.shape[1]) if j == place or not any(map(is_number, table.column(j)))]
        drop = spell_option("drop", [*choice.drop, *(selection.names[j] for j in texts)])
        code = f"give {spell_option('missing', [shorten(cell, 30)])} if it stands for a missing score, or "
        return f"{code if cell else ''}leave out what is no item with {drop}"

    table = with_plain_numbers(table, mend)
    cells = list(zip(*table.cells, strict=True))
    if empty := [place for place, column in enumerate(cells) if not any(column)]:
        reason = f"{table.column_name(empty[0])} has no numbers, as in a triangle with no diagonal"
        raise choice.not_items(reason, [selection.names[place] for place in empty])
    doubts = dict(column_doubts(table, cells)) if choice.items is None else {}
    if doubts and not vouched:
        raise choice.not_items(next(iter(doubts.values())), [selection.names[place] for place in doubts])
    if not whole.headed and len(columns) >= TELLING_ITEMS and counts(whole.cells[0]):
        doubts[-1] = f"line {table.lines[0]} counts upward, so it may be a header"
        if not vouched:
            raise InputError(f"{doubts[-1]}; remove it, or give {AS_SCORES} to keep it as data")
    sample = Sample(
        selection,
        cells,
        table.row_names,
        lambda row: f"line {table.lines[row]}",
        table.column_name,
        screened=True,
        keeping_rows=None if vouched else AS_SCORES,
        sure_items=doubts,
    )
    note = table.reading(f"the scores of {len(table.cells)} cases on {len(cells)} items")
    return Covariance.of_sample(
        sample, choice, [note, *(f"Kept as data: {each}." for each in doubts.values())]
    )


def variables_of(table: Table) -> list[Symbol]:
    """A column without a name of its own is named by its position, from 0."""
    names = table.names or [""] * table.shape[1]
    count = Counter(names)
    return [name if name and count[name] == 1 else place for place, name in enumerate(names)]


def effective(choice: Choice, table: Table) -> Choice:
    """The names of the rows are out already, and what Qualtrics records about each response goes too."""
    drop = [name for name in choice.drop if name != table.corner]
    if choice.items is None and table.names and is_qualtrics(table.names):
        drop += [name for name in table.names if name in QUALTRICS and name not in drop]
    return replace(choice, drop=tuple(drop))


def column_doubts(table: Table, columns: Sequence[Sequence[str]]) -> Iterator[tuple[int, str]]:
    for place, column in enumerate(columns):
        if len(column) >= TELLING_CASES and rises(column):
            yield place, f"{table.column_name(place)} counts upward, so it may number the cases"
        elif table.names and not table.names[place]:
            yield place, f"{table.column_name(place)} has no name, so it may not be an item"


def require_case_names(table: Table) -> None:
    """Nothing else would show that a first column such as "12 kg" or "agree" was left out in error."""
    if not table.row_names or table.corner in QUALTRICS or "identifier" in roles(table.corner or ""):
        return
    seen = set()
    for line, name in zip(table.lines, table.row_names, strict=True):
        plausible = name[:1].isalpha() or (table.corner == "" and (is_index(name) or is_word(name)))
        if name in seen or not plausible:
            mend = f"give {spell_option('drop', [table.corner])}" if table.corner else "name it id"
            raise InputError(
                f"line {line} begins with {shorten(name)!r}, so the first column is neither an item nor "
                f"distinct names of cases; give it a name and plain numbers, or {mend} to leave it out"
            )
        seen.add(name)

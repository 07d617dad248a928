"""Find the square matrix in a table: without means and the like, and with a row and a column a variable."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from exactid.formats.tables.cells import bare, is_blank, is_word
from exactid.formats.tables.layout import Table, counts, is_statistic, number_of
from exactid.models.scores.values import is_number, rough

# Real scores mirror themselves over this many items only rarely.
TELLING_ITEMS = 3
COMPARED_ITEMS = 12
MOST_OTHER_LINES = 16

Item = TypeVar("Item")


def as_square(table: Table, dropped: Collection[str], insisting: bool) -> Table | None:
    """The table as a square, which may have blank cells. None if it seems to hold scores."""
    height, width = table.shape
    if abs(height - width) > MOST_OTHER_LINES:
        return None
    readings = [
        square
        for named in (table, *with_numbers_as_names(table))
        for reading in {id(each): each for each in (named, without_statistics(named, dropped))}.values()
        if (square := squared(reading))
    ]
    # A matrix may have a variable N. But as many rows as columns of statistics leave a table square too.
    if any(square.others for square in readings) and not (height == width and mirrors(table, wholly=True)):
        readings.sort(key=lambda square: not square.others)
    is_plain = height == width and not any(map(is_text, transposed(table.cells)))
    if is_plain and all(square is table for square in readings):
        return table
    if mirrored := next(filter(mirrors, readings), None):
        return mirrored
    return (
        table
        if is_plain
        else next((square for square in readings if insisting or shares_names(square)), None)
    )


def is_text(column: Sequence[str]) -> bool:
    return len(column) > 1 and all(map(is_word, column))


def with_numbers_as_names(table: Table) -> Iterator[Table]:
    """The readings in which 1, 2, 3, … above or beside the numbers are names."""
    height, width = table.shape
    if not table.headed and counts(table.cells[0]) and height > 1:
        yield replace(table.with_header(), row_names=table.row_names and table.row_names[1:])
    if not table.row_names and width > 1 and counts(table.column(0)):
        table = table.with_row_names()
        yield table
    if table.row_names and table.shape[1] > 1 and counts(table.row_names) and is_text(table.column(0)):
        names = [f"{n.rstrip('.')}. {name}" for n, name in zip(table.row_names, table.column(0), strict=True)]
        yield replace(table.with_row_names(), row_names=names)


def without_statistics(table: Table, dropped: Collection[str]) -> Table:
    """A name that both a row and a column bear is a variable's, even if it is N or M."""
    across, down = table.names or (), table.row_names or ()
    others = [
        name
        for name in (*across, *down)
        if (is_statistic(name) or name in dropped) and not (name in across and name in down)
    ]
    height, width = table.shape
    rows = [i for i in range(height) if not down or down[i] not in others]
    columns = [j for j in range(width) if not across or across[j] not in others]
    if not others or not rows or not columns:
        return table
    return replace(table.with_rows(rows).with_columns(columns), others=tuple(dict.fromkeys(others)))


def squared(table: Table) -> Table | None:
    """With the row and the column that a triangle with no diagonal may lack, where its form shows them."""
    height, width = table.shape
    if abs(height - width) > 1:
        return None
    table = right_aligned(table)
    down, across = keys(table)
    if down and across and len(set(down) | set(across)) == max(height, width) + (height == width):
        if height == width and down[:-1] == across[1:]:
            return with_blank_row(with_blank_column(table, width), 0)
        if height == width and down[1:] == across[:-1]:
            return with_blank_row(with_blank_column(table, 0), height)
    if height == width:
        return table
    if height > width > 1 and is_lower(table.cells):
        return with_blank_column(table, width)
    if height > width > 1 and is_lower(transposed(table.cells)):
        return with_blank_column(table, 0) if all(map(is_blank, table.cells[-1])) else None
    if width > height > 1 and is_lower(transposed(table.cells)):
        return with_blank_row(table, height)
    if width > height > 1 and is_lower(table.cells):
        return with_blank_row(table, 0)
    return None


def transposed(rows: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    return list(zip(*rows, strict=True))


def is_lower(rows: Sequence[Sequence[str]]) -> bool:
    return all(all(map(is_blank, row[i + 1 :])) for i, row in enumerate(rows))


def right_aligned(table: Table) -> Table:
    """An upper triangle between spaces loses the blanks that its rows begin with."""
    width, length = table.shape[1], sum(map(bool, table.cells[0]))
    if len(table.cells) < 2 or length < max(2, len(table.cells) - 1):
        return table
    for i, row in enumerate(table.cells):
        if not all(row[: max(length - i, 0)]) or not all(map(is_blank, row[max(length - i, 0) :])):
            return table
    cells = [[""] * (width - length + i) + row[: length - i] for i, row in enumerate(table.cells)]
    return replace(table, cells=cells)


def keys(table: Table) -> tuple[list[str], list[str]]:
    """What ties the rows to the columns: the numbers of "2. Mood" and "(2)" where all have one, or names."""
    down, across = table.row_names or [], table.names or []
    numbers = [[number_of(name) for name in names] for names in (down, across)]
    return (
        (numbers[0], numbers[1])
        if all(map(all, numbers)) and set(down).isdisjoint(across)
        else (down, across)
    )


def shares_names(table: Table) -> bool:
    down, across = keys(table)
    return bool(down) and sorted(down) == sorted(across)


def with_blank_row(table: Table, place: int) -> Table:
    """It takes the name of the column that it meets on the diagonal."""
    name = table.names[place] if table.names else ""
    return replace(
        table,
        cells=inserted(table.cells, place, [""] * table.shape[1]),
        lines=inserted(table.lines, place, table.lines[min(place, len(table.lines) - 1)]),
        row_names=table.row_names and inserted(table.row_names, place, name),
    )


def with_blank_column(table: Table, place: int) -> Table:
    name = table.row_names[-1 if place else 0] if table.row_names else ""
    if table.names and all(map(re.compile(r"\W*[0-9]+\W*").fullmatch, table.names)):
        name = number_of(name) or str(place + 1)
    cells = [inserted(row, place, "") for row in table.cells]
    return replace(table, cells=cells, names=table.names and inserted(table.names, place, name))


def inserted(values: list[Item], place: int, value: Item) -> list[Item]:
    return [*values[:place], value, *values[place:]]


def mirrors(table: Table, wholly: bool = False) -> bool:
    """Whether the top left square is a triangle, or symmetric but for slips. This only chooses a reading."""

    def agree(a: str, b: str) -> bool:
        if a == b and is_number(a):
            return True
        if is_blank(a) or is_blank(b):
            return not is_word(a) and not is_word(b)
        return bool(is_number(bare(a))) and f"{rough(bare(a)):.6g}" == f"{rough(bare(b)):.6g}"

    size = min(table.shape) if wholly else min(*table.shape, COMPARED_ITEMS)
    pairs = [(table.cells[i][j], table.cells[j][i]) for i, j in combinations(range(size), 2)]
    return 5 * sum(agree(a, b) for a, b in pairs) >= (5 if wholly else 4) * len(pairs)


def resembles_matrix(table: Table) -> bool:
    """Whether a table that is not square is likely a matrix with a row or column too many or too few."""
    height, width = table.shape
    if set(filter(is_word, table.names or ())) & set(table.row_names or ()):
        return True
    return min(height, width) >= TELLING_ITEMS and abs(height - width) <= 3 and mirrors(table)

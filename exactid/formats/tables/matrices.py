"""Read a square table as a covariance or correlation matrix, whole or from a triangle."""

import re
from dataclasses import replace
from itertools import combinations
from statistics import median

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.formats.tables.cells import bare, is_dash, is_reliability, is_starred
from exactid.formats.tables.layout import AS_CORRELATIONS, AS_MATRIX, NUMBERED, Table
from exactid.formats.tables.numbers import with_plain_numbers
from exactid.formats.tables.shapes import (
    is_lower,
    keys,
    shares_names,
    transposed,
    with_blank_column,
    with_blank_row,
)
from exactid.kernel.reading import Symbol
from exactid.models.covariance import Covariance
from exactid.models.scores.choice import Choice, Selection, listed
from exactid.models.scores.naming import roles
from exactid.models.scores.values import rough

NEARLY_ONE = 1e-6
ON_THE_DIAGONAL = re.compile(r"correlat|korrelat|reliab|alpha|α|omega|\bAVE\b", re.IGNORECASE)


def from_matrix(square: Table, kind: str | None, choice: Choice, hint: str) -> Covariance:
    """`hint` ends a message whose cause may be that the table is no matrix."""
    table, marked = without_marks(in_one_order(square), choice)
    table = with_plain_numbers(table, lambda *_: f"remove rows and columns that are not data{hint}")
    table = with_diagonal(table, kind, marked)
    cells, form = completed(table, hint)
    names, aliases = variables_of(table)
    drop = tuple(name for name in choice.drop if str(name) not in table.others)
    selection = replace(choice, drop=drop).select(names, aliases)
    if choice.items is None:
        require_items(selection, cells, choice)
    left_out = [f"leaving out {listed(table.others)}"] if table.others else []
    note = replace(table, remarks=(*table.remarks, *left_out)).reading(
        f"a {len(cells)} × {len(cells)} matrix{form}"
    )
    try:
        chosen = [[cells[i][j] for j in selection.kept] for i in selection.kept]
        model = Covariance(chosen, selection.names, [note, *selection.notes])
    except InputError as error:
        raise InputError(f"{error}{hint}") from None
    return model.with_reversed(selection.reversed) if selection.reversed else model


def in_one_order(table: Table) -> Table:
    """The columns in the order of the rows, where both bear the same names."""
    down, across = keys(table)
    place = {name: j for j, name in enumerate(across)}
    moved = [name for name, above in zip(down, across, strict=False) if name != above and name in place]
    # R numbers the rows from 1 whatever the columns are called, and pandas from 0.
    numbering = all(map(str.isdecimal, table.row_names or "?")) and not all(
        map(str.isdecimal, table.names or "?")
    )
    if not moved or (numbering and not shares_names(table)):
        return table
    if len(place) < len(across) or not shares_names(table):
        raise InputError(
            f"{shorten(moved[0])!r} names a row and a column that do not meet on the diagonal; "
            "give every variable a row and a column, and give a triangle its diagonal"
        )
    return table.with_columns([place[name] for name in down])


def without_marks(table: Table, choice: Choice) -> tuple[Table, bool]:
    """The table without a journal's stars, dashes and reliabilities, and whether it had any."""
    plain = {cell: "" if is_dash(cell) else bare(cell) for cell in table.non_numbers}
    if choice.number_codes:
        plain |= {cell: "" for cell in table.distinct if rough(cell) in choice.number_codes}
    plain = {cell: new for cell, new in plain.items() if new != cell}
    marks = {i for i, row in enumerate(table.cells) if is_dash(row[i]) or is_reliability(row[i])}
    starred = any(map(is_starred, plain))
    table = table.respelled(plain, "without stars of significance" if starred else "")
    if marks:
        cells = [[*row[:i], "", *row[i + 1 :]] if i in marks else row for i, row in enumerate(table.cells)]
        table = replace(table, cells=cells)
    return table, bool(marks) or starred


def with_diagonal(table: Table, kind: str | None, marked: bool) -> Table:
    """Put ones on the diagonal of correlations. Stop where the numbers on it may be no variances."""
    cells, size = table.cells, len(table.cells)
    diagonal = [rough(row[i]) for i, row in enumerate(cells) if row[i]]
    ones = all(abs(x - 1) < NEARLY_ONE for x in diagonal)
    if kind == "matrix" or (ones and len(diagonal) == size):
        return table
    lower = is_lower(cells)
    unplaced = (lower or is_lower(transposed(cells))) and len(diagonal) == size and not shares_names(table)
    if kind == "correlations" and unplaced:
        table = with_blank_row(with_blank_column(table, size if lower else 0), 0 if lower else size)
    said = table.context if "covarian" not in table.context.lower() else ""
    journal = marked or bool(table.others) or bool(ON_THE_DIAGONAL.search(said))
    if beyond := next((c for row in cells for c in row if c and abs(rough(c)) > 1 + NEARLY_ONE), None):
        if kind:
            raise InputError(f"{shorten(beyond)} is no correlation; give covariances with their diagonal")
        if unplaced and exceeds_variances(cells):
            raise InputError(
                "a covariance is too large for the ends of the rows to be variances, so the triangle "
                f"may have no diagonal; add it, or give {AS_MATRIX} if it is there"
            )
        return table
    if kind or (ones and journal):
        filled = [[*row[:i], "1", *row[i + 1 :]] for i, row in enumerate(table.cells)]
        return replace(table, cells=filled, remarks=(*table.remarks, "with ones put on the diagonal"))
    if ones and diagonal:
        return table
    if ones:
        raise InputError(f"the matrix has no diagonal; add the variances, or give {AS_CORRELATIONS} for ones")
    if size > 1 and unplaced:
        raise InputError(
            f"this triangle may be the correlations of {size + 1} variables with no diagonal, or the "
            f"covariances of {size}; give {AS_CORRELATIONS} or {AS_MATRIX}"
        )
    if journal and not ("covarian" in table.context.lower() and not marked):
        raise InputError(
            "the diagonal may hold reliabilities among correlations, or variances; "
            f"give {AS_CORRELATIONS} to put ones there, or {AS_MATRIX} to keep it"
        )
    return table


def exceeds_variances(cells: list[list[str]]) -> bool:
    variances = [rough(row[i]) for i, row in enumerate(cells)]
    pairs = combinations(range(len(cells)), 2)
    return any(rough(cells[i][j] or cells[j][i]) ** 2 > 1.01 * variances[i] * variances[j] for i, j in pairs)


def completed(table: Table, hint: str) -> tuple[list[list[str]], str]:
    """The whole matrix, and in what form the table gave it."""
    cells, size = table.cells, len(table.cells)
    if all(map(all, cells)):
        return cells, ""
    if is_lower(cells):
        side, kept = "lower", [range(i + 1) for i in range(size)]
    elif is_lower(transposed(cells)):
        side, kept = "upper", [range(i, size) for i in range(size)]
    else:
        side, kept = "", [range(size)] * size
    if hole := next(((i, j) for i in range(size) for j in kept[i] if not cells[i][j]), None):
        raise InputError(
            f"{table.place(*hole)} has no number; "
            f"give the whole matrix, or a triangle with its diagonal{hint}"
        )
    mirrored = [[cells[i][j] or cells[j][i] for j in range(size)] for i in range(size)]
    return mirrored, f" from its diagonal and {side} triangle"


def variables_of(table: Table) -> tuple[list[Symbol], dict[str, int]]:
    """The names of the variables, and the places of their other spellings. Words go before numbers."""
    spellings = [names for names in (table.names, table.row_names) if names]
    if table.row_names and all(NUMBERED.match(name) for name in table.row_names):
        spellings.insert(
            1 if table.names else 0, [NUMBERED.sub("", name) or name for name in table.row_names]
        )
    usable = [names for names in spellings if all(names) and len(set(names)) == len(names)]
    worded = [names for names in usable if any(c.isalpha() for name in names for c in name)]
    aliases = {name: place for names in reversed(usable) for place, name in enumerate(names)}
    return list(next(iter(worded + usable), range(len(table.cells)))), aliases


def require_items(selection: Selection, cells: list[list[str]], choice: Choice) -> None:
    """A matrix that was computed from a whole table of scores has rows for its identifiers and totals."""
    variances = {name: rough(cells[i][i]) for name, i in zip(selection.names, selection.kept, strict=True)}
    usual = median(variances.values())
    found = {name: roles(name) for name in variances}
    summaries = [name for name in variances if "summary" in found[name] and str(name).lower() != "mean"]
    doubtful = [
        name
        for name, variance in variances.items()
        if (found[name] & {"identifier", "age"} and variance > 5 * usual)
        or str(name).lower() in ("id", "pid")
        or (name in summaries and 2 * len(summaries) < len(variances))
    ]
    if doubtful:
        raise choice.not_items(f"{listed(doubtful)} may be an identifier, an age or a total", doubtful)

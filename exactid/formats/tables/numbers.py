"""Turn the cells of a table into numbers with a decimal point."""

import re
from collections.abc import Callable
from itertools import filterfalse

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.formats.tables.cells import Uncomputed, is_formula
from exactid.formats.tables.layout import Table
from exactid.models.scores.values import is_missing

is_grouped = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}").fullmatch
has_thousands = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[.,'’\s][0-9]{3})+(?:[.,][0-9]+)?").fullmatch


def with_plain_numbers(table: Table, mend: Callable[[int, str], str]) -> Table:
    """Each cell becomes a number or empty. `mend` says what to do about another cell in a column."""

    def first(wanted: set[str]) -> tuple[int, int]:
        return next((i, j) for i, row in enumerate(table.cells) for j, c in enumerate(row) if c in wanted)

    def holding(wanted: set[str]) -> str:
        i, j = first(wanted)
        return f"{table.place(i, j)} holds {shorten(table.cells[i][j])!r}"

    if words := set(filterfalse(is_missing, table.non_numbers)):
        i, j = first(words)
        cell = table.cells[i][j]
        if is_formula(cell):
            place = f"cell {cell.coordinate} holds" if isinstance(cell, Uncomputed) else f"{holding(words)},"
            raise InputError(
                f"{place} a formula with no stored result; open the file in a spreadsheet program and save "
                f"it, or {mend(j, '')}"
            )
        if has_thousands(cell):
            raise InputError(f"{holding(words)}; write numbers without thousands separators")
        raise InputError(
            f"{holding(words)}, which is not a number; write a plain decimal or fraction, or {mend(j, cell)}"
        )
    numbers = table.distinct - table.non_numbers
    respelled = {c: c.replace(",", ".").replace("−", "-") for c in numbers if "," in c or "−" in c}
    commas, semicolons = {cell for cell in respelled if "," in cell}, table.sheet.separator == ";"
    points = {cell for cell in numbers if "." in cell} if commas or semicolons else set()
    if commas and points:
        raise InputError(
            f"{holding(commas)}, but {holding(points)}; use one decimal mark, and no thousands separators"
        )
    # The mark that is unusual beside this separator is a decimal mark only if some number shows it to be.
    unusual = points if semicolons else commas
    if unusual and all(map(is_grouped, unusual)):
        raise InputError(
            f"{holding(unusual)}, which may be a decimal or have a thousands separator; "
            "remove thousands separators, or add a 0 to the end of a decimal"
        )
    plain = dict.fromkeys(table.non_numbers - {""}, "") | respelled
    return table.respelled(plain, "with decimal commas" if commas else "")

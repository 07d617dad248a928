"""Read a table as the transition matrix of a Markov chain."""

import re

from exactid.fields.errors import InputError
from exactid.formats.tables.cells import Sheet
from exactid.formats.tables.layout import Table, lay_out
from exactid.formats.tables.numbers import with_plain_numbers
from exactid.formats.tables.shapes import with_numbers_as_names
from exactid.kernel.reading import Symbol
from exactid.models.chain import MarkovChain
from exactid.models.scores.choice import listed

is_integer = re.compile(r"0|-?[1-9][0-9]{0,17}").fullmatch


def chain_of(sheet: Sheet) -> MarkovChain:
    """Its rows and columns may have names, and are then matched by them."""
    found = lay_out(sheet)
    table = next((t for t in (found, *with_numbers_as_names(found)) if t.shape[0] == t.shape[1]), None)
    if table is None:
        raise InputError(
            f"lines {found.lines[0]} to {found.lines[-1]} hold {found.shape[0]} rows and {found.shape[1]} "
            "columns of numbers; a transition matrix needs a row and a column for each state"
        )
    table = with_plain_numbers(table, lambda *_: "remove what is no probability")
    for i, row in enumerate(table.cells):
        if "" in row:
            raise InputError(
                f"{table.place(i, row.index(''))} is empty; write 0 for a step that never happens"
            )
    rows, columns = state_names(table)
    if rows is None or columns is None:
        return MarkovChain(table.cells, states=rows or columns)
    if sorted(map(str, rows)) != sorted(map(str, columns)):
        raise InputError(
            f"the rows and the columns name different states, {listed(rows)} and {listed(columns)}; "
            "give both the same names"
        )
    place = {name: j for j, name in enumerate(columns)}
    return MarkovChain([[row[place[name]] for name in rows] for row in table.cells], states=rows)


def state_names(table: Table) -> list[list[Symbol] | None]:
    """Those of the rows and of the columns. What R writes for a matrix without names is none."""
    numbers = range(1, table.shape[0] + 1)
    rows, columns = table.row_names, table.names

    def is_numbering(names: list[str] | None, *forms: str) -> bool:
        return any(names == [form.format(i) for i in numbers] for form in forms)

    if is_numbering(columns, "V{}", "[,{}]") and rows != columns:
        columns = None
        rows = None if is_numbering(rows, "{}", "[{},]") else rows
    return [[int(x) if is_integer(x) else x for x in names] if names else None for names in (rows, columns)]

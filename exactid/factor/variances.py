"""The table of a decomposition: each variable with its common and unique variance, in proven decimals."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Line, Name, Part, Table
from exactid.display.numbers import proven_decimal
from exactid.display.shown import Shown
from exactid.factor.proven import Bounds, decimal_text, ends_text
from exactid.fields.field import Number
from exactid.kernel.reading import Symbol

SHOWN_DIGITS = 6
ROWS_A_PAGE = 32
MOST_PRINTED = 1000  # a result with more variables prints only its first page


class VarianceTable(Shown):
    """Each variable with its common and unique variance. Printing it, LaTeX and CSV leave out no row.

    >>> import exactid as ex
    >>> table = ex.cmtfa(ex.Star([0.9, 0.3, 0.2], names="xyz")).table
    >>> print(table.to_csv())
    variable,variance,common,unique,unique_lower,unique_upper,heywood
    x,1,0.45,0.55,0.55,0.55,false
    y,1,0.21,0.79,0.79,0.79,false
    z,1,0.12,0.88,0.88,0.88,false
    """

    def __init__(
        self, variables: Sequence[Symbol], variances: Sequence[Number], unique: Sequence[Bounds], digits: int
    ) -> None:
        self._rows, self._digits = list(zip(variables, variances, unique, strict=True)), digits

    @cached_property
    def heywood(self) -> tuple[Symbol, ...]:
        """The names of the variables whose unique variance is 0, as far as its bounds tell."""
        return tuple(name for name, _, unique in self._rows if holds_zero(unique))

    def to_csv(self) -> str:
        """The text of a CSV file. A cell has its proven digits: none if none are, and 0 if it may be 0."""
        digits = self._digits

        def proven(bounds: Bounds) -> str:
            decimal = 0 if holds_zero(bounds) else proven_decimal(*bounds, digits)
            return "" if decimal is None else f"{decimal:g}"

        return csv_text(
            ["variable", "variance", "common", "unique", "unique_lower", "unique_upper", "heywood"],
            (
                [
                    name,
                    *map(
                        proven, [(variance, variance), (variance - unique[1], variance - unique[0]), unique]
                    ),
                    *ends_text(unique, digits),
                    str(holds_zero(unique)).lower(),
                ]
                for name, variance, unique in self._rows
            ),
        )

    def on_screen(self) -> Document:
        """The table as a result prints it. For the library's own use."""
        if len(self._rows) <= MOST_PRINTED:
            return self._document()
        rest = (
            f"And {len(self._rows) - ROWS_A_PAGE:,} more variables; the table's CSV and LaTeX have them all."
        )
        return [self._page(0), Line(rest)]

    def _document(self) -> Document:
        return [self._page(start) for start in range(0, len(self._rows), ROWS_A_PAGE)]

    def _page(self, start: int) -> Table:
        digits = min(self._digits, SHOWN_DIGITS)
        rows: list[list[Part]] = []
        for name, variance, (lower, upper) in self._rows[start : start + ROWS_A_PAGE]:
            cells = (decimal_text(x, digits) for x in [(variance - upper, variance - lower), (lower, upper)])
            mark = "Heywood case" if holds_zero((lower, upper)) else "negative" if upper < 0 else ""
            rows.append([Name(name), *cells, mark])
        width = 4 if any(row[-1] for row in rows) else 3
        return Table(["variable", "common", "unique (d)", ""][:width], [row[:width] for row in rows])


def holds_zero(bounds: Bounds) -> bool:
    return bounds[0] <= 0 <= bounds[1]


def csv_text(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()

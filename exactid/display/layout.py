"""Cut a document down to what a person can read, in the same way for every medium."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from exactid.fields.field import Number
from exactid.fields.rationals import Notation

from .document import Formula, Grid, Line, Name, Part, Symbolic, Table, Unabridged, Word
from .numbers import (
    IN_CELL,
    IN_PROSE,
    IN_TYPESET_CELL,
    UNABRIDGED,
    Room,
    Rounded,
    in_decimals,
    readable,
    readable_expression,
)

MATRIX_LIMIT = 12
TABLE_ROWS, TABLE_COLUMNS = 40, 16
WORD_LIMIT = 40
NAME_LIMIT = 48
# Columns are left out, down to the fewest, until a table is this many characters wide.
PAGE_WIDTH, FEWEST_COLUMNS = 110, 6

ACROSS, DOWN, ASLANT = Formula("…", r"\cdots"), Formula("⋮", r"\vdots"), Formula("⋱", r"\ddots")
ROUGHLY = Formula("≈", r"{\approx}\,")
LONG_INTEGER = re.compile(rf"\d{{{IN_PROSE.fraction + 1}}}")
TRAILING_EQUALS = re.compile(r"(?<![<>!=:])=(?=\s*$)")


@dataclass(eq=False, repr=False)
class Block:
    """The cells that are shown of a matrix or table. Only a bare matrix has no header."""

    header: list[Cell] | None
    rows: list[list[Cell]]
    marked: frozenset[tuple[int, int]]
    note: str


Piece = str | Fraction | Number | Rounded | Name | Word | Formula | Symbolic | Unabridged | Block
Cell = list[Piece]


class Layout:
    """`measure` gives a cell's width in characters. Plain text keeps more digits than a typeset page."""

    def __init__(
        self,
        measure: Callable[[Cell], int],
        typeset: bool,
        notation: Notation = Notation.FRACTIONS,
        page_width: int = PAGE_WIDTH,
    ) -> None:
        self.measure, self.typeset, self.notation = measure, typeset, notation
        self.page_width = page_width
        self.in_cell = IN_TYPESET_CELL if typeset else IN_CELL

    def pieces(self, block: Line | Table) -> Cell:
        layout = Layout(self.measure, self.typeset, block.notation, self.page_width)
        return layout.line(block) if isinstance(block, Line) else [layout._table(block)]

    def line(self, line: Line | Part, room: Room = IN_PROSE) -> Cell:
        pieces: Cell = []
        for part in line.parts if isinstance(line, Line) else [line]:
            for piece in self._part(part, room):
                if isinstance(piece, Rounded) and pieces and (before := with_roughly(pieces[-1])):
                    pieces[-1], piece = before, replace(piece, signed=False)
                pieces.append(piece)
        return pieces

    def _table(self, table: Table) -> Block:
        shape = len(table.rows), len(table.header)
        limits = TABLE_ROWS, TABLE_COLUMNS
        return self._block(
            shape, limits, lambda i, j: table.rows[i][j], table.header.__getitem__, table.marked
        )

    def _part(self, part: Part, room: Room) -> Cell:
        match part:
            case Unabridged(number):
                return self._part(number, UNABRIDGED) if self.typeset else [part]
            case Number() if part.constant() is None and LONG_INTEGER.search(str(part)):
                return self._part(Symbolic(part.sympy()), room)
            case int() | Fraction() | Number():
                return [self._decimal(part, room) or readable(part, room)]
            case Grid():
                return [self._grid(part)]
            case Symbolic(value) if getattr(value, "is_Matrix", False):
                return [self._block(value.shape, (MATRIX_LIMIT,) * 2, lambda i, j: Symbolic(value[i, j]))]
            case Symbolic(value) if getattr(value, "is_Rational", False):
                return self._part(Fraction(value.p, value.q), room)
            case Symbolic(value) if hasattr(value, "atoms"):
                shorter, rounded = readable_expression(value, IN_PROSE)
                return [ROUGHLY, Symbolic(shorter)] if rounded else [part]
        return [part]

    def _decimal(self, number: int | Fraction | Number, room: Room) -> Formula | Rounded | None:
        if self.notation is Notation.FRACTIONS:
            return None
        decimal = in_decimals(number, room, self.notation)
        return Formula(f"{decimal:f}", f"{decimal:f}") if isinstance(decimal, Decimal) else decimal

    def _grid(self, grid: Grid) -> Block:
        def entry(i: int, j: int) -> Part:
            return grid.field.scalar(grid.matrix, i, j)

        limits = MATRIX_LIMIT, MATRIX_LIMIT
        if grid.rows is None and grid.columns is None:
            return self._block(grid.matrix.shape, limits, entry)
        rows, columns = grid.rows, grid.columns
        return self._block(
            grid.matrix.shape,
            limits,
            entry,
            lambda j: "" if columns is None else label(columns[j]),
            side=None if rows is None else lambda i: label(rows[i]),
        )

    def _block(
        self,
        shape: tuple[int, int],
        limits: tuple[int, int],
        entry: Callable[[int, int], Part | Line],
        top: Callable[[int], Part | Line] | None = None,
        marked: frozenset[tuple[int, int]] = frozenset(),
        side: Callable[[int], Part] | None = None,
    ) -> Block:
        """Only the entries that are shown are asked for."""
        rows, columns = kept(shape[0], limits[0]), kept(shape[1], limits[1])

        def column(j: int | None) -> list[Cell]:
            if j is None:
                return [[ASLANT if i is None else ACROSS] for i in (0, *rows)]
            cells = (DOWN if i is None else entry(i, j) for i in rows)
            return [self.line(cell, self.in_cell) for cell in (top(j) if top else "", *cells)]

        cells = {j: column(j) for j in (*columns, None)}
        widths = {j: 2 + max(map(self.measure, cells[j])) for j in cells}
        while len(columns) > FEWEST_COLUMNS and sum(map(widths.__getitem__, columns)) > self.page_width:
            columns = (
                [*columns[: columns.index(None) - 1], None, columns[-1]]
                if None in columns
                else [*columns[:-3], None, columns[-1]]
            )
        shown = [cells[j] for j in columns]
        if side:
            shown.insert(0, [[], *(self.line(DOWN if i is None else side(i)) for i in rows)])
        header, *body = ([column[place] for column in shown] for place in range(len(rows) + 1))
        places = {(a, b) for a, i in enumerate(rows) for b, j in enumerate(columns) if (i, j) in marked}
        note = f"({shape[0]:,} × {shape[1]:,}, abridged)" if None in rows or None in columns else ""
        return Block(header if top else None, body, frozenset(places), note)


def kept(count: int, limit: int) -> list[int | None]:
    """The positions to show, with None for the gap."""
    return [*range(count)] if count <= limit else [*range(limit // 2), None, count - 1]


def label(value: Hashable) -> Part:
    return value if isinstance(value, Name | Word | Formula) else Name(value)


def with_roughly(piece: Piece) -> Piece | None:
    """The same words with ≈ for the = at their end, if they have one."""
    if isinstance(piece, str) and TRAILING_EQUALS.search(piece):
        return TRAILING_EQUALS.sub("≈", piece)
    if (
        isinstance(piece, Formula)
        and TRAILING_EQUALS.search(piece.text)
        and TRAILING_EQUALS.search(piece.latex)
    ):
        return Formula(TRAILING_EQUALS.sub("≈", piece.text), TRAILING_EQUALS.sub(r"\\approx ", piece.latex))
    return None


def printable(text: str) -> str:
    """With escapes for the characters that would move a terminal's cursor or hide."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def name_text(value: Hashable) -> str:
    text = f"({', '.join(map(name_text, value))})" if isinstance(value, tuple) else str(value)
    return printable(text if len(text) <= NAME_LIMIT else text[: NAME_LIMIT - 1] + "…") or '""'


def compact_word(symbols: Sequence[Hashable]) -> str:
    """Symbols of one character side by side, and longer ones with a space between them."""
    ends, note = word_runs(symbols)
    names = [list(map(name_text, end)) for end in ends]
    gap = "" if all(len(name) == 1 for end in names for name in end) else " "
    return ("…".join(map(gap.join, names)) or "ε") + note


def word_runs(symbols: Sequence[Hashable]) -> tuple[list[list[Hashable]], str]:
    """The whole word, or its two ends and a note of its length."""
    if len(symbols) <= WORD_LIMIT:
        return [list(symbols)], ""
    return [list(symbols[: WORD_LIMIT // 2]), list(symbols[-4:])], f" ({len(symbols):,} symbols)"

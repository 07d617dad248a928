"""A document as plain text. Rational data never imports SymPy."""

from __future__ import annotations

import json
from collections.abc import Hashable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from exactid.fields.field import Number
from exactid.fields.rationals import Notation
from exactid.kernel.spelling import spell_fraction

from .document import Document, Formula, Name, Part, Symbolic, Unabridged, Word
from .layout import Block, Cell, Layout, Piece, name_text, printable, word_runs
from .numbers import Room, Rounded, scientific

EXPRESSION_LIMIT = 400


def text(document: Document) -> str:
    return "\n".join(paragraph(LAYOUT.pieces(block)) for block in document)


def part_text(part: Part, room: Room, notation: Notation = Notation.FRACTIONS) -> str:
    return inline(Layout(LAYOUT.measure, False, notation).line(part, room))


def paragraph(pieces: Cell) -> str:
    """A table or a matrix of several rows stands on lines of its own."""
    lines = [""]
    for piece in pieces:
        if isinstance(piece, Block) and (piece.header is not None or len(piece.rows) > 1):
            lines += [*block_lines(piece), ""]
        elif len(lines) > 1 and not lines[-1]:
            lines[-1] = piece_text(piece).lstrip(" .,;")
        else:
            lines[-1] += piece_text(piece)
    return "\n".join(line.rstrip() for line in lines if line)


def block_lines(block: Block) -> list[str]:
    """A marked cell is followed by an asterisk."""
    rows = [
        [inline(cell) + ("*" if (i, j) in block.marked else "") for j, cell in enumerate(row)]
        for i, row in enumerate(block.rows)
    ]
    if block.header and any(header := list(map(inline, block.header))):
        rows.insert(0, header)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if block.header is None:
        lines = [f"[{'  '.join(map(str.rjust, row, widths))}]" for row in rows]
    else:
        lines = ["  ".join(map(str.ljust, row, widths)) for row in rows]
    return ["  " + line for line in (*lines, block.note) if line]


def inline(cell: Cell) -> str:
    return "".join(map(piece_text, cell))


def piece_text(piece: Piece) -> str:
    match piece:
        case Formula(written):
            return written
        case Name(value):
            return name_text(value)
        case Word(symbols):
            return word_text(symbols)
        case Unabridged(number):
            return str(number) if isinstance(number, Number) else spell_fraction(number)
        case Rounded(real, imaginary, signed):
            parts = [decimal_text(x) + unit for x, unit in ((real, ""), (imaginary, "*I")) if x]
            return ("≈" if signed else "") + " + ".join(parts).replace("+ -", "- ")
        case Number():
            return shortened(str(piece))
        case Symbolic(value):
            return shortened(expression_text(value))
        case Block(_, rows, _, note):
            lists = [f"[{', '.join(map(inline, row))}]" for row in rows]
            return f"{lists[0] if len(lists) == 1 else '[' + ', '.join(lists) + ']'} {note}".rstrip()
        case Fraction():
            return str(piece)
    return "\n".join(map(printable, piece.split("\n")))


def decimal_text(value: Decimal) -> str:
    digits, power = scientific(value)
    return f"{digits}e{power}" if power else digits


def expression_text(value: Any) -> str:
    if getattr(value, "is_Relational", False):
        sign = {"==": "="}.get(value.rel_op, value.rel_op)
        return printable(f"{value.lhs} {sign} {value.rhs}")
    return printable(str(value))


def shortened(expression: str) -> str:
    if len(expression) <= EXPRESSION_LIMIT:
        return expression
    start = expression[: EXPRESSION_LIMIT // 2]
    return f"{start.rpartition(' ')[0] or start} … ({len(expression):,} characters)"


def word_text(symbols: Sequence[Hashable]) -> str:
    runs, note = word_runs(symbols)
    if not runs[0]:
        return "ε"
    if all(isinstance(symbol, str) and len(symbol) == 1 for run in runs for symbol in run):
        return quoted("…".join("".join(map(str, run)) for run in runs)) + note
    listed = ", …, ".join(", ".join(map(symbol_text, run)) for run in runs)
    return f"({listed},){note}" if len(symbols) == 1 else f"({listed}){note}"


def symbol_text(symbol: Hashable) -> str:
    return f'"{name_text(symbol)}"' if isinstance(symbol, str) and symbol else name_text(symbol)


def quoted(letters: str) -> str:
    return printable(json.dumps(letters, ensure_ascii=False))


LAYOUT = Layout(lambda cell: len(inline(cell)), typeset=False)

"""A document as LaTeX: one formula, as `sympy.latex` gives, or paragraphs. Both need amsmath and amssymb."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from .characters import Run, in_math, in_text, runs
from .document import Document, Formula, Heading, Line, Name, Unabridged, Word
from .layout import Block, Cell, Layout, Piece, compact_word, name_text, printable
from .mathematics import chunks
from .text import inline, piece_text

# The characters that fit across a page of the article class.
LINE_WIDTH = 68
# A cell is broken into lines of at most the first of these widths at which its table fits.
CELL_WIDTHS = range(LINE_WIDTH // 2, 9, -4)
# The strut keeps a fraction in the first row off the line.
RULE = " \\\\ \\hline\n\\vphantom{\\Big|}"
NEXT_ROW = " \\\\[3pt]\n"


class Token(NamedTuple):
    """`free` says that a line may break before it."""

    runs: list[Run]
    width: int
    free: bool = False


def formula(document: Document) -> str:
    """For math mode, where TeX breaks no lines itself."""
    rows = []
    for block in document:
        font = "textbf" if isinstance(block, Heading) else "text"
        rows += [in_math(row, font) for row in wrapped(LAYOUT.pieces(block))]
    return "\\begin{array}{l}\n" + NEXT_ROW.join(rows) + "\n\\end{array}"


def paragraphs(document: Document) -> str:
    """For the body of a paper, where it may run over several pages."""
    written = []
    for block in document:
        body = "".join(
            f"\n\\[\n{block_latex(part)}\n\\]\n" if isinstance(part, Block) else in_text(cell_runs(part))
            for part in set_apart(LAYOUT.pieces(block))
        ).strip()
        body = rf"\textbf{{{body}}}" if isinstance(block, Heading) else body
        # Loose lines are better than formulas in the margin.
        is_long = isinstance(block, Line) and len(body) > LINE_WIDTH
        written.append(f"\\begin{{sloppypar}}\n{body}\n\\end{{sloppypar}}" if is_long else body)
    return "\n\n".join(written) + "\n"


def set_apart(pieces: Cell) -> Iterator[Cell | Block]:
    """The tables, and the stretches of a line between them and between its line breaks."""
    stretch: Cell = []
    for piece in pieces:
        if isinstance(piece, Block) and piece.header is not None:
            yield from (stretch, piece) if stretch else (piece,)
            stretch = []
        elif isinstance(piece, str) and "\n" in piece:
            *lines, last = piece.split("\n")
            for line in lines:
                yield [*stretch, line]
                stretch = []
            stretch = [last]
        elif stretch or not isinstance(piece, str) or piece.strip(" .,;"):
            stretch.append(piece)
    if stretch:
        yield stretch


def wrapped(pieces: Cell, limit: int = LINE_WIDTH) -> Iterator[list[Run]]:
    for part in set_apart(pieces):
        if isinstance(part, Block):
            yield [Run(block_latex(part), math=True)]
            continue
        groups: list[list[Token]] = []
        for token in (token for piece in part for token in tokens(piece)):
            if token.free or not groups:
                groups.append([])
            groups[-1].append(token)
        row: list[Run] = []
        used = 0
        for group in groups:
            width = sum(token.width for token in group)
            if row and used + width > limit:
                yield row
                row, used = [], 0
            row += [run for token in group for run in token.runs]
            used += width
        yield row


def tokens(piece: Piece) -> list[Token]:
    match piece:
        case str():
            # An empty token after each space lets the line break there.
            words = re.findall(r"[^ ]* |[^ ]+", printable(piece.replace("\n", " ")))
            free = [Token([], 0, free=True)]
            return [t for word in words for t in (Token(runs(word), len(word)), *free * word.endswith(" "))]
        case Name(value):
            return [Token(runs(name_text(value)), len(name_text(value)))]
        case Formula(written, source):
            return [Token([Run(source, math=True)], len(written), free=written in (" + ", " − "))]
        case Word(symbols):
            sources = [in_math(runs(compact_word(symbols)), "texttt")]
        case Block():
            width = max((sum(len(inline(cell)) + 2 for cell in row) for row in piece.rows), default=0)
            note = [Token([Run(in_math(runs(" " + piece.note)), math=True)], len(piece.note), free=True)]
            matrix = Token([Run(block_latex(replace(piece, note="")), math=True)], width)
            return [matrix, *note] if piece.note else [matrix]
        case Unabridged(number):
            return [token for part in LAYOUT.line(number) for token in tokens(part)]
        case _:
            sources = chunks(piece)
            if len(piece_text(piece)) <= LINE_WIDTH // 2:
                sources = [" ".join(sources)]
    width = len(piece_text(piece)) // len(sources) + 1
    return [Token([Run(source, math=True)], width, free=place > 0) for place, source in enumerate(sources)]


def cell_runs(cell: Cell) -> list[Run]:
    return [run for piece in cell for token in tokens(piece) for run in token.runs]


def block_latex(block: Block) -> str:
    """A marked cell is boxed."""
    limit = cell_width(block)
    rows = [
        " & ".join(
            rf"\boxed{{{cell_latex(cell, limit)}}}" if (i, j) in block.marked else cell_latex(cell, limit)
            for j, cell in enumerate(row)
        )
        for i, row in enumerate(block.rows)
    ]
    note = in_math(runs(" " + block.note)) if block.note else ""
    if block.header is None:
        columns = "c" * max([1, *map(len, block.rows)])
        return rf"\left[\begin{{array}}{{{columns}}}{NEXT_ROW.join(rows)}\end{{array}}\right]"
    titles = (cell_latex(cell, limit) for cell in block.header)
    header = " & ".join(titles) + RULE if any(map(inline, block.header)) else ""
    columns = "l" * max(1, len(block.header))
    table = f"\\begin{{array}}{{{columns}}}\n{header}{NEXT_ROW.join(rows)}\n\\end{{array}}"
    return rf"\begin{{gathered}}{table}{NEXT_ROW}{note}\end{{gathered}}" if note else table


def cell_width(block: Block) -> int:
    columns = zip(*filter(None, [block.header, *block.rows]), strict=True)
    widths = [max(map(set_width, column)) for column in columns]
    # A broken cell is an array of its own, with margins of its own.
    fitting = (
        limit for limit in CELL_WIDTHS if sum(min(width, limit + 2) + 2 for width in widths) <= LINE_WIDTH
    )
    return next(fitting, CELL_WIDTHS[-1])


def set_width(cell: Cell) -> int:
    """About how many digits are as wide as the cell once it is typeset."""

    def width(piece: Piece) -> int:
        if isinstance(piece, Fraction) and piece.denominator > 1:
            return max(len(str(abs(piece.numerator))), len(str(piece.denominator))) + 1 + (piece < 0)
        if isinstance(piece, Block):
            return max((sum(set_width(entry) + 2 for entry in row) + 2 for row in piece.rows), default=0)
        return len(written := piece_text(piece)) + written.count("≈")

    return sum(map(width, cell))


LAYOUT = Layout(set_width, typeset=True, page_width=LINE_WIDTH)


def cell_latex(cell: Cell, limit: int) -> str:
    lines = [in_math(row) for row in wrapped(cell, limit)]
    if len(lines) > 1:
        return rf"\begin{{array}}{{l}}{NEXT_ROW.join(lines)}\end{{array}}"
    return "".join(lines)

"""A document as Markdown with $mathematics$, which every notebook front end typesets."""

from __future__ import annotations

import re

from .document import Document, Heading, Name, Word
from .latex import set_apart, tokens
from .layout import Block, Cell, Layout, name_text, printable
from .text import inline as plain
from .text import word_text

LAYOUT = Layout(lambda cell: len(plain(cell)), typeset=True)
# What Markdown or HTML would act on, or turn into a link or a list.
MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|^ (?=   )")
ZERO_WIDTH_SPACE = "\u200b"
PUNCTUATION = re.compile(r"[.,;] ")
SAFE_IN_MATH = re.compile(r"[A-Za-z\d +\-(),]*", re.ASCII)


def markdown(document: Document) -> str:
    written = []
    for block in document:
        for part in set_apart(LAYOUT.pieces(block)):
            if isinstance(part, Block):
                written.append(table(part))
            else:
                body = inline(part).strip()
                written.append(f"<strong>{body}</strong>" if isinstance(block, Heading) else body)
    return "\n\n".join(written)


def table(block: Block) -> str:
    """A marked cell is boxed."""
    header = [inline(cell) for cell in block.header or []]
    rows = [
        [inline(cell, (i, j) in block.marked) for j, cell in enumerate(row)]
        for i, row in enumerate(block.rows)
    ]
    lines = ("| " + " | ".join(row) + " |" for row in (header, [":--"] * len(header), *rows))
    return "\n".join(lines) + (f"\n\n{block.note}" if block.note else "")


def inline(cell: Cell, marked: bool = False) -> str:
    # Each part is Markdown, or a list of LaTeX that is set as one formula.
    parts: list[str | list[str]] = []
    for piece in cell:
        if isinstance(piece, str):
            # A browser would break the line between a formula and its full stop.
            if parts and isinstance(parts[-1], list) and PUNCTUATION.match(piece):
                parts[-1].append(rf"\text{{{piece[0]}}}")
                piece = piece[1:]
            parts += [prose(piece)] if piece else []
        elif isinstance(piece, Name):
            parts.append(verbatim(name_text(piece.value)))
        elif isinstance(piece, Word) and not SAFE_IN_MATH.fullmatch("".join(map(name_text, piece.symbols))):
            parts.append(verbatim(word_text(piece.symbols)))
        else:
            for token in tokens(piece):
                if token.free:
                    parts.append(ZERO_WIDTH_SPACE)
                if not parts or isinstance(last := parts[-1], str):
                    parts.append(last := [])
                last += [run.source for run in token.runs]
    body = "".join(part if isinstance(part, str) else mathematics(part, marked) for part in parts)
    return f"<strong>{body}</strong>" if marked else body


def mathematics(sources: list[str], boxed: bool) -> str:
    """A bar would end a table's cell, and a line break the row. Small fractions are hard to read."""
    source = " ".join(sources).replace(r"\|", r"\Vert ").replace("|", r"\vert ").replace("\n", " ")
    source = re.sub(r"(?<!\^\{)\\frac", r"\\dfrac", source)
    source = re.sub(r"\\ +$", r"\\ {}", source).strip()
    return rf"$\boxed{{{source}}}$" if boxed else f"${source or '{}'}$"


def prose(text: str) -> str:
    return "<br>".join(MARKUP.sub(entity, printable(line)) for line in text.split("\n"))


def entity(match: re.Match[str]) -> str:
    """MathJax runs after Markdown, but finds no delimiter that stands in an element of its own."""
    reference = f"&#{ord(match[0])};"
    return f"<span>{reference}</span>" if match[0] in "$\\" else reference


def verbatim(text: str) -> str:
    return f"<code>{MARKUP.sub(lambda match: f'&#{ord(match[0])};', text)}</code>"

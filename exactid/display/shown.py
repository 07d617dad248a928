"""The base of everything that shows itself in a terminal, a notebook and LaTeX.

The typesetting modules need SymPy, so they are imported only when they are used.
"""

from __future__ import annotations

from typing import Any

from exactid.fields.rationals import Notation

from .document import Document, in_notation
from .text import text


class Shown:
    """A subclass gives `_document`. `sympy.latex` of it is one formula, and `to_latex` gives paragraphs."""

    def _document(self) -> Document:
        raise NotImplementedError

    def _notation(self) -> Notation:
        return Notation.FRACTIONS

    def _in_notation(self) -> Document:
        return in_notation(self._document(), self._notation())

    def to_latex(self) -> str:
        r"""Paragraphs for the body of a paper. They need the packages amsmath and amssymb.

        >>> import exactid as ex
        >>> coin = ex.HMM([1], [[1]], [["1/3", "2/3"]])
        >>> r"\frac{2}{3}" in coin.to_latex()
        True
        """
        from .latex import paragraphs

        return paragraphs(self._in_notation())

    def __repr__(self) -> str:
        return text(self._in_notation())

    def _latex(self, printer: Any = None) -> str:
        from .latex import formula

        return formula(self._in_notation())

    def _repr_latex_(self) -> str:
        return f"${self._latex()}$"

    def _repr_markdown_(self) -> str:
        from .markdown import markdown

        return markdown(self._in_notation())


class Explanation(Shown, str):
    """Plain text that a notebook typesets."""

    _blocks: Document

    def __new__(cls, document: Document) -> Explanation:
        explanation = super().__new__(cls, text(document))
        explanation._blocks = document
        return explanation

    def _document(self) -> Document:
        return self._blocks

    def __repr__(self) -> str:
        return str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Explanation, (self._blocks,)

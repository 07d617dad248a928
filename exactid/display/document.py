"""The plain data with which models and results describe themselves, whatever the medium."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exactid.fields.field import Field, Number
from exactid.fields.rationals import Notation
from exactid.kernel.matrix import Matrix

# Parts are never compared or printed, and generating those methods would slow every start-up.


@dataclass(eq=False, repr=False)
class Name:
    """A user's name for a state, symbol or variable. It stays text in every medium."""

    value: Hashable


@dataclass(eq=False, repr=False)
class Word:
    symbols: Sequence[Hashable]


@dataclass(eq=False, repr=False)
class Formula:
    """Mathematics that the library itself wrote, for a terminal and for TeX."""

    text: str
    latex: str


@dataclass(eq=False, repr=False)
class Symbolic:
    """A SymPy expression, relation or matrix."""

    value: Any


@dataclass(eq=False, repr=False)
class Grid:
    """An exact matrix, with the names of its rows and columns if it has any. A large one is abridged."""

    field: Field
    matrix: Matrix
    rows: Sequence[Hashable] | None = None
    columns: Sequence[Hashable] | None = None


@dataclass(eq=False, repr=False)
class Unabridged:
    """A number that plain text always gives exactly. It is still rounded when typeset, if it is long."""

    number: int | Fraction | Number


# A `str` is the library's own prose. A long exact number is shown rounded, with ≈.
Part = str | int | Fraction | Number | Name | Word | Formula | Symbolic | Grid | Unabridged


class Line:
    """A sentence or short paragraph. The parts are joined with nothing between them."""

    notation = Notation.FRACTIONS

    def __init__(self, *parts: Part) -> None:
        self.parts = parts


class Heading(Line):
    """The verdict, or the title of what follows."""


@dataclass
class Table:
    """`marked` holds the (row, column) of each cell to stress. A cell of several parts is a `Line`."""

    header: Sequence[Part | Line]
    rows: Sequence[Sequence[Part | Line]]
    marked: frozenset[tuple[int, int]] = frozenset()
    notation: Notation = Notation.FRACTIONS


Document = list[Line | Table]


def in_notation(document: Document, notation: Notation) -> Document:
    """The same blocks, with their numbers written another way."""
    if notation is Notation.FRACTIONS:
        return document
    blocks = list(map(copy, document))
    for block in blocks:
        block.notation = notation
    return blocks


def joined(parts: Iterable[Part], separator: str = ", ") -> list[Part]:
    return [piece for part in parts for piece in (separator, part)][1:]

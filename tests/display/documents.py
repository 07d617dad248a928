"""Documents and names that the tests of every medium share."""

from fractions import Fraction

import sympy

from exactid.display.document import Formula, Grid, Heading, Line, Name, Symbolic, Table, Unabridged, Word
from exactid.fields.algebraic import principal_root
from exactid.fields.field import RATIONALS, field_of
from exactid.kernel.matrix import Matrix

AWKWARD_NAMES = [
    "$x$",
    "$$",
    "a_b^c",
    "<script>alert(1)</script>",
    r"\input{other}",
    r"\(x\)",
    r"\begin{matrix}",
    r"\N \l",
    "50% & #1 ~",
    "}{",
    '"',
    "back\\",
    "&lt;",
    "a|b",
    "*bold* `code` [link](x)",
    "![i](x)",
    "Schönhuth ąð 中文 α😀",
]


def grid(rows, *names):
    return Grid(RATIONALS, RATIONALS.matrix(rows), *names)


def with_names(names):
    """The names in every place where a name can stand."""
    square = grid([[1] * len(names)] * len(names), names, names)
    return [
        *(Heading("State ", Name(name)) for name in names),
        *(Line(Formula("p(", "p("), Word([name, name]), Formula(") = ", ") = "), 1) for name in names),
        *(Line(name, " and ", Symbolic(sympy.Symbol(name) ** 2 + 1)) for name in names),
        Table(["name", "word"], [[Name(name), Word([name])] for name in names], frozenset({(0, 0)})),
        Line("Moves:", square),
    ]


def every_kind_of_part():
    root, p = principal_root(RATIONALS.number(2), 2), field_of(parameters=["p"]).parameter("p")
    x, y = sympy.symbols("x alpha_1")
    return [
        Heading("Every kind, with Σ ⪰ 0 and αᵢ² ≤ 1"),
        Line("Long prose must be broken into lines that fit across the page. " * 4),
        Line("x = ", Fraction(1, 3**30_000), ", ", Unabridged(Fraction(-(7**900), 2)), ", ", Fraction(-1, 3)),
        Line(root / 2, ", ", root + Fraction(1, 3**90), ", ", (p + 1) ** 40, ", ", 1 / (p + 1) ** 12),
        Line(Word(()), " ", Word("ab" * 500), " ", Word([(0, 1), "up"])),
        Line(Symbolic(sympy.Eq(x**2, y / 2)), ", ", Symbolic(x / 3**9000), ", ", Symbolic(sympy.eye(3) * y)),
        Line("M = ", grid([[Fraction(1, 3), 2], [0, Fraction(1, 3**50)]]), "."),
        Line(Grid(RATIONALS, Matrix.identity(RATIONALS.ring, 12))),
        Line(Grid(RATIONALS, Matrix.identity(RATIONALS.ring, 500), range(500), range(500))),
        Line(grid([]), grid([[]])),
        Table(["word", ""], [[Word("a"), Line("kept, ", Fraction(1, 2))]] * 3, frozenset({(1, 1)})),
    ]

import pickle
import random
import subprocess
import sys
from collections.abc import Sequence
from decimal import Context
from fractions import Fraction

import pytest
import sympy

from exactid.display.document import Formula, Grid, Heading, Line, Name, Symbolic, Table, Unabridged, Word
from exactid.display.numbers import significant
from exactid.display.shown import Explanation
from exactid.display.text import text
from exactid.fields.algebraic import principal_root
from exactid.fields.field import RATIONALS, field_of
from exactid.kernel.matrix import Matrix
from tests.display.documents import grid

ROOT_2 = principal_root(RATIONALS.number(2), 2)


@pytest.mark.parametrize(
    ("part", "shown"),
    [
        (Word(()), "ε"),
        (Word("ab"), '"ab"'),
        (Word([0, 1]), "(0, 1)"),
        (Word([0]), "(0,)"),
        (Word(["up", 0, (1, 2)]), '("up", 0, (1, 2))'),
        (Word("a" * 999 + "b"), f'"{"a" * 20}…aaab" (1,000 symbols)'),
        (Name("\x1b[2Jx\n"), r"\x1b[2Jx\n"),
        (Name(""), '""'),
        (Fraction(-23, 250), "-23/250"),
        (Fraction(2 * 10**40 + 1, 3 * 10**40), "≈0.6666666667"),
        (Fraction(10**10_000 + 1, 3), "≈3.333333333e9999"),
        (Fraction(-7, 10**400_000), "≈-7e-400000"),
        (ROOT_2 / 2, "sqrt(2)/2"),
        (ROOT_2 + Fraction(1, 3**200), "≈1.414213562"),
        (1 - field_of(imaginary=True).i * (ROOT_2 + Fraction(1, 3**200)), "≈1 - 1.414213562*I"),
        (field_of(parameters=["p"]).parameter("p") * (10**9000 // 3), "≈3.333333333e+8999*p"),
        (Symbolic(sympy.Rational(1, 10**5000)), "≈1e-5000"),
        (Symbolic(sympy.Eq(sympy.Symbol("x"), 2)), "x = 2"),
        (grid([[1, Fraction(1, 2)]]), "[1, 1/2]"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_part(part, shown):
    assert text([Line(part)]) == shown


def test_rounding_agrees_with_decimal_division(cases):
    rng = random.Random(0)
    ties = [Fraction(15, 10), Fraction(25, 10), Fraction(25 * 10**30 + 1, 10**31), Fraction(999_999, 10**6)]
    drawn = [
        Fraction(rng.getrandbits(rng.randint(1, 300)) - 9, rng.getrandbits(rng.randint(1, 300)) + 1)
        for _ in range(cases(quick=300))
    ]
    for value in ties + drawn:
        for digits in (1, 6):
            assert significant(value, digits) == Context(prec=digits).divide(
                value.numerator, value.denominator
            )


def test_an_unabridged_number_keeps_all_its_digits():
    assert text([Line(Unabridged(Fraction(1, 10**10_000)))]) == "1/1" + "0" * 10_000


def test_equals_turns_into_roughly_only_before_a_rounded_number():
    third = Fraction(10**40 + 1, 3 * 10**40)
    lines = [Line("x = ", third), Line(Formula("y = ", "y ="), third), Line("z <= ", third), Line("w = ", 1)]
    assert text(lines).splitlines() == ["x ≈ 0.3333333333", "y ≈ 0.3333333333", "z <= ≈0.3333333333", "w = 1"]


def test_matrices_and_tables_are_aligned():
    document = [
        Heading("Title"),
        Line("M = ", grid([[Fraction(1, 3), 2], [0, 10]]), ". Next."),
        Line(grid([[1, 0]], ["rain"], "ab")),
        Table(["word", "p"], [[Word("a"), 1], [Word(()), Line(1, " or so")]], frozenset({(0, 1)})),
    ]
    assert text(document).splitlines() == [
        "Title",
        "M =",
        "  [1/3   2]",
        "  [  0  10]",
        "Next.",
        "        a  b",
        "  rain  1  0",
        "  word  p",
        '  "a"   1*',
        "  ε     1 or so",
    ]


def test_a_large_matrix_is_abridged_without_reading_all_its_rows():
    class Rows(Sequence):
        read = 0

        def __len__(self):
            return 100_000

        def __getitem__(self, i):
            self.read += 1
            return {i: 7}

    rows = Rows()
    lines = text([Line(Grid(RATIONALS, Matrix(RATIONALS.ring, len(rows), rows)))]).splitlines()
    assert lines[-2:] == ["  [0  0  0  0  0  0  …  7]", "  (100,000 × 100,000, abridged)"]
    assert rows.read < 100


def test_a_wide_matrix_loses_columns_until_it_fits():
    lines = text([Line(grid([[Fraction(j + 1, 3**100) for j in range(12)]] * 2))]).splitlines()
    assert max(map(len, lines)) <= 112
    assert lines[-1] == "  (2 × 12, abridged)"


def test_a_long_polynomial_is_cut_and_says_so():
    shown = text([Line((field_of(parameters=["p"]).parameter("p") + 1) ** 60)])
    assert shown.startswith("p**60 + 60*p**59 + ") and shown.endswith(" characters)") and len(shown) < 250


def test_an_explanation_is_a_string_that_survives_pickling():
    explanation = Explanation([Heading("Yes"), Line(Fraction(1, 2))])
    assert explanation == repr(explanation) == f"{explanation}" == "Yes\n1/2"
    assert sympy.latex(pickle.loads(pickle.dumps(explanation))) == sympy.latex(explanation)


def test_rational_text_imports_neither_sympy_nor_tqdm():
    program = (
        "import sys, exactid as ex; coin = ex.HMM([1], [[1]], [['1/3', '2/3']]);"
        "repr(coin), ex.equivalent(coin, coin).explain(); print({'sympy', 'tqdm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"

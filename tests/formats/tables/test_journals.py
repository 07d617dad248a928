"""Correlations as journals print them."""

import re
from fractions import Fraction
from itertools import product

import pytest

import exactid as ex
from tests.formats.tables.samples import entries, lines

NAMES = ["Worry", "Mood", "Stress", "Sleep quality"]
R = [
    ["1", ".75", ".32", ".30"],
    [".75", "1", ".61", "-.25"],
    [".32", ".61", "1", ".41"],
    [".30", "-.25", ".41", "1"],
]
EXPECTED = [[Fraction(x) for x in row] for row in R]
NUMBERED = [f"{k}. {name}" for k, name in enumerate(NAMES, 1)]
LABELS = {
    "none": (None, None),
    "header": (NAMES, None),
    "side": (None, NAMES),
    "names": (NAMES, NAMES),
    "numbers": (list("1234"), NUMBERED),
    "brackets": (["(1)", "(2)", "(3)", "(4)"], [f"({k}) {name}" for k, name in enumerate(NAMES, 1)]),
    "numbers above": (list("1234"), NAMES),
}


def triangle(labels, lower, diagonal, rows=range(4), columns=range(4), star="", statistics=False):
    header, side = LABELS[labels]
    cells = [
        [diagonal if i == j else R[i][j] + star if (i > j) == lower else "" for j in columns] for i in rows
    ]
    header = header and [header[j] for j in columns]
    if statistics:
        cells = [["3.14", "0.82", *row] for row in cells] + [["", "", *["2.5"] * len(columns)]]
        header, side, rows = ["M", "SD", *header], [*side, "Skewness"], [*rows, 4]
    top = [["Variable"] * bool(side) + header] if header else []
    return lines(top) + lines(cells, side=side and [side[i] for i in rows])


def trimmings(lower, diagonal):
    first, last = range(3), range(1, 4)
    rows, columns = (last, first) if lower else (first, last)
    if diagonal:
        return [(range(4), range(4)), (range(4), columns) if lower else (rows, range(4))]
    return list(product([range(4), rows], [range(4), columns]))


@pytest.mark.parametrize(("labels", "lower"), list(product(LABELS, [True, False])))
def test_a_triangle_with_no_diagonal_stops_and_names_its_option(read, labels, lower):
    for rows, columns in trimmings(lower, ""):
        text = triangle(labels, lower, "", rows, columns)
        with pytest.raises(ex.InputError, match=r"no diagonal.*--table correlations"):
            read(text)
        assert entries(read(text, table="correlations")) == EXPECTED, text


@pytest.mark.parametrize(("labels", "lower"), list(product(LABELS, [True, False])))
@pytest.mark.parametrize("diagonal", ["—", "-", "(.85)", "1.00"])
def test_dashes_stars_and_reliabilities(read, labels, lower, diagonal):
    for (rows, columns), star in product(trimmings(lower, diagonal)[: 1 + (diagonal == "—")], ["", "**"]):
        text = triangle(labels, lower, diagonal, rows, columns, star)
        assert entries(read(text)) == EXPECTED, text


@pytest.mark.parametrize(("labels", "lower"), list(product(["names", "numbers", "brackets"], [True, False])))
@pytest.mark.parametrize("diagonal", ["–", "", "1"])
def test_means_and_deviations_are_left_out(read, labels, lower, diagonal):
    text = (
        "Table 2\n"
        + triangle(labels, lower, diagonal, statistics=True)
        + "Note. N = 200, *p < .05, **p < .01\n"
    )
    model = read(text)
    assert (entries(model), list(model.variables)) == (EXPECTED, NAMES)
    assert "leaving out 'M', 'SD', 'Skewness'" in model.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Variable 1 2 3 4\n1. Worry —\n2. Mood .75** —\n3. Stress .32* .61 —\n4. Sleep quality .30† "
        "–.25 .41 —\n",
        "Variable M SD 1 2 3\n1. Worry 3 1 —\n2. Mood 3 1 .75 —\n3. Stress 3 1 .32 .61 —\n"
        "4. Sleep 3 1 .30 −.25 .41\n",
        ";;1;2;3;4\n1;Worry;1\n2;Mood;,75**;1\n3;Stress;,32;,61;1\n4;Sleep;,30;-,25;,41;1\n",
        "Scale,M (SD),1,2,3,4\nA,3 (1),1,-,-,-\nB,3 (1),.75,1,-,-\nC,3 (1),.32,.61,1,-\n"
        "D,3 (1),.3,-.25,.41,1\n",
        "N,E,O,A\n" + lines(R),
        "N,E,O,A\n" + lines(row[: i + 1] for i, row in enumerate(R)),
        "E,O,A,N\n" + lines([""] * i + row[i:] for i, row in enumerate(R)),
        lines([["", *NAMES]]) + lines(R, side=["**Worry**", *NAMES[1:]]),
        ",N,M,O,A\n" + lines(R, side="NMOA") + "SD,1,2,3,4\n",
    ],
)
def test_other_printed_forms(read, text):
    assert entries(read(text)) == EXPECTED


def test_small_variances_are_told_from_a_missing_diagonal_by_the_names(read):
    small = [[Fraction(1, 4), Fraction(1, 10)], [Fraction(1, 10), Fraction(1, 5)]]
    assert entries(read(",a,b\na,.25\nb,.1,.2\n")) == small
    assert entries(read(".25\n.1,.2\n", table="matrix")) == small


def test_reliabilities_without_brackets(read):
    text = triangle("names", True, ".85") + "Note. Reliabilities are on the diagonal.\n"
    with pytest.raises(ex.InputError, match="may hold reliabilities"):
        read(text)
    assert entries(read(text, table="correlations")) == EXPECTED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",a,b,c\na,—\nb,4.5,—\nc,3,2,—\n", "line 2, column 'a' has no number"),
        ("1.5\n4,2\n3,2,7\n", "may have no diagonal"),
        (",a,b,age\na,1,.4,2\nb,.4,1,1\nage,2,1,90\n", "--drop age"),
    ],
)
def test_refusals(read, text, message):
    with pytest.raises(ex.InputError, match=re.escape(message)):
        read(text)


def test_variables_are_chosen_and_reversed_by_any_of_their_names(read):
    model = read(triangle("numbers", True, "—"), items=["4", "2. Mood", "Worry"], reverse="Mood")
    assert model.variables == ("Sleep quality", "Mood", "Worry")
    assert entries(model) == [
        [Fraction(x, 100) for x in row] for row in [[100, 25, 30], [25, 100, -75], [30, -75, 100]]
    ]

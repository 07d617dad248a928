import re
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from random import Random

import numpy as np
import pandas as pd
import pytest

import exactid as ex
from tests.formats.tables.samples import (
    CLEAN,
    EXPECTED,
    MATRIX,
    NAMED,
    SCORES,
    entries,
    lines,
    sample_covariance,
)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        NAMED,
        "a,b,c\n" + CLEAN,
        lines(MATRIX, side="abc"),
        "item,a,b,c\n" + lines(MATRIX, side="abc"),
        '"","V1","V2","V3"\n' + lines(MATRIX, side="123"),
        "a,b,c\n" + lines(MATRIX, side="123"),
        "item,a,b,c\n" + lines(MATRIX, side="123"),
        lines(MATRIX, side="123"),
        "0,1,2\n" + CLEAN,
        ",0,1,2\n" + lines(MATRIX, side="012"),
        ",5,10,20\n" + lines(MATRIX, side=[5, 10, 20]),
        "Variable,1,2,3\n" + lines(MATRIX, side="123"),
        "Variable,1,2,3\n" + lines(MATRIX, side=["1. Fear", "2. Joy", "3. Awe"]),
        lines(MATRIX, "\t"),
        "\tItem 1\tItem 2\tItem 3\n" + lines(MATRIX, "\t", ["Item 1", "Item 2", "Item 3"]),
        lines(MATRIX, ", "),
        lines(MATRIX, ",", ['"a, b"', '"c; d"', '"e\nf"']),
        "  1.00  0.45\t-0.30 \n  0.45  2.00  0.25\n -0.30 \t 0.25  1.50",
        '"a x" "b" "c"\n' + lines(MATRIX, " ", ['"a x"', '"b"', '"c"']),
        "     [,1] [,2] [,3]\n" + lines(MATRIX, "  ", ["[1,]", "[2,]", "[3,]"]),
        pd.DataFrame(np.array(MATRIX, float)).to_string(),
        "1\n.45,2\n-.3,.25,1.5\n",
        "1,,\n.45,2,\n-.3,.25,1.5\n",
        "1,NA,NA\n.45,2,NA\n-.3,.25,1.5\n",
        "1\n.45 2\n-.3 .25 1.5\n",
        "a 1\nb .45 2\nc -.3 .25 1.5\n",
        "a b c\na 1\nb .45 2\nc -.3 .25 1.5\n",
        "a b c\n1\n.45 2\n-.3 .25 1.5\n",
        "a,b,c\n1\n.45,2\n-.3,.25,1.5\n",
        "1\n0,45;2\n-0,3;0,25;1,5\n",
        "1,.45,-.3\n,2,.25\n,,1.5\n",
        "1 .45 -.3\n   2  .25\n      1.5\n",
        ",a,b,c\na,1,.45,-.3\nb,,2,.25\nc,,,1.5\n",
        NAMED.replace(",", ";").replace(".", ","),
        NAMED.replace(",", ";"),
        lines(MATRIX, "\t").replace(".", ","),
        lines(MATRIX, " ").replace(".", ","),
        lines([[f'"{x}"'.replace(".", ",") for x in row] for row in MATRIX]),
        "Table 2: covariances of 3 tests, wave 1\n\n" + NAMED,
        "Covariances,,,\n,,,\n" + NAMED,
        "Covariances\n" + CLEAN,
        "Table 3\n" + lines(MATRIX, "\t", "abc"),
        "Wave 2\n" + lines(MATRIX, " "),
        NAMED + "Note. N = 200.,,,\n",
        "```csv\n" + CLEAN + "```\n",
        "Variable,1.,2.,3.\n" + lines(MATRIX, side="abc"),
        "Table 1\n" + lines(MATRIX, " "),
        "Table 1\nN = 200\na b c\n" + lines(MATRIX, " ", "abc"),
        "Some covariances\n" + lines(MATRIX, " "),
        "sep=;\n" + lines(MATRIX, ";"),
        "# a b c\n" + lines(MATRIX, " "),
        "\n\n" + NAMED.replace("\n", "\n  \n") + ",,,\n",
        "\ufeff" + CLEAN,
        "\ufeff" + NAMED.replace("\n", "\r\n"),
        NAMED.replace("\n", "\r"),
        NAMED.replace("\n", ",\n"),
        NAMED + "M,3,4,5\nSD,1,1.4,1.2\n",
        NAMED.replace("0.25", ".25**"),
        *(
            f"# {header}\n" + lines(MATRIX, " ") + "# 2 runs\n"
            for header in ["my data", "3 3", "a b c d", "1 2 3"]
        ),
        "# a,b,c\n" + CLEAN,
        "# seed 4, wave 2, n = 50, final\n" + CLEAN,
        CLEAN.replace("0.45", "9/20").replace("-", "−").replace("1.5", "+15E-1"),
    ],
)
def test_each_form_of_a_matrix_gives_the_clean_result(read, text):
    assert entries(read(text)) == EXPECTED


def test_a_title_is_not_taken_for_a_header_without_its_corner(read):
    rows = [[5, 6, 7], [6, 20, 1], [7, 1, 30]]
    assert entries(read("Some covariances\n" + lines(rows, " "))) == rows


def test_names_are_kept_and_put_the_columns_in_order(read):
    model = read(",c,b,a\n" + lines([row[::-1] for row in MATRIX], side="abc"))
    assert (entries(model), model.variables) == (EXPECTED, ("a", "b", "c"))


def test_the_reading_is_reported(read):
    note = read("Title\n;a;b\na;1\nb;0,5;1\n").notes[0]
    assert note == (
        "Read as a 2 × 2 matrix from its diagonal and lower triangle, separated by semicolons, with a header "
        "and names of rows in the first column, skipping line 1, with decimal commas."
    )


@pytest.mark.parametrize(
    "text",
    [
        lines(SCORES),
        "a,b,c\n" + lines(SCORES),
        "Test scores\n" + lines(SCORES, " "),
        '"","a","b","c"\n' + lines(SCORES, side=[9, 2, 4, 7, 1, 3, 12]),
        "a b c\n" + lines(SCORES, " ", range(1, 9)),
        "Subject ID;a;b;c\n" + lines(SCORES, ";", [77, 12, 5, 80, 1, 3, 4]),
        "who,a,b,c\n" + lines(SCORES, side="tuvwxyz"),
        pd.DataFrame(SCORES).to_csv(),
        "a,b,c\nNA,1,2\n" + lines(SCORES) + "1,,2\n3,4,\n",
        "a\tb\tc\n\t1\t2\n" + lines(SCORES, "\t"),
        ",1,2\n" + lines(SCORES),
        "a b c\n" + lines(SCORES, " ") + "1 . 2\n",
    ],
)
def test_each_form_of_scores_gives_the_clean_result(read, text):
    assert entries(read(text)) == sample_covariance(SCORES)


def test_listwise_deletion_is_counted(read):
    notes = read("a,b,c\nNA,1,2\n" + lines(SCORES) + "1,,2\n").notes
    assert "the scores of 9 cases on 3 items" in notes[0]
    assert re.search(r"\b2\b", notes[-1])


def test_the_option_settles_what_could_be_either(read):
    assert entries(read(lines(SCORES[:3]), table="scores")) == sample_covariance(SCORES[:3])
    both = [[1, 2, 3], [4, 1, 0], [1, 5, 2], [0, 2, 6]]
    with pytest.raises(ex.InputError, match=r"--table matrix.*--table scores"):
        read(lines(both))
    assert entries(read(lines(both), table="matrix")) == both[1:]
    model = read(lines(both), table="scores")
    assert entries(model) == sample_covariance(both)
    assert "Kept as data: line 1 counts upward" in model.notes[1]


def test_asymmetry_in_the_last_digit_is_mended_and_reported(read):
    model = read("1,0.30000000000000004\n0.3,1\n")
    assert abs(entries(model)[0][1] - Fraction(3, 10)) < 1e-16
    assert len(model.notes) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row of numbers"),
        ("a,b,c\n", "no row of numbers"),
        (CLEAN.replace("0.45", "0.54", 1), "--table scores"),
        (NAMED.replace("0.45", "0.54", 1), "symmetric"),
        (NAMED.replace("0.25", "", 1), "line 3, column 'c' has no number"),
        (NAMED.replace("0.25", "(.25)", 1), "line 3, column 'c' holds '(.25)', which is not a number"),
        ("3,x,4\n" + lines(SCORES), "line 1, column 2 holds 'x'"),
        ("a,b,c\n5%,4%,3%\n" + lines(SCORES), "line 2, column 'a' holds '5%'"),
        ("5 700\t12 500\n6 100\t11 000\n2 300\t14 200\n", "line 1 begins with '5 700'"),
        ("x,1,4\n" + lines(SCORES), "line 1, column 1 holds 'x'"),
        ("a,b,c\n" + lines(SCORES) + "1,2020-01-16,2\n", "holds '2020-01-16'"),
        ("a,b,c\n" + lines(SCORES) + "a,b,c\n" + lines(SCORES), "line 9, column 'a' holds 'a'"),
        ("a,b,c\n" + lines(SCORES) + "1,2\n", "line 9 has fewer cells"),
        ("a,b,c\n" + lines(SCORES) + "1,200,2,3\n", "line 1 has 3 names, but line 9 has 4 cells"),
        ("a,b,c,d\n" + lines([[*row, ""] for row in SCORES]), "column 'd' has no numbers"),
        ('a,b,c\n"1,200",2,3\n' + lines(SCORES), "'1,200', which may be a decimal or have a thousands"),
        ("a;b;c\n1.200;2;3\n" + lines(SCORES, ";"), "'1.200', which may be a decimal or have a thousands"),
        ("a;b;c\n1.200;2,5;3\n" + lines(SCORES, ";"), "use one decimal mark"),
        ("n,a,b,c\n" + lines(SCORES, side=range(101, 200)), "column 'n' counts upward"),
        ("a,id,c\n" + lines(SCORES), "column 'id' may number the cases"),
        ("a,b,\n" + lines(SCORES), "column 3 has no name"),
        (",b,c\n" + lines(SCORES), "neither an item nor distinct names"),
        ("a b c\n" + lines(SCORES, " ", [9, 2, 4, 7, 1, 3, 12]), "line 1 has 3 names"),
        ("w,a,b,c\n" + lines(SCORES, side=[f"{k}%" for k in range(9)]), "line 2 begins with '0%'"),
        (pd.DataFrame(SCORES).to_csv(index=False), "line 1 counts upward, so it may be a header"),
        (",a,b,c\n" + lines(SCORES, side=[*"uvwxyz", "Mean"]), "line 8 is named 'Mean'"),
        (NAMED + "Loading,1,1.4,1.2\n", "4 rows and 3 columns"),
        (CLEAN + "0.1,0.2,0.3\n", "4 rows and 3 columns"),
        (",a,b,c\na,,,\nb,.5,,\nc,.3,.4,\n", "diagonal"),
        (",a,b\nb,.5,\nc,.3,.4\n", "diagonal"),
        ("a,b,c\n.5\n.3,.4\n", "diagonal"),
        ("a b c\n.5\n.3 .4\n", "diagonal"),
        ('1,"0.5\n0.5,1\n', "not a number"),
    ],
)
def test_refusals_name_the_cause(read, text, message):
    with pytest.raises(ex.InputError, match=re.escape(message)):
        read(text)


def test_other_refusals(read, tmp_path):
    with pytest.raises(ex.InputError, match="7 rows and 3 columns"):
        read(lines(SCORES), table="matrix")
    with pytest.raises(ex.InputError, match='give "matrix" or "scores"'):
        read(CLEAN, table="covariance")
    for name, message in [
        ("a.xlsx", "not an xlsx"),
        ("a.xls", "as .csv"),
    ]:
        (tmp_path / name).write_bytes(CLEAN.encode("utf-16"))
        with pytest.raises(ex.InputError, match=message):
            ex.load(tmp_path / name)


def random_form(random, rows, is_matrix):
    """The table with a random choice of each thing that tools and people vary."""
    separator, width = random.choice([",", ", ", ";", "\t", "  "]), len(rows[0])
    mark = random.choice(".," if "," not in separator else ".")
    cells = [[str(x).replace(".", mark) for x in row] for row in rows]
    if is_matrix and (side := random.choice([None, "lower", "upper"])):
        blank = [random.choice(["", "NA"])]
        for i, row in enumerate(cells):
            row[:] = row[: i + 1] if side == "lower" else blank * i + row[i:]

    def names(count):
        spelling = random.choice(["V{}", '"item {}"', "{}"])
        first = random.randint(0, 1)
        return [spelling.format(first + k) for k in range(count)]

    header = names(width) if random.random() < 0.7 else None
    if random.random() < 0.5:
        side = header if is_matrix and header else names(len(rows))
        cells = [[name, *row] for name, row in zip(side, cells, strict=True)]
        header = header and random.choice([[], ['""'], ["id"], ["name"]]) + header
    title = random.choice(["", "", "Results\n", "Table 3\n\n", "Data of wave 2, all items\n\n"])
    return title + lines([header] * bool(header) + cells, separator)


def test_a_random_form_is_read_rightly_or_refused(read, cases):
    random, count, accepted = Random(0), cases(quick=300), 0
    for _ in range(count):
        size, scale = random.randint(3, 6), random.choice([1, 1, Decimal("0.1"), Decimal("0.001")])
        rows = [[random.randint(0, 6) * scale for _ in range(size)] for _ in range(random.randint(10, 14))]
        if is_matrix := random.random() < 0.5:
            rows = [[sum(r[i] * r[j] for r in rows) for j in range(size)] for i in range(size)]
        text = random_form(random, rows, is_matrix)
        with suppress(ex.InputError):
            assert entries(read(text)) == (
                rows if is_matrix else sample_covariance([list(map(Fraction, r)) for r in rows])
            ), text
            accepted += 1
    assert accepted > 0.7 * count

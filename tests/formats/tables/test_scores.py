"""Tables of scores that hold more than scores."""

import json
import re
import subprocess
import sys
from statistics import mean

import pytest

import exactid as ex
from tests.formats.tables.samples import RATINGS, entries, lines, sample_covariance

HEADER = "q1,q2,q3\n"
CLEAN = sample_covariance(RATINGS)
OTHERS = {
    "PID": lambda i, row: 1000 + 13 * i % 32,
    "code": lambda i, row: 1 + 13 * i % 32,
    "age": lambda i, row: 18 + i % 4,
    "years": lambda i, row: 18 + i % 4,
    "gender": lambda i, row: 1 + i % 3 % 2,
    "sum": lambda i, row: sum(row),
    "anxiety": lambda i, row: sum(row),
    "part": lambda i, row: row[0] + 6 - row[2],
    "scale": lambda i, row: round(mean(row), 1),
    "level": lambda i, row: round(mean(row)),
    "pair": lambda i, row: mean(row[:2]),
    "q3r": lambda i, row: 6 - row[2],
    "day": lambda i, row: 20200101 + i % 7,
    "band": lambda i, row: ["18-24", "25-34"][i % 2],
    "when": lambda i, row: f"2020-01-{10 + i % 7}",
    "town": lambda i, row: ["Oslo", "Bern"][i % 2],
    "f": lambda i, row: f"=SUM(A{i}:C{i})",
}


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("name", OTHERS)
def test_a_column_that_is_no_item(read, name, place):
    rows = [["q1", "q2", "q3"], *RATINGS]
    extra = [name, *(OTHERS[name](i, row) for i, row in enumerate(RATINGS))]
    text = lines([[*row[:place], cell, *row[place:]] for row, cell in zip(rows, extra, strict=True)])
    if (name, place) == ("PID", 0):
        assert entries(read(text)) == CLEAN
    else:
        with pytest.raises(ex.InputError, match=f"{name}.*--drop"):
            read(text)
    for model in read(text, drop=[name]), read(text, items=["q1", "q2", "q3"]):
        assert (entries(model), model.variables) == (CLEAN, ("q1", "q2", "q3"))


def test_items_vouches_for_a_column(read):
    rows = [[*row, sum(row)] for row in RATINGS]
    assert entries(read("a,b,c,sum\n" + lines(rows), items=["a", "b", "c", "sum"])) == sample_covariance(rows)


def test_columns_with_no_header_are_numbered_from_zero(read):
    text = lines([[*row, sum(row)] for row in RATINGS])
    with pytest.raises(ex.InputError, match=r"column 4 is the sum.*--drop 3"):
        read(text)
    assert entries(read(text, drop="3")) == CLEAN


@pytest.mark.parametrize("code", [-99, -9, -1, 9, 99, 999, 77, 55, "-99.0"])
def test_a_code_for_a_missing_score(read, code):
    rows = [*RATINGS[:5], [3, code, 3], *RATINGS[5:]]
    number = int(float(code))
    with pytest.raises(ex.InputError, match=f"line 7, column 'q2' holds {number}.*--missing {number}"):
        read(HEADER + lines(rows))
    assert entries(read(HEADER + lines(rows), missing=[number])) == CLEAN
    assert entries(read(HEADER + lines(rows), missing=[])) != CLEAN


def test_a_code_that_was_not_listed_still_stops(read):
    text = HEADER + lines([*RATINGS, [3, -99, 3], [999, 2, 2]])
    with pytest.raises(ex.InputError, match="--missing -99,999"):
        read(text, missing=-99)
    assert "33 cases" in read(text, missing=[-99, "none"]).notes[-1]


@pytest.mark.parametrize("mark", ["#NULL!", ".a", ".Z", "._", "n/a", "\\N"])
def test_marks_for_a_missing_score(read, mark):
    assert entries(read(HEADER + lines([[mark, mark, 3], *RATINGS, [2, 2, mark]]))) == CLEAN


def test_a_word_for_a_missing_score(read):
    text = HEADER + lines([*RATINGS, ["refused", "refused", 3]])
    with pytest.raises(ex.InputError, match="--missing refused"):
        read(text)
    assert entries(read(text, missing="refused")) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        HEADER + lines([*RATINGS, [96, 96, 96]]),
        HEADER + lines([[96, 96, 96], *RATINGS]),
        "id," + HEADER + lines(RATINGS, side=range(99)) + "Total,96,96,96\nMean,3,3,3\nSD,.72,.72,.72\n",
        "id," + HEADER + lines(RATINGS, side=range(99)) + ",96,96,96\n",
    ],
)
def test_rows_of_sums_are_left_out(read, text):
    model = read(text)
    assert entries(model) == CLEAN
    assert "which holds the sums" in model.notes[1]


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("2.97,2.97,3\n", "line 35 holds the means"),
        ("98,98,99\n2.97,2.97,3\n", "line 35 holds the sums"),
        ("=SUM(A2:A34),=SUM(B2:B34),=SUM(C2:C34)\n", "a formula with no stored result"),
        ("2,=MAX(A1,A2),3\n", "a formula with no stored result"),
        ("104,101,103\n", "line 35 is near the sums"),
        ("2,1\xa0200.5,3\n", "without thousands separators"),
        ("0.73,0.73,0.71\n", "line 35 holds fractions"),
        ("2,03/04,3\n", "'03/04', which is not a number"),
    ],
)
def test_rows_that_may_be_no_cases(read, last, message):
    with pytest.raises(ex.InputError, match=re.escape(message)):
        read(HEADER + lines([*RATINGS, [2, 2, 3]]) + last)


@pytest.mark.parametrize("identifiers", [True, False])
def test_an_export_of_qualtrics(read, identifiers):
    names = [
        "StartDate",
        "EndDate",
        "Status",
        "Progress",
        "Finished",
        "ResponseId",
        "UserLanguage",
        "Q1",
        "Q2",
        "Q3",
    ]
    texts = [
        "Start Date",
        "End Date",
        "Response Type",
        "Progress",
        "Finished",
        "Response ID",
        "User Language",
    ]
    texts += ['"I feel calm, mostly"', '"I sleep\nwell"', "I worry"]
    imports = [f'"{{""ImportId"":""{name}"",""timeZone"":""Z""}}"' for name in names]
    about = ["2024-01-05 10:00:01", "2024-01-05 10:04:09", "IP Address", 100, "True"]
    cases = [[*about, f"R_{i}x", "EN", *row] for i, row in enumerate([["", "", ""], *RATINGS, ["", "", 3]])]
    text = lines([names, texts, *[imports] * identifiers, *cases])
    for model in read(text), read(text, items=names[-3:]), read(text, drop="StartDate"):
        assert (entries(model), model.variables) == (CLEAN, ("Q1", "Q2", "Q3"))


def test_the_first_case_below_the_text_of_the_questions_may_count_upward(read):
    rows = [[1, 2, 3], *RATINGS]
    assert entries(read(HEADER + "I am calm,I sleep well,I worry\n" + lines(rows))) == sample_covariance(rows)


def test_text_columns_do_not_hide_cases(read):
    text = "name,town,job,q1,q2,q3,remark\n" + lines(
        [["Ann", "Oslo", "cook", *row, "fine"] for row in RATINGS]
    )
    assert entries(read(text, items=["q1", "q2", "q3"])) == CLEAN


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"items": ["q1", "q9"]}, "items names 'q9', but the columns are 'q1', 'q2', 'q3'"),
        ({"reverse": ["q1", "q1"]}, "twice"),
        ({"drop": ["q1"], "reverse": ["q1"]}, "which is left out"),
        ({"items": []}, "no column is left"),
        ({"sheet": "a"}, "not a workbook"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(ex.InputError, match=re.escape(message)):
        read(HEADER + lines(RATINGS), **options)


def test_the_commands_take_the_options(tmp_path):
    rows = [[a, 30 + a, b, 6 - c] for a, b, c in RATINGS]
    (tmp_path / "s.csv").write_text('calm,age,"steady, mostly",jumpy\n' + lines([*rows, [-99, 30, 2, 2]]))
    reading = ["--reverse", "jumpy", "--missing", "-99,-98"]

    def run(*words):
        return subprocess.run([sys.executable, "-m", "exactid", *words], cwd=tmp_path, capture_output=True)

    answer = json.loads(
        run("cmtfa", "s.csv", "--drop", "age", *reading, "--json", "--certificate", "c.json").stdout
    )
    assert (answer["glb"], answer["variables"]) == ("3/4", ["calm", "steady, mostly", "jumpy"])
    items = ["--items", 'calm,"steady, mostly"', "--items", "jumpy"]
    assert run("verify", "c.json", "--against", "s.csv", *items, *reading).returncode == 0

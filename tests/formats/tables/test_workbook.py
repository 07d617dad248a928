import datetime
import re
import zipfile

import pytest

import exactid as ex
from tests.formats.tables.samples import EXPECTED, MATRIX, SCORES, entries, sample_covariance, workbook


def test_a_matrix_anywhere_on_a_sheet(tmp_path):
    rows = [
        [None, name, *map(float, row[: i + 1])]
        for i, (name, row) in enumerate(zip("abc", MATRIX, strict=True))
    ]
    path = workbook(tmp_path, [["Read me"]], [["Covariances"], [], [None, None, "a", "b", "c"], *rows])
    model = ex.load(path)
    assert (entries(model), model.variables) == (EXPECTED, ("a", "b", "c"))


def test_scores_on_a_sheet(tmp_path):
    path = workbook(tmp_path, [["a", "b", "c"], [1, 2], ["1", "#N/A", 2], *SCORES])
    assert entries(ex.load(path)) == sample_covariance(SCORES)


def test_a_formula_gives_its_stored_result(tmp_path):
    source = zipfile.ZipFile(workbook(tmp_path, [[2, 1], ["=B1", 2]]))
    with zipfile.ZipFile(tmp_path / "computed.xlsx", "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(rb"</f><v ?(/>|></v>)", b"</f><v>1</v>", source.read(name)))
    assert entries(ex.load(tmp_path / "computed.xlsx")) == [[2, 1], [1, 2]]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ([SCORES, SCORES], "several sheets hold numbers.*--sheet"),
        ([[["words"]]], "no sheet holds numbers"),
        ([[*SCORES, [1, "=A1", 2]]], "cell B8 holds a formula with no stored result"),
        ([[*SCORES, [1, datetime.date(2020, 1, 16), 2]]], "line 8, column 2 holds '2020-01-16"),
        ([[*SCORES, [1, "#DIV/0!", 2]]], "holds '#DIV/0!'"),
    ],
)
def test_workbooks_that_are_refused(tmp_path, sheets, message):
    with pytest.raises(ex.InputError, match=message):
        ex.load(workbook(tmp_path, *sheets))


def test_a_sheet_is_chosen_by_name(tmp_path):
    path = workbook(tmp_path, [[2, 1], [1, 2]], SCORES)
    assert entries(ex.load(path, sheet="Sheet2")) == sample_covariance(SCORES)
    with pytest.raises(ex.InputError, match="the sheets are 'Sheet', 'Sheet1', 'Sheet2'"):
        ex.load(path, sheet="Scores")


@pytest.mark.parametrize("stored", [rb"><f>\1</f><v>0</v>", rb' t="str"><f>\1</f>'])
def test_what_a_library_stores_for_a_formula_is_no_result(tmp_path, stored):
    source = zipfile.ZipFile(workbook(tmp_path, [["a", "b", "c"], *SCORES, [1, "=A2", 2]]))
    with zipfile.ZipFile(tmp_path / "written.xlsx", "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(rb"><f>(.*?)</f><v ?(/>|></v>)", stored, source.read(name)))
    with pytest.raises(ex.InputError, match="cell B9 holds a formula"):
        ex.load(tmp_path / "written.xlsx")


def test_a_column_of_formulas_can_be_dropped(tmp_path):
    path = workbook(tmp_path, [["a", "b", "c", "d"], *([*row, "=SUM(A2:C2)"] for row in SCORES)])
    with pytest.raises(ex.InputError, match=r"formula.*--drop d"):
        ex.load(path)
    assert entries(ex.load(path.rename(tmp_path / "table.dat"), drop="d")) == sample_covariance(SCORES)

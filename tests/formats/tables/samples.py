"""Small tables, and their covariances by the definition."""

from fractions import Fraction
from itertools import product
from statistics import mean

import openpyxl

MATRIX = [["1", "0.45", "-0.3"], ["0.45", "2", "0.25"], ["-0.3", "0.25", "1.5"]]
CLEAN = "1,0.45,-0.3\n0.45,2,0.25\n-0.3,0.25,1.5\n"
NAMED = '"","a","b","c"\n"a",1,0.45,-0.3\n"b",0.45,2,0.25\n"c",-0.3,0.25,1.5\n'
SCORES = [[3, 2, 4], [1, 1, 2], [4, 5, 5], [2, 2, 1], [5, 3, 4], [3, 4, 4], [2, 1, 3]]


def lines(rows, separator=",", side=None):
    rows = rows if side is None else [[name, *row] for name, row in zip(side, rows, strict=False)]
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def entries(model):
    return model.sigma.fractions()


def sample_covariance(rows):
    centred = [[x - mean(map(Fraction, column)) for x in column] for column in zip(*rows, strict=True)]
    return [[sum(map(Fraction.__mul__, u, v)) / (len(rows) - 1) for v in centred] for u in centred]


def workbook(path, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path / "table.xlsx")
    return path / "table.xlsx"


# Three items with equal loadings, so the glb is Cronbach's alpha, 3/4.
RATINGS = [[2 + t + a, 2 + t + b, 2 + t + c] for t, a, b, c in product((0, 1), repeat=4)] * 2
EXPECTED = [[Fraction(x) for x in row] for row in MATRIX]

"""The cells of a sheet of an Excel workbook."""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.formats.tables.cells import Row, Sheet, Uncomputed, bare, is_formula, require_size
from exactid.models.scores.choice import listed
from exactid.models.scores.values import is_number

MAX_UNPACKED_BYTES = 500_000_000
MAX_ROWS = 1 << 20  # Excel's own limit
COMPUTE_ON_OPENING = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


def read_workbook(data: bytes, wanted: str | None) -> Sheet:
    """The sheet of that name, or else the only one that holds numbers."""
    try:
        sheets = read_sheets(data, wanted)
    except InputError:
        raise
    except ImportError:
        raise InputError(
            "reading a workbook needs openpyxl; install exactid[excel], or save as CSV"
        ) from None
    except Exception as error:  # a damaged file makes zipfile and openpyxl raise errors of every kind
        raise InputError(f"it is not an xlsx workbook ({shorten(str(error))}); save it again") from None
    filled = [
        name
        for name, rows in sheets.items()
        if any(is_number(bare(c)) or is_formula(c) for row in rows for c in row.cells)
    ]
    if not filled:
        where = (
            "no sheet holds numbers" if wanted is None else f"the sheet {shorten(wanted)!r} holds no numbers"
        )
        raise InputError(f"{where}; give a covariance matrix or item scores")
    if len(filled) > 1:
        raise InputError(
            f"several sheets hold numbers ({listed(filled, 200)}); name one with sheet= (--sheet)"
        )
    rows = sheets[filled[0]]
    width = max(len(row.cells) for row in rows)
    padded = [Row(row.line, row.cells + [""] * (width - len(row.cells))) for row in rows]
    return Sheet(padded, None, f"on the sheet {filled[0]!r}")


def read_sheets(data: bytes, wanted: str | None) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    archive = ZipFile(BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise InputError(f"the workbook unpacks to over {MAX_UNPACKED_BYTES:,} bytes; save the table as CSV")
    written, computed = (
        load_workbook(BytesIO(data), read_only=True, data_only=flag) for flag in (False, True)
    )
    if wanted is not None and wanted not in written.sheetnames:
        raise InputError(
            f"sheet is {shorten(wanted)!r}, but the sheets are {listed(written.sheetnames, 200)}"
        )
    stale = "xl/workbook.xml" in archive.namelist() and bool(
        COMPUTE_ON_OPENING.search(archive.read("xl/workbook.xml"))
    )
    return {
        sheet.title: cells_of(sheet, computed[sheet.title], stale)
        for sheet in written.worksheets
        if wanted in (None, sheet.title)
    }


def cells_of(written: Any, computed: Any, stale: bool) -> list[Row]:
    """A formula that was never computed must pass neither for a missing score nor for 0.

    Libraries that write formulas store nothing as each result, or store 0 and mark the workbook as `stale`.
    """
    rows = dict(rows_of(written))
    texts = {line: list(map(text_of, row)) for line, row in rows.items()}
    formulas = [
        (line, j) for line, row in rows.items() for j, cell in enumerate(row) if cell.data_type == "f"
    ]
    results = dict(rows_of(computed)) if formulas else {}
    placeholders = (None, "", 0) if stale else (None, "")
    none_computed = all(results[line][j].value in placeholders for line, j in formulas)
    for line, j in formulas:
        result = results[line][j]
        if (
            none_computed
            or (result.value is None and result.data_type == "n")
            or (stale and result.value == 0)
        ):
            texts[line][j] = formula = Uncomputed("=formula")
            formula.coordinate = rows[line][j].coordinate
        else:
            texts[line][j] = text_of(result)
    return [Row(line, cells) for line, cells in texts.items() if any(cells)]


def text_of(cell: Any) -> str:
    return "" if cell.value is None else str(cell.value).strip()


def rows_of(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # the size that a file declares is often wrong
    height = width = 0
    for line, row in enumerate(sheet.iter_rows(), 1):
        if line > MAX_ROWS:
            raise InputError(f"the sheet {sheet.title!r} has over {MAX_ROWS:,} rows; save the table as CSV")
        if row:
            height, width = height + 1, max(width, len(row))
            require_size(height, width)
            yield line, row

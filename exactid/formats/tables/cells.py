"""The cells of a table in a text file: which separator divides them, and which of them are numbers."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, filterfalse, takewhile
from typing import NamedTuple

from exactid.fields.errors import InputError
from exactid.models.scores.values import is_missing, is_number

MAX_CELLS = 25_000_000
# Where two fit equally well the earlier wins, since "1;0,5" also splits at its comma.
SEPARATORS = {";": "semicolons", "\t": "tabs", ",": "commas", " ": "white space"}
SAMPLED_LINES = 12
SPACED_THOUSANDS = re.compile(r"(?<![\w.,])[0-9]{1,3} [0-9]{3}\b")
COMMENT = re.compile(r"\s*#+(?: +|$)")

# How journals print a correlation.
DASHES = "-‐‑‒–—―−"
STARS = re.compile(r"(?<=[0-9]) ?(?:[*∗⁎†‡⁺ᵃᵇᶜ]+|\(?n\.?s\.?\)?)$")
MINUS = re.compile(rf"^[{DASHES}] ?(?=[.,0-9])")
is_starred = STARS.search
is_dash = re.compile(rf"[{DASHES}]{{1,3}}").fullmatch
is_reliability = re.compile(
    r"(?!\[,)[(\[](?:0?[.,][0-9]+|1(?:[.,]0+)?|[-–—]|n/?a)[)\]]", re.IGNORECASE
).fullmatch
is_list_number = re.compile(r"[0-9]+[.)]").fullmatch


class Uncomputed(str):
    """The formula in a workbook's cell that has no stored result."""

    coordinate: str


class Row(NamedTuple):
    line: int
    cells: list[str]
    comment: bool = False


class Sheet(NamedTuple):
    """The rows that are not blank. A workbook has no separator."""

    rows: list[Row]
    separator: str | None
    description: str


def bare(cell: str) -> str:
    """A number without its stars of significance, and with a plain minus sign. Any other cell as it is."""
    if is_number(cell):
        return cell
    number = MINUS.sub("-", STARS.sub("", cell))
    return number if is_number(number) else cell


def is_blank(cell: str) -> bool:
    return is_missing(cell) or bool(is_dash(cell))


def is_word(cell: str) -> bool:
    return not (is_number(cell) or is_number(bare(cell)) or is_blank(cell) or is_reliability(cell))


def is_formula(cell: str) -> bool:
    return cell.startswith("=") and len(cell.strip("=")) > 0


def with_codes_missing(sheet: Sheet, codes: Collection[str]) -> Sheet:
    if not codes:
        return sheet
    rows = [row._replace(cells=["NA" if c in codes else c for c in row.cells]) for row in sheet.rows]
    return sheet._replace(rows=rows)


def read_text_sheet(text: str) -> Sheet:
    lines = text.splitlines()
    filled = [line for line in lines if line.strip() and not COMMENT.match(line)]
    sample = filled[:SAMPLED_LINES] + filled[SAMPLED_LINES:][-SAMPLED_LINES:]
    # Between tabs, "12 500" is one number, and must be refused as such.
    grouped = any("\t" in line and SPACED_THOUSANDS.search(line) for line in sample)
    candidates = [each for each in SEPARATORS if each != " " or not grouped]
    try:
        separator = separator_of(sample, candidates)
        return Sheet(list(split(lines, separator)), separator, f"separated by {SEPARATORS[separator]}")
    except csv.Error as error:
        raise InputError(f"a cell cannot be read ({error}); close its quotes, or shorten it") from None


def separator_of(sample: Sequence[str], candidates: Sequence[str]) -> str:
    def rows(separator: str) -> list[list[str]]:
        return [row.cells for row in split(sample, separator)]

    text = "".join(sample)
    present = (each for each in candidates if each in text or (each == " " and "\t" in text))
    clean = {each: clean_rows(rows(each)) for each in present}
    if any(clean.values()):
        return max(clean, key=clean.__getitem__)
    return max(candidates, key=lambda each: likeness(rows(each)))


def split(lines: Sequence[str], separator: str) -> Iterator[Row]:
    comments = {number for number, line in enumerate(lines, 1) if "#" in line and COMMENT.match(line)}
    texts: Iterable[str] = (
        COMMENT.sub("", line, 1).replace('"', "") if number in comments else line
        for number, line in enumerate(lines, 1)
    )
    if separator == " ":
        texts = (text.replace("\t", " ").strip() for text in texts)
    # The line ends keep a quoted cell that spans two lines from being joined into one number.
    reader = csv.reader((text + "\n" for text in texts), delimiter=separator, skipinitialspace=True)
    for record in reader:
        if any(cells := list(map(str.strip, record))):
            yield Row(
                reader.line_num,
                with_one_name(cells) if separator == " " else cells,
                reader.line_num in comments,
            )


def with_one_name(cells: list[str]) -> list[str]:
    """Between spaces, a name such as "2. Sleep quality" falls into several cells."""
    if not is_list_number(cells[0]):
        return cells
    end = 1 + len(list(takewhile(is_word, cells[1:])))
    return [" ".join(cells[:end]), *cells[end:]]


def clean_rows(rows: Sequence[Sequence[str]]) -> int:
    """How many rows come out as numbers after a name."""
    return sum(
        any(rest) and not any(map(is_word, filterfalse(is_number, rest))) and not is_run_of_numbers(first)
        for first, *rest in rows
    )


def likeness(rows: Sequence[Sequence[str]]) -> tuple[int, int]:
    """Where no separator gives a clean row, the greatest gives the most telling refusal."""
    cells = list(chain.from_iterable(rows))
    return sum(1 for cell in cells if is_number(bare(cell))), len(cells)


def is_run_of_numbers(cell: str) -> bool:
    parts = cell.split()
    return len(parts) > 1 and all(map(is_number, parts))


def require_size(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise InputError(
            f"the table spans {height:,} rows and {width:,} columns, past the limit of {MAX_CELLS:,} cells; "
            "remove what is not data"
        )

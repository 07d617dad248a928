"""Find a table's parts: the text above and below it, its header, the names of its rows, and its numbers."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count, filterfalse, pairwise

from exactid.fields.errors import InputError
from exactid.fields.limits import shorten
from exactid.formats.tables.cells import Row, Sheet, bare, is_formula, is_word, require_size
from exactid.models.scores.naming import roles
from exactid.models.scores.values import is_missing, is_number, rough

AS_SCORES, AS_MATRIX, AS_CORRELATIONS = (
    f'table="{kind}" (--table {kind})' for kind in ("scores", "matrix", "correlations")
)
SAMPLED_ROWS = 20
NUMBERED = re.compile(r"^\(?([0-9]{1,4})(?:[.):]+(?![0-9]) *| +|$)")
# What Qualtrics records about each response.
QUALTRICS = frozenset(
    {"StartDate", "EndDate", "Status", "IPAddress", "Progress", "Duration (in seconds)", "Finished"}
    | {"RecordedDate", "ResponseId", "RecipientLastName", "RecipientFirstName", "RecipientEmail"}
    | {"ExternalReference", "LocationLatitude", "LocationLongitude", "DistributionChannel", "UserLanguage"}
)

STATISTIC = (
    r"m|mw|means?|average|mdn|median|s\.? ?d\.?s?|std?\.? ?(?:dev(?:iation)?\.?)?|standard deviations?|se|n|"
    r"var(?:iance)?|min(?:imum)?|max(?:imum)?|range|skew(?:ness)?|kurt(?:osis)?|"
    r"(?:cronbach['’]?s? )?(?:α|alpha)|(?:mcdonald['’]?s? )?(?:ω|omega)|"
    r"totals?|sums?|reliability|cr|ave|icc|(?:no\. of |number of )?items"
)
is_statistic = re.compile(rf"(?:{STATISTIC})(?: ?[(/±] ?(?:{STATISTIC})\)?)?:?", re.IGNORECASE).fullmatch
is_note = re.compile(
    r"notes?\b[.:]|notes?$|anmerkung|[*†]+\.? ?(?:p\b|correl|sig)|[np] ?[=<]", re.IGNORECASE
).match
is_index = re.compile(r"[0-9]{1,18}(?:\.0*)?").fullmatch
is_caption = re.compile(r"(?:table|tab\.|figure|fig\.) [0-9.]+ *", re.IGNORECASE).fullmatch
is_spoilt_number = re.compile(r"[-+−$€£.]*\d[\W\d]*|=[^=].*").fullmatch


@dataclass(frozen=True)
class Table:
    """Rows of one width. `short` is the line of a row that had to be padded to it.

    `headed` says that the names stand right above the rows; further up, they may be the words of a title.
    `context` is the text above and below. `others` names the rows and columns of statistics, once removed.
    `positions` counts each column from 1, as an editor does.
    """

    sheet: Sheet
    cells: list[list[str]]
    lines: list[int]
    positions: list[int]
    short: int | None
    headed: bool
    names: list[str] | None = None
    row_names: list[str] | None = None
    corner: str | None = None
    remarks: tuple[str, ...] = ()
    context: str = ""
    others: tuple[str, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), len(self.cells[0])

    @cached_property
    def distinct(self) -> set[str]:
        return set(chain.from_iterable(self.cells))

    @cached_property
    def non_numbers(self) -> set[str]:
        return set(filterfalse(is_number, self.distinct))

    def column(self, place: int) -> list[str]:
        return [row[place] for row in self.cells]

    def column_name(self, place: int) -> str:
        if self.names and self.names[place]:
            return f"column {shorten(self.names[place])!r}"
        return f"column {self.positions[place]}"

    def place(self, row: int, column: int) -> str:
        return f"line {self.lines[row]}, {self.column_name(column)}"

    def with_header(self) -> Table:
        """The first row holds names."""
        return replace(self, cells=self.cells[1:], lines=self.lines[1:], names=self.cells[0])

    def with_row_names(self) -> Table:
        """The first column holds names."""
        corner, names = (self.names[0], self.names[1:]) if self.names else (None, None)
        cells = [row[1:] for row in self.cells]
        return replace(
            self,
            cells=cells,
            names=names,
            row_names=self.column(0),
            corner=corner,
            positions=self.positions[1:],
        )

    def with_rows(self, places: Sequence[int]) -> Table:
        return replace(
            self,
            cells=[self.cells[i] for i in places],
            lines=[self.lines[i] for i in places],
            row_names=self.row_names and [self.row_names[i] for i in places],
        )

    def with_columns(self, places: list[int]) -> Table:
        if places == list(range(self.shape[1])):
            return self
        return replace(
            self,
            cells=[[row[j] for j in places] for row in self.cells],
            positions=[self.positions[j] for j in places],
            names=self.names and [self.names[j] for j in places],
        )

    def respelled(self, plain: Mapping[str, str], remark: str) -> Table:
        if not plain:
            return self
        cells = [list(map(plain.get, row, row)) for row in self.cells]
        return replace(self, cells=cells, remarks=(*self.remarks, remark) if remark else self.remarks)

    def reading(self, what: str) -> str:
        header = "a header" if self.names else "no header"
        side = "names of rows in the first column" if self.row_names else "no names of rows"
        parts = [f"Read as {what}", self.sheet.description, f"with {header} and {side}", *self.remarks]
        return ", ".join(parts) + "."


def lay_out(sheet: Sheet) -> Table:
    """The table in a sheet, with its cells as they are written."""
    rows = [row for row in sheet.rows if not row.comment]
    plain = without_text_columns(rows)
    start = first_numbers(plain)
    body = rows[start : start + count_body(plain[start:])]
    around = [row for row in sheet.rows if row.comment or not body[0].line <= row.line <= body[-1].line]
    heading = heading_of([row for row in around if row.line < body[0].line], sheet.separator)
    if is_numeric_header(body):
        heading, *body = body
    length = max(len(row.cells) for row in body)
    require_size(len(body), length)
    names = heading and header_of(heading, body, length, sheet.separator)
    width = max(length, len(names or ()))
    require_size(len(body), width)
    padded = [row + [""] * (width - len(row)) for row in [*(row.cells for row in body), names or []]]
    used = [place for place in range(width) if any(row[place] for row in padded)]
    *cells, header = padded if len(used) == width else ([row[place] for place in used] for row in padded)
    skipped = [str(row.line) for row in around if row is not heading or not names]
    table = Table(
        sheet,
        cells,
        [row.line for row in body],
        [place + 1 for place in used],
        next((row.line for row in body if len(row.cells) <= used[-1]), None),
        bool(heading and names and is_right_above(heading, around, body[0].line)),
        header if names else None,
        remarks=(f"skipping line{'s' if len(skipped) > 1 else ''} {shorten(', '.join(skipped))}",)
        if skipped
        else (),
        context=" ".join(cell for row in around if row is not heading for cell in row.cells),
    )
    return table.with_row_names() if has_row_names(table) else table


def without_text_columns(rows: Sequence[Row]) -> Sequence[Row]:
    """Names, dates and comments beside the scores must not make a case pass for a title or a footnote."""
    sample = [row.cells for row in rows[len(rows) // 2 :][:SAMPLED_ROWS] if any(map(is_number, row.cells))]
    known = set(filter(is_word, filterfalse(is_number, set(chain.from_iterable(sample)))))
    words = Counter(place for cells in sample if known for place, cell in enumerate(cells) if cell in known)
    texts = {place for place, times in words.items() if 2 * times > len(sample) > 1}
    if len(texts) < 2:
        return rows
    width = max(texts) + 1

    def masked(row: Row) -> Row:
        kept = [cell for place, cell in enumerate(row.cells) if place not in texts]
        return row._replace(cells=kept) if len(row.cells) >= width and any(kept) else row

    return list(map(masked, rows))


def count_body(rows: Sequence[Row]) -> int:
    """How many rows come before the footnotes."""
    last = range(max(len(rows) - SAMPLED_ROWS, 1), len(rows))
    for place in last:
        text = " ".join(filter(None, rows[place].cells))
        if is_note(text) and not any(
            is_data(row.cells) and not is_note(" ".join(row.cells)) for row in rows[place + 1 :]
        ):
            rows = rows[:place]
            break
    return 1 + next((place for place in reversed(range(len(rows))) if not is_footnote(rows[place])), 0)


def heading_of(above: Sequence[Row], separator: str | None) -> Row | None:
    """The last row of words, unless it is the text of the questions below their short names."""
    worded = [row for row in above if sum(map(is_word, row.cells)) > 1 or is_numbering(row.cells)]
    worded = [row for row in worded if not row.cells[-1].startswith('{"ImportId"')]
    if len(worded) > 1 and separator != " ":
        names, texts = (list(filter(None, row.cells)) for row in worded[-2:])
        if len(set(names)) == len(names) == len(texts) and len("".join(names)) < len("".join(texts)):
            return worded[-2]
    return worded[-1] if worded else None


def is_right_above(heading: Row, around: Sequence[Row], line: int) -> bool:
    """Whether nothing but further rows of the header parts it from the numbers."""
    between = [row for row in around if heading.line < row.line < line]
    return heading.line + 1 == line or {len(row.cells) for row in between} == {len(heading.cells)}


def is_qualtrics(names: Iterable[str]) -> bool:
    return len(QUALTRICS.intersection(names) - {"Status", "Progress", "Finished"}) > 0


def number_of(name: str) -> str:
    """The 2 of "2. Mood" or "(2)", or nothing."""
    return found[1] if (found := NUMBERED.match(name)) else ""


def is_numbering(names: Iterable[str]) -> bool:
    """Whether the names are 1, 2, 3, … or (1), (2), (3), …, apart from those of statistics."""
    numbers = [name for name in names if name and not is_statistic(name)]
    return not any(NUMBERED.sub("", name) for name in numbers) and counts(list(map(number_of, numbers)))


def first_numbers(rows: Sequence[Row]) -> int:
    """A row that is at least half numbers is data, even if a cell of it is spoilt, and never a title."""
    for place, (_, cells, _) in enumerate(rows):
        text = " ".join(filter(None, cells))
        if not is_data(cells) or is_caption(text) or is_note(text):
            continue
        first, *rest = filter(None, cells)
        # "Wave 2" is spelled like the first row of a triangle, but no other named row follows it.
        if len(rest) == 1 and is_word(first) and first[0].isalpha() and place + 1 < len(rows):
            following = rows[place + 1].cells
            if not (is_data(following) and is_word(next(filter(None, following)))):
                continue
        return place
    raise InputError("no row of numbers was found; give a covariance matrix, item scores or a JSON model")


def is_data(cells: Sequence[str]) -> bool:
    others = list(filterfalse(is_number, cells))
    words = [cell for cell in others if is_word(cell) and not is_spoilt_number(cell)]
    return 2 * len(words) <= len(cells) - sum(map(is_missing, others))


def is_footnote(row: Row) -> bool:
    return sum(map(bool, row.cells)) == 1 and not is_data(row.cells)


def is_numeric_header(body: Sequence[Row]) -> bool:
    """Whether the corner shows that the first row of numbers names the columns."""
    if len(body) < 2:
        return False
    margin = next(place for place in count() if any(any(row.cells[place : place + 1]) for row in body))
    corner, *names = body[0].cells[margin:]
    side, names = [row.cells[margin] for row in body[1:]], list(filter(None, names))
    if not corner:
        return side == names or all(map(is_word, side)) or counts(side) or (len(side) > 5 and rises(side))
    if is_word(corner):
        if not is_numbering(names) and not (len(names) > 2 and is_word(names[0]) and is_numbering(names[1:])):
            return False
        below = (cell for row in body[1:SAMPLED_ROWS] for cell in row.cells[margin + 1 :])
        correlations = not any(abs(rough(bare(cell))) > 1 for cell in below)
        return correlations or any(map(is_statistic, names)) or all(map(number_of, filter(is_word, side)))
    return counts([corner, *names]) and len(body[0].cells) == max(len(row.cells) for row in body) - 1


def header_of(heading: Row, body: Sequence[Row], length: int, separator: str | None) -> list[str] | None:
    """One name a column, or None if the row is only a title. R writes no cell above the names of rows."""
    names, side = heading.cells, [row.cells[0] for row in body]
    # One name too many above a triangle is a variable whose row, the diagonal alone, was left out.
    lacks_diagonal = len(names) == length + 1 and len(body[0].cells) != len(body[-1].cells)
    if (
        len(names) == length
        or (len(names) > length and separator != " " and not heading.comment)
        or lacks_diagonal
    ):
        return names
    numbered = len(body) != length and all(map(is_index, side)) and len(set(side)) == len(side)
    if len(names) == length - 1 and (all(map(is_word, side)) or (numbered and rises(side))):
        return ["", *names]
    lacks_corner = len(names) == length - 1 and numbered
    is_title = (
        separator == " " or heading.comment or names[0].startswith("#") or body[0].line > heading.line + 1
    )
    if is_title and not lacks_corner:
        return None
    longest = next(row for row in body if len(row.cells) == length)
    if any(map(is_formula, longest.cells)):
        raise InputError(f"line {longest.line} holds a formula with no stored result; write its value")
    raise InputError(
        f"line {heading.line} has {len(names)} names, but line {longest.line} has {length} cells; give each "
        "column one name (id, above the names of rows), and write numbers without thousands separators"
    )


def has_row_names(table: Table) -> bool:
    if table.shape[1] < 2:
        return False
    if table.names and (not table.names[0] or "identifier" in roles(table.names[0])):
        return True
    side = table.column(0)
    return any(map(is_word, side)) and not any(map(is_number, side)) and not any(map(is_formula, side))


def rises(cells: Iterable[str]) -> bool:
    """Whether the cells are whole numbers in strictly rising order."""
    return all(a < b for a, b in pairwise(chain([-1], (index(c) if is_index(c) else -1 for c in cells))))


def counts(cells: Sequence[str]) -> bool:
    """Whether the cells are two or more consecutive whole numbers."""
    return len(cells) > 1 and rises(cells) and index(cells[-1]) - index(cells[0]) == len(cells) - 1


def index(cell: str) -> int:
    return int(cell.partition(".")[0])

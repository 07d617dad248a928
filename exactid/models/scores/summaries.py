"""Find rows of sums, means and the like, which a spreadsheet keeps beside the cases."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from exactid.models.scores.naming import names_summary_row

LAST_ROWS = 8
FEWEST_CASES = 5
MOST_DECIMALS = 9
CHANCE = 1e-4


class Summary(NamedTuple):
    """Rows that may be no cases. They are `certain` if the numbers leave no other explanation."""

    rows: Sequence[int]
    reason: str
    certain: bool


def summary_rows(columns: Sequence[Sequence[float]], labels: Sequence[Any] | None) -> Summary | None:
    """NaN stands for a missing score."""
    height = len(columns[0])
    named = {i for i in {0, *range(height)[-LAST_ROWS:]} if labels and names_summary_row(labels[i])}
    present = [[x for x in column if x == x] if math.isnan(sum(column)) else column for column in columns]
    spans = [max(column, default=0) - min(column, default=0) for column in present]
    totals = list(map(sum, present))
    ends = [range(start, height) for start in range(max(height - LAST_ROWS, 2), height)]
    for rows in [*ends, range(1)][: len(ends) + (height > 2)]:
        block = [[column[i] for i in rows if column[i] == column[i]] for column in columns]
        cases = [
            (total - sum(cells), len(column) - len(cells))
            for total, column, cells in zip(totals, present, block, strict=True)
        ]
        for i in rows if named.issuperset(rows) else rows[:1]:
            row = [column[i] for column in columns]
            if not (statistic := matched_statistic(row, cases)):
                continue
            reason = f"holds the {statistic} of the other rows"
            if named.issuperset(rows):
                return Summary(rows, reason, True)
            if height - len(rows) >= FEWEST_CASES:
                if statistic == "sums" and len(rows) == 1 and towers(i, columns):
                    return Summary(rows, reason, True)
                if chance(row, spans) < CHANCE and (statistic == "sums" or decimals(row)):
                    return Summary(rows, reason, False)
    if labels and named:
        return Summary([min(named)], f"is named {labels[min(named)]!r}", False)
    doubt = last_row_doubt(columns, totals) if height > 2 * FEWEST_CASES else None
    return Summary([height - 1], doubt, False) if doubt else None


def last_row_doubt(columns: Sequence[Sequence[float]], totals: Sequence[float]) -> str | None:
    """A row of statistics may be of another kind, or older than the last change to the cases."""
    shares = [c[-1] / total for c, total in zip(columns, totals, strict=True) if total and c[-1] == c[-1]]
    if all(0.4 < share < 0.6 for share in shares) and towers(len(columns[0]) - 1, columns):
        return "is near the sums of the other rows"
    odd = sum(c[-1] % 1 > 0 and not any(x % 1 > 0 for x in c[: -LAST_ROWS // 2]) for c in columns)
    return "holds fractions below whole scores" if 2 * odd > max(len(columns), 2) else None


def decimals(row: Sequence[float]) -> int:
    shown = (k for k in range(MOST_DECIMALS) if all(round(x, k) == x for x in row if x == x))
    return next(shown, MOST_DECIMALS)


def matched_statistic(row: Sequence[float], cases: Sequence[tuple[float, int]]) -> str | None:
    """What the row gives to its last decimal, if anything, from each column's sum and count."""
    filled = [(x, total, count) for x, (total, count) in zip(row, cases, strict=True) if x == x and count]
    if len(filled) < min(2, len(row)) or not any(total for _, total, _ in filled):
        return None
    error = 0.501 * 10.0 ** -decimals(row)
    if all(math.isclose(x, total, rel_tol=1e-6, abs_tol=error) for x, total, _ in filled):
        return "sums"
    if all(math.isclose(x, total / count, rel_tol=1e-6, abs_tol=error) for x, total, count in filled):
        return "means"
    return None


def chance(row: Sequence[float], spans: Sequence[float]) -> float:
    """Roughly how likely a case is to hit a given row to its last decimal."""
    step = 10.0 ** -decimals(row)
    return math.prod(step / max(span, step) for x, span in zip(row, spans, strict=True) if x == x)


def towers(row: int, columns: Sequence[Sequence[float]]) -> bool:
    """Whether the row is far above every other in at least two columns."""

    def is_far(column: Sequence[float]) -> bool:
        return (
            column[row]
            > 2.5 * max((abs(x) for i, x in enumerate(column) if i != row and x == x), default=0)
            > 0
        )

    return sum(map(is_far, columns)) >= 2

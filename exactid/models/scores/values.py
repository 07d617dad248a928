"""What counts as a score: a number or a mark for a missing one, and never a formula or a date."""

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from string import ascii_uppercase
from typing import Any

# As R, pandas, Excel, SPSS, Stata, SAS and databases write it, in any case.
MISSING = frozenset(
    {"", ".", "NA", "N/A", "N.A.", "#N/A", "#NA", "#NV", "<NA>", "NAN", "-NAN", "NULL", "#NULL!", "\\N"}
    | {f".{letter}" for letter in f"{ascii_uppercase}_"}
)
LARGEST = 1e100

# Narrower than the number parser, which takes 18-24 for a difference. 03/04 and 12/2020 are dates.
is_number = re.compile(
    r"[-+−]?(?:(?:[0-9]+\.?|[0-9]*[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
    r"|(?!0[0-9])(?!1?[0-9]/(?:19[0-9]{2}|20(?!00|48)[0-9]{2})$)[0-9]+/[1-9][0-9]*)"
).fullmatch


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip().upper() in MISSING
    if isinstance(value, Decimal):
        return value.is_nan()
    if isinstance(value, float) or type(value).__name__ in ("float16", "float32"):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "MaskedConstant")


def is_no_score(value: Any) -> bool:
    """Whether a value is no score, although a model could hold it."""
    if isinstance(value, str):
        return not is_number(value.strip())
    return type(value).__name__ == "timedelta64" or bool(getattr(value, "free_symbols", False))


def rough(value: Any) -> float:
    """A float near a number, or NaN for anything else. It serves to raise doubts, and never to compute."""
    try:
        if isinstance(value, str):
            above, _, below = value.replace("−", "-").replace(",", ".").partition("/")
            number = float(above) / float(below) if below else float(above)
        else:
            number = math.nan if is_missing(value) else float(value)
    except OverflowError:
        return LARGEST
    except (TypeError, ValueError, ZeroDivisionError):
        return math.nan
    return math.copysign(LARGEST, number) if abs(number) > LARGEST else number


def roughly(columns: Sequence[Sequence[Any]]) -> Iterator[Sequence[float]]:
    """Each column in floats, with NaN for all that is no score."""

    def score(value: Any) -> float:
        return math.nan if is_no_score(value) else rough(value)

    of_text = cache(score)
    for column in columns:
        kinds = set(map(type, column))
        if kinds in ({int}, {float}, {int, float}) and max(map(abs, column)) <= LARGEST:
            yield column
        else:
            yield list(map(of_text if kinds == {str} else score, column))

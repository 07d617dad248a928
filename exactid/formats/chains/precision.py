"""Tell a chain that was exported in doubles from an exact one, and find the digits that it was rounded at."""

import re
from collections.abc import Iterable
from decimal import Decimal

# What each tool prints unless it is told otherwise. Both drop trailing zeros.
STORM_DIGITS, PRISM_DIGITS = 10, 16
# From this many digits on, a decimal may have been cut short: in an export, and in a file of unknown origin.
LONG_IF_EXPORTED, LONG = 6, 10

DECIMAL = re.compile(r"(?:[0-9]{1,40}(?:\.[0-9]{0,400})?|\.[0-9]{1,400})(?:[eE][-+]?[0-9]{1,3})?")
NEARLY_ROUND = re.compile(r"[0-9]{0,3}(?:0{4,}|9{4,})[0-9]{0,2}")


def exported_digits(values: Iterable[str], usual: int | None) -> int | None:
    """The significant digits that the values were rounded at, or None if they are exact.

    `usual` is the precision of the tool that signed the file, if one did. A tool that computes exactly
    prints no decimals, and one that computes in doubles prints nothing else.
    """
    texts = set(values)
    if not all(map(DECIMAL.fullmatch, texts)) or all(map(str.isdigit, texts)):
        return None
    longest = max(map(len, map(significand, texts)))
    cut = max((len(significand(text)) for text in texts if looks_cut(text)), default=0)
    if usual is None:
        return longest if cut >= LONG else None
    return longest if cut >= LONG_IF_EXPORTED else max(longest, usual)


def significand(text: str) -> str:
    return text.lower().partition("e")[0].replace(".", "").lstrip("0")


def looks_cut(text: str) -> bool:
    """Neither 0.5000000001, which somebody typed, nor 0.0001220703125, which is 1/8192."""
    digits = significand(text).rstrip("0")
    if len(digits) < LONG_IF_EXPORTED - 2 or NEARLY_ROUND.fullmatch(digits):
        return False
    return Decimal(text).as_integer_ratio()[1].bit_count() > 1

"""Lean literals. Whatever a user wrote goes through `string`, `comment` or `identifiers`, and stays text."""

import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

WIDTH = 110
COMPUTE = "(by compute)"
# Letters that the statements bind themselves, and those that Lean keeps as notation.
RESERVED = frozenset("KRiθλΠΣ")
LETTER = re.compile(r"[A-Za-zα-ωΑ-ΡΤ-Ω](_?[0-9]+)?")
WORD = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def string(text: str) -> str:
    r"""A string literal that is also harmless inside a comment, and hides nothing from a reader.

    >>> print(string('a "b" -/\n'))
    "a \x22b\x22 -\x2f\x0a"
    """
    return '"' + "".join(map(character, text)).replace("-/", "-\\x2f").replace("/-", "\\x2f-") + '"'


def character(letter: str) -> str:
    code = ord(letter)
    if 0xD800 <= code <= 0xDFFF or (code > 0xFFFF and not letter.isprintable()):
        # Lean has no escape for these. No other text gives a lone backslash, so names stay distinct.
        return f"\\\\U{code:08x}"
    if letter == "\\":
        return "\\\\\\\\"
    if letter.isprintable() and letter != '"':
        return letter
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


def comment(text: str) -> str:
    """Line comments, which nothing in `text` can end."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    return "\n".join(f"-- {line}" for line in textwrap.wrap(shown, WIDTH - 3))


def symbol_names(symbols: Iterable[Any]) -> dict[str, str]:
    """A string literal for each symbol, by its JSON. If 0 and "0" both occur, strings keep their quotes."""
    names = {json.dumps(symbol): symbol for symbol in symbols}
    plain = {key: name if isinstance(name, str) else key for key, name in names.items()}
    distinct = len(set(plain.values())) == len(plain)
    return {key: string(name if distinct else key) for key, name in plain.items()}


def identifiers(names: Sequence[str]) -> list[str]:
    """A variable for each name. Only a letter stays as it is; a prime keeps the others off Lean's own words.

    >>> identifiers(["p", "q1", "fun", "a b"])
    ['p', 'q1', "fun'", "x4''"]
    """

    def identifier(place: int, name: str) -> str:
        if LETTER.fullmatch(name) and name[0] not in RESERVED:
            return name
        return f"{name}'" if WORD.fullmatch(name) else f"x{place}''"

    return [identifier(place, name) for place, name in enumerate(names, 1)]


def call(function: str, *arguments: object) -> str:
    return "(" + " ".join(map(str, [function, *arguments])) + ")"


def listed(items: Iterable[object]) -> str:
    return "[" + ", ".join(map(str, items)) + "]"


def stacked(items: Iterable[object], indent: int = 4) -> str:
    """A list with one item a line."""
    margin = "\n" + " " * indent
    return "[" + ",".join(margin + str(item) for item in items) + "]"

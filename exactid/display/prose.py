"""Sentences whose mathematics is written once, in Unicode, so that every medium has the same letters."""

import re
import unicodedata
from functools import lru_cache

from .characters import SYMBOLS
from .document import Formula, Line, Part

SUBSCRIPTS = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")
LOWERED, RAISED = "₀-₉₊₋ₐ-ₜᵢⱼᵣᵤᵥ", "⁰¹²³⁴-⁹⁺⁻ⁿᵏᵐᵗᵀ"
TOKEN = re.compile(
    rf"(?P<lowered>[{LOWERED}]+)|(?P<raised>[{RAISED}]+)|√(?P<root>\([^()]*\)|.[{LOWERED}]*)"
    r"|(?P<function>\b(?:tr|diag|rank|det|max|min|glb)\b)|Σt|[^ -~]|[{}%]"
)
COMMANDS = {"Σt": r"\Sigma_t", "…": r"\dots", "′": "'", "ᵀ": r"\top", "∑": r"\sum", "𝟙": r"\mathbf{1}"}


def say(*parts: Part) -> Line:
    """A line in whose strings mathematics stands between dollars. A user's text goes in as a `Name`."""
    pieces: list[Part] = []
    for part in parts:
        if isinstance(part, str):
            pieces += [formula(x) if k % 2 else x for k, x in enumerate(part.split("$")) if x]
        else:
            pieces.append(part)
    return Line(*pieces)


@lru_cache(maxsize=1024)
def formula(text: str) -> Formula:
    r"""Mathematics in Unicode, with its LaTeX.

    >>> formula("Σt = ααᵀ + diag(x₁₂)").latex
    '\\Sigma_t  = \\alpha \\alpha ^{\\top } + \\mathrm{diag}(x_{12})'
    """
    return Formula(text, TOKEN.sub(typeset, text).strip())


def typeset(token: re.Match[str]) -> str:
    if token["root"]:
        return rf"\sqrt{{{formula(token['root'].strip('()')).latex}}}"
    if token["function"]:
        return rf"\mathrm{{{token[0]}}}"
    if token["lowered"] or token["raised"]:
        script = "".join(command(c if c in COMMANDS else unicodedata.normalize("NFKC", c)) for c in token[0])
        return f"{'_' if token['lowered'] else '^'}{{{script}}}"
    return command(token[0])


def command(sign: str) -> str:
    source = COMMANDS.get(sign) or SYMBOLS.get(sign, sign)
    return source + " " if source.startswith("\\") else source


def indexed(letter: str, index: int | str) -> str:
    return letter + str(index).translate(SUBSCRIPTS)

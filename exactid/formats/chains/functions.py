"""The probabilities of a parametric .tra file, which does not declare its parameters."""

import re
from collections.abc import Iterable

from exactid.inputs.parser import DECIMAL, NOT_FINITE

# Numbers are matched too, so that the e of 1e-3 is no name. A name before a bracket is a function.
NUMBER_OR_NAME = re.compile(rf"{DECIMAL}|([A-Za-z_]\w*+)(?!\s*\()")
UNSPOKEN_PRODUCT = re.compile(r"(?<=[\w)])\s++(?=[\w(])")


def from_braces(text: str) -> str:
    """PRISM writes (1 − 2p)/(q + 1) as `{ ( -2 ) p + 1 | q + 1 }`."""
    if text[0] + text[-1] != "{}":
        return text
    return "/".join(f"({UNSPOKEN_PRODUCT.sub('*', part.strip())})" for part in text[1:-1].split("|", 1))


def parameters_in(values: Iterable[str]) -> list[str]:
    names = {name for text in set(values) for name in NUMBER_OR_NAME.findall(text)}
    return sorted(name for name in names if name and name.lower() not in NOT_FINITE)

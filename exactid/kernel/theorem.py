"""The outcomes of a check: a theorem, a rejection with its reason, or neither."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

Choice = TypeVar("Choice")

# False in a checker that was exported with only what one certificate needs.
HAS_ALL_RULES = True


class Rejected(Exception):
    """The certificate proves nothing. This never means that its claim is false."""


class Undecided(Exception):
    """The check was not finished, so the certificate may well be a proof."""


class Theorem(NamedTuple):
    """An accepted claim in words, with the values that the kernel computed on the way."""

    statement: str
    values: Mapping[str, Any] = MappingProxyType({})


# A rule takes the claim, the witness and the ring. It reads every part of the claim.
Rule = Callable[[dict[str, Any], Any, Any], Theorem]


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)


def chosen(table: Mapping[str, Choice], key: object, what: str) -> Choice:
    if isinstance(key, str) and key in table:
        return table[key]
    if HAS_ALL_RULES:
        raise Rejected(f"{what} is not one of {', '.join(table)}")
    raise Undecided(f"this checker was made for a certificate in which {what} is another; export a full one")

"""The one loop that proposes, checks and retries. A rejection is never a "no"."""

from collections.abc import Iterable
from typing import Any

from exactid.fields.field import Field
from exactid.kernel.theorem import Rejected
from exactid.results.certificate import Certificate

Attempt = tuple[dict[str, Any], Any]  # a claim and its witness


def first_accepted(field: Field, attempts: Iterable[Attempt]) -> Certificate | None:
    """The certificate of the first attempt that the kernel accepts. Later ones are never searched for."""
    for claim, witness in attempts:
        try:
            return Certificate(field, claim, witness)
        except Rejected:
            continue
    return None


def surely_accepted(field: Field, attempts: Iterable[Attempt]) -> Certificate:
    """For a search that always ends in a right witness, so that its failure is a bug."""
    if certificate := first_accepted(field, attempts):
        return certificate
    raise RuntimeError("the checker accepted none of the search's witnesses")

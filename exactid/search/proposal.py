"""What the search for a word with a weight hands to the kernel."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from exactid.kernel.matrix import Matrix

Word = tuple[int, ...]
Witness = dict[str, Any]


class Proposal(NamedTuple):
    """With no word, `witness` shows that the process is 0. With one, that it is 0 on all shorter words."""

    word: Word | None
    witness: Witness | None
    shortest: bool = True


class OutOfReach(Exception):
    """The process is past the limits of the search. The message says which."""


def selector(basis: Matrix, states: Sequence[int]) -> Matrix:
    """The matrix that picks the given states' entries from a column like those of the basis."""
    return Matrix(basis.ring, basis.height, [{state: 1} for state in states])


def subspace(basis: Matrix, pivots: Sequence[int], graded: bool) -> Witness:
    """The span of columns that are the identity on the rows of the pivots."""
    return {"basis": basis, "dual": selector(basis, pivots), "graded": graded}

"""The limits on a quantum model, whose linear representation can be far larger than it is."""

from collections import Counter
from collections.abc import Iterable, Sequence

from exactid.fields.errors import InputError
from exactid.kernel import views
from exactid.kernel.matrix import Matrix

MAX_COORDINATES = 1_000_000
MAX_STEP_TERMS = 10_000_000


def require_few_coordinates(blocks: Iterable[object]) -> None:
    """There is one for each pair of basis vectors in one block."""
    if sum(size**2 for size in Counter(blocks).values()) > MAX_COORDINATES:
        raise InputError(f"a quantum model needs more than {MAX_COORDINATES} coordinates")


def require_small_step(operators: Iterable[Matrix], blocks: Sequence[int]) -> None:
    """There is a term for each pair of an operator's entries that lead from one block to one block."""
    tiles = Counter(
        (number, blocks[row], blocks[column])
        for number, operator in enumerate(operators)
        for row, columns in enumerate(views.supports(operator))
        for column in columns
    )
    if sum(count**2 for count in tiles.values()) > MAX_STEP_TERMS:
        raise InputError(f"a quantum model's step has more than {MAX_STEP_TERMS} terms")


def is_small_density(size: int) -> bool:
    return size**4 <= MAX_STEP_TERMS

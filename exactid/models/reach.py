"""The states that a run of a model can visit."""

from collections.abc import Iterator, Sequence

from exactid.kernel.matrix import Matrix
from exactid.kernel.terms import COLUMN


def reachable(start: Matrix, moves: Sequence[Matrix]) -> Iterator[int]:
    """Nearest first, and one at a time, so that a caller who has seen enough can stop."""
    seen: set[int] = set()
    rows = [start.rows[0]]
    for row in rows:
        for key in row:
            if (state := key & COLUMN) not in seen:
                seen.add(state)
                yield state
                rows.extend(move.rows[state] for move in moves)

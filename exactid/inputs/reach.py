"""The states that a run can visit, and the rows of zeros that a fit leaves for the others."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from numbers import Number
from typing import Any

from exactid.fields.errors import InputError
from exactid.inputs.containers import Block, Table, is_a, read_tables
from exactid.inputs.lift import Lifted, lift
from exactid.inputs.names import counted

ZERO = re.compile(r"\s*[-+]?(?:0+\.?0*|\.0+)(?:[eE][-+]?[0-9]{1,3})?\s*")


def reachable(starts: Iterable[int], successors: Callable[[int], Iterable[int]]) -> Iterator[int]:
    """Nearest first, and one at a time, so that a caller who has seen enough can stop."""
    queue = list(starts)
    seen = set(queue)
    for state in queue:
        yield state
        fresh = set(successors(state)) - seen
        seen |= fresh
        queue += fresh


def lift_markov(blocks: Sequence[Block], parameters: Any, normalize: bool) -> Lifted:
    """As `lift`, for a start and then laws with a row for each state, of which "move" leads to states.

    A state that cannot be reached may have a law of zeros. Any law in its place gives the same process. The
    state is kept, since the model without it could be identifiable, and the model with it never is.
    """
    try:
        return lift(blocks, parameters, normalize)
    except InputError:
        if not (filled := filled_blocks(blocks)):
            raise
    lifted = lift(filled[0], parameters, normalize)
    note = f"Rows of zeros were filled in for {counted(filled[1], 'state')} that cannot be reached."
    return lifted._replace(lifting=replace(lifted.lifting, notes=(*lifted.lifting.notes, note)))


def filled_blocks(blocks: Sequence[Block]) -> tuple[list[Block], int] | None:
    """Such a state moves to a start, which adds no stationary law, and emits the first symbol."""
    start, *tables = read_tables(blocks)
    laws: dict[Any, list[int]] = {}
    for place, block in enumerate(blocks[1:]):
        if block.law:
            laws.setdefault(block.law, []).append(place)
    moves, size, starts = [tables[place] for place in laws["move"]], start.width, support(start, 0)
    own = [tables[place] for places in laws.values() for place in places]
    if not starts or any(len(t.rows) != size or not t.width for t in own):
        return None
    if any(table.width != size for table in moves):
        return None
    idle = set(range(size)).difference(reachable(starts, lambda i: (j for t in moves for j in support(t, i))))
    states: set[int] = set()
    for law, places in laws.items():
        empty = {i for i in idle if not any(support(tables[place], i) for place in places)}
        tables[places[0]] = with_ones(tables[places[0]], empty, starts[0] if law == "move" else 0)
        states |= empty
    filled = [block._replace(data=table) for block, table in zip(blocks, [start, *tables], strict=True)]
    return (filled, len(states)) if states else None


def with_ones(table: Table, rows: set[int], column: int) -> Table:
    entries = [[1] if i in rows else row for i, row in enumerate(table.rows)]
    columns = [[column] if i in rows else table.columns_of(i) for i in range(len(entries))]
    return table._replace(rows=entries, columns=columns)


def support(table: Table, row: int) -> list[int]:
    """The columns whose entry is not plainly 0."""
    return [j for j, entry in zip(table.columns_of(row), table.rows[row], strict=True) if not is_zero(entry)]


def is_zero(entry: Any) -> bool:
    if isinstance(entry, str):
        return bool(ZERO.fullmatch(entry))
    if is_a(entry, "sympy", "Expr"):
        return bool(entry.is_Number and entry.is_zero)
    return isinstance(entry, Number) and not isinstance(entry, bool) and not entry

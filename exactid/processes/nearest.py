"""How far two models of one type and size are from being relabellings of each other."""

from fractions import Fraction

from exactid.fields.field import Field, Number
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import aligned
from exactid.models.base import common_field
from exactid.models.process import ProcessModel
from exactid.search.forms import state_tables


def nearest(a: ProcessModel, b: ProcessModel) -> tuple[list[int], Number] | None:
    """The best match of states that the search finds, and the largest gap between entries under it."""
    field = common_field(a, b)
    if not a.has_states_like(b) or field.parameters or field.imaginary:
        return None
    first, second = aligned(a.process(field), b.process(field))
    if first.size != second.size:
        return None
    from exactid.search.structure.matching import nearest_relabelling

    order = nearest_relabelling(first, second, field)
    gaps = [x - y.take(order) for x, y in zip(state_tables(first), state_tables(second), strict=True)]
    gaps += [x - y.take(order).columns(order) for x, y in zip(first.moves, second.moves, strict=True)]
    return order, max(largest_entry(field, gap) for gap in gaps)


def largest_entry(field: Field, matrix: Matrix) -> Number:
    """In absolute value."""
    if field.is_rational:
        rows = zip(matrix.rows, matrix.denominators, strict=True)
        return field.number(
            max((Fraction(max(map(abs, row.values())), d) for row, d in rows if row), default=0)
        )
    return max((abs(x) for row in field.entries(matrix) for x in row.values()), default=field.zero)

"""How far two models of one type and size are from being relabellings of each other."""

from fractions import Fraction
from itertools import chain

from exactid.fields.field import Field, Number
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.densities import Component
from exactid.kernel.processes.process import Process, aligned
from exactid.models.base import common_field
from exactid.models.densities import DensityModel
from exactid.models.process import ProcessModel
from exactid.processes.components import largest_gap
from exactid.search.forms import state_tables


def nearest(a: ProcessModel, b: ProcessModel) -> tuple[list[int], Number] | None:
    """The best match of states that the search finds, and the largest gap between entries under it."""
    field = common_field(a, b)
    if not a.has_states_like(b) or field.parameters or field.imaginary:
        return None
    first, second = a.process(field), b.process(field)
    if first.size != second.size:
        return None
    from exactid.search.structure.matching import nearest_relabelling

    if isinstance(a, DensityModel) and isinstance(b, DensityModel):
        if a.densities.weights.width != b.densities.weights.width:
            return None
        ours, theirs = component_rows(a, b)
        order = nearest_relabelling(first := with_table(a, ours), with_table(b, theirs), field)
        for own, j in zip(ours, order, strict=True):
            theirs[j] = matched(own, theirs[j])
        second = with_table(b, theirs)
    else:
        first, second = aligned(first, second)
        order = nearest_relabelling(first, second, field)
    gaps = [x - y.take(order) for x, y in zip(state_tables(first), state_tables(second), strict=True)]
    gaps += [x - y.take(order).columns(order) for x, y in zip(first.moves, second.moves, strict=True)]
    return order, max(largest_entry(field, gap) for gap in gaps)


def component_rows(*models: DensityModel) -> list[list[list[Component]]]:
    """For each state of each model, a row for each component, with its weight last. The rows are sorted."""
    width = max(len(component) for model in models for component in model.densities.components)
    found = []
    for model in models:
        rows = (row + [Fraction(0)] * (width - len(row)) for row in model.densities.components)
        found.append([sorted([*next(rows), w] for w in law) for law in model.densities.weights.fractions()])
    return found


def with_table(model: DensityModel, states: list[list[Component]]) -> Process:
    """The parameters of each state stand where its emissions would."""
    process, table = model.process(model.field), model.field.matrix([list(chain(*rows)) for rows in states])
    return Process(range(table.width), process.initial, process.moves, process.final, table)


def matched(ours: list[Component], theirs: list[Component]) -> list[Component]:
    """The components of a mixture have no order."""
    from scipy.optimize import linear_sum_assignment

    if len(ours) == 1:
        return theirs
    costs = [[float(min(largest_gap(x, y), Fraction(10**100))) ** 2 for y in theirs] for x in ours]
    return [theirs[j] for j in linear_sum_assignment(costs)[1]]


def largest_entry(field: Field, matrix: Matrix) -> Number:
    """In absolute value."""
    if field.is_rational:
        rows = zip(matrix.rows, matrix.denominators, strict=True)
        return field.number(
            max((Fraction(max(map(abs, row.values())), d) for row, d in rows if row), default=0)
        )
    return max((abs(x) for row in field.entries(matrix) for x in row.values()), default=field.zero)

"""Twins in a basis near the model's own, found by a linear program.

The twin's states are the rows of I + t·G, scaled to sum to 1, where G has a zero diagonal. To first order in
t, no probability of 0 may fall, and each state of an HMM must still emit independently of its next move.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, islice

from exactid.fields.field import Field, Number
from exactid.fields.linear import inverse, nullspace, solve
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.subspace import emission_classes
from exactid.search.forms import in_basis, is_nonnegative
from exactid.search.witnesses.inner_points import inner_point
from exactid.search.witnesses.twins import STEPS_A_CURVE, Candidate, round_steps

MAX_STATES = 200
MAX_UNKNOWNS = 1000
STEPS_TRIED = 14


def row_products(first: Matrix, second: Matrix) -> Matrix:
    """Row i is the Kronecker product of the two rows i."""
    return beside([second.scale_rows(first.columns([a])) for a in range(first.width)])


class NearTwins:
    def __init__(self, process: Process, field: Field) -> None:
        self.process, self.field, self.size = process, field, process.size
        self.identity = Matrix.identity(field.ring, process.size)

    def candidates(self) -> Iterator[Candidate]:
        if self.size > MAX_STATES:
            return
        directions = stack([Matrix(self.field.ring, self.size**2, []), *self._tangents()])
        if not 0 < directions.height <= MAX_UNKNOWNS:
            return
        entries = directions.transposed()
        bounds = self._bounds(set().union(*views.supports(directions))) @ entries
        if (anywhere := inner_point(self.field, bounds)) is None:
            return
        # Where all the states move inwards, or all outwards, what stays 0 to first order mostly stays 0.
        one_way = (inner_point(self.field, stack([bounds, signed])) for signed in (entries, -entries))
        for point in chain(filter(None, one_way), [anywhere]):
            flat = (entries @ point).transposed()
            change = stack([flat.columns(range(i, i + self.size)) for i in range(0, flat.width, self.size)])
            states = tuple(i for i, row in enumerate(change.rows) if row)
            for inverted in False, True:
                twins = (self._along(change, step, inverted) for step in islice(round_steps(), STEPS_TRIED))
                for twin in islice(filter(is_nonnegative, filter(None, twins)), STEPS_A_CURVE):
                    yield Candidate(twin, "basis", states)

    def _tangents(self) -> Iterator[Matrix]:
        """For each state, a basis of the rows of G that it may have, placed in G's rows side by side."""
        process, size, emission = self.process, self.size, self.process.emission
        classes, dependent = emission_classes(process), set[int]()
        if emission:
            dependent = set().union(*views.supports(nullspace(self.field, process.moves[0].transposed())))
        for i in range(size):
            rows = self.identity.take(j for j in range(size) if j != i and classes[j] == classes[i])
            if emission and (others := [j for j in sorted(dependent) if classes[j] != classes[i]]):
                gaps = emission.take(others) - emission.take([i] * len(others))
                moves = process.moves[0].take(others) - process.moves[0].take([i] * len(others))
                curved = nullspace(self.field, row_products(gaps, moves).transposed())
                rows = stack([rows, curved @ self.identity.take(others)])
            yield rows.padded(i * size, (size - 1 - i) * size)

    def _bounds(self, places: set[int]) -> Matrix:
        """The derivative of each zero of −start·G, G·T − T·G and G·E, by these places of G."""
        process, field, size = self.process, self.field, self.size
        sides = [(process.initial, False, True), *((move, True, True) for move in process.moves)]
        sides += [(process.emission, True, False)] if process.emission else []
        found: list[dict[int, Number]] = []
        for matrix, on_left, on_right in sides:
            rows, columns = field.entries(matrix), field.entries(matrix.transposed())
            zeros: dict[tuple[int, int], dict[int, Number]] = {}
            for place in places:
                i, j = divmod(place, size)
                terms = [(i, k, x) for k, x in rows[j].items()] if on_left else []
                terms += [(k, j, -x) for k, x in columns[i].items()] if on_right else []
                for row, column, x in terms:
                    if column not in rows[row]:
                        derivative = zeros.setdefault((row, column), {})
                        derivative[place] = derivative.get(place, field.zero) + x
            found += zeros.values()
        return field.sparse(found, size**2)

    def _along(self, change: Matrix, step: Fraction, inverted: bool) -> Process | None:
        """The twin whose states are the rows of I + t·G, or else of the inverse of I − t·G."""
        process, field, shift = self.process, self.field, change.times(step)
        rows = inverse(field, self.identity - shift) if inverted else self.identity + shift
        if rows is None or (scales := inverse(field, rows.row_sums().as_diagonal())) is None:
            return None
        rows = scales @ rows
        if process.emission:
            bent = [self._bent(rows.take([i]), process.emission) for i in range(self.size)]
            if None in bent:
                return None
            rows = stack(list(filter(None, bent)))
        back = inverse(field, rows)
        return None if back is None else in_basis(process, rows, back)

    def _bent(self, row: Matrix, emission: Matrix) -> Matrix | None:
        """A state near the row that emits as it does, since states may lie on a curve and not a line."""
        states = sorted(views.support(row))
        if len(states) == 1:
            return row
        ones = Matrix.constant(self.field.ring, 1, len(states))
        gaps = emission.take(states) - ones @ row @ emission
        equations = beside([row_products(gaps, self.process.moves[0].take(states)), ones]).transposed()
        wanted = Matrix.identity(self.field.ring, 1).padded(equations.height - 1, 0).transposed()
        correction = solve(self.field, equations, wanted - equations @ row.columns(states).transposed())
        return correction and row + correction.transposed() @ self.identity.take(states)

"""Find a unitary W that keeps each vertex, and a phase c, with U′ = c·W·U·W* and ψ′ = W·ψ.

Steps and measurements take ψ to vectors that each lie in one vertex, and W must take each of those to its
counterpart, up to a power of c. That fixes W on all that the walk can reach, and a power of c. What is
orthogonal to that is closed under steps and measurements too, and a linear system gives a new start in it.
"""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from exactid.fields.algebraic import phase, principal_root, real_zeros
from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS, Field, Number, field_of, join_all
from exactid.fields.linear import nullspace
from exactid.fields.polynomials import norm, spelling
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.quantum import symmetric_functions
from exactid.search.proposal import OutOfReach

Vector = dict[int, Number]  # by edge, with no zeros
ZERO, ONE = RATIONALS.zero, RATIONALS.one
MAX_UNKNOWNS = 2_000


class Side:
    """A walk: the vertex of each edge, a matrix with the image of each edge as a row, and the state."""

    def __init__(self, field: Field, tails: Sequence[Hashable], images: Matrix, state: Matrix) -> None:
        self.field, self.tails, self.images = field, tails, {field: images}
        self.columns, (self.state,) = field.entries(images), field.entries(state)

    def step(self, vector: Vector) -> Vector:
        field = join_all([self.field, *(value.field for value in vector.values())])
        if field not in self.images:
            self.images[field] = field.embed(self.images[self.field], self.field)
        row = field.sparse([vector], len(self.tails))
        return field.entries(row @ self.images[field])[0]

    def pieces(self, vector: Vector) -> dict[Hashable, Vector]:
        found: dict[Hashable, Vector] = {}
        for edge, value in vector.items():
            found.setdefault(self.tails[edge], {})[edge] = value
        return found


class Pair(NamedTuple):
    """W takes x to y, or before the phase is known, to y over its power `length`."""

    x: Vector
    y: Vector
    length: int = 0


class Mismatch(Exception):
    """No change of basis does what was asked of it."""


def combined(terms: Iterable[tuple[Number, Vector]]) -> Vector:
    total: Vector = {}
    for weight, vector in terms:
        for edge, value in vector.items() if weight else ():
            total[edge] = total[edge] + weight * value if edge in total else weight * value
    return {edge: value for edge, value in total.items() if value}


def inner(x: Vector, y: Vector) -> Number:
    return sum((value.conjugate() * y[edge] for edge, value in x.items() if edge in y), ZERO)


class Matching:
    """W as far as it is known: at each vertex, orthogonal vectors with their images."""

    def __init__(self, first: Side, second: Side) -> None:
        self.first, self.second = first, second
        self.edges: dict[Hashable, tuple[list[int], list[int]]] = {}
        for k, side in enumerate((first, second)):
            for edge, vertex in enumerate(side.tails):
                self.edges.setdefault(vertex, ([], []))[k].append(edge)
        if any(len(ours) != len(theirs) for ours, theirs in self.edges.values()):
            raise Mismatch
        self.known: dict[Hashable, list[tuple[Pair, Number]]] = {vertex: [] for vertex in self.edges}
        self.lines: set[Hashable] = set()

    def is_full(self, vertex: Hashable) -> bool:
        return len(self.known[vertex]) == len(self.edges[vertex][0])

    def spread(self, start: Pair, turn: Number) -> Iterator[tuple[Hashable, Pair, bool]]:
        """Each piece that is met from the start, and whether it is new. `turn` undoes the phase of a step."""
        waiting = deque([start])
        while waiting:
            x, y, length = waiting.popleft()
            ours, theirs = self.first.pieces(x), self.second.pieces(y)
            if ours.keys() != theirs.keys():
                raise Mismatch
            for vertex in ours:
                pair = Pair(ours[vertex], theirs[vertex], length)
                new = not self.is_full(vertex) and self._add(vertex, pair)
                yield vertex, pair, new
                if new:
                    image = self.second.step(combined([(turn, pair.y)]))
                    waiting.append(Pair(self.first.step(pair.x), image, length + 1))

    def _add(self, vertex: Hashable, pair: Pair) -> bool:
        # In a coined walk most pieces are multiples of a few, and this is far cheaper than projecting.
        unit = pair.x[min(pair.x)].inverse()
        scaled = combined([(unit, pair.x)])
        line = frozenset((edge, x.field, spelling(x), str(x.below)) for edge, x in scaled.items())
        if line in self.lines:
            return False
        self.lines.add(line)
        terms = [(ONE, pair), *((-inner(old.x, pair.x) * scale, old) for old, scale in self.known[vertex])]
        if x := combined((weight, each.x) for weight, each in terms):
            y = combined((weight, each.y) for weight, each in terms)
            self.known[vertex].append((Pair(x, y), inner(x, x).inverse()))
        return bool(x)

    def completed(self, turn: Number) -> list[Vector]:
        """The rows of W, for one phase."""
        start = Pair(self.first.state, self.second.state)
        while True:
            deque(self.spread(start, turn), maxlen=0)
            if all(map(self.is_full, self.edges)):
                break
            start = self._new_start(turn)
        rows: list[list[tuple[Number, Vector]]] = [[] for _ in self.second.tails]
        for (x, y, _), scale in (each for known in self.known.values() for each in known):
            dual = {edge: value.conjugate() * scale for edge, value in x.items()}
            for edge, value in y.items():
                rows[edge].append((value, dual))
        return list(map(combined, rows))

    def _new_start(self, turn: Number) -> Pair:
        """From any X ≠ 0 that maps one rest to the other as W must: an eigenvector of X*X, and its image.

        X*X commutes with steps and measurements, so X scales all that the eigenvector reaches alike.
        """
        vertex, columns = self._intertwiner(turn)
        edges = self.edges[vertex][0]
        square = [[inner(columns.get(e, {}), columns.get(f, {})) for f in edges] for e in edges]
        value, vector = eigenvector(square)
        x = {edge: entry for edge, entry in zip(edges, vector, strict=True) if entry}
        scale = principal_root(value, 2).inverse()
        return Pair(x, combined((entry * scale, columns.get(edge, {})) for edge, entry in x.items()))

    def _intertwiner(self, turn: Number) -> tuple[Hashable, dict[int, Vector]]:
        """A vertex at which X is not 0, and the columns of X there."""
        vertices = [vertex for vertex in self.edges if not self.is_full(vertex)]
        cells = [(f, e) for v in vertices for e in self.edges[v][0] for f in self.edges[v][1]]
        if len(cells) > MAX_UNKNOWNS:
            raise OutOfReach("too much of the walks cannot be reached from their states")
        arrivals: dict[int, Vector] = {}
        for source, column in enumerate(self.first.columns):
            for edge, value in column.items():
                arrivals.setdefault(edge, {})[source] = value
        equations: dict[Hashable, list[tuple[Number, Vector]]] = {}
        for k, (f, e) in enumerate(cells):
            terms: list[tuple[Hashable, Number]] = [((f, g), value) for g, value in arrivals[e].items()]
            terms += [((h, e), -turn * value) for h, value in self.second.columns[f].items()]
            for j, ((x, y, _), _) in enumerate(self.known[self.first.tails[e]]):
                terms += [(("x", f, j), x.get(e, ZERO)), (("y", e, j), y.get(f, ZERO).conjugate())]
            for key, value in terms:
                equations.setdefault(key, []).append((value, {k: ONE}))
        rows = list(map(combined, equations.values()))
        field = join_all(value.field for row in rows for value in row.values())
        solutions = nullspace(field, field.sparse(rows, len(cells)))
        if not solutions.height:
            raise Mismatch
        (solution,) = field.entries(solutions.take([0]))
        columns: dict[int, Vector] = {}
        for k, value in solution.items():
            columns.setdefault(cells[k][1], {})[cells[k][0]] = value
        return self.first.tails[min(columns)], columns


def eigenvector(square: list[list[Number]]) -> tuple[Number, list[Number]]:
    """A positive eigenvalue of a semidefinite matrix that is not 0, with a vector."""
    field = join_all(x.field for row in square for x in row)
    sums = [field.scalar(s).constant() for s in symmetric_functions(field.matrix(square))]
    if any(s is None for s in sums):
        raise OutOfReach("the part of the walks that their states cannot reach needs a root of a parameter")
    x = field.constants.join(field_of(parameters=["x"])).parameter("x")
    polynomial = x.field.one
    for k, s in enumerate(sums):
        polynomial = polynomial * x - (-1) ** k * s
    for value in real_zeros(norm(polynomial, 0)):
        if value > 0:
            larger = field.join(value.field)
            shift = larger.matrix([[value]] * len(square)).as_diagonal()
            if vectors := larger.numbers(nullspace(larger, larger.matrix(square) - shift)):
                return value, vectors[0]
    raise Mismatch


def phase_power(first: Side, second: Side) -> tuple[int, Number]:
    """A g > 0 and the g-th power of the phase, from the inner products of vectors of different lengths."""
    period, power = 0, ONE
    met: dict[Hashable, list[Pair]] = {}
    for vertex, pair, new in Matching(first, second).spread(Pair(first.state, second.state), ONE):
        for old in met.setdefault(vertex, []):
            gap = pair.length - old.length
            if (gap % period if period else gap) and (product := inner(old.x, pair.x)):
                ratio = inner(old.y, pair.y) / product
                if ratio * ratio.conjugate() != 1:
                    raise Mismatch
                while gap:  # Euclid's algorithm, on the exponents
                    period, power, gap, ratio = gap, ratio, period % gap, power / ratio ** (period // gap)
        if period == 1:
            break
        if new:
            met[vertex].append(pair)
    return period, power


def phases(first: Side, second: Side) -> Iterator[Number]:
    """Each phase that the reachable part allows, those that need no root first."""
    period, power = phase_power(first, second)
    edge, entry = next(iter(first.columns[0].items()))
    guesses = [ONE, second.columns[0].get(edge, ZERO) / entry]
    root = power if period == 1 else next((x for x in guesses if x**period == power), None)
    root = root or principal_root(power, period)
    for k in range(period):
        yield root * phase(Fraction(2 * k, period))


def changes(first: Side, second: Side) -> Iterator[tuple[Number, list[Vector]]]:
    """Phases with the rows of a W, one of which is right if any is. Raises `OutOfReach` if it cannot say."""
    try:
        with suppress(Mismatch):
            for turn in phases(first, second):
                with suppress(Mismatch):
                    yield turn, Matching(first, second).completed(turn.conjugate())
    except InputError as error:
        raise OutOfReach("it needs a root of a parameter, or numbers of too high a degree") from error

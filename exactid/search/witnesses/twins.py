"""Valid models with the same process as a given HMM or Mealy model.

Each construction is a curve of equivalent models through the given one. It can be followed a little way if
it makes no probability of 0 negative, and the longest of a few round steps that stays valid is taken.
Directions have coprime integer coefficients, so that round steps keep decimals decimal.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, count, islice, permutations, product
from typing import NamedTuple

from exactid.fields.field import Field, Number
from exactid.fields.linear import nullspace
from exactid.fields.sparse import primitive
from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.subspace import emission_classes
from exactid.kernel.views import supports
from exactid.search.forms import in_basis, is_nonnegative
from exactid.search.structure.support import reachable_states
from exactid.search.witnesses.reduction import LEFT, RIGHT, Reducer, reduce_to_minimal

Curve = Callable[[Fraction], Process]

# Along a line, a sum of squares takes each value at most twice, so one of two steps changes it.
STEPS_A_CURVE = 2
MAX_CURVES = 40
MAX_PAIRS = 250_000


class Candidate(NamedTuple):
    """`states` are those that the construction is about, if any."""

    process: Process
    construction: str
    states: tuple[int, ...] = ()


def round_steps() -> Iterator[Fraction]:
    yield from (Fraction(1, below) for below in (2, 5, 10, 20, 50))
    yield from (Fraction(1, 10 ** (2 + k + k**3 // 100)) for k in count())


def follow(curve: Curve, construction: str, states: tuple[int, ...] = ()) -> Iterator[Candidate]:
    for twin in islice(filter(is_nonnegative, map(curve, round_steps())), STEPS_A_CURVE):
        yield Candidate(twin, construction, states)


class TwinSearch:
    def __init__(self, process: Process, field: Field) -> None:
        self.process, self.field, self.size = process, field, process.size
        self.identity = Matrix.identity(field.ring, process.size)

    @cached_property
    def wide(self) -> Matrix:
        """The moves side by side, so that each row is a law."""
        return beside(self.process.moves)

    @cached_property
    def allowed(self) -> list[set[int]]:
        return supports(self.wide)

    def quick(self) -> Iterator[Candidate]:
        """The constructions that need no linear algebra."""
        state = min(set(range(self.size)) - reachable_states(self.process), default=None)
        if state is not None and (curve := self._along_unreached(self.identity.take([state]))):
            yield from follow(curve, "unreachable", (state,))
        for curve, pair in islice(self._mixings(), MAX_CURVES):
            yield from follow(curve, "mixing", pair)

    def hidden(self, reducer: Reducer) -> Iterator[Candidate]:
        """The constructions for a model that is not minimal."""
        if found := reducer.reduction([RIGHT], graded=False):
            for curve in islice(self._along_unobserved(found[0]["basis"].transposed()), MAX_CURVES):
                yield from follow(curve, "unobservable")
        if found := reducer.reduction([LEFT], graded=False):
            process, laws = self.process, found[0]["basis"]
            if emission := process.emission:
                laws = stack([laws @ process.emitting(emission, a) for a in range(emission.width)])
            unreached = nullspace(self.field, laws)
            for i in range(min(unreached.height, MAX_CURVES)):
                if along := self._along_unreached(unreached.take([i])):
                    yield from follow(along, "unreached")
        for curve, pair in islice(self._exchanges(), MAX_CURVES):
            yield from follow(curve, "exchange", pair)
        if reduce_to_minimal(self.process, self.field)[0].size == 1:
            yield from (Candidate(twin, "memoryless") for twin in self._memoryless())

    def _memoryless(self) -> Iterator[Process]:
        """The symbols are independent, so every state may emit by their law and stay where it is."""
        process, law = self.process, self.process.initial @ self.process.endings
        emission = process.emission and law.take([0] * self.size)
        moves = [self.identity.times(law.columns([a])) for a in range(law.width)]
        moves = [self.identity] if emission else moves
        for start in self.identity.take([0]), Matrix.constant(law.ring, Fraction(1, self.size), 1, self.size):
            yield Process(process.alphabet, start, moves, process.final, emission)

    def _exchanges(self) -> Iterator[tuple[Curve, tuple[int, int]]]:
        """Two states that are always entered in one ratio act only through the sum of their E ⊗ M."""
        process = self.process
        if process.emission is None:
            return
        groups: dict[Hashable, list[tuple[int, Number]]] = {}
        entering = self.field.entries(stack([process.initial, process.moves[0]]).transposed())
        for state, column in enumerate(entering):
            if column:
                scale = column[min(column)]
                ratios = frozenset((k, x / scale) for k, x in column.items())
                groups.setdefault(ratios, []).append((state, scale))
        emits = supports(process.emission)
        for (i, ours), (j, theirs) in chain.from_iterable(permutations(g, 2) for g in groups.values()):
            for sign, possible in (1, emits[j] <= emits[i]), (-1, self.allowed[i] <= self.allowed[j]):
                if possible:
                    yield partial(self._exchanged, process.emission, i, j, ours / theirs, sign), (i, j)

    def _exchanged(
        self, emission: Matrix, i: int, j: int, ratio: Number, sign: int, step: Fraction
    ) -> Process:
        """State i hands t·Eⱼ ⊗ Mᵢ to state j, and the two are entered as often as their new masses say."""
        process, field = self.process, self.field
        t = field.number(sign * step) / (1 + ratio)
        masses = {i: 1 - t, j: 1 + t * ratio}

        def changed(rows: dict[int, dict[int, Number]]) -> Matrix:
            return field.sparse([rows.get(k, {k: field.one}) for k in range(self.size)], self.size)

        scales = changed({k: {k: mass} for k, mass in masses.items()})
        emission = changed({i: {i: 1 / masses[i], j: -t / masses[i]}}) @ emission
        move = changed({j: {j: 1 / masses[j], i: t * ratio / masses[j]}}) @ process.moves[0] @ scales
        return Process(process.alphabet, process.initial @ scales, [move], process.final, emission)

    def _moved(self, column: Matrix, row: Matrix, step: Fraction) -> Process:
        """With step·column·row added to the moves side by side."""
        process, size = self.process, self.size
        wide = self.wide + column @ row.times(step)
        moves = [wide.columns(range(start, start + size)) for start in range(0, wide.width, size)]
        return Process(process.alphabet, process.initial, moves, process.final, process.emission)

    def _started(self, row: Matrix, step: Fraction) -> Process:
        process = self.process
        start = process.initial + row.times(step)
        return Process(process.alphabet, start, process.moves, process.final, process.emission)

    def _along_unreached(self, direction: Matrix) -> Curve | None:
        """Every law that meets the moves is orthogonal to c, so adding c·(eⱼ − eₖ) changes nothing."""
        entries, everywhere = self.field.entries(direction)[0], set(range(self.wide.width))
        gaining, losing = (
            everywhere.intersection(*(self.allowed[i] for i, x in entries.items() if x.sign() == sign))
            for sign in (-1, 1)
        )
        for k, j in product(sorted(losing), sorted(gaining)):
            if j != k:
                row = Matrix(self.field.ring, self.wide.width, [{j: 1, k: -1}])
                return partial(self._moved, primitive(direction).transposed(), row)
        return None

    def _along_unobserved(self, vectors: Matrix) -> Iterator[Curve]:
        """A row that annihilates every word's vector can be added to the start or to any row of a move."""
        unobserved = nullspace(self.field, vectors)
        signed = [unobserved.take([i]).times(sign) for i in range(unobserved.height) for sign in (1, -1)]
        negative = [{j for j, x in self.field.entries(row)[0].items() if x.sign() < 0} for row in signed]

        def fitting(support: set[int]) -> Matrix | None:
            row = next((row for row, states in zip(signed, negative, strict=True) if states <= support), None)
            if row is None and unobserved.height > 1 and len(support) > 1:
                inside = nullspace(self.field, vectors.columns(sorted(support)))
                row = inside.take([0]) @ self.identity.take(sorted(support)) if inside.height else None
            return row and primitive(row)

        if row := fitting(supports(self.process.initial)[0]):
            yield partial(self._started, row)
        for letter, move in enumerate(self.process.moves):
            for state, support in enumerate(supports(move)):
                if row := fitting(support):
                    padded = row.padded(letter * self.size, self.wide.width - (letter + 1) * self.size)
                    yield partial(self._moved, self.identity.columns([state]), padded)

    def _mixable(self) -> Iterator[tuple[int, int]]:
        """Mixing keeps the form diag(emissions)·M only for states that emit alike or move alike."""
        process = self.process
        labellings: list[Sequence[Hashable]] = [emission_classes(process)]
        if process.emission:
            move = process.moves[0].reduced()
            labellings.append([(move.denominators[i], frozenset(x.items())) for i, x in enumerate(move.rows)])
        groups: dict[Hashable, list[int]] = {}
        # States with the same zeros are the likeliest to mix, so they become neighbours and go first.
        for state in sorted(range(self.size), key=lambda state: sorted(self.allowed[state])):
            for kind, labels in enumerate(labellings):
                groups.setdefault((kind, labels[state]), []).append(state)
        large = [group for group in groups.values() if len(group) > 1]
        for gap in range(1, max(map(len, large), default=0)):
            for i, j in chain.from_iterable(zip(group, group[gap:], strict=False) for group in large):
                yield from ((i, j), (j, i))

    def _mixings(self) -> Iterator[tuple[Curve, tuple[int, int]]]:
        process = self.process
        emits = supports(process.emission) if process.emission else [set()] * self.size
        entering: list[set[tuple[int, int]]] = [set() for _ in range(self.size)]
        for letter, matrix in enumerate([*process.moves, process.initial]):
            for source, targets in enumerate(supports(matrix)):
                for target in targets:
                    entering[target].add((letter, source))
        corners = range(len(process.moves))
        for i, j in islice(self._mixable(), MAX_PAIRS):
            # A forward step takes some of row j from row i, and a backward step some of column i from j.
            taken = (self.allowed[j] - self.allowed[i], entering[i] - entering[j])
            forward = emits[j] <= emits[i] and all(column % self.size == j for column in taken[0])
            backward = all(source == i and letter in corners for letter, source in taken[1])
            for sign, possible in (1, forward), (-1, backward):
                if possible and all(self._corner_holds(move, i, j, sign) for move in process.moves):
                    yield partial(self._mixed, i, j, sign), (i, j)

    def _corner_holds(self, move: Matrix, i: int, j: int, sign: int) -> bool:
        """Mixing turns entry (i, j) into a positive multiple of xᵢⱼ + t·(xᵢᵢ − xⱼⱼ) − t²·xⱼᵢ."""
        (ii, ij), (ji, jj) = ([self.field.scalar(move, r, c) for c in (i, j)] for r in (i, j))
        return bool(ij) or (ii - jj).sign() == sign or (ii == jj and not ji)

    def _mixed(self, i: int, j: int, sign: int, step: Fraction) -> Process:
        """Conjugated by S = I + t·eᵢ(eⱼ − eᵢ), which fixes the final vector."""
        t, rows = sign * step, [{j: 1, i: -1} if k == i else {} for k in range(self.size)]
        shear = Matrix(self.field.ring, self.size, rows)
        forth, back = self.identity + shear.times(t), self.identity - shear.times(t / (1 - t))
        return in_basis(self.process, back, forth)

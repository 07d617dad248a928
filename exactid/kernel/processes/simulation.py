"""How far apart two processes can get, if each step of one nearly imitates a step of the other.

The distance at length L is half the sum of |p(w) − q(w)| over the words of that length. Write the processes
as (α, T, η) and (β, U, ζ), let S be any matrix, and δ(w) = α·T(w)·S − β·U(w). Then

    δ(wa) = δ(w)·U(a) + α·T(w)·R(a), with R(a) = T(a)·S − S·U(a),
    p(w) − q(w) = δ(w)·ζ + α·T(w)·(η − S·ζ).

So p − q is a sum of terms, one for the start, one for each step and one for the end. `Sizes` bounds what
stands before and after the residual in each. The signs of S play no part.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from math import ceil, isqrt
from operator import add, mul
from typing import Any

from exactid.kernel.processes.ergodicity import MARKOV_TYPES, reached, total_step
from exactid.kernel.processes.fixed_point import FixedPoint
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.rounding import Rounding
from exactid.kernel.reading import read_flag, read_index, read_matrix
from exactid.kernel.terms import COLUMN
from exactid.kernel.theorem import require

SIZE_BITS = 400
MAX_GROWTH = 1 << 1000


class Sizes:
    """Two bounds for any model within the rounding, with the words w of any one length up to `length`.

    `before` bounds the sum of ‖α·T(w)‖₁, and `after` that of |entry i of T(w)·η|, for each i.

    For a Markov model both are 1. For a quantum model, α·T(w) has the Euclidean length of a density
    matrix, which is at most its trace p(w). One of its coordinates stands for a Hermitian matrix of trace
    norm at most √2, which no measurement enlarges. For an automaton, take absolute values throughout.
    """

    def __init__(self, kind: str, rounding: Rounding, length: int) -> None:
        self.kind, self.rounding = kind, rounding
        self.before = self.after = Fraction(1)
        self.is_finite = True
        if kind == "automaton":
            start, *moves, end = (FixedPoint.of(part.largest(), SIZE_BITS) for part in rounding.parts)
            growth = power_above(reduce(add, moves).norm() if moves else Fraction(0), length)
            self.is_finite = growth is not None
            self.before, self.after = (part.norm() * (growth or 0) for part in (start, end))
        elif kind not in MARKOV_TYPES:
            require(kind.startswith("quantum"), "a model does not emit symbols")
            self.before, self.after = Fraction(isqrt(rounding.process.size) + 1), Fraction(3, 2)

    def drift(self, length: int) -> Fraction | None:
        """A bound on the distance from the model to any other within its rounding. Here S = I.

        If a state emits and then moves, each by a law, the errors of the two laws add up.
        """
        if not self.rounding.bounds:
            return Fraction(0)
        radii = [FixedPoint.of(part.radius.row_sums(), SIZE_BITS) for part in self.rounding.parts]
        start, end = radii[0].norm(), radii.pop(1 + len(self.rounding.process.moves)).norm()
        step = reduce(add, radii[1:]).norm() if radii[1:] else 0
        total = self.after * (start + length * self.before * step) + self.before * end
        return total / 2 if self.is_finite else None


def power_above(base: Fraction, exponent: int) -> Fraction | None:
    """A bound on every power up to the exponent, or None if it would be huge."""
    unit = 1 << SIZE_BITS
    factor, power = max(unit, ceil(base * unit)), unit
    for digit in f"{exponent:b}":
        power = -(-power * power * (factor if digit == "1" else unit) // unit**2)
        if power > MAX_GROWTH * unit:
            return None
    return Fraction(power, unit)


def fixed_steps(process: Process, bits: int) -> list[FixedPoint]:
    """Each T(a)."""
    moves = [FixedPoint.of(move, bits) for move in process.moves]
    if process.emission is None:
        return moves
    emission = FixedPoint.of(process.emission, bits)
    return [emission.diagonal(a) @ moves[0] for a in range(emission.width)]


def letter_residuals(source: Process, target: Process, matrix: FixedPoint) -> list[Fraction]:
    """For each state i, a bound rᵢ on the sum over the letters of ‖row i of R(a)‖₁."""
    pairs = zip(fixed_steps(source, matrix.bits), fixed_steps(target, matrix.bits), strict=True)
    residuals = [Fraction(0)] * source.size
    for own, other in pairs:
        residuals = list(map(add, residuals, (own @ matrix - matrix @ other).row_bounds()))
    return residuals


def emission_residuals(
    source: Process, target: Process, matrix: FixedPoint, support: Sequence[set[int]]
) -> list[Fraction]:
    """The same where states emit by the laws E and F and move by M and N, at no cost for each letter.

    Row i of R(a) is E(i, a)·(M·S − S·N)ᵢ + Σⱼ S(i, j)·(E(i, a) − F(j, a))·Nⱼ. So two states that S pairs
    cost the distance between their emissions.
    """
    parts = [source.emission, *source.moves, target.emission, *target.moves]
    require(source.emission and target.emission, "the states of a model do not emit")
    emit, move, other_emit, other_move = (FixedPoint.of(m, matrix.bits) for m in parts if m)
    residuals = (move @ matrix - matrix @ other_move).row_bounds()
    scale = other_move.norm() / (1 << matrix.bits)
    for i, columns in enumerate(support):
        costs = (emit.take([i] * len(columns)) - other_emit.take(columns)).row_bounds()
        shares = [abs(matrix.rows[i].get(j, 0)) + matrix.error for j in columns]
        residuals[i] += scale * sum(map(mul, shares, costs))
    return residuals


def expected_total(chain: Process, costs: Sequence[Fraction], length: int, steps: int, bits: int) -> Fraction:
    """A bound on the sum of α·Mᵗ·costs over t < length, for a Markov model with M = ΣT(a).

    The first terms are worked out. A step averages, so no later term passes the largest entry of Mᵗ·costs
    in a state that can be reached.
    """
    step = total_step(chain)
    ahead = [{key & COLUMN for key in row} for row in step.rows]
    states = reached({key & COLUMN for key in chain.initial.rows[0]}, ahead, set())
    start, move = FixedPoint.of(chain.initial, bits), FixedPoint.of(step, bits)

    def times(matrix: FixedPoint, column: list[int]) -> list[int]:
        slack = matrix.error * max(column)
        sums = (sum(map(mul, row.values(), map(column.__getitem__, row))) for row in matrix.rows)
        return [(total + slack >> bits) + 1 for total in sums]

    column, total = [ceil(cost * (1 << bits)) for cost in costs], 0
    for _ in range(steps):
        total, column = total + times(start, column)[0], times(move, column)
    return Fraction(total + (length - steps) * max(column[i] for i in states), 1 << bits)


def simulation_bound(
    processes: Sequence[Process], sizes: Sequence[Sizes], length: int, proof: dict[str, Any], bits: int
) -> Fraction | None:
    """An upper bound on the distance of two aligned processes."""
    first = read_index(proof["source"], "the source", 2)
    source, target, own, other = processes[first], processes[1 - first], sizes[first], sizes[1 - first]
    exact = read_matrix(proof["matrix"], source.ring, "the simulation", source.size, target.size)
    matrix = FixedPoint.of(exact, bits)
    if read_flag(proof["emissions"], "emissions"):
        support = [{key & COLUMN for key in row} for row in exact.rows]
        residuals = emission_residuals(source, target, matrix, support)
    else:
        residuals = letter_residuals(source, target, matrix)
    steps = read_index(proof["steps"], "the number of steps", length + 1)
    if own.kind in MARKOV_TYPES:
        on_the_way = expected_total(source, residuals, length, steps, bits)
    else:
        on_the_way = length * own.before * max(residuals, default=0)
    start = FixedPoint.of(source.initial, bits) @ matrix - FixedPoint.of(target.initial, bits)
    end = FixedPoint.of(source.final, bits) - matrix @ FixedPoint.of(target.final, bits)
    total = other.after * (start.norm() + on_the_way) + own.before * end.norm()
    return total / 2 if own.is_finite and other.is_finite else None

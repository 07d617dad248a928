"""Bounds on the total variation at any length, from a list of proofs that each give one bound or both."""

from collections.abc import Callable, Sequence
from decimal import MAX_EMAX, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from functools import reduce
from math import ceil, isqrt
from operator import add
from typing import Any, NamedTuple

from exactid.kernel.processes.distance import exact_distance, read_claimed_length
from exactid.kernel.processes.ergodicity import change
from exactid.kernel.processes.fixed_point import FixedPoint
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process, aligned, difference
from exactid.kernel.processes.rounding import read_roundings, spell_errors, spell_pair
from exactid.kernel.processes.simulation import SIZE_BITS, Sizes, fixed_steps, simulation_bound
from exactid.kernel.reading import read_index, read_integer, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction
from exactid.kernel.theorem import Theorem, chosen, require

STATED_DIGITS = 12
MAX_PLACES = 10_000


class Compared(NamedTuple):
    """Two aligned processes, and the length of the claim."""

    processes: Sequence[Process]
    sizes: Sequence[Sizes]
    length: int

    def read_length(self, data: Any) -> int:
        length = read_integer(data, "a proof's length")
        require(0 <= length <= self.length, "a proof's length is negative or past the claim's")
        return length


class Finding(NamedTuple):
    """Bounds on the distance at a length, for the numbers as they stand."""

    length: int
    lower: Fraction
    upper: Fraction | None


def read_places(proof: dict[str, Any], keys: str, optional: str = "") -> int:
    read_object(proof, "a proof", f"method bits {keys}", optional)
    return read_index(proof["bits"], "bits", MAX_PLACES)


def by_simulation(pair: Compared, proof: dict[str, Any]) -> Finding:
    bits = read_places(proof, "source matrix emissions steps")
    return Finding(pair.length, Fraction(0), simulation_bound(*pair, proof, bits))


def by_exact_sum(pair: Compared, proof: dict[str, Any]) -> Finding:
    """As for a claim of the exact distance."""
    length = pair.read_length(read_object(proof, "a proof", "method length witness")["length"])
    total = FixedPoint.of(exact_distance(difference(*pair.processes), length, proof["witness"])[0], SIZE_BITS)
    return Finding(length, Fraction(total.sizes[0] - total.error, 1 << SIZE_BITS), total.norm())


def by_words(pair: Compared, proof: dict[str, Any]) -> Finding:
    """Every word is a prefix and a suffix. A prefix whose row is dropped has a row within the error of 0."""
    bits = read_places(proof, "prefix suffix")
    prefix, suffix = pair.read_length(proof["prefix"]), pair.read_length(proof["suffix"])
    length, process = pair.read_length(prefix + suffix), difference(*pair.processes)
    require(process.alphabet, "there are no symbols")
    steps = fixed_steps(process, bits)
    rows, columns = FixedPoint.of(process.initial, bits), FixedPoint.of(process.final, bits)
    for _ in range(prefix):
        rows = FixedPoint.above(*(rows @ step for step in steps))
        rows = rows.take(i for i, row in enumerate(rows.rows) if row)
    for _ in range(suffix):
        columns = FixedPoint.left_of(*(step @ columns for step in steps))
    weights = rows @ columns
    total, error = sum(weights.sizes), weights.error * len(steps) ** prefix
    return Finding(length, Fraction(total - error, 2 << bits), Fraction(total + error, 2 << bits))


def by_phases(pair: Compared, proof: dict[str, Any]) -> Finding:
    """Cut a word into blocks, and let φ be the product of a complex number of modulus at most 1 for each.

    Then |Σ φ(w)·(p(w) − q(w))| is at most twice the distance. With z(b) the number of the block b, and
    W = Σ z(b)·T(b), the sum of φ·p is α·W^count·η, which takes few squarings at any length.
    """
    bits = read_places(proof, "block count phases", "eigenvectors")
    block, count = pair.read_length(proof["block"]), pair.read_length(proof["count"])
    length, first = pair.read_length(block * count), pair.processes[0]
    require(length and first.alphabet, "there are no blocks")
    phases = read_phases(proof["phases"], first.ring, len(first.alphabet) ** block, bits)
    if "eigenvectors" in proof:
        found = zip(
            pair.processes, pair.sizes, read_list(proof["eigenvectors"], "eigenvectors", 2), strict=True
        )
        means = [mean_by_eigenvector(*each, phases, block, count) for each in found]
    else:
        means = [mean_by_squaring(process, phases, block, count) for process in pair.processes]
    gap = means[0] - means[1]
    modulus = isqrt(sum(x * x for x in gap.rows[0].values()))
    return Finding(length, Fraction(modulus - gap.error, 2 << bits), None)


def read_phases(data: Any, ring: Ring, count: int, bits: int) -> FixedPoint:
    """Complex numbers in the unit disc, each as a row (x, y)."""
    phases = read_matrix(data, ring, "the phases", count, 2)
    require(all(x * x + y * y <= 1 for x, y in phases.fractions()), "a phase has a modulus above 1")
    return FixedPoint.of(phases, bits)


def times_power(row: FixedPoint, matrix: FixedPoint, exponent: int) -> FixedPoint:
    """Both are complex, with the imaginary part to the right of the real one."""
    for place in range(exponent.bit_length()):
        square = matrix.above(matrix.times_i())
        if exponent >> place & 1:
            row @= square
        if exponent >> place + 1:
            matrix @= square
    return row


def mean_by_squaring(process: Process, phases: FixedPoint, block: int, count: int) -> FixedPoint:
    blocks = steps = fixed_steps(process, phases.bits)
    for _ in range(block - 1):
        blocks = [before @ step for before in blocks for step in steps]
    numbers = [phases.take([b] * process.size) for b in range(len(blocks))]
    x, y = (reduce(add, (z.diagonal(k) @ t for z, t in zip(numbers, blocks, strict=True))) for k in (0, 1))
    start, end = FixedPoint.of(process.initial, phases.bits), FixedPoint.of(process.final, phases.bits)
    row = times_power(start.left_of(start.zero()), x.left_of(y), count)
    return row @ end.left_of(end.zero()).above(end.zero().left_of(end))


def mean_by_eigenvector(
    process: Process, sizes: Sizes, data: Any, phases: FixedPoint, block: int, count: int
) -> FixedPoint:
    """For a large model. With any v and |λ| ≤ 1, and m the count,

    α·Wᵐ·η − λᵐ·α·v = α·Wᵐ·(η − v) + Σ λ^(m−1−j)·α·Wʲ·(W·v − λ·v), over j < m.

    No α·Wʲ has an absolute sum above `sizes.before`.
    """
    bits, ring = phases.bits, process.ring
    read_object(data, "an eigenvector", "vector value")
    require(sizes.is_finite, "an automaton's weights grow too fast")
    columns = vector = FixedPoint.of(
        read_matrix(data["vector"], ring, "an eigenvector", process.size, 2), bits
    )
    value, steps = read_phases(data["value"], ring, 1, bits), fixed_steps(process, bits)
    for _ in range(block):
        columns = FixedPoint.left_of(*(step @ columns for step in steps))
    blocks = len(phases.rows)
    turns = phases.above(phases.times_i()).take(b + part for b in range(blocks) for part in (0, blocks))
    miss = columns @ turns - vector @ value.above(value.times_i())
    end = FixedPoint.of(process.final, bits)
    error = sizes.before * (count * miss.norm() + (end.left_of(end.zero()) - vector).norm())
    mean = times_power(FixedPoint.of(process.initial, bits) @ vector, value, count)
    return mean.holding(mean.rows, mean.error + 2 * ceil(error * (1 << bits)))


DISTANCE_PROOFS: dict[str, Callable[[Compared, dict[str, Any]], Finding]] = {
    "simulation": by_simulation,
    "sum": by_exact_sum,
    "words": by_words,
    "phases": by_phases,
}


def check_distance_bounds(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """A proof's bounds widen by how far rounding can move each model, by the triangle inequality.

    Where the weight of a word is the sum of those of its extensions, the distance never falls as the
    length grows, so a lower bound at a shorter length holds too. An automaton is checked for that, but those
    within its rounding need not have it, so they are compared with it at the full length.
    """
    length = read_claimed_length(read_object(claim, "the claim", "kind models length", "errors"), ring)
    roundings = read_roundings({"errors": [None, None], **claim}, read_processes(claim, ring, 2))
    sizes = [
        Sizes((rounding.source or model)["type"], rounding, length)
        for model, rounding in zip(claim["models"], roundings, strict=True)
    ]
    pair = Compared(aligned(*(rounding.process for rounding in roundings)), sizes, length)
    automata = [each.rounding.process for each in sizes if each.kind == "automaton"]
    lowers, uppers = [Fraction(0)], [] if automata else [Fraction(1)]
    for proof in read_list(witness, "the list of proofs"):
        method = proof.get("method") if isinstance(proof, dict) else None
        found = chosen(DISTANCE_PROOFS, method, "a proof's method")(pair, proof)
        if found.length < length:
            require(all(map(sums_to_its_prefix, automata)), "a longer word might tell less")
        first, second = (each.drift(length if automata else found.length) for each in sizes)
        if first is not None and second is not None:
            lowers.append(found.lower - first - second)
            if found.upper is not None and found.length == length:
                uppers.append(found.upper + first + second)
    lower = stated(max(lowers), ROUND_FLOOR)
    upper = stated(min(uppers), ROUND_CEILING) if uppers else None
    subject = "any two models within the roundings of " if "errors" in claim else ""
    statement = (
        f"Half the sum of the absolute differences of {subject}{spell_pair(roundings)} on the words of "
        f"length {spell_fraction(length)} is at least {lower}"
        + ("." if upper is None else f" and at most {upper}.")
    )
    if "errors" in claim:
        statement += spell_errors(roundings)
    return Theorem(statement, {"lower": Fraction(lower), "upper": None if upper is None else Fraction(upper)})


def sums_to_its_prefix(process: Process) -> bool:
    return (change(process) @ process.final).is_zero()


def stated(bound: Fraction, direction: str) -> Decimal:
    return Context(STATED_DIGITS, direction, Emax=MAX_EMAX).divide(bound.numerator, bound.denominator)

"""The total variation between two models at a length, and their greatest gap on a word up to it."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import Any, NamedTuple

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.meaning import read_processes
from exactid.kernel.processes.process import Process, difference
from exactid.kernel.processes.subspace import prove_zero, prove_zero_below
from exactid.kernel.reading import read_integer, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction, spell_number, spell_symbols
from exactid.kernel.terms import Terms, by_column, combination, scaled_row
from exactid.kernel.theorem import Theorem, require

WEIGHTS_AT_ONCE = 1 << 16


class Rays(NamedTuple):
    """The words of one length, in classes whose vectors are positive multiples of one row of `vectors`.

    Over `scale`, a class's multiples add up to its total, and the greatest is its peak. Its trail is a word
    that has the peak, as nested pairs (trail, letter).
    """

    vectors: Matrix
    totals: list[int]
    peaks: list[int]
    trails: list[Any]
    scale: int = 1
    prolific: bool = True  # the last step multiplied the classes, and hardly any merged

    def grown(self, images: Iterable[Matrix]) -> Rays:
        """The next length, from the images of the vectors under each letter."""
        images = list(images)
        common = lcm(*{d for image in images for d in image.denominators})
        classes: dict[object, list[Any]] = {}
        for letter, image in enumerate(images):
            for i, row in enumerate(image.rows):
                if row:
                    content = gcd(*row.values())
                    ray = row if content == 1 else {key: value // content for key, value in row.items()}
                    factor = content * (common // image.denominators[i])
                    entry = classes.setdefault(frozenset(ray.items()), [ray, 0, 0, None])
                    entry[1] += self.totals[i] * factor
                    if self.peaks[i] * factor > entry[2]:
                        entry[2:] = self.peaks[i] * factor, (self.trails[i], letter)
        rows, totals, peaks, trails = ([entry[k] for entry in classes.values()] for k in range(4))
        words = sum(sum(map(bool, image.rows)) for image in images)
        prolific = 2 * len(rows) >= 3 * len(self.totals) and 10 * len(rows) >= 9 * words
        vectors = Matrix(self.vectors.ring, self.vectors.width, rows)
        return Rays(vectors, totals, peaks, trails, self.scale * common, prolific)


def trail_letters(trail: Any) -> list[int]:
    """The last letter comes first."""
    letters = []
    while trail:
        trail, letter = trail
        letters.append(letter)
    return letters


def weighted_sizes(row: Terms, right: Rays, ring: Ring) -> tuple[Terms, Terms, int]:
    """For a row x that is not 0: Σ total(j)·|x(j)|, the greatest peak(j)·|x(j)|, and its j."""
    if ring.is_rational:
        sizes = list(map(abs, row.values()))
        gaps = list(map(mul, sizes, map(right.peaks.__getitem__, row)))
        total, top = sum(map(mul, sizes, map(right.totals.__getitem__, row))), max(gaps)
        return {0: total}, {0: top}, list(row)[gaps.index(top)]
    entries = {j: scaled_row(x, ring.sign(x)) for j, x in by_column(row).items()}
    best: tuple[Terms, int] = {}, 0
    for j, x in entries.items():
        if ring.sign(combination({0: right.peaks[j], 1: -1}, {0: x, 1: best[0]})) > 0:
            best = scaled_row(x, right.peaks[j]), j
    return combination({j: right.totals[j] for j in entries}, entries), *best


class Cut:
    """The words of one length, each cut into a prefix and a suffix, whose vectors multiply to its weight.

    Within a pair of classes the absolute weights add up to |product|·total·total, and the greatest is
    |product|·peak·peak. That holds wherever the words are cut; the choice of a side only saves work.
    """

    def __init__(self, process: Process) -> None:
        self.process = process
        seed = Rays(process.initial, [1], [1], [None])
        self.left = seed.grown([process.initial])._replace(trails=[None], prolific=False)
        self.right = seed.grown([process.final.transposed()])._replace(trails=[None], prolific=True)
        self.columns = self.right.vectors.transposed()

    @property
    def has_words(self) -> bool:
        return bool(self.left.totals and self.right.totals)

    @property
    def grows_backwards(self) -> bool:
        left, right = self.left, self.right
        return left.prolific and (not right.prolific or len(right.totals) < len(left.totals))

    def lengthen(self) -> None:
        process, left = self.process, self.left
        if self.grows_backwards:
            self.right = self.right.grown(image.transposed() for image in process.images(self.columns))
            self.columns = self.right.vectors.transposed()
        else:
            self.left = left.grown(process.after(left.vectors, a) for a in range(len(process.alphabet)))

    def weigh(self) -> tuple[Matrix, Matrix, tuple[Any, Any]]:
        """The sum of the absolute weights, the greatest of them, and the two trails of its word."""
        left, right, ring = self.left, self.right, self.process.ring
        total: Terms = {}
        top: Terms = {}
        trails, count = (None, None), len(left.totals)
        step = WEIGHTS_AT_ONCE // (len(right.totals) + 1) + 16
        for start in range(0, count, step):
            weights = left.vectors.take(range(start, min(start + step, count))) @ self.columns
            for i, row in enumerate(weights.rows, start):
                if row:
                    size, peak, j = weighted_sizes(row, right, ring)
                    total = combination({0: 1, 1: left.totals[i]}, {0: total, 1: size})
                    if ring.sign(combination({0: left.peaks[i], 1: -1}, {0: peak, 1: top})) > 0:
                        top, trails = scaled_row(peak, left.peaks[i]), (left.trails[i], right.trails[j])
        below = [left.scale * right.scale]
        return Matrix(ring, 1, [total], below), Matrix(ring, 1, [top], below), trails


def add_up_words(process: Process, length: int) -> tuple[Matrix, Matrix, list[int]]:
    """The sum of the absolute weights at the length; the greatest up to it; a shortest word that has that."""
    cut = Cut(process)
    total, gap, best = cut.weigh()
    for _ in range(length):
        if not cut.has_words:
            break
        cut.lengthen()
        total, top, trails = cut.weigh()
        if (top - gap).sign() > 0:
            gap, best = top, trails
    return total, gap, trail_letters(best[0])[::-1] + trail_letters(best[1])


def exact_distance(process: Process, length: int, witness: Any) -> tuple[Matrix, Matrix, list[int]]:
    """With no witness the kernel adds up the words. A witness shows that the models agree on them all."""
    total, gap, letters = Matrix.constant(process.ring, 0), Matrix.constant(process.ring, 0), list[int]()
    if witness is None:
        total, gap, letters = add_up_words(process, length)
    elif isinstance(witness, dict) and "below" in witness:
        below = read_integer(read_object(witness, "the witness", "below layers")["below"], "below")
        require(length < below <= process.size, "the layers do not reach past the length")
        prove_zero_below(process, below, witness["layers"])
    else:
        prove_zero(process, witness)
    return total.times(Fraction(1, 2)).reduced(), gap.reduced(), letters


def read_claimed_length(claim: dict[str, Any], ring: Ring) -> int:
    length = read_integer(claim["length"], "the length")
    require(length >= 0, "the length is negative")
    require(not ring.parameters, "a distance needs values for the parameters")
    return length


def check_distance(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    length = read_claimed_length(read_object(claim, "the claim", "kind models length"), ring)
    process = difference(*read_processes(claim, ring, 2))
    total, gap, letters = exact_distance(process, length, witness)
    word = None if gap.is_zero() else [process.alphabet[a] for a in letters]
    statement = (
        f"Half the sum of the absolute differences of models 1 and 2 on the words of length "
        f"{spell_fraction(length)} is {spell_number(total)}. Their greatest difference on a word up to that "
        f"length is {spell_number(gap)}" + ("." if word is None else f", on {spell_symbols(word)}.")
    )
    return Theorem(statement, {"total_variation": total, "gap": gap, "word": word})

"""Proofs that two processes are far apart: all the words of a short length, or a statistic of long ones."""

from collections.abc import Iterator, Sequence
from math import isqrt
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from exactid.fields.field import Field
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.search.floats import Array, fixed_point
from exactid.search.proposal import Witness
from exactid.search.witnesses.float_process import FloatProcess

# These count the entries that the kernel handles. A million take it about a second.
STEPS_WORK = 1_500_000
WORDS_WORK = 300_000
BLOCK_WORK = 100_000
SQUARING_WORK = 500_000
MAX_WORD_LENGTH = 100
MAX_BLOCKS = 256
# Floats cannot follow more blocks, and gain little from more evidence.
MAX_COUNT = 10**12
ENOUGH_EVIDENCE = 10**8
LEAST_SCORE = 1e-13
POWER_STEPS = 60


class Trial(NamedTuple):
    """With `eigenvectors`, each is for one process, and has its eigenvalue as a last entry."""

    estimate: float
    block: int
    repeats: int
    angles: Array
    eigenvectors: list[Array] | None = None


def has_cheap_steps(pair: Sequence[FloatProcess]) -> bool:
    """Both proofs have the kernel write out each T(a)."""
    return sum(p.step_work for p in pair) <= STEPS_WORK


@np.errstate(all="ignore")
def words_proof(pair: Sequence[FloatProcess], length: int) -> Witness:
    """The longest words that are cheap to add up. Prefixes with no weight cost nothing."""
    letters, size, terms = pair[0].letters, sum(p.size for p in pair), sum(p.step_terms for p in pair)
    steps = [[csr_array(step != 0) for step in p.steps] for p in pair]
    rows = [csr_array(p.initial[None] != 0) for p in pair]
    prefix = suffix = work = 0
    while prefix + suffix < min(length, MAX_WORD_LENGTH):
        count, columns, filled = rows[0].shape[0], letters**suffix, sum(r.nnz for r in rows)
        backwards = columns * size < filled // 2
        # A step on many rows goes to FLINT, which takes in each matrix once.
        work += 20 * letters
        if backwards:
            work += terms // 2 + columns * letters * size
        else:
            in_flint, plainly = terms // 2 + filled * letters, filled * (terms // (size + 1) + letters)
            work += count * letters + min(in_flint, plainly)
        # The full length also gives an upper bound, so it is worth more.
        limit = WORDS_WORK * (5 if prefix + suffix in (0, length - 1) else 1)
        if not count or work + count * columns * (letters if backwards or filled > 4 * count else 1) > limit:
            break
        if backwards:
            suffix += 1
        else:
            rows = [vstack([r @ t for t in own], format="csr") for own, r in zip(steps, rows, strict=True)]
            possible = np.flatnonzero(np.diff(rows[0].indptr) + np.diff(rows[1].indptr))
            rows, prefix = [r[possible] for r in rows], prefix + 1
    bits = 80 + (letters ** (prefix + suffix)).bit_length()
    return {"method": "words", "bits": bits, "prefix": prefix, "suffix": suffix}


@np.errstate(all="ignore")
def phases_proof(pair: Sequence[FloatProcess], field: Field, length: int) -> Witness | None:
    """Each block turns a phase by its score, which is high where the first process makes it more often.

    The sum of many scores is about normal. Phases that turn by a radian for each standard deviation then
    show three quarters of the distance that this sum shows.
    """
    found = (trial for trial in trials(pair, length) if 0 < trial.estimate < 2)
    if (best := max(found, key=lambda trial: trial.estimate, default=None)) is None:
        return None
    bits = 38 + 3 * best.repeats.bit_length() // 2
    phases = in_the_disc(field, np.exp(1j * best.angles), np.ones(len(best.angles)), bits)
    proof = {"method": "phases", "bits": bits, "block": best.block, "count": best.repeats, "phases": phases}
    if best.eigenvectors:
        proof["eigenvectors"] = [
            {
                "vector": fixed_point(field, np.column_stack([x[:-1].real, x[:-1].imag])),
                "value": in_the_disc(field, x[-1:], abs(x[-1:]), bits),
            }
            for x in best.eigenvectors
        ]
    return proof


def trials(pair: Sequence[FloatProcess], length: int) -> Iterator[Trial]:
    entries, letters = sum(p.size**2 + 30 for p in pair), pair[0].letters
    squarings = SQUARING_WORK // (2 * entries) if all(p.size for p in pair) else 0
    visits = [p.visits(length, min(length, 200)) / length for p in pair]
    columns, size = [p.final[:, None] for p in pair], sum(p.size for p in pair)
    for block in range(1, min(length, 8) + 1):
        blocks, room = letters**block, BLOCK_WORK * (5 if block <= 2 else 1)
        if (blocks > MAX_BLOCKS and block > 2) or 10 * blocks * size > room:
            return
        columns = [p.extended(c) for p, c in zip(pair, columns, strict=True)]
        first, second = (x @ c for x, c in zip(visits, columns, strict=True))
        scores = np.nan_to_num((first - second) / (abs(first) + abs(second)))
        scores -= scores @ (first + second) / 2
        shift, variance = scores @ (first - second), scores**2 @ abs(first + second) / 2
        if not (variance > LEAST_SCORE**2 and shift > 0):
            continue
        count = int(max(1, min(length // block, MAX_COUNT, ENOUGH_EVIDENCE * variance / shift**2)))
        turn = min((count * variance) ** -0.5, np.pi / (count * shift))
        if count.bit_length() > squarings or blocks * entries > room:
            if blocks * sum(p.terms for p in pair) <= 200 * BLOCK_WORK:
                yield by_eigenvectors(pair, block, count, 0.85 * turn * scores)
            continue
        matrices = [p.extended(np.eye(p.size), block).reshape(p.size, blocks, p.size) for p in pair]
        for factor in (0.3, 0.6, 0.85, 1, 1.5):
            steps = (np.tensordot(np.exp(1j * factor * turn * scores), t, (0, 1)) for t in matrices)
            x, y = (
                p.initial @ np.linalg.matrix_power(w, count) @ p.final
                for p, w in zip(pair, steps, strict=True)
            )
            if max(abs(x), abs(y)) < 2:
                yield Trial(float(abs(x - y)) / 2, block, count, factor * turn * scores)


def by_eigenvectors(pair: Sequence[FloatProcess], block: int, count: int, angles: Array) -> Trial:
    """The steps hardly turn, so the final vector is near the leading eigenvector, and leads to it."""
    phases, means, error, found = np.exp(1j * angles), [], 0.0, []
    for p in pair:
        vector = p.final + 0j
        for _ in range(POWER_STEPS):
            image = p.extended(vector[:, None], block) @ phases
            value = (p.initial @ image) / (p.initial @ vector)
            miss = abs(image - value * vector).max(initial=0)
            if count * miss < 1e-9:
                break
            vector = image / value
        error += 1.5 * (count * miss + abs(vector - p.final).max(initial=0))
        means.append(p.initial @ vector * value**count)
        found.append(np.append(vector, value))
    return Trial(float(abs(means[0] - means[1]) - error) / 2, block, count, angles, found)


def in_the_disc(field: Field, numbers: Array, moduli: Array, bits: int) -> Matrix:
    """For each number a row (x, y) at about its angle, whose modulus is just under the given one and 1."""
    rows = []
    for number, modulus in zip(numbers.tolist(), moduli.tolist(), strict=True):
        radius = int(min(1, modulus) * 2**bits)
        y = max(-radius, min(radius, int(number.imag * 2**bits)))
        rows.append([isqrt(radius**2 - y * y) * (1 if number.real >= 0 else -1), y])
    return views.from_integers(field.ring, 2, rows, [1 << bits] * len(rows))

"""Proofs that two processes are far apart: all the words of a short length, or a statistic of long ones."""

from collections.abc import Iterator, Sequence
from math import isqrt

import numpy as np

from exactid.fields.field import Field
from exactid.kernel import views
from exactid.search.proposal import Witness
from exactid.search.witnesses.float_process import Array, FloatProcess

# These count the entries that the kernel handles. A million take it about a second.
WORDS_WORK = 300_000
BLOCK_WORK = 100_000
SQUARING_WORK = 1_000_000
MAX_WORD_LENGTH = 200
MAX_BLOCKS = 256
LEAST_COUNT = 256
# Floats cannot follow more blocks, and gain little from more evidence.
MAX_COUNT = 10**12
ENOUGH_EVIDENCE = 10**8
LEAST_SCORE = 1e-13


@np.errstate(all="ignore")
def words_proof(pair: Sequence[FloatProcess], length: int) -> Witness:
    """The longest words that are cheap to add up. Prefixes with no weight cost nothing."""
    letters, size = pair[0].letters, sum(p.size for p in pair)
    # A step on dense rows goes to FLINT, which takes in the matrix once.
    each = sum(p.step_terms for p in pair) // 2 + 20 * letters
    rows = [np.sign(abs(p.initial))[None] for p in pair]
    prefix = suffix = work = 0
    while prefix + suffix < min(length, MAX_WORD_LENGTH):
        count, columns = len(rows[0]), letters**suffix
        work += each + min(count, columns) * letters * size
        # The full length also gives an upper bound, so it is worth more.
        limit = WORDS_WORK * (3 if prefix + suffix in (0, length - 1) else 1)
        if work + count * columns * letters > limit:
            break
        if columns < count // 2 and (suffix == 0 or count > letters**prefix // 2):
            suffix += 1
        else:
            rows = [np.vstack([r @ abs(t) > 0 for t in p.steps]) for p, r in zip(pair, rows, strict=True)]
            possible = rows[0].any(axis=1) | rows[1].any(axis=1)
            rows, prefix = [r[possible] * 1.0 for r in rows], prefix + 1
    bits = 80 + (letters ** (prefix + suffix)).bit_length()
    return {"method": "words", "bits": bits, "prefix": prefix, "suffix": suffix}


@np.errstate(all="ignore")
def phases_proof(pair: Sequence[FloatProcess], field: Field, length: int) -> Witness | None:
    """Each block turns a phase by its score, which is high where the first process makes it more often.

    The sum of many scores is about normal. Phases that turn by a radian for each standard deviation then
    show three quarters of the distance that this sum shows.
    """
    if not all(p.is_dense and p.size for p in pair):
        return None
    best = max(trials(pair, length), key=lambda trial: trial[0], default=None)
    if best is None:
        return None
    _, block, count, angles = best
    bits = 38 + 3 * count.bit_length() // 2
    rows = [on_the_circle(angle, 1 << bits) for angle in angles.tolist()]
    phases = views.from_integers(field.ring, 2, rows, [1 << bits] * len(rows))
    return {"method": "phases", "bits": bits, "block": block, "count": count, "phases": phases}


def trials(pair: Sequence[FloatProcess], length: int) -> Iterator[tuple[float, int, int, Array]]:
    """The estimated bound, the length of a block, their count, and the angle of each."""
    entries, letters = sum(p.size**2 + 30 for p in pair), pair[0].letters
    most = min(MAX_COUNT, 2 ** min(64, SQUARING_WORK // (2 * entries)))
    if most < min(length, LEAST_COUNT):
        return
    visits = [p.visits(length, min(length, 200)) / length for p in pair]
    blocks = [np.eye(p.size)[None] for p in pair]
    for block in range(1, min(length, 8) + 1):
        if letters**block * entries > (BLOCK_WORK if block > 2 else 5 * BLOCK_WORK):
            return
        if letters**block > MAX_BLOCKS and block > 2:
            return
        blocks = [
            (before[:, None] @ np.array(p.steps)).reshape(-1, p.size, p.size)
            for p, before in zip(pair, blocks, strict=True)
        ]
        first, second = (t @ p.final @ x for p, t, x in zip(pair, blocks, visits, strict=True))
        scores = np.nan_to_num((first - second) / (abs(first) + abs(second)))
        scores -= scores @ (first + second) / 2
        shift, variance = scores @ (first - second), scores**2 @ abs(first + second) / 2
        if not (variance > LEAST_SCORE**2 and shift > 0):
            continue
        count = int(max(1, min(length // block, most, ENOUGH_EVIDENCE * variance / shift**2)))
        turn = min((count * variance) ** -0.5, np.pi / (count * shift))
        for factor in (0.3, 0.6, 0.85, 1, 1.5) if entries < 20_000 else (0.85,):
            angles = factor * turn * scores
            steps = (np.tensordot(np.exp(1j * angles), t, 1) for t in blocks)
            x, y = (
                p.initial @ np.linalg.matrix_power(w, count) @ p.final
                for p, w in zip(pair, steps, strict=True)
            )
            if max(abs(x), abs(y)) < 2:
                yield float(abs(x - y)) / 2, block, count, angles


def on_the_circle(angle: float, radius: int) -> tuple[int, int]:
    """A whole point at about that angle, just inside the circle."""
    y = int(np.sin(angle) * radius)
    return isqrt(radius**2 - y * y) * (1 if np.cos(angle) >= 0 else -1), y

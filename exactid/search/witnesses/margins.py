"""Witnesses that an inequality holds for every model within the rounding."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from exactid.fields.field import Field
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.ergodicity import reached, total_step
from exactid.kernel.processes.robust import combined, sure_edges, sure_entries
from exactid.kernel.processes.rounding import Ball, Rounding
from exactid.kernel.theorem import Rejected
from exactid.search.floats import dyadic, floats
from exactid.search.modular.echelon import Floats
from exactid.search.proposal import Witness, Word
from exactid.search.structure.support import closed_classes
from exactid.search.witnesses.noise import FLOAT_NOISE, TINY, NoisyProcess, Vectors, noise_levels, signal
from exactid.search.witnesses.uniqueness import MAX_KRUSKAL_STATES, anchors, kruskal_witness

# The kernel allows a distance of 1 from the identity, and floats estimate it well but not exactly.
MARGIN = 0.9
MAX_CLASSES = 200
MAX_INVERTED = 1000


@np.errstate(all="ignore")
def rank_witness(
    rounding: Rounding,
    field: Field,
    prefixes: Sequence[Word] | None = None,
    suffixes: Sequence[Word] | None = None,
) -> Witness:
    """The largest rank that seems provable, with any words or among the given ones.

    Each side's vectors are made orthonormal, and the singular vectors of their product pair them up. Where
    that is too noisy, the noisiest vector goes.
    """
    words, frames = [], []
    for side, among in ((False, prefixes), (True, suffixes)):
        found, vectors = NoisyProcess(rounding, field, side).strong_words(among)
        triangle = np.linalg.qr(signal(vectors), mode="r")
        combination = np.linalg.inv(triangle).T / noise_levels(vectors)
        noise = abs(combination) @ (vectors.noise + FLOAT_NOISE * vectors.sizes).T
        words.append(found)
        frames.append((combination, combination @ vectors.values.T, noise))
    best = [combination[:0] for combination, _, _ in frames]
    counts = [int(np.cumprod(noise.sum(axis=1) < np.inf).sum()) for _, _, noise in frames]
    while min(counts) > len(best[0]):
        kept = [[part[:count] for part in frame] for frame, count in zip(frames, counts, strict=True)]
        best = max(best, paired(*kept), key=lambda pair: len(pair[0]))
        last = [noise[-1].sum() for _, _, noise in kept]
        if max(last) < 1e-9:
            break
        counts[int(np.argmax(last))] -= 1
    left, right = (dyadic(field, part) for part in best)
    return {"prefixes": words[0], "suffixes": words[1], "left": left, "right": right}


def paired(before: Sequence[Floats], after: Sequence[Floats]) -> list[Floats]:
    """As many combinations of each side's words as have a product that stays near the identity."""
    u, values, v = np.linalg.svd(before[1] @ after[1].T, full_matrices=False)
    roots = np.sqrt(values[values > FLOAT_NOISE])[:, None]
    turns = u.T[: len(roots)] / roots, v[: len(roots)] / roots
    (left, p, dp), (right, s, ds) = (
        (turn @ combination, turn @ vectors, abs(turn) @ noise)
        for turn, (combination, vectors, noise) in zip(turns, (before, after), strict=True)
    )
    off = abs(p @ s.T - np.eye(len(p))) + abs(p) @ ds.T + dp @ (abs(s) + ds).T
    rank = next(r for r in range(len(p), -1, -1) if (off[:r, :r].sum(axis=1) < MARGIN).all())
    return [left[:rank], right[:rank]]


def independence(field: Field, values: Floats, noise: Floats, rows: list[int]) -> Matrix | None:
    """A left inverse of the rows' transpose that seems to serve for every matrix within the noise."""
    values, noise = values[rows].T, (noise[rows] + FLOAT_NOISE * abs(values[rows])).T
    levels = noise.sum(axis=1) + TINY
    inverse = np.linalg.pinv(values / levels[:, None], rcond=0) / levels
    off = abs(inverse @ values - np.eye(len(rows))) + abs(inverse) @ noise
    return dyadic(field, inverse) if (off.sum(axis=1) < MARGIN).all() else None


def uniqueness_witnesses(rounding: Rounding, field: Field) -> Iterator[Witness]:
    process = rounding.process
    if process.size == 1:
        yield {"rule": "single-state"}
    if witness := anchors(process):
        yield witness
    if process.emission and process.size <= MAX_KRUSKAL_STATES and (witness := kruskal(rounding, field)):
        yield witness


@np.errstate(all="ignore")
def kruskal(rounding: Rounding, field: Field) -> Witness | None:
    past, future = (NoisyProcess(rounding, field, suffixes) for suffixes in (False, True))
    (prefixes, before), (suffixes, after) = past.strong_words(), future.strong_words()
    factors = [before, Vectors(*past.emission or ()), after.times(*future.moves[0])]
    provers = [partial(independence, field, factor.values, factor.noise) for factor in factors]
    words, heights = {"prefixes": prefixes, "suffixes": suffixes}, [f.values.shape[1] for f in factors]
    return kruskal_witness(words, rounding.process.size, heights, provers)


def mixture_witnesses(rounding: Rounding, field: Field) -> Iterator[Witness]:
    """The word whose frequency differs most clearly between two closed classes that are surely reached."""
    from scipy.sparse import eye_array, hstack
    from scipy.sparse.linalg import splu

    process = rounding.process
    step = total_step(process)
    surely = reached(sure_entries(rounding.parts[0])[0], sure_edges(rounding), set())
    classes = [states for states in closed_classes(step) if surely.intersection(states)][:MAX_CLASSES]
    if len(classes) < 2:
        return
    recurrent = np.concatenate(classes)
    words, vectors = NoisyProcess(rounding, field, suffixes=True).strong_words(states=recurrent)
    moves, solved = floats(step, field), []
    for states in classes:
        # The frequency c and the bias g solve c + (I − M)·g = f, with g = 0 at the first state.
        change = (eye_array(len(states)) - moves[states][:, states]).tocsc()
        system = hstack([np.ones((len(states), 1)), change[:, 1:]], format="csc")
        try:
            solution = splu(system).solve(vectors.values[states])
        except RuntimeError:  # singular in floats
            continue
        if abs(solution).max() < 1 / FLOAT_NOISE:
            solved.append((states, solution))
    if len(solved) < 2:
        return
    frequencies = np.array([solution[0] for _, solution in solved])
    for j in np.argsort(-np.ptp(frequencies, axis=0) / noise_levels(vectors.rows(recurrent)))[:3]:
        ends = [solved[frequencies[:, j].argmin()], solved[frequencies[:, j].argmax()]]
        bias = np.zeros((process.size, 1))
        for states, solution in ends:
            bias[states[1:], 0] = solution[1:, j]
        yield {
            "states": [min(surely.intersection(states)) for states, _ in ends],
            "word": words[j],
            "bias": dyadic(field, bias),
            "level": dyadic(field, np.array([[sum(solution[0, j] for _, solution in ends) / 2]])),
        }


def stationary_error(rounding: Rounding, law: Matrix, field: Field) -> Fraction | None:
    """A proven bound on how far rounding moves an entry of a closed class's stationary law.

    Let A = I − M + 1·e on the class, for a unit row e. The laws differ by π′·(M′ − M)·A⁻¹, and no entry of
    π′·(M′ − M) passes the largest radius. If X·Aᵀ is within 1/2 of the identity, ‖A⁻ᵀ‖ is at most 2‖X‖.
    """
    states = sorted(views.support(law))
    if len(states) > MAX_INVERTED or not field.is_rational:
        return None
    step = rounding.enclose(total_step).arranged(lambda m: m.take(states).columns(states))
    ones = Matrix.constant(field.ring, 1, len(states)).padded(0, len(states) - 1)
    system = (Ball(Matrix.identity(field.ring, len(states)) + ones) + -step).arranged(Matrix.transposed)
    with np.errstate(all="ignore"):
        inverse = dyadic(field, np.linalg.pinv(floats(system.middle, field).toarray()))
    try:
        combined(inverse, system).require_near_identity("the law hangs on the rounding", Fraction(1, 2))
    except Rejected:
        return Fraction(1)
    largest = max(map(max, step.radius.fractions()))
    norm = max(total for (total,) in Ball(inverse).largest().row_sums().fractions())
    return min(Fraction(1), 2 * largest * norm)

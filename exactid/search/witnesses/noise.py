"""Look for a word on which two rounded models differ by more than their rounding can explain."""

from collections.abc import Sequence

import numpy as np

from exactid.fields.field import Field
from exactid.kernel.processes.process import Process
from exactid.search.floats import floats
from exactid.search.modular.echelon import MAX_INNER, Floats
from exactid.search.modular.images import Shadow, Shadows
from exactid.search.modular.span import Span
from exactid.search.proposal import Word

# Floats misjudge a ratio near 1, so words from this ratio up are worth an exact look.
PROMISING = 0.7
MAX_CANDIDATES = 6


def promising_words(process: Process, errors: Sequence[float], field: Field) -> list[Word]:
    """The basis words of a difference and their extensions whose gap seems to pass its bound, best first.

    `errors` has each state's largest relative error. To first order, a word's bound is the sum over its
    paths of the path's absolute weight times the errors that it meets.
    """
    if process.size > MAX_INNER or field.parameters or field.imaginary:
        return []
    shadows = Shadows(process)
    kept = set(Span(Shadow(shadows, next(iter(shadows))[0])).grow().words[0])
    initial, final = (floats(end, field).toarray() for end in (process.initial, process.final))
    moves = [floats(move, field) for move in process.moves]
    if not shadows.sparse:
        moves = [move.toarray() for move in moves]
    emission = floats(process.emission, field).toarray() if process.emission else None
    error = np.array(errors)[:, None]

    def step(vectors: Floats, absolute: bool) -> Floats:
        images = [(abs(move) if absolute else move) @ vectors for move in moves]
        return np.hstack(
            images if emission is None else [column[:, None] * images[0] for column in emission.T]
        )

    ratios: dict[Word, float] = {}
    words: list[Word] = [()]
    values, sizes, slack = final, abs(final), abs(final) * error
    while words:
        bounds = (abs(initial) @ (slack + error * sizes))[0]
        ratios.update(zip(words, abs(initial @ values)[0] / (bounds + np.finfo(float).tiny), strict=True))
        live = [j for j, word in enumerate(words) if word in kept]
        scale = sizes[:, live].max(axis=0, initial=np.finfo(float).tiny)  # against underflow in long words
        words = [(letter, *words[j]) for letter in range(len(process.alphabet)) for j in live]
        if words:
            values, sizes = step(values[:, live] / scale, False), step(sizes[:, live] / scale, True)
            slack = step(slack[:, live] / scale, True) + error * sizes
    clear = sorted((word for word, ratio in ratios.items() if ratio > 4), key=len)
    best = sorted(
        (word for word, ratio in ratios.items() if ratio > PROMISING), key=lambda word: -ratios[word]
    )
    return list(dict.fromkeys(clear[:1] + best[:MAX_CANDIDATES]))

"""Find a shortest word with a weight modulo a prime, without any basis.

With random numbers r, the vector v(t + 1) = Σ r(t, a)·T(a)·v(t) mixes the vectors of all words of its
length. So the first t at which it has a weight is, almost always, the least length of a word with one.
"""

from random import Random

import numpy as np

from exactid.display.progress import progress
from exactid.search.modular.echelon import Floats, balanced
from exactid.search.modular.images import Shadow, apply
from exactid.search.proposal import Word


def probe(shadow: Shadow, max_length: int) -> Word | None:
    prime, letters = shadow.prime, len(shadow.shadows.process.alphabet)
    random = Random(prime)
    mixtures: list[Floats] = []
    vector = shadow.final
    with progress("Looking for a word", max_length) as advance:
        while not shadow.weights(vector)[0]:
            if len(mixtures) == max_length or not letters:
                return None
            mixtures.append(vector.astype(np.float32))
            weights = np.array([[random.getrandbits(20)] for _ in range(letters)], dtype=float)
            if shadow.emission is None:
                vector = apply(np.hstack(list(shadow.images(vector))), weights, prime)
            else:
                emitted = apply(shadow.emission, weights, prime)
                vector = balanced(emitted * apply(shadow.moves[0], vector, prime), prime)
            advance(1)
    return spell_out(shadow, mixtures)


def spell_out(shadow: Shadow, mixtures: list[Floats]) -> Word:
    """Letter by letter, take the first after which the mixture of the remaining length keeps a weight."""
    prime, word = shadow.prime, []
    row = shadow.initial.T
    for mixture in reversed(mixtures):
        vector = mixture.astype(float)
        if shadow.emission is None:
            scores = apply(row.T, np.hstack(list(shadow.images(vector))), prime)
            letter = int(np.argmax(scores != 0))
            row = apply(shadow.moves[letter].T, row, prime)
        else:
            scores = apply(
                shadow.emission.T, balanced(row * apply(shadow.moves[0], vector, prime), prime), prime
            )
            letter = int(np.argmax(scores != 0))
            row = apply(shadow.moves[0].T, balanced(row * shadow.emitting(letter), prime), prime)
        word.append(letter)
    return tuple(word)

"""Find a shortest word with a weight modulo a prime, without any basis.

With random numbers r, the vector v(t + 1) = Σ r(t, a)·T(a)·v(t) mixes the vectors of all words of its
length. So the first t at which it has a weight is, almost always, the least length of a word with one.
"""

from random import Random

import numpy as np

from exactid.display.progress import progress
from exactid.search.modular.echelon import Floats
from exactid.search.modular.images import ProcessImage, apply
from exactid.search.proposal import Word


def probe(image: ProcessImage, max_length: int) -> Word | None:
    """A word with a weight that is likely to be shortest, if one is found within the length."""
    random = Random(image.prime)
    mixtures: list[Floats] = []
    vector = image.final
    with progress("Looking for a word", max_length) as advance:
        while not apply(image.initial, vector, image.prime)[0, 0]:
            if len(mixtures) == max_length or not image.letters:
                return None
            mixtures.append(vector.astype(np.float32))
            shares = np.array([[random.getrandbits(20)] for _ in image.letters], dtype=float)
            vector = image.mixed(vector, shares)
            advance(1)
    return spell_out(image, mixtures)


def spell_out(image: ProcessImage, mixtures: list[Floats]) -> Word:
    """Letter by letter, take the first after which the mixture of the remaining length keeps a weight."""
    row, word = image.initial.T, []
    for mixture in reversed(mixtures):
        word.append(int(np.argmax(image.between(row, mixture.astype(float)) != 0)))
        row = image.after(row, word[-1])
    return tuple(word)

"""Models without the symmetries that could hide a slip."""

from fractions import Fraction
from itertools import product

import numpy as np

from tests.forgery import hmm

START, MOVE, EMIT = (
    np.array(rows, dtype=object) * Fraction(1, 6)
    for rows in ([1, 2, 3], [[1, 5, 0], [0, 2, 4], [3, 2, 1]], [[1, 5], [4, 2], [6, 0]])
)
LOPSIDED = hmm(START, MOVE, EMIT)
WORDS = [word for length in range(3) for word in product(range(2), repeat=length)]

"""Quantum models as a certificate spells them."""

from fractions import Fraction

import numpy as np

from exactid.kernel.extension import Extension
from exactid.kernel.reading import read_matrix
from exactid.kernel.ring import Ring
from tests.forgery import matrix

EVERYTHING = Extension(imaginary=True, parameters=["p"])
P = [[1, 0, 0, 1]]


def held(rows, ring=None, **more):
    return read_matrix({**matrix(rows), **more}, ring or Ring(), "the matrix")


def over(numerators, denominator):
    """The JSON of an array of Gaussian integers over one denominator."""

    def entry(z):
        return [[Fraction(int(part), denominator), 0, i] for i, part in enumerate((z.real, z.imag))]

    return matrix([list(map(entry, row)) for row in numerators])


# Five times two unitaries. Their product is neither symmetric nor real, nor so up to phases.
TURN = np.array([[3, 4j, 0], [4, -3j, 0], [0, 0, 3 + 4j]]) @ np.array([[5, 0, 0], [0, 3, -4], [0, 4, 3]])
WAVE = np.array([[2, 1j, 2j]])
PROJECTIONS = np.diag([1, 1, 0]), np.diag([0, 0, 1])
WALK = {"type": "quantum-walk", "edges": [[0, 0], [0, 1], [1, 0]], "unitary": over(TURN, 25)}
INSTRUMENT = {"type": "quantum-hmm", "kraus": [[over(p @ TURN, 25)] for p in PROJECTIONS] + [[]]}

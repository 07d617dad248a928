from fractions import Fraction
from random import Random

import numpy as np
import pytest

import exactid as ex
from benchmarks.families import random_hmm
from exactid.search.modular.images import ModularProcess
from tests.processes.oracles import operators


def residues(rows, prime):
    return np.array(
        [[Fraction(x).numerator * pow(x.denominator, -1, prime) % prime for x in r] for r in rows]
    )


@pytest.mark.parametrize("states_emit", [True, False])
@pytest.mark.parametrize("sparse", [True, False])
def test_both_forms_act_as_the_matrices_of_the_letters(states_emit, sparse):
    plain = random_hmm(4, 3, Random(0))
    model = ex.HMM(*plain) if states_emit else ex.HMM(*plain).as_mealy()
    modular = ModularProcess(model.process(model.field))
    modular.sparse = sparse
    image = modular.first_image()
    letters = [residues(matrix, image.prime) for matrix in operators(plain)[1]]
    left, right, shares = np.array([[3], [-1], [4], [1]]), np.array([[5], [9], [-2], [6]]), [2, 7, 1]

    def agree(found, expected):
        return not ((np.ravel(found) - np.ravel(expected)) % image.prime).any()

    assert agree(
        [moved for _, _, moved in image.extensions(right * 1.0, False)], [t @ right for t in letters]
    )
    assert agree([image.after(left * 1.0, a) for a in range(3)], [t.T @ left for t in letters])
    assert agree(image.between(left * 1.0, right * 1.0), [left.T @ t @ right for t in letters])
    mixture = sum(share * t @ right for share, t in zip(shares, letters, strict=True))
    assert agree(image.mixed(right * 1.0, np.array([shares], float).T), mixture)

"""The product in 64-bit limbs is FLINT's, also where its sums are largest."""

import random

import pytest
from flint import fmpz_mat

from exactid.fields.limbs import limb_product
from exactid.kernel.ring import Ring
from exactid.kernel.views import from_integers


def agrees(left, right):
    sides = (from_integers(Ring(), len(side[0]), side).rows for side in (left, right))
    found = limb_product(*sides, range(len(right)), range(len(right[0])))
    return found == (fmpz_mat(left) * fmpz_mat(right)).tolist()


@pytest.mark.parametrize("inner", [1, 2, 8, 31, 127, 128, 511, 512])
def test_equal_entries_at_the_edge_of_a_limb_do_not_overflow(inner):
    edges = [sign * (1 << bits) + step for bits in range(24, 130) for sign in (1, -1) for step in (0, -1)]
    for x in random.Random(inner).sample(edges, 60):
        assert agrees([[x] * inner, [-x] * inner], [[x, 1 - x]] * inner)
    halves = [sum(1 << k for k in range(bits - 1, 120, bits)) for bits in range(26, 33)]
    assert all(agrees([[x] * inner], [[x]] * inner) for x in halves)


@pytest.mark.parametrize("bits", [1, 27, 55, 62, 63, 64, 120])
def test_triangles_and_their_transposes(bits):
    choose = random.Random(bits).randint
    lower = [[choose(-(1 << bits), 1 << bits) * (j <= i) for j in range(70)] for i in range(70)]
    upper = list(map(list, zip(*lower, strict=True)))
    assert agrees(lower, upper) and agrees(upper, lower) and agrees(lower[:5], lower)
    assert agrees([[0] * 70] * 40 + lower[:3], upper)

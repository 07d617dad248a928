from fractions import Fraction
from itertools import product
from random import Random

import pytest

import exactid as ex
from exactid.factor.reversal import better_reversal


def reversal_of(matrix, **options):
    result = ex.cmtfa(matrix, **options)
    return better_reversal(result.model, result.model.gaussian)


def total(matrix, signs):
    return sum(
        s * t * x for s, row in zip(signs, matrix, strict=True) for t, x in zip(signs, row, strict=True)
    )


def test_the_best_signs_are_found_with_their_glb(cases):
    random = Random(0)
    for _ in range(cases(quick=25)):
        size = random.randint(2, 7)
        rows = [[random.randint(-4, 4) for _ in range(size)] for _ in range(random.choice([size - 1, 20]))]
        matrix = [[sum(r[i] * r[j] for r in rows) for j in range(size)] for i in range(size)]
        result = ex.cmtfa(matrix, constrained=random.random() < 0.7)
        found = better_reversal(result.model, result.model.gaussian)
        best = max(total(matrix, signs) for signs in product((1, -1), repeat=size))
        assert bool(found) == (best > total(matrix, [1] * size))
        assert bool(result.to_json()["reversal"]) == (bool(found) and any(result.d))
        if found and any(result.d):
            signs = [-1 if i in found.items else 1 for i in range(size)]
            assert total(matrix, signs) == best and sum(signs) >= 0
            turned = [[signs[i] * signs[j] * matrix[i][j] for j in range(size)] for i in range(size)]
            solved = ex.cmtfa(turned, constrained=result.constrained).to_json()
            assert result.to_json()["reversal"]["glb_decimal"] == solved["glb_decimal"]


@pytest.mark.parametrize("size", [5, 30])
def test_the_items_with_negative_loadings_are_reversed(size):
    alpha = [Fraction(-1 if i % 3 == 0 else 1, 2 + i % 4) for i in range(size)]
    matrix = [[a * b if i != j else 1 for j, b in enumerate(alpha)] for i, a in enumerate(alpha)]
    assert reversal_of(matrix).items == tuple(range(0, size, 3))


def test_irrational_entries():
    root = "-sqrt(2)/4"
    assert reversal_of([[1, root, root], [root, 1, "1/2"], [root, "1/2", 1]]).items == (0,)


def test_a_negative_covariance_need_not_call_for_a_reversal():
    assert reversal_of([[10, -1, 5], [-1, 10, 5], [5, 5, 10]]) is None

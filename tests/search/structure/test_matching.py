from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

import exactid as ex
from exactid.fields.field import RATIONALS
from exactid.kernel.processes.process import Process
from exactid.search.structure.matching import nearest_relabelling


def laws(random, height, width, top=1000):
    rows = [[random.randint(1, top) for _ in range(width)] for _ in range(height)]
    return [[Fraction(x, sum(row)) for x in row] for row in rows]


def parts(random, size, top=1000):
    return laws(random, 1, size, top)[0], laws(random, size, size, top), laws(random, size, 2, top)


def reordered(model, order):
    start, move, emit = model
    return [start[i] for i in order], [[move[i][j] for j in order] for i in order], [emit[i] for i in order]


def process(model):
    start, move, emit = model
    matrix = RATIONALS.matrix
    return Process("ab", matrix([start]), [matrix(move)], matrix([[1]] * len(start)), matrix(emit))


def gap(first, second, order):
    def entries(start, move, emit):
        return [x for row in (start, *move, *emit) for x in row]

    return max(abs(x - y) for x, y in zip(entries(*first), entries(*reordered(second, order)), strict=True))


def test_small_models_get_the_best_of_all_matchings(cases):
    random = Random(1)
    for _ in range(cases(quick=60)):
        size, top = random.randint(1, 5), random.choice([2, 1000])
        a, b = parts(random, size, top), parts(random, size, top)
        found = nearest_relabelling(process(a), process(b), RATIONALS)
        assert sorted(found) == list(range(size))
        assert gap(a, b, found) == min(gap(a, b, order) for order in permutations(range(size)))


@pytest.mark.parametrize("size", [8, 30, 120])
def test_a_planted_matching_is_found_through_noise(size):
    random = Random(size)
    a, order = parts(random, size), random.sample(range(size), size)
    start, move, emit = reordered(a, order)
    noisy = [[x + Fraction(random.randint(-9, 9), 100 * size) for x in row] for row in (start, *move, *emit)]
    b = noisy[0], noisy[1 : size + 1], noisy[size + 1 :]
    assert nearest_relabelling(process(b), process(a), RATIONALS) == order


def test_a_large_sparse_chain_is_matched_without_a_square_array():
    random, size = Random(2), 5000
    order = random.sample(range(size), size)
    place = {old: new for new, old in enumerate(order)}
    rows = [dict(zip(random.sample(range(size), 3), law, strict=True)) for law in laws(random, size, 3)]
    emit = laws(random, size, 2)

    def chain(start, rows, emit):
        matrices = [RATIONALS.sparse(part, size) for part in ([{start: 1}], rows)]
        return Process(
            "ab", matrices[0], matrices[1:], RATIONALS.matrix([[1]] * size), RATIONALS.matrix(emit)
        )

    moved = [{place[j]: x for j, x in rows[i].items()} for i in order]
    assert (
        nearest_relabelling(chain(place[0], moved, [emit[i] for i in order]), chain(0, rows, emit), RATIONALS)
        == order
    )


@pytest.mark.parametrize("weight", ["sqrt(2)", 10**400, "sqrt(2)*10**400"], ids=range(3))
def test_algebraic_weights_and_any_size_of_weight(weight):
    a = ex.WeightedAutomaton([1, 1], {"a": [[0, weight], [0, 0]]}, [1, 1])
    b = ex.WeightedAutomaton([1, 1], {"a": [[0, 0], [weight, 0]]}, [1, 1])
    assert nearest_relabelling(a.process(a.field), b.process(a.field), a.field) == [1, 0]

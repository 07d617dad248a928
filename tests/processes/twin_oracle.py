"""Whether a small model has a twin, by z3's decision procedure for the real numbers."""

from fractions import Fraction
from itertools import permutations, product

import numpy as np
import z3

import exactid as ex
from tests.processes.oracles import hankel_rank, operators_of


def sparse_law(size, rng):
    weights = [0] * size
    for place in rng.sample(range(size), min(size, rng.choice([1, 2, 2, 3]))):
        weights[place] = rng.randint(1, 3)
    return [Fraction(weight, sum(weights)) for weight in weights]


def small_model(rng, size, is_mealy):
    """Zeros and coincidences are likely."""
    start, letters = sparse_law(size, rng), rng.choice([2, 2, 3])
    if not is_mealy:
        return ex.HMM(start, *([sparse_law(width, rng) for _ in start] for width in (size, letters)))
    rows = [sparse_law(size * letters, rng) for _ in start]
    return ex.MealyHMM(start, {a: [row[a * size : (a + 1) * size] for row in rows] for a in range(letters)})


def unknown_rows(name, height, width):
    """Each sums to 1."""
    rows = [[z3.Real(f"{name}{i}_{j}") for j in range(width - 1)] for i in range(height)]
    return np.array([[*row, 1 - z3.Sum(row)] for row in rows], dtype=object)


def exact(table):
    return np.vectorize(lambda x: z3.RealVal(str(x)), otypes=[object])(np.array(table, dtype=object))


def differs(first, second):
    return z3.Or([x != y for x, y in zip(np.ravel(first), np.ravel(second), strict=True)])


def by_words(start, steps, is_mealy):
    """The definition: two models of n states agree if they do on the words of length 2n − 1."""
    letters, size, _ = steps.shape
    first = unknown_rows("s", 1, size)[0]
    if is_mealy:
        tables = [unknown_rows("t", size, size * letters)]
        others = np.array(np.hsplit(tables[0], letters))
    else:
        move, emit = tables = unknown_rows("m", size, size), unknown_rows("e", size, letters)
        others = np.array([emit[:, [a]] * move for a in range(letters)])
    yield from (x >= 0 for table in (first, *tables) for x in np.ravel(table))
    level = [(start, first)]
    for _ in range(2 * size - 1):
        level = [(x @ steps[a], y @ others[a]) for (x, y), a in product(level, range(letters))]
        yield from (z3.simplify(x.sum() - y.sum(), som=True) == 0 for x, y in level)
    for order in map(list, permutations(range(size))):
        yield z3.Or(differs(start[order], first), differs(steps[:, order][:, :, order], others))


def determinant(square):
    if len(square) == 1:
        return square[0, 0]
    return sum(
        (-1) ** j * square[0, j] * determinant(np.delete(square[1:], j, 1)) for j in range(len(square))
    )


def by_basis(start, steps, is_mealy):
    """Fewer unknowns, for a minimal model: a twin is the same in another basis, whose rows are its states."""
    size = len(start)
    rows = unknown_rows("u", size, size)
    adjugate = np.array(
        [
            [(-1) ** (i + j) * determinant(np.delete(np.delete(rows, j, 0), i, 1)) for j in range(size)]
            for i in range(size)
        ]
    )
    yield determinant(rows) > 0  # else swap two states
    yield z3.Or([z3.And(x != 0, x != 1) for x in np.ravel(rows)])
    move = steps.sum(axis=0)
    tables = [start @ adjugate, *(rows @ step @ adjugate for step in (steps if is_mealy else [move]))]
    for step in [] if is_mealy else steps:
        tables.append(emits := rows @ step.sum(axis=1))
        yield z3.Not(differs(rows @ step, emits[:, None] * (rows @ move)))
    yield from (x >= 0 for table in tables for x in np.ravel(table))


def has_twin(model, seconds):
    """None if z3 runs out of time."""
    form = operators_of(model)
    size = len(form[0])
    encode = by_basis if hankel_rank(form) == size else by_words
    solver = z3.SolverFor("QF_NRA")
    solver.set(timeout=int(1000 * seconds))
    solver.add(*encode(exact(form[0]), exact(form[1]), isinstance(model, ex.MealyHMM)))
    return {"sat": True, "unsat": False}.get(str(solver.check()))

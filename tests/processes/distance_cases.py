"""Random pairs of models, and their distance by brute force in fractions that owes nothing to the library."""

import random
from fractions import Fraction

import sympy

import exactid as ex


def law(rng, size):
    weights = [rng.choice([0, 1, 2, 5, 9]) for _ in range(size)]
    weights[rng.randrange(size)] += 1
    return [Fraction(w, sum(weights)) for w in weights]


def nudged(rng, row, share):
    return [x + share * (y - x) for x, y in zip(row, law(rng, len(row)), strict=True)]


def hmm_parts(rng, size, letters):
    return law(rng, size), [law(rng, size) for _ in range(size)], [law(rng, letters) for _ in range(size)]


def form_of_hmm(start, move, emit):
    steps = [
        [[e[a] * x for x in row] for e, row in zip(emit, move, strict=True)] for a in range(len(emit[0]))
    ]
    return start, steps, [1] * len(start)


def as_kind(rng, parts, kind):
    """With its linear form. A signed automaton is the HMM in another basis; a wild one is no process."""
    start, steps, final = form = form_of_hmm(*parts)
    if kind == "hmm":
        return ex.HMM(*parts), form
    if kind == "mealy":
        return ex.MealyHMM(start, steps), form
    if kind == "signed" and len(start) > 1:
        basis = sympy.eye(len(start))
        basis[0, 1] = sympy.Rational(rng.randint(-3, 3), 2)
        inverse = basis.inv()
        start, final = list(sympy.Matrix([start]) * basis), list(inverse * sympy.Matrix(final))
        steps = [(inverse * sympy.Matrix(t) * basis).tolist() for t in steps]
        start, final = ([Fraction(x.p, x.q) for x in row] for row in (start, final))
        steps = [[[Fraction(x.p, x.q) for x in row] for row in t] for t in steps]
    if kind == "wild":
        steps = [[[x * rng.choice([1, 1, -1, 2]) for x in row] for row in t] for t in steps]
        final = [rng.choice([1, 1, -2, 0]) for _ in final]
    return ex.WeightedAutomaton(start, steps, final), (start, steps, final)


def random_pair(seed):
    """Two models, close or not, and their forms."""
    rng = random.Random(seed)
    letters = rng.choice([2, 2, 3])
    first = hmm_parts(rng, rng.randint(1, 3), letters)
    second = hmm_parts(rng, rng.randint(1, 4), letters)
    if rng.random() < 0.7:
        share = Fraction(1, 10 ** rng.randint(1, 4))
        second = nudged(rng, first[0], share), *([nudged(rng, row, share) for row in m] for m in first[1:])
    kinds = rng.choices(["hmm", "mealy", "automaton", "signed", "wild"], [6, 2, 1, 1, 1], k=2)
    return tuple(
        zip(*(as_kind(rng, *each) for each in zip((first, second), kinds, strict=True)), strict=True)
    )


def weights(form, length):
    start, steps, final = form
    rows = [start]
    for _ in range(length):
        rows = [[dot(row, column) for column in zip(*t, strict=True)] for row in rows for t in steps]
    return [dot(row, final) for row in rows]


def dot(row, column):
    return sum(x * y for x, y in zip(row, column, strict=True) if x and y)


def brute_force(forms, length):
    return Fraction(sum(abs(x - y) for x, y in zip(*(weights(f, length) for f in forms), strict=True))) / 2

"""Models with parameters, distances and the search for counterexamples. The tests use the builders too."""

import random

import sympy

import exactid as ex
from benchmarks.families import random_hmm
from benchmarks.harness import expect, in_products
from exactid.processes.conditions import drop_conditions
from exactid.processes.families import family_identifiability

p, q, r, s = sympy.symbols("p q r s")


def symmetric(flip, noise):
    """Two states with a uniform start."""
    return ex.HMM(
        ["1/2", "1/2"], [[1 - flip, flip], [flip, 1 - flip]], [[1 - noise, noise], [noise, 1 - noise]]
    )


def free_law(name, size):
    entries = sympy.symbols(f"{name}_:{size - 1}")
    return [*entries, 1 - sum(entries)]


def general_hmm(states, letters, name=""):
    move = [free_law(f"m{name}{i}", states) for i in range(states)]
    return ex.HMM(
        free_law(f"s{name}", states), move, [free_law(f"e{name}{i}", letters) for i in range(states)]
    )


def general_mealy(states, letters):
    rows = [free_law(f"t{i}", states * letters) for i in range(states)]
    moves = {a: [row[a * states : (a + 1) * states] for row in rows] for a in range(letters)}
    return ex.MealyHMM(free_law("s", states), moves)


def two_parameters(states, kinds=None, seed=0):
    """The start, move and emit matrices of a dense model: p mixes two moves, and q two emission tables."""
    rng = random.Random(seed)
    first, second = ([sympy.Matrix(part) for part in random_hmm(states, 3, rng, kinds)] for _ in range(2))
    return first[0].T, p * first[1] + (1 - p) * second[1], q * first[2] + (1 - q) * second[2]


def as_hmm(start, move, emit):
    return ex.HMM(list(start), move, emit)


def changed_basis(states, how):
    """An equivalent pair. The change of basis fixes the all-ones vector, and its inverse has denominators."""
    start, move, emit = two_parameters(states, None if how == "dense" else 3)
    change = sympy.eye(states)
    for i in range(states if how == "dense" else 3):
        j = (i + 1) % states if how == "dense" else i + 3
        weight = {"constant": sympy.Rational(1, 50), "graded": (p + i * q) / 50, "dense": [p, q][i % 2] / 50}[
            how
        ]
        change[i, i] -= weight
        change[i, j] += weight
    ring = sympy.QQ.frac_field(p, q)

    def exact(matrix):
        return matrix.to_DM().convert_to(ring)

    forth, back = exact(change), exact(change).inv()
    initial = list((exact(start) * forth).to_Matrix())
    if how != "dense":
        return as_hmm(start, move, emit), as_hmm(initial, (back * exact(move) * forth).to_Matrix(), emit)
    moves = {a: (back * exact(sympy.diag(*emit[:, a]) * move) * forth).to_Matrix() for a in range(3)}
    return as_hmm(start, move, emit), ex.MealyHMM(initial, moves)


def timed(case, job, holds, target=None):
    expect(holds(job()))
    return in_products(case, job, target)


def cases():
    for how in ("constant", "graded", "dense"):
        a, b = changed_basis(10, how)
        yield timed(
            f"equivalent, 10 states, 2 parameters, {how} basis", lambda a=a, b=b: ex.equivalent(a, b), bool, 4
        )
    a, b = (as_hmm(*two_parameters(10, seed=seed)) for seed in (0, 1))
    yield timed("different, 10 states, 2 parameters", lambda: ex.equivalent(a, b), lambda x: x.point, 4)
    yield timed(
        "the six branches",
        lambda: ex.equivalence_conditions(symmetric(p, q), symmetric(r, s)),
        lambda x: len(x.branches) == 6,
        2,
    )
    swapped = a.subs({p: q, q: p})
    yield timed("conditions, 10 states", lambda: ex.equivalence_conditions(a, swapped), lambda x: x.branches)
    yield timed(
        "drop, general 2-state HMM", lambda: drop_conditions(general_hmm(2, 2), 2), lambda x: x.branches
    )
    for states, rank in ((2, 5), (3, 11)):
        model = general_mealy(states, 2)
        yield timed(
            f"independent parameters, {states}-state Mealy",
            lambda model=model: family_identifiability(model),
            lambda x, rank=rank: x.independent_parameters == rank,
        )
    first, second = (ex.HMM(*random_hmm(5, 2, random.Random(seed))) for seed in (0, 1))
    yield timed("total variation, 5 states, length 18", lambda: ex.total_variation(first, second, 18), bool)
    coins = [ex.HMM([1], [[1]], [[x, 1 - x]]) for x in (sympy.S.Half, sympy.Rational(1, 3))]
    yield timed("total variation, coins, length 300", lambda: ex.total_variation(*coins, 300), bool)

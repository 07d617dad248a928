"""Small random models, and brute-force answers about them in plain Fractions."""

from fractions import Fraction
from itertools import permutations, product

import exactid as ex
from benchmarks.families import Plain

TALK = ex.HMM(
    ["0.8", "0.2"],
    [["0.3", "0.7"], ["0.5", "0.5"]],
    [["0.25", "0.5", "0.25"], ["0.25", "0.3", "0.45"]],
    alphabet="abc",
)
QUBIT = ex.QuantumHMM(
    {0: [[["9/25", "-16/25"], ["12/25", "12/25"]]], 1: [[["12/25", "-12/25"], ["16/25", "9/25"]]]},
    [[1, 0], [0, 0]],
)


def cycle_walk(size, coin="hadamard"):
    return ex.QuantumWalk.coined([(i, (i + 1) % size) for i in range(size)], coin, "persistent")


def coarse_law(size, rng, positive=False):
    """Few distinct values, so that zeros and coincidences are common."""
    weights = [int(positive)] * size
    for _ in range(rng.choice([1, 2, 2, 3])):
        weights[rng.randrange(size)] += 1
    return [Fraction(weight, sum(weights)) for weight in weights]


def coarse_hmm(rng, states, letters=2, positive=False):
    start, *move = (coarse_law(states, rng, positive) for _ in range(states + 1))
    return Plain(start, move, [coarse_law(letters, rng, positive) for _ in range(states)])


def operators(plain):
    """(initial, matrices, final) of an HMM."""
    rows = list(zip(plain.move, plain.emit, strict=True))
    matrices = [[[emit[a] * x for x in move] for move, emit in rows] for a in range(len(plain.emit[0]))]
    return plain.start, matrices, [1] * len(plain.start)


def exact(matrix):
    return [[Fraction(x.p, x.q) for x in row] for row in matrix.tolist()]


def operators_of(model):
    """The same for any rational classical model, from its public attributes."""
    if isinstance(model, ex.HMM):
        return operators(Plain(exact(model.startprob)[0], exact(model.transmat), exact(model.emissionprob)))
    matrices = list(map(exact, model.transitions.values()))
    if isinstance(model, ex.MealyHMM):
        return exact(model.startprob)[0], matrices, [1] * len(model.states)
    return exact(model.initial)[0], matrices, [row[0] for row in exact(model.final)]


def words(letters, below):
    return [word for length in range(below) for word in product(range(letters), repeat=length)]


def weights(form, below):
    """The weight of each word shorter than `below`."""
    initial, matrices, final = form
    vectors = {(): initial}
    for word in words(len(matrices), below)[1:]:
        vector, matrix = vectors[word[:-1]], matrices[word[-1]]
        vectors[word] = [
            sum(x * row[j] for x, row in zip(vector, matrix, strict=True) if x) for j in range(len(final))
        ]
    return {word: sum(x * y for x, y in zip(v, final, strict=True)) for word, v in vectors.items()}


def rank(rows):
    rows, found = [list(row) for row in rows], 0
    while rows:
        top = rows.pop()
        if (j := next((j for j, x in enumerate(top) if x), None)) is not None:
            found += 1
            rows = [
                [x - Fraction(row[j]) / top[j] * y for x, y in zip(row, top, strict=True)] for row in rows
            ]
    return found


def hankel_rank(form):
    """With n states, the words shorter than n span both sides."""
    size = max(len(form[0]), 1)
    table, short = weights(form, 2 * size - 1), words(len(form[1]), size)
    return rank([[table[u + v] for v in short] for u in short])


def canonical(form):
    """The same for two models exactly when one is a relabelling of the other."""
    initial, matrices, _ = form
    return min(
        (tuple(initial[i] for i in order), *(m[i][j] for m in matrices for i in order for j in order))
        for order in permutations(range(len(initial)))
    )


def grid_laws(size, parts):
    counts = (row for row in product(range(parts + 1), repeat=size) if sum(row) == parts)
    return [[Fraction(count, parts) for count in row] for row in counts]

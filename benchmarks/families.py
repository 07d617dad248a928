"""Pairs of hidden Markov models whose relation is known by construction, as plain lists of Fractions.

The tests use them too. Nothing here depends on exactid.
"""

import random
from fractions import Fraction
from itertools import pairwise, product
from math import prod
from typing import NamedTuple


class Plain(NamedTuple):
    start: list
    move: list
    emit: list


class Pair(NamedTuple):
    """`differs_at` is the length of a shortest separating word, or None for equivalent models."""

    first: Plain
    second: Plain
    differs_at: int | None


def random_law(size, rng):
    """Positive decimals of about equal size."""
    unit = 10 ** (len(str(size)) + 3)
    step = unit // size
    cuts = [0, *(step * i + rng.randint(-step // 4, step // 4) for i in range(1, size)), unit]
    return [Fraction(cuts[i + 1] - cuts[i], unit) for i in range(size)]


def random_hmm(states, letters, rng, kinds=None):
    """A dense model with `kinds` different emission rows, by default one a state."""
    emissions = [random_law(letters, rng) for _ in range(kinds or states)]
    move = [random_law(states, rng) for _ in range(states)]
    return Plain(random_law(states, rng), move, [emissions[i % len(emissions)] for i in range(states)])


def shuffled(model, rng):
    order = list(range(len(model.start)))
    rng.shuffle(order)

    def arranged(items):
        return [items[i] for i in order]

    return Plain(arranged(model.start), arranged([arranged(row) for row in model.move]), arranged(model.emit))


def with_twin(model, state, shares):
    """One more state that behaves as `state` does. It takes the next share of each way in."""

    def divided(row):
        taken = row[state] * next(shares)
        return [*row[:state], row[state] - taken, *row[state + 1 :], taken]

    rows = [divided(row) for row in model.move]
    return Plain(divided(model.start), [*rows, rows[state][:]], [*model.emit, model.emit[state]])


def mixed(model, rng, scale=1):
    """The same process in another basis of the states that emit alike.

    For states i, j, k of one kind, S = I + t·eᵢ(eⱼ − eₖ)ᵀ fixes the all-ones vector and commutes with the
    emissions. The new model has start·S and S⁻¹·M·S.
    """
    start, move = model.start[:], [row[:] for row in model.move]
    kinds = {}
    for state, row in enumerate(model.emit):
        kinds.setdefault(tuple(row), []).append(state)
    for states in kinds.values():
        rng.shuffle(states)
        while len(states) >= 3:
            i, j, k = states.pop(), states.pop(), states.pop()
            t = scale * Fraction(rng.choice([1, 2, 3]), 200)
            for row in (start, *move):
                row[j] += t * row[i]
                row[k] -= t * row[i]
            move[i] = [move[i][c] + t * (move[k][c] - move[j][c]) for c in range(len(start))]
    return Plain(start, move, model.emit)


def relabelled(states, letters=4, seed=0):
    rng = random.Random(seed)
    model = random_hmm(states, letters, rng)
    return Pair(model, shuffled(model, rng), None)


def split(states, letters=4, seed=0):
    """A model, and one with a state fewer from which it arose."""
    rng = random.Random(seed)
    model = random_hmm(states - 1, letters, rng)
    return Pair(with_twin(model, 0, iter(lambda: Fraction(rng.randint(1, 9), 10), None)), model, None)


def similar(states, letters=4, seed=0):
    """Equivalent, though no relabelling or merging of states shows it."""
    rng = random.Random(seed)
    model = random_hmm(states, letters, rng, kinds=max(1, min(letters, states // 3)))
    return Pair(model, shuffled(mixed(mixed(model, rng), rng), rng), None)


def redundant(dimension, extra=2, letters=4, seed=0):
    """Equivalent, each with `extra` directions that cannot be observed and as many that cannot be reached."""
    rng = random.Random(seed)
    core = random_hmm(dimension, letters, rng, kinds=max(1, min(letters, dimension // 3)))

    def padded():
        *twins, j, k = rng.sample(range(dimension), 2 * extra + 2)
        model = core
        for state in twins[:extra]:
            model = with_twin(model, state, iter(lambda: Fraction(rng.randint(4, 6), 10), None))
        for state in twins[extra:]:
            # The twins are always equally likely, so only the mean of their rows matters.
            model = with_twin(model, state, iter(lambda: Fraction(1, 2), None))
            shift = min(model.move[state][j], model.move[state][k]) / 4
            for row, sign in (model.move[state], 1), (model.move[-1], -1):
                row[j] += sign * shift
                row[k] -= sign * shift
        return shuffled(mixed(model, rng), rng)

    return Pair(padded(), padded(), None)


def nudged(pair, amount=Fraction(1, 10**40)):
    """An equivalent dense pair, with a little probability moved between states that emit differently."""
    start, move, emit = pair.second
    target = next(state for state in range(len(start)) if emit[state] != emit[0])
    row = move[0][:]
    while amount >= row[target]:
        amount /= 2
    row[0] += amount
    row[target] -= amount
    return Pair(pair.first, Plain(start, [row, *move[1:]], emit), 2)


def late(longer, shorter, gap=Fraction(1, 2), advance=Fraction(1)):
    """Cycles of coprime lengths that agree for as long as the theorem of Fine and Wilf allows.

    Both read off the lower Christoffel word with those periods, less its first and last letters.
    """
    total = longer + shorter
    slope = pow(longer, -1, total)
    marks = [(i + 1) * slope // total - i * slope // total for i in range(1, longer + 1)]

    def cycle(size):
        move = [
            [advance * (j == (i + 1) % size) + (1 - advance) * (j == i) for j in range(size)]
            for i in range(size)
        ]
        heads = [Fraction(1, 4) + gap * mark for mark in marks[:size]]
        return Plain([Fraction(i == 0) for i in range(size)], move, [[1 - p, p] for p in heads])

    return Pair(cycle(longer), cycle(shorter), total - 1)


def modular_traps(primes):
    """Pairs whose difference vanishes modulo each of the primes, or whose denominators do."""
    modulus = prod(primes)
    unseen = Fraction(modulus, 8 << modulus.bit_length())
    rng = random.Random(0)
    half = Fraction(1, 2)
    faint = random_hmm(18, 2, rng)._replace(emit=[[half, half], [half - unseen, half + unseen]] * 9)
    return [
        late(9, 8, gap=unseen),
        late(9, 8, gap=Fraction(1, modulus)),
        nudged(similar(18, 2), unseen),
        Pair(faint, mixed(faint, rng), None),
    ]


def sum_over_paths(model, word):
    """The probability of a word, by its definition."""
    return sum(
        model.start[path[0]]
        * prod(model.emit[state][letter] for state, letter in zip(path, word, strict=False))
        * prod(model.move[i][j] for i, j in pairwise(path))
        for path in product(range(len(model.start)), repeat=max(len(word), 1))
    )

"""Brute force on plain Fractions, and random families to try it on."""

from fractions import Fraction
from functools import cache
from itertools import product

import sympy
from flint import fmpq, fmpq_mat

import exactid as ex

p, q, r, s = sympy.symbols("p q r s")
GRID = [Fraction(x) for x in ("0", "1/3", "1/2", "2/3", "1")]


def words(letters, longest):
    return [word for length in range(longest + 1) for word in product(range(letters), repeat=length)]


def weight(model, word):
    """The forward recursion on (start, move, emit), in whatever numbers they hold."""
    start, move, emit = model
    for letter in word:
        start = [
            sum(x * emit[i][letter] * move[i][j] for i, x in enumerate(start)) for j in range(len(start))
        ]
    return sum(start)


@cache
def evaluated(entry, values):
    return Fraction(str(sympy.sympify(entry).xreplace(dict(values))))


def at(model, point):
    def value(entry):
        return evaluated(entry, tuple(point.items()))

    start, move, emit = model
    return list(map(value, start)), *([list(map(value, row)) for row in part] for part in (move, emit))


def grid(symbols):
    return [dict(zip(symbols, values, strict=True)) for values in product(GRID, repeat=len(symbols))]


def agree(first, second):
    longest = len(first[0]) + len(second[0]) - 1
    return all(weight(first, word) == weight(second, word) for word in words(2, longest))


def rank(rows):
    return fmpq_mat([[fmpq(x.numerator, x.denominator) for x in row] for row in rows]).rank()


def dimension(model):
    short = words(2, len(model[0]) - 1)
    known = cache(lambda word: weight(model, word))
    return rank([[known(u + v) for v in short] for u in short])


def random_family(rng, symbols=(p, q), most=2):
    """A binary HMM that is valid on the whole unit cube."""
    half = sympy.S.Half
    pool = [0, 1, half, sympy.Rational(1, 3), *symbols * 2, *(1 - x for x in symbols)]
    pool += [symbols[0] * symbols[-1], 1 / (1 + symbols[0])] if symbols else [sympy.Rational(2, 7)]

    def law(size):
        if size == 1:
            return [1]
        first = rng.choice(pool)
        return [first, *((1 - first) * x for x in law(size - 1))]

    size = rng.randint(1, most)
    return law(size), [law(size) for _ in range(size)], [law(2) for _ in range(size)]


def coin(heads):
    return ex.HMM([1], [[1]], [[heads, 1 - heads]])


def accepted(result):
    """The certificate survives JSON."""
    return bool(ex.verify(result.certificate.to_json(), against=list(result.models)))

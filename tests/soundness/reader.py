"""A second reader of certificates, written from docs/certificates.md. It shares no code with exactid.

It evaluates numbers at θ and at a point, to 400 digits. What the format forbids fails an assertion.
"""

import re
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

import mpmath
import numpy as np

mp = mpmath.mp.clone()
mp.dps = 400
TINY = mp.mpf(10) ** -200


class Pole(ArithmeticError):
    """A divisor is 0 at the point."""


def is_zero(values):
    return all(abs(x) < TINY for x in np.ravel(values))


def same(first, second):
    return np.shape(first) == np.shape(second) and is_zero(first - second)


def is_nonnegative(values):
    return all(abs(x.imag) < TINY and x.real > -TINY for x in np.ravel(values))


def zeros(*shape):
    return np.full(shape, mp.zero, dtype=object)


def eye(size):
    return zeros(size, size) + np.eye(size, dtype=int)


def is_semidefinite(matrix):
    """By Schur complements, for a Hermitian matrix."""
    while len(matrix):
        pivot, row = matrix[0, 0].real, matrix[0, 1:]
        if pivot < TINY and not is_zero(matrix[0]):
            return False
        matrix = matrix[1:, 1:] - (np.outer(row.conj(), row) / pivot if pivot >= TINY else 0)
    return True


def fields(data, required, optional=""):
    """The values of the required keys."""
    assert set(required.split()) <= data.keys() <= {*required.split(), *optional.split()}
    return [data[key] for key in required.split()]


def integer(data):
    assert type(data) is int or re.fullmatch("-?[0-9]+", data)
    return int(data)


def index(data, limit=float("inf")):
    assert type(data) is int and 0 <= data < limit
    return data


def flag(data):
    assert type(data) is bool
    return data


def fraction(data):
    assert type(data) is list
    above, below = map(integer, data)
    assert below > 0
    return mp.mpf(above) / below


def symbol(data):
    assert type(data) in (str, int, list)
    return tuple(map(symbol, data)) if type(data) is list else data


def only_root(data):
    coefficients, interval = fields(data, "polynomial interval")
    polynomial, (low, high) = [integer(c) for c in reversed(coefficients)], map(fraction, interval)
    assert polynomial[0] == 1 and len(polynomial) > 2 and low < high
    (rough,) = [x.real for x in np.roots(np.array(polynomial, float)) if not x.imag and low < x.real < high]
    root = mp.mpf(rough)
    for _ in range(8):
        value, slope = mp.polyval(polynomial, root, derivative=True)
        root -= value / slope
    return root


class Numbers:
    """The numbers of a field at one value of each parameter."""

    def __init__(self, field):
        fields(field, "", "root imaginary parameters")
        self.theta = only_root(field["root"]) if "root" in field else mp.zero
        self.degree = len(field["root"]["polynomial"]) - 1 if "root" in field else 1
        self.imaginary, names = flag(field.get("imaginary", False)), field.get("parameters", [])
        assert all(type(name) is str for name in names) and len(set(names)) == len(names)
        self.names = names
        # No polynomial with short coefficients vanishes here.
        self.point = [mp.cos(k + 1) / mp.pi + mp.euler for k in range(len(names))]

    def at(self, point):
        other = object.__new__(Numbers)
        vars(other).update(vars(self), point=[mp.mpf(x) for _, x in zip(self.point, point, strict=True)])
        return other

    def in_range(self):
        """Whether each parameter that stands for a root has a value that the root takes."""
        roots = [
            (name, t)
            for name, t in zip(self.names, self.point, strict=True)
            if "sqrt(" in name and "`" in name
        ]
        return all(t >= 0 and (t <= 1 or name.startswith("sqrt")) for name, t in roots)

    def entry(self, data):
        if type(data) is not list:
            return mp.mpf(integer(data))
        total = mp.zero
        for coefficient, a, b, *exponents in data:
            powers = prod(x ** index(e) for x, e in zip(self.point, exponents, strict=True))
            term = integer(coefficient) * self.theta ** index(a, self.degree) * powers
            total += term * mp.j if index(b, 1 + self.imaginary) else term
        return total

    def matrix(self, data, height=None, width=None):
        columns, rows, denominators = fields(data, "columns rows denominators", "divisor")
        assert height in (None, len(rows)) and width in (None, index(columns))
        if is_zero(divisor := self.entry(data.get("divisor", 1))):
            raise Pole
        result = zeros(len(rows), columns)
        for i, (row, denominator) in enumerate(zip(rows, map(integer, denominators), strict=True)):
            assert denominator > 0 and (type(row) is dict or len(row) == columns)
            for j, entry in row.items() if type(row) is dict else enumerate(row):
                assert str(j) == str(index(int(j), columns))
                result[i, int(j)] = self.entry(entry) / denominator / divisor
        return result

    def row(self, data, width=None):
        return self.matrix(data, 1, width)[0]

    def column(self, data, height=None):
        return self.matrix(data, height, 1)[:, 0]

    def spelled(self, text):
        """A constant as a statement prints it."""
        letters = {"theta": self.theta, "I": mp.j}

        def factor(text):
            base, _, power = text.removeprefix("-").partition("^")
            value = letters[base] if base in letters else fraction([*Fraction(base).as_integer_ratio()])
            return value ** int(power or 1) * (-1 if text[0] == "-" else 1)

        return sum(prod(map(factor, term.split("*"))) for term in text.replace(" - ", " + -").split(" + "))


class Process(NamedTuple):
    """`steps` has T(a) for each symbol. `move` and `emission` are M and E, if the model emits."""

    initial: np.ndarray
    steps: dict
    final: np.ndarray
    move: np.ndarray | None = None
    emission: np.ndarray | None = None

    def step(self, symbol):
        return self.steps[symbol] if symbol in self.steps else zeros(len(self.final), len(self.final))

    def weight(self, word):
        row = self.initial
        for symbol in word:
            row = row @ self.step(symbol)
        return mp.zero + row @ self.final


def emitting(initial, move, emission, final, alphabet):
    steps = {symbol: emission[:, [a]] * move for a, symbol in enumerate(alphabet)}
    return Process(initial, steps, final, move, emission)


def read_process(model, numbers, signs=None):
    """Signs count where there are no parameters, unless `signs` says otherwise."""
    signs = not numbers.point if signs is None else signs
    alphabet = list(map(symbol, model["alphabet"]))
    assert type(model["alphabet"]) is list and len(set(alphabet)) == len(alphabet)
    return MEANINGS[model["type"]](model, numbers, alphabet, signs)


def require_laws(rows, signs):
    assert is_zero([sum(row) - 1 for row in rows]) and is_zero([x.imag for x in np.ravel(rows)])
    assert not signs or is_nonnegative(rows)


def read_hmm(model, numbers, alphabet, signs):
    start, move, emission, *_ = fields(model, "startprob transmat emissionprob type alphabet")
    size = len(start := numbers.row(start))
    move, emission = numbers.matrix(move, size, size), numbers.matrix(emission, size, len(alphabet))
    for rows in [start], move, emission:
        require_laws(rows, signs)
    return emitting(start, move, emission, zeros(size) + 1, alphabet)


def read_steps(data, numbers, alphabet, size):
    return {a: numbers.matrix(step, size, size) for a, step in zip(alphabet, data, strict=True)}


def read_mealy(model, numbers, alphabet, signs):
    start, steps, *_ = fields(model, "startprob transitions type alphabet")
    steps = read_steps(steps, numbers, alphabet, len(start := numbers.row(start)))
    for rows in [start], np.hstack(list(steps.values())):
        require_laws(rows, signs)
    return Process(start, steps, zeros(len(start)) + 1)


def read_automaton(model, numbers, alphabet, signs):
    initial, steps, final, *_ = fields(model, "initial transitions final type alphabet", "emissions")
    size = len(initial := numbers.row(initial))
    if "emissions" in model:
        (move,), emission = steps, numbers.matrix(model["emissions"], size, len(alphabet))
        move = numbers.matrix(move, size, size)
        steps = {a: emission[:, [k]] * move for k, a in enumerate(alphabet)}
        return Process(initial, steps, numbers.column(final, size))
    return Process(initial, read_steps(steps, numbers, alphabet, size), numbers.column(final, size))


def coordinates(rho, pairs):
    return np.array([rho[pair].real + rho[pair].imag for pair in pairs], dtype=object)


def channel(operators, size, pairs):
    """A row for each coordinate: the image of the Hermitian matrix that has a 1 there and no other."""
    rows = []
    for e, f in pairs:
        rho = zeros(size, size)
        rho[e, f] += (1 + mp.j) / 2
        rho[f, e] += (1 - mp.j) / 2
        rows.append(coordinates(sum((k @ rho @ k.conj().T for k in operators), zeros(size, size)), pairs))
    return np.array(rows)


def read_walk(model, numbers, alphabet, signs):
    edges, unitary, state, *_ = fields(model, "edges unitary state type alphabet")
    tails = [index(tail, len(alphabet)) for tail, head in edges if index(head, len(alphabet)) >= 0]
    size = len(edges)
    unitary, state = numbers.matrix(unitary, size, size), numbers.row(state, size)
    assert same(unitary.conj().T @ unitary, eye(size)) and is_zero(state.conj() @ state - 1)
    pairs = [(e, f) for e, f in product(range(size), repeat=2) if tails[e] == tails[f]]
    initial = coordinates(np.outer(unitary @ state, (unitary @ state).conj()), pairs)
    emission = eye(len(alphabet))[[tails[e] for e, _ in pairs]]
    return emitting(
        initial, channel([unitary], size, pairs), emission, coordinates(eye(size), pairs), alphabet
    )


def read_instrument(model, numbers, alphabet, signs):
    kraus, rho, *_ = fields(model, "kraus rho type alphabet")
    size = len(rho := numbers.matrix(rho))
    groups = [[numbers.matrix(k, size, size) for k in group] for group in kraus]
    assert same(sum(k.conj().T @ k for group in groups for k in group), eye(size))
    assert same(rho, rho.conj().T) and is_zero(rho.trace() - 1) and (not signs or is_semidefinite(rho))
    pairs = list(product(range(size), repeat=2))
    steps = {a: channel(group, size, pairs) for a, group in zip(alphabet, groups, strict=True)}
    return Process(coordinates(rho, pairs), steps, coordinates(eye(size), pairs))


MEANINGS = {
    "hmm": read_hmm,
    "mealy": read_mealy,
    "automaton": read_automaton,
    "quantum-walk": read_walk,
    "quantum-hmm": read_instrument,
}


def read_covariance(model, numbers, bounded=True):
    if model["type"] == "covariance":
        sigma = numbers.matrix(fields(model, "matrix type")[0])
    else:
        if model["type"] == "star":
            clusters, core = fields(model, "alpha type")[:1], eye(1)
        else:
            clusters, core, kind = fields(model, "clusters correlations type")
            core = numbers.matrix(core, len(clusters), len(clusters))
            assert kind == "latent-tree" and is_zero(core.diagonal() - 1) and same(core, core.T)
        variables = [(k, loading) for k, cluster in enumerate(clusters) for loading in numbers.row(cluster)]
        assert not bounded or is_nonnegative([1 - abs(loading) for _, loading in variables])
        sigma = np.array([[a * core[k, m] * b for m, b in variables] for k, a in variables])
        np.fill_diagonal(sigma, mp.one)
    assert len(sigma) and same(sigma, sigma.T)
    return sigma

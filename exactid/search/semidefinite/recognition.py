"""Guess the rational or algebraic numbers behind approximate ones. Every guess is checked later."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from flint import arb, fmpz, fmpz_mat, fmpz_poly

from exactid.fields.algebraic import root_between
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.fields.precision import working_precision
from exactid.fields.rationals import convergents

from .arithmetic import exact, log2, nearest_integers

MAX_DEGREE = 6  # that of a generic optimum with four variables
SURPRISE = 10  # the bits by which a guess must fit better than its length explains


def rational(value: Fraction, bits: float) -> Fraction | None:
    """The convergent that fits most surprisingly, for a value with an error of 2^-bits of itself or of 1."""
    above, below = value.as_integer_ratio()
    room = bits - max(above.bit_length() - below.bit_length(), 0)
    best, record = None, max(SURPRISE, bits / 6)
    for p, q in convergents(value):
        ceiling = room - 2 * math.log2(q)
        if ceiling <= record:
            break
        # A convergent misses by about 1/q², and the surprise is the bits by which it does better.
        miss = abs(above * q - p * below) * q
        surprise = min(below.bit_length() - miss.bit_length(), ceiling) if miss else ceiling
        if surprise > record:
            best, record = (p, q), surprise
    return Fraction(*best) if best else None


def algebraic(fractions: Sequence[Fraction], bits: int) -> tuple[Field, list[Number]] | None:
    """The numbers in one field of low degree. A single value has the shortest polynomial, if it generates."""
    with working_precision(bits + 64):
        values = [arb(fraction.numerator) / fraction.denominator for fraction in fractions]
        irrational = [value for value in values if rational(exact(value), bits) is None]
        generators = [*irrational[:1], sum((x * 3**k for k, x in enumerate(irrational)), arb(0))]
        for generator in generators[: len(irrational)]:
            polynomial = minimal_polynomial(generator, bits)
            if polynomial is None:
                return None
            if found := express(values, generator, polynomial, bits):
                return found
    return None


def minimal_polynomial(value: arb, bits: int) -> fmpz_poly | None:
    coefficients = relation([value**k for k in range(MAX_DEGREE + 1)], bits)
    if coefficients is None:
        return None
    factors = [factor for factor, _ in fmpz_poly(coefficients).factor()[1]]
    return min(factors, key=lambda factor: log2(factor(value)), default=None)


def express(
    values: Sequence[arb], generator: arb, polynomial: fmpz_poly, bits: int
) -> tuple[Field, list[Number]] | None:
    """Each value as g(θ)/f′(θ), where g is about as short as f. A polynomial in θ would be far longer."""
    slope = polynomial.derivative()
    powers = [generator**k for k in range(polynomial.degree())]
    relations = []
    for value in values:
        found = relation([value * slope(generator), *powers], bits)
        if not found or not found[0]:
            return None
        relations.append(found)
    centre = exact(generator)
    radius = abs(centre) / 2 ** (bits // 2)
    try:
        theta = root_between(list(map(int, polynomial.coeffs())), centre - radius, centre + radius)
    except InputError:
        return None

    def evaluate(coefficients: Sequence[int | fmpz]) -> Number:
        return sum((theta**k * int(c) for k, c in enumerate(coefficients)), theta.field.zero)

    reciprocal = evaluate(slope.coeffs()).inverse()
    return theta.field, [evaluate(rest) * reciprocal / -first for first, *rest in relations]


def relation(numbers: Sequence[arb], bits: int) -> list[int] | None:
    """Integers that combine the numbers to 0, if lattice reduction finds some short enough to believe."""
    size = len(numbers)
    shift = bits - math.ceil(max(map(log2, numbers))) - 4
    last = nearest_integers(np.array(numbers, dtype=object), shift)
    lattice = fmpz_mat([[int(i == j) for j in range(size)] + [last[i]] for i in range(size)]).lll()
    lengths = [max(abs(entry) for entry in row).bit_length() for row in lattice.tolist()]
    # With no relation, all the reduced rows are about equally long.
    if lengths[0] + 2 * SURPRISE > max(lengths):
        return None
    return [int(lattice[0, j]) for j in range(size)]

"""A repeated word whose probability swings at its slowest rate of decay. A model must cycle to do that."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

import numpy as np
from flint import fmpz_poly

from exactid.fields.coefficients import common_factor, divided, trimmed, value_of
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number, join_all
from exactid.kernel.processes.order import word_matrix
from exactid.kernel.processes.process import Process
from exactid.search.floats import dense
from exactid.search.proposal import Witness, Word
from exactid.search.realisation import spectra

MAX_DIMENSION = 40
MAX_WORDS = 40
MAX_ENDS = 5
MAX_POWER = 400
CLOSE = 1e-6


def period_reasons(process: Process, field: Field) -> Iterator[tuple[Field, Witness]]:
    """For a minimal process. Each reason comes with the field that it needs."""
    letters = range(len(process.alphabet))
    words = [*product(letters), *(pair for pair in product(letters, repeat=2) if pair[0] < pair[1])]
    ends, seen = [(), *islice(product(letters), MAX_ENDS)], []
    for word in words[:MAX_WORDS] if process.size <= MAX_DIMENSION else ():
        step = word_matrix(process, word)
        values = np.linalg.eigvals(dense(step, field))
        real = abs(values[abs(values.imag) <= CLOSE * abs(values)])
        swings = abs(values[abs(values.imag) > CLOSE * abs(values)])
        if not any(np.isclose(real, size, CLOSE, 0).any() for size in swings):
            continue
        for before, after in product(ends, ends):
            rows = spectra.krylov(process.initial @ word_matrix(process, before), step, 2 * process.size + 1)
            terms = [row[0] for row in field.numbers(rows @ (word_matrix(process, after) @ process.final))]
            shifts = field.matrix([terms[k : k + process.size] for k in range(process.size + 1)])
            if (recurrence := spectra.first_relation(field, shifts)) not in seen:
                seen.append(recurrence)
                with suppress(InputError):  # The field of the roots is too large.
                    yield from swinging_roots(field, recurrence, [before, word, after])


def swinging_roots(
    field: Field, recurrence: list[Number], words: list[Word]
) -> Iterator[tuple[Field, Witness]]:
    roots = np.roots([complex(c).real for c in reversed(recurrence)])
    if not any(abs(z) > (1 - CLOSE) * max(abs(roots)) and abs(z.imag) > CLOSE * abs(z) for z in roots):
        return
    radius = max(spectra.exact_real_roots(field, recurrence), key=lambda x: complex(x).real, default=None)
    if radius is None or complex(radius).real < (1 - CLOSE) * max(abs(roots)):
        return
    field = field.join(radius.field)
    radius, degree = field.number(radius), len(recurrence) - 1
    scaled = [field.number(c) / radius ** (degree - j) for j, c in enumerate(recurrence)]
    # The reciprocal of a root inside the circle is no root, so the shared roots are those on it.
    circle = common_factor(scaled, trimmed(scaled[::-1]))
    cosines = spectra.exact_real_roots(field, in_the_cosine(circle))
    field = join_all([field, *(c.field for c in cosines)])
    rest, factors = [field.number(c) for c in scaled], []
    one = field.one
    pairs = [[one, -2 * field.number(c), one] for c in cosines if abs(c) < 1]
    for divisor in [-one, one], [one, one], *pairs:
        while not (division := divided(rest, divisor))[1]:
            rest = division[0]
            factors.append(divisor[:-1])
    if (inner := contracting_multiple(rest)) is None:
        return
    for k, factor in enumerate(factors):
        if len(factor) == 2:
            others = [field.matrix([f]) for f in [*factors[:k], *factors[k + 1 :], inner] if f]
            scale, cosine = (field.matrix([[x]]) for x in (1 / field.number(radius), -factor[1] / 2))
            reason = {"rule": "period", "words": words, "scale": scale, "cosine": cosine, "factors": others}
            yield field, reason


def in_the_cosine(polynomial: list[Number]) -> list[Number]:
    """A polynomial with the root cos φ for each root e^{iφ}: the real part, by Chebyshev's polynomials."""
    zero = polynomial[0] * 0
    for end in 1, -1:
        while len(polynomial) > 1 and not value_of(polynomial, zero + end):
            polynomial = divided(polynomial, [zero - end, zero + 1])[0]
    half = len(polynomial) // 2
    total = [polynomial[half], *[zero] * half]
    for k, coefficient in enumerate(polynomial[half + 1 :], 1):
        for j, weight in enumerate(fmpz_poly.chebyshev_t(k).coeffs()):
            total[j] += 2 * int(weight) * coefficient
    return total


def contracting_multiple(polynomial: list[Number]) -> list[Number] | None:
    """The lower terms of zⁿ less its remainder, for the first n at which their sizes sum to at most 1."""
    lower = polynomial[:-1]
    for power in range(len(lower), MAX_POWER):
        if sum(abs(complex(c)) for c in lower) < 1 - CLOSE:
            return [*lower, *[polynomial[0] * 0] * (power - len(lower))]
        lower = [a - lower[-1] * b for a, b in zip([lower[0] * 0, *lower[:-1]], polynomial, strict=False)]
    return None

"""A quantum model in the real coordinates x(e, f) = Re ρ(e, f) + Im ρ(e, f)."""

from collections.abc import Sequence

from exactid.lean.numbers import ONE, ZERO, Matrix, Numbers, transposed
from exactid.lean.polynomials import Entry

Pair = tuple[int, int]


def pairs(block_of: Sequence[int]) -> list[Pair]:
    """The coordinates: ordered pairs within a block."""
    return [(e, f) for e, block in enumerate(block_of) for f, other in enumerate(block_of) if block == other]


def outer(numbers: Numbers, vector: Sequence[Entry]) -> Matrix:
    """ψψ*"""
    return numbers.multiply([[entry] for entry in vector], [[numbers.conjugate(entry) for entry in vector]])


def coordinates(numbers: Numbers, rho: Matrix, index: Sequence[Pair]) -> list[Entry]:
    return [numbers.reduced(numbers.real(rho[e][f]) + numbers.imaginary_part(rho[e][f])) for e, f in index]


def trace(index: Sequence[Pair]) -> list[Entry]:
    return [ONE if e == f else ZERO for e, f in index]


def channel(numbers: Numbers, operators: Sequence[Matrix], index: Sequence[Pair]) -> Matrix:
    """The matrix of ρ ↦ ΣKρK*, on rows of coordinates."""
    place = {pair: k for k, pair in enumerate(index)}
    total: Matrix = [[ZERO] * len(index) for _ in index]
    for operator in operators:
        columns = [
            [(g, entry) for g, entry in enumerate(column) if entry != 0] for column in transposed(operator)
        ]
        conjugates = [[(h, numbers.conjugate(entry)) for h, entry in column] for column in columns]
        for e, f in index:
            for g, left in columns[e]:
                for h, right in conjugates[f]:
                    if (g, h) in place:
                        product = numbers.reduced(left * right)
                        total[place[e, f]][place[g, h]] += numbers.real(product)
                        total[place[f, e]][place[g, h]] += numbers.imaginary_part(product)
    return numbers.reduced_rows(total)


def cancelled(numbers: Numbers, entry: Entry) -> Entry:
    """In lowest terms, so that a rational function that is constant is seen to be."""
    for k, divisor in enumerate(numbers.divisors, numbers.size):
        inverse, rest = numbers.context.gen(k), numbers.polynomial(entry)
        top, power = numbers.polynomial(ZERO), -1
        while not rest.is_zero():
            rest, coefficient = divmod(rest, inverse)
            top, power = top * divisor + coefficient, power + 1
        while power > 0 and (top % divisor).is_zero():
            top, power = top / divisor, power - 1
        entry = top * inverse ** max(power, 0)
    return numbers.reduced(entry)


def symmetric_functions(numbers: Numbers, rho: Matrix) -> list[tuple[Entry, Matrix]]:
    """The elementary symmetric functions eₖ of ρ's eigenvalues, each with Bₖ = eₖI − ρBₖ₋₁, from B₀ = I.

    This is the recurrence of Faddeev and LeVerrier. It ends where Bₖ is 0, which is given as no rows.
    """
    size = range(len(rho))
    steps: list[tuple[Entry, Matrix]] = [(ONE, [[ONE if e == f else ZERO for f in size] for e in size])]
    while steps[-1][1]:
        product = numbers.multiply(rho, steps[-1][1])
        value = cancelled(numbers, sum((product[e][e] for e in size), ZERO) / len(steps))
        rest = [[cancelled(numbers, (value if e == f else ZERO) - product[e][f]) for f in size] for e in size]
        steps.append((numbers.real(value), rest if any(x != 0 for row in rest for x in row) else []))
    return steps

"""A quantum model in the real coordinates x(e, f) = Re ρ(e, f) + Im ρ(e, f)."""

from collections.abc import Sequence

from exactid.lean.numbers import ONE, ZERO, Matrix, Numbers, transposed
from exactid.lean.polynomials import Entry

Pair = tuple[int, int]


def pairs(block_of: Sequence[int]) -> list[Pair]:
    """The coordinates: ordered pairs within a block."""
    return [(e, f) for e, block in enumerate(block_of) for f, other in enumerate(block_of) if block == other]


def conjugate(numbers: Numbers, entry: Entry) -> Entry:
    return numbers.reduced(2 * numbers.real(entry) - entry)


def outer(numbers: Numbers, vector: Sequence[Entry]) -> Matrix:
    """ψψ*"""
    return numbers.multiply([[entry] for entry in vector], [[conjugate(numbers, entry) for entry in vector]])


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
        conjugates = [[(h, conjugate(numbers, entry)) for h, entry in column] for column in columns]
        for e, f in index:
            for g, left in columns[e]:
                for h, right in conjugates[f]:
                    if (g, h) in place:
                        product = numbers.reduced(left * right)
                        total[place[e, f]][place[g, h]] += numbers.real(product)
                        total[place[f, e]][place[g, h]] += numbers.imaginary_part(product)
    return [list(map(numbers.reduced, row)) for row in total]


def mixture(numbers: Numbers, rho: Matrix) -> list[tuple[Entry, list[Entry]]]:
    """Pairs (d, u) with ρ = Σ d·uu* and no d negative, if ρ is constant and semidefinite.

    This is elimination without pivoting, since a semidefinite matrix is 0 in the row of a 0 on its diagonal.
    """
    parts = []
    for e in range(len(rho)):
        if (pivot := numbers.real(rho[e][e])) != 0:
            inverse = numbers.inverse(pivot)
            vector = [numbers.reduced(row[e] * inverse) for row in rho]
            parts.append((pivot, vector))
            rho = [
                [numbers.reduced(entry - pivot * part) for entry, part in zip(*rows, strict=True)]
                for rows in zip(rho, outer(numbers, vector), strict=True)
            ]
    return parts

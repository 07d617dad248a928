"""The echelon basis of a span over ℚ(parameters), from its values at points modulo one large prime.

Elimination on the words' vectors meets minors of high degree, although the basis that comes out is only as
complicated as the relation between the models. So find its degrees along lines, and then interpolate it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product, repeat
from math import isqrt, lcm, prod
from random import Random
from typing import Any

from flint import fmpz_mat, fmpz_mod_ctx, fmpz_mod_mat

from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.search.modular.reconstruction import fraction
from exactid.search.modular.span import Span
from exactid.search.proposal import Witness, Word, subspace

PRIMES = [2**255 - 19, 2**1279 - 1]
MAX_DEGREE = 64
MAX_MONOMIALS = 400
MAX_STATES = 200
SPARE_POINTS = 2

Exponents = tuple[int, ...]


class Sampler:
    """The span's echelon basis at a point. Divisors only scale its vectors, so they are left out."""

    def __init__(self, span: Span, prime: int) -> None:
        self.span, self.prime, self.context = span, prime, fmpz_mod_ctx(prime)
        process = span.image.process
        self.count = len(process.ring.parameters)
        self.final = self._evaluator(process.final)
        self.moves = list(map(self._evaluator, process.moves if span.graded else process.by_letters().moves))
        self.words = [word for words in span.words for word in words]
        self.draw = Random(0)
        self.state_mix = self.matrix([self.point(span.size)]).transpose()
        self.word_mix = self.matrix([self.point(len(self.words))])
        self.projections = [
            self.matrix([[int(i == j and i in part) for j in range(span.size)] for i in range(span.size)])
            for part in map(set, span.parts if span.graded else [])
        ]

    def matrix(self, rows: Sequence[Sequence[Any]]) -> Any:
        return fmpz_mod_mat(rows, self.context)

    def point(self, size: int) -> list[int]:
        return [self.draw.getrandbits(60) for _ in range(size)]

    def powers(self, point: Sequence[int], monomials: Sequence[Exponents]) -> list[int]:
        return [prod(map(pow, point, exponents)) for exponents in monomials]

    def _evaluator(self, matrix: Matrix) -> Callable[[Sequence[int]], Any]:
        names = list(views.monomials(matrix) | {views.CONSTANT})
        monomials = [tuple(views.exponents(name, self.count)[2:]) for name in names]
        table = {name: [0] * (matrix.height * matrix.width) for name in names}
        common = lcm(*matrix.denominators)
        for i, row in enumerate(views.row_terms(matrix)):
            for j, name, value in row:
                table[name][i * matrix.width + j] = value * (common // matrix.denominators[i])
        coefficients = fmpz_mat(list(table.values()))
        return lambda point: fmpz_mod_mat(
            fmpz_mat(*matrix.shape, (fmpz_mat([self.powers(point, monomials)]) * coefficients).entries()),
            self.context,
        )

    def echelon(self, point: Sequence[int]) -> Any:
        moves = [move(point) for move in self.moves]
        vectors: dict[Word, Any] = {(): self.final(point)}
        for word in sorted(filter(None, self.words), key=len):
            a, tail = word[0], vectors[word[1:]]
            vectors[word] = self.projections[a] * (moves[0] * tail) if self.span.graded else moves[a] * tail
        return self.matrix([vectors[word].entries() for word in self.words]).rref()[0]

    def mixture(self, echelon: Any) -> int:
        """A random combination of the entries. It has their common denominator and their greatest degrees."""
        return int((self.word_mix * echelon * self.state_mix)[0, 0])

    def quotients(self, table: Sequence[Sequence[int]], values: Sequence[int]) -> tuple[Any, int]:
        """The echelon form and rank of N = value·D, where a row of the table has a point's monomials."""
        rows = [[*row, *(-value * x for x in row)] for row, value in zip(table, values, strict=True)]
        echelon, rank = self.matrix(rows).rref()
        return echelon, int(rank)

    def degree(self, direction: Sequence[int]) -> int | None:
        """The greater of the degrees of numerator and denominator along a line."""
        start, values, bound = self.point(self.count), list[int](), 1
        while bound <= MAX_DEGREE:
            for t in range(len(values), 2 * bound + 2 + SPARE_POINTS):
                point = [x + t * d for x, d in zip(start, direction, strict=True)]
                values.append(self.mixture(self.echelon(point)))
            _, rank = self.quotients([[t**k for k in range(bound + 1)] for t in range(len(values))], values)
            if rank < 2 * bound + 2:
                return rank - bound - 1
            bound += 1 + bound // 2
        return None


def monomials_within(degrees: Sequence[int], total: int) -> Iterator[Exponents]:
    if not degrees:
        yield ()
        return
    for power in range(min(degrees[0], total) + 1):
        yield from ((power, *rest) for rest in monomials_within(degrees[1:], total - power))


def interpolated_subspace(span: Span) -> Witness | None:
    """A likely witness for a closed span with rational coefficients, or None if this way does not suit it."""
    modular, count = span.image.modular, len(span.image.process.ring.parameters)
    is_rational = modular.monomials == [views.CONSTANT]
    if not (is_rational and any(span.words) and span.size <= MAX_STATES and 0 < count <= MAX_DEGREE):
        return None
    sampler = Sampler(span, PRIMES[0])
    if (total := sampler.degree(sampler.point(count))) is None:
        return None
    degrees = [sampler.degree([int(j == k) for j in range(count)]) or 0 for k in range(count)]
    monomials = list(islice(monomials_within(degrees, total), MAX_MONOMIALS + 1))
    for prime in PRIMES if len(monomials) <= MAX_MONOMIALS else ():
        if basis := interpolate(sampler if prime == sampler.prime else Sampler(span, prime), monomials):
            return subspace(basis, sorted(chain.from_iterable(span.pivots)), span.graded)
    return None


def interpolate(sampler: Sampler, monomials: Sequence[Exponents]) -> Matrix | None:
    size, prime, span = len(monomials), sampler.prime, sampler.span
    points = [sampler.point(sampler.count) for _ in range(2 * size + SPARE_POINTS)]
    table = [sampler.powers(point, monomials) for point in points]
    echelons = list(map(sampler.echelon, points))
    solved, rank = sampler.quotients(table, list(map(sampler.mixture, echelons)))
    if rank != 2 * size - 1:
        return None
    free = next(j for j in range(2 * size) if solved[j, j] != 1)
    below = [-solved[j, free] if j < free else int(j == free) for j in range(size, 2 * size)]
    square = sampler.matrix(table[:size])
    scales = (square * sampler.matrix([below]).transpose()).entries()
    values = sampler.matrix([(e * scale).entries() for e, scale in zip(echelons, scales, strict=False)])
    whole = integers([*map(int, below), *map(int, square.solve(values).entries())], prime)
    if whole is None:
        return None
    names = [views.monomial([0, 0, *exponents]) for exponents in monomials]
    rows: list[list[tuple[int, views.Monomial, int]]] = [[] for _ in range(span.size)]
    places = product(names, range(len(sampler.words)), range(span.size))
    for (name, word, state), value in zip(places, whole[size:], strict=True):
        rows[state].append((word, name, value))
    ring = span.image.process.ring
    if not any(whole[1:size]):  # The first monomial is 1.
        return views.from_terms(ring, len(sampler.words), rows, [whole[0]] * span.size)
    divisor = views.from_terms(ring, 1, [zip(repeat(0), names, whole, strict=False)])
    return views.divided(views.from_terms(ring, len(sampler.words), rows), divisor)


def integers(residues: Sequence[int], prime: int) -> list[int] | None:
    """The fractions that have these residues, times their common denominator."""
    bound, common = isqrt(prime) >> 16, 1
    for residue in filter(None, residues):
        if (residue * common + bound) % prime > 2 * bound:
            found = fraction(residue * common % prime, prime, bound)
            if found is None or (common := common * found[1]) > bound:
                return None
    return [(residue * common + prime // 2) % prime - prime // 2 for residue in residues]

"""The exact weight of one word, whose digits grow with every letter."""

from collections.abc import Sequence
from functools import cache
from math import lcm
from typing import Any, NamedTuple

from flint import fmpq, fmpz, fmpz_mat

from exactid.fields.field import Field
from exactid.fields.product import dense
from exactid.kernel import views
from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.equivalence import letters_of
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import Symbol

# From this length on, FLINT's integers are so much faster than Python's that converting pays.
LONG_BITS = 10_000
FEW_LETTERS = 8
# A matrix with more zeros than this for each entry stays sparse.
MAX_ZEROS = 100


class Scaled(NamedTuple):
    """Integers over one denominator."""

    above: fmpz_mat
    below: fmpz

    def __matmul__(self, other: "Scaled") -> "Scaled":
        return Scaled(self.above * other.above, self.below * other.below)


def scaled(matrix: Matrix) -> Scaled:
    common = lcm(*set(matrix.denominators))
    factors = (common // below for below in matrix.denominators)
    rows = [{j: x * factor for j, x in row.items()} for row, factor in zip(matrix.rows, factors, strict=True)]
    return Scaled(dense(rows, range(matrix.width)), fmpz(common))


def step_bits(process: Process) -> int:
    """By how much a letter can lengthen the denominator of a weight."""
    moves = {below for move in process.moves for below in move.denominators}
    emission = set(process.emission.denominators) if process.emission else set()
    return lcm(*moves).bit_length() + lcm(*emission).bit_length()


def exact_weight(field: Field, process: Process, word: Sequence[int]) -> Any:
    """As a SymPy number."""
    entries = sum(map(views.entry_count, process.moves))
    is_dense = len(process.moves) * process.size**2 <= MAX_ZEROS * entries
    is_long = len(word) > max(FEW_LETTERS, process.size // 4)
    if not (field.is_rational and is_dense and is_long and len(word) * step_bits(process) > LONG_BITS):
        return field.scalar(process.weight(word)).sympy()
    from exactid.fields.symbolic import of_fraction

    return of_fraction(by_halves(process, word))


def exact_weight_of(field: Field, process: Process, symbols: Sequence[Symbol]) -> Any:
    """The same for symbols, of which the process may lack some."""
    wider = process.over(list(dict.fromkeys([*process.alphabet, *symbols])))
    return exact_weight(field, wider, letters_of(wider, symbols))


def by_halves(process: Process, word: Sequence[int]) -> fmpq:
    """Letter by letter, the cost is the square of the length. Halves keep both factors equally long."""
    identity = Matrix.identity(process.ring, process.size)
    step = cache(lambda letter: scaled(process.after(identity, letter)))

    def product(part: Sequence[int], start: Scaled | None = None) -> Scaled:
        if len(part) == 1:
            return start @ step(part[0]) if start else step(part[0])
        left, right = product(part[: len(part) // 2], start), part[len(part) // 2 :]
        # A row is cheaper to multiply than a matrix, which decides while the pieces are short.
        return product(right, left) if start and len(right) <= 4 * process.size else left @ product(right)

    total = product(word, scaled(process.initial)) @ scaled(process.final)
    return fmpq(total.above[0, 0], total.below)

"""Proofs of linear independence modulo an integer, where entries stay short."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from math import gcd
from typing import Any

from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import by_column, without_zeros
from exactid.kernel.theorem import require

MAX_RESIDUE = 1 << 64


class Residue:
    """Put integers for the parameters, then reduce the coefficients modulo m. That is a ring homomorphism
    from the numbers whose denominators are coprime to m. It keeps θ and i.

    Let X·A = I modulo m. If the columns of A were dependent at θ, then det(X·A) = 1 + m·g would be 0 there,
    where g is a polynomial in θ and i whose coefficients have a denominator q coprime to m. So q/m would be
    an algebraic integer, since θ and i are, and it is not. This holds whether or not θ's polynomial is
    irreducible. Columns that are independent at one point are independent as functions of the parameters.
    """

    def __init__(self, witness: dict[str, Any], ring: Ring) -> None:
        self.modulus = read_index(witness["modulus"], "the modulus", MAX_RESIDUE)
        require(self.modulus > 1, "the modulus is less than 2")
        point = read_indices(witness["point"], "the point", MAX_RESIDUE, len(ring.parameters))
        self.point, self.ring = list(map(Fraction, point)), ring
        self.constants = ring.constants() if point else ring

    def of(self, matrix: Matrix) -> Matrix:
        if matrix.ring.parameters:
            matrix = matrix.at(self.point, self.constants)
        modulus, rows = self.modulus, []
        for row, denominator in zip(matrix.rows, matrix.denominators, strict=True):
            require(gcd(denominator, modulus) == 1, "the modulus shares a factor with a denominator")
            scale = pow(denominator, -1, modulus)
            rows.append(without_zeros({key: value * scale % modulus for key, value in row.items()}))
        return Matrix(self.constants, matrix.width, rows)

    def process(self, process: Process) -> Process:
        moves, emission = list(map(self.of, process.moves)), process.emission and self.of(process.emission)
        return Process(process.alphabet, self.of(process.initial), moves, self.of(process.final), emission)

    def require_independent(self, columns: Matrix, inverse: Any, what: str) -> None:
        """The columns, which are already residues, have the given left inverse."""
        left = read_matrix(inverse, self.ring, f"the inverse of {what}", columns.width, columns.height)
        identity = Matrix.identity(self.constants, columns.width)
        require(self.of(self.of(left) @ columns).equals(identity), f"the inverse of {what} is wrong")


def prove_independent(columns: Matrix, witness: Any, what: str) -> None:
    read_object(witness, f"the proof for {what}", "modulus point inverse", "singles")
    residue = Residue(witness, columns.ring)
    if "singles" in witness:
        columns = without_singles(columns, read_indices(witness["singles"], "the singles", columns.height))
    residue.require_independent(residue.of(columns), witness["inverse"], what)


def without_singles(columns: Matrix, singles: Sequence[int]) -> Matrix:
    """Strike out each of these rows in turn, with the one column left in which it is not 0.

    No dependence can involve that column, so the columns are independent if those that remain are.
    """
    struck: set[int] = set()
    for i in singles:
        entries = {j: entry for j, entry in by_column(columns.rows[i]).items() if j not in struck}
        require(
            len(entries) == 1 and columns.ring.is_nonzero(*entries.values()),
            "a single row does not have exactly one entry left",
        )
        struck.update(entries)
    rest = columns.take(sorted(set(range(columns.height)) - set(singles)))
    return rest.columns([j for j in range(columns.width) if j not in struck])


def require_diagonal(square: Matrix, reason: str) -> None:
    """The entries on the diagonal, and no others, are not 0."""
    diagonal = square.diagonal()
    require(square.equals(diagonal.as_diagonal()), reason)
    require(all(map(square.ring.is_nonzero, diagonal.rows)), reason)


def read_words(data: Any, what: str, process: Process, count: int | None = None) -> list[tuple[int, ...]]:
    return [tuple(read_indices(word, what, len(process.alphabet))) for word in read_list(data, what, count)]


def word_rows(
    process: Process, words: Sequence[tuple[int, ...]], tidy: Callable[[Matrix], Matrix], suffixes: bool
) -> Matrix:
    """For each word the row initial·T(word), or if they are suffixes the transpose of T(word)·final.

    Words of one length are extended together, and `tidy` keeps their entries short.
    """
    start, moves = process.initial, process.moves
    if suffixes:
        start, moves = process.final.transposed(), tuple(move.transposed() for move in moves)
        words = [word[::-1] for word in words]
    emission, found = process.emission, [start] * len(words)
    rows, length = start, 0
    row_of = {j: 0 for j, word in enumerate(words) if word}  # words that begin alike share a row
    while row_of:
        steps = sorted({(words[j][length], row) for j, row in row_of.items()})
        if emission and suffixes:
            rows = rows @ moves[0]
        parts = [
            rows.take(row for _, row in group) @ (process.emitting(emission, a) if emission else moves[a])
            for a, group in groupby(steps, lambda step: step[0])
        ]
        rows = tidy(stack(parts) @ moves[0] if emission and not suffixes else stack(parts))
        place = {step: row for row, step in enumerate(steps)}
        row_of = {j: place[words[j][length], row] for j, row in row_of.items()}
        length += 1
        for j in [j for j in row_of if len(words[j]) == length]:
            found[j] = rows.take([row_of.pop(j)])
    return stack([start.take([]), *found])


def hankel_block(
    process: Process,
    prefixes: Sequence[tuple[int, ...]],
    suffixes: Sequence[tuple[int, ...]],
    tidy: Callable[[Matrix], Matrix],
) -> Matrix:
    """The weight of each prefix followed by each suffix, with a row a prefix."""
    before = word_rows(process, prefixes, tidy, suffixes=False)
    return tidy(before @ word_rows(process, suffixes, tidy, suffixes=True).transposed())

"""A proof that a sparse representation is minimal, whose witness has only two numbers a state."""

from collections.abc import Sequence
from operator import add
from typing import Any

from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.residues import MAX_RESIDUE, Residue
from exactid.kernel.reading import read_indices, read_list, read_matrix, read_object
from exactid.kernel.terms import combination, without_zeros
from exactid.kernel.theorem import require


def prove_minimal_by_sequence(process: Process, size: int, witness: Any) -> None:
    """No representation of the same weights has fewer states than `size`, which is n below.

    Let A be a polynomial in the T(a). The numbers s(k) = initial·Aᵏ·final are sums of weights, so a
    representation with m states gives the n × n matrix H = [s(i + j)] a rank of at most m.

    The witness solves H·x = (0, …, 0, 1) and H·y = (s(n), …, s(2n − 1)). Let z·H = 0 over a field. By the
    first equation z ends in 0, and by the second, z shifted one place to the right is again such a row. So
    z = 0. That holds in every field onto which the residues map, so H has an inverse modulo m.
    """
    read_object(witness, "the minor", "modulus point mixtures solutions")
    residue = Residue(witness, process.ring)
    solutions = residue.of(read_matrix(witness["solutions"], process.ring, "the solutions", 2, size))
    image = residue.process(process)
    mixtures = [mixture_of(image, weights) for weights in read_list(witness["mixtures"], "the mixtures")]
    sequence = power_sequence(image, mixtures, residue.modulus, 2 * size)
    for i in range(size):
        expected = stack([Matrix.constant(image.ring, int(i == size - 1)), sequence.take([i + size])])
        found = solutions @ sequence.take(range(i, i + size))
        require(residue.of(found).equals(expected), "the solutions for the sequence are wrong")


def sparsest(forms: Sequence[Process]) -> Process:
    """The first with the fewest terms in its moves. Forms with the same weights give the same sequence."""
    return min(forms, key=lambda form: sum(len(row) for move in form.moves for row in move.rows))


def mixture_of(image: Process, data: Any) -> Matrix:
    """Σ weights[a]·T(a), for a process of residues, which has no denominators."""
    weights = without_zeros(
        dict(enumerate(read_indices(data, "a mixture", MAX_RESIDUE, len(image.alphabet))))
    )
    if image.emission:
        shares = image.emission @ Matrix(image.ring, len(image.alphabet), [weights]).transposed()
        return image.moves[0].scale_rows(shares)
    rows = [combination(weights, [move.rows[i] for move in image.moves]) for i in range(image.size)]
    return Matrix(image.ring, image.size, rows)


def power_sequence(image: Process, mixtures: list[Matrix], modulus: int, count: int) -> Matrix:
    """The column of the first numbers s(k). The mixtures B, C, D give A = ((B + I)·C + I)·D."""
    ring, size = image.ring, image.size
    monomials = [ring.monomial([a, b]) for a in range(ring.degree) for b in range(1 + ring.imaginary)]
    # A row is held as a list, with a place for each monomial and column.
    keys = [monomial + column for monomial in monomials for column in range(size)]
    place = {key: i for i, key in enumerate(keys)}

    def terms_of(matrix: Matrix) -> list[tuple[int, int, int]]:
        multiples = (ring.shift(row, monomial) for monomial in monomials for row in matrix.rows)
        return [(i, place[key], value) for i, row in enumerate(multiples) for key, value in row.items()]

    def times(row: list[int], terms: list[tuple[int, int, int]]) -> list[int]:
        total = [0] * len(row)
        for i, j, value in terms:
            total[j] += row[i] * value
        return total

    final, steps = terms_of(image.final), list(map(terms_of, mixtures))
    row, sequence = [image.initial.rows[0].get(key, 0) for key in keys], []
    for _ in range(count):
        weight = times(row, final)
        sequence.append(
            without_zeros({monomial: weight[place[monomial]] % modulus for monomial in monomials})
        )
        moved = [0] * len(row)
        for step in steps:
            moved = [value % modulus for value in times(list(map(add, row, moved)), step)]
        row = moved
    return Matrix(ring, 1, sequence)

"""How far the weight of a word can move when a model's entries carry relative errors."""

from collections.abc import Sequence
from typing import Any

from exactid.kernel.matrix import Matrix
from exactid.kernel.processes.process import Process
from exactid.kernel.reading import read_list, read_matrix, read_object
from exactid.kernel.terms import by_column
from exactid.kernel.theorem import require


def weight_radius(process: Process, errors: Any, word: Sequence[int]) -> Matrix:
    """A bound on that movement. `errors` has, for each matrix, a column with each row's relative error.

    A weight is a sum of products of entries. If each factor x moves by at most ε·|x|, a product moves by
    at most ∏|x|(1 + ε) − ∏|x|. So the bound is the weight under the entries |x|(1 + ε), less that under |x|.
    """
    read_object(errors, "the errors", "initial moves final" + " emission" * bool(process.emission))
    move_errors = read_list(errors["moves"], "the errors of the moves", len(process.moves))

    def weight(share: int) -> Matrix:
        def inflated(matrix: Matrix, data: Any) -> Matrix:
            error = read_matrix(data, process.ring, "a column of errors", matrix.height, 1)
            require(min(error.fractions(), default=[0])[0] >= 0, "an error is negative")
            return absolute(matrix).scale_rows(
                Matrix.constant(process.ring, 1, matrix.height) + error.times(share)
            )

        return Process(
            process.alphabet,
            inflated(process.initial, errors["initial"]),
            list(map(inflated, process.moves, move_errors)),
            inflated(process.final, errors["final"]),
            process.emission and inflated(process.emission, errors["emission"]),
        ).weight(word)

    return weight(1) - weight(0)


def absolute(matrix: Matrix) -> Matrix:
    """The absolute value of each entry of a matrix of real constants."""
    if matrix.negative_entry() is None:
        return matrix
    rows = [
        {
            key + column: value * sign
            for column, entry in by_column(row).items()
            for sign in [matrix.ring.sign(entry)]
            for key, value in entry.items()
        }
        for row in matrix.rows
    ]
    return Matrix(matrix.ring, matrix.width, rows, matrix.denominators)

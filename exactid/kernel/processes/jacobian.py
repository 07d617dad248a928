"""The number of independent parameters: the generic rank of the Jacobian of all the words' weights."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.cases import read_polynomials
from exactid.kernel.processes.interior import valid_near
from exactid.kernel.processes.meaning import read_point, read_processes
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.quantum import part
from exactid.kernel.processes.subspace import prove_zero
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import EXPONENT_BITS, IMAGINARY, ONE, PARAMETER_SHIFT, Terms, by_column
from exactid.kernel.theorem import Theorem, require


def partial_derivative(matrix: Matrix, parameter: int) -> Matrix:
    shift, ring = PARAMETER_SHIFT + EXPONENT_BITS * parameter, matrix.ring

    def derived(row: Terms) -> Terms:
        powers = ((key, (key >> shift) % (1 << EXPONENT_BITS)) for key in row)
        return {key - (1 << shift): power * row[key] for key, power in powers if power}

    top = Matrix(ring, matrix.width, list(map(derived, matrix.rows)), matrix.denominators, matrix.divisor)
    if matrix.divisor == ONE:
        return top
    return top - matrix.times(Matrix(ring, 1, [derived(matrix.divisor)], None, matrix.divisor))


def tangent_process(process: Process, directions: Matrix) -> Process:
    """Row j of its initial matrix gives the derivative of each weight along row j of the directions.

    Its column vector for a word holds those derivatives of T(word)·final, and then that vector itself.
    By the product rule, a letter takes (v′, v) to (T·v′ + T′·v, T·v).
    """
    process, count = process.by_letters(), directions.height
    used = [sorted(by_column(row)) for row in directions.rows]

    def derivatives(matrix: Matrix) -> Matrix:
        partials = {k: partial_derivative(matrix, k) for k in set().union(*used)}
        zero = Matrix.constant(process.ring, 0, *matrix.shape)
        along = (
            sum((partials[k].times(directions.entry(j, k)) for k in used[j]), zero) for j in range(count)
        )
        return stack([matrix.take([]), *along])

    def blocks(matrix: Matrix) -> Matrix:
        copies = [matrix.padded(j * matrix.width, (count - 1 - j) * matrix.width) for j in range(count)]
        diagonal = stack([Matrix(process.ring, count * matrix.width, []), *copies])
        return beside([diagonal, derivatives(matrix)])

    moves = [stack([blocks(move), move.padded(count * process.size, 0)]) for move in process.moves]
    final = stack([derivatives(process.final), process.final])
    return Process(process.alphabet, blocks(process.initial), moves, final)


def gradients_process(process: Process, point: Sequence[Any]) -> Process:
    """The tangent process along every parameter, at a point."""
    ring = process.ring
    constants = ring.constants()
    tangent = tangent_process(process, Matrix.identity(ring, len(point)))
    initial, final, *moves = (
        m.at(point, constants) for m in (tangent.initial, tangent.final, *tangent.moves)
    )
    return Process(process.alphabet, initial, moves, final)


def jacobian_rows(gradients: Process, words: Sequence[Sequence[int]]) -> Matrix:
    """The real part of each word's gradient, and then the imaginary part of each."""
    columns = [reduce(lambda v, a: gradients.moves[a] @ v, reversed(word), gradients.final) for word in words]
    rows = (gradients.initial @ beside([gradients.final.columns([]), *columns])).transposed()
    return stack([part(rows, 0), part(rows, IMAGINARY)])


def require_rank(matrix: Matrix, rank: int, witness: Any, what: str) -> None:
    """A matrix of constants has at least this rank if left·matrix·right is the identity of that size."""
    read_object(witness, f"the rank of {what}", "left right")
    left = read_matrix(witness["left"], matrix.ring, "left", rank, matrix.height)
    right = read_matrix(witness["right"], matrix.ring, "right", matrix.width, rank)
    require((left @ matrix @ right).equals(Matrix.identity(matrix.ring, rank)), f"{what} lacks the rank")


def check_independent_parameters(claim: dict[str, Any], witness: Any, ring: Ring) -> Theorem:
    """A minor that is not 0 at one point is not 0 at almost all, which gives the lower bound.

    For the upper bound, each direction is a real vector field along which no weight changes. Fields that
    are independent at one point are so at almost all, and they lie in the kernel of the Jacobian.
    """
    read_object(claim, "the claim", "kind models lower upper")
    read_object(witness, "the witness", "point words rank directions independence subspaces", "interior")
    (process,), count = read_processes(claim, ring, 1), len(ring.parameters)
    require(count, "the model has no parameters")
    lower, upper = (read_index(claim[key], f"the {key} bound", count + 1) for key in ("lower", "upper"))
    point = read_point(witness["point"], ring)
    words = [
        read_indices(w, "a word", len(process.alphabet)) for w in read_list(witness["words"], "the words")
    ]
    gradients = gradients_process(process, point)
    require_rank(jacobian_rows(gradients, words), lower, witness["rank"], "the Jacobian")
    directions = read_polynomials(witness["directions"], ring, "the directions", count - upper, count)
    require(part(directions, IMAGINARY).is_zero(), "a direction is not real")
    at_point = directions.at(point, gradients.ring)
    require_rank(at_point, count - upper, witness["independence"], "the matrix of directions")
    for j, subspace in enumerate(read_list(witness["subspaces"], "the subspaces", count - upper)):
        prove_zero(tangent_process(process, directions.take([j])), subspace)
    weights = "real and imaginary parts of the weights" if ring.imaginary else "weights"
    statement = (
        f"At almost all values of the {count} parameters, the Jacobian of the {weights} that model 1 gives "
        f"to all words has rank {lower if lower == upper else f'from {lower} to {upper}'}."
    )
    return Theorem(statement + (valid_near(process.signs, witness, ring) if "interior" in witness else ""))

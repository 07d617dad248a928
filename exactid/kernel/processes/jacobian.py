"""The number of independent parameters: the generic rank of the Jacobian of all the words' weights."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from exactid.kernel.charts import read_chart
from exactid.kernel.matrix import Matrix, beside, stack
from exactid.kernel.processes.cases import read_polynomials
from exactid.kernel.processes.interior import NO_INTERIOR, valid_near
from exactid.kernel.processes.meaning import read_point, read_processes
from exactid.kernel.processes.process import Process
from exactid.kernel.processes.quantum import part
from exactid.kernel.processes.subspace import prove_zero
from exactid.kernel.processes.symmetries import count_values
from exactid.kernel.reading import read_index, read_indices, read_list, read_matrix, read_object
from exactid.kernel.ring import Ring
from exactid.kernel.terms import EXPONENT_BITS, IMAGINARY, ONE, PARAMETER_SHIFT, Terms, by_column
from exactid.kernel.theorem import Theorem, require


def partial_derivative(polynomials: Matrix, parameter: int) -> Matrix:
    shift = PARAMETER_SHIFT + EXPONENT_BITS * parameter

    def derived(row: Terms) -> Terms:
        powers = ((key, (key >> shift) % (1 << EXPONENT_BITS)) for key in row)
        return {key - (1 << shift): power * row[key] for key, power in powers if power}

    rows = list(map(derived, polynomials.rows))
    return Matrix(polynomials.ring, polynomials.width, rows, polynomials.denominators)


def with_derivatives(matrix: Matrix, directions: Matrix) -> list[Matrix]:
    """The matrix, and its derivative along each row of polynomials, all over one divisor."""
    ring, used = matrix.ring, [sorted(by_column(row)) for row in directions.rows]
    if matrix.divisor == ONE:
        partials = {k: partial_derivative(matrix, k) for k in set().union(*used)}
        terms = ([partials[k].times(directions.entry(j, k)) for k in ks] for j, ks in enumerate(used))
        return [matrix, *(reduce(Matrix.__add__, each or [matrix.times(0)]) for each in terms)]
    top, *tops = with_derivatives(Matrix(ring, matrix.width, matrix.rows, matrix.denominators), directions)
    below, *belows = with_derivatives(Matrix(ring, 1, [matrix.divisor]), directions)
    parts = [top.times(below), *(t.times(below) - top.times(b) for t, b in zip(tops, belows, strict=True))]
    square = ring.multiply(matrix.divisor, matrix.divisor)
    return [Matrix(ring, part.width, part.rows, part.denominators, square) for part in parts]


def tangent_process(process: Process, directions: Matrix) -> Process:
    """Row j of its initial matrix gives the derivative of each weight along row j of the directions.

    Its column vector for a word holds those derivatives of T(word)·final, and then that vector itself.
    By the product rule, a letter takes (v′, v) to (T·v′ + T′·v, T·v).
    """
    process, count = process.by_letters(), directions.height

    def blocks(matrix: Matrix) -> list[Matrix]:
        """A row of blocks for each direction, and then one for the matrix itself."""
        own, *derived = with_derivatives(matrix, directions)
        rows = [
            beside([own.padded(j * own.width, (count - 1 - j) * own.width), d]) for j, d in enumerate(derived)
        ]
        return [*rows, own.padded(count * own.width, 0)]

    *initial, last = blocks(process.initial)
    final, *finals = with_derivatives(process.final, directions)
    moves = [stack(blocks(move)) for move in process.moves]
    return Process(process.alphabet, stack([last.take([]), *initial]), moves, stack([*finals, final]))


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
    read_object(
        witness, "the witness", "point words rank directions independence subspaces", "interior count"
    )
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
    values = {}
    if "count" in witness:
        require(claim["models"][0]["type"] == "hmm", "values are counted only for an hmm")
        # A symmetry may leave the range of a root, and many angles share a tangent.
        plain = all(read_chart(name)[0] == "plain" for name in ring.parameters)
        require(plain, "the values of angles and roots are not counted")
        require("interior" in witness, NO_INTERIOR)
        values["values"] = count_values(process, witness["count"])
        statement += (
            " For almost all valid values, the number of valid values that give every word the same "
            f"probability, these included, is {values['values']}."
        )
    statement += valid_near(process.signs, witness, ring) if "interior" in witness else ""
    return Theorem(statement, values)

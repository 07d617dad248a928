"""The rank of the Jacobian of a family: from below at a point, and from above by directions of no change."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from math import comb, prod
from random import Random

from exactid.fields.field import Field, Number
from exactid.fields.linear import inverse, nullspace, rref
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, stack
from exactid.kernel.processes.jacobian import (
    gradients_process,
    jacobian_rows,
    tangent_process,
    with_derivatives,
)
from exactid.kernel.processes.process import Process
from exactid.kernel.theorem import Rejected
from exactid.search.modular.echelon import independent
from exactid.search.modular.images import ModularProcess, apply
from exactid.search.modular.minors import spanning
from exactid.search.parametric.at_a_point import zero_subspace
from exactid.search.proposal import Witness, Word

POINTS_TRIED = 3
# Past these, exact elimination over the parameters takes minutes.
MAX_GAUGE_STATES = 7
MAX_MINOR_TERMS = 200_000
# With few parameters the Jacobian is the smaller system.
FEW_PARAMETERS = 4

Direction = tuple[Matrix, Witness]  # a row of polynomials, and the subspace that shows no change along it


def rank_bounds(process: Process, field: Field) -> tuple[int, int, Witness]:
    """A lower and an upper bound on the generic rank, with their witness."""
    process, count = process.by_letters(), len(field.parameters)
    best: tuple[int, int, Witness] | None = None
    for point, gradients in generic_points(process):
        words = gradient_words(gradients)
        lower, rank = rank_witness(field.constants, jacobian_rows(gradients, words))
        rows, subspaces = Matrix(field.ring, count, []), list[Witness]()
        candidates = constant_directions(process, field, words)
        while lower + rows.height < count and (direction := next(candidates, None)):
            more = stack([rows, direction[0]])
            if len(rref(field.constants, more.at(point, field.constants.ring))[1]) == more.height:
                rows, subspaces = more, [*subspaces, direction[1]]
        _, independence = rank_witness(field.constants, rows.at(point, field.constants.ring))
        witness = {"point": point, "words": words, "rank": rank, "directions": rows}
        witness |= {"independence": independence, "subspaces": subspaces}
        if best is not None and lower <= best[0] and count - rows.height >= best[1]:
            break
        best = lower, count - rows.height, witness
        if best[0] == best[1]:
            break
    if best is None:
        raise RuntimeError("no point was found at which the model is defined")
    return best


def generic_points(process: Process) -> Iterator[tuple[list[Fraction], Process]]:
    draw = Random(0)
    for attempt in range(POINTS_TRIED):
        top, below = 1000 << 8 * attempt, 1009 << 8 * attempt
        point = [Fraction(draw.randrange(1, top), below) for _ in process.ring.parameters]
        with suppress(Rejected):
            yield point, gradients_process(process, point)


def gradient_words(gradients: Process) -> list[Word]:
    """Short words whose gradients span those of all words."""
    modular = ModularProcess(gradients)
    words: list[Word] = []
    # Complex weights have two real parts, so the conjugates may call for further words.
    for place in next(iter(modular))[: None if modular.imaginary else 1]:
        suffixes, vectors = spanning(modular, place, left=False)
        rows = apply(modular.initial.dense(place), vectors, place.prime).T
        words += [suffixes[i] for i in independent(rows, place.prime)]
    return list(dict.fromkeys(words))


def rank_witness(field: Field, matrix: Matrix) -> tuple[int, Witness]:
    """The rank, with `left` and `right` such that left·matrix·right is the identity of that size."""
    rows, columns = rref(field, matrix.transposed())[1], rref(field, matrix)[1]
    left = Matrix.identity(field.ring, matrix.height).take(rows)
    chosen = Matrix.identity(field.ring, matrix.width).columns(columns)
    return len(rows), {"left": left, "right": chosen @ inverse(field, left @ matrix @ chosen)}  # type: ignore[operator]


def constant_directions(process: Process, field: Field, words: Sequence[Word]) -> Iterator[Direction]:
    """Directions along which no weight changes, those that are cheap to find first."""
    of_jacobian = jacobian_directions(process, field, words)
    if process.size > MAX_GAUGE_STATES:
        return of_jacobian
    if len(field.parameters) <= FEW_PARAMETERS:
        return chain(of_jacobian, gauge_directions(process, field))
    return chain(gauge_directions(process, field), of_jacobian)


def jacobian_directions(process: Process, field: Field, words: Sequence[Word]) -> Iterator[Direction]:
    """The kernel of the words' Jacobian, as far as it is that of all words."""
    tangent = tangent_process(process, Matrix.identity(field.ring, len(field.parameters)))
    jacobian = jacobian_rows(tangent, words)
    if minor_terms(field, jacobian) <= MAX_MINOR_TERMS:
        kernel = nullspace(field, jacobian)
        for j in range(kernel.height):
            row = polynomial_multiple(field, kernel.take([j]))
            if (subspace := zero_subspace(tangent_process(process, row), field)) is not None:
                yield row, subspace


def gauge_directions(process: Process, field: Field) -> Iterator[Direction]:
    """Those that a change of basis I + εA undoes: α′ = −αA, T′ = AT − TA and η′ = Aη.

    That is linear in the direction and A together. Then the columns of (A; I) span the subspace.
    """
    count, size = len(field.parameters), process.size
    sides = [(process.final, True, False), *((move, True, True) for move in process.moves)]
    kernel = sparse_nullspace(field, stack([gauge_equations(field, *side) for side in sides]))
    # A stationary start has by far the longest entries, and follows from the moves. So it goes last.
    start = gauge_equations(field, process.initial, False, True)
    kernel = sparse_nullspace(field, start @ kernel.transposed()) @ kernel
    identity = Matrix.identity(field.ring, size)
    for j in range(kernel.height):
        whole = polynomial_multiple(field, kernel.take([j]))
        change = stack([whole.columns(range(count + i * size, count + (i + 1) * size)) for i in range(size)])
        subspace = {"basis": stack([change, identity]), "dual": identity.padded(size, 0), "graded": False}
        yield whole.columns(range(count)), subspace


def gauge_equations(field: Field, matrix: Matrix, on_left: bool, on_right: bool) -> Matrix:
    """X′ − AX + XA = 0, with or without each product, for the direction followed by the entries of A."""
    count, size = len(field.parameters), max(matrix.shape)
    parts = with_derivatives(matrix, Matrix.identity(field.ring, count))
    own, *derived = (Matrix(field.ring, m.width, m.rows, m.denominators) for m in parts)
    entries, partials = field.numbers(own), list(map(field.entries, derived))
    equations: list[dict[int, Number]] = []
    for i in range(matrix.height):
        for j in range(matrix.width):
            row = {k: partial[i][j] for k, partial in enumerate(partials) if j in partial[i]}
            for m in range(size if on_left else 0):
                row[count + i * size + m] = -entries[m][j]
            for m in range(size if on_right else 0):
                row[count + m * size + j] = row.get(count + m * size + j, field.zero) + entries[i][m]
            equations.append({place: x for place, x in row.items() if x})
    system = field.sparse(equations, count + size**2)
    return stack([views.real_part(system), views.imaginary_part(system)])


def sparse_nullspace(field: Field, matrix: Matrix) -> Matrix:
    """As `nullspace`, but always pivoting on the simplest entry, and cancelling common factors."""
    rows, solved = list(filter(None, field.entries(matrix))), dict[int, dict[int, Number]]()
    while rows:
        _, _, i, column = min(
            (len(x.real), len(row), i, j) for i, row in enumerate(rows) for j, x in row.items()
        )
        chosen = rows.pop(i)
        pivot = chosen.pop(column)
        value = {j: -x / pivot for j, x in chosen.items()}
        for row in chain(rows, solved.values()):
            if factor := row.pop(column, None):
                for j, x in value.items():
                    if total := row.pop(j, field.zero) + factor * x:
                        row[j] = total
        rows, solved[column] = list(filter(None, rows)), value
    basis = [
        {j: field.one, **{k: row[j] for k, row in solved.items() if j in row}}
        for j in range(matrix.width)
        if j not in solved
    ]
    parts = (polynomial_multiple(field, field.sparse([row], matrix.width)) for row in basis)
    return stack([Matrix(field.ring, matrix.width, []), *parts])


def polynomial_multiple(field: Field, row: Matrix) -> Matrix:
    """A multiple of the row that has no divisor."""
    return views.numerators(field.lowest_terms(row))


def minor_terms(field: Field, matrix: Matrix) -> int:
    """A bound on the terms of a largest minor, from the degrees of the rows in each parameter and in all."""
    rows = [
        [views.exponents(name, len(field.parameters))[2:] for _, name, _ in row]
        for row in views.row_terms(matrix)
        if row
    ]
    highest = (map(max, zip(*row, strict=True)) for row in rows)
    degrees = list(map(sum, zip(*highest, strict=True)))
    total = sum(max(map(sum, row)) for row in rows)
    used = len(degrees) - degrees.count(0)
    return min(prod(degree + 1 for degree in degrees), comb(total + used, used))

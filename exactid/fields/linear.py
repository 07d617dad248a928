"""Exact linear algebra on kernel matrices.

A matrix of constants of low degree becomes one integer matrix for FLINT. The others go through
fraction-free elimination.
"""

from collections.abc import Callable, Sequence
from itertools import chain
from math import isqrt

from flint import fmpq_mat

from exactid.fields.field import Field, Number
from exactid.fields.interrupts import Value, interruptible
from exactid.fields.product import dense
from exactid.kernel import views
from exactid.kernel.matrix import Matrix, beside

# At this degree a 10 × 10 inverse takes 27 ms as one integer matrix and 12 ms by elimination.
HIGH_DEGREE = 8
SMALL_SYSTEM = 24
# Up to so many steps on machine words, FLINT is back within about half a second.
LONG_WORK = 5 * 10**8


def rref(field: Field, matrix: Matrix) -> tuple[Matrix, list[int]]:
    """The non-zero rows of the reduced row echelon form, and their pivot columns."""
    if matrix.is_zero():
        return Matrix(field.ring, matrix.width, []), []
    basis = views.monomial_basis(field.degree, field.imaginary)
    if field.parameters or len(basis) >= HIGH_DEGREE:
        rows, pivots, last = _eliminate(field, matrix, upward=True)
        reduced = [{j: entry / last for j, entry in row.items()} for row in rows[: len(pivots)]]
        return field.sparse(reduced, matrix.width), pivots
    # Over ℚ the rows' multiples by a basis of the field span the same space. In the echelon form of that
    # span, the rows whose pivot is the rational part of a column are the rows wanted.
    columns = sorted(set().union(*views.supports(matrix)))
    keys = [views.key_of(column, monomial) for column in columns for monomial in basis]
    multiples = [field.ring.shift(row, monomial) for row in matrix.rows if row for monomial in basis]

    def eliminated() -> tuple[list[views.Terms], int]:
        echelon, denominator, rank = dense(multiples, keys).rref()
        if denominator < 0:
            echelon, denominator = -echelon, -denominator
        rows = ({key: int(echelon[i, j]) for j, key in enumerate(keys)} for i in range(0, rank, len(basis)))
        return list(map(views.without_zeros, rows)), int(denominator)

    found, below = in_flint(eliminated, multiples, len(keys))
    result = Matrix(field.ring, matrix.width, found, [below] * len(found))
    return field.lowest_terms(result), [views.split_keys(next(iter(row)))[0] for row in found]


def solve(field: Field, a: Matrix, b: Matrix) -> Matrix | None:
    """An x with a·x = b, which is 0 in each free row, or None if there is none."""
    both = beside([a, b])
    # Lifting stops once it has the solution, while elimination always pays for the determinant.
    is_large = field.is_rational and a.height == a.width > SMALL_SYSTEM
    if is_large and (lifted := in_flint(lambda: lifted_solution(both), both.rows, both.width)):
        return views.from_integers(field.ring, b.width, lifted[0], [lifted[1]] * a.width).reduced()
    reduced, pivots = rref(field, both)
    if pivots and pivots[-1] >= a.width:
        return None
    part = reduced.columns(range(a.width, a.width + b.width))
    solution = Matrix(field.ring, b.width, [{} for _ in range(a.width)], None, part.divisor)
    for pivot, row, denominator in zip(pivots, part.rows, part.denominators, strict=True):
        solution.rows[pivot], solution.denominators[pivot] = row, denominator
    return field.lowest_terms(solution)


def lifted_solution(both: Matrix) -> tuple[list[list[int]], int] | None:
    """The numerators and denominator for a square system beside its right sides. None if it is singular."""
    parts = range(both.height), range(both.height, both.width)
    left, right = (fmpq_mat(dense(both.rows, part)) for part in parts)
    try:
        above, below = left.solve(right, algorithm="dixon").numer_denom()  # type: ignore[call-arg]
    except ZeroDivisionError:
        return None
    return [list(map(int, row)) for row in above.tolist()], int(below)


def in_flint(job: Callable[[], Value], rows: Sequence[views.Terms], width: int) -> Value:
    """Run an elimination on these integer rows so that Ctrl-C can stop it, unless it is surely short."""
    rank = min(len(rows), width)
    bits = max((max(map(abs, row.values()), default=0).bit_length() for row in rows), default=0)
    words = 1 + rank * bits // 64  # of a minor
    return interruptible(job) if len(rows) * width * rank * words * isqrt(words) > LONG_WORK else job()


def inverse(field: Field, matrix: Matrix) -> Matrix | None:
    """The inverse of a square matrix, or None if it is singular."""
    return solve(field, matrix, Matrix.identity(field.ring, matrix.height))


def nullspace(field: Field, matrix: Matrix) -> Matrix:
    """A basis of the rows x with matrix·xᵀ = 0, which is the identity on the free columns."""
    reduced, pivots = rref(field, matrix)
    free = sorted(set(range(matrix.width)) - set(pivots))
    identity = Matrix.identity(field.ring, matrix.width)
    return field.lowest_terms(
        identity.take(free) - reduced.columns(free).transposed() @ identity.take(pivots)
    )


def determinant(field: Field, matrix: Matrix) -> Number:
    size = matrix.height
    if field.is_rational:
        value = field.number(in_flint(lambda: int(dense(matrix.rows, range(size)).det()), matrix.rows, size))
    else:
        _, pivots, value = _eliminate(field, matrix, upward=False)
        if len(pivots) < size:
            return field.zero
    for denominator in matrix.denominators:
        value /= denominator
    return value / field.from_terms(matrix.divisor) ** size


def _eliminate(
    field: Field, matrix: Matrix, upward: bool
) -> tuple[list[dict[int, Number]], list[int], Number]:
    """Bareiss's elimination on the numerators: the rows, the pivot columns and the last pivot.

    Every entry stays a minor of the input. A swap negates one row, which keeps the determinant.
    """
    rows = field.entries(views.numerators(matrix))
    pivots: list[int] = []
    previous = field.one
    for column in sorted(set(chain.from_iterable(rows))):
        top = len(pivots)
        candidates = [i for i in range(top, len(rows)) if column in rows[i]]
        if not candidates:
            continue
        chosen = min(candidates, key=lambda i: (len(rows[i][column].real), len(rows[i])))
        if chosen != top:
            rows[top], rows[chosen] = rows[chosen], {j: -entry for j, entry in rows[top].items()}
        pivot = rows[top][column]
        for i in range(0 if upward else top, len(rows)):
            if i == top:
                continue
            row = {j: entry * pivot for j, entry in rows[i].items()}
            if column in row:
                factor = -rows[i][column]
                for j, entry in rows[top].items():
                    row[j] = row[j] + factor * entry if j in row else factor * entry
            rows[i] = {j: entry / previous for j, entry in row.items() if entry}
        pivots.append(column)
        previous = pivot
    return rows, pivots, previous

"""The kernel's matrices and signs, against SymPy's polynomials and mpmath's digits."""

import random
from fractions import Fraction

import pytest
import sympy

from exactid.kernel.extension import Extension
from exactid.kernel.matrix import Matrix, beside, direct_sum, ring_variables, stack
from exactid.kernel.ring import Ring
from exactid.kernel.root import RealRoot
from exactid.kernel.terms import COLUMN, ONE, pack, unpack
from exactid.kernel.theorem import Rejected

POLYNOMIALS, THETA, UNIT, P, Q = sympy.ring("theta, i, p, q", sympy.QQ)
CUBIC = RealRoot([-1, -1, 0, 1], Fraction(13, 10), Fraction(14, 10))
RINGS = {
    "rational": Ring(),
    "cubic": Extension(CUBIC),
    "gaussian": Extension(imaginary=True),
    "everything": Extension(CUBIC, True, ["p", "q"]),
}
# Any values serve for the parameters, since they stand for themselves in an identity.
POINT = Fraction(3, 7), Fraction(-5, 2)


def simplified(value):
    return POLYNOMIALS(value).rem([THETA**3 - THETA - 1, UNIT**2 + 1])


def entries(matrix):
    """Each entry as a SymPy polynomial in θ and i, at the point."""

    def value(key, coefficient):
        a, b, c, d = [*unpack(key, len(matrix.ring.parameters)), 0, 0][:4]
        return coefficient * THETA**a * UNIT**b * (sympy.QQ(3, 7) ** c * sympy.QQ(-5, 2) ** d)

    divisor = sum(value(*term) for term in matrix.divisor.items()).LC
    table = [[POLYNOMIALS(0)] * matrix.width for _ in matrix.rows]
    for cells, row, denominator in zip(table, matrix.rows, matrix.denominators, strict=True):
        assert all(row.values())
        for key, coefficient in row.items():
            cells[key & COLUMN] += value(key, coefficient) * (1 / (divisor * denominator))
    return table


def random_matrix(ring, height, width, rng):
    def key():
        exponents = [rng.randrange(ring.degree), rng.randint(0, ring.imaginary)]
        return rng.randrange(width) + pack(exponents + [rng.randrange(3) for _ in ring.parameters])

    rows = [{key(): rng.choice([-2, -1, 1, 2, 6]) for _ in range(rng.randrange(6))} for _ in range(height)]
    divisor = (
        rng.choice([ONE, {0: 1, pack([0, 0, 1, 0]): 2}, {pack([0, 0, 1, 1]): -3}]) if ring.parameters else ONE
    )
    return Matrix(ring, width, rows, [rng.choice([1, 2, 6]) for _ in rows], divisor)


@pytest.mark.parametrize("name", RINGS)
def test_every_operation_agrees_with_entrywise_arithmetic(name, cases):
    ring, rng = RINGS[name], random.Random(name)
    for _ in range(min(cases(quick=25), 500)):
        n, m = rng.randint(1, 3), rng.randint(1, 3)
        a, b, c, v, s = (
            random_matrix(ring, *shape, rng) for shape in [(n, m), (n, m), (m, n), (n, 1), (n, n)]
        )
        x, y, z, w, t = map(entries, (a, b, c, v, s))
        rows, columns = range(n), range(m)
        assert entries(a @ c) == [
            [simplified(sum(x[i][k] * z[k][j] for k in columns)) for j in rows] for i in rows
        ]
        assert entries(a - b) == [[x[i][j] - y[i][j] for j in columns] for i in rows]
        assert entries(a.scale_rows(v)) == [[simplified(w[i][0] * e) for e in x[i]] for i in rows]
        assert entries(a.times(v.take([0]))) == [[simplified(w[0][0] * e) for e in row] for row in x]
        assert entries(a.transposed()) == [[x[i][j] for i in rows] for j in columns]
        assert entries(a.conjugate()) == [[e.compose(UNIT, -UNIT) for e in row] for row in x]
        assert entries(a.row_sums()) == [[sum(row)] for row in x]
        assert entries(a.reduced()) == x
        assert entries(a.columns(columns[::-1])) == [row[::-1] for row in x]
        assert entries(s.trace()) == [[sum(t[i][i] for i in rows)]]
        assert entries(v.as_diagonal()) == [[w[i][0] * int(i == j) for j in rows] for i in rows]
        assert entries(stack([a, b])) == x + y
        assert entries(beside([a, b])) == [x[i] + y[i] for i in rows]
        assert entries(direct_sum(a, b)) == [row + [0] * m for row in x] + [[0] * m + row for row in y]
        assert entries(a.at(POINT[: len(ring.parameters)], Extension(ring.root, ring.imaginary))) == x
        assert a.equals(b) == (x == y)
        assert (a + b - b).equals(a)
        assert not a.equals(stack([a, a]))
        assert a.is_nonzero() == (not a.is_zero()) == any(map(any, x))


def test_shapes_must_fit():
    a, b = (Matrix.constant(Ring(), 1, 2, width) for width in (3, 1))
    for operation in (
        lambda: a @ a,
        lambda: a + b,
        lambda: b.scale_rows(a),
        lambda: stack([a, b]),
        lambda: beside([a, b.take([0])]),
    ):
        with pytest.raises(Rejected, match="do not fit"):
            operation()
    with pytest.raises(Rejected, match="where a number is needed"):
        b.sign()


def test_no_key_can_spill_into_another_field():
    ring = Extension(parameters=["p", "q"])
    wide, tall = Matrix(ring, COLUMN, [{}]), Matrix(ring, 1, [{}] * COLUMN)
    for operation in lambda: wide.padded(1, 0), lambda: beside([wide, wide]), lambda: stack([tall, tall]):
        with pytest.raises(Rejected, match="rows or columns"):
            operation()
    for power in ring_variables(ring):
        for _ in range(62):
            power @= power
        assert sum(unpack(*power.rows[0], 2)) == 2**62
        with pytest.raises(Rejected, match="exponent is too large"):
            power @ power

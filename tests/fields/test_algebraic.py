"""Algebraic numbers, against identities and against mpmath at 60 digits."""

import pickle
import random
from fractions import Fraction

import mpmath
import pytest
import sympy

from exactid.fields.algebraic import field_of_ring, principal_root, root_between
from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import read_ring
from exactid.kernel.terms import ROOT, plain_product
from tests.fields.helpers import lifted, number

ZEROS = [
    "sqrt(5 + 2*sqrt(6)) - sqrt(2) - sqrt(3)",
    "cos(pi/7) - cos(2*pi/7) + cos(3*pi/7) - 1/2",
    "1 + exp(2*pi*I/3) + exp(4*pi*I/3)",
    "sqrt(2 + sqrt(2)) - 2*cos(pi/8)",
    "cbrt(2 + sqrt(5)) - cbrt(sqrt(5) - 2) - 1",
    "cbrt(cbrt(2) - 1) - cbrt(1/9) + cbrt(2/9) - cbrt(4/9)",
    "tan(3*pi/11) + 4*sin(2*pi/11) - sqrt(11)",
    "(-8)^(1/3) - 1 - sqrt(-3)",
    "sqrt(I) - exp(I*pi/4)",
    "(2 + 11*I)^(1/3) - 2 - I",
    "conjugate(exp(I*pi/5)) * exp(I*pi/5) - 1",
    "CRootOf(x^3 - x - 1, 0) + CRootOf(x^3 - x - 1, 1) + CRootOf(x^3 - x - 1, 2)",
    "CRootOf(8*x^3 - 6*x - 1, 2) - cos(pi/9)",
    "CRootOf((x - 1)^2 * (x^2 - 2), 3) - sqrt(2)",
    "abs(1 + I) - sqrt(2)",
    "sqrt(1000003^2 * 2) - 1000003*sqrt(2)",
    "sqrt(6)*sqrt(10) - 2*sqrt(15)",
    "exp(I*pi/3)^(6*10^30) - 1",
]
ATOMS = [
    *map(sympy.sqrt, (2, 3, 6, -1, -7, sympy.Rational(5, 3), 2 + sympy.sqrt(2), 1 + sympy.I)),
    sympy.cbrt(2),
    sympy.cos(sympy.pi / 7),
    sympy.sin(sympy.pi / 5),
    sympy.exp(2 * sympy.pi * sympy.I / 3),
    sympy.exp(sympy.pi * sympy.I / 8),
    sympy.Rational(-3, 7),
]


def agrees(value, expression):
    with mpmath.workdps(60):
        ball = value.ball(220)
        found = mpmath.mpc(*(part.mid().str(70, radius=False) for part in (ball.real, ball.imag)))
        expected = mpmath.mpc(*map(str, expression.evalf(60).as_real_imag()))
        return abs(found - expected) < 1e-50 * max(1, abs(expected))


@pytest.mark.parametrize("text", ZEROS)
def test_hidden_zeros_are_zero(text):
    assert not number(text)
    assert lifted([[text]]).field is RATIONALS


def test_sympy_hidden_zero_under_a_root():
    pi, cos = sympy.pi, sympy.cos
    assert number(sympy.sqrt(cos(pi / 7) - cos(2 * pi / 7) + cos(3 * pi / 7) - sympy.S.Half)) == 0


def test_tiny_differences_have_signs():
    near = number("sqrt(2)/2 + 1e-60")
    assert near != number("sqrt(2)/2") and near > number("sqrt(2)/2") > number("sqrt(2)/2 - 1e-600")
    assert number("(sqrt(2) - 1)^2001").sign() == 1
    assert number("(1 - sqrt(2))^2001").sign() == -1


def test_a_negative_surd_is_no_probability():
    with pytest.raises(InputError, match=r"m row 0 column 0 is sqrt\(2\) - 2, which is negative"):
        lifted([["sqrt(2) - 2", "3 - sqrt(2)"]], law=1)
    with pytest.raises(InputError, match="which is not real"):
        lifted([["I", "1 - I"]], law=1)


def test_random_expressions_agree_with_mpmath_and_read_back(cases):
    rng = random.Random(1)
    for _ in range(min(cases(quick=40), 1500)):
        a, b, c = rng.sample(ATOMS, 3)
        expression = rng.choice([a * b + c, (a + 3) / (b + 5) - c, (a + b) ** 2 * c])
        try:
            value = number(expression)
        except InputError as error:
            assert "degree 64" in str(error)
            continue
        assert agrees(value, expression), expression
        assert number(str(expression)) == value == number(str(value)) == number(value.sympy())
        assert hash(number(str(value))) == hash(value)
        assert pickle.loads(pickle.dumps(value)) == value


@pytest.mark.parametrize(
    "polynomial", ["x**3 - x - 1", "x**4 + 3*x**2 + 1", "x**4 + x + 1", "x**4 - 16*x + 48"]
)
def test_roots_are_numbered_as_sympy_numbers_them(polynomial):
    poly = sympy.Poly(sympy.sympify(polynomial))
    for index in range(poly.degree()):
        root = sympy.CRootOf(poly, index, radicals=False)
        value = number(f"CRootOf({polynomial}, {index})")
        assert value == number(root)
        assert abs(complex(value) - complex(root.evalf(6))) < 1e-4


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("sin(pi/8)^2", "(2 - sqrt(2))/4"),
        ("1/sqrt(2)", "sqrt(2)/2"),
        ("cos(pi/5)", "(1 + sqrt(5))/4"),
        ("sqrt(2)*sqrt(3)", "sqrt(6)"),
        ("1/(sqrt(2) + sqrt(3))", "sqrt(3) - sqrt(2)"),
        ("re(exp(2*pi*I/7))", "cos(2*pi/7)"),
        ("1/cbrt(2)", "2**(2/3)/2"),
        ("exp(I*pi/2)", "I"),
        ("4^(1/4)", "sqrt(2)"),
        ("(12^(1/4))^2", "2*sqrt(3)"),
        ("CRootOf(x^5 - x - 1, 0)", "CRootOf(x**5 - x - 1, 0)"),
    ],
)
def test_numbers_are_written_as_people_write_them(text, written):
    assert str(number(text)) == written


@pytest.mark.parametrize(
    "text", ["cos(pi/128)", "2^(1/64)", "sqrt(2) + sqrt(3) + sqrt(5) + sqrt(7) + sqrt(11) + sqrt(13)"]
)
def test_degree_64_is_within_reach(text):
    value = number(text)
    assert value.field.degree == 64 and str(value) == text.replace("^", "**")
    assert agrees(value, sympy.sympify(text))


def test_cosines_of_coprime_orders_need_only_their_own_field():
    assert lifted([["cos(pi/5)", "cos(pi/7)", "cos(pi/9)"]]).field.degree == 2 * 3 * 3


def test_matrices_move_into_the_join():
    first, second = lifted([["sqrt(2)", "1/3"]]), lifted([["cos(pi/8) + I"], ["sqrt(3)"]])
    field = first.field.join(second.field)
    product = field.embed(first.matrices[0], first.field) @ field.embed(second.matrices[0], second.field)
    assert field.degree == 8 and field == second.field.join(first.field)
    assert agrees(field.scalar(product), sympy.sympify("sqrt(2)*(cos(pi/8) + I) + sqrt(3)/3"))


def test_the_kernel_reads_the_field_and_finds_the_same_signs():
    result = lifted([["sqrt(2) + sqrt(3) - 3146264369941972/10^15", "cbrt(2) - 1259921049894874/10^15"]])
    ring, (matrix,) = read_ring(result.field.spec(), plain_product), result.matrices
    moved = Matrix(ring, 2, matrix.rows, matrix.denominators)
    assert [moved.entry(0, j).sign() for j in range(2)] == [1, -1]


def test_a_certificate_with_a_reducible_polynomial_is_read_at_its_root():
    root = {"polynomial": [6, 0, -5, 0, 1], "interval": [[173, 100], [174, 100]]}
    ring = read_ring({"root": root, "parameters": ["q", "p"]}, plain_product)
    field, convert = field_of_ring(ring)
    q = 1 << 32
    assert field.numbers(convert(Matrix(ring, 2, [{ROOT + q: 1, 1 + 2 * ROOT: 1}]))) == [
        [number("sqrt(3)*q", ["q"]), 3]
    ]


def test_adjoining_roots():
    root = root_between([-1, -1, 0, 0, 0, 0, 3], Fraction(1, 2), 1)
    assert root.field.degree == 6 and 3 * root**6 == root + 1 and 0.5 < float(root) < 1
    surd = principal_root(root, 2)
    assert surd.field.degree == 12 and surd * surd == root and surd > 0
    with pytest.raises(InputError, match="holds 2 roots"):
        root_between([-2, 0, 1], -2, 2)


def test_real_roots_are_counted_as_sympy_counts_them(cases):
    rng, x = random.Random(9), sympy.Symbol("x")
    for _ in range(min(cases(quick=15), 1000)):
        factors = (
            [rng.randint(1, 3), *(rng.randint(-30, 30) for _ in range(rng.randint(1, 5)))] for _ in "ab"
        )
        poly = sympy.Poly(next(factors), x) * sympy.Poly(next(factors), x)
        for index, root in enumerate(poly.real_roots(radicals=False)):
            assert float(number(f"CRootOf({poly.as_expr()}, {index})")) == pytest.approx(float(root))


def test_roots_that_lie_very_close_are_told_apart():
    low, high = (number(f"CRootOf(x^3 - 2*(10^100*x - 1)^2, {index})") for index in (0, 1))
    assert low < Fraction(1, 10**100) < high and 0 < high - low < Fraction(1, 10**249)


def test_floats_are_the_nearest():
    assert float(number("sqrt(2)")) == 2**0.5
    assert complex(number("1/3 + I*sqrt(3)")) == complex(1 / 3, 3**0.5)

import pickle

import pytest
import sympy

from exactid.fields.errors import InputError
from exactid.kernel.reading import read_matrix
from tests.fields.helpers import lifted, number

p, q = sympy.Symbol("p", positive=True), sympy.Symbol("q")


def test_users_symbols_come_back():
    result = lifted([[p, "r"], [q, sympy.Symbol("p")]], parameters=["r"])
    assert result.field.parameters == ("p", "q", "r")
    assert result.field.sympy(result.matrices[0]) == sympy.Matrix([[p, sympy.Symbol("r")], [q, p]])
    assert pickle.loads(pickle.dumps(result.field)).symbols == result.field.symbols


def test_a_symbol_must_be_real():
    with pytest.raises(InputError, match="parameters are real"):
        number(sympy.Symbol("z", imaginary=True))


def test_a_law_sums_to_one_identically():
    assert (
        lifted([["(-1)*p+1", "p"], ["1/(1 + p)", "p/(1 + p)"]], law=1, parameters="p").matrices[0].height == 2
    )
    with pytest.raises(InputError, match=r"sums to p \+ q, not 1"):
        lifted([[p, q]], law=1)
    with pytest.raises(InputError, match="is -1, which is negative"):
        lifted([[-1, 2 - p, p]], law=1)
    result = lifted([[p, q]], law=1, normalize=True)
    assert result.field.scalar(result.matrices[0]) == number(p / (p + q))


def test_the_divisor_is_the_least_and_the_kernel_takes_it():
    result = lifted(
        [[1 / (2 * p + 1), (p**2 - 1) / (p - 1)], [sympy.sqrt(2) / (4 * p**2 - 1), 1 / (p + sympy.I)]]
    )
    field, (matrix,) = result.field, result.matrices
    assert field.from_terms(matrix.divisor) == number((4 * p**2 - 1) * (p**2 + 1))
    assert read_matrix(matrix, field.ring, "m").equals(matrix)


@pytest.mark.parametrize(
    "constant", [sympy.sqrt(2), sympy.cbrt(2), sympy.I + sympy.sqrt(3), sympy.Rational(2, 3)]
)
def test_field_laws(constant):
    a, b = number((p + constant) / (q - 1)), number(p * q * constant + 1)
    assert a / a == 1 and (a + b) - b == a and (a * b) / b == a and a**-2 * a * a == 1
    assert hash(a * b / b) == hash(a) and pickle.loads(pickle.dumps(a)) == a
    assert number(str(a / b), ["p", "q"]) == a / b == number((a / b).sympy())
    assert (a / b).derivative("p") == number(sympy.diff((p + constant) / (q - 1) / (p * q * constant + 1), p))
    assert a.numerator() == number(p + constant) and a.denominator() == number(q - 1)

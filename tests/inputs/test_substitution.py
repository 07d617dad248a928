import pytest
import sympy

from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS
from exactid.inputs.substitution import substitute
from tests.fields.helpers import exactly, lifted, number

p, q = sympy.Symbol("p", positive=True), sympy.Symbol("q")


def test_substitution():
    result = lifted([[p / (1 + q), 1 - p]])
    field, (matrix,) = substitute(result.field, result.matrices, {p: 1 / 3})
    assert field.symbols == (q,) and field.numbers(matrix) == [[number(1 / (3 + 3 * q)), number("2/3")]]
    field, (matrix,) = substitute(field, [matrix], {"q": "1"})
    assert field is RATIONALS and matrix.fractions() == [exactly("1/6", "2/3")]


def test_values_are_put_in_at_once_and_may_be_any_number():
    result, t = lifted([[p - q**2]]), sympy.Symbol("t")
    for values, expected in [
        ({p: q, q: p}, q - p**2),
        ({p: "sqrt(2)", q: t + 1}, sympy.sqrt(2) - (t + 1) ** 2),
    ]:
        field, (matrix,) = substitute(result.field, result.matrices, values)
        assert field.scalar(matrix) == number(expected) and set(field.symbols) == expected.free_symbols


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"q": -1}, r"the denominator q \+ 1 is 0 at q = -1"),
        ({"r": 1}, "'r' is not a parameter of the model; its parameters are p, q"),
        ({"p": 1, p: 2}, "two values"),
        ({"p": "I"}, "parameters are real"),
        ({"p": "9^99999"}, "100,000 digits"),
        ([1], "give a dict"),
    ],
)
def test_bad_substitutions(values, reason):
    result = lifted([[p**3 / (1 + q)]])
    with pytest.raises(InputError, match=reason):
        substitute(result.field, result.matrices, values)

"""The parser reads what people write, refuses the rest, and raises nothing but InputError."""

import cmath
import random
from contextlib import suppress
from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from exactid.fields.errors import InputError
from exactid.inputs.substitution import substitute
from tests.fields.helpers import number

VALUES = "0 1 2 3 7 10 64 0.5 .25 1e-3 1e400 99999 0.3333333333333333 2j p q pi I E x oo `p`"
OPERATORS = "√ − , . ( ( ) ) + - * / ** ^ + - * / *pi/ ^(1/"
FUNCTIONS = "sqrt( cos( sin( tan( exp( abs( conjugate( cbrt( log( CRootOf("
PIECES = [*VALUES.split(), *OPERATORS.split(), *FUNCTIONS.split(), " "]
SHORT_PIECES = "1 23 -4 1/2 (3/4) (-5) /7 )/3 *p p sqrt(2) *sqrt(3) + - + - ( ) *"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/3", "1/3"),
        (" .45 ", "9/20"),
        ("1e-3", "1/1000"),
        ("−2^2", "-4"),
        ("2**-1", "1/2"),
        ("2^3^2", "512"),
        ("1 - 2 - 3", "-4"),
        ("8/4/2", "1"),
        ("--1", "1"),
        ("1.5/0.5", "3"),
        ("007", "7"),
        ("9223372036854775808/9223372036854775808", "1"),
        ("sqrt(9/4)", "3/2"),
        ("√4 × 2j * I", "-4"),
        ("E^(I*pi) + cos(0)", "0"),
        ("(pi + pi)/pi", "2"),
    ],
)
def test_values(text, value):
    assert number(text).fraction() == Fraction(value)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("pi", "transcendental"),
        ("E", "transcendental"),
        ("log(2)", "transcendental"),
        ("cos(1)", "transcendental"),
        ("exp(pi)", "transcendental"),
        ("2^sqrt(2)", "transcendental"),
        ("cos(pi/10007)", "degree 64"),
        ("2^(1/1000)", "degree 64"),
        ("+".join(f"sqrt({n})" for n in (2, 3, 5, 7, 11, 13, 17)), "degree 64"),
        ("9**9**9", "100,000 digits"),
        ("1e999999999", "100,000 digits"),
        ("1e-999999999", "100,000 digits"),
        ("(1 + sqrt(2))^(10^9)", "100,000 digits"),
        pytest.param("9" * 100_010, "100,000 digits", id="long"),
        ("(p + q + r + 1)**200", "20,000 terms"),
        ("(p^900 - 1)*(q^900 - 1)*(r^900 - 1)/((p - 1)*(q - 1)*(r - 1))", "20,000 terms"),
        ("p^1001", "exponent"),
        pytest.param("(" * 100_000 + "1" + ")" * 100_000, "nested", id="deep"),
        pytest.param("+".join(["9^99999*0"] * 10_000), "too much work", id="laborious"),
        ("cbrt(p)", "under a root"),
        ("1/0", "divides by zero"),
        ("1/(sqrt(8) - 2*sqrt(2))", "divides by zero"),
        ("tan(pi/2)", "divides by zero"),
        ("nan", "not a finite number"),
        ("", "the end stands where a number should"),
        ("1 2", "'2' stands where an operator"),
        ("2p", "'p' stands where an operator"),
        ("0,5", "write decimals with a point"),
        ("٣", "stands where a number should"),
        ("s", r"declare it with parameters=\['s'\]"),
        ("__import__('os')", "function '__import__' is unknown"),
        ("CRootOf(x^2 - 2, 2)", "has no root 2"),
        ("CRootOf(x^2 - sqrt(2), 0)", "rational coefficients"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(InputError, match=reason) as caught:
        number(text, ["p", "q", "r"])
    assert str(caught.value).startswith("x is ") and len(str(caught.value)) < 400


@pytest.mark.parametrize(
    "value",
    [
        sympy.pi,
        sympy.E,
        sympy.log(2),
        sympy.oo,
        sympy.nan,
        sympy.Function("cos")(1),
        sympy.true,
        sympy.eye(2),
    ],
)
def test_sympy_refusals(value):
    with pytest.raises(InputError):
        number(value)


@pytest.mark.parametrize("name", ["E", "S", "N", "I", "pi", "beta", "lambda", "sqrt", "θ", "p_{1}"])
def test_any_name_can_be_a_parameter(name):
    symbol = sympy.Symbol(name)
    expression = symbol**2 * sympy.cos(sympy.pi / 7) + sympy.I * sympy.sqrt(2)
    value = number(expression)
    assert value.sympy() == expression
    assert number(str(value), [name]) == value


def test_ten_thousand_digits_are_read_and_written():
    text = "1" + "0" * 9_998 + "1/3"
    assert number(text).fraction() == Fraction(10**9_999 + 1, 3)
    assert str(number(text)) == text
    assert number("0." + "0" * 9_999 + "7").fraction() == Fraction(7, 10**10_000)


def test_short_sums_mean_what_the_grammar_says(cases):
    """A leading "0*0 +" sends a text past the shortcut for short sums."""
    rng = random.Random(2)
    pieces = SHORT_PIECES.split()
    for _ in range(10 * cases(quick=300)):
        text = rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randint(1, 6)))
        outcomes = []
        for spelling in (text, "0*0 + " + text):
            try:
                outcomes.append(number(spelling, ["p"]))
            except InputError:
                outcomes.append(None)
        assert outcomes[0] == outcomes[1], text


def random_text(rng, depth):
    if not depth:
        return rng.choice(["1", "2", "3", "7", "0.5", "p", "I", "sqrt(2)", "cos(pi/5)"])
    a, b = random_text(rng, depth - 1), random_text(rng, rng.randrange(depth))
    return rng.choice([f"{a} + {b}", f"{a} - {b}", f"{a}*{b}", f"{a}/({b})", f"-({a})**2", f"({a})**-1"])


def test_random_expressions_mean_what_python_means(cases):
    rng, names = random.Random(3), {"p": 0.37, "I": 1j, **vars(cmath)}
    for _ in range(cases(quick=150)):
        text = random_text(rng, 3)
        with suppress(InputError):
            value = number(text, ["p"])
            field, (matrix,) = substitute(
                value.field, [value.field.matrix([[value]])], dict.fromkeys(value.field.parameters, "0.37")
            )
            assert complex(field.scalar(matrix)) == pytest.approx(eval(text, names), abs=1e-9), text
            assert number(str(value), ["p"]) == value


def test_random_tokens_raise_only_input_errors(cases):
    """Half are soups of tokens, and half are valid expressions with one token put in."""
    rng, read = random.Random(4), 0
    for _ in range(10 * cases(quick=150)):
        text = "".join(rng.choices(PIECES, k=rng.randint(1, 7)))
        if rng.random() < 0.5:
            valid = random_text(rng, 2)
            cut = rng.randrange(len(valid) + 1)
            text = valid[:cut] + rng.choice(PIECES) + valid[cut:]
        text += ")" * (text.count("(") - text.count(")"))
        try:
            value = number(text, ["p", "q"])
        except InputError:
            continue
        read += 1
        assert number(str(value), ["p", "q"]) == value, text
    assert read > 100


@given(st.text(max_size=30))
def test_any_text_raises_only_input_errors(text):
    try:
        value = number(text)
    except InputError:
        return
    assert number(str(value)) == value

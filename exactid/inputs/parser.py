"""Read a number from text by recursive descent. Nothing here, or below, evaluates code.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed}
signed  = {"+" | "-"} atom [("**" | "^") signed]
atom    = decimal ["j"] | name | name "(" sum ")" | "CRootOf(" sum "," sum ")" | "(" sum ")" | "√" atom
"""

import re
from fractions import Fraction
from functools import lru_cache
from math import lcm

from flint import fmpq, fmpz

from exactid.fields.advice import advice
from exactid.fields.algebraic import IMAGINARY_UNIT, indexed_root
from exactid.fields.errors import InputError
from exactid.fields.field import RATIONALS, Field, field_of
from exactid.fields.limits import MAX_DIGITS, MAX_NESTING, MAX_TEXT, shorten, too_long
from exactid.inputs.bounded import (
    CIRCULAR,
    FUNCTIONS,
    PI,
    Arithmetic,
    Finite,
    Value,
    as_fraction,
    as_number,
    finite,
    short_sum,
    transcendental,
)

DECIMAL = r"(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
TOKEN = re.compile(rf"{DECIMAL}j?|[^\W\d]\w*|`[^`]+`|\*\*|\S")
SHORT_TEXT = 600
QUOTIENT = re.compile(r"\((.*)\)/([1-9][0-9]*)")
TERM = re.compile(
    r"""([-+]?) [ ]* (?=[(\w-])
    (?: (\()? (-?[0-9]+) (?:/([1-9][0-9]*))? (?(2)\)) )?  # a fraction, perhaps in brackets
    (?: (?(3)\*) (sqrt\([0-9]{1,9}\) | [a-zA-Z]\w*) (?:/([1-9][0-9]*))? )?  # times a factor
    [ ]* (?=[-+]|\Z)
    | (.)  # anything else""",
    re.VERBOSE | re.DOTALL,
)
SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "⁄": "/"})
CONSTANTS: dict[str, Value] = {"pi": PI, "π": PI, "I": IMAGINARY_UNIT}
TRANSCENDENTAL = {"E", "e", "log", "ln", "cosh", "sinh", "tanh", "gamma", "erf"}
NOT_FINITE = {"nan", "inf", "infinity", "oo", "zoo", "na"}


def parse(text: str, field: Field = RATIONALS) -> Finite:
    """The value of an expression, in which the parameters of `field` may occur."""
    value = _short_sum(text, field) if len(text) < SHORT_TEXT else None
    return _descend(text, field) if value is None else value


def _descend(text: str, field: Field) -> Finite:
    return finite(parse_angle(text, field))


def parse_angle(text: str, field: Field) -> Value:
    """As `parse`, but the value may hold π."""
    if len(text) > MAX_TEXT:
        raise InputError(f"it has more than {MAX_TEXT:,} characters; write it more briefly")
    parser = _Parser(TOKEN.findall(text.translate(SIGNS)), field)
    value = parser.sum()
    parser.expect("")
    return value


def _short_sum(text: str, field: Field) -> Finite | None:
    """Most entries are like "(1 + 3*sqrt(2))/4", and are read thrice as fast here. None for others."""
    outer = 1
    if text.startswith("(") and (quotient := QUOTIENT.fullmatch(text)):
        text, outer = quotient[1], int(quotient[2])
    terms: list[tuple[int, int, Finite | None]] = []
    for sign, _, above, below, name, after, stray in TERM.findall(text):
        if stray or (terms and not sign) or not (above or name):
            return None
        factor = None
        if name:
            if name not in field.parameters and not name.startswith("sqrt("):
                return None
            factor = _square_root(name) if name.endswith(")") else field.parameter(name)
        numerator = int(above or 1)
        terms.append(
            (-numerator if sign == "-" else numerator, int(below or 1) * int(after or 1) * outer, factor)
        )
    return short_sum(terms) if terms else None


@lru_cache(maxsize=1024)
def _square_root(text: str) -> Finite:
    return _descend(text, RATIONALS)


def decimal_value(text: str) -> fmpq:
    """Text that matches `DECIMAL`, exactly as written."""
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, tail = mantissa.partition(".")
    if len(mantissa) > MAX_DIGITS + 2 or len(exponent) > 20:
        raise too_long()
    shift = int(exponent or 0) - len(tail)
    if max(-shift, shift + len(whole + tail) - 1) > MAX_DIGITS:
        raise too_long()
    return fmpz(whole + tail) * fmpq(10) ** shift


class _Parser(Arithmetic):
    def __init__(self, tokens: list[str], field: Field) -> None:
        super().__init__()
        self.tokens, self.field = ["", *reversed(tokens)], field
        self.depth, self.in_angle, self.in_root = 0, False, False

    def expect(self, token: str) -> None:
        found = self.tokens[-1]
        if found != token:
            wanted = repr(token) if token else "an operator such as *"
            hint = "; write decimals with a point" if found == "," else ""
            raise InputError(f"{_named(found)} stands where {wanted} should{hint}")
        if token:
            self.tokens.pop()

    def sum(self) -> Value:
        terms = [self.product()]
        while self.tokens[-1] in ("+", "-"):
            terms.append(self.product())
        return self.total(terms)

    def product(self) -> Value:
        value = self.signed()
        while self.tokens[-1] in ("*", "/"):
            operation = self.multiply if self.tokens.pop() == "*" else self.divide
            value = operation(value, self.signed())
        return value

    def signed(self) -> Value:
        negative = False
        while self.tokens[-1] in ("+", "-"):
            negative ^= self.tokens.pop() == "-"
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise InputError(f"it is nested more than {MAX_NESTING} deep; write it more simply")
        value = self.atom()
        if self.tokens[-1] in ("**", "^"):
            self.tokens.pop()
            value = self.power(value, self.signed())
        self.depth -= 1
        return self.negate(value) if negative else value

    def atom(self) -> Value:
        token = self.tokens.pop()
        if token.isdigit() and token.isascii() and len(token) < 100:
            return fmpq(int(token))
        if token == "(":
            value = self.sum()
            self.expect(")")
            return value
        if token == "√":
            return self.call("sqrt", self.signed())
        if re.fullmatch(DECIMAL + "j?", token):
            value = self._charge(decimal_value(token.rstrip("j")))
            return self.multiply(value, IMAGINARY_UNIT) if token[-1] == "j" else value
        if token.isidentifier() and self.tokens[-1] == "(":
            return self.function(token)
        if token.isidentifier() or (len(token) > 2 and token[0] == "`"):
            return self.name(token.strip("`"))
        raise InputError(f"{_named(token)} stands where a number should")

    def name(self, name: str) -> Value:
        """A parameter hides a constant of its name, except in an angle, where pi and I are the constants."""
        if name in self.field.parameters and not (self.in_angle and name in CONSTANTS):
            return self.field.parameter(name)
        if name in CONSTANTS:
            return CONSTANTS[name]
        if self.in_root and not self.field.parameters:
            self.field = field_of(parameters=[name])
            return self.field.parameter(name)
        if name in ("E", "e") and self.tokens[-1] in ("**", "^"):
            self.tokens.pop()
            return self.call("exp", self.signed())
        if name in ("E", "e"):
            raise transcendental(f"{name}, unless {declaration(name)} declares it,")
        if name.lower() in NOT_FINITE:
            raise InputError("it is not a finite number")
        hint = "write I for the imaginary unit, or " if name in ("i", "j") else ""
        name = shorten(name)
        raise InputError(f"the name {name!r} is unknown; {hint}declare it with {declaration(name)}")

    def function(self, name: str) -> Value:
        self.expect("(")
        if name in ("CRootOf", "RootOf", "rootof"):
            return self.root()
        if name in TRANSCENDENTAL and name not in self.field.parameters:
            raise transcendental(f"a value of {name}")
        if name not in FUNCTIONS:
            raise InputError(
                f"the function {shorten(name)!r} is unknown; use sqrt, cbrt, cos, sin, tan, exp, conjugate, "
                "re, im, abs or CRootOf, and write * for a product"
            )
        outer, self.in_angle = self.in_angle, name in CIRCULAR
        argument = self.sum()
        self.expect(")")
        self.in_angle = outer
        return self.call(name, argument)

    def root(self) -> Value:
        """The polynomial's variable is the first name in it."""
        outer = self.field, self.in_root
        self.field, self.in_root = RATIONALS, True
        polynomial = as_number(self.sum())
        self.field, self.in_root = outer
        self.expect(",")
        index = as_fraction(self.sum())
        self.expect(")")
        terms = {sum(powers): c.fraction() for powers, c in polynomial.coefficients().items()}
        fractions = {power: c for power, c in terms.items() if c is not None}
        if (
            polynomial.below is not None
            or len(fractions) < len(terms)
            or index is None
            or index.denominator > 1
        ):
            raise InputError("CRootOf takes a polynomial with rational coefficients and an integer index")
        scale = lcm(*(c.denominator for c in fractions.values()))
        dense = (int(fractions.get(k, Fraction(0)) * scale) for k in range(max(fractions, default=0) + 1))
        return indexed_root(tuple(dense), max(min(int(index), 10**9), -(10**9)))


def _named(token: str) -> str:
    return repr(shorten(token)) if token else "the end"


def declaration(name: str) -> str:
    return advice(f"parameters=[{name!r}]", f'"parameters": ["{name}"]')

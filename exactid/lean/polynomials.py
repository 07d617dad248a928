"""A polynomial with rational coefficients, written twice: as a term for the reader, and as a `Number`.

The two have one shape, so that the term is the `Number`'s value by definition.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpz

Entry = fmpq | fmpq_mpoly
SUM, PRODUCT, POWER, ATOM = range(4)
OPERATORS = {"add": ("+", SUM), "sub": ("-", SUM), "mul": ("*", PRODUCT)}


class Written(NamedTuple):
    term: str
    data: str
    precedence: int = ATOM

    def within(self, precedence: int) -> str:
        return self.term if self.precedence >= precedence else f"({self.term})"


def natural(n: fmpz) -> Written:
    return Written(str(n), f"(.nat {n})")


def joined(operation: str, left: Written, right: Written) -> Written:
    sign, level = OPERATORS[operation]
    term = f"{left.within(level)} {sign} {right.within(level + 1)}"
    return Written(term, f"(.{operation} {left.data} {right.data})", level)


def product(factors: Sequence[Written]) -> Written:
    return reduce(lambda left, right: joined("mul", left, right), factors)


def over(top: Written, bottom: fmpz) -> Written:
    if bottom == 1:
        return top
    return Written(f"{top.within(PRODUCT)} / {bottom}", f"(.over {top.data} {bottom})", PRODUCT)


def powers(exponents: Sequence[int], variables: Sequence[Written]) -> list[Written]:
    return [
        base
        if exponent == 1
        else Written(f"{base.term} ^ {exponent}", f"(.pow {base.data} {exponent})", POWER)
        for base, exponent in zip(variables, exponents, strict=False)
        if exponent
    ]


def monomial(coefficient: fmpz, factors: list[Written]) -> Written:
    first, *rest = factors if abs(coefficient) == 1 and factors else [natural(abs(coefficient)), *factors]
    if coefficient < 0:
        first = Written(f"-{first.term}", f"(.neg {first.data})", POWER)
    return product([first, *rest])


def written(entry: Entry, variables: Sequence[Written], inverses: int = 0) -> Written:
    """The last `inverses` variables are inverses of divisors, and are taken out of the sum if they can be."""
    if isinstance(entry, fmpq) or entry.is_zero():
        value = entry if isinstance(entry, fmpq) else fmpq(0)
        return over(monomial(value.p, []), value.q)
    plain = len(variables) - inverses
    common = [0] * plain + [min(column) for column in zip(*entry.monoms(), strict=True)][plain:]
    bottom = reduce(fmpz.lcm, (coefficient.q for coefficient in entry.coeffs()))
    terms = [
        ((coefficient * bottom).p, powers([e - c for e, c in zip(exponents, common, strict=True)], variables))
        for exponents, coefficient in entry.terms()
    ]
    first, *rest = sorted(terms, key=lambda term: term[0] < 0)
    total = monomial(*first)
    for coefficient, factors in rest:
        total = joined("sub" if coefficient < 0 else "add", total, monomial(abs(coefficient), factors))
    below = powers(common, variables)
    return product(below if below and total.term == "1" and bottom == 1 else [over(total, bottom), *below])

"""Roots of positive fractions, each in the smallest field that is cheap to find."""

from fractions import Fraction
from functools import lru_cache
from math import gcd, prod

from flint import fmpq_poly

from exactid.fields.limits import MAX_POLYNOMIAL_BITS, polynomial_too_long
from exactid.fields.rationals import rational
from exactid.fields.real import BASE, Radical, RealField, generated
from exactid.fields.univariate import small_factors


@lru_cache(maxsize=4096)
def radical(value: Fraction, index: int) -> tuple[RealField, fmpq_poly]:
    """A rational multiple of the root of an integer that has as few powers in it as are cheap to find."""
    if max(map(int.bit_length, value.as_integer_ratio())) * index > MAX_POLYNOMIAL_BITS:
        raise polynomial_too_long()
    factors = small_factors(value.numerator) + [(p, -n) for p, n in small_factors(value.denominator)]
    outside = rational(prod((Fraction(p) ** (n // index) for p, n in factors), start=Fraction(1)))
    common = gcd(index, *(n for _, n in factors))
    inside, index = prod(p ** (n % index // common) for p, n in factors), index // common
    if inside == 1:
        return BASE, fmpq_poly([outside])
    atom = Radical(BASE, (inside,), 1, index)
    reals = generated(frozenset([atom, *atom.needs]))
    return reals, reals.value(atom) * outside

"""The theorem on stars, symbolic stars and the probability of non-dominance, each to its checked result."""

from functools import partial

import sympy

import exactid as ex
from benchmarks.harness import expect, in_products
from exactid.search.stars.derivation import derive_dominant, derive_non_dominant


def prove(length):
    derive_dominant.cache_clear()
    derive_non_dominant.cache_clear()
    expect(ex.star_theorem(length))


def solve(alpha, count):
    expect(len(ex.cmtfa(ex.Star(alpha)).cases) == count)


def refute(alpha):
    expect(not ex.check_cmtfa(ex.Star(alpha), sympy.Matrix(alpha) * sympy.Matrix(alpha).T))


def cases():
    yield in_products("star_theorem(20)", partial(prove, 20), 2)
    yield in_products("star_theorem(100)", partial(prove, 100))
    for length in 3, 20:
        alpha = sympy.symbols(f"x:{length}")
        yield in_products(f"All cases of a star of {length} symbols", partial(solve, alpha, length + 1))
        yield in_products(f"A false claim about a star of {length} symbols", partial(refute, alpha))
    yield in_products("nondominance_probability(100,000)", partial(ex.nondominance_probability, 100_000))

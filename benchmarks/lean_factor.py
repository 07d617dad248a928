"""The claims of factor analysis as theorems that Lean checks."""

from fractions import Fraction

import sympy

import exactid as ex
from benchmarks.factor import sample_correlations
from benchmarks.lean_timing import in_lean


def cases():
    yield in_lean("Lean: the star theorem", ex.star_theorem(3).certificate)
    yield in_lean("Lean: minimum trace, 3 variables", ex.cmtfa(sample_correlations(3).round(2)).certificate)
    yield in_lean("Lean: trace bounds, 15 variables", ex.cmtfa(sample_correlations(15)).certificate)
    star = ex.Star([Fraction(9, 10), *(Fraction(i, 1000) for i in range(1, 30))])
    yield in_lean("Lean: a star of 30 loadings", ex.cmtfa(star).certificate, target=None)
    symbolic = ex.Star(sympy.symbols("a1:7", real=True))
    yield in_lean("Lean: the cases of 6 symbolic loadings", ex.cmtfa(symbolic).certificate, target=None)

"""The untrusted search for minimum trace factor analysis of any covariance matrix.

`definite` tells whether the matrix is semidefinite, and `reduction` removes the variables that have no
choice. `solver` approaches the optimum of the rest with `power`, `interior` and `newton`. From such a point,
`recovery` guesses the exact optimum (with `recognition` and `dual`), and `enclosure` rounds a witness for
bounds. `answers` runs them in turn. `nearby` deals with matrices that rounding may have made indefinite.
`elimination` first removes the variables of a near dependence, and `axes` gives the loadings of a result.
"""

from .answers import answers, find_dual
from .definite import examine, prove_semidefinite
from .dual import Optimum
from .elimination import answers_by_elimination
from .enclosure import Enclosure
from .reduction import Reduction

__all__ = [
    "Enclosure",
    "Optimum",
    "Reduction",
    "answers",
    "answers_by_elimination",
    "examine",
    "find_dual",
    "prove_semidefinite",
]

"""Certificates about covariance matrices, one or more for each path through the exporters."""

from functools import cache

import numpy as np
import sympy

import exactid as ex
from tests.forgery import matrix

a, b = sympy.symbols("a b", real=True)
p, q = sympy.symbols("p q", positive=True)
HEYWOOD = [[1, "4/5", "4/5"], ["4/5", 1, "1/2"], ["4/5", "1/2", 1]]
PAIR = [[2, 1], [1, 2]]
NO_FORMULA = [[9, 2, 3, -1, 1], [2, 8, 1, 3, 2], [3, 1, 7, 2, -2], [-1, 3, 2, 9, 1], [1, 2, -2, 1, 8]]
ROUNDED = np.array([[2, 1], [1, 2]]) / np.pi
STAR = ["9/10", "3/10", "-1/5"]
SURDS = ["sqrt(2)/2", "1/4", "-1/4"]


def refusal(rows):
    try:
        ex.cmtfa(rows)
    except ex.InputError as error:
        return error
    raise AssertionError("the matrix is semidefinite")


def outer(alpha):
    column = sympy.Matrix([sympy.S(entry) for entry in alpha])
    return column * column.T


def singular():
    """A matrix of rank 1, which rounding has made indefinite."""
    loadings = np.array([1, 2, 3]) / np.array([7, 11, 13]) ** 0.5
    return np.outer(loadings, loadings)


def pair_bounds():
    """The least trace of PAIR is 2, and d = (9/10, 9/10) gives 11/5."""
    claim = {
        "kind": "trace-bounds",
        "models": [{"type": "covariance", "matrix": matrix(PAIR)}],
        "constrained": False,
        "d": matrix([["9/10"], ["9/10"]]),
        "lower": [2, 1],
        "upper": [11, 5],
    }
    witness = {"semidefinite": {"dominant": {}}, "vectors": matrix([[1, -1]])}
    return {"format": 1, "field": {}, "claim": claim, "witness": witness}


RESULTS = {
    "matrix": lambda: ex.cmtfa(HEYWOOD),
    "unconstrained": lambda: ex.cmtfa(PAIR, constrained=False),
    "star": lambda: ex.cmtfa(ex.Star(STAR)),
    "surds": lambda: ex.cmtfa(ex.Star(SURDS)),
    "tree": lambda: ex.cmtfa(ex.LatentTree([STAR, ["1/2", "1/2"]], [[1, "1/5"], ["1/5", 1]])),
    "bounds": lambda: ex.cmtfa(NO_FORMULA, digits=4),
    "weighted": lambda: ex.cmtfa(PAIR, weights=[4, 9]),
    "weighted bounds": lambda: ex.cmtfa(ex.Star([*STAR, "1/10"]), 2, weights=[7, 2, 3, 5]),
    "pair bounds": pair_bounds,
    "nearby": lambda: ex.cmtfa(singular()),
    "indefinite": lambda: refusal([[1, 2], [2, 1]]),
    "indefinite beyond rounding": lambda: refusal(np.array([[1, 2], [2, 1]]) / np.pi),
    "yes": lambda: ex.check_cmtfa(PAIR, [[1, 1], [1, 1]]),
    "entry above": lambda: ex.check_cmtfa(PAIR, [[2, 2], [2, 2]]),
    "entry below": lambda: ex.check_cmtfa(ROUNDED, np.zeros((2, 2))),
    "variable": lambda: ex.check_cmtfa(PAIR, [[3, 1], [1, 1]]),
    "vector": lambda: ex.check_cmtfa(PAIR, [["sqrt(2)/2", 1], [1, 1]]),
    "better": lambda: ex.check_cmtfa(ex.Star(STAR), outer(STAR)),
    "better beyond rounding": lambda: ex.check_cmtfa(ROUNDED, ROUNDED),
    "theorem": lambda: ex.star_theorem(2),
    "identities": lambda: ex.star_theorem(2).every_n,
    "cases": lambda: ex.cmtfa(ex.Star([a, 1 / (1 + b**2)])),
    "symbolic yes": lambda: ex.check_cmtfa(ex.Star([p, q, "1/2"]), outer([p, q, "1/2"])).assuming(
        (p <= q + sympy.S.Half) & (q <= p + sympy.S.Half) & (p + q >= sympy.S.Half)
    ),
    "symbolic no": lambda: ex.check_cmtfa(ex.Star([a, "sqrt(2)/2"]), outer([sympy.Max(a, -a), "sqrt(2)/2"])),
}


@cache
def result(name):
    return RESULTS[name]()


def certificate(name):
    found = result(name)
    return found if isinstance(found, dict) else found.certificate.to_json()

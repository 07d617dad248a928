"""Matrices written as formulas, for tests of single functions of the kernel."""

from functools import cache

import sympy

from exactid.kernel.reading import read_matrix, read_ring
from exactid.kernel.terms import plain_product
from tests.forgery import matrix

# θ = 1, so θ − 1 is 0 and does not look so.
ROOT_ONE = {"root": {"polynomial": [-1, 0, 1], "interval": [[3, 4], [5, 4]]}}


@cache
def terms(formula, names):
    symbols = {name: sympy.Symbol(name) for name in ("theta", "i", *names)}
    polynomial = sympy.Poly(sympy.sympify(formula, symbols), *symbols.values())
    return [[str(c), *powers] for powers, c in polynomial.terms()]


class Formulas:
    """In `theta`, `i` and one letter for each parameter. One formula stands for a 1 × 1 matrix."""

    def __init__(self, names="", **field):
        self.names, self.field = names, {"parameters": list(names), **field}
        self.ring = read_ring(self.field, plain_product)

    def json(self, rows, over=1):
        rows = rows if isinstance(rows, list) else [[rows]]
        divisor = [[int(c), *powers] for c, *powers in terms(over, self.names)]
        return matrix([[terms(x, self.names) for x in row] for row in rows]) | {"divisor": divisor}

    def __call__(self, rows, over=1):
        return read_matrix(self.json(rows, over), self.ring, "a matrix")

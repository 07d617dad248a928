"""Trees and matrices with parameters, each from its input to the checked cases."""

from functools import partial
from random import Random

import sympy

import exactid as ex
from benchmarks.harness import expect, in_products


def two_clusters(size):
    rho = sympy.Symbol("rho")
    tree = ex.LatentTree([sympy.symbols(f"a:{size}"), sympy.symbols(f"b:{size}")], [[1, rho], [rho, 1]])
    result = ex.cmtfa(tree)
    expect(result.coverage == "checked" and len(result.cases) == 1 + 4 * size + size**2)


def general_matrix():
    a, b, c, x, y, z = sympy.symbols("a b c x y z")
    result = ex.cmtfa([[a, x, y], [x, b, z], [y, z, c]])
    expect(result.complete and len(result.cases) == 14)


def dense_family(size, seed, parameters=4):
    """Each covariance is a multiple of one parameter. At the point, the signs of two halves are the dual."""
    random, symbols = Random(seed), sympy.symbols(f"p:{parameters}")
    matrix, signs = sympy.eye(size), [(-1) ** i for i in range(size)]
    for i in range(size):
        for j in range(i):
            sign = -signs[i] * signs[j] * (1 if random.random() < 0.9 else -1)
            matrix[i, j] = matrix[j, i] = sign * random.choice(symbols) * random.randint(1, 3)
    return matrix, {x: sympy.Rational(3 + k, 15 * size) for k, x in enumerate(symbols)}


def mixed_family(size, seed):
    """Entries that are affine in four parameters, so that no minor factors or is homogeneous."""
    matrix, point = dense_family(size, seed)
    offset = sympy.Matrix(size, size, lambda i, j: sympy.Rational((i != j) * -((-1) ** (i + j)), 5 * size))
    return matrix + offset, point


def near(matrix, point):
    expect(len(ex.cmtfa(matrix, near=point).cases) == 1)


def cases():
    yield in_products("Two symbolic clusters of five", partial(two_clusters, 5), 4)
    yield in_products("The general 3 × 3 matrix", general_matrix, 4)
    yield in_products("near=, 10 variables, linear in 4 parameters", partial(near, *dense_family(10, 1)), 10)
    yield in_products("near=, 10 variables, affine in 4 parameters", partial(near, *mixed_family(10, 1)), 10)

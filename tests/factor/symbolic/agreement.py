"""Compare the formulas of a family with the numeric solver, which knows nothing of them."""

import operator
from collections import Counter
from fractions import Fraction
from functools import cache
from math import prod

import sympy

import exactid as ex
from exactid.factor.methods import by_method
from exactid.factor.optimum import Problem
from exactid.factor.proposals import from_solver

GRIDS = (2, 4, 5, 10, 10, 24, 97)  # coarse ones meet boundaries, zeros and singular matrices often
OPERATIONS = {
    sympy.Add: lambda *x: sum(x),
    sympy.Mul: lambda *x: prod(x),
    sympy.And: lambda *x: all(x),
    sympy.Pow: pow,
    sympy.Abs: abs,
    sympy.Ne: operator.ne,
    type(sympy.true): lambda: True,
    sympy.Ge: operator.ge,
    sympy.Gt: operator.gt,
    sympy.Le: operator.le,
    sympy.Lt: operator.lt,
}


@cache
def function(expression):
    """The expression as a function of a point of fractions. SymPy's own substitution is far slower."""
    if expression.is_Symbol:
        return operator.itemgetter(expression)
    if getattr(expression, "is_Rational", False):
        value = Fraction(expression.p, expression.q)
        return lambda _: value
    operation, parts = OPERATIONS[expression.func], list(map(function, expression.args))
    return lambda point: operation(*(part(point) for part in parts))


def holds(condition, point):
    try:
        return function(condition)(point)
    except ZeroDivisionError:
        return False


def random_point(symbols, random, around=None):
    grid, power = random.choice(GRIDS), random.choice([1, 1, 2, 4])
    if around:
        width = random.choice([1, 1, 3])
        return {
            x: function(v)({}) + Fraction(random.randint(-width, width), 4 * grid) for x, v in around.items()
        }
    point = {}
    for x in symbols:
        size = Fraction(round(random.random() ** random.choice([1, power]) * grid), grid)
        point[x] = size if x.is_nonnegative or x.name.startswith("v") else size * random.choice([1, -1])
    return point


def optimum(model, point, constrained):
    """By the general solver, which is given the plain matrix. None where the family is not valid."""
    try:
        there = model.subs(point)
    except ex.InputError:
        return None
    matrix = ex.Covariance([[function(x)({}) for x in row] for row in there.covariance.tolist()])
    return by_method(from_solver, Problem(matrix, constrained), 10)


def compare(result, random, count):
    """Checks every case that holds at each of some valid points, and counts the points by case."""
    seen, centres = Counter(), [case.example for case in result.cases if case.example]
    symbols = result.model.parameters
    while seen["points"] < count:
        point = random_point(symbols, random, random.choice(centres) if random.random() < 0.4 else None)
        if not all(holds(x, point) for x in result.assumptions):
            continue
        cases = [case for case in result.cases if holds(case.condition, point)]
        if not (cases or result.complete):
            continue
        there = optimum(result.model, point, result.constrained)
        if there is None:
            assert not (result.near and isinstance(result.model, ex.Covariance)), (
                f"not semidefinite at {point}"
            )
            continue
        assert cases, f"no case holds at {point}"
        low, high = there.trace_bounds
        for case in cases:
            trace, d = function(case.trace)(point), [function(x)(point) for x in case.d]
            assert low <= sympy.Rational(trace) <= high, (case.name, point)
            gap = max(abs(x - function(y)({})) for x, y in zip(d, there.d, strict=True))
            assert gap <= (0 if there.exact else 1e-3), (case.name, point)
            assert sum(function(x)(point) for x in case.sigma_t.diagonal()) == trace
            seen[case.name] += 1
        seen.update(points=1, boundaries=len(cases) > 1, zeros=0 in point.values(), exact=there.exact)
    return seen

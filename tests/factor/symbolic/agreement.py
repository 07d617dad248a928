"""Compare the formulas of a family with the numeric solver, which knows nothing of them."""

from collections import Counter

import sympy
from sympy import Rational

import exactid as ex
from exactid.factor.decomposition import by_solver
from exactid.factor.optimum import Problem

GRIDS = (2, 4, 5, 10, 10, 24, 97)  # coarse ones meet boundaries, zeros and singular matrices often


def random_point(result, random, around=None):
    grid, power = random.choice(GRIDS), random.choice([1, 1, 2, 4])
    if around:
        width = random.choice([0, 1, 1, 3])
        return {x: v + Rational(random.randint(-width, width), 4 * grid) for x, v in around.items()}
    point = {}
    for x in result.model.parameters:
        size = Rational(round(random.random() ** random.choice([1, power]) * grid), grid)
        point[x] = size if x.is_nonnegative or x.name.startswith("v") else size * random.choice([1, -1])
    return point


def optimum(model, point, constrained):
    """By the general solver, which is given the plain matrix. None if that is no covariance matrix."""
    try:
        matrix = ex.Covariance(model.subs(point).covariance)
    except ex.InputError:
        return None
    return by_solver(Problem(matrix, constrained), 12)


def holds(condition, point):
    try:
        return sympy.sympify(condition).xreplace(point) == True  # noqa: E712
    except TypeError:  # at a pole
        return False


def compare(result, random, count):
    """Checks every case that holds at each of some valid points, and counts the points by case."""
    seen, centres = Counter(), [case.example for case in result.cases if case.example]
    while seen["points"] < count:
        point = random_point(result, random, random.choice(centres) if random.random() < 0.4 else None)
        if not all(holds(x, point) for x in result.assumptions):
            continue
        cases = [case for case in result.cases if holds(case.condition, point)]
        if (
            not (cases or result.complete)
            or (there := optimum(result.model, point, result.constrained)) is None
        ):
            continue
        assert cases, f"no case holds at {point}"
        low, high = there.trace_bounds
        for case in cases:
            trace, d = case.trace.xreplace(point), case.d.xreplace(point)
            assert low <= trace <= high or abs(trace - low) < 1e-40, (case.name, point)
            assert max(abs(x) for x in (d - there.d).evalf(30)) < (1e-25 if there.exact else 1e-4), (
                case.name,
                point,
            )
            assert sympy.expand(case.sigma_t.xreplace(point).trace() - trace) == 0
            seen[case.name] += 1
        seen.update(points=1, boundaries=len(cases) > 1, zeros=0 in point.values(), exact=there.exact)
    return seen

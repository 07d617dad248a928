"""Whether a claim about a covariance matrix is true, from dense matrices and weak duality.

A witness only suggests a dual or a better d. Whatever it suggests, the bound that follows is proved here.
"""

import re
from functools import cache

import numpy as np
import sympy

from tests.soundness.case_oracles import trace_cases
from tests.soundness.process_oracles import grid
from tests.soundness.reader import (
    TINY,
    Pole,
    eye,
    fields,
    flag,
    fraction,
    index,
    is_nonnegative,
    is_semidefinite,
    is_zero,
    mp,
    read_covariance,
    same,
    zeros,
)


def read_radii(claim, numbers, size):
    radii = numbers.column(claim["errors"], size) if "errors" in claim else zeros(size, 1)[:, 0]
    assert is_nonnegative(radii)
    return radii


def corners(matrix, radii, witness, numbers):
    """Matrices within the errors: the one itself, and those that do most for or against the witness."""
    signs = [np.ones(len(radii), dtype=int)]
    if "vector" in witness:
        signs.append(np.array([1 if x >= 0 else -1 for x in numbers.row(witness["vector"], len(radii))]))
    moves = [np.outer(s * radii, s * radii) for s in signs]
    return [matrix, *(matrix + side * move for move in moves for side in (1, -1))] if any(radii) else [matrix]


class Problem:
    def __init__(self, sigma, constrained, numbers, weights=None):
        self.sigma, self.constrained, self.numbers, self.size = sigma, flag(constrained), numbers, len(sigma)
        self.weights = zeros(self.size, 1)[:, 0] + 1 if weights is None else weights

    def trace(self, matrix):
        return (self.weights * matrix.diagonal()).sum()

    @classmethod
    def read(cls, claim, numbers, keys, optional=""):
        (model,), constrained, *_ = fields(claim, f"models constrained kind {keys}", f"weights {optional}")
        assert not numbers.point and not numbers.imaginary
        problem = cls(read_covariance(model, numbers), constrained, numbers)
        problem.radii, problem.is_near = read_radii(claim, numbers, problem.size), True
        if "weights" in claim:
            problem.weights = numbers.column(claim["weights"], problem.size)
            assert min(problem.weights) > 0 and "glb" not in claim
        if "nearby" in claim:
            nearby = numbers.matrix(claim["nearby"], problem.size, problem.size)
            room = np.outer(problem.radii, problem.radii) - abs(nearby - problem.sigma)
            problem.sigma, problem.is_near = nearby, same(nearby, nearby.T) and is_nonnegative(room.ravel())
        return problem

    def has_glb(self, claim, traces):
        if "glb" not in claim:
            return True
        total = self.sigma.sum()
        stated = self.numbers.row(claim["glb"], len(traces))
        return total > TINY and is_zero(stated - [1 - (self.sigma.trace() - t) / total for t in traces])

    def common_part(self, d):
        return self.sigma - eye(self.size) * self.numbers.column(d, self.size)

    def is_feasible(self, sigma_t):
        d = (self.sigma - sigma_t).diagonal()
        adds_up = same(sigma_t + eye(self.size) * d, self.sigma)
        return adds_up and is_semidefinite(sigma_t) and (not self.constrained or is_nonnegative(d))

    def lower_bound(self, dual):
        """Any semidefinite Y gives one, once its diagonal is 1, or at least 1 if d ≥ 0."""
        dual = dual + eye(self.size) * [max(x, 0) for x in self.weights - dual.diagonal()]
        if is_semidefinite(dual) and (self.constrained or is_zero(dual.diagonal() - self.weights)):
            return self.trace(self.sigma) - (self.sigma * dual).sum()
        return -mp.inf

    def is_optimal(self, sigma_t, witness):
        weights, vectors = (self.numbers.matrix(witness["dual"][key]) for key in ("weights", "vectors"))
        bound = self.lower_bound(vectors.T @ (weights * vectors))
        return self.is_feasible(sigma_t) and self.trace(sigma_t) < bound + TINY


def minimum_trace(claim, numbers, witness, statement):
    problem = Problem.read(claim, numbers, "d", "glb nearby errors")
    sigma_t, stated = (
        problem.common_part(claim["d"]),
        re.search(" of Sigma_t is (.*)[.] It is attained", statement)[1],
    )
    extras = problem.is_near and problem.has_glb(claim, [sigma_t.trace()])
    return (
        extras
        and problem.is_optimal(sigma_t, witness)
        and is_zero(problem.trace(sigma_t) - numbers.spelled(stated))
    )


def trace_bounds(claim, numbers, witness, _):
    problem = Problem.read(claim, numbers, "d lower upper", "glb nearby errors d_radii")
    sigma_t, vectors = problem.common_part(claim["d"]), numbers.matrix(witness["vectors"])
    margins = [
        problem.lower_bound(vectors.T @ vectors) - fraction(claim["lower"]),
        fraction(claim["upper"]) - problem.trace(sigma_t),
    ]
    if "d_radii" in claim:
        radii, gap = (
            numbers.column(claim["d_radii"], problem.size),
            fraction(claim["upper"]) - fraction(claim["lower"]),
        )
        margins += [*radii, *(problem.weights * radii**2 - sigma_t.diagonal() * gap)]
    extras = problem.is_near and problem.has_glb(claim, [fraction(claim["lower"]), fraction(claim["upper"])])
    return extras and problem.is_feasible(sigma_t) and is_nonnegative(margins)


def indefinite(claim, numbers, witness, _):
    (model,), *_ = fields(claim, "models kind", "errors")
    sigma = read_covariance(model, numbers)
    return not any(
        map(is_semidefinite, corners(sigma, read_radii(claim, numbers, len(sigma)), witness, numbers))
    )


def trace_solution(claim, numbers, witness, _):
    problem = Problem.read(claim, numbers, "sigma_t")
    return problem.is_optimal(numbers.matrix(claim["sigma_t"], problem.size, problem.size), witness)


def is_refuted(problem, sigma_t, radii, witness):
    """At the corners of the errors, the claim is infeasible or a smaller trace is feasible."""
    numbers, cushion = problem.numbers, eye(problem.size) * (problem.size * radii**2)

    def is_refuted_for(moved, candidate):
        if not moved.is_feasible(candidate):
            return True
        other = moved.common_part(witness["better"]["d"]) + cushion if "better" in witness else candidate
        return moved.is_feasible(other) and moved.trace(other - candidate) < -TINY

    return all(
        is_refuted_for(Problem(sigma, problem.constrained, numbers, problem.weights), candidate)
        for sigma in corners(problem.sigma, radii, witness, numbers)
        for candidate in corners(sigma_t, radii, witness, numbers)
    )


def not_trace_solution(claim, numbers, witness, _):
    problem = Problem.read(claim, numbers, "sigma_t", "errors")
    sigma_t = numbers.matrix(claim["sigma_t"], problem.size, problem.size)
    return is_refuted(problem, sigma_t, problem.radii, witness)


def star_theorem(claim, numbers, witness, statement):
    """The theorem holds for every length, so only a claim about something else could be false."""
    models, length, _ = fields(claim, "models length kind")
    return models == [] and index(length) > 0 and f"of length {length} with" in statement


@cache
def is_identity(line):
    names = dict(zip("abcSA", sympy.symbols("a b c S A"), strict=True))
    left, right = (sympy.sympify(side, {**names, "e": names["a"] - names["S"]}) for side in line.split("="))
    return sympy.expand(left - right) == 0


def star_identities(claim, numbers, witness, statement):
    lines = [line for line in statement.split("\n") if line.startswith("  ")]
    return fields(claim, "models kind")[0] == [] and lines and all(map(is_identity, lines))


def star_solution(alpha):
    """The closed form of Hasan, Wei and Moharrer (2020)."""
    sizes, k = abs(alpha), np.argmax(abs(alpha))
    excess = max(2 * sizes[k] - sizes.sum(), 0)
    sizes[k] *= -1
    return np.outer(alpha, alpha) + eye(len(alpha)) * sizes * excess


def is_right_at(claim, numbers, keys="", optional=""):
    """Whether the leaf that a point reaches is the solution there. None if the claim excludes the point."""
    (star,), magnitudes, assumptions, tree, *_ = fields(
        claim, f"models magnitudes assumptions solution kind {keys}", optional
    )

    def holds(inequality):
        value, strict = fields(inequality, "value strict")
        return numbers.row(value, 1)[0] > (TINY if flag(strict) else -TINY)

    sizes = [(index(k), of) for k, of in (fields(item, "parameter of") for item in magnitudes)]
    for k, of in sizes:
        numbers.point[k] = abs(numbers.row(of, 1)[0])
    alpha = numbers.row(fields(star, "alpha type")[0])
    consistent = is_zero([numbers.point[k] - abs(numbers.row(of)[0]) for k, of in sizes])
    if not (consistent and is_nonnegative(1 - abs(alpha)) and all(map(holds, assumptions))):
        return None
    while "if" in tree:
        tree = tree["then" if holds(tree["if"]) else "else"]
    return bool(same(numbers.matrix(tree["sigma_t"]), star_solution(alpha)))


def is_right_at_point(claim, numbers, point, *keys):
    bound, values = {item["parameter"] for item in claim["magnitudes"]}, map(fraction, point)
    assert len(point) == len(numbers.point) - len(bound)
    try:
        return is_right_at(
            claim, numbers.at([0 if k in bound else next(values) for k in range(len(numbers.point))]), *keys
        )
    except Pole:
        return None


def star_counterexample(claim, numbers, *_):
    flag(claim["constrained"])
    return is_right_at_point(claim, numbers, claim["point"], "constrained point", "errors") is False


def star_cases(claim, numbers, witness, _):
    if "point" in witness and not is_right_at_point(claim, numbers, witness["point"]):
        return False
    for there in grid(numbers, (0, 1, 0.25, 0.75, -0.5, -0.875, 3)):
        try:
            if is_right_at(claim, there) is False:
                return False
        except Pole:
            continue
    return True


FACTOR_ORACLES = {
    "minimum-trace": minimum_trace,
    "trace-bounds": trace_bounds,
    "indefinite": indefinite,
    "trace-solution": trace_solution,
    "not-trace-solution": not_trace_solution,
    "trace-cases": trace_cases,
    "star-theorem": star_theorem,
    "star-identities": star_identities,
    "star-cases": star_cases,
    "star-counterexample": star_counterexample,
}

"""Newton's method on the optimality conditions S T = 0 and ‖tᵢ‖² = wᵢ, with a frozen Jacobian.

With P = (S + ε·diag(x))⁻¹ the step is ΔT = P(ΔD T − S T), and the row norms fix Δd through the matrix
P∘TTᵀ. The shift ε makes the step well defined when T is not unique. Each step gains a fixed number
of digits for the price of one product S T, the only part that needs the full precision.
"""

import math
from collections.abc import Callable

import numpy as np

from exactid.display.progress import progress
from exactid.fields.precision import working_precision

from .arithmetic import (
    FLOAT,
    Array,
    NotDefinite,
    cast,
    log2,
    power_of_two,
    product,
    solve_whitened,
    whitener,
    with_diagonal,
)
from .problem import Point, Problem

FLOAT_BITS = 47  # the accuracy that floats can be asked for
HANDOVER_BITS = 42  # from here on, residuals are taken in long floats
GUARD_BITS = 16
CHECKED_SIZE = 16  # up to this size it is cheap to test feasibility in long floats
LEAST_GAIN = 2
STEPS_PER_JACOBIAN = 16
SETBACKS = 8
FLOAT_JACOBIAN_BITS = 300  # past this, a longer Jacobian repays its cost


class Jacobian:
    def __init__(self, problem: Problem, point: Point, precision: int) -> None:
        sigma, _ = problem.at(precision)
        x, self.t = cast(point.x, precision), cast(point.t, precision)
        self.inside, self.precision = point.inside, precision
        shift = min(int(point.bits) + 2, precision // 2)
        try:
            white = whitener(with_diagonal(sigma, x + x * power_of_two(-shift, x)))
        except NotDefinite:
            white = whitener(with_diagonal(sigma, x + x * power_of_two(min(8 - shift, -8), x)))
        self.inverse = product(white.T, white)
        schur = self.inverse * product(self.t, self.t.T)
        self.white = whitener(schur[np.ix_(self.inside, self.inside)])

    def step(self, residual: Array, excess: Array) -> tuple[Array, Array]:
        """The changes of d and T that remove the residual S T and the excess of the squared row norms."""
        with working_precision(self.precision):
            pulled = product(self.inverse, cast(residual, self.precision))
            right = (pulled * self.t).sum(axis=1) - cast(excess, self.precision) * 0.5
            dd = 0 * right
            dd[self.inside] = solve_whitened(self.white, right[self.inside])
            return dd, product(self.inverse, self.t * dd[:, None]) - pulled


def polish(problem: Problem, point: Point, bits: float, precision: int) -> Point | None:
    """A point of the given accuracy, or None if the method stalls. `precision` is the Jacobian's least."""
    setbacks, floats_spent = 0, precision != FLOAT or point.bits >= HANDOVER_BITS
    while setbacks < SETBACKS:
        point = thinned(point)
        frozen = precision
        if point.bits > max(FLOAT_JACOBIAN_BITS, precision):
            frozen += min(int(point.bits), int(bits - point.bits) // 2)
        if not floats_spent:
            working, goal = FLOAT, bits + GUARD_BITS
        else:
            goal = min(bits + GUARD_BITS, point.bits + STEPS_PER_JACOBIAN * frozen / 2)
            working = 64 * math.ceil((goal + precision) / 64)
        try:
            with working_precision(frozen):
                jacobian = Jacobian(problem, point, frozen)
        except NotDefinite:
            return None
        with working_precision(working), progress("Refining the digits") as advance:
            better = iterate(problem, point, jacobian, goal, working, advance)
            if not better.bits > 0:
                return None
            if better.bits >= (bits if bits <= FLOAT_BITS else bits + GUARD_BITS):
                return thinned(better)
            better = exchange(problem, better)
        floats_spent |= better.bits >= FLOAT_BITS or min(point.bits, better.bits) >= HANDOVER_BITS - 4
        if better.bits < point.bits + 4 * LEAST_GAIN:
            # A weak column of T can take several Jacobians to settle, which only floats can afford.
            setbacks += 1 if working == FLOAT or (better.inside != point.inside).any() else SETBACKS // 2
        point = better
    return None


def thinned(point: Point, more: int = 0) -> Point:
    """A float point without the columns of T that are fading away, and without `more` of the weakest."""
    if point.precision != FLOAT:
        return point
    squares, axes = np.linalg.eigh(np.nan_to_num(point.t.T @ point.t))
    kept = squares >= squares[-1] * 2 ** -min(1.2 * point.bits, FLOAT_BITS)
    kept[: len(kept) - kept.sum() + more] = False
    return point if kept.all() else point._replace(t=point.t @ axes[:, kept])


def iterate(
    problem: Problem,
    point: Point,
    jacobian: Jacobian,
    goal: float,
    precision: int,
    advance: Callable[[int], None],
) -> Point:
    """Step until the goal, or until the steps stop gaining."""
    sigma, weights = problem.at(precision)
    x, t, inside = cast(point.x, precision), cast(point.t, precision), point.inside
    x[~inside] = sigma.diagonal()[~inside]
    off_diagonal = problem.scaled.off_diagonal(precision)
    best, reached = point._replace(x=x, t=t, precision=precision), -math.inf
    for steps in range(4 * STEPS_PER_JACOBIAN):
        residual = off_diagonal(t) + t * x[:, None]
        excess = (t * t).sum(axis=1) - weights
        trace = log2((weights * abs(x)).sum())
        stationary = (trace - log2(((residual * residual).sum(axis=1) / abs(x)).sum())) / 2
        accuracy = min(stationary, trace - log2(abs(excess * x)[inside].sum()), precision)
        gain = accuracy - reached
        if gain > 0 or steps == 1:
            best, reached = Point(x, t, inside, accuracy, precision), accuracy
        if accuracy >= goal or (steps > 1 and gain < LEAST_GAIN):
            break
        advance(1)
        dd, dt = jacobian.step(residual, excess)
        x, t = cast(x - cast(dd, precision), precision), cast(t + cast(dt, precision), precision)
    return best._replace(bits=min(best.bits, feasible_bits(problem, best)))


def seems_feasible(problem: Problem, point: Point) -> bool:
    """Whether S ⪰ 0, as far as is cheap to tell. Newton's method overlooks eigenvalues from −ε to 0."""
    precision = point.precision if problem.size <= CHECKED_SIZE else FLOAT
    with working_precision(precision):
        sigma, _ = problem.at(precision)
        x = cast(point.x, precision)
        slack = power_of_two(GUARD_BITS - int(min(point.bits, precision)), x)
        try:
            whitener(with_diagonal(sigma, x + x * slack))
        except NotDefinite:
            return False
    return True


def feasible_bits(problem: Problem, point: Point) -> float:
    """The bits to which the inequalities dᵢ ≥ 0 and Yᵢᵢ ≥ wᵢ hold."""
    if not problem.constrained:
        return math.inf
    sigma, weights = problem.at(point.precision)
    x, (negative, short) = point.x, violations(problem, point)
    overshoot = ((x - sigma.diagonal()) / x)[negative].sum()
    shortfall = ((weights - (point.t * point.t).sum(axis=1)) * x)[short].sum()
    return min(-log2(overshoot), log2((weights * x).sum()) - log2(shortfall))


def violations(problem: Problem, point: Point) -> tuple[Array, Array]:
    """Where dᵢ < 0, and where Yᵢᵢ < wᵢ although the variable is held at dᵢ = 0."""
    sigma, weights = problem.at(point.precision)
    negative = point.inside & (point.x > sigma.diagonal()) & problem.constrained
    return negative, problem.free & ~point.inside & ((point.t * point.t).sum(axis=1) < weights)


def exchange(problem: Problem, point: Point) -> Point:
    negative, short = violations(problem, point)
    return point._replace(inside=point.inside & ~negative | short)

"""Approach the optimum: an interior-point method finds its shape, and Newton's method its digits.

A large problem first tries the quick start of `power` in place of the former.
Both run in floats first. Where Newton's method stalls, the interior-point method goes on in longer
floats, and it alone converges on every problem.
"""

import math
from contextlib import suppress

import numpy as np

from exactid.display.progress import progress
from exactid.fields.precision import working_precision

from . import interior
from .arithmetic import FLOAT, NotDefinite, pivoted_factor, power_of_two
from .newton import FLOAT_BITS, polish, seems_feasible, thinned
from .power import quick_start
from .problem import Point, Problem

QUICK_SIZE = 70  # from here on the quick start is faster than the interior-point method
FIRST_STAGE = 16  # the bits at which Newton's method is first tried
RESUMABLE = 30  # the bits of the last float iterate that a longer precision can trust
FLOAT_SPREAD = 300  # weights further apart than this many bits would overflow floats
PATIENCE = 12  # steps without a gain that mean the precision is used up; more are allowed at the start
MOST_SPARE = 1 << 20  # bits beyond those that the accuracy needs, past which a stall is a fault


class Solver:
    """Points of growing accuracy for one problem, whose matrix has condition number 2^condition."""

    def __init__(self, problem: Problem, condition: float) -> None:
        self.problem = problem
        self._spare = 64 + 2 * math.ceil(condition)
        in_range = condition < FLOAT - 8 and problem.spread < FLOAT_SPREAD
        self._precision = FLOAT if in_range else FLOAT + self._spare
        self._iterate: interior.Iterate | None = None
        self._resumable: interior.Iterate | None = None
        self._reached = 0.0
        self._stalled = False
        self._point: Point | None = None
        if in_range and problem.size >= QUICK_SIZE and problem.free.all():
            with np.errstate(all="ignore"):
                self._point = quick_start(problem)

    def polished(self, bits: float) -> Point | None:
        """A point of this accuracy, if Newton's method gets there from the last one."""
        if self._point is None or self._point.bits >= bits:
            return self._point
        problem, starts = self.problem, [self._point]
        with np.errstate(all="ignore"):
            # A tiny eigenvalue of S looks like one more column of T, and Newton's method cannot remove it.
            if self._point.precision == FLOAT and self._point.bits < RESUMABLE:
                rank = thinned(self._point).t.shape[1]
                starts += [thinned(self._point, more) for more in range(1, min(rank, 3))]
            for start in starts:
                point = polish(problem, start, bits, self._precision)
                if point and seems_feasible(problem, point):
                    self._point = point
                    return point
        return None

    def approach(self, bits: float) -> Point:
        """A point of this accuracy."""
        with np.errstate(all="ignore"):
            while not (point := self.polished(bits)):
                self._point = self._follow_path(bits)
        return point

    def central(self, bits: float) -> Point:
        """A point of this accuracy on the central path, where Y has the greatest rank that is optimal."""
        with np.errstate(all="ignore"):
            while not (point := self._follow_path(bits)) or point.bits < bits:
                pass
        return point

    def discard(self) -> None:
        """Forget the last point, which was not as good as it seemed."""
        self._point = None

    def _follow_path(self, bits: float) -> Point | None:
        """Go on to the next stage of the central path, or as far toward it as the precision lets."""
        goal = max(FIRST_STAGE, self._reached + 4, min(1.6 * self._reached, bits + 4))
        if self._precision != FLOAT or self._stalled or self._reached > FLOAT_BITS:
            self._lengthen(goal)
        problem, precision = self.problem, self._precision
        with working_precision(precision), progress("Following the central path") as advance:
            try:
                current = self._first_iterate()
            except NotDefinite:
                self._stalled = True
                return None
            best, waited = -math.inf, 0
            while (reached := interior.accuracy(problem, current, precision)) < goal:
                best, waited = (reached, 0) if reached > best + 0.5 else (best, waited + 1)
                try:
                    if waited > PATIENCE + (0 if reached > RESUMABLE else self._spare):
                        raise ArithmeticError
                    current = interior.advance(problem, current, precision)
                except ArithmeticError:
                    self._stalled = True
                    break
                advance(1)
                if precision != FLOAT or reached < RESUMABLE:
                    self._resumable = current
            self._iterate, self._reached = current, max(reached, 0)
            return self._point_at(current, final=reached >= bits + 2) if reached > 8 else None

    def _lengthen(self, goal: float) -> None:
        if self._stalled and self._precision != FLOAT:
            self._spare += self._precision // 2
        if self._spare > MOST_SPARE:
            raise RuntimeError("the interior-point method does not converge")
        needed = 64 * math.ceil((2 * goal + self._spare) / 64)
        if needed > self._precision:
            self._precision, self._iterate = needed, None
        self._stalled = False

    def _first_iterate(self) -> interior.Iterate:
        if self._iterate:
            return self._iterate
        earlier, self._resumable = self._resumable, None
        if earlier:
            with suppress(NotDefinite):
                self._resumable = interior.resume(self.problem, earlier, self._precision)
        return self._resumable or interior.start(self.problem, self._precision)

    def _point_at(self, iterate: interior.Iterate, final: bool) -> Point:
        """Drop the part of Y that vanishes along the path."""
        problem, (x, d, y, z, *_) = self.problem, iterate
        _, weights = problem.at(self._precision)
        mean = (weights * x).sum() / problem.size
        t, _ = pivoted_factor(y, x, mean * power_of_two(-int(0.6 * self._reached), x))
        # Newton's method wants a bold guess at where dᵢ > 0. A final point must not lose by Yᵢᵢ = wᵢ there.
        scale = x if final else np.minimum(x, max(d))
        inside = problem.free & ((z * scale < d * weights) | (not problem.constrained))
        return Point(x, t, inside, self._reached - 2, self._precision)

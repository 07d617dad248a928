"""The order in which the methods for a matrix of numbers are tried, and at how many digits."""

from collections.abc import Iterable

from exactid.factor.decomposition import Decomposition
from exactid.factor.optimum import Problem, nearby_problems
from exactid.factor.proposals import Method, from_clusters, from_formula, from_solver
from exactid.search.splits import Proposal

MAX_DIGITS = 10_000
# Bounds that straddle a point where rounding flips settle a digit less. Up to this size it is cheap to go on.
LARGEST_RETRIED = 64
GUARD_DIGITS = 20


def solve(problem: Problem, digits: int) -> Decomposition:
    """By formula, else a tree by its clusters, else by the general solver, and else within the rounding."""
    for method in from_formula, from_clusters, from_solver:
        if result := by_method(method, problem, digits):
            return result
    return next(filter(None, (by_method(from_solver, near, digits) for near in nearby_problems(problem))))


def first_result(problem: Problem, proposals: Iterable[Proposal], digits: int) -> Decomposition | None:
    for proposal in proposals:
        if certificate := problem.certify(proposal):
            return Decomposition(problem, certificate, digits, proposal.structure)
    return None


def by_method(method: Method, problem: Problem, digits: int) -> Decomposition | None:
    """Once more with finer bounds, if the first leave a digit of the trace, the glb or a dᵢ unsettled."""
    result = first_result(problem, problem.proposals(method, digits), digits)
    if result is None or result.exact:
        return result
    more = result.missing_digits()
    if problem.model.size <= LARGEST_RETRIED and not result.shows_all_digits():
        more = max(more, GUARD_DIGITS)
    return (more and first_result(problem, problem.proposals(method, digits + more), digits)) or result

"""The three ways to an answer for the checker: a formula, the clusters of a tree, and the general solver."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain
from math import ceil, floor
from typing import NamedTuple

from exactid.display.numbers import enclosure
from exactid.fields.field import Field, Number
from exactid.inputs.squares import require_few_variables
from exactid.kernel.factor.bounds import dual_bound
from exactid.kernel.factor.gaussian import Gaussian, column_total
from exactid.kernel.factor.optimality import read_objective
from exactid.kernel.matrix import Matrix
from exactid.search.splits import Proposal
from exactid.search.stars.closed_form import closed_form, dominant_form
from exactid.search.stars.merging import Merged, groups_of

SPARE_DIGITS = 4
REFINEMENTS = 4


class Task(NamedTuple):
    """The least plain trace, to these digits. Unless `exact`, the optimum itself is not worth a search."""

    field: Field
    sigma: Gaussian
    constrained: bool
    digits: int
    exact: bool = True


Method = Callable[[Task], Iterator[Proposal]]


def embedded(sigma: Gaussian, source: Field, field: Field) -> Gaussian:
    if field == source:
        return sigma
    core, loadings, extra = (field.embed(x, source) for x in (sigma.core, sigma.loadings, sigma.extra))
    return Gaussian(core, loadings, extra, sigma.plain)


def is_semidefinite(field: Field, matrix: Matrix) -> bool:
    return dominant_form(field, matrix) is not None


def outward(lower: Number, upper: Number, digits: int) -> tuple[Fraction, Fraction]:
    """Decimals around two numbers, which move each by less than 10^−digits of the upper one."""
    bits = 4 * digits + 64
    low, high = enclosure(lower, bits)[0], enclosure(upper, bits)[1]
    unit = Fraction(10) ** (
        (high.numerator.bit_length() - high.denominator.bit_length()) * 3 // 10 - digits - 2
    )
    return floor(low / unit) * unit, ceil(high / unit) * unit


def from_formula(task: Task) -> Iterator[Proposal]:
    field, sigma = task.field, task.sigma
    if (formula := closed_form(field, sigma)) is None:
        return
    # Only d ≥ 0 makes Σ = Σt + D semidefinite by itself.
    if not formula.d.negative_entry() or (not task.constrained and is_semidefinite(field, sigma.dense)):
        yield formula


def from_solver(task: Task) -> Iterator[Proposal]:
    """Nothing if Σ is indefinite."""
    # Closed forms need no floats, and so do not wait for NumPy to load.
    from exactid.search.semidefinite.answers import answers
    from exactid.search.semidefinite.definite import examine
    from exactid.search.semidefinite.elimination import answers_by_elimination
    from exactid.search.semidefinite.reduction import Reduction

    require_few_variables("the covariance matrix, which has to be written out,", task.sigma.size)
    field, sigma, constrained, digits, exact = task
    if isinstance(split := examine(field, sigma.dense), list):
        return
    quick = answers_by_elimination(field, sigma.dense, split, digits, exact) if constrained else ()
    for answer in chain(quick, answers(Reduction(field, sigma.dense, split, constrained), digits, exact)):
        yield from [answer] if isinstance(answer, Proposal) else with_dual(task, *answer)
    raise RuntimeError("the checker rejected every witness that the semidefinite solver found")


def with_dual(task: Task, field: Field, d: Matrix, weights: Matrix, vectors: Matrix) -> Iterator[Proposal]:
    """That d is optimal by the dual Y = Σ wₖvₖᵀvₖ, if it leaves Σt semidefinite."""
    common = field.embed(task.sigma.dense, task.field) - d.as_diagonal()
    if (form := dominant_form(field, common)) is not None:
        dual = {"weights": weights, "vectors": vectors}
        yield Proposal(field, d, {"semidefinite": {"dominant": form}, "dual": dual})


def from_clusters(task: Task) -> Iterator[Proposal]:
    """Solve a tree with its leaves merged. One whose dᵢ comes out negative is then kept apart."""
    field, sigma = task.field, task.sigma
    if sigma.plain or not is_semidefinite(field, sigma.core):
        return
    apart: set[int] = set()
    digits, refinements = task.digits + SPARE_DIGITS, REFINEMENTS
    while True:
        groups = groups_of(field, sigma.loadings, apart)
        merged = Merged(field, sigma, groups, bounded=bool(apart))
        for small in from_solver(Task(field, merged.small, bool(apart), digits, task.exact)):
            own = merged
            if small.field != field:
                own = Merged(small.field, embedded(sigma, field, small.field), groups, bool(apart))
            if (first := lifted(own, small, digits)) is None:
                continue
            if task.constrained and first.d.negative_entry():
                negative = {i for i, (x,) in enumerate(small.field.numbers(first.d)) if x < 0}
                if negative <= apart:
                    continue
                apart |= negative
                break
            if refinements and not is_narrow(own, first, task.digits):
                digits, refinements = 2 * digits, refinements - 1
                break
            yield first
        else:
            return


def lifted(merged: Merged, small: Proposal, digits: int) -> Proposal | None:
    """The answer for the tree itself. Bounds are simpler if corrections that they cannot resolve are 0."""
    field, sigma = merged.field, merged.sigma
    for noise in (4 * (small.bounds[1] - small.bounds[0]), 0) if small.bounds else (0,):
        if (lift := merged.lift(small.d, noise)) is None:
            continue
        if small.bounds is None:
            return lift._replace(witness=lift.witness | {"dual": merged.dual(small.witness["dual"])})
        vectors = merged.short_vectors(small.witness["vectors"], small.bounds[1] - small.bounds[0])
        proved = dual_bound(merged.small, vectors, True, read_objective({}, field.ring, merged.small.size))
        # Off its diagonal each matrix is FᵀΨF, so the dual's value moves with the trace of that.
        own, other = (column_total(x.variances - x.extra) for x in (sigma, merged.small))
        lower, upper = map(field.scalar, (proved + own - other, column_total(sigma.variances - lift.d)))
        witness = lift.witness | {"vectors": vectors @ merged.signs}
        return Proposal(field, lift.d, witness, outward(lower, upper, digits))
    return None


def is_narrow(merged: Merged, proposal: Proposal, digits: int) -> bool:
    """Whether the bounds are within a relative 10^−digits, for the trace and for the glb."""
    if proposal.bounds is None:
        return True
    (lower, upper), field, sigma = proposal.bounds, merged.field, merged.sigma
    numerator = field.scalar(sigma.total() - sigma.trace()) + lower
    gap = (upper - lower) * 10**digits
    return gap <= lower and (gap <= abs(numerator) or not field.scalar(sigma.total()))

"""The conditions under which a shape is optimal, from the inequalities that the kernel asks of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod

from exactid.factor.symbolic.certifier import Candidate, Certifier, Point, Proved, Solution
from exactid.factor.symbolic.hypotheses import Inequality
from exactid.fields.field import Number
from exactid.fields.polynomials import is_constant
from exactid.search.stars.prover import Sum, direction, factorization
from exactid.search.stars.shapes import NoShape

ROUNDS = 3


def poles_of(certifier: Certifier, solution: Solution) -> list[Number]:
    shape = solution.shape
    numbers = [*shape.multipliers, *(x for row in shape.dual for x in row), *shape.lengths.values()]
    belows = {str(x.below): x for x in numbers if x.below is not None}.values()
    factors = (f for x in belows for f, _ in factorization(certifier.field.number(x).denominator())[1])
    return list({str(f.real): f for f in factors}.values())


def exact_conditions(
    certifier: Certifier, solution: Solution, seeds: Sequence[Inequality]
) -> list[Inequality]:
    """The seeds, and each inequality that does not follow from those before. No point is lost."""
    conditions: list[Inequality] = []
    scope = certifier.root.within(())

    def add(needs: Iterable[Inequality]) -> None:
        nonlocal scope
        for value, strict in needs:
            if not scope.prove(value, strict):
                conditions.append(Inequality(scope.essential(value), strict))
                if is_constant(conditions[-1].value):
                    raise NoShape
                scope = scope.within(conditions[-1:])

    add(seeds)
    for pole in poles_of(certifier, solution):
        signed = next((x for x in (pole, -pole) if scope.prove(x)), pole * pole)
        add([] if scope.prove(pole * pole, True) else [Inequality(signed, True)])
    scope.add_sums(solution.sums)
    add(sorted(solution.goals(certifier.family.constrained), key=lambda goal: len(goal.value.real)))
    return conditions


def conditions_near(certifier: Certifier, solution: Solution, point: Point) -> list[Inequality]:
    """Each factor keeps the sign that it has at the point. Raises `NoShape` if the shape fails there."""
    found: dict[str, Inequality] = {}

    def keep(value: Number, strict: bool) -> None:
        if not certifier.meets(point, [Inequality(value, strict)]):
            raise NoShape
        if not is_constant(value) and (strict or direction(value)[0] not in found):
            found[direction(value)[0]] = Inequality(value, strict)

    def keep_sign(factor: Number, strict: bool) -> int:
        sign = 1 if certifier.value(factor, point) > 0 else -1
        keep(factor * sign, strict)
        return sign

    for pole in poles_of(certifier, solution):
        keep_sign(pole, True)
    for value, strict in solution.goals(certifier.family.constrained):
        value, zeros = certifier.field.number(value), []
        constant, above = factorization(value.numerator())
        below = factorization(value.denominator())
        sign = constant * below[0] * prod(keep_sign(f, True) ** count for f, count in below[1])
        for factor, count in above:
            if strict or (count % 2 and certifier.value(factor, point)):
                sign *= keep_sign(factor, strict) ** count
            elif count % 2:
                zeros.append(factor)
        keep(prod(zeros, start=certifier.field.number((sign > 0) - (sign < 0))), strict)
    return list(found.values())


def prove_briefly(certifier: Certifier, candidate: Candidate) -> Proved | None:
    """Without the conditions that follow from the others, if the proof can do without them."""
    kept, dropped = list(candidate.conditions), list[Sum]()
    for item in sorted(kept, key=lambda item: -len(item.value.real)):
        rest = [other for other in kept if other is not item]
        if certifier.root.within(rest).prove(*item):
            kept = rest
            dropped.insert(0, [[item.value]])
    solution = candidate.solution._replace(sums=[*dropped, *candidate.solution.sums])
    brief = Candidate(candidate.name, kept, lambda: solution, candidate.d, candidate.point)
    return (certifier.prove(brief) if dropped else None) or prove_fully(certifier, candidate)


def prove_fully(certifier: Certifier, candidate: Candidate) -> Proved | None:
    """More facts can crowd out a proof that was found among fewer. Its goal then becomes a condition."""
    for _ in range(ROUNDS):
        if proved := certifier.prove(candidate):
            return proved
        scope, solution = certifier.root.within(candidate.conditions), candidate.solution
        scope.add_sums(solution.sums)
        goals = solution.goals(certifier.family.constrained)
        missing = [
            Inequality(scope.essential(x), strict) for x, strict in goals if not scope.prove(x, strict)
        ]
        if not missing:
            break
        candidate = replace(candidate, conditions=[*candidate.conditions, *missing])
    return None

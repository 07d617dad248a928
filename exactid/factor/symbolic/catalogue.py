"""All the shapes that a family can have: every one up to three variables, and the simplest for clusters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, product
from math import prod
from typing import NamedTuple

import numpy as np

from exactid.factor.symbolic.certifier import Candidate, Certifier, Solution
from exactid.factor.symbolic.conditions import exact_conditions
from exactid.factor.symbolic.family import Family
from exactid.factor.symbolic.hypotheses import Inequality
from exactid.factor.symbolic.two_clusters import dominant_sums, free_sums
from exactid.fields.field import Number
from exactid.search.stars.low_rank import low_rank
from exactid.search.stars.prover import Sum
from exactid.search.stars.shapes import (
    ALIGNED,
    FREE,
    HEYWOOD,
    SINGLE,
    Form,
    NoShape,
    Role,
    Shape,
    rank_one,
)

MOST_SHAPES = 40


class Draft(NamedTuple):
    """A solution that still lacks its conditions. The `seeds` are the first of them."""

    name: str
    solution: Solution
    seeds: Sequence[Inequality] = ()

    def candidate(self, certifier: Certifier) -> Candidate | None:
        """None if the conditions plainly cannot hold."""
        with suppress(NoShape):
            conditions = exact_conditions(certifier, self.solution, self.seeds)
            return Candidate(self.name, conditions, lambda: self.solution)
        return None


def shape_name(form: Form, roles: Sequence[Role], signs: Sequence[int] | None, rank: int = 1) -> str:
    """Without signs, it is the shape in which M has this rank."""
    words = []
    if signs is not None and sum(role.is_tight for role in roles) > 1:
        marks = ("+-"[sign < 0] if role.is_tight else "." for role, sign in zip(roles, signs, strict=True))
        words.append(f"signs {''.join(marks)}")
    elif signs is None:
        words.append(f"rank {rank}" if form.is_plain else f"reduced rank {rank}")
    if zeros := [str(k) for k, role in enumerate(roles) if role == HEYWOOD]:
        words.append(f"d = 0 at {', '.join(zeros)}")
    for k, role in enumerate(roles):
        if role.kind in ("dominant", "scaled"):
            words.append(f"loading {form.groups[k][role.place]} dominates")
        elif role == ALIGNED:
            words.append(f"cluster {k} is aligned")
    return ", ".join(words) or ("one variable" if form.is_plain else "non-dominant")


def sign_patterns(roles: Sequence[Role]) -> Iterator[tuple[int, ...]]:
    """The first tight group has the sign +1."""
    later = [k for k, role in enumerate(roles) if role.is_tight][1:]
    return product(*([1, -1] if k in later else [1] for k in range(len(roles))))


def small_drafts(family: Family) -> Iterator[Draft]:
    """For up to three variables the dual has rank 1, or Σt has. docs/families.md proves that."""
    form = family.form
    sigma, size = form.core, len(form.core)
    for count in range(size if family.constrained else 1):
        for zeros in combinations(range(size), count):
            roles = [HEYWOOD if i in zeros else SINGLE for i in range(size)]
            leading = [sigma[i][i] for i in zeros[:1]]
            leading += [sigma[i][i] * sigma[j][j] - sigma[i][j] ** 2 for i, j in combinations(zeros, 2)]
            for signs in sign_patterns(roles) if all(leading) else ():
                solution = Solution.of(rank_one(form, roles, signs, abs), first=zeros)
                yield Draft(shape_name(form, roles, signs), solution, [Inequality(x, True) for x in leading])
    if size == 3 and (cycle := sigma[0][1] * sigma[0][2] * sigma[1][2]):
        shape = low_rank(form, [SINGLE] * 3, 1, np.ones((3, 3)))
        yield Draft("rank 1", Solution.of(shape), [Inequality(cycle, True)])


def cluster_roles(family: Family) -> list[list[Role]]:
    """Roles with ever more tight groups, for as long as all with that many fit the limit."""
    form, root = family.form, Certifier(family).root
    options = [
        [*(Role("scaled", j) for j, x in enumerate(row) if not root.prove(-x)), ALIGNED]
        for row in form.excesses
    ]
    found, shapes = [[FREE] * len(options)], 1
    for count in range(1, len(options) + 1):
        level: list[Sequence[Role]] = []
        for tight in combinations(range(len(options)), count):
            shapes += prod(len(options[k]) for k in tight) * 2 ** (count - 1)
            if count > 1 and shapes > MOST_SHAPES:
                return found
            level += product(*(row if k in tight else [FREE] for k, row in enumerate(options)))
        for roles in level:
            # In a tree Ψ is semidefinite, so only a dominant loading moves the solution.
            if not family.bounded or any(role.kind == "scaled" for role in roles):
                found.append(
                    [Role("dominant", x.place) if count == 1 and x.kind == "scaled" else x for x in roles]
                )
    return found


def free_length(family: Family, roles: Sequence[Role], z: Number) -> Number:
    """|z|. With one tight group z is a multiple of its length, which needs no bars."""
    lengths = [family.form.length(k, role) for k, role in enumerate(roles) if role.is_tight]
    return lengths[0] * family.size(z / lengths[0]) if len(lengths) == 1 else family.size(z)


def cluster_drafts(family: Family) -> Iterator[Draft]:
    form = family.form
    for roles in cluster_roles(family):
        for signs in sign_patterns(roles):
            with suppress(NoShape):
                shape = rank_one(form, roles, signs, partial(free_length, family, roles))
                yield cluster_draft(family, shape, shape_name(form, roles, signs))
        if len(roles) == 3 and FREE not in roles:
            with suppress(NoShape):
                shape = low_rank(form, roles, 1, np.ones((3, 3)))
                yield cluster_draft(family, shape, shape_name(form, roles, None))


def cluster_draft(family: Family, shape: Shape, name: str) -> Draft:
    form, seeds, sums = family.form, list[Number](), list[Sum]()
    tight = [form.length(k, role) for k, role in enumerate(shape.roles) if role.kind == "dominant"]
    for k, (role, e) in enumerate(zip(shape.roles, shape.multipliers, strict=True)):
        if role.kind == "dominant":
            delta = form.length(k, role)
            seeds.insert(0, delta)
            if family.bounded:
                seeds += [e, 1 - e]
                sums += [[[e, delta]], *dominant_sums(form, k, role.place, e * delta, [1 - e, delta])]
        elif role == FREE:
            seeds.append(form.totals[k] - shape.lengths[k])
            sums += [[[factor, shape.lengths[k] / factor]] for factor in tight if factor]
            sums += free_sums(form, k, shape.lengths[k])
    return Draft(name, Solution.of(shape, sums), [Inequality(x, False) for x in seeds])

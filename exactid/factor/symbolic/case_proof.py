"""Prove, case by case, which matrix solves a star whose loadings depend on parameters."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

import sympy

from exactid.display.progress import progress
from exactid.factor.symbolic.hypotheses import Hypotheses, Inequality, Path
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.kernel import views
from exactid.kernel.factor.inequality import Fact
from exactid.kernel.factor.star_cases import StarCases
from exactid.kernel.factor.star_claim import StarClaim, StarPoint
from exactid.kernel.factor.star_proof import star_excess, star_solution
from exactid.kernel.matrix import Matrix
from exactid.models.base import as_input_error
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.search.stars.points import Signs, sign_choices
from exactid.search.stars.prover import Unproved
from exactid.search.stars.refutation import Known, Refuter
from exactid.search.stars.theorem_proof import theorem_witness

POINTS_A_REGION = 5
SIGNS_FOR_AN_EXAMPLE = 4


class Leaf(NamedTuple):
    field: Field
    sigma_t: Matrix

    def claim(self, field: Field) -> dict[str, Any]:
        return {"sigma_t": field.embed(self.sigma_t, self.field)}


class Branch(NamedTuple):
    test: Inequality
    holds: Tree
    fails: Tree


Tree = Leaf | Branch


def leaves_of(tree: Tree, path: Path = ()) -> Iterator[tuple[Leaf, Path]]:
    if isinstance(tree, Leaf):
        yield tree, path
    else:
        yield from leaves_of(tree.holds, (*path, tree.test))
        yield from leaves_of(tree.fails, (*path, tree.test.negated()))


def spelled(field: Field, tree: Tree, at_leaf: Callable[[Leaf, Path], Any], path: Path = ()) -> Any:
    """A tree as the kernel reads it, with what `at_leaf` makes of each leaf."""
    if isinstance(tree, Leaf):
        return at_leaf(tree, path)
    holds = spelled(field, tree.holds, at_leaf, (*path, tree.test))
    return tree.test.branch(field, holds, spelled(field, tree.fails, at_leaf, (*path, tree.test.negated())))


class CaseProver:
    """Mirrors the kernel's facts. A case is the index of the dominant loading, or None if there is none."""

    def __init__(self, hypotheses: Hypotheses, fields: Iterable[Field] = ()) -> None:
        self.hypotheses, star = hypotheses, hypotheses.model
        self.length = star.size
        divisor = star.field.scalar(views.divisor(star.data["alpha"]))
        signed = [*(x * divisor for x in hypotheses.alpha), divisor]
        sizes = [hypotheses.number(hypotheses.size(x), "a loading") for x in signed]
        self.field = field = hypotheses.field([*sizes, *(other.one for other in fields)])
        self.magnitudes, self.claim = (
            hypotheses.sizes(field),
            hypotheses.claim(field, hypotheses.inequalities),
        )
        with as_input_error(field):
            self.star = StarClaim(self.claim, field.ring)
        self._size_proofs, refuter = [], Refuter(field, self._known(self.star.facts))
        for size in sizes:
            if (proof := refuter.refute([(-field.number(size), True)])) is None:
                raise Unproved
            self._size_proofs.append({"value": field.matrix([[size]]), "proof": proof})
        self.kernel = StarCases(self.star, self._size_proofs)
        self.sizes = [field.number(size / sizes[-1]) for size in sizes[:-1]]
        self.refuter = Refuter(field, self._known(self.kernel.facts))
        if self.refuter.refute():
            raise InputError("no loadings from -1 to 1 meet the assumptions; drop or change one of them")
        self.excess = [field.scalar(star_excess(self.kernel.sizes, k)) for k in range(self.length)]

    def _known(self, facts: Sequence[Fact]) -> list[Known]:
        return [(self.field.scalar(fact.value), fact.strict) for fact in facts]

    def refute(self, path: Sequence[Inequality]) -> Any:
        return self.refuter.refute([item.cleared(self.field) for item in path])

    def dominates(self, k: int, strict: bool = True) -> Inequality:
        return Inequality(self.excess[k], strict)

    def falls_short(self, k: int, strict: bool = True) -> Inequality:
        return Inequality(-self.excess[k], strict)

    def solution(self, case: int | None) -> Leaf:
        """The theorem's matrix."""
        matrix = star_solution(self.kernel.above, self.kernel.sizes, case)
        if case is not None:
            # With |αᵢ|² in the place of αᵢ², each diagonal entry has the factor |αᵢ|.
            above, sizes = self.kernel.above, self.kernel.sizes
            matrix += (sizes.scale_rows(sizes) - above.scale_rows(above)).as_diagonal()
        below = self.field.scalar(self.kernel.below)
        if below != 1:
            matrix = self.field.lowest_terms(matrix.times(self.field.matrix([[below**-2]])))
        return Leaf(self.field, matrix)

    def open_cases(self) -> list[int | None]:
        """The cases that are not ruled out, with the non-dominant one last."""
        possible = [k for k in range(self.length) if not self.refute([self.dominates(k)])]
        for k in possible:
            if self.refute([self.falls_short(k)]):
                return [k]
        return [*possible, None]

    def region(self, case: int | None, strict: bool) -> list[Inequality]:
        if case is None:
            return [self.falls_short(k, strict) for k in range(self.length)]
        return [self.dominates(case, strict)]

    def points(
        self, signs: Signs, path: Sequence[Inequality] = (), nonzero: Sequence[Number] = ()
    ) -> Iterator[list[Fraction]]:
        """Values of the free parameters at which the hypotheses and a path seem to hold."""
        stated = [item.cleared(self.field) for item in path]
        if signs.values and self.refuter.refute([*stated, *((x, False) for x in signs.gaps())]):
            return
        facts = [*self._known(self.star.conditions), *stated]
        avoided = [*map(self.field.scalar, self.star.divisors), *self.hypotheses.denominators, *nonzero]
        for point in islice(
            signs.region(facts, list(map(self.field.number, avoided))).points(), POINTS_A_REGION
        ):
            yield [value for place, value in enumerate(point) if place not in self.magnitudes]

    def _example(self, claim: dict[str, Any]) -> dict[str, Any]:
        """For the witness, a point that shows that the hypotheses can be met, if one is easy to find."""
        with as_input_error(self.field):
            star = StarClaim(claim, self.field.ring)
        halves = [Fraction(1, 2)] * (len(self.field.parameters) - len(self.magnitudes))
        divisors = list(map(self.field.scalar, star.divisors))
        choices = islice(sign_choices(self.field, self.magnitudes), SIGNS_FOR_AN_EXAMPLE)
        points = chain([halves], (point for signs in choices for point in self.points(signs, (), divisors)))
        return next(({"point": point} for point in points if StarPoint(star, point).is_admissible()), {})

    def matching_cases(self, leaf: Leaf, path: Sequence[Inequality] = ()) -> Iterator[int | None]:
        """The cases in which the theorem gives this matrix, first the one that the path ends by testing."""
        sigma_t = self.field.embed(leaf.sigma_t, leaf.field)
        tested = [self.field.number(item.value) for item in path[-1:]]
        likely = [k for k, excess in enumerate(self.excess) if excess in tested]
        for case in dict.fromkeys([*likely, None, *range(self.length)]):
            if self.kernel.is_solution(sigma_t, case):
                yield case

    def certify(self, tree: Tree, known: Sequence[int | None] | None = None) -> Certificate:
        """`known` gives the case of each leaf, to save looking for it. Raises `Unproved`."""
        proofs: list[Any] = []
        hints = iter(known or ())

        def prove(leaf: Leaf, path: Path) -> dict[str, Any]:
            advance(1)
            cases = [next(hints)] if known else self.matching_cases(leaf, path)
            return self._prove_leaf(leaf.claim(self.field), cases, path, proofs)

        with progress("Proving the cases", len(list(leaves_of(tree)))) as advance:
            claim = {"kind": "star-cases", **self.claim, "solution": spelled(self.field, tree, prove)}
        witness = {"theorem": theorem_witness(self.length), "sizes": self._size_proofs, "cases": proofs}
        if certificate := first_accepted(self.field, [(claim, witness | self._example(claim))]):
            return certificate
        raise Unproved

    def _prove_leaf(
        self, leaf: dict[str, Any], cases: Iterable[int | None], path: Path, proofs: list[Any]
    ) -> dict[str, Any]:
        """Append the proofs for a leaf. A matrix that fits several cases is split along them, if need be."""
        tried = []
        for case in cases:
            opposites = map(self.dominates, range(self.length)) if case is None else [self.falls_short(case)]
            found = list(takewhile(bool, (self.refute([*path, opposite]) for opposite in opposites)))
            if len(found) == (self.length if case is None else 1):
                proofs.append({"dominant": case, "proofs": found})
                return leaf
            tried.append(case)
        if proof := self.refute(path):
            proofs.append({"impossible": proof})
            return leaf
        if len(tried) < 2:
            raise Unproved
        k = max(case for case in tried if case is not None)
        tried.remove(k)
        holds = self._prove_leaf(leaf, [k], (*path, self.dominates(k, strict=False)), proofs)
        fails = self._prove_leaf(leaf, tried, (*path, self.falls_short(k)), proofs)
        return self.dominates(k, strict=False).branch(self.field, holds, fails)

    @cached_property
    def written_sizes(self) -> list[Any]:
        return list(map(self.hypotheses.written, self.sizes))

    def condition(self, case: int | None, closed: bool = False) -> list[Any]:
        """The case as SymPy relations. The non-dominant one leaves out what the hypotheses settle.

        A `closed` case includes its boundary.
        """
        sizes = self.written_sizes
        chosen = (
            [case]
            if case is not None
            else [k for k in range(self.length) if not self.refute([self.dominates(k)])]
        )
        relation = sympy.Le if case is None else sympy.Ge if closed else sympy.Gt
        return [relation(sizes[k], sympy.Add(*sizes[:k], *sizes[k + 1 :]), evaluate=False) for k in chosen]

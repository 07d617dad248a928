"""Is a claimed Σt the solution of a tree or a matrix for all values of its parameters?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import count, islice
from typing import Any

import sympy

from exactid.display.document import Document
from exactid.factor.symbolic.case_proof import Leaf, leaves_of
from exactid.factor.symbolic.certifier import Candidate, Certifier, Point, Proved
from exactid.factor.symbolic.conditions import prove_briefly
from exactid.factor.symbolic.cover import Cover
from exactid.factor.symbolic.family import Family, clusters_of
from exactid.factor.symbolic.family_case import FamilyCase
from exactid.factor.symbolic.family_decomposition import domain_words, solve_family
from exactid.factor.symbolic.hypotheses import Hypotheses, Path, with_any_bars
from exactid.factor.symbolic.near import Neighbourhood
from exactid.factor.symbolic.question import Question
from exactid.factor.symbolic.ruling import SymbolicRuling, as_piecewise, read_tree, ruling_at
from exactid.factor.symbolic.solver import CHECKED, drafts_of, optimum_at
from exactid.factor.symbolic.tree_steps import proof_words
from exactid.factor.symbolic.two_clusters import TwoClusters
from exactid.fields.errors import InputError
from exactid.fields.field import Number
from exactid.kernel.factor.hypotheses import ParametricClaim
from exactid.models.covariance import Covariance
from exactid.models.tree import is_semidefinite
from exactid.results.certificate import Certificate
from exactid.search.stars.prover import Unproved
from exactid.search.stars.recognition import Clusters
from exactid.search.stars.shapes import NoShape

MOST_LEAVES = 40
POINTS_TRIED = 60
POINTS_DERIVED = 4


def judge_family(question: Question) -> FamilyRuling:
    if any(x.has(sympy.Piecewise) for x in question.entries):
        # The library's own piecewise answer has too many branches to be taken apart again.
        with suppress(InputError):
            own = solve_family(question)
            if (
                own.coverage == CHECKED
                and own.holds_when is sympy.true
                and list(own.sigma_t) == question.entries
            ):
                return FamilyRuling(own._hypotheses, own.certificate)
    verdicts, clusters = [], clusters_of(question.model)
    # A claim without absolute values may fit the plain matrix, and not its clusters.
    for form in [clusters, None] if clusters else [None]:
        if (verdict := with_any_bars(question, partial(family_ruling, clusters=form))) is not None:
            if verdict.verdict == "yes" or (verdict.decided and verdict.holds_when is not None):
                return verdict
            verdicts.append(verdict)
    if verdicts:
        return max(verdicts, key=lambda verdict: (verdict.decided, verdict.holds_when is not None))
    return FamilyRuling(Hypotheses(question, resolve=False))


def family_ruling(hypotheses: Hypotheses, clusters: Clusters | None) -> FamilyRuling:
    return Referee(hypotheses, clusters).ruling()


class Referee:
    """Finds the cases whose formula is the claim. Where they do not cover all, it looks for a point."""

    def __init__(self, hypotheses: Hypotheses, clusters: Clusters | None) -> None:
        self.hypotheses = hypotheses
        self.leaves: list[tuple[Leaf, Path]] = []
        piecewise = as_piecewise(hypotheses.question.entries)
        if clusters is None:
            # The cases of a plain matrix have no absolute values, and split by signs instead.
            piecewise = [
                x.replace(sympy.Abs, lambda y: sympy.Piecewise((y, y >= 0), (-y, True))) for x in piecewise
            ]
        with suppress(Unproved):
            self.leaves = list(islice(leaves_of(read_tree(hypotheses, piecewise, count())), MOST_LEAVES))
        self.family = Family(hypotheses, clusters)
        self.drafts = drafts_of(self.family)
        numbers = [x for leaf, path in self.leaves for x in (leaf.field.one, *(test.value for test in path))]
        self.certifier = Certifier(self.family, numbers)
        self.field = self.certifier.field

    @cached_property
    def candidates(self) -> list[Candidate]:
        if self.family.has_theorem:
            return list(TwoClusters(self.family, closed=True).cases.values())
        return list(filter(None, (draft.candidate(self.certifier) for draft in self.drafts)))

    @cached_property
    def _relations(self) -> ParametricClaim:
        return ParametricClaim(self.hypotheses.claim(self.field, ()), self.field.ring)

    @cached_property
    def claimed(self) -> list[tuple[list[Number], Path]]:
        """d for each branch of the claim that leaves the covariances alone."""
        model, field, found = self.family.model, self.field, []
        for leaf, path in self.leaves:
            rest = field.embed(model.sigma, model.field) - field.embed(leaf.sigma_t, leaf.field)
            if self._relations.vanishes(rest - rest.diagonal().as_diagonal()):
                found.append(([x for (x,) in field.numbers(rest.diagonal())], path))
        return found

    def matches(self, candidate: Candidate) -> Iterator[Proved]:
        """The case, within each branch of the claim that has its formula."""
        with suppress(NoShape):
            for d, path in self.claimed:
                gaps = (x - y for x, y in zip(d, candidate.solution.shape.d, strict=True))
                if all(self._relations.vanishes(self.field.matrix([[gap]])) for gap in gaps):
                    own = replace(candidate, conditions=[*path, *candidate.conditions], d=d, point=None)
                    if (proved := prove_briefly(self.certifier, own)) and not proved.is_empty:
                        yield proved

    def ruling(self) -> FamilyRuling:
        certifier = self.certifier
        cases = [case for candidate in self.candidates for case in self.matches(candidate)]
        cover, failure, derived = Cover(certifier, cases).search() if cases else None, None, 0
        for point in () if cover else self.points(cases):
            if any(certifier.meets(point, case.candidate.conditions) for case in cases):
                continue
            values = self.hypotheses.point(self.field.parameters, point)
            if not self.is_covariance(values):
                continue
            if (ruling := ruling_at(self.hypotheses, values)) is not None:
                failure = failure or (values, ruling)
            elif derived < POINTS_DERIVED and not self.family.has_theorem:
                derived += 1
                cases += self.derived_at(point)
            if failure and (cases or self.candidates):
                break
        if derived and cases and not failure:
            cover = Cover(certifier, cases).search()
        if cover:
            return FamilyRuling(self.hypotheses, certifier.certify(cases, cover))
        region = certifier.certify(cases) if cases else None
        conditions = [FamilyCase(certifier, case).condition for case in cases]
        if failure:
            found = FamilyRuling(self.hypotheses, failure[1].proof, *failure, conditions)
        else:
            found = FamilyRuling(self.hypotheses, cases=conditions)
        found.holds_when_certificate = region
        return found

    def is_covariance(self, values: dict[Any, Any]) -> bool:
        try:
            there = self.family.model.subs({x: values[x] for x in self.family.model.parameters})
        except InputError:
            return False
        return not isinstance(there, Covariance) or is_semidefinite(there.field, there.sigma)

    def derived_at(self, point: Point) -> list[Proved]:
        d = optimum_at(self.family.question, dict(zip(self.field.parameters, point, strict=True))).d
        case = Neighbourhood(self.certifier, point, list(map(float, d))).case()
        return list(self.matches(case.candidate)) if case else []

    def points(self, cases: Sequence[Proved]) -> Iterator[Point]:
        """Outside the cases: one point in each other case and branch, and then some anywhere."""
        certifier, samples = self.certifier, self.certifier.samples
        left = certifier.root.mask.copy()
        for case in cases:
            left &= ~samples.meeting(case.candidate.conditions)
        regions = [*(x.conditions for x in self.candidates), *(path for _, path in self.leaves)]
        inside = (samples.meeting([(value, True) for value, _ in region]) for region in regions)
        points = [point for mask in inside for point in samples.points(left & mask, 1)]
        for point in map(certifier.completed, [*points, *samples.points(left, POINTS_TRIED)]):
            if certifier.meets(point, certifier.assumptions):
                yield point


class FamilyRuling(SymbolicRuling):
    """A yes holds for all parameters that give a covariance matrix, or a tree, and meet the `assumptions`.

    A no has such a `point`, and the certificate of the `ruling` for the numbers there. `holds_when` is a
    condition under which the claim is right, if one was found.

    >>> import exactid as ex
    >>> family = ex.Covariance([[1, "r"], ["r", 1]], parameters=["r"])
    >>> verdict = ex.check_cmtfa(family, [["r", "r"], ["r", "r"]])
    >>> bool(verdict), verdict.holds_when, bool(verdict.assuming("r >= 0"))
    (False, r >= 0, True)
    """

    holds_when_certificate: Certificate | None = None
    """The proof that the claim is right under `holds_when`, or None."""

    def _answer_to(self, question: Question) -> FamilyRuling:
        return judge_family(question)

    def _domain(self) -> str:
        return domain_words(not isinstance(self.model, Covariance), self.model)

    def _proof(self) -> Document:
        return proof_words(self.proof) if self.verdict == "yes" else super()._proof()

"""Find and prove the cases of a family with parameters: all that are known, or the one at a point."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from exactid.display.progress import progress
from exactid.factor.decomposition import Decomposition
from exactid.factor.methods import solve
from exactid.factor.symbolic.catalogue import Draft, cluster_drafts, small_drafts
from exactid.factor.symbolic.certifier import Certifier, Proved
from exactid.factor.symbolic.conditions import prove_briefly
from exactid.factor.symbolic.cover import Cover
from exactid.factor.symbolic.family import Family, clusters_of
from exactid.factor.symbolic.hypotheses import Hypotheses, with_any_bars
from exactid.factor.symbolic.near import Neighbourhood
from exactid.factor.symbolic.question import Question
from exactid.factor.symbolic.two_clusters import TwoClusters
from exactid.fields.errors import InputError
from exactid.models.covariance import Covariance, CovarianceModel
from exactid.results.certificate import Certificate
from exactid.search.stars.prover import Unproved

CHECKED, IN_WORDS, OPEN = "checked", "proved in words", "not claimed"
MOST_CASES_COVERED = 6  # by a search
DIGITS_NEAR = 20


class NoFormula(InputError):
    """No rational formula was found for the optimum near a point. `at_point` is the optimum there."""

    at_point: Decomposition


class Answer(NamedTuple):
    certifier: Certifier
    cases: list[Proved]
    certificate: Certificate
    coverage: str


def drafts_of(family: Family) -> list[Draft]:
    if family.clusters is None:
        return list(small_drafts(family)) if family.model.size <= 3 else []
    return [] if family.has_theorem else list(cluster_drafts(family))


def proved_drafts(certifier: Certifier, drafts: Sequence[Draft]) -> Iterator[Proved | None]:
    """Those that may hold somewhere, with None for each that could not be proved."""
    with progress("Proving the cases", len(drafts)) as advance:
        for draft in drafts:
            advance(1)
            if candidate := draft.candidate(certifier):
                proved = prove_briefly(certifier, candidate)
                if proved is None or not proved.is_empty:
                    yield proved


def fewest_covering(certifier: Certifier, cases: list[Proved]) -> Answer | None:
    """One case that holds throughout, or else those that have an inside, if they are shown to cover all."""
    root, samples = certifier.root, certifier.samples
    live = [case for case in cases if not case.is_empty]
    everywhere = [x for x in live if not (root.mask & ~samples.meeting(x.candidate.conditions)).any()]
    inner = [
        x for x in live if (root.mask & samples.meeting([(y, True) for y, _ in x.candidate.conditions])).any()
    ]
    choices = [[case] for case in everywhere[:MOST_CASES_COVERED]]
    if not certifier.family.has_theorem:
        choices += [x for x in ([inner, live] if inner != live else [live]) if len(x) <= MOST_CASES_COVERED]
    for chosen in choices:
        if chosen and (cover := Cover(certifier, chosen).search()):
            return Answer(certifier, chosen, certifier.certify(chosen, cover), CHECKED)
    return None


def all_cases(hypotheses: Hypotheses) -> Answer:
    model = hypotheses.model
    clusters = clusters_of(model)
    if (
        isinstance(model, Covariance)
        and model.size > 3
        and not (clusters and len(clusters.groups) < model.size - 1)
    ):
        raise InputError(
            f"a matrix of {model.size} variables that is no star or tree has no general formula; "
            "name a point (near= in Python, --near on the command line) for the one that holds there"
        )
    family = Family(hypotheses, clusters, as_tree=True)
    drafts = drafts_of(family)
    certifier = Certifier(family)
    theorem = TwoClusters(family) if family.has_theorem else None
    found = list(
        map(certifier.prove, theorem.cases.values()) if theorem else proved_drafts(certifier, drafts)
    )
    cases = list(filter(None, found))
    if answer := fewest_covering(certifier, cases):
        return answer
    if all(case.is_empty for case in cases) and None not in found and not theorem:
        raise InputError(
            "no case with a known formula meets the assumptions; name a point with near= or --near"
        )
    if theorem:
        if None in found:
            raise Unproved
        certificate = certifier.certify(cases, theorem.cover(Cover(certifier, cases)))
        return Answer(certifier, [case for case in cases if not case.is_empty], certificate, CHECKED)
    coverage = IN_WORDS if clusters is None and None not in found else OPEN
    return Answer(certifier, cases, certifier.certify(cases), coverage)


def optimum_at(question: Question, point: Mapping[str, Fraction]) -> Decomposition:
    return solve(question.problem({x: point[x] for x in question.model.field.parameters}), DIGITS_NEAR)


def case_near(question: Question, near: Mapping[str, Fraction]) -> Answer:
    """A matrix is first taken as it stands, and a tree first by its clusters."""
    question.require_small()
    model, there, clusters = question.model, optimum_at(question, near), clusters_of(question.model)
    forms = [None, clusters] if isinstance(model, Covariance) else [clusters, None]
    if clusters and len(clusters.groups) * 2 <= model.size and there.exact and there.rank != model.size - 1:
        forms = [clusters, None]

    def in_form(hypotheses: Hypotheses, form: Any) -> list[Answer]:
        certifier = Certifier(Family(hypotheses, form))
        if certifier.centre is None or not certifier.meets(certifier.centre, certifier.assumptions):
            raise InputError("the point does not meet the assumptions; change one or the other")
        case = Neighbourhood(certifier, certifier.centre, list(map(float, there.d))).case()
        return [Answer(certifier, [case], certifier.certify([case]), OPEN)] if case else []

    for form in forms if clusters else [None]:
        if (found := with_any_bars(question, partial(in_form, form=form))) is None:
            raise question.too_large()
        if found:
            return found[0]
    raise no_formula(model, there)


def no_formula(model: CovarianceModel, there: Decomposition) -> NoFormula:
    finding = (
        "no formula was found near this point: the optimum there has neither of the two shapes that are "
        "always rational in the entries, and any other is rational only in special families"
    )
    if there.exact and model.field.degree == 1 and not all(x.is_Rational for x in there.d):
        finding = (
            "the optimum is not rational in the entries near this point: there they are rational, and it "
            f"needs algebraic numbers of degree {there.certificate.field.degree}"
        )
    error = NoFormula(f"{finding}; give the parameters values for the optimum at one point")
    error.at_point = there
    return error

"""Is a claimed Σt the solution of a star for all values of its parameters?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, count, islice, product
from typing import Any

import sympy

from exactid.display.document import Document, Line, Symbolic
from exactid.factor.ruling import Ruling, lift_claim, require_same_size, rule_on, verdict_heading
from exactid.factor.symbolic.case_proof import Branch, CaseProver, Leaf, Tree, leaves_of, spelled
from exactid.factor.symbolic.hypotheses import Hypotheses, Inequality, with_any_bars
from exactid.factor.symbolic.question import Question
from exactid.factor.symbolic.results import SymbolicResult
from exactid.factor.symbolic.wording import STAR_DOMAIN, assumed, case_proof_words, point_facts, point_line
from exactid.factor.weights import WEIGHTED
from exactid.fields.errors import InputError
from exactid.fields.field import join_all
from exactid.inputs.containers import Block
from exactid.inputs.lift import Lifted, lift_number
from exactid.inputs.squares import read_square
from exactid.kernel import views
from exactid.kernel.reading import map_matrices
from exactid.models.covariance import CovarianceModel
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict
from exactid.search.stars.points import sign_choices
from exactid.search.stars.prover import Unproved

MAX_BRANCHES = 250
MAX_REGIONS = 60
GAPS_A_REGION = 2
# No Σt has an entry above 1, so this can stand where a piecewise claim has no value.
NO_VALUE = sympy.Integer(2)


def read_entries(star: CovarianceModel, sigma_t: Any) -> list[Any]:
    """The entries row after row, as SymPy expressions."""
    block, size = Block("sigma_t", sigma_t), star.size
    table = read_square(block, star.variables, were_labels=True)
    require_same_size(table.width, size)
    entries = []
    for i, row in enumerate(table.rows):
        for j, entry in enumerate(row):
            if not (isinstance(entry, sympy.Expr) and entry.free_symbols):
                number = lift_number(entry, block.place(i, j), star.parameters)
                # A float stays one, so that its rounding error alone never gives a no.
                entry = sympy.Float(entry) if isinstance(entry, float | sympy.Float) else number.sympy()
            entries.append(entry)
    return entries


def read_tree(hypotheses: Hypotheses, entries: list[Any], branches: Iterator[int]) -> Tree:
    """Branch on each comparison in the claim, until only rational functions and absolute values are left."""
    size = hypotheses.model.size
    tests = {x for entry in entries for x in entry.atoms(sympy.Rel) if not x.has(sympy.Piecewise)}
    if not tests:
        places = (f"sigma_t row {i} column {j}" for i in range(size) for j in range(size))
        numbers = [hypotheses.number(x, place) for x, place in zip(entries, places, strict=True)]
        field = join_all(x.field for x in numbers)
        return Leaf(field, field.matrix([numbers[i * size : (i + 1) * size] for i in range(size)]))
    if next(branches) >= MAX_BRANCHES:
        raise Unproved
    # The first condition of a piecewise entry settles most.
    first = next(
        x.args[0].cond for entry in entries for x in sympy.preorder_traversal(entry) if x.is_Piecewise
    )
    test = min(first.atoms(sympy.Rel) & tests or tests, key=str)
    relation = test.negated if test.rel_op == "!=" else test

    def given(truth: bool) -> Tree:
        value = sympy.true if truth == (relation is test) else sympy.false
        changed = [entry.xreplace({test: value}) for entry in entries]
        return read_tree(hypotheses, [NO_VALUE if x.has(sympy.nan) else x for x in changed], branches)

    tree, otherwise = given(True), given(False)
    for inequality in hypotheses.inequalities_of(relation):
        tree = Branch(inequality, tree, otherwise)
    return tree


def as_piecewise(entries: Sequence[Any]) -> list[Any]:
    """Without Max, Min and sign."""
    extremes = [sympy.Max, sympy.Min]
    rewritten = (x.rewrite(extremes, sympy.Piecewise) if x.has(*extremes) else x for x in entries)
    return [
        x.replace(sympy.sign, lambda y: sympy.Piecewise((1, y > 0), (-1, y < 0), (0, True)))
        for x in rewritten
    ]


def judge_star(question: Question) -> SymbolicRuling:
    """Whether the claim holds wherever the loadings are from −1 to 1 and the conditions hold."""
    verdict = with_any_bars(question, star_ruling)
    return SymbolicRuling(Hypotheses(question, resolve=False)) if verdict is None else verdict


def star_ruling(hypotheses: Hypotheses) -> SymbolicRuling:
    tree = read_tree(hypotheses, as_piecewise(hypotheses.question.entries), count())
    fields = [x for leaf, path in leaves_of(tree) for x in (leaf.field, *(t.value.field for t in path))]
    prover = CaseProver(hypotheses, fields)
    with suppress(Unproved):
        return SymbolicRuling(hypotheses, prover.certify(tree))
    fitting = list(prover.matching_cases(tree)) if isinstance(tree, Leaf) else []
    names = [name for place, name in enumerate(prover.field.parameters) if place not in prover.magnitudes]
    for values in chain.from_iterable(islice(suspect_points(prover, tree, fitting), MAX_REGIONS)):
        ruling = ruling_at(hypotheses, point := hypotheses.point(names, values))
        if ruling is not None and (certificate := certify_failure(prover, tree, values, ruling.proof)):
            possible = (k for k in fitting if not prover.refute(prover.region(k, strict=False)))
            cases = [sympy.And(*prover.condition(k, closed=True)) for k in possible]
            return SymbolicRuling(hypotheses, certificate, point, ruling, cases)
    return SymbolicRuling(hypotheses)


def suspect_points(
    prover: CaseProver, tree: Tree, fitting: Sequence[int | None]
) -> Iterator[Iterator[list[Fraction]]]:
    """Region by region, points where a leaf differs from the theorem's matrix. Boundaries come last."""
    field, cases = prover.field, [k for k in (*range(prover.length), None) if k not in fitting]
    for strict in True, False:
        for signs in sign_choices(field, prover.magnitudes):
            for (leaf, path), case in product(leaves_of(tree), cases):
                region = [*path, *prover.region(case, strict)]
                if prover.refute(region):
                    continue
                claimed = field.embed(leaf.sigma_t, leaf.field)
                difference = claimed - prover.solution(case).sigma_t
                rows = (field.entries(difference.take([i]))[0] for i in range(prover.length))
                gaps = (x.numerator() for row in rows for x in row.values())
                for gap in islice(filter(signs.plain, gaps), GAPS_A_REGION):
                    yield prover.points(signs, region, [gap, field.scalar(views.divisor(claimed))])


def certify_failure(
    prover: CaseProver, tree: Tree, point: list[Fraction], there: Certificate
) -> Certificate | None:
    """From the refutation for the numbers at a point, the certificate about the formulas themselves."""
    field, hypotheses = prover.field.join(there.field), prover.hypotheses
    # A denominator that was cleared from an assumption must not be 0 either.
    assumptions = [*hypotheses.inequalities, *(Inequality(x * x, True) for x in hypotheses.denominators)]
    claim = {"kind": "star-counterexample", **hypotheses.claim(field, assumptions)}
    claim["solution"] = spelled(field, tree, lambda leaf, _: leaf.claim(field))
    claim |= {"constrained": there.claim["constrained"], "point": point}
    if "errors" in there.claim:
        claim["errors"] = field.embed(there.claim["errors"], there.field)
    witness = {"sigma_t": there.claim["sigma_t"], "reason": there.witness}
    witness = map_matrices(witness, lambda matrix: field.constants.embed(matrix, there.field))
    return first_accepted(field, [(claim, witness)])


def lift_entries(entries: Sequence[Any], model: CovarianceModel) -> Lifted:
    return lift_claim([entries[i : i + model.size] for i in range(0, len(entries), model.size)], model)


def ruling_at(hypotheses: Hypotheses, point: dict[Any, Any]) -> Ruling | None:
    """The no at a point, if the model and the claim have values there and the claim fails."""
    question, entries = hypotheses.question, hypotheses.question.entries
    if not hypotheses.holds_unread(point):
        return None
    try:
        problem = question.problem({symbol: point[symbol] for symbol in question.model.parameters})
        claim = lift_entries([entry.xreplace(point) for entry in entries], problem.model)
        if floats := {x for entry in entries for x in entry.atoms(sympy.Float)}:
            # The numbers must be those of the formula, whose floats were read one by one.
            exact = {x: lift_number(x, "sigma_t").sympy() for x in floats} | point
            as_read = lift_entries([entry.xreplace(exact) for entry in entries], problem.model)
            claim = as_read._replace(lifting=claim.lifting)
        ruling = rule_on(problem, claim)
    except (InputError, TypeError):  # SymPy raises the second on comparing 1/0
        return None
    return ruling if ruling.verdict == "no" else None


class SymbolicRuling(SymbolicResult, Verdict):
    """A yes holds for all parameters that give loadings from −1 to 1 and meet the `assumptions`.

    A no has such a `point`, and `ruling` is the verdict for the numbers there. If the
    claim is the theorem's matrix for some case, `holds_when` is that case's condition, with its boundary.

    >>> import exactid as ex, sympy
    >>> alpha = sympy.Matrix([sympy.Symbol("a", positive=True), sympy.Rational(1, 4), sympy.Rational(1, 4)])
    >>> verdict = ex.check_cmtfa(ex.Star(alpha), alpha * alpha.T)
    >>> bool(verdict), verdict.condition, verdict.holds_when
    (False, 'minimal trace', a <= 1/2)
    >>> bool(verdict.assuming(verdict.holds_when))
    True
    """

    def __init__(
        self,
        hypotheses: Hypotheses,
        certificate: Certificate | None = None,
        point: dict[Any, Any] | None = None,
        ruling: Ruling | None = None,
        cases: Sequence[Any] = (),
    ) -> None:
        reason = "" if certificate else "neither a proof nor a point at which the claim fails was found"
        if point and ruling is not None:
            reason = f"at {', '.join(f'{x} = {value}' for x, value in point.items())}, {ruling.reason}"
        self._hypotheses = hypotheses
        super().__init__(None if certificate is None else ruling is None, [self.model], certificate, reason)
        self.point = point
        """For a no, values of the parameters at which the claim fails."""
        self.ruling = ruling
        """For a no, the `Ruling` for the numbers at that point."""
        self.condition = None if ruling is None else ruling.condition
        """For a no, the condition that fails there."""
        self.holds_when = sympy.Or(*cases) if cases else None
        """A condition under which the claim is right, or None if none was found."""

    def _answer_to(self, question: Question) -> SymbolicRuling:
        return judge_star(question)

    def _for_numbers(self, question: Question) -> Ruling:
        return rule_on(question.problem({}), lift_entries(question.entries, question.model))

    def _domain(self) -> str:
        return STAR_DOMAIN

    def _summary(self) -> Document:
        heading = verdict_heading(self.verdict, self.constrained, "always ")
        document: Document = [heading, *assumed(self._hypotheses, self._domain())]
        if self._hypotheses.question.weights:
            document.append(Line(WEIGHTED))
        if self.point and self.ruling is not None:
            document.append(point_line("At ", self.point, f", {self.ruling.reason}."))
        elif self.reason:
            document.append(Line(f"Reason: {self.reason}."))
        if self.holds_when is not None:
            document.append(Line("It is the solution where ", Symbolic(self.holds_when), "."))
        return document

    def _proof(self) -> Document:
        if self.ruling is not None:
            return self.ruling._proof()
        return case_proof_words(self.certificate) if self.certificate else []

    def _facts(self) -> dict[str, Any]:
        facts = super()._facts()
        if self.holds_when is not None:
            facts["holds_when"] = str(self.holds_when)
        if self.point:
            facts |= {"condition": self.condition, "point": point_facts(self.point)}
        return facts

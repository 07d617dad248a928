"""Is a claimed Σt the solution of a star for all values of its parameters?"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, count, islice, product
from typing import Any

import sympy

from exactid.display.document import Document, Line, Symbolic
from exactid.factor.ruling import Ruling, lift_claim, require_same_size, rule_on, verdict_heading
from exactid.factor.symbolic.case_proof import (
    Branch,
    CaseProver,
    Leaf,
    Tree,
    leaves_of,
    with_hypotheses,
)
from exactid.factor.symbolic.hypotheses import (
    Hypotheses,
    Inequality,
    ambient_conditions,
    names_in,
    stated_conditions,
)
from exactid.factor.symbolic.substitution import substituted
from exactid.factor.symbolic.wording import STAR_DOMAIN, assumed, case_proof_words, point_line
from exactid.factor.weights import WEIGHTED, Goal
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


def check_symbolic_claim(star: CovarianceModel, sigma_t: Any, constrained: bool = True) -> SymbolicRuling:
    """Whether the claim holds wherever the loadings are from −1 to 1 and the assumptions in force hold."""
    entries = read_entries(star, sigma_t)
    return judge(star, entries, constrained, ambient_conditions({*star.field.parameters, *names_in(entries)}))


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


def as_piecewise(entries: list[Any]) -> list[Any]:
    """Without Max, Min and sign."""
    extremes = [sympy.Max, sympy.Min]
    rewritten = (x.rewrite(extremes, sympy.Piecewise) if x.has(*extremes) else x for x in entries)
    return [
        x.replace(sympy.sign, lambda y: sympy.Piecewise((1, y > 0), (-1, y < 0), (0, True)))
        for x in rewritten
    ]


def judge(
    star: CovarianceModel, entries: list[Any], constrained: bool, conditions: Sequence[Any]
) -> SymbolicRuling:
    piecewise = as_piecewise(entries)

    def decide(hypotheses: Hypotheses) -> SymbolicRuling:
        tree = read_tree(hypotheses, piecewise, count())
        fields = [x for leaf, path in leaves_of(tree) for x in (leaf.field, *(t.value.field for t in path))]
        prover = CaseProver(hypotheses, fields)
        with suppress(Unproved):
            return SymbolicRuling(hypotheses, entries, Goal(constrained), prover.certify(tree))
        fitting = list(prover.matching_cases(tree)) if isinstance(tree, Leaf) else []
        names = [name for place, name in enumerate(prover.field.parameters) if place not in prover.magnitudes]
        for values in chain.from_iterable(islice(suspect_points(prover, tree, fitting), MAX_REGIONS)):
            named = dict(zip(names, values, strict=True))
            point = {x: sympy.Rational(named.get(x.name, 1)) for x in hypotheses.symbols}
            ruling = ruling_at(hypotheses, entries, Goal(constrained), point)
            if ruling is not None and (certificate := certify_failure(prover, tree, values, ruling.proof)):
                possible = (k for k in fitting if not prover.refute(prover.region(k, strict=False)))
                cases = [sympy.And(*prover.condition(k, closed=True)) for k in possible]
                return SymbolicRuling(
                    hypotheses, entries, Goal(constrained), certificate, point, ruling, cases
                )
        return SymbolicRuling(hypotheses, entries, Goal(constrained), None)

    try:
        return with_hypotheses(star, conditions, entries, decide)
    except Unproved:
        return SymbolicRuling(
            Hypotheses(star, conditions, entries, resolve=False), entries, Goal(constrained), None
        )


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
    own = prover.field
    field = own.join(there.field)

    def spelled(node: Tree) -> dict[str, Any]:
        if isinstance(node, Leaf):
            return {"sigma_t": field.embed(node.sigma_t, node.field)}
        return {"if": node.test.claim(field), "then": spelled(node.holds), "else": spelled(node.fails)}

    claim = {"kind": "star-counterexample", **map_matrices(prover.claim, lambda m: field.embed(m, own))}
    # A denominator that was cleared from an assumption must not be 0 either.
    claim["assumptions"] += tuple(
        Inequality(x * x, True).claim(field) for x in prover.hypotheses.denominators
    )
    claim |= {"solution": spelled(tree), "constrained": there.claim["constrained"], "point": point}
    if "errors" in there.claim:
        claim["errors"] = field.embed(there.claim["errors"], there.field)
    witness = {"sigma_t": there.claim["sigma_t"], "reason": there.witness}
    witness = map_matrices(witness, lambda matrix: field.constants.embed(matrix, there.field))
    return first_accepted(field, [(claim, witness)])


def ruling_at(hypotheses: Hypotheses, entries: list[Any], goal: Goal, point: dict[Any, Any]) -> Ruling | None:
    """The no at a point, if the star and the claim have values there and the claim fails."""
    star = hypotheses.model

    def lifted(replacements: dict[Any, Any]) -> Lifted:
        values = [entry.xreplace(replacements) for entry in entries]
        return lift_claim([values[i * star.size : (i + 1) * star.size] for i in range(star.size)], model)

    if not hypotheses.holds_unread(point):
        return None
    try:
        model = star.subs({symbol: point[symbol] for symbol in star.parameters})
        claim = lifted(point)
        if floats := {x for entry in entries for x in entry.atoms(sympy.Float)}:
            # The numbers must be those of the formula, whose floats were read one by one.
            exact = {x: lift_number(x, "sigma_t").sympy() for x in floats} | point
            claim = lifted(exact)._replace(lifting=claim.lifting)
        ruling = rule_on(model, claim, *goal)
    except (InputError, TypeError):  # SymPy raises the second on comparing 1/0
        return None
    return ruling if ruling.verdict == "no" else None


class SymbolicRuling(Verdict):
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
        entries: list[Any],
        goal: Goal,
        certificate: Certificate | None,
        point: dict[Any, Any] | None = None,
        ruling: Ruling | None = None,
        cases: Sequence[Any] = (),
    ) -> None:
        reason = "" if certificate else "neither a proof nor a point at which the claim fails was found"
        if point and ruling is not None:
            reason = f"at {', '.join(f'{x} = {value}' for x, value in point.items())}, {ruling.reason}"
        super().__init__(
            None if certificate is None else ruling is None, [hypotheses.model], certificate, reason
        )
        self.model = hypotheses.model
        """The model with parameters."""
        self.constrained = goal.constrained
        """True for CMTFA, which demands d ≥ 0, and False for MTFA."""
        self.point = point
        """For a no, values of the parameters at which the claim fails."""
        self.ruling = ruling
        """For a no, the `Ruling` for the numbers at that point."""
        self.condition = None if ruling is None else ruling.condition
        """For a no, the condition that fails there."""
        self.assumptions = tuple(hypotheses.relations)
        """The conditions on the parameters that the verdict assumes."""
        self.holds_when = sympy.Or(*cases) if cases else None
        """A condition under which the claim is right, or None if none was found."""
        self._hypotheses, self._entries, self._goal = hypotheses, entries, goal

    def assuming(self, *conditions: Any) -> SymbolicRuling:
        """The verdict on the same claim under more assumptions, as for the result of `cmtfa`."""
        stated = stated_conditions(conditions, self.model)
        verdict = self._judged(self.model, self._entries, [*self._hypotheses.conditions, *stated])
        verdict._hypotheses.require_read(stated)
        return verdict

    def subs(self, values: Mapping[Any, Any]) -> Any:
        """The verdict with values for some parameters. With values for all, it is the verdict for numbers."""
        model, conditions, given = substituted(self._hypotheses, values)
        entries = [entry.subs(given, simultaneous=True) for entry in self._entries]
        if model.field.parameters:
            return self._judged(model, entries, conditions)
        rows = [entries[i : i + model.size] for i in range(0, len(entries), model.size)]
        return rule_on(model, lift_claim(rows, model), *self._goal)

    def _judged(
        self, model: CovarianceModel, entries: list[Any], conditions: Sequence[Any]
    ) -> SymbolicRuling:
        return judge(model, entries, self.constrained, conditions)

    def _domain(self) -> str:
        return STAR_DOMAIN

    def _summary(self) -> Document:
        heading = verdict_heading(self.verdict, self.constrained, "always ")
        document: Document = [heading, *assumed(self._hypotheses, self._domain())]
        if self._goal.weights:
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
        facts = {"constrained": self.constrained, "assumptions": list(map(str, self.assumptions))}
        if self.holds_when is not None:
            facts["holds_when"] = str(self.holds_when)
        if self.point:
            facts |= {
                "condition": self.condition,
                "point": {x.name: str(value) for x, value in self.point.items()},
            }
        return facts

"""Is a claimed Σt the solution of a star for all values of its parameters?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import Any

import sympy

from exactid.display.document import Document, Formula, Heading, Line, Part, Symbolic
from exactid.factor.case_proof import Branch, CaseProver, Leaf, Tree, Unproved, leaves_of, with_hypotheses
from exactid.factor.decomposition import SIGMA_T
from exactid.factor.hypotheses import Hypotheses, ambient_conditions, names_in, stated_conditions
from exactid.factor.points import valid_points
from exactid.factor.referee import check_cmtfa
from exactid.factor.ruling import Ruling
from exactid.fields.errors import InputError
from exactid.fields.field import join_all
from exactid.inputs.containers import Block, read_table
from exactid.inputs.lift import lift_number
from exactid.models.star import Star
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict

MAX_BRANCHES = 250
MAX_POINTS = 120
MOST_ASSUMPTIONS_SHOWN = 8
# No Σt has an entry above 1, so this can stand where a piecewise claim has no value.
NO_VALUE = sympy.Integer(2)


def check_symbolic_claim(star: Star, sigma_t: Any, constrained: bool = True) -> SymbolicRuling:
    """Whether the claim holds wherever the loadings are from −1 to 1 and the assumptions in force hold."""
    entries = read_entries(star, sigma_t)
    return judge(star, entries, constrained, ambient_conditions({*star.field.parameters, *names_in(entries)}))


def read_entries(star: Star, sigma_t: Any) -> list[Any]:
    """The entries row after row, as SymPy expressions."""
    block, size = Block("sigma_t", sigma_t), star.size
    table = read_table(block)
    if (len(table.rows), table.width) != (size, size):
        raise InputError(
            f"sigma_t is {len(table.rows)} × {table.width} but sigma is {size} × {size}; "
            "give matrices of one size"
        )
    entries = [sympy.S.Zero] * size**2
    for i, row in enumerate(table.rows):
        for j, entry in zip(table.columns_of(i), row, strict=True):
            if not (isinstance(entry, sympy.Expr) and entry.free_symbols):
                number = lift_number(entry, block.place(i, j), star.parameters)
                # A float stays one, so that its rounding error alone never gives a no.
                entry = sympy.Float(entry) if isinstance(entry, float | sympy.Float) else number.sympy()
            entries[i * size + j] = entry
    return entries


def read_tree(hypotheses: Hypotheses, entries: list[Any], branches: Iterator[int]) -> Tree:
    """Branch on each comparison in the claim, until only rational functions and absolute values are left."""
    size = hypotheses.star.size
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


def judge(star: Star, entries: list[Any], constrained: bool, conditions: Sequence[Any]) -> SymbolicRuling:
    piecewise = [
        x.rewrite([sympy.Max, sympy.Min], sympy.Piecewise) if x.has(sympy.Max, sympy.Min) else x
        for x in entries
    ]
    piecewise = [
        x.replace(sympy.sign, lambda y: sympy.Piecewise((1, y > 0), (-1, y < 0), (0, True)))
        for x in piecewise
    ]

    def decide(hypotheses: Hypotheses) -> SymbolicRuling:
        try:
            tree: Tree | None = read_tree(hypotheses, piecewise, count())
        except Unproved:
            tree = None
        leaves = list(leaves_of(tree)) if tree else []
        fields = [x for leaf, path in leaves for x in (leaf.field, *(test.value.field for test in path))]
        prover = CaseProver(hypotheses, fields)
        try:
            if tree:
                return SymbolicRuling(hypotheses, entries, constrained, prover.certify(tree))
        except Unproved:
            pass
        fitting = list(prover.matching_cases(tree)) if isinstance(tree, Leaf) else []
        paths = [path for _, path in leaves] or [()]
        regions = [(*path, *region) for path in paths for region in prover.regions(fitting)]
        for point in islice(valid_points(prover, regions), MAX_POINTS):
            if (
                ruling := ruling_at(star, entries, constrained, point)
            ) is not None and ruling.verdict == "no":
                cases = [sympy.And(*prover.condition(k)) for k in fitting if k in prover.open_cases()]
                return SymbolicRuling(
                    hypotheses, entries, constrained, ruling.certificate, point, ruling, cases
                )
        return SymbolicRuling(hypotheses, entries, constrained, None)

    try:
        return with_hypotheses(star, conditions, entries, decide)
    except Unproved:
        return SymbolicRuling(
            Hypotheses(star, conditions, entries, resolve=False), entries, constrained, None
        )


def ruling_at(star: Star, entries: list[Any], constrained: bool, point: dict[Any, Any]) -> Ruling | None:
    """None if the star or the claim has no value at the point."""
    size = star.size
    try:
        values = [entry.xreplace(point) for entry in entries]
        model = star.subs({symbol: point[symbol] for symbol in star.parameters})
        ruling: Ruling = check_cmtfa(
            model, [values[i * size : (i + 1) * size] for i in range(size)], constrained
        )
    except (InputError, TypeError):  # SymPy raises the second on comparing 1/0
        return None
    return ruling


class SymbolicRuling(Verdict):
    """A yes holds for all parameters that give loadings from −1 to 1 and meet the `assumptions`.

    A no has such a `point`, and `ruling` is the verdict there, whose certificate this one shares. If the
    claim is the theorem's matrix for some case, `holds_when` is that case's condition.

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
        constrained: bool,
        certificate: Certificate | None,
        point: dict[Any, Any] | None = None,
        ruling: Ruling | None = None,
        cases: Sequence[Any] = (),
    ) -> None:
        reason = "" if certificate else "neither a proof nor a point at which the claim fails was found"
        if point and ruling is not None:
            reason = f"at {', '.join(f'{x} = {value}' for x, value in point.items())}, {ruling.reason}"
        super().__init__(
            None if certificate is None else ruling is None, [hypotheses.star], certificate, reason
        )
        self.model, self.constrained, self.point, self.ruling = hypotheses.star, constrained, point, ruling
        self.condition = None if ruling is None else ruling.condition
        self.assumptions = tuple(hypotheses.relations)
        self.holds_when = sympy.Or(*cases) if cases else None
        self._hypotheses, self._entries = hypotheses, entries

    def assuming(self, *conditions: Any) -> SymbolicRuling:
        """The verdict on the same claim under more assumptions, as for the result of `cmtfa`."""
        stated = stated_conditions(conditions, self.model)
        verdict = judge(self.model, self._entries, self.constrained, [*self._hypotheses.conditions, *stated])
        verdict._hypotheses.require_read(stated)
        return verdict

    def _summary(self) -> Document:
        solution = f"the {'CMTFA' if self.constrained else 'MTFA'} solution"
        headings = {
            "yes": Heading("Yes: ", SIGMA_T, f" is {solution}"),
            "no": Heading("No: ", SIGMA_T, f" is not always {solution}"),
            "undecided": Heading("Undecided whether ", SIGMA_T, f" is always {solution}"),
        }
        document: Document = [headings[self.verdict], *assumed(self._hypotheses)]
        if self.point and self.ruling is not None:
            values = listed(
                [sympy.Eq(x, value, evaluate=False) for x, value in self.point.items()], len(self.point)
            )
            document.append(Line("At ", *values, f", {self.ruling.reason}."))
        elif self.reason:
            document.append(Line(f"Reason: {self.reason}."))
        if self.holds_when is not None:
            document.append(Line("It is the theorem's matrix for the case ", Symbolic(self.holds_when), "."))
        return document

    def _proof(self) -> Document:
        if self.ruling is not None:
            return self.ruling._proof()
        return case_proof_words(self.certificate) if self.certificate else []

    def _facts(self) -> dict[str, Any]:
        facts = {"constrained": self.constrained, "assumptions": list(map(str, self.assumptions))}
        if self.point:
            facts |= {
                "condition": self.condition,
                "point": {x.name: str(value) for x, value in self.point.items()},
            }
        return facts


def listed(relations: Sequence[Any], most: int) -> list[Part]:
    parts: list[Part] = [part for relation in relations[:most] for part in (", ", Symbolic(relation))]
    return parts[1:] + [f" and {len(relations) - most} more"] * (len(relations) > most)


def assumed(hypotheses: Hypotheses) -> Document:
    """What an answer for all parameters rests on."""
    relations = listed(hypotheses.relations, MOST_ASSUMPTIONS_SHOWN)
    document: Document = [
        Line("For real parameters with loadings from −1 to 1", " and " * bool(relations), *relations, ".")
    ]
    if hypotheses.unread:
        document.append(Line("Not used in proofs: ", *listed(hypotheses.unread, MOST_ASSUMPTIONS_SHOWN), "."))
    return document


def case_proof_words(certificate: Certificate) -> Document:
    cases = certificate.witness["cases"]
    length = certificate.claim["models"][0]["alpha"].width
    impossible = sum("impossible" in case for case in cases)
    return [
        Heading("What the kernel checked"),
        Line(
            f"The theorem for all loadings of length {length}, which star_theorem({length}) derives. With ",
            Formula("δₖ", r"\delta_k"),
            " the size of loading k less the sum of the other sizes, the solution is ",
            Formula("ααᵀ", r"\alpha\alpha^\top"),
            " if no ",
            Formula("δₖ", r"\delta_k"),
            " is positive. If ",
            Formula("δₖ ≥ 0", r"\delta_k \ge 0"),
            ", then ",
            Formula("δₖ|αᵢ|", r"\delta_k |\alpha_i|"),
            " is taken from diagonal entry i = k and added to each other one.",
        ),
        Line(
            "For each case, that the matrix is the theorem's as an identity in the parameters, and that the "
            "theorem's condition holds: its opposite and the assumptions add up to 0 > 0.",
            f" Of the {len(cases)} cases, {impossible} cannot occur." * bool(impossible),
        ),
    ]

"""For which values of the parameters do two models agree?"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from exactid.display.document import Document, Heading, Line, Word, joined
from exactid.fields.advice import advice, give_values
from exactid.fields.charts import Turn, shown_name
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.inputs.names import as_count, counted
from exactid.inputs.substitution import substitute
from exactid.kernel import views
from exactid.kernel.processes.process import Process, difference
from exactid.models.base import split
from exactid.models.process import ProcessModel, comparison_field, require_process
from exactid.processes.branch import Branch
from exactid.processes.chart_branches import chart_branches, minor_equations
from exactid.processes.wording import hankel_words, spelled
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.results.result import Result
from exactid.search.parametric.locus import whole_loci

MAX_SHOWN = 24


class Conditions(Result):
    """The values of the parameters at which something holds, as equations and as branches."""

    def __init__(
        self, models: Sequence[ProcessModel], certificate: Certificate, split: bool, process: Process
    ) -> None:
        super().__init__(models, certificate)
        field, claim = certificate.field, certificate.claim
        proofs = zip(claim["branches"], certificate.witness["branches"], strict=True)
        self.branches = tuple(
            Branch(field, column, None if "unit" in proof else proof.get("values"))
            for column, proof in proofs
        )
        """Systems of equations whose solutions together are exactly the set."""
        self.split = split
        """False if splitting the equations cost too much, so that they stand as one branch."""
        self._whole = Branch(field, claim["equations"])
        if field.charts:
            self.branches = chart_branches(certificate, process)
            self._whole = minor_equations(certificate, process)
        self._alphabet = tuple(dict.fromkeys(symbol for model in models for symbol in model.alphabet))

    @property
    def equations(self) -> tuple[Any, ...]:
        """Polynomials that are all 0 exactly on the set."""
        return self._whole.equations

    def __contains__(self, point: Mapping[Any, Any]) -> bool:
        """Whether it holds at these values. It raises where a denominator is 0."""
        field = self.proof.field
        substitute(field, [m for model in self.proof.claim["models"] for m in split(model)[1]], point)
        return point in self._whole

    def _summary(self) -> Document:
        dimension = self.proof.claim.get("dimension")
        what = "the models agree" if dimension is None else f"the dimension is below {dimension}"
        if not self.branches or not all(self.branches):
            return [Heading(f"{what} for {'all' if self.branches else 'no'} values of the parameters")]
        if not self.split:
            count = counted(len(self._whole), "equation")
            return [
                Heading(f"{what} exactly where {count} hold"),
                Line("They were too large to split into branches."),
            ]
        lines: Document = [Heading(f"{what} exactly on {counted(len(self.branches), 'branch', 'branches')}")]
        lines += [Line(f"{k}. ", *branch._parts()) for k, branch in enumerate(self.branches[:MAX_SHOWN], 1)]
        if len(self.branches) > MAX_SHOWN:
            lines.append(Line(f"… and more: see {advice('.branches', 'the output of --json')}."))
        return lines

    def _proof(self) -> Document:
        witness, agreement = self.proof.witness, "dimension" not in self.proof.claim
        lines: Document = [
            Line(
                "The weight of each word, or string of symbols, is a function of the parameters. A few words "
                "give equations that must hold. Their solutions are split into branches, and on each branch "
                "all words are checked."
            )
        ]
        if not agreement:
            lines += [hankel_words(), Line("The rank is below a number if all minors of that size are 0.")]
        parts = [part for part in [witness, *witness.get("ends", [])] if part]
        minors = {repr((x["prefixes"], x["suffixes"])): x for part in parts for x in part["minors"]}
        for minor in list(minors.values())[:MAX_SHOWN]:
            rows, columns = (
                [spelled(self._alphabet, w) for w in minor[key]] for key in ("prefixes", "suffixes")
            )
            if agreement:
                lines.append(Line("They must agree on the word ", Word([*rows[0], *columns[0]]), "."))
            else:
                down, across = joined(map(Word, rows)), joined(map(Word, columns))
                lines.append(
                    Line("The Hankel minor of the prefixes ", *down, " and suffixes ", *across, " must be 0.")
                )
        lines += [Line("So ", number, " = 0.") for number in self._whole._numbers()[:MAX_SHOWN]]
        proofs = [proof for part in parts for proof in part["branches"]]
        solved = sum("values" in proof for proof in proofs)
        lines += self._charts()
        return [
            *lines,
            Line(
                f"A proof by cases in {counted(len(witness['cover']), 'step')} shows that every solution "
                "lies on a branch. Where the equations make a product 0, it tries each factor in turn."
            ),
            Line(
                f"Conversely, all words are checked on each branch: on {solved} by putting in the solution, "
                f"and on {len(proofs) - solved} by spanning the words' vectors modulo its equations."
            ),
        ]

    def _charts(self) -> Document:
        lines: Document = []
        for name, chart in self.proof.field.charts.items():
            ending = (
                "That misses one angle in each period, so the models there have a proof of their own."
                if isinstance(chart, Turn)
                else f"Only the solutions with {chart.range_text()} and no negative root are listed."
            )
            lines.append(Line(f"The entries are rational functions of {shown_name(name)}. {ending}"))
        return lines

    def _facts(self) -> dict[str, Any]:
        return {
            "equations": list(map(str, self._whole._numbers())),
            "branches": [branch._texts() for branch in self.branches],
            "split": self.split,
        }


def equivalence_conditions(a: ProcessModel, b: ProcessModel) -> Conditions:
    """The `.equations` that all vanish exactly where two models agree, and their `.branches`.

    >>> import exactid as ex
    >>> twice = ex.HMM([1], [[1]], [["p*q", "1 - p*q"]], parameters=["p", "q"])
    >>> once = ex.HMM([1], [[1]], [["p", "1 - p"]], parameters=["p"])
    >>> conditions = ex.equivalence_conditions(twice, once)
    >>> conditions.equations, [branch.solution for branch in conditions.branches]
    ((p*q - p,), [{p: 0}, {q: 1}])
    >>> {"p": "1/5", "q": 1} in conditions
    True
    """
    field = comparison_field(a, b)
    process = difference(a.process(field), b.process(field))
    return certified_conditions([a, b], field, process, 1, {"kind": "agreement-conditions"})


def drop_conditions(model: ProcessModel, dimension: int) -> Conditions:
    """Exactly where the dimension of a model is below the given one.

    >>> import exactid as ex
    >>> from exactid.processes.conditions import drop_conditions
    >>> emissions = [["p", "1 - p"], ["q", "1 - q"]]
    >>> coins = ex.HMM(["1/2", "1/2"], [[1, 0], [0, 1]], emissions, parameters=["p", "q"])
    >>> drop_conditions(coins, 2).branches
    (p = q,)
    """
    field = require_process(model).field
    bound = as_count(dimension, "dimension", views.MAX_WIDTH - 1, least=1)
    question = {"kind": "drop-conditions", "dimension": bound}
    return certified_conditions([model], field, model.process(field), bound, question)


def certified_conditions(
    models: Sequence[ProcessModel], field: Field, process: Process, bound: int, question: dict[str, Any]
) -> Conditions:
    """Where the dimension of the process that the question is about is below the bound."""
    for answer, witness, was_split in whole_loci(process, field, bound):
        claim = {**question, "models": [model.claim(field) for model in models], **answer}
        if certificate := first_accepted(field, [(claim, witness)]):
            return Conditions(models, certificate, was_split, process)
    raise InputError(
        f"the conditions on {len(field.parameters)} parameters and {process.size} states are out of reach; "
        f"{give_values()}"
    )

"""Is a matrix of numbers the Σt of least trace? Either answer is proved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from exactid.display.document import Document, Grid, Heading, Line
from exactid.display.numbers import proven_decimal
from exactid.display.prose import formula, say
from exactid.factor.decomposition import Decomposition
from exactid.factor.methods import MAX_DIGITS, by_method, first_result, solve
from exactid.factor.optimum import Problem, errors_claim, negative_vectors
from exactid.factor.proposals import Task, from_formula, from_solver, with_dual
from exactid.factor.weights import WEIGHTED, weighted_proposals
from exactid.factor.wording import split_words
from exactid.fields.advice import advice
from exactid.fields.errors import InputError
from exactid.fields.field import Field, Number
from exactid.inputs.axes import order_of
from exactid.inputs.lift import EXACT, Block, Lifted, lift_tables
from exactid.inputs.squares import read_square
from exactid.kernel.factor.optimality import read_objective
from exactid.kernel.matrix import Matrix, beside
from exactid.kernel.reading import map_matrices
from exactid.models.covariance import Covariance, CovarianceModel, relative_error
from exactid.models.radii import radii_of
from exactid.results.attempts import first_accepted
from exactid.results.certificate import Certificate
from exactid.results.result import Verdict
from exactid.search.splits import Proposal
from exactid.search.stars.closed_form import dominant_form

FIRST_DIGITS = 12
LEAST_LAST_DIGITS = 200
CONDITIONS = {
    "entry": "off-diagonal entries",
    "variable": "non-negative d",
    "vector": "semidefinite",
    "better": "minimal trace",
}
LONGEST_TEXT = 40


def lift_claim(sigma_t: Any, model: CovarianceModel) -> Lifted:
    """A matrix, or a `Covariance` as `load` gives it, with its variables in the model's order."""
    if isinstance(sigma_t, Covariance):
        order = order_of(sigma_t.variables, model.variables, "the variables of sigma_t")
        return Lifted(sigma_t.field, [sigma_t.sigma.take(order).columns(order)], [], sigma_t.lifting)
    block = Block("sigma_t", sigma_t)
    return lift_tables([block], [read_square(block, model.variables, were_labels=True)], (), False)


def require_same_size(given: int, size: int) -> None:
    if given != size:
        raise InputError(
            f"sigma_t is {given} × {given} but sigma is {size} × {size}; give matrices of one size"
        )


def rule_on(problem: Problem, lifted: Lifted) -> Ruling:
    model, (candidate,) = problem.model, lifted.matrices
    if lifted.field.parameters or lifted.field.imaginary:
        raise InputError(
            "sigma_t has a parameter or an entry that is not real; give real numbers, as sigma has"
        )
    require_same_size(candidate.height, model.size)
    field = model.field.join(lifted.field)
    error = max(relative_error(lifted.lifting), relative_error(model.lifting))
    referee = Referee(problem, field, field.embed(candidate, lifted.field), bool(error))
    as_read = referee.decide()
    if error and as_read.verdict != "yes":
        if (beyond := referee.refute_beyond(error)) is not None:
            return beyond
        return referee.undecided("no failure beyond rounding found", as_read) if as_read.decided else as_read
    if model.lifting.rounded and as_read.decomposition and as_read.decomposition.rank is None:
        return referee.undecided("rounding could change the rank of the solution", as_read)
    return as_read


class Referee:
    """A claimed Σt, over a field that holds both it and Σ."""

    def __init__(self, problem: Problem, field: Field, candidate: Matrix, rounded: bool) -> None:
        self.problem, self.model, self.constrained = problem, problem.model, problem.constrained
        self.field, self.candidate, self.rounded = field, candidate, rounded
        self.sigma = self.model.gaussian_over(field)
        self.d = self.sigma.variances - candidate.diagonal()
        self.common = self.sigma.minus_diagonal(self.d).dense
        self.keeps_covariances = candidate.equals(self.common)
        self.objective = read_objective(problem.posed(field, ""), field.ring, self.model.size)
        self.trace = field.scalar(self.objective.of(candidate.diagonal()))

    def decide(self) -> Ruling:
        """The verdict for the numbers as read."""
        radii = [Fraction(0)] * self.model.size
        # The optimal d is unique, so a formula that gives this one spares the search for a witness.
        if self.keeps_covariances and self._formula and self._is_own_optimum(self._formula):
            return self._accept(self._formula)
        if (ruling := self._refute(self._infeasibilities(radii), radii)) is not None:
            return ruling
        for attempt, result in enumerate(self._approaches()):
            if self.trace > result.own_trace and (ruling := self._improve(result, result, radii)) is not None:
                return ruling
            if result.exact:
                return self._accept(result)
            if attempt == 0 and (optimum := self._own_optimum()):
                return self._accept(optimum)
        return self.undecided("it is feasible, but neither a witness nor a smaller trace was found")

    def refute_beyond(self, error: Fraction) -> Ruling | None:
        """A no for all matrices within this relative error of Σ and of the claim."""
        pairs = self.field.numbers(beside([self.sigma.variances, self.candidate.diagonal()]))
        radii = radii_of((max(map(abs, pair)) for pair in pairs), error)
        if (ruling := self._refute(self._infeasibilities(radii), radii)) is not None:
            return ruling
        result = self._formula or solve(self.problem, 2 * FIRST_DIGITS)
        moved = self.field.scalar(self.objective.of(self.field.matrix([[r**2] for r in radii])))
        if self.trace - result.own_trace <= (len(radii) + 2) * moved:
            return None
        if (ruling := self._improve(result, result, radii)) is not None:
            return ruling
        # Some dᵢ is 0, so solve again with every variance lowered, and give that much to d. If d is free,
        # the variances do not matter, and raising them makes Σ semidefinite.
        own = self.model.field
        cushions = own.matrix([[len(radii) * r**2] for r in radii])
        data = {"matrix": self.model.sigma + (-cushions if self.constrained else cushions).as_diagonal()}
        shifted = Covariance.assemble(own, data, self.model.names, EXACT)
        roomy = by_method(from_solver, self.problem._replace(model=shifted), 2 * FIRST_DIGITS)
        return self._improve(result, roomy, radii) if roomy else None

    def undecided(self, reason: str, lifted: Ruling | None = None) -> Ruling:
        return Ruling(self.problem, self.rounded, None, reason=reason, lifted=lifted)

    def _infeasibilities(self, radii: list[Fraction]) -> Iterator[dict[str, Any]]:
        """Reasons why the claim is no decomposition at all, in the order of the definition."""
        field, candidate = self.field, self.candidate
        if not self.keeps_covariances:
            difference = candidate - self.common
            for i in range(candidate.height):
                for j, entry in sorted(field.entries(difference.take([i]))[0].items()):
                    if abs(entry) > 2 * radii[i] * radii[j]:
                        yield {"entry": (i, j)}
            candidate = (candidate + candidate.transposed()).times(Fraction(1, 2))
        for i, (entry,) in enumerate(field.numbers(self.d) if self.constrained else ()):
            if entry < -2 * radii[i] ** 2:
                yield {"variable": i}
        yield from ({"vector": field.matrix([x])} for x in negative_vectors(field, candidate, radii))

    @cached_property
    def _formula(self) -> Decomposition | None:
        return by_method(from_formula, self.problem, FIRST_DIGITS)

    def _approaches(self) -> Iterator[Decomposition]:
        """Feasible decompositions ever nearer the optimum. A claim with long entries can be nearer still."""
        longest = max(self.d.denominators).bit_length()
        digits, last = FIRST_DIGITS, min(max(LEAST_LAST_DIGITS, longest), MAX_DIGITS)
        first = self._formula or solve(self.problem, digits)
        if "nearby" in first.certificate.claim:
            return
        yield first
        while digits < last:
            digits = min(3 * digits, last)
            yield solve(self.problem, digits)

    def _is_own_optimum(self, result: Decomposition) -> bool:
        source = result.certificate.field
        field = self.field.join(source)
        d = field.embed(result.certificate.claim["d"], source)
        return result.exact and d.equals(field.embed(self.d, self.field))

    def _own_optimum(self) -> Decomposition | None:
        """The claim as the optimum, if a dual witness is found in its null space."""
        task = Task(self.field, self.sigma, self.constrained, FIRST_DIGITS)
        weights = self.problem.weights

        def method(task: Task) -> Iterator[Proposal]:
            from exactid.search.semidefinite.answers import find_dual

            field = task.field
            d = field.embed(self.d, self.field)
            d = d.scale_rows(field.matrix([[w] for w in weights])) if weights else d
            if task.exact and (
                dual := find_dual(field, task.sigma.minus_diagonal(d).dense, d, self.constrained)
            ):
                yield from with_dual(task, field, d, *dual)

        proposals = weighted_proposals(method, task, weights) if weights else method(task)
        return first_result(self.problem, proposals, FIRST_DIGITS)

    def _claim(self, field: Field, kind: str) -> dict[str, Any]:
        return self.problem.posed(field, kind) | {"sigma_t": field.embed(self.candidate, self.field)}

    def _accept(self, optimum: Decomposition) -> Ruling:
        source = optimum.certificate.field
        field = self.field.join(source)
        witness = map_matrices(optimum.certificate.witness, lambda matrix: field.embed(matrix, source))
        certificate = Certificate(field, self._claim(field, "trace-solution"), witness)
        return Ruling(self.problem, self.rounded, certificate, optimum)

    def _improve(self, shown: Decomposition, better: Decomposition, radii: list[Fraction]) -> Ruling | None:
        """A no, by the common part of a decomposition that agrees with Σ off the diagonal."""
        source, proof = better.certificate.field, better.certificate.witness["semidefinite"]
        if not better.exact and "multiplier" not in proof:
            proof = {"dominant": dominant_form(source, better.common.dense)}
        field = self.field.join(source)
        d = self.model.gaussian_over(source).variances - better.common.variances
        reason = map_matrices(
            {"d": d.reduced(), "semidefinite": proof}, lambda matrix: field.embed(matrix, source)
        )
        return self._refute([{"better": reason}], radii, field, shown)

    def _refute(
        self,
        reasons: Iterable[Any],
        radii: list[Fraction],
        field: Field | None = None,
        better: Decomposition | None = None,
    ) -> Ruling | None:
        field = field or self.field
        claim = self._claim(field, "not-trace-solution") | errors_claim(field, radii)
        certificate = first_accepted(field, ((claim, reason) for reason in reasons))
        return Ruling(self.problem, self.rounded, certificate, better) if certificate else None


class Ruling(Verdict):
    """Whether a claimed Σt is the solution.

    On a yes, `decomposition` holds the optimum with its witness. On a no, `condition` says what fails and one
    of `entry`, `variable`, `vector` and `decomposition` shows it; the last has a trace that is less by `gap`.
    Where rounding leaves the verdict undecided, `lifted` is the one for the numbers as they were read.

    >>> import exactid as ex
    >>> verdict = ex.check_cmtfa([[1, "1/2"], ["1/2", 1]], [["1/4", "1/2"], ["1/2", "1/4"]])
    >>> verdict.condition, verdict.vector
    ('semidefinite', (1, -1))
    """

    def __init__(
        self,
        problem: Problem,
        rounded: bool,
        certificate: Certificate | None,
        decomposition: Decomposition | None = None,
        reason: str = "",
        lifted: Ruling | None = None,
    ) -> None:
        answer = None if certificate is None else certificate.claim["kind"] == "trace-solution"
        super().__init__(answer, [problem.model], certificate, reason)
        self.model = problem.model
        """The model of the covariance matrix Σ."""
        self.constrained = problem.constrained
        """True for CMTFA, which demands d ≥ 0, and False for MTFA."""
        self._rounded = rounded
        self.decomposition = decomposition
        """For a yes, the optimum with its witness. If the trace is not minimal, a better one."""
        self.lifted = lifted
        fault = certificate.witness if certificate and not answer else {}
        self.condition = next((CONDITIONS[key] for key in fault), None)
        """For a no, what fails. One of `entry`, `variable`, `vector` and `gap` shows it."""
        self.entry: tuple[int, int] | None = fault.get("entry")
        """The place (i, j) off the diagonal at which the claim differs from Σ, or None."""
        self.variable: int | None = fault.get("variable")
        """The index of a variable whose unique variance would be negative, or None."""
        self._vector = (
            certificate.field.numbers(fault["vector"])[0] if certificate and "vector" in fault else None
        )
        if certificate and fault:
            self._value = certificate.field.scalar(certificate.values["value"])
            self.reason = self._failure(certificate)

    @property
    def rounded(self) -> bool:
        return self._rounded

    @cached_property
    def vector(self) -> tuple[Any, ...] | None:
        """A vector v with vᵀ·Σt·v < 0, or None unless the claim fails by being indefinite."""
        return None if self._vector is None else tuple(entry.sympy() for entry in self._vector)

    @cached_property
    def gap(self) -> Any:
        """How much less the trace of `decomposition` is, or None unless the claim fails by its trace."""
        return self._value.sympy() if self.condition == CONDITIONS["better"] else None

    def _failure(self, certificate: Certificate) -> str:
        value = in_short(self._value)
        if self.entry:
            claimed = certificate.field.scalar(certificate.claim["sigma_t"], *self.entry)
            return (
                f"an off-diagonal entry is changed: row {self.entry[0]} column {self.entry[1]} is "
                f"{in_short(claimed)}, which differs from sigma's by {value}"
            )
        if self.variable is not None:
            return f"a unique variance is negative: d[{self.variable}] = {value}"
        if self._vector:
            x = ", ".join(map(str, self._vector))
            return (
                f"sigma_t is not positive semidefinite: its quadratic form is negative, {value}, at x = ({x})"
            )
        return f"the trace is not minimal: a feasible decomposition has a trace smaller by {value}"

    def _summary(self) -> Document:
        document: Document = [verdict_heading(self.verdict, self.constrained)]
        if self.certificate and "weights" in self.certificate.claim:
            document.append(Line(WEIGHTED))
        if self.reason:
            document.append(Line("Reason: ", self.reason, "."))
        if self.lifted is not None:
            as_read = self.lifted.reason or "it is"
            document.append(Line(f"For the numbers exactly as read{advice(' (.lifted)')}, {as_read}."))
        return document + [Line(note) for note in self.model.notes]

    def _proof(self) -> Document:
        if self.decomposition is None or self.certificate is None:
            return []
        if self:
            return self.decomposition._proof()
        d = Grid(self.certificate.field, self.certificate.witness["better"]["d"], self.model.variables, ["d"])
        return [
            split_words(self.constrained, "weights" in self.certificate.claim),
            say(
                "One feasible split with a smaller trace refutes the claim. The certificate proves that "
                "taking these unique variances from the diagonal of $Σ$ leaves a semidefinite matrix: ",
                d,
            ),
        ]

    def _facts(self) -> dict[str, Any]:
        facts = {
            "condition": self.condition,
            "entry": self.entry and list(self.entry),
            "variable": self.variable,
            "vector": list(map(str, self._vector)) if self._vector else None,
            "gap": str(self._value) if self.condition == CONDITIONS["better"] else None,
        }
        found = {key: value for key, value in facts.items() if value is not None}
        return {"constrained": self.constrained, **found, "notes": list(self.model.notes)}


def verdict_heading(verdict: str, constrained: bool, always: str = "") -> Heading:
    opening, verb = {
        "yes": ("Yes: ", "is "),
        "no": ("No: ", f"is not {always}"),
        "undecided": ("Undecided whether ", f"is {always}"),
    }[verdict]
    return Heading(opening, formula("Σt"), f" {verb}the {'CMTFA' if constrained else 'MTFA'} solution")


def in_short(number: Number) -> str:
    text = str(number)
    return text if len(text) <= LONGEST_TEXT else f"about {proven_decimal(number, number, 6):g}"

"""The claims that give the minimum trace, or bounds on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from exactid.lean.assembly import Theorem
from exactid.lean.factor.models import Model, covariance, read_model
from exactid.lean.factor.sheet import MATRIX, Sheet, flag, read_claim, sound
from exactid.lean.factor.witnesses import less, read_squares, semidefinite, shortfalls, written_squares
from exactid.lean.numbers import ONE, ZERO, Matrix, Numbers, fraction
from exactid.lean.polynomials import Entry, Written
from exactid.lean.text import COMPUTE

KEYS = {
    "trace-solution": "sigma_t",
    "minimum-trace": "d glb nearby errors",
    "trace-bounds": "d lower upper glb nearby errors d_radii",
}
RADII_LEFT_OUT = "Lean does not prove the claim's d_radii, the distances from d to the optimal d."


def problem(constrained: Any) -> str:
    condition = " and d >= 0" if constrained else ""
    return f"decompositions sigma = sigma_t + diag(d) with sigma_t semidefinite{condition}"


class Decomposition:
    """A claim's Σ and Σt, with the squares that add up to Σt."""

    def __init__(self, certificate: Mapping[str, Any], native: bool) -> None:
        self.kind, self.witness = certificate["claim"]["kind"], certificate["witness"]
        self.claim = read_claim(certificate, f"constrained weights {KEYS[self.kind]}")
        self.numbers = Numbers(certificate)
        self.sheet = Sheet(self.numbers, native)
        self.sheet.mentions("Trace")
        self.sheet.uses("Optimal")
        self.model = read_model(self.sheet, self.claim["models"])
        self.n, self.constrained = self.model.gaussian.size, flag(self.claim["constrained"])
        self.problem = problem(self.claim["constrained"])
        self.claims, self.note = list(self.model.valid), ""
        if "nearby" in self.claim:
            self.model = self._nearby()
            self.note = " Here the matrix nearby, which is within the errors of sigma, stands for sigma."
        self.sigma = self.model.sigma
        self.common, self.entries = self._common()
        squares = semidefinite(
            self.numbers, self.entries, self.model.gaussian.loadings, self.witness["semidefinite"]
        )
        self.squares = written_squares(self.sheet, "squares", squares)

    def _nearby(self) -> Model:
        sheet, n, given = self.sheet, self.n, self.model.sigma
        sheet.mentions("Errors")
        sheet.uses("Nearby")
        errors = sheet.vector("errors", self.numbers.column(self.claim["errors"], n))
        model = covariance(sheet, {"matrix": self.claim["nearby"]}, "nearby")
        if model.gaussian.size != n:
            raise ValueError("the nearby matrix has the wrong size")
        within = f"Within {n} {errors.term} {given.term} {model.sigma.term}"
        fact = sound("within", n, errors.data, given.data, model.sigma.data)
        self.claims += [*model.valid, sheet.claim(within, fact)]
        return model

    def _common(self) -> tuple[Written, Matrix]:
        if self.kind == "trace-solution":
            rows = self.numbers.matrix(self.claim["sigma_t"], self.n, self.n)
            return self.sheet.matrix("sigma_t", rows), rows
        d = self.numbers.column(self.claim["d"], self.n)
        unique = self.sheet.vector("uniqueVariances", d)
        term = self.sheet.define("sigma_t", MATRIX, f"less {self.sigma.term} {unique.term}")
        common = Written(term, f"(Exact.less {self.sigma.data} {unique.data})")
        return common, less(self.model.gaussian.entries, d)

    @property
    def feasible(self) -> str:
        """The start of a statement about every feasible matrix."""
        return f"∀ other, Feasible {self.constrained} {self.n} {self.sigma.term} other →"

    def state(self, statement: str, fact: str) -> None:
        self.claims.append(self.sheet.claim(statement, fact))

    def state_split(self, predicate: str, *more: str) -> None:
        """That Σt is `Feasible` or a `Solution`. `more` is what the lemma takes after the squares."""
        data = self.sigma.data, self.common.data, self.squares, *more
        self.state(
            f"{predicate} {self.constrained} {self.n} {self.sigma.term} {self.common.term}",
            sound(predicate.lower(), self.n, *data, constrained=self.constrained),
        )

    def trace(self, weights: Sequence[Entry]) -> Entry:
        return self.numbers.reduced(sum((w * self.entries[i][i] for i, w in enumerate(weights)), ZERO))

    def exact_dual(self) -> str:
        return written_squares(self.sheet, "dual", read_squares(self.numbers, self.witness["dual"], self.n))

    def bounds(self, weights: Sequence[Entry]) -> tuple[Entry, Entry, str]:
        """Those on the least weighted trace, and the data that prove the lower. An optimum is both bounds."""
        sheet = self.sheet
        lower: Entry
        upper: Entry
        if self.kind == "trace-bounds":
            lower, upper = fraction(self.claim["lower"]), fraction(self.claim["upper"])
            vectors = self.numbers.matrix(self.witness["vectors"], None, self.n)
            dual = written_squares(sheet, "dual", [(ONE, vector) for vector in vectors])
            gaps = shortfalls(self.numbers, vectors, weights)
        else:
            lower = upper = self.trace(weights)
            dual, gaps = self.exact_dual(), [ZERO] * self.n
        raised = sheet.datum("raised", "List Number", sheet.data(gaps))
        return lower, upper, f"{self.sigma.data} {dual} (Exact.vector {raised}) {self.numbers.data(lower)}"

    def reliability(self, name: str, trace: Entry, glb: Entry) -> None:
        """Name the fact that ties a trace to a value of the glb."""
        self.sheet.mentions("Reliability")
        self.sheet.uses("Reliability")
        values = map(self.numbers.data, (trace, glb))
        self.sheet.facts.append(f"have {name} := {sound('reliability', self.n, self.sigma.data, *values)}")


def least_trace(certificate: Mapping[str, Any], native: bool) -> Theorem:
    split = Decomposition(certificate, native)
    state = weighted if "weights" in split.claim else bounded if split.kind == "trace-bounds" else optimal
    summary = state(split)
    theorem = split.sheet.theorem(summary + split.note, split.sheet.everywhere(split.claims))
    return replace(theorem, caveat=RADII_LEFT_OUT) if "d_radii" in split.claim else theorem


# Each of these states its claims, and returns their summary.


def weighted(split: Decomposition) -> str:
    sheet, numbers, n, common = split.sheet, split.numbers, split.n, split.common
    if "glb" in split.claim:
        raise ValueError("a weighted trace gives no glb")
    sheet.mentions("Weighted")
    sheet.uses("Weighted")
    weights = numbers.column(split.claim["weights"], n)
    w = sheet.vector("traceWeights", weights)
    (lower, upper, dual), trace = split.bounds(weights), f"weightedTrace {n} {w.term}"
    split.state_split("Feasible")
    most = sound("weighted_upper", n, w.data, common.data, numbers.data(upper))
    split.state(f"{trace} {common.term} ≤ {numbers.term(upper)}", most)
    least = sound("weighted_lower", n, w.data, dual, constrained=split.constrained)
    split.state(f"{split.feasible} {numbers.term(lower)} ≤ {trace} other", least)
    return (
        f"Of all {split.problem}, sigma_t has a weighted trace of at most the upper bound, and none has one "
        "below the lower bound."
    )


def optimal(split: Decomposition) -> str:
    numbers, n, sigma, common = split.numbers, split.n, split.sigma, split.common
    split.state_split("Solution", split.exact_dual(), COMPUTE)
    trace = split.trace([ONE] * n)
    if split.kind == "minimum-trace":
        split.sheet.facts.append(f"have value := {sound('trace', n, common.data, numbers.data(trace))}")
        split.state(f"trace {n} {common.term} = {numbers.term(trace)}", "value")
    if "glb" in split.claim:
        (glb,) = numbers.column(split.claim["glb"], 1)
        split.reliability("glb", trace, glb)
        split.state(f"0 < total {n} {sigma.term}", "glb.1")
        split.state(
            f"reliability {n} {sigma.term} {common.term} = {numbers.term(glb)}", "(glb.2 _).2.2 value"
        )
    return f"sigma_t has the least trace of all {split.problem}."


def bounded(split: Decomposition) -> str:
    sheet, numbers, n, sigma, common = split.sheet, split.numbers, split.n, split.sigma, split.common
    sheet.uses("Bounds")
    lower, upper, dual = split.bounds([ONE] * n)
    sheet.facts.append(f"have least := {sound('lower', n, dual, constrained=split.constrained)}")
    sheet.facts.append(f"have most := {sound('upper', n, common.data, numbers.data(upper))}")
    split.state_split("Feasible")
    split.state(f"trace {n} {common.term} ≤ {numbers.term(upper)}", "most")
    split.state(f"{split.feasible} {numbers.term(lower)} ≤ trace {n} other", "least")
    if "glb" in split.claim:
        ((low, high),) = numbers.matrix(split.claim["glb"], 1, 2)
        reliability = f"reliability {n} {sigma.term}"
        split.reliability("low", lower, low)
        split.reliability("high", upper, high)
        split.state(f"0 < total {n} {sigma.term}", "high.1")
        split.state(f"{reliability} {common.term} ≤ {numbers.term(high)}", "(high.2 _).2.1 most")
        split.state(
            f"{split.feasible} {numbers.term(low)} ≤ {reliability} other",
            "fun other feasible => (low.2 other).1 (least other feasible)",
        )
    return (
        f"Of all {split.problem}, one has a trace of at most the upper bound, and none has a trace below the "
        "lower bound."
    )

"""The claims that give the minimum trace, or bounds on it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from exactid.lean.assembly import Theorem
from exactid.lean.factor.models import Model, covariance, read_model
from exactid.lean.factor.sheet import MATRIX, Sheet, column, flag, read_claim, shaped
from exactid.lean.factor.witnesses import (
    Squares,
    less,
    read_squares,
    semidefinite,
    shortfalls,
    written_squares,
)
from exactid.lean.numbers import ONE, ZERO, Matrix, Numbers, fraction
from exactid.lean.polynomials import Entry, Written
from exactid.lean.scope import Claim

RADII_LEFT_OUT = "Lean does not prove the claim's d_radii, the distances from d to the optimal d."


def problem(constrained: Any) -> str:
    condition = " and d >= 0" if constrained else ""
    return f"decompositions sigma = sigma_t + diag(d) with sigma_t semidefinite{condition}"


class Decomposition:
    """A claim's Σ and Σt, with the squares that add up to Σt."""

    def __init__(self, certificate: Mapping[str, Any], native: bool, keys: str) -> None:
        self.claim, self.witness = (
            read_claim(certificate, f"constrained weights {keys}"),
            certificate["witness"],
        )
        self.numbers = Numbers(certificate)
        self.sheet = Sheet(self.numbers, native)
        self.sheet.mentions("Trace")
        self.sheet.uses("Optimal")
        self.model = read_model(self.sheet, self.claim["models"])
        self.n, self.constrained = self.model.gaussian.size, flag(self.claim["constrained"])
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
        errors = sheet.vector("errors", column(self.numbers, self.claim["errors"], n))
        model = covariance(sheet, {"matrix": self.claim["nearby"]}, "nearby")
        if model.gaussian.size != n:
            raise ValueError("the nearby matrix has the wrong size")
        within = sheet.claim(
            f"Within {n} {errors.term} {given.term} {model.sigma.term}",
            f"within_sound (n := {n}) known {errors.data} {given.data} {model.sigma.data} (by compute)",
        )
        self.claims += [*model.valid, within]
        return model

    def _common(self) -> tuple[Written, Matrix]:
        if self.claim["kind"] == "trace-solution":
            rows = shaped(self.numbers, self.claim["sigma_t"], self.n, self.n)
            return self.sheet.matrix("sigma_t", rows), rows
        d = column(self.numbers, self.claim["d"], self.n)
        unique = self.sheet.vector("uniqueVariances", d)
        term = self.sheet.define("sigma_t", MATRIX, f"less {self.sigma.term} {unique.term}")
        return Written(term, f"(Exact.less {self.sigma.data} {unique.data})"), less(
            self.model.gaussian.entries, d
        )

    @property
    def arguments(self) -> str:
        return f"(constrained := {self.constrained}) (n := {self.n}) known"

    @property
    def feasible(self) -> str:
        """The start of a statement about every feasible matrix."""
        return f"∀ other, Feasible {self.constrained} {self.n} {self.sigma.term} other →"

    def is_feasible(self) -> Claim:
        sigma, common = self.sigma, self.common
        return self.sheet.claim(
            f"Feasible {self.constrained} {self.n} {sigma.term} {common.term}",
            f"feasible_sound {self.arguments} {sigma.data} {common.data} {self.squares} (by compute)",
        )

    def solution(self) -> Claim:
        dual = written_squares(self.sheet, "dual", read_squares(self.numbers, self.witness["dual"], self.n))
        return self.sheet.claim(
            f"Solution {self.constrained} {self.n} {self.sigma.term} {self.common.term}",
            f"solution_sound {self.arguments} {self.sigma.data} {self.common.data} {self.squares} {dual} "
            "(by compute) (by compute)",
        )

    def reliability(self, name: str, trace: Entry, glb: Entry) -> None:
        """Name the fact that ties a trace to a value of the glb."""
        self.sheet.mentions("Reliability")
        self.sheet.uses("Reliability")
        values = " ".join(map(self.numbers.data, (trace, glb)))
        self.sheet.facts.append(
            f"have {name} := reliability_sound (n := {self.n}) known {self.sigma.data} {values} (by compute)"
        )

    def theorem(self, summary: str) -> Theorem:
        theorem = self.sheet.theorem(summary + self.note, self.sheet.everywhere(self.claims))
        return replace(theorem, caveat=RADII_LEFT_OUT) if "d_radii" in self.claim else theorem


def weighted(split: Decomposition) -> Theorem:
    """Bounds on the least weighted trace. For an optimum, both are its own weighted trace."""
    sheet, numbers, n, claim = split.sheet, split.numbers, split.n, split.claim
    if "glb" in claim:
        raise ValueError("a weighted trace gives no glb")
    sheet.mentions("Weighted")
    sheet.uses("Weighted")
    weights = column(numbers, claim["weights"], n)
    lower: Entry
    upper: Entry
    squares: Squares
    if claim["kind"] == "trace-bounds":
        lower, upper = fraction(claim["lower"]), fraction(claim["upper"])
        vectors = shaped(numbers, split.witness["vectors"], None, n)
        squares, raised = [(ONE, vector) for vector in vectors], shortfalls(numbers, vectors, weights)
    else:
        lower = upper = numbers.reduced(sum((w * split.entries[i][i] for i, w in enumerate(weights)), ZERO))
        squares, raised = read_squares(numbers, split.witness["dual"], n), [ZERO] * n
    w, dual = sheet.vector("traceWeights", weights), written_squares(sheet, "dual", squares)
    raising, trace = sheet.datum("raised", "List Number", sheet.data(raised)), f"weightedTrace {n} {w.term}"
    split.claims += [
        split.is_feasible(),
        sheet.claim(
            f"{trace} {split.common.term} ≤ {numbers.term(upper)}",
            f"weighted_upper_sound (n := {n}) known {w.data} {split.common.data} {numbers.data(upper)} "
            "(by compute)",
        ),
        sheet.claim(
            f"{split.feasible} {numbers.term(lower)} ≤ {trace} other",
            f"weighted_lower_sound {split.arguments} {w.data} {split.sigma.data} {dual} "
            f"(Exact.vector {raising}) {numbers.data(lower)} (by compute)",
        ),
    ]
    return split.theorem(
        f"Of all {problem(claim['constrained'])}, sigma_t has a weighted trace of at most the upper bound, "
        "and none has one below the lower bound."
    )


def trace_solution(certificate: Mapping[str, Any], native: bool) -> Theorem:
    split = Decomposition(certificate, native, "sigma_t")
    if "weights" in split.claim:
        return weighted(split)
    split.claims.append(split.solution())
    return split.theorem(f"sigma_t has the least trace of all {problem(split.claim['constrained'])}.")


def minimum_trace(certificate: Mapping[str, Any], native: bool) -> Theorem:
    split = Decomposition(certificate, native, "d glb nearby errors")
    if "weights" in split.claim:
        return weighted(split)
    sheet, numbers, n, sigma, common = split.sheet, split.numbers, split.n, split.sigma, split.common
    trace = numbers.reduced(sum((row[i] for i, row in enumerate(split.entries)), ZERO))
    sheet.facts.append(
        f"have value := trace_sound (n := {n}) known {common.data} {numbers.data(trace)} (by compute)"
    )
    split.claims += [
        split.solution(),
        sheet.claim(f"trace {n} {common.term} = {numbers.term(trace)}", "value"),
    ]
    if "glb" in split.claim:
        (glb,) = column(numbers, split.claim["glb"], 1)
        split.reliability("glb", trace, glb)
        split.claims += [
            sheet.claim(f"0 < total {n} {sigma.term}", "glb.1"),
            sheet.claim(
                f"reliability {n} {sigma.term} {common.term} = {numbers.term(glb)}", "(glb.2 _).2.2 value"
            ),
        ]
    return split.theorem(f"sigma_t has the least trace of all {problem(split.claim['constrained'])}.")


def trace_bounds(certificate: Mapping[str, Any], native: bool) -> Theorem:
    split = Decomposition(certificate, native, "d lower upper glb nearby errors d_radii")
    if "weights" in split.claim:
        return weighted(split)
    sheet, numbers, n, sigma, common = split.sheet, split.numbers, split.n, split.sigma, split.common
    sheet.uses("Bounds")
    lower, upper = fraction(split.claim["lower"]), fraction(split.claim["upper"])
    vectors = shaped(numbers, split.witness["vectors"], None, n)
    dual = written_squares(sheet, "dual", [(ONE, vector) for vector in vectors])
    raised = sheet.datum("raised", "List Number", sheet.data(shortfalls(numbers, vectors, [ONE] * n)))
    sheet.facts += [
        f"have least := lower_sound {split.arguments} {sigma.data} {dual} (Exact.vector {raised}) "
        f"{numbers.data(lower)} (by compute)",
        f"have most := upper_sound (n := {n}) known {common.data} {numbers.data(upper)} (by compute)",
    ]
    split.claims += [
        split.is_feasible(),
        sheet.claim(f"trace {n} {common.term} ≤ {numbers.term(upper)}", "most"),
        sheet.claim(f"{split.feasible} {numbers.term(lower)} ≤ trace {n} other", "least"),
    ]
    if "glb" in split.claim:
        ((low, high),) = shaped(numbers, split.claim["glb"], 1, 2)
        reliability = f"reliability {n} {sigma.term}"
        split.reliability("low", lower, low)
        split.reliability("high", upper, high)
        split.claims += [
            sheet.claim(f"0 < total {n} {sigma.term}", "high.1"),
            sheet.claim(f"{reliability} {common.term} ≤ {numbers.term(high)}", "(high.2 _).2.1 most"),
            sheet.claim(
                f"{split.feasible} {numbers.term(low)} ≤ {reliability} other",
                "fun other feasible => (low.2 other).1 (least other feasible)",
            ),
        ]
    return split.theorem(
        f"Of all {problem(split.claim['constrained'])}, one has a trace of at most the upper bound, and none "
        "has a trace below the lower bound."
    )

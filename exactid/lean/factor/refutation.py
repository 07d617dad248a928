"""The claims that a matrix is not semidefinite, or not the solution."""

from collections.abc import Mapping, Sequence
from typing import Any

from exactid.fields.errors import InputError
from exactid.lean.assembly import Theorem
from exactid.lean.factor.models import read_model
from exactid.lean.factor.optimum import problem
from exactid.lean.factor.sheet import Sheet, flag, read_claim, sound
from exactid.lean.factor.witnesses import direction, reason
from exactid.lean.numbers import Numbers
from exactid.lean.scope import Claim


class Errors:
    """The rounding errors that a refutation must survive. An exact claim has the errors 0."""

    def __init__(self, sheet: Sheet, claim: Mapping[str, Any], size: int) -> None:
        sheet.mentions("Trace")
        sheet.uses("Refutation")
        self.sheet, self.size, self.term, self.data, self.note = sheet, size, "", "(fun _ => 0)", ""
        if "errors" in claim:
            sheet.mentions("Errors")
            self.term, self.data, _ = sheet.vector("errors", sheet.numbers.column(claim["errors"], size))
            self.note = " That stays so if the entries move within the errors."

    def denial(self, predicate: str, matrices: Sequence[str], fact: str) -> Claim:
        """The predicate fails for the matrices. The fact says so of all within the errors of them."""
        if not self.term:
            same = ["_"] * len(matrices) + ["(Within.refl fun _ => rfl)"] * len(matrices)
            return self.sheet.claim(f"¬ {predicate} {' '.join(matrices)}", " ".join([fact, *same]))
        moved = ["moved", "moved_t"][: len(matrices)]
        near = [f"Within {self.size} {self.term} {a} {b} →" for a, b in zip(matrices, moved, strict=True)]
        lines = [f"∀ {' '.join(moved)},", *near, f"¬ {predicate} {' '.join(moved)}"]
        return self.sheet.claim("\n      ".join(lines), fact)


def indefinite(certificate: Mapping[str, Any], native: bool) -> Theorem:
    sheet, claim = Sheet(Numbers(certificate), native), read_claim(certificate, "errors")
    model = read_model(sheet, claim["models"])
    n, sigma = model.gaussian.size, model.sigma
    errors = Errors(sheet, claim, n)
    vectors = [f"(Exact.vector {data})" for data in direction(sheet, certificate["witness"]["vector"], n)]
    fact = sound("indefinite", n, errors.data, sigma.data, *vectors)
    claims = [*model.valid, errors.denial(f"Semidefinite {n}", [sigma.term], fact)]
    return sheet.theorem(f"sigma is not positive semidefinite.{errors.note}", sheet.everywhere(claims))


def not_trace_solution(certificate: Mapping[str, Any], native: bool) -> Theorem:
    if "weights" in certificate["claim"]:
        raise InputError("Lean cannot refute a solution of the weighted problem; it proves those of cmtfa")
    sheet = Sheet(Numbers(certificate), native)
    claim = read_claim(certificate, "constrained sigma_t errors")
    model, constrained = read_model(sheet, claim["models"]), flag(claim["constrained"])
    n, sigma = model.gaussian.size, model.sigma
    rows = sheet.numbers.matrix(claim["sigma_t"], n, n)
    claimed, errors = sheet.matrix("sigma_t", rows), Errors(sheet, claim, n)
    why = reason(sheet, model.gaussian, rows, certificate["witness"])
    fact = sound("refutes", n, errors.data, sigma.data, claimed.data, why, constrained=constrained)
    claims = [*model.valid, errors.denial(f"Solution {constrained} {n}", [sigma.term, claimed.term], fact)]
    summary = f"sigma_t is not one of least trace among the {problem(claim['constrained'])}.{errors.note}"
    return sheet.theorem(summary, sheet.everywhere(claims))

"""From a certificate's JSON to a Lean file, and to Lean's verdict."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from exactid.fields.errors import InputError
from exactid.kernel.theorem import Rejected
from exactid.lean.assembly import Theorem, assemble
from exactid.lean.difference import different
from exactid.lean.dimension import minimal
from exactid.lean.equivalence import equivalent, relabelled
from exactid.lean.factor import optimum, refutation, star_theorem, symbolic
from exactid.lean.runner import SECONDS, Report, run

# Each takes the certificate, and whether the proof may use native_decide.
EXPORTERS: dict[str, Callable[[Mapping[str, Any], bool], Theorem]] = {
    "equivalent": equivalent,
    "relabelled": relabelled,
    "different": different,
    "minimal": minimal,
    "minimum-trace": optimum.least_trace,
    "trace-bounds": optimum.least_trace,
    "trace-solution": optimum.least_trace,
    "not-trace-solution": refutation.not_trace_solution,
    "indefinite": refutation.indefinite,
    "star-theorem": star_theorem.star_theorem,
    "star-identities": star_theorem.star_theorem,
    "star-cases": symbolic.star_cases,
    "star-counterexample": symbolic.star_counterexample,
}


class Malformed(InputError):
    """The certificate is not one of format 1, or its witness does not fit its claim."""


def theorem(certificate: Any, native: bool = False) -> Theorem:
    try:
        kind = certificate["claim"]["kind"]
        if certificate["format"] != 1:
            raise ValueError("only format 1 is known")
        if kind not in EXPORTERS:
            raise InputError(f"Lean cannot prove a claim of kind {kind!r}; it proves {', '.join(EXPORTERS)}")
        return EXPORTERS[kind](certificate, native)
    except InputError:
        raise
    except (Rejected, LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Malformed(f"the certificate is malformed ({type(error).__name__}: {error})") from error


def to_lean(certificate: Any, native: bool = False) -> str:
    """One file that needs only Lean. If `native`, it is checked faster and trusts Lean's compiler."""
    return assemble(theorem(certificate, native))


def check_with_lean(certificate: Any, native: bool = False, seconds: float | None = SECONDS) -> Report:
    """Lean's verdict. Raises `InputError` if there is no Lean, or no exporter for this kind of claim."""
    try:
        exported = theorem(certificate, native)
    except Malformed as error:
        return Report("no", str(error))
    report = run(assemble(exported), native, seconds)
    if report.verdict == "yes" and exported.caveat:
        return replace(report, reason=f"{report.reason}. {exported.caveat}")
    return report

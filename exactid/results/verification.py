"""Check a certificate that may come from anywhere."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from exactid.display.document import Document, Heading, Line
from exactid.fields.errors import InputError
from exactid.fields.interrupts import unwinding_on_interrupt
from exactid.fields.product import fast_product
from exactid.kernel.check import check, full_statement
from exactid.kernel.limit import AT_THE_LIMIT, within_limit
from exactid.kernel.main import outcome
from exactid.kernel.processes.interior import NO_INTERIOR
from exactid.kernel.theorem import Rejected
from exactid.models.catalogue import refuse_hmmlearn
from exactid.results.certificate import Certificate, encode
from exactid.results.migration import with_interior
from exactid.results.result import Result, Verdict
from exactid.results.sources import CertificateSource, certificate_data

if TYPE_CHECKING:
    from exactid.models.base import Model


class Verification(Verdict):
    """What `verify` returns. A no has a `.reason`, and does not refute the claim."""

    def __init__(
        self,
        answer: bool | None,
        text: str,
        models: Sequence[Model] = (),
        axioms: Sequence[str] | None = None,
    ) -> None:
        super().__init__(answer, models, None, "" if answer else text)
        self.statement = text if answer else None
        """What the certificate proves, or None unless it was accepted."""
        self.axioms = None if axioms is None else tuple(axioms)
        """The axioms that Lean's proof uses, or None if Lean was not asked."""

    def _summary(self) -> Document:
        if self.statement is None:
            return [Heading(f"{'rejected' if self.decided else 'undecided'}: {self.reason}")]
        return [Heading("accepted"), *map(Line, self.statement.split("\n"))]

    def _proof(self) -> Document:
        if not self.decided:
            return [Line("The check was not finished, so the certificate may or may not be a proof.")]
        if self.statement is None:
            return [Line("A rejected certificate proves nothing, so its claim may be true or false.")]
        return [
            Line(
                "A certificate holds a claim and the evidence for it. The checker is a small program that "
                "trusts neither. It worked out the statement above from the models in the claim, and "
                "checked the evidence in exact arithmetic."
            )
        ]

    def _caveats(self) -> Document:
        """The statement has its own poles and ranges, and says how it allows for rounding."""
        return self._assumed_start()

    def _facts(self) -> dict[str, Any]:
        return {"statement": self.statement, **({} if self.axioms is None else {"axioms": self.axioms})}


def verify(
    certificate: CertificateSource,
    against: Sequence[Model] | Model | None = None,
    patient: bool = False,
    lean: bool = False,
    native: bool = False,
) -> Verification:
    """Whether a certificate, or the file or parsed JSON of one, proves its claim.

    With `against`, the claim must also be about those models, in any order. The verdict is undecided if the
    check reaches a limit on time and memory, which grows with the certificate's size. `patient` lifts it.
    With `lean`, the `lean` on the path must prove the claim too; `native` lets it use `native_decide`.

    >>> import exactid as ex
    >>> coin = ex.HMM([1], [[1]], [["1/2", "1/2"]])
    >>> print(ex.verify(ex.equivalent(coin, coin).certificate, against=[coin, coin]).statement)
    Models 1 and 2 differ only in the order of their states, and give every word the same weight.
    ...
    """
    if native and not lean:
        raise InputError("native is an option of the proof in Lean; ask for lean too")
    data = certificate_data(certificate)
    models = [] if against is None else given_models(against)

    def proved() -> str:
        statement = proved_statement(data)
        if not models:
            return statement
        from exactid.results.ties import ties

        return "\n".join([statement, *ties(data, models)])

    if patient or isinstance(certificate, Certificate | Result):  # The library's own has passed once.
        status, statement = outcome(proved)
    else:
        with unwinding_on_interrupt():
            status, statement = within_limit(lambda: outcome(proved), size_of(data)) or (3, AT_THE_LIMIT)
    if status not in (0, 1, 3):
        raise RuntimeError(f"the checker crashed, which is no verdict:\n{statement}")
    if status:
        return Verification(False if status == 1 else None, statement)
    if not lean:
        return Verification(True, statement, models)
    from exactid.lean.export import check_with_lean
    from exactid.lean.runner import SECONDS

    with unwinding_on_interrupt():
        report = check_with_lean(encode(data), native, None if patient else SECONDS)
    if report.verdict == "yes":
        return Verification(True, f"{statement}\n{report.reason}", models, report.axioms)
    return Verification(False if report.verdict == "no" else None, report.reason)


def given_models(given: Any) -> list[Model]:
    from exactid.models.base import Model  # slow to import, and a certificate alone needs no model

    models = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for model in models:
        refuse_hmmlearn(model, "a given model")
    if not all(isinstance(model, Model) for model in models):
        raise InputError("against takes models; exactid.load reads one from a file")
    return models


def proved_statement(data: Any) -> str:
    try:
        return full_statement(data, check(data, fast_product))
    except Rejected as error:
        if str(error) != NO_INTERIOR:
            raise
    return full_statement(data, check(with_interior(data), fast_product))


def size_of(data: Any) -> int:
    """About the bytes of its file. JSON itself would refuse a long integer."""
    try:
        return len(pickle.dumps(data))
    except (RecursionError, pickle.PicklingError, TypeError, AttributeError):
        return 0

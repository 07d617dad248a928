"""Check a certificate that may come from anywhere."""

import pickle
from collections.abc import Sequence
from typing import Any

from exactid.display.document import Document, Heading, Line
from exactid.fields.errors import InputError
from exactid.fields.product import fast_product
from exactid.kernel.check import check, full_statement
from exactid.kernel.limit import within_limit
from exactid.kernel.processes.interior import NO_INTERIOR
from exactid.kernel.theorem import Rejected, Undecided
from exactid.models.base import Model
from exactid.results.certificate import Certificate
from exactid.results.migration import with_interior
from exactid.results.result import Result, Verdict
from exactid.results.sources import CertificateSource, certificate_data
from exactid.results.ties import ties


class Verification(Verdict):
    """Yes with the `.statement` that was proved; otherwise no or undecided, with the `.reason`.

    A no does not refute the claim.
    """

    def __init__(self, answer: bool | None, text: str, models: Sequence[Model] = ()) -> None:
        super().__init__(answer, models, None, "" if answer else text)
        self.statement = text if answer else None

    def _summary(self) -> Document:
        if self.statement is None:
            return [Heading(f"{'rejected' if self.decided else 'undecided'}: {self.reason}")]
        return [Heading("accepted"), *map(Line, self.statement.split("\n"))]

    def _proof(self) -> Document:
        if not self.decided:
            return [Line("The check was not finished, so the certificate may or may not be a proof.")]
        if self.statement is None:
            return [Line("A rejected certificate proves nothing, so its claim may be true or false.")]
        return [Line("The checker derived the models' meaning itself, and checked the witness exactly.")]

    def _facts(self) -> dict[str, Any]:
        return {"statement": self.statement}


def verify(
    certificate: CertificateSource, against: Sequence[Model] | Model | None = None, patient: bool = False
) -> Verification:
    """Whether a certificate, or the file or parsed JSON of one, proves its claim.

    With `against`, the claim must also be about those models, in any order. The verdict is undecided if the
    check reaches a limit on time and memory, which grows with the certificate's size. `patient` lifts it.

    >>> import exactid as ex
    >>> coin = ex.HMM([1], [[1]], [["1/2", "1/2"]])
    >>> print(ex.verify(ex.equivalent(coin, coin).certificate, against=[coin, coin]).statement)
    Models 1 and 2 differ only in the order of their states, and give every word the same weight.
    ...
    """
    data = certificate_data(certificate)
    models = [against] if isinstance(against, Model | str) else list(against or ())
    if not all(isinstance(model, Model) for model in models):
        raise InputError("against takes models; exactid.load reads one from a file")

    def proved() -> str:
        statement = proved_statement(data)
        return "\n".join([statement, *ties(data, models)]) if models else statement

    # The library's own certificates have been checked once already.
    unlimited = patient or isinstance(certificate, Certificate | Result)
    try:
        return Verification(True, proved() if unlimited else within_limit(proved, size_of(data)), models)
    except Rejected as error:
        return Verification(False, str(error))
    except Undecided as error:
        return Verification(None, str(error))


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

"""Check a certificate that may come from anywhere."""

from collections.abc import Mapping, Sequence
from typing import Any

from exactid.display.document import Document, Heading, Line
from exactid.fields.errors import InputError
from exactid.fields.field import Field
from exactid.fields.product import fast_product
from exactid.kernel.check import check, full_statement
from exactid.kernel.factor.inequality import above_and_below
from exactid.kernel.matrix import Matrix
from exactid.kernel.reading import map_matrices, read_matrix, read_ring
from exactid.kernel.theorem import Rejected
from exactid.models.base import Model, common_field, same_data
from exactid.models.storage import FilePath, read_json
from exactid.results.certificate import Certificate
from exactid.results.result import Result, Verdict


class Verification(Verdict):
    """Yes with the `.statement` that was proved, or no with the `.reason`. A no does not refute the claim."""

    def __init__(self, statement: str | None, reason: str = "", models: Sequence[Model] = ()) -> None:
        super().__init__(statement is not None, models, None, reason)
        self.statement = statement

    def _summary(self) -> Document:
        if self.statement is None:
            return [Heading(f"rejected: {self.reason}")]
        return [Heading("accepted"), *map(Line, self.statement.split("\n"))]

    def _proof(self) -> Document:
        if self.statement is None:
            return [Line("A rejected certificate proves nothing, so its claim may be true or false.")]
        return [
            Line("The kernel derived the models' meaning itself and checked the witness in exact arithmetic.")
        ]

    def _facts(self) -> dict[str, Any]:
        return {"statement": self.statement}


def verify(
    certificate: Certificate | Result | Mapping[str, Any] | FilePath,
    against: Sequence[Model] | Model | None = None,
    patient: bool = False,
) -> Verification:
    """Whether a certificate, or the file or parsed JSON of one, proves its claim.

    With `against`, the claim must also be about those models, in any order. Unless `patient`, a small file
    is rejected if it asks for more work than its size explains.

    >>> import exactid as ex
    >>> coin = ex.HMM([1], [[1]], [["1/2", "1/2"]])
    >>> print(ex.verify(ex.equivalent(coin, coin).certificate, against=[coin, coin]).statement)
    Models 1 and 2 differ only in the order of their states, and give every word the same weight.
    ...
    """
    if isinstance(certificate, Result):
        certificate = certificate.proof
    data: Any = certificate.data if isinstance(certificate, Certificate) else certificate
    if not isinstance(data, dict | list):
        data = read_json(data)
    try:
        statement = full_statement(
            data, check(data, fast_product, patient or isinstance(certificate, Certificate))
        )
    except Rejected as error:
        return Verification(None, str(error))
    if against is None:
        return Verification(statement)
    models = [against] if isinstance(against, Model | str) else list(against)
    if not all(isinstance(model, Model) for model in models):
        raise InputError("against takes models; exactid.load reads one from a file")
    places = match_models(data, models)
    if None in places:
        stray = places.index(None) + 1
        return Verification(None, f"the certificate is valid, but it is not about given model number {stray}")
    ties = [
        f"Given model {given} is model {place + 1} of the statement." for given, place in enumerate(places, 1)
    ]
    return Verification("\n".join([statement, *ties]), models=models)


def match_models(data: dict[str, Any], models: Sequence[Any]) -> list[Any]:
    """For each model, its place among those of an accepted claim, or None. No place is used twice."""
    ring = read_ring(data["field"], fast_product)
    own, convert = Field.from_ring(ring)
    field = own.join(common_field(*models)) if models else own

    def moved(data: Any) -> Matrix:
        """Its divisor moves by itself, since a short quotient of high degree can take hours to cancel."""
        above, below = (
            field.embed(convert(m), own) for m in above_and_below(read_matrix(data, ring, "a matrix"))
        )
        return above.times(Matrix(field.ring, 1, [{0: below.denominators[0]}], None, below.rows[0]))

    claimed = dict(enumerate(map_matrices(data["claim"]["models"], moved)))
    places = []
    for model in models:
        given = model.claim(field)
        places.append(next((place for place, other in claimed.items() if same_data(given, other)), None))
        claimed.pop(places[-1], None)  # type: ignore[arg-type]
    return places

"""A certificate that the kernel has accepted, and its JSON."""

from __future__ import annotations

import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from exactid.display.document import Document, Heading, Line
from exactid.display.shown import Shown
from exactid.fields.field import Field
from exactid.fields.product import fast_product
from exactid.kernel import views
from exactid.kernel.check import FORMAT, check, full_statement
from exactid.kernel.matrix import Matrix
from exactid.kernel.ring import Ring
from exactid.kernel.spelling import spell_fraction
from exactid.models.storage import FilePath, write_text

# Other languages read a longer JSON number through a float.
SAFE_INTEGER = 2**53


class Certificate(Shown):
    """A claim with its witness. One exists only if the kernel accepts it.

    >>> import exactid as ex
    >>> coin = ex.HMM([1], [[1]], [["1/2", "1/2"]])
    >>> certificate = ex.equivalent(coin, coin).certificate
    >>> certificate.save("coin-certificate.json")
    >>> bool(ex.verify("coin-certificate.json"))
    True
    """

    def __init__(self, field: Field, claim: dict[str, Any], witness: Any) -> None:
        """Raises the kernel's `Rejected` if the witness does not prove the claim."""
        self.field = field
        """The field of numbers and parameters in which the entries lie."""
        self.claim = claim
        """What is claimed, with the models. `to_json` gives it as plain data."""
        self.witness = witness
        """The evidence that the checker tests."""
        self.data = {"format": FORMAT, "field": field.spec(), "claim": claim, "witness": witness}
        """The format's version, the field, the claim and the witness, as the checker takes them."""
        self._theorem = check(self.data, fast_product)

    @property
    def values(self) -> Mapping[str, Any]:
        """What the kernel computed on the way."""
        return self._theorem.values

    @property
    def statement(self) -> str:
        """What the certificate proves, in the checker's own words."""
        return full_statement(self.data, self._theorem)

    def to_json(self) -> dict[str, Any]:
        """The certificate as plain lists, dicts, strings and integers."""
        return {key: encode(value) for key, value in self.data.items()}

    def save(self, path: FilePath) -> None:
        """Write the certificate to a JSON file, for `verify` or an exported checker."""
        write_text(path, json.dumps(self.to_json(), separators=(",", ":")) + "\n")

    def to_lean(self, native: bool = False) -> str:
        """The claim as a theorem, with its proof, in one file that needs only Lean 4.

        With `native`, the proof may use `native_decide`. That is faster, and also trusts Lean's compiler.
        """
        from exactid.lean.export import to_lean

        return to_lean(self.to_json(), native)

    def _document(self) -> Document:
        return [Heading("Certificate"), Line(self._theorem.statement)]

    def __reduce__(self) -> tuple[Any, ...]:
        return Certificate, (self.field, self.claim, self.witness)


def encode(value: Any, key: str = "") -> Any:
    if isinstance(value, Matrix):
        return encode_matrix(value)
    if isinstance(value, Fraction):
        return [encode_integer(value.numerator), encode_integer(value.denominator)]
    if isinstance(value, dict):
        return {name: encode(item, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [encode(item, key) for item in value]
    # A symbol keeps its type, however large it is.
    return encode_integer(value) if type(value) is int and key not in ("alphabet", "word") else value


def encode_integer(value: int) -> int | str:
    return value if -SAFE_INTEGER < value < SAFE_INTEGER else spell_fraction(value)


def encode_matrix(matrix: Matrix) -> dict[str, Any]:
    data = {
        "columns": matrix.width,
        "rows": [encode_row(matrix, i) for i in range(matrix.height)],
        "denominators": list(map(encode_integer, matrix.denominators)),
    }
    if views.has_divisor(matrix):
        data["divisor"] = encode_entry(views.coefficients(views.divisor(matrix)), matrix.ring)
    return data


def encode_row(matrix: Matrix, i: int) -> list[Any] | dict[str, Any]:
    row, width, ring = matrix.rows[i], matrix.width, matrix.ring
    entries: Mapping[int, Any] = row
    if not ring.is_rational:
        entries = {
            column: encode_entry(entry, ring) for column, entry in views.row_entries(matrix, i).items()
        }
    elif max(map(abs, row.values()), default=0) >= SAFE_INTEGER:
        entries = {column: encode_integer(value) for column, value in row.items()}
    if width > 8 + 3 * len(entries):
        return {str(column): entries[column] for column in sorted(entries)}
    return [entries.get(column, 0) for column in range(width)]


def encode_entry(entry: views.Coefficients, ring: Ring) -> Any:
    if entry.keys() == {views.CONSTANT}:
        return encode_integer(entry[views.CONSTANT])
    count = len(ring.parameters)
    return [[encode_integer(entry[name]), *views.exponents(name, count)] for name in sorted(entry)]

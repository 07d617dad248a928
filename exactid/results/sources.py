"""The forms in which a certificate may be given."""

from collections.abc import Mapping
from typing import Any

from exactid.models.storage import FilePath, read_json
from exactid.results.certificate import Certificate
from exactid.results.result import Result

CertificateSource = Certificate | Result | Mapping[str, Any] | FilePath


def certificate_data(source: CertificateSource) -> Any:
    """What the kernel reads: parsed JSON, or the same with the library's matrices in it."""
    if isinstance(source, Result):
        source = source.proof
    if isinstance(source, Certificate):
        return source.data
    return source if isinstance(source, dict | list) else read_json(source)  # type: ignore[arg-type]
